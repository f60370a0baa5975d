/* Effort spent on finding and using the structure of a class: products, sums and narrow diagrams.
 */
#ifndef DIMSAT_BASE_TUNING_STRUCTURE_H
#define DIMSAT_BASE_TUNING_STRUCTURE_H

/* ---- These decide how shards split */

/* Below this many labels of the targets a search is over before the class would be decomposed. */
enum { FEWEST_LABELS_FOR_LAWS = 200 };
/* A sum is left whole if one part has over this share of its labels. Little would be gained, and
 * peeling off one small part after another would copy the class each time. */
#define LARGEST_SUMMAND_SHARE 0.9

/* The most word operations for ordering the points: about a second. */
#define ORDER_MOST_WORK 2e9

enum {
  /* An order with few cut rows is sought if the rows differ from the majority this often for each
   * point. With more, too many would be cut in any order. */
  CUT_ORDER_MEMBERS_PER_POINT = 16,
  /* Each try takes the points times those differences, and at most a tenth of a second. */
  CUT_ORDER_WORK = 1 << 23,
  CUT_ORDER_TRIES = 3,

  /* A sweep needs a diagram that is no wider than this, plus a node for so many rows. A class
   * without structure has about a node for each row. */
  SWEEP_LEAST_WIDTH = 8,
  SWEEP_ROWS_PER_NODE = 4,
  /* It gives up with this many traces after one point, which takes some tenths of a second, or this
   * many states in all, which take 256 MB. */
  SWEEP_MOST_TRACES = 1 << 21,
  SWEEP_MOST_STATES = 1 << 24,
};

#endif
