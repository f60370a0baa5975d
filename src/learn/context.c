/* The context's analysis is closed with its arena. */
#include "learn/context.h"

static void close_analysis(void *analysis) { analysis_close(analysis); }

Status learning_context_open(Arena *arena, const Class *cls, LearningContext *out) {
  assert(cls->points > 0 && cls->targets.count > 0);
  Analysis *analysis = NEW(arena, Analysis, 1);
  if (!analysis) return DIMSAT_NO_MEMORY;
  *analysis = analysis_open(arena->run, cls);
  TRY(arena_defer(arena, close_analysis, analysis));
  *out = (LearningContext){
      .arena = arena, .run = arena->run, .cls = cls, .analysis = analysis, .target = NONE};
  return rows_transpose(arena, &cls->targets, &out->columns);
}
