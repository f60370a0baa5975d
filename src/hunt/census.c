/* Every class on up to 5 points, once up to permuting points and flipping labels. That is enough
 * only because no measure and no count changes under those maps.
 *
 * A class is a mask of rows, and the least mask of each orbit stands for it. Up to 4 points a sieve
 * finds those. On 5, a point and a label split a mask into two halves, each a class on 4 points. A
 * mask is the least of its orbit exactly if its high half is the least that any of its ten halves
 * can be made, and no map that does so makes the other half less than its low half. */
#include "hunt/hunt.h"

enum { SIEVED = 4, MOST_MAPS = 384, MASKS = 1 << 16, HALF_BITS = 16 };

/* A map's images of the two bytes of a mask. */
typedef struct {
  uint16_t low[256], high[256];
} Map;

typedef struct {
  size_t points, map_count;
  Map maps[MOST_MAPS];
  uint16_t least[MASKS];    /* of the mask's orbit */
  uint16_t to_least[MASKS]; /* a map that takes the mask there */
  const Map *stabiliser[MOST_MAPS];
  size_t stabiliser_count;
} Sieve;

static uint32_t apply(const Map *map, uint32_t mask) {
  return map->low[mask & 0xff] | map->high[mask >> 8];
}

/* `code` is a number in a mixed radix that names a permutation of the points. */
static unsigned permuted_row(unsigned row, size_t points, size_t code) {
  for (size_t choices = points; choices > 1; code /= choices--) {
    size_t x = choices - 1, y = code % choices;
    if ((row >> x ^ row >> y) & 1) row ^= 1U << x | 1U << y;
  }
  return row;
}

static void fill_map(Map *map, size_t points, size_t code) {
  unsigned rows = 1U << points;
  for (unsigned row = 0; row < rows; row++) {
    unsigned image = permuted_row(row, points, code / rows) ^ (unsigned)(code % rows);
    for (unsigned byte = 0; byte < 256; byte++)
      if (byte >> row % 8 & 1) (row < 8 ? map->low : map->high)[byte] |= (uint16_t)(1U << image);
  }
}

static uint32_t mask_count(const Sieve *sieve) { return 1U << (1U << sieve->points); }

static void sift(Sieve *sieve, size_t points) {
  sieve->points = points;
  sieve->map_count = 1;
  for (size_t x = 1; x <= points; x++) sieve->map_count *= 2 * x;
  for (size_t g = 0; g < sieve->map_count; g++) fill_map(&sieve->maps[g], points, g);
  for (uint32_t mask = 1; mask < mask_count(sieve); mask++) {
    if (sieve->least[mask]) continue;
    for (size_t g = 0; g < sieve->map_count; g++)
      sieve->least[apply(&sieve->maps[g], mask)] = (uint16_t)mask;
  }
}

static void find_ways_to_least(Sieve *sieve) {
  for (uint32_t mask = 1; mask < MASKS; mask++)
    while (apply(&sieve->maps[sieve->to_least[mask]], mask) != sieve->least[mask])
      sieve->to_least[mask]++;
}

static void stabilise(Sieve *sieve, uint32_t mask) {
  sieve->stabiliser_count = 0;
  for (const Map *map = sieve->maps; map < sieve->maps + sieve->map_count; map++)
    if (apply(map, mask) == mask) sieve->stabiliser[sieve->stabiliser_count++] = map;
}

static bool can_go_below(const Sieve *sieve, uint32_t mask, uint32_t bound) {
  for (size_t g = 0; g < sieve->stabiliser_count; g++)
    if (apply(sieve->stabiliser[g], mask) < bound) return true;
  return false;
}

static Status list_sifted(Arena *arena, Sieve *sieve, bool pairs, SmallClasses *out) {
  for (uint32_t targets = 1; targets < mask_count(sieve); targets++) {
    if (sieve->least[targets] != targets) continue;
    stabilise(sieve, targets);
    uint32_t outside = pairs ? (mask_count(sieve) - 1) & ~targets : 0, others = 0;
    do {
      if (!can_go_below(sieve, others, others))
        TRY(PUSH(arena, *out, (SmallClass){targets, others}));
    } while ((others = (others - outside) & outside));
  }
  return DIMSAT_OK;
}

