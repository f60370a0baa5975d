/* Rows against the open examples: what the searches for minimal samples and their proofs share. */
#ifndef DIMSAT_SEARCH_OPEN_ROWS_H
#define DIMSAT_SEARCH_OPEN_ROWS_H

#include "base/pace.h"
#include "base/tuning/tree_search.h"
#include "search/open.h"
#include "search/row_filter.h"

/* The rows from `begin` up to `end` of a longer list. */
typedef struct {
  size_t begin, end;
} RowSpan;

INLINE size_t span_length(RowSpan span) { return span.end - span.begin; }

/* filter_rows, counted as work. It does not poll. */
INLINE size_t filter_span(Pace *pace, RowFilter *filter, const ColumnMajor *from, RowSpan span,
                          ColumnMajor *to) {
  pace->work += WORK_PER_FILTER + span_length(span) * filter->words / FILTERED_WORDS_PER_WORK;
  return filter_rows(filter, from, span.begin, span.end, to);
}

/* A row's *refuters* are the open examples that it disagrees with. These are the points of those in
 * one word. */
INLINE Word open_refuters(Open open, const ColumnMajor *rows, size_t row, size_t w) {
  Word labels = *column_major_at(rows, row, w);
  return (labels & open.with[0][w]) | (~labels & open.with[1][w]);
}

/* A filter for the rows that have the required example, and agree with at least `least` open ones.
 * It clears `seen`, and collects there the examples of the rows that it keeps. */
INLINE RowFilter open_agreement_filter(Open open, Example required, size_t least, Open seen,
                                       size_t words) {
  for (size_t w = 0; w < words; w++) {
    seen.with[0][w] = 0;
    seen.with[1][w] = 0;
  }
  return (RowFilter){.words = words,
                     .required = required,
                     .counted = {open.with[0], open.with[1]},
                     .least = least,
                     .most = NONE,
                     .seen = {seen.with[0], seen.with[1]}};
}

/* A view of the examples with their labels flipped. */
INLINE Open opposite_examples(Open examples) {
  return (Open){.with = {examples.with[1], examples.with[0]}};
}

/* Closes the open examples that are not among `kept`, and returns whether there were any. */
INLINE bool open_keep_only(Open open, Open kept, size_t words) {
  Word closed = 0;
  for (size_t label = 0; label < 2; label++)
    for (size_t w = 0; w < words; w++) {
      closed |= open.with[label][w] & ~kept.with[label][w];
      open.with[label][w] &= kept.with[label][w];
    }
  return closed;
}

#endif
