/* Branch and bound: some point of each set must be chosen, so try those of a small one in turn,
 * and forbid each after its turn. The sets are sorted by size and cut into bands of 64. A node is
 * nearly always decided by its first few unhit sets, so a band is transposed, and a level's mask of
 * its unhit sets worked out, only when the search gets that far down the list. */
#include "search/hitting.h"

enum { GLANCE = 48, POLL_WORK = 1 << 14 };

typedef struct {
  Word *allowed, *branch; /* points */
  Word *unhit;            /* by band; the first `known` are valid */
  size_t known, glanced;  /* bands */
  size_t point;           /* the one being tried */
} Level;

struct Hitter {
  Arena *arena;
  Rows sets;
  bool prepared, has_empty;
  VECTOR(Word) sorted;
  VECTOR(Word) columns; /* by band and point */
  VECTOR(Level) levels;
  size_t count, bands, transposed, level_bands, work;
  size_t *starts; /* by size */
  Word *forced;   /* the points that are a set by themselves; what they hit is left out */
  Word *spare;
};

Status hitter_new(Arena *arena, size_t points, Hitter **out) {
  Hitter *hitter = NEW(arena, Hitter, 1);
  if (!hitter) return DIMSAT_NO_MEMORY;
  hitter->arena = arena;
  hitter->sets = rows_empty(points);
  hitter->starts = NEW(arena, size_t, points + 2);
  hitter->forced = NEW(arena, Word, hitter->sets.words);
  hitter->spare = NEW(arena, Word, hitter->sets.words);
  *out = hitter;
  return hitter->starts && hitter->forced && hitter->spare ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

void hitter_clear(Hitter *hitter) {
  hitter->sets.count = 0;
  hitter->prepared = false;
}

Status hitter_add(Hitter *hitter, const Word *set) {
  hitter->prepared = false;
  return rows_push(hitter->arena, &hitter->sets, set);
}

HOT static void write_disagreements(const Rows *rows, Sample sample, Word *restrict out) {
  if (rows->words == 1)
    for (size_t i = 0; i < rows->count; i++)
      out[i] = (rows->bits[i] ^ *sample.labels) & *sample.support;
  else
    for (size_t i = 0; i < rows->count; i++)
      for (size_t w = 0; w < rows->words; w++)
        *out++ = (rows_at(rows, i)[w] ^ sample.labels[w]) & sample.support[w];
}

Status hitter_add_disagreements(Hitter *hitter, const Rows *rows, Sample sample, size_t except) {
  Rows *sets = &hitter->sets;
  size_t first = sets->count;
  hitter->prepared = false;
  if (first + rows->count > sets->capacity)
    TRY(arena_grow(hitter->arena, &sets->bits, &sets->capacity, first + rows->count,
                   sets->words * sizeof(Word)));
  if (!rows->count) return DIMSAT_OK;
  write_disagreements(rows, sample, rows_at(sets, first));
  sets->count += rows->count;
  if (except < rows->count)
    bits_copy(rows_at(sets, first + except), rows_at(sets, --sets->count), sets->words);
  return DIMSAT_OK;
}

INLINE void sort_sets_of(Hitter *hitter, size_t words) {
  const Word *begin = hitter->sets.bits;
  size_t *starts = hitter->starts, count = hitter->sets.count;
  Word *restrict forced = hitter->forced;
  bits_clear(forced, words);
  memset(starts, 0, (hitter->sets.width + 2) * sizeof *starts);
  for (size_t i = 0; i < count; i++)
    if (bits_count(begin + i * words, words) == 1)
      for (size_t w = 0; w < words; w++) forced[w] |= begin[i * words + w];
  for (size_t i = 0; i < count; i++)
    if (!bits_meet(begin + i * words, forced, words))
      starts[bits_count(begin + i * words, words) + 1]++;
  hitter->has_empty = starts[1];
  for (size_t size = 0; size <= hitter->sets.width; size++) starts[size + 1] += starts[size];
  hitter->count = starts[hitter->sets.width + 1];
  for (size_t i = 0; i < count; i++)
    if (!bits_meet(begin + i * words, forced, words))
      bits_copy(hitter->sorted.at + starts[bits_count(begin + i * words, words)]++ * words,
                begin + i * words, words);
}

HOT static void sort_sets(Hitter *hitter) { BY_WIDTH(hitter->sets.words, sort_sets_of, hitter); }

static Status prepare(Hitter *hitter) {
  if (hitter->prepared) return DIMSAT_OK;
  size_t words = hitter->sets.words;
  TRY(RESERVE(hitter->arena, hitter->sorted, hitter->sets.count * words));
  sort_sets(hitter);
  hitter->work += hitter->sets.count * words / 8;
  hitter->bands = words_for(hitter->count);
  hitter->transposed = 0;
  TRY(RESERVE(hitter->arena, hitter->columns, hitter->bands * words * WORD_BITS));
  if (hitter->bands > hitter->level_bands) {
    while (hitter->levels.count)
      arena_release(hitter->arena, hitter->levels.at[--hitter->levels.count].allowed);
    hitter->level_bands = hitter->bands + hitter->bands / 2;
  }
  hitter->prepared = true;
  return DIMSAT_OK;
}

static Status add_level(Hitter *hitter) {
  size_t words = hitter->sets.words;
  Word *memory = arena_resize(hitter->arena, NULL, 2 * words + hitter->level_bands, sizeof(Word));
  if (!memory) return DIMSAT_NO_MEMORY;
  return PUSH(hitter->arena, hitter->levels,
              (Level){.allowed = memory, .branch = memory + words, .unhit = memory + 2 * words});
}

INLINE Word column(const Hitter *hitter, size_t band, size_t point, size_t words) {
  return hitter->columns.at[band * words * WORD_BITS + point];
}

INLINE const Word *set_at(const Hitter *hitter, size_t band, Word members, size_t words) {
  return hitter->sorted.at + (band * WORD_BITS + word_first(members)) * words;
}

/* The sets of a band that the points above `level` miss. Bands must be asked for in order. */
INLINE Word unhit_in(Hitter *hitter, Level *level, size_t band, size_t words) {
  if (band < level->known) return level->unhit[band];
  Level *from = level;
  while (from > hitter->levels.at && band >= from->known) from--;
  if (band >= from->known) {
    size_t height = MIN(WORD_BITS, hitter->count - band * WORD_BITS);
    if (band == hitter->transposed)
      band_to_columns(set_at(hitter, band, 1, words), height, words,
                      hitter->columns.at + hitter->transposed++ * words * WORD_BITS);
    from->unhit[from->known++] = ~(Word)0 >> (WORD_BITS - height);
  }
  for (; from < level; from++)
    from[1].unhit[from[1].known++] = from->unhit[band] & ~column(hitter, band, from->point, words);
  return level->unhit[band];
}

/* With room for one more point after `level->point`: that one must lie in every set left. Leaves
 * the points that do in `spare`. */
INLINE bool one_more_suffices(Hitter *hitter, Level *level, size_t words) {
  Word *restrict common = hitter->spare;
  bits_copy(common, level->allowed, words);
  for (size_t band = 0; band < hitter->bands; band++) {
    Word left = unhit_in(hitter, level, band, words) & ~column(hitter, band, level->point, words);
    for (; left; left &= left - 1) {
      const Word *set = set_at(hitter, band, left, words);
      Word any = 0;
      for (size_t w = 0; w < words; w++) any |= common[w] &= set[w];
      if (!any) return false;
    }
  }
  return true;
}

/* Picks the level's branch from its first unhit sets; false if there are none. The branch is empty
 * if those alone need more than `room` points, because they are disjoint. */
INLINE bool choose_branch(Hitter *hitter, Level *level, size_t room, size_t words) {
  Word *restrict packed = hitter->spare;
  const Word *smallest = NULL, *allowed = level->allowed;
  size_t seen = 0, disjoint = 0, fewest = NONE, band = 0;
  size_t glance = room <= 2 ? GLANCE / 4 : GLANCE;
  bits_clear(packed, words);
  for (; band < hitter->bands && seen < MAX(glance, 4 * disjoint); band++)
    for (Word left = unhit_in(hitter, level, band, words); left; left &= left - 1, seen++) {
      const Word *set = set_at(hitter, band, left, words);
      size_t size = bits_count_common(set, allowed, words);
      if (size < fewest) fewest = size, smallest = set;
      Word apart = bits_meet(set, packed, words) ? 0 : ~(Word)0;
      for (size_t w = 0; w < words; w++) packed[w] |= set[w] & allowed[w] & apart;
      disjoint += apart & 1;
    }
  level->glanced = band;
  hitter->work += (seen + band) * words;
  if (!smallest) return false;
  for (size_t w = 0; w < words; w++)
    level->branch[w] = disjoint > room ? 0 : smallest[w] & allowed[w];
  return true;
}

/* The point that hits most comes first: it finds a solution soonest, and once it is forbidden the
 * sets shrink most. */
INLINE size_t next_point(const Hitter *hitter, const Level *level, size_t room, size_t words) {
  if (room <= 2) return bits_next(level->branch, words, 0);
  size_t best = NONE, most = 0;
  for (size_t w = 0; w < words; w++)
    for (Word rest = level->branch[w]; rest; rest &= rest - 1) {
      size_t point = w * WORD_BITS + word_first(rest), hits = 0;
      for (size_t band = 0; band < level->glanced; band++)
        hits += word_count(level->unhit[band] & column(hitter, band, point, words));
      if (hits > most) most = hits, best = point;
    }
  return best;
}

static void write_solution(const Hitter *hitter, size_t depth, Word *chosen) {
  bits_copy(chosen, hitter->forced, hitter->sets.words);
  for (size_t i = 0; i < depth; i++) bit_set(chosen, hitter->levels.at[i].point);
}

INLINE Status search_of(Hitter *hitter, size_t limit, Word *chosen, bool *found, size_t words) {
  size_t depth = 0;
  for (bool entering = true;;) {
    if (hitter->work > POLL_WORK) {
      hitter->work = 0;
      TRY(run_poll(hitter->arena->run));
    }
    if (depth + 1 >= hitter->levels.count) TRY(add_level(hitter));
    Level *level = &hitter->levels.at[depth];
    size_t room = limit - depth;
    if (entering && !choose_branch(hitter, level, room, words)) break;
    level->point = next_point(hitter, level, room, words);
    entering = false;
    if (level->point == NONE) {
      if (!depth--) return DIMSAT_OK;
      continue;
    }
    bit_clear(level->branch, level->point);
    bit_clear(level->allowed, level->point);
    if (room == 2 && !one_more_suffices(hitter, level, words)) continue;
    bits_copy(level[1].allowed, room == 2 ? hitter->spare : level->allowed, words);
    level[1].known = 0;
    depth++, entering = true;
  }
  write_solution(hitter, depth, chosen);
  *found = true;
  return DIMSAT_OK;
}

HOT static Status search(Hitter *hitter, size_t limit, Word *chosen, bool *found) {
  return BY_WIDTH(hitter->sets.words, search_of, hitter, limit, chosen, found);
}

Status hitter_within(Hitter *hitter, size_t limit, Word *chosen, bool *found) {
  *found = false;
  TRY(prepare(hitter));
  size_t forced = bits_count(hitter->forced, hitter->sets.words);
  if (hitter->has_empty || forced > limit) return DIMSAT_OK;
  if (!hitter->levels.count) TRY(add_level(hitter));
  bits_fill(hitter->levels.at->allowed, hitter->sets.width);
  hitter->levels.at->known = 0;
  return search(hitter, limit - forced, chosen, found);
}

Status hitter_smallest(Hitter *hitter, size_t enough, Word *chosen, size_t *size) {
  *size = NONE;
  for (size_t limit = hitter->sets.width;; limit = *size - 1) {
    bool found;
    TRY(hitter_within(hitter, limit, chosen, &found));
    if (!found) return DIMSAT_OK;
    *size = bits_count(chosen, hitter->sets.words);
    if (*size <= enough) return DIMSAT_OK;
  }
}
