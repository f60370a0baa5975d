/* If every target with one of the labels at a point gets that point, then only targets with the
 * same label there can still clash. So the class falls into two, and so on with the next point.
 *
 * The point goes to the rare label. A target that gets one is then in at most half of its subclass,
 * which can happen only log2 K times. The same bounds the depth of the recursion. A positive
 * teacher has no choice: the point goes to the label 1, if it splits the subclass.
 *
 * Quartering takes two points x and y at once. The labels 00 and 11 get x, and 01 and 10 get y.
 * That tells the four quarters apart with one point for two, which is all that a power set needs.
 */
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

/* ---- Quartering */

/* Moves on to the first point, from this one, that splits the list; or past the last. */
static Status find_split(ClashHalving *halving, TargetList list, size_t *point) {
  for (; *point < halving->columns->count; ++*point) {
    TRY(pace_spend(&halving->pace, halving->run, list.count));
    if (halve(list, rows_at(halving->columns, *point)).rare.count) break;
  }
  return DIMSAT_OK;
}

/* The listed targets agree on the points before x. Only the largest quarter can be over a half. */
static Status give_pairs(ClashHalving *halving, TargetList list, size_t x) {
  const Rows *columns = halving->columns;
  while (list.count > 1) {
    TRY(find_split(halving, list, &x));
    size_t y = x + 1;
    TRY(find_split(halving, list, &y));
    if (y == columns->count) return give_points(halving, list, x);
    for (size_t i = 0; i < list.count; i++) {
      size_t c = list.at[i];
      bool labels_agree = bit_get(rows_at(columns, x), c) == bit_get(rows_at(columns, y), c);
      bit_set(rows_at(halving->sets, c), labels_agree ? x : y);
    }
    TargetHalves halves = halve(list, rows_at(columns, x));
    TargetHalves of_rare = halve(halves.rare, rows_at(columns, y));
    TargetHalves of_common = halve(halves.common, rows_at(columns, y));
    x = y + 1;
    TRY(give_pairs(halving, of_rare.rare, x));
    TRY(give_pairs(halving, of_rare.common, x));
    TRY(give_pairs(halving, of_common.rare, x));
    list = of_common.common;
  }
  return DIMSAT_OK;
}

Status clashes_quarter(Arena *scratch, const Rows *columns, Rows *sets) {
  TargetList all;
  ClashHalving halving = {
      .run = scratch->run, .columns = columns, .teacher = TEACHER_OF_ANY_EXAMPLES, .sets = sets};
  TRY(list_all(scratch, sets->count, &all));
  bits_clear(sets->bits, sets->count * sets->words);
  return give_pairs(&halving, all, 0);
}

/* ---- The check splits in the same way. Across a split, only targets without its point can clash.
 */

typedef struct {
  const Rows *targets, *sets;
  Rows columns, holders; /* by point: the targets that label it 1, and those that have it */
} ClashCheck;

INLINE bool no_pair_clashes(const ClashCheck *check, TargetList list, size_t words) {
  for (size_t i = 1; i < list.count; i++)
    for (size_t j = 0; j < i; j++)
      if (targets_clash(check->targets, check->sets, list.at[i], list.at[j], words)) return false;
  return true;
}

INLINE bool none_clash_across(const ClashCheck *check, TargetHalves lists, size_t words) {
  for (size_t i = 0; i < lists.rare.count; i++)
    for (size_t j = 0; j < lists.common.count; j++)
      if (targets_clash(check->targets, check->sets, lists.rare.at[i], lists.common.at[j], words))
        return false;
  return true;
}

/* Reorders the list. */
static TargetList lacking_point(const ClashCheck *check, TargetList list, size_t point) {
  size_t having = indices_partition(list.at, list.count, rows_at(&check->holders, point));
  return (TargetList){list.at + having, list.count - having};
}

/* Whether some point has one label in one list and the other in the other, and all of the first
 * have it. That holds if a list is empty. */
static bool one_point_parts(const ClashCheck *check, TargetHalves lists) {
  if (!lists.rare.count || !lists.common.count) return true;
  const Word *first = rows_at(check->targets, lists.rare.at[0]);
  for (size_t w = 0; w < check->targets->words; w++) {
    Word parting = ~(Word)0;
    for (size_t i = 0; i < lists.rare.count && parting; i++) {
      size_t c = lists.rare.at[i];
      parting &= rows_at(check->sets, c)[w] & ~(rows_at(check->targets, c)[w] ^ first[w]);
    }
    for (size_t i = 0; i < lists.common.count && parting; i++)
      parting &= rows_at(check->targets, lists.common.at[i])[w] ^ first[w];
    if (parting) return true;
  }
  return false;
}

static bool no_clash_among(const ClashCheck *check, TargetList list, size_t x) {
  for (; list.count > 1; x++) {
    ASSERT_HOT(x < check->columns.count);
    TargetHalves halves = halve(list, rows_at(&check->columns, x));
    if (!halves.rare.count) continue;
    TargetHalves lacking = {lacking_point(check, halves.rare, x),
                            lacking_point(check, halves.common, x)};
    bool are_apart = one_point_parts(check, lacking) ||
                     BY_WIDTH(check->targets->words, none_clash_across, check, lacking);
    if (!are_apart || !no_clash_among(check, halves.rare, x + 1)) return false;
    list = halves.common;
  }
  return true;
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
  if (rows_transpose(scratch, sets, &check.holders)) return false;
  return no_clash_among(&check, all, 0);
}
