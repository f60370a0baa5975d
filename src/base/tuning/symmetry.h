/* Effort in finding and sampling groups of symmetries. Any subgroup is sound, so none of these
 * changes an answer. */
#ifndef DIMSAT_BASE_TUNING_SYMMETRY_H
#define DIMSAT_BASE_TUNING_SYMMETRY_H

/* When the time is up, the generators found so far are still tested for this long. Without that, a
 * search that is cut short would give nothing. */
#define GENERATOR_TEST_SECONDS 1.0

enum {
  /* Generators are tested so many at a time, which is all that most groups have, so that a class is
   * turned into columns once and the time limit is still seen. */
  GENERATORS_TESTED_TOGETHER = 16,
  /* The rows that a thread tests at a time: some tens of microseconds, and a multiple of 64. */
  ROWS_PER_KEEPING_BATCH = 1024,
  /* How often the run's limits are looked at while nauty works: too soon for a person to notice. */
  NAUTY_WATCH_NANOSECONDS = 20 * 1000 * 1000,
  /* Estimates of the memory that Traces takes. They err high, because it exits when there is none.
   */
  NAUTY_BYTES_PER_VERTEX = 1000,
  NAUTY_BYTES_PER_EDGE = 40,
};

/* ---- These decide how shards split, because they decide which generators are found */

enum {
  /* Rounds in which examples and rows colour each other. Each reads the whole class twice. The
   * second already tells the examples of most rigid classes apart, and nauty does the rest. */
  COLOURING_ROUNDS = 2,
  /* Pairs of examples are coloured only up to this many points, because their number is quadratic,
   * and only with more than this many rows a point: with fewer, the rows are the smaller graph. */
  MOST_POINTS_FOR_PAIRS = 256,
  ROWS_PER_POINT_FOR_PAIRS = 4,
  /* The first graph has about this many edges for each point. Each further one is larger by this
   * factor, so the failed attempts together cost a third of the last. */
  FIRST_EDGES_PER_POINT = 16,
  GRAPH_GROWTH = 4,
  /* A larger graph would take most of a gigabyte. */
  MOST_GRAPH_EDGES = 1 << 24,
  /* The generators together, in examples: 16 MB, of which a search handles a part at every node. */
  MOST_GENERATOR_IMAGES = 1 << 22,

  /* Product replacement has a slot for each generator, within these limits. Too few slots mix
   * badly, and each costs its share of the warm-up, which is so many steps a slot. */
  FEWEST_PRODUCT_SLOTS = 6,
  MOST_PRODUCT_SLOTS = 24,
  WARM_UP_STEPS_PER_SLOT = 4,
  /* Steps between two elements that are used, because neighbouring ones are related. */
  STEPS_PER_RANDOM_ELEMENT = 2,
  /* A stabiliser is drawn at least this often. While the elements generate a proper subgroup, a
   * uniform one enlarges it with a chance of at least a half. */
  FEWEST_STABILISER_DRAWS = 10,

  /* The passes over the rows that wrong candidates for a translation may cost. One is usual. */
  TRANSLATION_SPARE_PASSES = 8,

  /* Lex-leader clauses, in encodings/symmetry.c, for so many elements of each of so many groups of
   * a stabiliser chain, with fewer where their examples would pass the third limit. Each compares
   * only the first positions, because a tie on many is rare. So they are at most 150,000 clauses or
   * so, whatever the class. */
  LEX_ELEMENTS = 250,
  LEX_GROUPS = 8,
  LEX_MOST_IMAGES = 1 << 20,
  LEX_POSITIONS = 24,
  /* Measured: from 16 to 64 the cubes of sph and the lazy formula of cdim take the least time. */
  LEX_LIGHT_ELEMENTS = 32,
};

#endif
