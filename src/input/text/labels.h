/* Labels as people write them. */
#ifndef DIMSAT_INPUT_TEXT_LABELS_H
#define DIMSAT_INPUT_TEXT_LABELS_H

#include "input/text/cells.h"

/* 0 and -1 both say no, but a file with both has three values. */
typedef enum { LABEL_ZERO, LABEL_ONE, LABEL_MINUS, NOT_A_LABEL } Label;

/* Outside the first two, a label could as well be a name, such as F, or a missing value, such as
 * "-". So a file keeps to one notation. */
typedef enum {
  NOTATION_NUMBERS,        /* 0, 1, -1 and +1, also as 1.0e+00; false and true in any case */
  NOTATION_DECIMAL_COMMAS, /* the same, also as 1,0 */
  NOTATION_SIGNS,          /* - and + */
  NOTATION_INITIALS,       /* F and T */
  NOTATION_ANSWERS,        /* no and yes */
  NOTATION_COUNT
} Notation;

Label label_in(Notation notation, const char *text, size_t length);

static inline Label cell_label(Notation notation, TextCell cell) {
  bool is_digit = cell.length == 1 && (*cell.text == '0' || *cell.text == '1');
  if (is_digit && notation == NOTATION_NUMBERS) return *cell.text == '1' ? LABEL_ONE : LABEL_ZERO;
  return label_in(notation, cell.text, cell.length);
}

/* The first notation in which the cell is a label or joined labels; numbers if there is none. */
Notation notation_of(TextCell cell);
/* Whether the cell is labels of one character with nothing between them: 0110, or -++-. */
bool cell_is_joined(Notation notation, TextCell cell);
bool is_joined_bits(const char *text);

/* Refuses a set of Label, as bits, that has both 0 and -1. */
Status labels_check_mix(Run *run, unsigned seen);

#endif
