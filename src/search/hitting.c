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

struct HittingSolver {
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

Status hitting_new(Arena *arena, size_t points, HittingSolver **out) {
  HittingSolver *hitting = NEW(arena, HittingSolver, 1);
  if (!hitting) return DIMSAT_NO_MEMORY;
  hitting->arena = arena;
  hitting->sets = rows_empty(points);
  hitting->starts = NEW(arena, size_t, points + 2);
  hitting->forced = NEW(arena, Word, hitting->sets.words);
  hitting->spare = NEW(arena, Word, hitting->sets.words);
  *out = hitting;
  return hitting->starts && hitting->forced && hitting->spare ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

void hitting_clear(HittingSolver *hitting) {
  hitting->sets.count = 0;
  hitting->prepared = false;
}

Status hitting_add(HittingSolver *hitting, const Word *set) {
  hitting->prepared = false;
  return rows_push(hitting->arena, &hitting->sets, set);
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

Status hitting_add_disagreements(HittingSolver *hitting, const Rows *rows, Sample sample,
                                 size_t except) {
  Rows *sets = &hitting->sets;
  size_t first = sets->count;
  hitting->prepared = false;
  if (first + rows->count > sets->capacity)
    TRY(arena_grow(hitting->arena, &sets->bits, &sets->capacity, first + rows->count,
                   sets->words * sizeof(Word)));
  if (!rows->count) return DIMSAT_OK;
  write_disagreements(rows, sample, rows_at(sets, first));
  sets->count += rows->count;
  if (except < rows->count)
    bits_copy(rows_at(sets, first + except), rows_at(sets, --sets->count), sets->words);
  return DIMSAT_OK;
}

INLINE void sort_sets_of(HittingSolver *hitting, size_t words) {
  const Word *begin = hitting->sets.bits;
  size_t *starts = hitting->starts, count = hitting->sets.count;
  Word *restrict forced = hitting->forced;
  bits_clear(forced, words);
  memset(starts, 0, (hitting->sets.width + 2) * sizeof *starts);
  for (size_t i = 0; i < count; i++)
    if (bits_count(begin + i * words, words) == 1)
      for (size_t w = 0; w < words; w++) forced[w] |= begin[i * words + w];
  for (size_t i = 0; i < count; i++)
    if (!bits_meet(begin + i * words, forced, words))
      starts[bits_count(begin + i * words, words) + 1]++;
  hitting->has_empty = starts[1];
  for (size_t size = 0; size <= hitting->sets.width; size++) starts[size + 1] += starts[size];
  hitting->count = starts[hitting->sets.width + 1];
  for (size_t i = 0; i < count; i++)
    if (!bits_meet(begin + i * words, forced, words))
      bits_copy(hitting->sorted.at + starts[bits_count(begin + i * words, words)]++ * words,
                begin + i * words, words);
}

HOT static void sort_sets(HittingSolver *hitting) {
  BY_WIDTH(hitting->sets.words, sort_sets_of, hitting);
}

static Status prepare(HittingSolver *hitting) {
  if (hitting->prepared) return DIMSAT_OK;
  size_t words = hitting->sets.words;
  TRY(RESERVE(hitting->arena, hitting->sorted, hitting->sets.count * words));
  sort_sets(hitting);
  hitting->work += hitting->sets.count * words / 8;
  hitting->bands = words_for(hitting->count);
  hitting->transposed = 0;
  TRY(RESERVE(hitting->arena, hitting->columns, hitting->bands * words * WORD_BITS));
  if (hitting->bands > hitting->level_bands) {
    while (hitting->levels.count)
      arena_release(hitting->arena, hitting->levels.at[--hitting->levels.count].allowed);
    hitting->level_bands = hitting->bands + hitting->bands / 2;
  }
  hitting->prepared = true;
  return DIMSAT_OK;
}

static Status add_level(HittingSolver *hitting) {
  size_t words = hitting->sets.words;
  Word *memory = arena_resize(hitting->arena, NULL, 2 * words + hitting->level_bands, sizeof(Word));
  if (!memory) return DIMSAT_NO_MEMORY;
  return PUSH(hitting->arena, hitting->levels,
              (Level){.allowed = memory, .branch = memory + words, .unhit = memory + 2 * words});
}

INLINE Word column(const HittingSolver *hitting, size_t band, size_t point, size_t words) {
  return hitting->columns.at[band * words * WORD_BITS + point];
}

INLINE const Word *set_at(const HittingSolver *hitting, size_t band, Word members, size_t words) {
  return hitting->sorted.at + (band * WORD_BITS + word_first(members)) * words;
}

/* The sets of a band that the points above `level` miss. Bands must be asked for in order. */
INLINE Word unhit_in(HittingSolver *hitting, Level *level, size_t band, size_t words) {
  if (band < level->known) return level->unhit[band];
  Level *from = level;
  while (from > hitting->levels.at && band >= from->known) from--;
  if (band >= from->known) {
    size_t height = MIN(WORD_BITS, hitting->count - band * WORD_BITS);
    if (band == hitting->transposed)
      band_to_columns(set_at(hitting, band, 1, words), height, words,
                      hitting->columns.at + hitting->transposed++ * words * WORD_BITS);
    from->unhit[from->known++] = ~(Word)0 >> (WORD_BITS - height);
  }
  for (; from < level; from++)
    from[1].unhit[from[1].known++] = from->unhit[band] & ~column(hitting, band, from->point, words);
  return level->unhit[band];
}

/* With room for one more point after `level->point`: that one must lie in every set left. Leaves
 * the points that do in `spare`. */
INLINE bool one_more_suffices(HittingSolver *hitting, Level *level, size_t words) {
  Word *restrict common = hitting->spare;
  bits_copy(common, level->allowed, words);
  for (size_t band = 0; band < hitting->bands; band++) {
    Word left = unhit_in(hitting, level, band, words) & ~column(hitting, band, level->point, words);
    for (; left; left &= left - 1) {
      const Word *set = set_at(hitting, band, left, words);
      Word any = 0;
      for (size_t w = 0; w < words; w++) any |= common[w] &= set[w];
      if (!any) return false;
    }
  }
  return true;
}

/* Picks the level's branch from its first unhit sets; false if there are none. The branch is empty
 * if those alone need more than `room` points, because they are disjoint. */
INLINE bool choose_branch(HittingSolver *hitting, Level *level, size_t room, size_t words) {
  Word *restrict packed = hitting->spare;
  const Word *smallest = NULL, *allowed = level->allowed;
  size_t seen = 0, disjoint = 0, fewest = NONE, band = 0;
  size_t glance = room <= 2 ? GLANCE / 4 : GLANCE;
  bits_clear(packed, words);
  for (; band < hitting->bands && seen < MAX(glance, 4 * disjoint); band++)
    for (Word left = unhit_in(hitting, level, band, words); left; left &= left - 1, seen++) {
      const Word *set = set_at(hitting, band, left, words);
      size_t size = bits_count_common(set, allowed, words);
      if (size < fewest) fewest = size, smallest = set;
      Word apart = bits_meet(set, packed, words) ? 0 : ~(Word)0;
      for (size_t w = 0; w < words; w++) packed[w] |= set[w] & allowed[w] & apart;
      disjoint += apart & 1;
    }
  level->glanced = band;
  hitting->work += (seen + band) * words;
  if (!smallest) return false;
  for (size_t w = 0; w < words; w++)
    level->branch[w] = disjoint > room ? 0 : smallest[w] & allowed[w];
  return true;
}

/* The point that hits most comes first: it finds a solution soonest, and once it is forbidden the
 * sets shrink most. */
INLINE size_t next_point(const HittingSolver *hitting, const Level *level, size_t room,
                         size_t words) {
  if (room <= 2) return bits_next(level->branch, words, 0);
  size_t best = NONE, most = 0;
  for (size_t w = 0; w < words; w++)
    for (Word rest = level->branch[w]; rest; rest &= rest - 1) {
      size_t point = w * WORD_BITS + word_first(rest), hits = 0;
      for (size_t band = 0; band < level->glanced; band++)
        hits += word_count(level->unhit[band] & column(hitting, band, point, words));
      if (hits > most) most = hits, best = point;
    }
  return best;
}

static void write_solution(const HittingSolver *hitting, size_t depth, Word *chosen) {
  bits_copy(chosen, hitting->forced, hitting->sets.words);
  for (size_t i = 0; i < depth; i++) bit_set(chosen, hitting->levels.at[i].point);
}

INLINE Status search_of(HittingSolver *hitting, size_t limit, Word *chosen, bool *found,
                        size_t words) {
  size_t depth = 0;
  for (bool entering = true;;) {
    if (hitting->work > POLL_WORK) {
      hitting->work = 0;
      TRY(run_poll(hitting->arena->run));
    }
    if (depth + 1 >= hitting->levels.count) TRY(add_level(hitting));
    Level *level = &hitting->levels.at[depth];
    size_t room = limit - depth;
    if (entering && !choose_branch(hitting, level, room, words)) break;
    level->point = next_point(hitting, level, room, words);
    entering = false;
    if (level->point == NONE) {
      if (!depth--) return DIMSAT_OK;
      continue;
    }
    bit_clear(level->branch, level->point);
    bit_clear(level->allowed, level->point);
    if (room == 2 && !one_more_suffices(hitting, level, words)) continue;
    bits_copy(level[1].allowed, room == 2 ? hitting->spare : level->allowed, words);
    level[1].known = 0;
    depth++, entering = true;
  }
  write_solution(hitting, depth, chosen);
  *found = true;
  return DIMSAT_OK;
}

HOT static Status search(HittingSolver *hitting, size_t limit, Word *chosen, bool *found) {
  return BY_WIDTH(hitting->sets.words, search_of, hitting, limit, chosen, found);
}

Status hitting_within(HittingSolver *hitting, size_t limit, Word *chosen, bool *found) {
  *found = false;
  TRY(prepare(hitting));
  size_t forced = bits_count(hitting->forced, hitting->sets.words);
  if (hitting->has_empty || forced > limit) return DIMSAT_OK;
  if (!hitting->levels.count) TRY(add_level(hitting));
  bits_fill(hitting->levels.at->allowed, hitting->sets.width);
  hitting->levels.at->known = 0;
  return search(hitting, limit - forced, chosen, found);
}

Status hitting_smallest(HittingSolver *hitting, size_t enough, Word *chosen, size_t *size) {
  *size = NONE;
  for (size_t limit = hitting->sets.width;; limit = *size - 1) {
    bool found;
    TRY(hitting_within(hitting, limit, chosen, &found));
    if (!found) return DIMSAT_OK;
    *size = bits_count(chosen, hitting->sets.words);
    if (*size <= enough) return DIMSAT_OK;
  }
}
