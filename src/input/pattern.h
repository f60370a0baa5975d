/* Long runs of like rows are read without libyaml, which is slow with many small values.
 *
 * Take the text from the start of one row of a list to the start of the next. Suppose that it holds
 * only the row's labels, joined or apart, and gaps of blanks, commas, brackets, quotes and dashes.
 * Its last gap ends the row and opens a new item. So while the text goes on with the same gaps
 * around other labels, each repeat is one more row and leaves the parser as it found it. Repeats
 * can then be cut from what libyaml is fed. */
#ifndef DIMSAT_INPUT_PATTERN_H
#define DIMSAT_INPUT_PATTERN_H

#include "input/events.h"
#include "input/row.h"

typedef struct {
  size_t index, line; /* of a first event; line 0 for none */
} RowStart;

/* All but the arena starts as zeros. */
typedef struct {
  Arena *arena;
  RowStart before;       /* of the row before the current one */
  VECTOR(char) gaps;     /* end to end */
  VECTOR(size_t) widths; /* of the gaps, which are one more than the values between them */
} Pattern;

/* Call it after each item of a list of rows, with where that began. It may read further items, and
 * then stops on the last event that libyaml has for them. */
Status pattern_follow(Pattern *pattern, Events *events, RowReader *rows, RowStart start);

#endif
