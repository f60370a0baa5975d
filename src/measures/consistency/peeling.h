/* The bound that cuts most nodes of a tree of minimal samples.
 *
 * If t more examples are to come, each has a witness of its own among the rows that fit now, which
 * has the other t - 1. So a row is of use only if it has t - 1 open examples and lacks one, and an
 * example only if t - 1 useful rows have it and one lacks it. Both are peeled off in turn, as in
 * finding the core of a graph. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_PEELING_H
#define DIMSAT_MEASURES_CONSISTENCY_PEELING_H

#include "search/open_rows.h"

/* Closes examples, and returns false if fewer than `to_come` rows or points are left. Only the rows
 * with the required example count, unless that is NO_EXAMPLE. The span has at most PEELED_ROWS. */
bool peel(Pace *pace, Open open, const ColumnMajor *rows, RowSpan span, Example required,
          size_t to_come);

#endif
