/* Effort in the hitting-set solver, the certifier and the row filter. */
#ifndef DIMSAT_BASE_TUNING_HITTING_H
#define DIMSAT_BASE_TUNING_HITTING_H

enum {
  /* The row filter takes rows in chunks. One word of each is 4 KB, so a chunk is still in the
   * first-level cache when its kept rows are copied. A multiple of a vector's 8 lanes. */
  FILTER_CHUNK = 512,
  /* Sorting reads the sets in order, so it gets through this many words in a unit of work. */
  HITTING_SORTED_WORDS_PER_WORK = 8,
};

/* ---- These decide how shards split, because they decide which certificates a search finds, and
 * how much work it counts before it is cut into cubes */

enum {
  /* A node looks at about this many unhit sets to pick its branch. They are the smallest, so
   * further ones seldom matter. With room for two points or fewer, trying is cheaper than looking.
   */
  HITTING_GLANCE = 48,
  HITTING_SHORT_GLANCE = 12,
  /* It looks on while one set in this many adds to the packing, which may then end the node. */
  HITTING_SETS_PER_PACKED = 4,

  /* The certifier aims to start the solver with about this many targets: enough to settle most
   * certificates in one round, and few enough to sort quickly. It adapts its radius outside the
   * range from half to twice that, and stops collecting at four times. */
  NEAR_TARGETS = 512,
  TOO_FEW_NEAR_TARGETS = NEAR_TARGETS / 2,
  TOO_MANY_NEAR_TARGETS = 2 * NEAR_TARGETS,
  MOST_NEAR_TARGETS = 4 * NEAR_TARGETS,
  /* The first radius is the points over this: half the distance of a random target. */
  FIRST_RADIUS_DIVISOR = 4,
  /* Targets filtered between two looks at whether there are enough. */
  CERTIFIER_SLICE = 1024,
  /* Transposing the targets costs about as much as filtering them this many times. */
  CERTIFIER_ROUNDS_BEFORE_COLUMNS = 32,
  /* What a round counts as, in the work of the row filter on one word: a fixed part for the solver,
   * a part for each word of a target handed to it, and one for so many words that are only read. */
  CERTIFIER_ROUND_WORK = 2000,
  CERTIFIER_WORK_PER_PICKED = 8,
  CERTIFIER_SCANNED_PER_WORK = 4,
};

#endif
