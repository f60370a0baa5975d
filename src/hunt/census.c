/* A class is a mask of rows, and the least mask of each orbit stands for it. For a pair, the least
 * C comes with each set of further hypotheses that is least under C's stabiliser.
 *
 * Up to 4 points a sieve finds the least masks. On 5, the last point splits a mask into two halves,
 * each a class on 4 points: the high half has the label 1 there, and the low half 0. A map takes
 * some point to the last, perhaps with a flip, and then acts on both halves alike. So a mask is the
 * least of its orbit exactly if
 *   - its high half is the least that any such choice of a high half can be made, and
 *   - no map that makes it so makes the other half less than its low half. */
#include "hunt/census.h"

#include "base/subsets.h"

enum {
  SIEVED_POINTS = 4,
  SIEVED_ROWS = 1 << SIEVED_POINTS,
  SIEVED_MASKS = 1 << SIEVED_ROWS,
  MOST_MAPS = 384, /* 4! permutations, each with 2^4 sets of flips */
  BYTE_BITS = 8,
  BYTE_VALUES = 1 << BYTE_BITS
};

/* A mask on at most 4 points. */
typedef uint16_t HalfMask;

/* A map of the sieved points, as its images of the two bytes of a mask. */
typedef struct {
  HalfMask of_low_byte[BYTE_VALUES], of_high_byte[BYTE_VALUES];
} MaskMap;

typedef struct {
  const MaskMap *maps[MOST_MAPS];
  size_t count;
} MaskStabiliser;

typedef VECTOR(HalfMask) HalfMasks;

struct ClassCensus {
  Arena *arena;
  CensusKind kind;
  MaskMap maps[MOST_MAPS];
  size_t map_count;
  HalfMask least[SIEVED_MASKS]; /* by mask: the least of its orbit */
  HalfMasks leaders;            /* the masks that are their own least, rising from 0 */

  /* On 5 points only. */
  uint16_t to_least[SIEVED_MASKS];    /* by mask: a map that takes it to its least */
  HalfMasks by_size[SIEVED_ROWS + 1]; /* all masks with so many rows, rising */
};

static size_t sieved_points(const ClassCensus *census) {
  return MIN(census->kind.points, SIEVED_POINTS);
}

static RowMask all_sieved_rows(const ClassCensus *census) {
  size_t rows = word_bit(sieved_points(census));
  return (RowMask)(word_bit(rows) - 1);
}

/* ---- The maps, and the sieve */

static RowMask image_of(const MaskMap *map, RowMask mask) {
  return map->of_low_byte[mask % BYTE_VALUES] | map->of_high_byte[mask / BYTE_VALUES];
}

/* A number below points! names a permutation: its digits, in the factorial base, are the exchanges
 * of a Fisher-Yates shuffle. */
static Word permuted_row(Word row, size_t points, size_t permutation) {
  for (size_t x = points - 1; x > 0; x--) {
    size_t y = permutation % (x + 1);
    permutation /= x + 1;
    if (bit_get(&row, x) != bit_get(&row, y)) row ^= word_bit(x) | word_bit(y);
  }
  return row;
}

static void fill_map(MaskMap *map, size_t points, size_t permutation, Word flips) {
  for (Word row = 0; row < word_bit(points); row++) {
    HalfMask image = (HalfMask)word_bit(permuted_row(row, points, permutation) ^ flips);
    HalfMask *of_byte = row < BYTE_BITS ? map->of_low_byte : map->of_high_byte;
    for (Word byte = 0; byte < BYTE_VALUES; byte++)
      if (bit_get(&byte, row % BYTE_BITS)) of_byte[byte] |= image;
  }
}

static void make_maps(ClassCensus *census) {
  size_t points = sieved_points(census);
  size_t permutations = 1;
  for (size_t x = 2; x <= points; x++) permutations *= x;
  Word flip_sets = census->kind.up_to_flips ? word_bit(points) : 1;
  for (size_t permutation = 0; permutation < permutations; permutation++)
    for (Word flips = 0; flips < flip_sets; flips++)
      fill_map(&census->maps[census->map_count++], points, permutation, flips);
}

