/* Tuning of the primitives in base/. None of these changes an answer or how shards split. */
#ifndef DIMSAT_BASE_TUNING_BASE_H
#define DIMSAT_BASE_TUNING_BASE_H

enum {
  /* Word operations between two polls: some tens of microseconds, so that reading the clock costs
   * under a thousandth of the time, and a stop is still noticed at once. A power of two. */
  WORK_PER_POLL = 1 << 16,
  /* What a look-up in a large hash index costs, in word operations: about one cache miss. */
  WORK_PER_LOOKUP = 64,
  /* The slots of the smallest hash index. They fill one cache line. */
  HASH_INDEX_FEWEST_SLOTS = 16,
  /* How many rows are looked up together, so that their cache misses overlap. It is more than a
   * core keeps in flight, and their slots still fit in the first-level cache. */
  LOOKUP_BATCH = 64,
};

#endif
