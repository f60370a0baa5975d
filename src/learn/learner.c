#include "learn/learner.h"

const char *const MODEL_NAMES[] = {"eq", "mq", "eqmq"};

const Learner *const LEARNERS[] = {&HALVING, &CERTIFICATES, &STRONG,  &TEACHING,
                                   &SORTED,  &SMALLEST,     &OPTIMAL, NULL};

static void close_analysis(void *analysis) { analysis_close(analysis); }

Status classroom_open(Arena *arena, const Class *cls, Classroom *out) {
  *out = (Classroom){.arena = arena, .run = arena->run, .cls = cls, .target = NONE};
  out->analysis = NEW(arena, Analysis, 1);
  if (!out->analysis) return DIMSAT_NO_MEMORY;
  *out->analysis = analysis_open(arena->run, cls);
  TRY(arena_defer(arena, close_analysis, out->analysis));
  return rows_transpose(arena, &cls->targets, &out->columns);
}
