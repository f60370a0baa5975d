/* The branching rule for samples that must come to refute every row of a list.
 *
 * Some example must refute each row that still fits, so the refuters of any one of them are a
 * complete set of branches. The choice of row is therefore only a matter of speed. A branch costs
 * about as much as the rows that it keeps, so of a few rows with few refuters the rule takes the
 * one whose refuters keep the fewest in all. Its lightest refuter goes first: the large branches
 * come late, when much is closed. */
#ifndef DIMSAT_SEARCH_BRANCHING_H
#define DIMSAT_SEARCH_BRANCHING_H

#include "search/open_rows.h"

typedef struct {
  Example example;
  bool last; /* the node has no branch after it */
} Branch;
#define NO_BRANCH ((Branch){.example = NO_EXAMPLE})

/* What is worked out once for a node, and serves for all its branches. */
typedef struct {
  ColumnMajor shortlist; /* fitting rows with few refuters */
  uint8_t *weights; /* by example: 1 + how many of up to 64 evenly spaced fitting rows have it */
} Branching;

Status branching_new(Arena *arena, size_t words, Branching *out);

/* The fewest refuters that one of the fitting rows has. There must be such a row. */
size_t fewest_refuters(Pace *pace, Open open, const ColumnMajor *rows, RowSpan fitting);
/* Prepares for a node. `fewest` comes from the call above. */
Status branching_prepare(Arena *arena, Pace *pace, Open open, const ColumnMajor *rows,
                         RowSpan fitting, size_t fewest, Branching *branching);
/* The next branch, given what is open now. NO_BRANCH means that some fitting row has no refuter. */
Branch branching_choose(Pace *pace, Open open, const Branching *branching);

#endif
