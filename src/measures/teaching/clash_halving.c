/* If every target with one of the labels at a point gets that point, then only targets with the
 * same label there can still clash. So the class falls into two, and so on with the next point.
 *
 * The point goes to the rare label. A target that gets one is then in at most half of its subclass,
 * which can happen only log2 K times. The same bounds the depth of the recursion. A positive
 * teacher has no choice: the point goes to the label 1, if it splits the subclass. */
#include "measures/teaching/clash.h"

#include "base/pace.h"
#include "base/tuning/teaching.h"
#include "search/partition.h"

typedef struct {
  uint32_t *at;
  size_t count;
} TargetList;

typedef struct {
  TargetList rare, common;
} TargetHalves;

/* Reorders the list. The rare half may be empty. */
static TargetHalves halve(TargetList list, const Word *column) {
  size_t count = indices_partition(list.at, list.count, column);
  TargetList ones = {list.at, count};
  TargetList zeros = {list.at + count, list.count - count};
  if (ones.count <= zeros.count) return (TargetHalves){.rare = ones, .common = zeros};
  return (TargetHalves){.rare = zeros, .common = ones};
}

static Status list_all(Arena *arena, size_t targets, TargetList *out) {
  *out = (TargetList){NEW(arena, uint32_t, targets), targets};
  if (!out->at) return DIMSAT_NO_MEMORY;
  for (size_t c = 0; c < targets; c++) out->at[c] = (uint32_t)c;
  return DIMSAT_OK;
}

typedef struct {
  Run *run;
  Pace pace;
  const Rows *columns;
  TeacherKind teacher;
  Rows *sets;
} ClashHalving;

/* The listed targets agree on the points before x. */
static Status give_points(ClashHalving *halving, TargetList list, size_t x) {
  const Rows *columns = halving->columns;
  for (; list.count > 1; x++) {
    ASSERT_HOT(x < columns->count);
    TRY(pace_spend(&halving->pace, halving->run, list.count));
    TargetHalves halves = halve(list, rows_at(columns, x));
    if (!halves.rare.count) continue;
    bool rare_label = bit_get(rows_at(columns, x), halves.rare.at[0]);
    bool rare_may_get = rare_label || halving->teacher == TEACHER_OF_ANY_EXAMPLES;
    TargetList given = rare_may_get ? halves.rare : halves.common;
    for (size_t i = 0; i < given.count; i++) bit_set(rows_at(halving->sets, given.at[i]), x);
    TRY(give_points(halving, halves.rare, x + 1));
    list = halves.common;
  }
  return DIMSAT_OK;
}

Status clashes_halve(Arena *scratch, const Rows *columns, TeacherKind teacher, Rows *sets) {
  TargetList all;
  ClashHalving halving = {
      .run = scratch->run, .columns = columns, .teacher = teacher, .sets = sets};
  TRY(list_all(scratch, sets->count, &all));
  bits_clear(sets->bits, sets->count * sets->words);
  return give_points(&halving, all, 0);
}

/* ---- The check splits in the same way for as long as the sets allow, and then compares pairs. */

typedef struct {
  const Rows *targets, *sets;
  Rows columns;
} ClashCheck;

INLINE bool no_pair_clashes(const ClashCheck *check, TargetList list, size_t words) {
  for (size_t i = 1; i < list.count; i++)
    for (size_t j = 0; j < i; j++)
      if (targets_clash(check->targets, check->sets, list.at[i], list.at[j], words)) return false;
  return true;
}

static bool all_have_point(const Rows *sets, TargetList list, size_t point) {
  for (size_t i = 0; i < list.count; i++)
    if (!bit_get(rows_at(sets, list.at[i]), point)) return false;
  return true;
}

static bool no_clash_among(const ClashCheck *check, TargetList list, size_t x) {
  for (; list.count > 1 && x < check->columns.count; x++) {
    TargetHalves halves = halve(list, rows_at(&check->columns, x));
    bool are_apart = all_have_point(check->sets, halves.rare, x) ||
                     all_have_point(check->sets, halves.common, x);
    if (!are_apart) break;
    if (!no_clash_among(check, halves.rare, x + 1)) return false;
    list = halves.common;
  }
  return BY_WIDTH(check->targets->words, no_pair_clashes, check, list);
}

bool clashes_absent(Arena *scratch, const Rows *targets, const Rows *sets) {
  ClashCheck check = {.targets = targets, .sets = sets};
  if (targets->count <= CLASH_CHECK_FEW_TARGETS) {
    uint32_t few[CLASH_CHECK_FEW_TARGETS];
    for (uint32_t c = 0; c < CLASH_CHECK_FEW_TARGETS; c++) few[c] = c;
    TargetList list = {few, targets->count};
    return BY_WIDTH(targets->words, no_pair_clashes, &check, list);
  }
  TargetList all;
  if (list_all(scratch, targets->count, &all)) return false;
  if (rows_transpose(scratch, targets, &check.columns)) return false;
  return no_clash_among(&check, all, 0);
}
