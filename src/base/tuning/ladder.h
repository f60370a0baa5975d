/* Tuning of the search for ladders. None of these changes a value or how shards split. */
#ifndef DIMSAT_BASE_TUNING_LADDER_H
#define DIMSAT_BASE_TUNING_LADDER_H

enum {
  /* A trace is compared with only this many of the largest. Those hold most of the others, and
   * comparing all pairs would stall a class of many targets. */
  LADDER_COMPARED_TRACES = 256,
  /* Once the sets of the lemmas take this many words, 128 MB, they are all forgotten. */
  LADDER_LEMMA_WORDS = 1 << 24,
  /* About the work that finding a stabiliser takes, for each example that the group acts on. */
  LADDER_WORK_PER_PERMUTED = 100,
};

#endif
