/* A witness as highlights on the matrix of the targets. */
#ifndef DIMSAT_COMMANDS_SHOW_MARKS_H
#define DIMSAT_COMMANDS_SHOW_MARKS_H

#include "measures/analysis.h"

/* All zeros highlights nothing. */
typedef struct {
  struct {
    const char *name;
    Sample sample;
  } samples[2]; /* drawn as rows above the matrix */
  size_t sample_count;
  Rows cells;           /* for each target, its marked points */
  const Word *subclass; /* marked targets, or NULL */
  const char *legend[2];
} Marks;

Status marks_of(Arena *arena, const Class *cls, const Result *result, Marks *out);

#endif
