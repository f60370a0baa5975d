/* What a class is made of, and the facts about H that the measures ask for. */
#include "class/class.h"

#include <stdlib.h>

Class class_view(const Rows *hypotheses, size_t targets, bool all_hypotheses) {
  return (Class){.points = hypotheses->width,
                 .words = hypotheses->words,
                 .hypotheses =
                     rows_slice(hypotheses, 0, all_hypotheses ? targets : hypotheses->count),
                 .targets = rows_slice(hypotheses, 0, targets),
                 .all_hypotheses = all_hypotheses,
                 .n = UNSET,
                 .m = UNSET,
                 .M = UNSET};
}

Status class_adopt(Arena *owner, const Rows *hypotheses, size_t targets, Class **out) {
  Class *cls = malloc(sizeof *cls);
  if (!cls) return run_no_memory(owner->run);
  *cls = class_view(hypotheses, targets, false);
  cls->arena = *owner;
  *owner = arena_open(owner->run);
  *out = cls;
  return DIMSAT_OK;
}

void dimsat_class_free(Class *cls) {
  if (cls) arena_close(&cls->arena);
  free(cls);
}

static void release_class(void *cls) { dimsat_class_free(cls); }

Status class_own(Arena *arena, Class *cls) { return arena_defer(arena, release_class, cls); }

bool class_within_limits(double points, double concepts) {
  return points <= MAX_POINTS && points * concepts <= (double)MAX_LABELS;
}

Status class_check_limits(Run *run, double points, double concepts) {
  if (class_within_limits(points, concepts)) return DIMSAT_OK;
  if (points > MAX_POINTS)
    return run_fail(run, DIMSAT_TOO_LARGE, "the class is over the limit of %d points", MAX_POINTS);
  return run_fail(run, DIMSAT_TOO_LARGE,
                  "the class is over the limit of 2^32 labels (points times concepts)");
}

static bool is_power_set(const Rows *rows) {
  return rows->width < WORD_BITS && rows->count == word_bit(rows->width);
}

bool class_h_is_everything(const Class *cls) {
  return cls->all_hypotheses || is_power_set(&cls->hypotheses);
}

bool class_h_is_c(const Class *cls) {
  if (cls->oracle) return is_power_set(&cls->targets);
  return cls->all_hypotheses ? is_power_set(&cls->targets)
                             : cls->hypotheses.count == cls->targets.count;
}

bool class_h_fits(const Class *cls, Sample sample) {
  return cls->all_hypotheses || rows_fit(&cls->hypotheses, sample) != NONE;
}

Word class_hash(const Class *cls) {
  /* Shard files hold this hash, so it must not change. */
  Word parts[] = {cls->points, cls->targets.count, cls->all_hypotheses,
                  bits_hash(cls->hypotheses.bits, cls->hypotheses.count * cls->words)};
  return bits_hash(parts, LENGTH(parts));
}

const char *class_point_name(Arena *arena, const Class *cls, size_t point) {
  if (cls->point_names) return cls->point_names[point];
  return arena_print(arena, "%zu", cls->point_numbers ? cls->point_numbers[point] : point);
}

const char *class_concept_name(Arena *arena, const Class *cls, size_t hypothesis) {
  if (cls->concept_names && cls->concept_names[hypothesis]) return cls->concept_names[hypothesis];
  return row_text(arena, rows_at(&cls->hypotheses, hypothesis), cls->points);
}

Status class_copy_point_names(Arena *arena, const Class *cls, const char ***out) {
  *out = NULL;
  if (!cls->point_names) return DIMSAT_OK;
  *out = NEW(arena, const char *, cls->points);
  for (size_t x = 0; x < cls->points && !arena->exhausted; x++)
    (*out)[x] = arena_print(arena, "%s", cls->point_names[x]);
  return arena->exhausted ? DIMSAT_NO_MEMORY : DIMSAT_OK;
}
