/* If every target with one of the labels at a point gets that point, then only targets with the
 * same label there can still clash. So the class falls into two, and so on with the next point. */
#include "measures/teaching/clash.h"

#include "base/pace.h"
#include "search/partition.h"

typedef struct {
  uint32_t *at;
  size_t count;
} Part;

typedef struct {
  Part rare, common;
} Halves;

static Halves halve(Part part, const Word *column) {
  size_t count = indices_partition(part.at, part.count, column);
  Part ones = {part.at, count}, zeros = {part.at + count, part.count - count};
  return ones.count <= zeros.count ? (Halves){ones, zeros} : (Halves){zeros, ones};
}

static Part whole_class(Arena *arena, size_t count) {
  Part all = {NEW(arena, uint32_t, count), count};
  for (size_t c = 0; all.at && c < count; c++) all.at[c] = (uint32_t)c;
  return all;
}

/* Only the rare half is given the point, and only for that half does this recurse. */
static Status give_points(Run *run, Pace *pace, const Rows *columns, Part part, size_t x,
                          Rows *sets) {
  for (; part.count > 1; x++) {
    TRY(pace_spend(pace, run, part.count));
    Halves halves = halve(part, rows_at(columns, x));
    for (size_t i = 0; i < halves.rare.count; i++) bit_set(rows_at(sets, halves.rare.at[i]), x);
    TRY(give_points(run, pace, columns, halves.rare, x + 1, sets));
    part = halves.common;
  }
  return DIMSAT_OK;
}

Status clashes_halve(Arena *scratch, const Rows *columns, Rows *sets) {
  Part all = whole_class(scratch, sets->count);
  Pace pace = {0};
  if (!all.at) return DIMSAT_NO_MEMORY;
  bits_clear(sets->bits, sets->count * sets->words);
  return give_points(scratch->run, &pace, columns, all, 0, sets);
}

typedef struct {
  const Rows *targets, *sets;
  Rows columns;
} Audit;

INLINE bool pairs_are_told_of(const Audit *audit, Part part, size_t words) {
  const Word *rows = audit->targets->bits, *sets = audit->sets->bits;
  for (size_t i = 1; i < part.count; i++)
    for (size_t j = 0; j < i; j++) {
      size_t c = part.at[i] * words, d = part.at[j] * words, w = 0;
      while (w < words && !((rows[c + w] ^ rows[d + w]) & (sets[c + w] | sets[d + w]))) w++;
      if (w == words) return false;
    }
  return true;
}

static bool all_have(const Rows *sets, Part part, size_t point) {
  for (size_t i = 0; i < part.count; i++)
    if (!bit_get(rows_at(sets, part.at[i]), point)) return false;
  return true;
}

static bool part_is_told(const Audit *audit, Part part, size_t x) {
  for (; part.count > 1 && x < audit->columns.count; x++) {
    Halves halves = halve(part, rows_at(&audit->columns, x));
    if (!all_have(audit->sets, halves.rare, x)) break;
    if (!part_is_told(audit, halves.rare, x + 1)) return false;
    part = halves.common;
  }
  return BY_WIDTH(audit->targets->words, pairs_are_told_of, audit, part);
}

bool clashes_absent(Arena *scratch, const Rows *targets, const Rows *sets) {
  Audit audit = {.targets = targets, .sets = sets};
  Part all = whole_class(scratch, targets->count);
  return all.at && !rows_transpose(scratch, targets, &audit.columns) &&
         part_is_told(&audit, all, 0);
}
