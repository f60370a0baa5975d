/* A witness as highlights on the matrix of the targets. Each part of a witness has its way of being
 * marked, and the measure's legend gives the words. */
#ifndef DIMSAT_COMMANDS_SHOW_MARKS_H
#define DIMSAT_COMMANDS_SHOW_MARKS_H

#include "commands/report/report.h"
#include "measures/measure.h"

typedef struct {
  const char *name;
  Sample sample;
} NamedSample;

/* All zeros highlights nothing. */
typedef struct {
  NamedSample samples[2]; /* a sample and its certificate, drawn as rows above the matrix */
  size_t sample_count;
  Rows cells;                                   /* for each target, its marked points */
  const Word *subclass;                         /* the targets that get a dot, or NULL */
  const char *cells_caption, *subclass_caption; /* or NULL */
  bool no_mark_matters; /* a target without marked cells shows something too */
} Marks;

/* Hypotheses by index, in rising order. */
typedef VECTOR(size_t) ShownRows;

/* The marks live as long as the report. */
Status marks_of(Report *report, const Class *cls, const Result *result, Marks *out);
/* The targets that show the witness: those with a dot, and the first to have each sample as its
 * marked cells. */
Status marks_rows(Arena *arena, const Class *cls, const Marks *marks, ShownRows *out);

static inline bool marks_have_cell(const Marks *marks, size_t hypothesis, size_t point) {
  return hypothesis < marks->cells.count && bit_get(rows_at(&marks->cells, hypothesis), point);
}

static inline bool marks_have_dot(const Marks *marks, size_t hypothesis) {
  return hypothesis < marks->cells.count && marks->subclass && bit_get(marks->subclass, hypothesis);
}

#endif
