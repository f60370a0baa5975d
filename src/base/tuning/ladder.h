/* Tuning of the search for ladders, and of the bound that it shares with eluder. None of these
 * changes a value or how shards split. */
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
  /* The group is sought once the search has done about as much work as that takes: some for setting
   * nauty up, and some for each label of the class. */
  LADDER_PLAIN_WORK = 1 << 20,
  LADDER_PLAIN_WORK_PER_LABEL = 256,
  /* The rank is found only if that takes at most this many operations on words, a fraction of a
   * second. */
  MOST_WORK_FOR_RANK = 1 << 28,
};

#endif
