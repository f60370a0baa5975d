/* Finds what a picture shows. */
#include "commands/report/layout.h"
#include "commands/report/result.h"
#include "commands/show/svg.h"

enum { MAX_CELLS = 1 << 18 };

/* What was added to the prose from `start` on, without its newline. */
static const char *line_from(Report *report, size_t start) {
  const char *line = report_prose(report) + start;
  return arena_print(report_arena(report), "%.*s", MAX((int)strlen(line) - 1, 0), line);
}

/* The captions are those of the text output, so they are taken from a report. */
static Status draw(Analysis *analysis, const char *name, Report *captions, FILE *stream,
                   bool *drawn) {
  const Class *cls = analysis->cls;
  json_t *data = report_data(captions);
  report_class_counts(captions, data, cls);
  layout_heading(captions, cls->name, data);
  const char *title = line_from(captions, 0), *bounds = NULL;
  Marks marks = {0};
  Status status = DIMSAT_OK;
  if (name) {
    const Measure *measure;
    TRY(measure_find(analysis->run, name, &measure));
    status = analysis_narrow(analysis, measure, GOAL_EXACT);
    if (status && !stopped_early(status)) return status;
    const Result *result = analysis_result(analysis, measure);
    TRY(marks_of(&analysis->arena, cls, result, &marks));
    size_t start = strlen(report_prose(captions));
    layout_bounds(captions, measure->name,
                  report_put(captions, data, "bounds", result_data(captions, cls, result)));
    bounds = line_from(captions, start);
  }
  if (!title || (name && !bounds)) return DIMSAT_NO_MEMORY;
  svg_write(cls, title, bounds, marks, stream);
  *drawn = true;
  return status;
}

Status dimsat_draw(Run *run, const Class *cls, const char *measure, FILE *stream, bool *drawn) {
  *drawn = false;
  if (cls->points * cls->hypotheses.count > MAX_CELLS)
    return run_fail(
        run, DIMSAT_TOO_LARGE,
        "the class is over the limit for a picture, 2^18 labels (points times concepts)");
  Report *captions;
  TRY(report_new(run, &captions));
  Analysis analysis = analysis_open(run, cls);
  Status status = draw(&analysis, measure, captions, stream, drawn);
  analysis_close(&analysis);
  dimsat_report_free(captions);
  return status;
}
