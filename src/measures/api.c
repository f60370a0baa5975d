/* The measures of dimsat.h. */
#include "measures/analysis.h"

#include <stdlib.h>

Status dimsat_analysis_new(Run *run, const Class *cls, Analysis **out) {
  *out = malloc(sizeof **out);
  if (!*out) return run_no_memory(run);
  **out = analysis_open(run, cls);
  return DIMSAT_OK;
}

void dimsat_analysis_free(Analysis *analysis) {
  if (analysis) analysis_close(analysis);
  free(analysis);
}

Status dimsat_measure(Analysis *analysis, const char *name, DimsatBounds *bounds) {
  const Measure *measure;
  TRY(measure_find(analysis->run, name, &measure));
  Status status = analysis_narrow(analysis, measure, GOAL_EXACT);
  const Result *result = analysis_result(analysis, measure);
  if (!status || stopped_early(status))
    *bounds = (DimsatBounds){result->lower, result->upper, result_exact(result)};
  return status;
}
