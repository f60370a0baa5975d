/* An orbit is read in bands of 64 rows, whose columns split a band into its subcubes. */
#include "hunt/orbit_table.h"

#include "base/tuning/hunt.h"

enum { BYTE_BITS = 8, BYTE_VALUES = 256, ROW_BYTES = ORBIT_TABLE_MOST_POINTS / BYTE_BITS };

/* A map, as the images of the bytes of a row. */
typedef struct {
  uint32_t of_byte[ROW_BYTES][BYTE_VALUES];
  Word flips;
} RowMap;

typedef VECTOR(Word) RowWords;

typedef struct {
  Arena *arena;
  size_t points, map_count;
  RowMap *maps;
  Word *seen; /* by row */
  RowWords orbit;
  VECTOR(Word) columns; /* of the orbit: 64 for each band */
  Word *parts;          /* by pattern: the rows of a band that have it */
  Pace pace;
} OrbitLister;

static void fill_map(const Example *permutation, size_t points, RowMap *map) {
  for (size_t x = 0; x < points; x++) {
    size_t y = example_point(permutation[example_of(x, false)]);
    if (permutation[example_of(x, false)] != example_of(y, false)) map->flips |= word_bit(y);
    for (Word byte = 0; byte < BYTE_VALUES; byte++)
      if (bit_get(&byte, x % BYTE_BITS)) map->of_byte[x / BYTE_BITS][byte] |= 1U << y;
  }
}

/* The orbit is empty if the row has been seen. A set of points moves as a row without flips. */
static Status list_orbit(OrbitLister *lister, Word start, bool with_flips) {
  lister->orbit.count = 0;
  if (bit_get(lister->seen, start)) return DIMSAT_OK;
  bit_set(lister->seen, start);
  TRY(PUSH(lister->arena, lister->orbit, start));
  for (size_t i = 0; i < lister->orbit.count; i++) {
    TRY(pace_spend(&lister->pace, lister->arena->run, lister->map_count * ROW_BYTES));
    for (size_t g = 0; g < lister->map_count; g++) {
      const RowMap *map = &lister->maps[g];
      Word image = with_flips ? map->flips : 0;
      for (size_t byte = 0; byte < ROW_BYTES; byte++)
        image ^= map->of_byte[byte][(lister->orbit.at[i] >> (byte * BYTE_BITS)) % BYTE_VALUES];
      if (bit_get(lister->seen, image)) continue;
      bit_set(lister->seen, image);
      TRY(PUSH(lister->arena, lister->orbit, image));
    }
  }
  return DIMSAT_OK;
}

static Status list_sets(OrbitLister *lister, size_t size, RowWords *out) {
  for (Word set = 0; set < word_bit(lister->points); set++) {
    if (word_count(set) != size) continue;
    TRY(list_orbit(lister, set, false));
    if (lister->orbit.count) TRY(PUSH(lister->arena, *out, set));
  }
  bits_clear(lister->seen, words_for(word_bit(lister->points)));
  return DIMSAT_OK;
}

static Status make_columns(OrbitLister *lister) {
  size_t room = words_for(lister->orbit.count) * WORD_BITS;
  TRY(RESERVE(lister->arena, lister->columns, room));
  for (size_t first = 0; first < lister->orbit.count; first += WORD_BITS)
    band_to_columns(lister->orbit.at + first, MIN(WORD_BITS, lister->orbit.count - first), 1,
                    lister->columns.at + first);
  return DIMSAT_OK;
}

/* Marks the subcubes on a set, from the one numbered `base`, and returns how many the orbit meets.
 * `twice` may be NULL. */
static size_t mark_subcubes(OrbitLister *lister, Word set, size_t base, Word *once, Word *twice) {
  Word *parts = lister->parts;
  size_t met = 0;
  for (size_t first = 0; first < lister->orbit.count; first += WORD_BITS) {
    bits_fill(parts, MIN(WORD_BITS, lister->orbit.count - first));
    size_t patterns = 1;
    for (Word rest = set; rest; rest &= rest - 1) {
      Word column = lister->columns.at[first + word_first(rest)];
      for (size_t p = 0; p < patterns; p++) {
        parts[patterns + p] = parts[p] & column;
        parts[p] &= ~column;
      }
      patterns *= 2;
    }
    for (size_t p = 0; p < patterns; p++) {
      if (!parts[p]) continue;
      bool met_before = bit_get(once, base + p);
      if (twice && (met_before || word_has_several(parts[p]))) bit_set(twice, base + p);
      bit_set(once, base + p);
      met += !met_before;
    }
    lister->pace.work += patterns;
  }
  return met;
}

