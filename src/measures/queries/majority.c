/* The one target that may be left costs the hitting set one further point. In a small position each
 * target gets a point of its own for that, and one of those must be chosen, which makes the test
 * exact. In a large one the further point may be any, so the teacher can be underrated by one. */
#include "measures/queries/majority.h"

#include "base/tuning/queries.h"
#include "search/hitting.h"

struct MajorityTeacher {
  const Rows *targets;
  HittingSolver *solver;
  size_t words; /* of a set of points, with the targets' own in the words after the class's */
  Word *majority, *set, *own_points;
};

Status majority_teacher_new(Arena *arena, const Rows *targets, MajorityTeacher **out) {
  size_t words = targets->words + words_for(MIN(targets->count, MAJORITY_MOST_OWN_POINTS));
  MajorityTeacher *teacher = NEW(arena, MajorityTeacher, 1);
  Word *room = NEW(arena, Word, 3 * words);
  if (!teacher || !room) return DIMSAT_NO_MEMORY;
  *teacher = (MajorityTeacher){.targets = targets,
                               .words = words,
                               .majority = room,
                               .set = room + words,
                               .own_points = room + 2 * words};
  *out = teacher;
  return hitting_new(arena, words * WORD_BITS, &teacher->solver);
}

/* Adds the points where the target is in the minority, and its own point unless that is NONE. */
static Status add_target(MajorityTeacher *teacher, size_t target, size_t own_point) {
  const Word *row = rows_at(teacher->targets, target);
  bits_clear(teacher->set, teacher->words);
  for (size_t w = 0; w < teacher->targets->words; w++)
    teacher->set[w] = row[w] ^ teacher->majority[w];
  if (own_point != NONE) {
    bit_set(teacher->set, own_point);
    bit_set(teacher->own_points, own_point);
  }
  /* The majority's labelling, if it is a target, is the one that is left. */
  if (!bits_count(teacher->set, teacher->words)) return DIMSAT_OK;
  return hitting_add(teacher->solver, teacher->set);
}

Status majority_teacher_wins(MajorityTeacher *teacher, const GameTurn *turn, bool *wins) {
  const GamePosition *position = &turn->position;
  size_t class_words = teacher->targets->words;
  bits_copy(teacher->majority, position->agreed.labels, class_words);
  for (size_t i = 0; i < position->splits.count; i++) {
    Example common = position->splits.at[i].common;
    bit_put(teacher->majority, example_point(common), example_label(common));
  }

  bool has_own_points = position->size <= MAJORITY_MOST_OWN_POINTS;
  size_t own_point = class_words * WORD_BITS;
  hitting_clear(teacher->solver);
  bits_clear(teacher->own_points, teacher->words);
  for (size_t i = 0; i < position->targets.count; i++) {
    SparseWord word = position->targets.at[i];
    for (Word rest = word.bits; rest; rest &= rest - 1) {
      size_t target = word.place * WORD_BITS + word_first(rest);
      TRY(add_target(teacher, target, has_own_points ? own_point : NONE));
      own_point++;
    }
  }
  if (has_own_points) TRY(hitting_add(teacher->solver, teacher->own_points));
  bool found;
  TRY(hitting_within(teacher->solver, turn->budget + 1, teacher->set, &found));
  *wins = !found;
  return DIMSAT_OK;
}
