/* Examples and samples. A sample labels some of the points. It does not know how many points there
 * are: that comes from the class or rows that it is used with. */
#ifndef DIMSAT_CLASS_SAMPLE_H
#define DIMSAT_CLASS_SAMPLE_H

#include "base/rows.h"

typedef struct {
  Word *support; /* the labelled points; NULL stands for "no sample" */
  Word *labels;  /* those of them that are labelled 1, so a subset of the support */
} Sample;

/* Example 2x + b is point x with label b, so `example ^ 1` is the opposite label. */
typedef uint32_t Example;
#define NO_EXAMPLE UINT32_MAX
INLINE Example example_of(size_t point, bool label) { return (Example)(2 * point + label); }
INLINE size_t example_point(Example example) { return example / 2; }
INLINE bool example_label(Example example) { return example & 1; }

/* Of a word of labels, the bits that equal `label`. */
INLINE Word word_with_label(Word labels, bool label) { return labels ^ ((Word)label - 1); }

/* A view of a sample stored as one row of 2 * `words` words: its support, then its labels. */
INLINE Sample sample_in_row(Word *row, size_t words) { return (Sample){row, row + words}; }
/* The empty sample. */
Status sample_new(Arena *arena, size_t points, Sample *out);
void sample_copy(Sample to, Sample from, size_t words);
/* Makes `sample` the labels of `row` on `support`. */
void sample_from_row(Sample sample, const Word *row, const Word *support, size_t words);

/* Replaces any label that the point has. */
INLINE void sample_add(Sample sample, Example example) {
  bit_set(sample.support, example_point(example));
  bit_put(sample.labels, example_point(example), example_label(example));
}
INLINE void sample_remove(Sample sample, size_t point) {
  bit_clear(sample.support, point);
  bit_clear(sample.labels, point);
}
INLINE Example sample_example(Sample sample, size_t point) {
  return example_of(point, bit_get(sample.labels, point));
}
INLINE size_t sample_breadth(Sample sample, size_t words) {
  return bits_count(sample.support, words);
}
/* The labelled points, in word w, on which the row has the other label. */
INLINE Word sample_disagreements(Sample sample, const Word *row, size_t w) {
  return (row[w] ^ sample.labels[w]) & sample.support[w];
}
INLINE bool sample_agrees(Sample sample, const Word *row, size_t words) {
  for (size_t w = 0; w < words; w++)
    if (sample_disagreements(sample, row, w)) return false;
  return true;
}
/* Whether every example of `part` is one of `whole`. */
bool sample_within(Sample part, Sample whole, size_t words);

/* The index of the first row that agrees with the sample, or NONE. */
size_t rows_fit(const Rows *rows, Sample sample);
/* Sets `out` to the labelled points x for which some row disagrees with the sample on x alone. */
void rows_fit_flips(const Rows *rows, Sample sample, Word *out);

/* "01*0", and "0110" for a row. NULL when out of memory. */
char *sample_text(Arena *arena, Sample sample, size_t points);
char *row_text(Arena *arena, const Word *row, size_t points);
/* Reads one character a point: 0, 1, and * or . for "unlabelled". */
Status sample_parse(Arena *arena, const char *text, size_t points, Sample *out);

#endif