/* A mask that no smaller one has reached is the least of its orbit. */
static Status sift(ClassCensus *census) {
  for (RowMask mask = 0; mask <= all_sieved_rows(census); mask++) {
    if (census->least[mask]) continue;
    TRY(PUSH(census->arena, census->leaders, (HalfMask)mask));
    for (size_t i = 0; i < census->map_count; i++)
      census->least[image_of(&census->maps[i], mask)] = (HalfMask)mask;
  }
  return DIMSAT_OK;
}

static Status prepare_halves(ClassCensus *census) {
  for (RowMask mask = 0; mask < SIEVED_MASKS; mask++) {
    uint16_t map = 0;
    while (image_of(&census->maps[map], mask) != census->least[mask]) map++;
    census->to_least[mask] = map;
    HalfMasks *same_size = &census->by_size[word_count(mask)];
    TRY(PUSH(census->arena, *same_size, (HalfMask)mask));
  }
  return DIMSAT_OK;
}

Status census_new(Arena *arena, CensusKind kind, ClassCensus **out) {
  assert(kind.points >= 1 && kind.points <= (kind.pairs ? CENSUS_PAIR_POINTS : CENSUS_POINTS));
  ClassCensus *census = NEW(arena, ClassCensus, 1);
  if (!census) return DIMSAT_NO_MEMORY;
  census->arena = arena;
  census->kind = kind;
  *out = census;
  make_maps(census);
  TRY(sift(census));
  return kind.points > SIEVED_POINTS ? prepare_halves(census) : DIMSAT_OK;
}

static void find_stabiliser(const ClassCensus *census, RowMask mask, MaskStabiliser *out) {
  out->count = 0;
  for (size_t i = 0; i < census->map_count; i++)
    if (image_of(&census->maps[i], mask) == mask) out->maps[out->count++] = &census->maps[i];
}

static bool can_go_below(const MaskStabiliser *stabiliser, RowMask mask, RowMask bound) {
  for (size_t i = 0; i < stabiliser->count; i++)
    if (image_of(stabiliser->maps[i], mask) < bound) return true;
  return false;
}

/* ---- Up to 4 points */

static Status list_pairs_of(ClassCensus *census, RowMask targets, size_t other_count,
                            SmallClasses *out) {
  MaskStabiliser stabiliser;
  find_stabiliser(census, targets, &stabiliser);
  Word outside = other_count ? all_sieved_rows(census) & ~targets : 0;
  Word others = 0;
  do {
    if (word_count(others) != other_count) continue;
    SmallClass pair = {.targets = targets, .others = (RowMask)others};
    if (!can_go_below(&stabiliser, pair.others, pair.others)) TRY(PUSH(census->arena, *out, pair));
  } while (subset_next_within(&others, outside));
  return DIMSAT_OK;
}

static Status list_sieved(ClassCensus *census, size_t targets, SmallClasses *out) {
  size_t most_others = census->kind.pairs ? word_bit(census->kind.points) - targets : 0;
  for (size_t others = 0; others <= most_others; others++)
    for (size_t i = 0; i < census->leaders.count; i++) {
      RowMask leader = census->leaders.at[i];
      if (word_count(leader) == targets) TRY(list_pairs_of(census, leader, others, out));
    }
  return DIMSAT_OK;
}

/* ---- 5 points */

typedef struct {
  RowMask high, low;
} MaskHalves;

static RowMask joined(MaskHalves halves) { return halves.high << SIEVED_ROWS | halves.low; }

/* The halves after point x has changed places with the last. That exchanges the rows of the low
 * half that have x with the rows of the high half that lack it. */
static MaskHalves halves_along(MaskHalves halves, size_t x) {
  static const RowMask ROWS_WITH[SIEVED_POINTS] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};
  unsigned step = 1U << x;
  RowMask differing = (halves.low ^ halves.high << step) & ROWS_WITH[x];
  return (MaskHalves){.high = halves.high ^ differing >> step, .low = halves.low ^ differing};
}

INLINE MaskHalves flipped(MaskHalves halves) {
  return (MaskHalves){.high = halves.low, .low = halves.high};
}

/* The first condition, which is quick to test and which most masks fail. */
INLINE bool has_least_high_half(const ClassCensus *census, MaskHalves own) {
  bool flips = census->kind.up_to_flips;
  if (flips && census->least[own.low] < own.high) return false;
  for (size_t x = 0; x < SIEVED_POINTS; x++) {
    MaskHalves rival = halves_along(own, x);
    if (census->least[rival.high] < own.high) return false;
    if (flips && census->least[rival.low] < own.high) return false;
  }
  return true;
}

