#include "tests/support/structured.h"

/* By whether they are targets. */
typedef struct {
  RowSet rows[2];
} Draft;

static Draft draft_empty(size_t points) {
  return (Draft){{rowset_empty(points), rowset_empty(points)}};
}

static void draft_add(Arena *arena, Draft *draft, Word row, bool is_target) {
  assert_ok(rowset_add(arena, &draft->rows[is_target], &row, NULL));
}

static Class *draft_finish(Arena *arena, Random *random, Draft *draft) {
  size_t targets = draft->rows[true].rows.count;
  const Rows *others = &draft->rows[false].rows;
  for (size_t i = 0; i < others->count; i++) draft_add(arena, draft, others->bits[i], true);
  Class cls = class_view(&draft->rows[true].rows, targets, false);
  return class_disguised(arena, random, &cls);
}

static const Class *random_part(Arena *arena, Random *random, size_t points, bool has_others) {
  size_t targets = 1 + random_below(random, 3 * points);
  size_t others = has_others ? random_below(random, 2 * points) : 0;
  return class_random(arena, random, points, targets, others, 0.2 + 0.6 * random_unit(random));
}

Class *class_random_product(Arena *arena, Random *random, size_t points) {
  bool has_others = random_below(random, 2);
  Draft draft = draft_empty(points);
  draft_add(arena, &draft, 0, true);
  for (size_t first = 0; first < points;) {
    size_t size = 1 + random_below(random, points - first);
    const Class *part = random_part(arena, random, size, has_others);
    Draft longer = draft_empty(points);
    for (size_t is_target = 0; is_target < 2; is_target++)
      for (size_t i = 0; i < draft.rows[is_target].rows.count; i++)
        for (size_t j = 0; j < part->hypotheses.count; j++) {
          Word row = draft.rows[is_target].rows.bits[i] | part->hypotheses.bits[j] << first;
          draft_add(arena, &longer, row, is_target && j < part->targets.count);
        }
    draft = longer;
    first += size;
  }
  return draft_finish(arena, random, &draft);
}

Class *class_random_sum(Arena *arena, Random *random, size_t points) {
  bool has_others = random_below(random, 2), may_have_base = random_below(random, 2);
  Draft draft = draft_empty(points);
  for (size_t first = 0; first < points;) {
    size_t size = 1 + random_below(random, points - first);
    const Class *part = random_part(arena, random, size, has_others);
    for (size_t j = 0; j < part->hypotheses.count; j++) {
      Word row = part->hypotheses.bits[j];
      if (!row && !may_have_base) row = 1;
      draft_add(arena, &draft, row << first, j < part->targets.count);
    }
    first += size;
  }
  return draft_finish(arena, random, &draft);
}

static void add_changes(Arena *arena, Draft *draft, Word row, size_t from, size_t changes,
                        bool is_target) {
  draft_add(arena, draft, row, is_target);
  size_t points = draft->rows[0].rows.width;
  Word all;
  bits_fill(&all, points);
  for (size_t x = from; changes && x < points; x++)
    add_changes(arena, draft, row ^ (all >> x << x), x + 1, changes - 1, is_target);
}

Class *class_few_changes(Arena *arena, Random *random, size_t points, size_t changes, size_t more) {
  Draft draft = draft_empty(points);
  add_changes(arena, &draft, 0, 0, changes, true);
  add_changes(arena, &draft, 0, 0, more, false);
  return draft_finish(arena, random, &draft);
}
