#include "measures/teaching/teaching_sets.h"

void teaching_sets_drop(Analysis *analysis, Result *result) {
  arena_release(&analysis->arena, result->witness.teaching_sets.at);
  result->witness.teaching_sets = (TeachingSets){0};
}

/* One allocation holds the lessons and then their samples. */
static Status replace_teaching_sets(Analysis *analysis, Result *result, size_t count) {
  size_t words = analysis->cls->words;
  TeachingSet *teaching_sets =
      arena_alloc(&analysis->arena, count, sizeof(TeachingSet) + 2 * words * sizeof(Word));
  if (!teaching_sets) return DIMSAT_NO_MEMORY;
  Word *bits = (Word *)(teaching_sets + count);
  for (size_t i = 0; i < count; i++, bits += 2 * words)
    teaching_sets[i].sample = (Sample){bits, bits + words};
  teaching_sets_drop(analysis, result);
  result->witness.teaching_sets = (TeachingSets){teaching_sets, count};
  return DIMSAT_OK;
}

static void write_lesson(const Class *cls, size_t target, const Word *points, TeachingSet *lesson) {
  lesson->target = target;
  sample_from_row(lesson->sample, rows_at(&cls->targets, target), points, cls->words);
}

Status teaching_sets_keep(Analysis *analysis, Result *result, const size_t *targets, size_t count,
                          const Rows *sets) {
  TRY(replace_teaching_sets(analysis, result, count));
  for (size_t i = 0; i < count; i++) {
    size_t target = targets ? targets[i] : i;
    write_lesson(analysis->cls, target, rows_at(sets, target),
                 &result->witness.teaching_sets.at[i]);
  }
  return DIMSAT_OK;
}

Status teaching_sets_keep_one(Analysis *analysis, Result *result, size_t target,
                              const Word *points) {
  TRY(replace_teaching_sets(analysis, result, 1));
  write_lesson(analysis->cls, target, points, result->witness.teaching_sets.at);
  return DIMSAT_OK;
}

Status teaching_sets_spread(Arena *scratch, Analysis *analysis, Rows *sets) {
  const Rows *targets = &analysis->cls->targets;
  const TargetOrbits *orbits;
  const Group *group;
  RowSet index;
  TRY(targets_orbits(analysis, &orbits));
  if (orbits->count == targets->count) return DIMSAT_OK;
  TRY(analysis_target_symmetry(analysis, &group));
  TRY(rowset_over(scratch, targets, &index));
  size_t *queue = NEW(scratch, size_t, targets->count), length = 0;
  bool *queued = NEW(scratch, bool, targets->count);
  Word *image = NEW(scratch, Word, targets->words);
  if (!queue || !queued || !image) return DIMSAT_NO_MEMORY;
  for (; length < orbits->count; length++) queued[queue[length] = orbits->leaders[length]] = true;
  for (size_t done = 0; length < targets->count; done++) {
    TRY(run_poll(analysis->run));
    for (size_t g = 0; g < group->count; g++) {
      const Example *permutation = group_at(group, g);
      permute_row(permutation, rows_at(targets, queue[done]), targets->width, image);
      size_t next = rowset_find(&index, image);
      if (queued[next]) continue;
      queued[queue[length++] = next] = true;
      FOR_EACH_BIT (x, rows_at(sets, queue[done]), sets->words)
        bit_set(rows_at(sets, next), example_point(permutation[example_of(x, false)]));
    }
  }
  return DIMSAT_OK;
}

static void keep_fitting(const Rows *columns, Sample sample, Word *targets) {
  FOR_EACH_BIT (x, sample.support, words_for(columns->count)) {
    Word flip = bit_get(sample.labels, x) - (Word)1;
    for (size_t w = 0; w < columns->words; w++) targets[w] &= rows_at(columns, x)[w] ^ flip;
  }
}

bool teaching_set_is_legal(const Class *cls, const Result *result, TeachingSet lesson) {
  return sample_agrees(lesson.sample, rows_at(&cls->targets, lesson.target), cls->words) &&
         (int64_t)sample_breadth(lesson.sample, cls->words) <= result->upper.numerator;
}

bool teaching_sets_check(Arena *scratch, const Class *cls, const Result *result, Taught rule) {
  TeachingSets teaching_sets = result->witness.teaching_sets;
  if (!teaching_sets.count) return true;
  Rows columns;
  if (rows_transpose(scratch, &cls->targets, &columns)) return false;
  Word *waiting = NEW(scratch, Word, 2 * columns.words), *rivals = waiting + columns.words;
  if (!waiting) return false;
  bits_fill(waiting, cls->targets.count);
  for (size_t i = 0; i < teaching_sets.count; i++) {
    TeachingSet lesson = teaching_sets.at[i];
    if (!bit_get(waiting, lesson.target) || !teaching_set_is_legal(cls, result, lesson))
      return false;
    bits_copy(rivals, waiting, columns.words);
    if (rule == TAUGHT_ALONE) bits_fill(rivals, cls->targets.count);
    keep_fitting(&columns, lesson.sample, rivals);
    if (bits_count(rivals, columns.words) != 1) return false;
    bit_clear(waiting, lesson.target);
  }
  return true;
}