/* Whether a map of the 4 points gives `rival` the high half of `own`, which has this stabiliser,
 * and a smaller low half. */
static bool undercuts(const ClassCensus *census, const MaskStabiliser *stabiliser, MaskHalves rival,
                      MaskHalves own) {
  if (census->least[rival.high] != own.high) return false;
  RowMask low = image_of(&census->maps[census->to_least[rival.high]], rival.low);
  return can_go_below(stabiliser, low, own.low);
}

/* The second condition. */
static bool has_least_low_half(const ClassCensus *census, const MaskStabiliser *stabiliser,
                               MaskHalves own) {
  for (size_t x = SIEVED_POINTS + 1; x-- > 0;) {
    MaskHalves rival = x == SIEVED_POINTS ? own : halves_along(own, x);
    if (undercuts(census, stabiliser, rival, own)) return false;
    if (census->kind.up_to_flips && undercuts(census, stabiliser, flipped(rival), own))
      return false;
  }
  return true;
}

static Status list_by_halves(ClassCensus *census, size_t targets, SmallClasses *out) {
  for (size_t i = 0; i < census->leaders.count; i++) {
    RowMask high = census->leaders.at[i];
    size_t high_rows = word_count(high);
    if (high_rows > targets || targets - high_rows > SIEVED_ROWS) continue;
    TRY(run_poll(census->arena->run));
    MaskStabiliser stabiliser;
    find_stabiliser(census, high, &stabiliser);
    const HalfMasks *lows = &census->by_size[targets - high_rows];
    for (size_t j = 0; j < lows->count; j++) {
      MaskHalves halves = {.high = high, .low = lows->at[j]};
      if (has_least_high_half(census, halves) && has_least_low_half(census, &stabiliser, halves))
        TRY(PUSH(census->arena, *out, (SmallClass){.targets = joined(halves)}));
    }
  }
  return DIMSAT_OK;
}

Status census_list(ClassCensus *census, size_t targets, SmallClasses *out) {
  assert(targets >= 1 && targets <= word_bit(census->kind.points));
  if (census->kind.points > SIEVED_POINTS) return list_by_halves(census, targets, out);
  return list_sieved(census, targets, out);
}

/* ---- The size of an orbit is the order of the group over that of a stabiliser. */

static size_t count_maps(const ClassCensus *census, MaskHalves from, MaskHalves to) {
  if (census->least[from.high] != census->least[to.high]) return 0;
  size_t count = 0;
  for (size_t i = 0; i < census->map_count; i++) {
    const MaskMap *map = &census->maps[i];
    count += image_of(map, from.high) == to.high && image_of(map, from.low) == to.low;
  }
  return count;
}

size_t census_orbit_size(const ClassCensus *census, SmallClass cls) {
  size_t order = 0;
  size_t keeping = 0;
  if (census->kind.points <= SIEVED_POINTS) {
    MaskHalves pair = {.high = cls.targets, .low = cls.others};
    order = census->map_count;
    keeping = count_maps(census, pair, pair);
  } else {
    MaskHalves own = {.high = cls.targets >> SIEVED_ROWS, .low = cls.targets % SIEVED_MASKS};
    bool flips = census->kind.up_to_flips;
    order = census->map_count * CENSUS_POINTS * (flips ? 2 : 1);
    for (size_t x = 0; x <= SIEVED_POINTS; x++) {
      MaskHalves rival = x == SIEVED_POINTS ? own : halves_along(own, x);
      keeping += count_maps(census, rival, own);
      if (flips) keeping += count_maps(census, flipped(rival), own);
    }
  }
  assert(keeping > 0);
  return order / keeping;
}

static void append_rows(Candidate *candidate, Word mask) {
  for (; mask; mask &= mask - 1) candidate_append(candidate, word_first(mask));
}

Candidate small_class_rows(SmallClass cls, size_t points, Word *room) {
  Candidate candidate = candidate_in(room, points);
  append_rows(&candidate, cls.targets);
  candidate.targets = candidate.rows.count;
  append_rows(&candidate, cls.others);
  return candidate;
}
