/* A table with a place for each of the 3^n samples of a small domain. A sample's place is the
 * number whose ternary digit for a point is 0 if it is unlabelled, and else 1 plus its label. So a
 * subsample comes earlier. */
#ifndef DIMSAT_CLASS_SAMPLE_TABLE_H
#define DIMSAT_CLASS_SAMPLE_TABLE_H

#include "class/sample.h"

/* 3^18 places are 387 million, and a search needs several bytes for each. */
enum { SAMPLE_TABLE_POINTS = 18 };

/* As `Sample`, on a domain that fits a word. */
typedef struct {
  Word support, labels;
} SmallSample;

typedef struct {
  size_t points;
  Word domain;       /* all the points */
  size_t size;       /* 3^points */
  uint32_t *ternary; /* by set of points: the sum of 3^x over its members */
  bool *fitted;      /* by place: some row agrees with the sample */
} SampleTable;

Status sample_table_new(Arena *arena, const Rows *rows, SampleTable *out);

/* The labels of a row on a set of points. */
INLINE SmallSample small_sample(Word support, Word row) {
  return (SmallSample){support, row & support};
}
INLINE bool small_sample_agrees(SmallSample sample, Word row) {
  return (row & sample.support) == sample.labels;
}
INLINE size_t sample_place(const SampleTable *table, SmallSample sample) {
  return table->ternary[sample.support] + table->ternary[sample.labels];
}
INLINE bool sample_is_fitted(const SampleTable *table, SmallSample sample) {
  return table->fitted[sample_place(table, sample)];
}

/* In rising order from 0, the subsets of `whole` that have at most `most` members. Adding a set's
 * lowest member skips the sets that only add lower ones to it. */
INLINE bool subset_next_up_to(Word *part, Word whole, size_t most) {
  *part = (*part - whole) & whole;
  while (word_count(*part) > most) *part = ((*part | ~whole) + (*part & -*part)) & whole;
  return *part != 0;
}

#endif
