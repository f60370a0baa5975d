/* Finds what a picture shows. Its captions are lines of the text output, so a report makes them. */
#include "commands/report/layout.h"
#include "commands/report/result.h"
#include "commands/show/svg.h"

enum { MAX_DRAWN_LABELS = 1 << 18 }; /* about 16 MB of SVG, which a browser still opens */

static Status mark_measure(Analysis *analysis, const Measure *measure, Report *captions,
                           Drawing *drawing) {
  const Result *result = analysis_result(analysis, measure);
  ShownBounds bounds = shown_bounds(captions, result->lower, result->upper);
  drawing->bounds = shown_between(captions, measure->name, bounds);
  return marks_of(captions, analysis->cls, result, &drawing->marks);
}

/* `measure` may be NULL. */
static Status draw(Analysis *analysis, const Measure *measure, Report *captions, FILE *stream,
                   bool *drawn) {
  const Class *cls = analysis->cls;
  report_class_counts(captions, report_data(captions), cls);
  Drawing drawing = {.cls = cls,
                     .title = layout_heading(captions, cls->name, report_data(captions))};
  Status status = measure ? analysis_narrow(analysis, measure, GOAL_EXACT) : DIMSAT_OK;
  if (status && !stopped_early(status)) return status;
  if (measure) TRY(mark_measure(analysis, measure, captions, &drawing));
  if (report_failed(captions)) return run_no_memory(analysis->run);
  svg_write(&drawing, stream);
  *drawn = true;
  return status;
}

Status dimsat_draw(Run *run, const Class *cls, const char *name, FILE *stream, bool *drawn) {
  if (drawn) *drawn = false;
  REQUIRE(run, cls && stream && drawn);
  if (cls->points * cls->hypotheses.count > MAX_DRAWN_LABELS)
    return run_fail(
        run, DIMSAT_TOO_LARGE,
        "the class is over the limit for a picture, 2^18 labels (points times concepts)");
  const Measure *measure = NULL;
  if (name) TRY(measure_find(run, name, &measure));
  Report *captions;
  TRY(report_new(run, &captions));
  Analysis analysis = analysis_open(run, cls);
  Status status = draw(&analysis, measure, captions, stream, drawn);
  analysis_close(&analysis);
  dimsat_report_free(captions);
  return status;
}
