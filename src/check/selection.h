/* Selects rows by the examples that they give, which are those that they agree with. */
#ifndef DIMSAT_CHECK_SELECTION_H
#define DIMSAT_CHECK_SELECTION_H

#include "check.h"

/* Passes the rows that give `example`, unless that is ABSENT, and at least `least` of `among`. */
typedef struct {
  size_t example;
  const Word *among;
  size_t least;
} RowTest;

/* Counts the rows that pass, and sets `seen` to the examples that one of them gives, and perhaps
 * bits past the last point. Copies them in order to `to`, unless that is NULL. It needs room for
 * one row more than it gets, or else must overlap `from` and start no later. */
size_t select_rows(const Checker *checker, const Word *from, size_t count, RowTest test, Word *to,
                   Word *seen);

#endif