/* Exchanges point x with the last of 5, whose label tells the halves apart. */
static uint32_t split_at(uint32_t mask, size_t x) {
  static const uint32_t LOW_ROWS_WITH[] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00, 0};
  unsigned shift = HALF_BITS - (1U << x);
  uint32_t moved = (mask ^ mask >> shift) & LOW_ROWS_WITH[x];
  return mask ^ moved ^ moved << shift;
}

/* Whether some map that makes `half` the high half gives a mask below (high, low). */
static bool undercuts(const Sieve *sieve, uint32_t half, uint32_t rest, uint32_t high,
                      uint32_t low) {
  if (sieve->least[half] != high) return sieve->least[half] < high;
  return can_go_below(sieve, apply(&sieve->maps[sieve->to_least[half]], rest), low);
}

static bool is_least(const Sieve *sieve, uint32_t high, uint32_t low) {
  for (size_t x = SIEVED + 1; x-- > 0;) {
    uint32_t mask = split_at(high << HALF_BITS | low, x), a = mask >> HALF_BITS, b = mask % MASKS;
    if (undercuts(sieve, b, a, high, low) || undercuts(sieve, a, b, high, low)) return false;
  }
  return true;
}

static Status list_doubled(Arena *arena, Sieve *sieve, SmallClasses *out) {
  find_ways_to_least(sieve);
  for (uint32_t high = 0; high < MASKS; high++) {
    if (sieve->least[high] != high) continue;
    TRY(run_poll(arena->run));
    stabilise(sieve, high);
    for (uint32_t low = 1; low < MASKS; low++)
      if (is_least(sieve, high, low))
        TRY(PUSH(arena, *out, (SmallClass){high << HALF_BITS | low, 0}));
  }
  return DIMSAT_OK;
}

enum { SIZES = 33, KEYS = SIZES * SIZES };

static size_t sort_key(SmallClass cls) {
  return word_count(cls.targets) * SIZES + word_count(cls.others);
}

/* A stable counting sort, so that the order is the same on every machine. */
static Status sort_by_size(Arena *arena, SmallClasses *list) {
  size_t *starts = NEW(arena, size_t, KEYS + 1);
  SmallClass *sorted = NEW(arena, SmallClass, list->count);
  if (!starts || !sorted) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < list->count; i++) starts[sort_key(list->at[i]) + 1]++;
  for (size_t key = 0; key < KEYS; key++) starts[key + 1] += starts[key];
  for (size_t i = 0; i < list->count; i++) sorted[starts[sort_key(list->at[i])]++] = list->at[i];
  arena_release(arena, list->at);
  *list = (SmallClasses){sorted, list->count, list->count};
  return DIMSAT_OK;
}

Status census_list(Arena *arena, size_t points, bool pairs, SmallClasses *out) {
  Sieve *sieve = NEW(arena, Sieve, 1);
  if (!sieve) return DIMSAT_NO_MEMORY;
  *out = (SmallClasses){0};
  sift(sieve, MIN(points, SIEVED));
  TRY(points > SIEVED ? list_doubled(arena, sieve, out) : list_sifted(arena, sieve, pairs, out));
  arena_release(arena, sieve);
  return sort_by_size(arena, out);
}

static void add_mask(Rows *rows, Word mask) {
  for (; mask; mask &= mask - 1) rows->bits[rows->count++] = word_first(mask);
}

Candidate small_class_rows(SmallClass cls, size_t points, Word *room) {
  Candidate candidate = {rows_empty(points), word_count(cls.targets)};
  candidate.rows.bits = room;
  add_mask(&candidate.rows, cls.targets);
  add_mask(&candidate.rows, cls.others);
  return candidate;
}
