/* If every target with one of the labels at a point gets that point, then only targets with the
 * same label there can still clash. So the class falls into two, and so on with the next point.
 *
 * The point goes to the rare label. A target that gets one is then in at most half of its subclass,
 * which can happen only log2 K times. The same bounds the depth of the recursion. */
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

/* The listed targets agree on the points before x. */
static Status give_points(Run *run, Pace *pace, const Rows *columns, TargetList list, size_t x,
                          Rows *sets) {
  for (; list.count > 1; x++) {
    ASSERT_HOT(x < columns->count);
    TRY(pace_spend(pace, run, list.count));
    TargetHalves halves = halve(list, rows_at(columns, x));
    for (size_t i = 0; i < halves.rare.count; i++) bit_set(rows_at(sets, halves.rare.at[i]), x);
    TRY(give_points(run, pace, columns, halves.rare, x + 1, sets));
    list = halves.common;
  }
  return DIMSAT_OK;
}

Status clashes_halve(Arena *scratch, const Rows *columns, Rows *sets) {
  TargetList all;
  Pace pace = {0};
  TRY(list_all(scratch, sets->count, &all));
  bits_clear(sets->bits, sets->count * sets->words);
  return give_points(scratch->run, &pace, columns, all, 0, sets);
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
    if (!all_have_point(check->sets, halves.rare, x)) break;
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
