/* The captions are comments, since a paper has its own words for them. */
#include "commands/show/drawing.h"

#include "commands/report/latex.h"

/* `caption` may be NULL. */
static void write_comment(const char *caption, FILE *stream) {
  if (!caption) return;
  fputs("% ", stream);
  latex_write_text(caption, LONGEST_CAPTION, stream);
  fputc('\n', stream);
}

static void write_name(const char *name, FILE *stream) {
  fputs("\\mbox{", stream);
  latex_write_text(name, LONGEST_DRAWN_NAME, stream);
  fputc('}', stream);
}

static void write_header(const Class *cls, FILE *stream) {
  fprintf(stream, "$\\begin{array}{r|*{%zu}{c}}\n", cls->points);
  for (size_t x = 0; x < cls->points; x++) {
    Numeral room;
    fputs(" & ", stream);
    write_name(drawn_point_name(cls, x, &room), stream);
  }
  fputs(" \\\\\n\\hline\n", stream);
}

static void write_sample(const Class *cls, NamedSample named, FILE *stream) {
  write_name(named.name, stream);
  for (size_t x = 0; x < cls->points; x++)
    if (bit_get(named.sample.support, x))
      fprintf(stream, " & %d", bit_get(named.sample.labels, x));
    else
      fputs(" & {*}", stream);
  fputs(" \\\\\n", stream);
}

static void write_row(const Drawing *drawing, size_t index, FILE *stream) {
  const Class *cls = drawing->cls;
  const char *name = dimsat_concept_name(cls, index);
  if (marks_have_dot(&drawing->marks, index)) fputs("{\\bullet}\\;", stream);
  if (name)
    write_name(name, stream);
  else
    fprintf(stream, "%c_{%zu}", index < cls->targets.count ? 'c' : 'h', index + 1);
  for (size_t x = 0; x < cls->points; x++) {
    bool label = bit_get(rows_at(&cls->hypotheses, index), x);
    if (marks_have_cell(&drawing->marks, index, x))
      fprintf(stream, " & \\underline{\\mathbf{%d}}", label);
    else
      fprintf(stream, " & %d", label);
  }
  fputs(" \\\\\n", stream);
}

void latex_matrix_write(const Drawing *drawing, FILE *stream) {
  const Marks *marks = &drawing->marks;
  write_comment(drawing->title, stream);
  write_comment(drawing->bounds, stream);
  write_comment(marks->cells_caption, stream);
  write_comment(marks->subclass_caption, stream);
  write_header(drawing->cls, stream);
  for (size_t i = 0; i < marks->sample_count; i++)
    write_sample(drawing->cls, marks->samples[i], stream);
  if (marks->sample_count) fputs("\\hline\n", stream);
  for (size_t i = 0; i < drawing->rows.count; i++) {
    if (drawing->rows.at[i] == drawing->cls->targets.count) fputs("\\hline\n", stream);
    write_row(drawing, drawing->rows.at[i], stream);
  }
  fputs("\\end{array}$\n", stream);
}