/* Clears the row behind the last. */
static Status prepare_row(Arena *arena, Rows *rows) {
  if (rows->count == rows->capacity) TRY(rows_reserve(arena, rows, 2 * rows->count + 1));
  bits_clear(rows_at(rows, rows->count), rows->words);
  return DIMSAT_OK;
}

static Status add_orbit(OrbitLister *lister, RowWords unshattered, RowWords taught,
                        OrbitTable *table) {
  Arena *arena = lister->arena;
  size_t orbit = table->ends.count;
  size_t words = table->traces.words + 2 * table->once.words;
  if ((orbit + 1) * words > ORBIT_TABLE_MOST_WORDS)
    return run_fail(arena->run, DIMSAT_UNDECIDED, "undecided: the group has too many orbits");
  TRY(make_columns(lister));
  TRY(prepare_row(arena, &table->traces));
  size_t patterns = word_bit(table->kind.unshattered);
  Word *traces = rows_at(&table->traces, orbit);
  for (size_t t = 0; t < unshattered.count; t++)
    if (mark_subcubes(lister, unshattered.at[t], t * patterns, traces, NULL) == patterns)
      return DIMSAT_OK;

  TRY(prepare_row(arena, &table->once));
  TRY(prepare_row(arena, &table->twice));
  for (size_t t = 0; t < taught.count; t++)
    mark_subcubes(lister, taught.at[t], t << table->kind.taught, rows_at(&table->once, orbit),
                  rows_at(&table->twice, orbit));
  table->traces.count++;
  table->once.count++;
  table->twice.count++;
  for (size_t i = 0; i < lister->orbit.count; i++)
    TRY(PUSH(arena, table->rows, lister->orbit.at[i]));
  return PUSH(arena, table->ends, table->rows.count);
}

Status orbit_table_new(Arena *arena, OrbitTableKind kind, OrbitTable *out) {
  size_t points = group_points(kind.group);
  assert(points <= ORBIT_TABLE_MOST_POINTS);
  assert(kind.unshattered <= points && kind.taught <= points);
  OrbitLister lister = {.arena = arena,
                        .points = points,
                        .map_count = kind.group->count,
                        .maps = NEW(arena, RowMap, kind.group->count),
                        .seen = NEW(arena, Word, words_for(word_bit(points))),
                        .parts = NEW(arena, Word, word_bit(MAX(kind.unshattered, kind.taught)))};
  if (!lister.maps || !lister.seen || !lister.parts) return DIMSAT_NO_MEMORY;
  for (size_t g = 0; g < lister.map_count; g++)
    fill_map(group_at(kind.group, g), points, &lister.maps[g]);

  RowWords unshattered = {0};
  RowWords taught = {0};
  TRY(list_sets(&lister, kind.unshattered, &unshattered));
  TRY(list_sets(&lister, kind.taught, &taught));
  *out = (OrbitTable){.kind = kind,
                      .traces = rows_empty(unshattered.count << kind.unshattered),
                      .once = rows_empty(taught.count << kind.taught),
                      .twice = rows_empty(taught.count << kind.taught)};
  for (Word row = 0; row < word_bit(points); row++) {
    if (kind.weight != NONE && word_count(row) != kind.weight) continue;
    TRY(list_orbit(&lister, row, true));
    if (lister.orbit.count) TRY(add_orbit(&lister, unshattered, taught, out));
  }
  return DIMSAT_OK;
}

Status orbit_table_class(Arena *arena, const OrbitTable *table, const size_t *orbits, size_t count,
                         Candidate *out) {
  Rows rows = rows_empty(group_points(table->kind.group));
  for (size_t i = 0; i < count; i++)
    for (size_t r = orbit_table_start(table, orbits[i]); r < table->ends.at[orbits[i]]; r++)
      TRY(rows_push(arena, &rows, &table->rows.at[r]));
  *out = (Candidate){.rows = rows, .targets = rows.count};
  return DIMSAT_OK;
}
