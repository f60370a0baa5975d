/* Tuning of the depth-first searches over samples in search/. Work is counted in roughly
 * nanoseconds, but by a formula, so that it is the same on every run. */
#ifndef DIMSAT_BASE_TUNING_TREE_SEARCH_H
#define DIMSAT_BASE_TUNING_TREE_SEARCH_H

enum {
  /* A busy worker does at least this much between two cubes that it hands over: far more than the
   * lock and the waking of a thread cost. */
  WORK_BETWEEN_HANDOVERS = 50000,
  /* It also does this fraction (1/4) of what entering its own cube took, since entering a stolen
   * one costs about the same, and a deep walk must not be cut into crumbs. */
  HANDOVER_ENTRY_DIVISOR = 4,
};

/* ---- These decide how shards split, and must not change */

enum {
  /* What a node costs apart from its passes over rows. */
  WORK_PER_NODE = 100,
  /* A pass of the row filter: its set-up, and the words that it reads in one unit of work. */
  WORK_PER_FILTER = 16,
  FILTERED_WORDS_PER_WORK = 4,

  /* Subtrees differ widely in size, so a shard gets several, from all over the tree. */
  CUBES_PER_SHARD = 8,

  /* The rows that the branching rule compares. Each is read again at every branch of a node. */
  SHORTLIST_ROWS = 8,
  /* They may have this many refuters more than the fewest: a row with one more branch is often
   * cheaper, if its branches are light. */
  SHORTLIST_SLACK = 1,
  /* The rows filtered at a time, so that the pass can stop once the shortlist is full. */
  SHORTLIST_SLICE = 256,
  WORK_PER_SHORTLISTED_ROW = 8,

  /* Dominance ignores decisions below this depth, where subtrees are small. */
  DOMINANCE_DEEPEST = 48,
  /* The symmetries that it keeps up to date. Every new example is tried against each. */
  DOMINANCE_MOST_MATCHES = 1024,
  /* The examples in their permutations together: a megabyte, which stays in the cache. */
  DOMINANCE_MOST_IMAGES = 1 << 18,
  /* Random elements added to the generators, which keep the trees of the orbits shallow. */
  DOMINANCE_SHORTCUTS = 4,
  /* More generators than this are replaced by as many random elements, which nearly always
   * generate the same group. */
  DOMINANCE_MOST_GENERATORS = 16,
  DOMINANCE_SEED = 1,
};

#endif
