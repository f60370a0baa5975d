/* Each analysis owns the next. */
#include "measures/dual.h"

#include "class/dual.h"

static void close_analysis(void *analysis) { analysis_close(analysis); }

static Status make_dual(Analysis *analysis) {
  Class *cls;
  TRY(dimsat_class_dual(analysis->run, analysis->cls, &cls));
  TRY(class_own(&analysis->arena, cls));
  Analysis *dual = NEW(&analysis->arena, Analysis, 1);
  if (!dual) return DIMSAT_NO_MEMORY;
  *dual = analysis_open(analysis->run, cls);
  TRY(arena_defer(&analysis->arena, close_analysis, dual));
  analysis->dual = dual;
  return DIMSAT_OK;
}

Status analysis_make_duals(Analysis *analysis, size_t duals) {
  for (size_t made = 0; made < duals; made++) {
    Analysis *last = analysis_after_duals(analysis, made);
    if (!last->dual) TRY(make_dual(last));
  }
  return DIMSAT_OK;
}

Analysis *analysis_after_duals(Analysis *analysis, size_t duals) {
  Run *run = analysis->run;
  for (size_t taken = 0; taken < duals; taken++) {
    analysis = analysis->dual;
    if (!analysis) return NULL;
    analysis->run = run;
    analysis->arena.run = run;
  }
  return analysis;
}
