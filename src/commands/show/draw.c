/* Finds what a figure shows. Its captions are lines of the text output, so a report makes them. */
#include "commands/report/layout.h"
#include "commands/report/result.h"
#include "commands/show/drawing.h"
#include "families/family.h"

enum { MAX_SVG_LABELS = 1 << 18 }; /* about 16 MB, which a browser still opens */
/* TeX's memory holds a picture of so many cells, and its lengths end at 16,384 pt. */
enum { MAX_TEX_LABELS = 1 << 12, MAX_TEX_SIDE = 500 };

static Status check_size(Run *run, const DimsatFigure *figure, size_t points, size_t rows) {
  if (figure->format == DIMSAT_SVG) {
    if (points * rows <= MAX_SVG_LABELS) return DIMSAT_OK;
    return run_fail(
        run, DIMSAT_TOO_LARGE,
        "the class is over the limit for a picture, 2^18 labels (points times concepts)");
  }
  if (points * rows <= MAX_TEX_LABELS && MAX(points, rows) <= MAX_TEX_SIDE) return DIMSAT_OK;
  return run_fail(run, DIMSAT_TOO_LARGE,
                  "the class is over the limit for a figure in LaTeX: 2^12 labels (points times "
                  "concepts), and %d points or concepts",
                  MAX_TEX_SIDE);
}

static Status find_grid(Run *run, const Class *cls, size_t *side) {
  if (!cls->family) return DIMSAT_OK;
  const Family *family;
  TRY(family_find(run, cls->family, &family));
  if (family->shape == SHAPE_GRID && (size_t)(cls->n * cls->n) == cls->points)
    *side = (size_t)cls->n;
  return DIMSAT_OK;
}

static Status mark_measure(Analysis *analysis, const Measure *measure, const DimsatFigure *figure,
                           Report *captions, Drawing *drawing) {
  const Result *result = analysis_result(analysis, measure);
  ShownBounds bounds = shown_bounds(captions, result->lower, result->upper);
  /* In LaTeX's text, "<=" would not be one sign. */
  drawing->bounds = figure->format == DIMSAT_SVG ? shown_between(captions, measure->name, bounds)
                                                 : shown_within(captions, measure->name, bounds);
  return marks_of(captions, analysis->cls, result, &drawing->marks);
}

static Status choose_rows(Arena *arena, const DimsatFigure *figure, Drawing *drawing) {
  const Class *cls = drawing->cls;
  if (figure->witness_only) return marks_rows(arena, cls, &drawing->marks, &drawing->rows);
  drawing->is_whole = true;
  for (size_t i = 0; i < cls->hypotheses.count; i++) TRY(PUSH(arena, drawing->rows, i));
  return DIMSAT_OK;
}

static void write_figure(const Drawing *drawing, DimsatFigureFormat format, FILE *stream) {
  if (format == DIMSAT_LATEX_MATRIX)
    latex_matrix_write(drawing, stream);
  else
    picture_write(drawing, (Canvas){format == DIMSAT_SVG ? &SVG_PEN : &TIKZ_PEN, stream});
}

/* `measure` may be NULL. */
static Status draw(Analysis *analysis, const Measure *measure, const DimsatFigure *figure,
                   Report *captions, FILE *stream, bool *drawn) {
  const Class *cls = analysis->cls;
  report_class_counts(captions, report_data(captions), cls);
  Drawing drawing = {.cls = cls,
                     .title = layout_heading(captions, cls->name, report_data(captions))};
  TRY(find_grid(analysis->run, cls, &drawing.grid_side));
  Status status = measure ? analysis_narrow(analysis, measure, GOAL_EXACT) : DIMSAT_OK;
  if (status && !stopped_early(status)) return status;
  if (measure) TRY(mark_measure(analysis, measure, figure, captions, &drawing));
  TRY(choose_rows(report_arena(captions), figure, &drawing));
  TRY(check_size(analysis->run, figure, cls->points, drawing.rows.count));
  if (report_failed(captions)) return run_no_memory(analysis->run);
  write_figure(&drawing, figure->format, stream);
  *drawn = true;
  return status;
}

Status dimsat_figure(Run *run, const Class *cls, const DimsatFigure *figure, FILE *stream,
                     bool *drawn) {
  if (drawn) *drawn = false;
  REQUIRE(run, cls && figure && stream && drawn);
  REQUIRE(run, (unsigned)figure->format <= DIMSAT_LATEX_MATRIX);
  REQUIRE(run, figure->measure || !figure->witness_only);
  /* What can be refused before the search is refused at once. */
  TRY(check_size(run, figure, cls->points, figure->witness_only ? 1 : cls->hypotheses.count));
  const Measure *measure = NULL;
  if (figure->measure) TRY(measure_find(run, figure->measure, &measure));
  Report *captions;
  TRY(report_new(run, &captions));
  Analysis analysis = analysis_open(run, cls);
  Status status = draw(&analysis, measure, figure, captions, stream, drawn);
  analysis_close(&analysis);
  dimsat_report_free(captions);
  return status;
}

Status dimsat_draw(Run *run, const Class *cls, const char *measure, FILE *stream, bool *drawn) {
  DimsatFigure figure = {.format = DIMSAT_SVG, .measure = measure};
  return dimsat_figure(run, cls, &figure, stream, drawn);
}
