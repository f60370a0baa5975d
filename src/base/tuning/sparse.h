/* When a class is better kept as lists of points than as rows. */
#ifndef DIMSAT_BASE_TUNING_SPARSE_H
#define DIMSAT_BASE_TUNING_SPARSE_H

enum {
  /* With at most one 1 in so many labels, the lists take no more room than the rows. */
  SPARSE_LABELS_PER_ONE = 32,
  /* Rows of a word or two are searched so fast that making lists would not pay. */
  SPARSE_FEWEST_POINTS = 129,
};

#endif
