/* Branch and bound. Some point of each set must be chosen, so a node tries those of a small unhit
 * set in turn, and forbids each after its turn. It ends if more sets are pairwise disjoint, on the
 * points still allowed, than there is room for points.
 *
 * The sets are sorted by size and cut into bands of 64. A node is nearly always decided by its
 * first few unhit sets, so a band is transposed, and a level's mask of its unhit sets worked out,
 * only when the search gets that far down the list. */
#include "search/hitting.h"

#include "base/counting_sort.h"
#include "base/pace.h"
#include "base/tuning/hitting.h"

/* The node at one depth of the current path. */
typedef struct {
  Word *allowed;  /* the points that may be chosen here and below; owns the level's memory */
  Word *untried;  /* the points of the branching set that are still to be tried */
  Word *unhit;    /* by band: its sets that the points above miss */
  size_t known;   /* the bands for which `unhit` is valid; never more than in the level above */
  size_t glanced; /* the bands that the branching set was picked from */
  size_t point;   /* the one being tried */
} HittingLevel;

struct HittingSolver {
  Arena *arena;
  HittingMethod *delegate; /* or NULL */
  Rows sets;               /* as they were added */

  /* These are made from the sets when a search is asked for. */
  bool prepared;
  bool has_empty;
  Word *forced;         /* the points that are a set by themselves */
  Rows sorted;          /* the sets that those miss, by rising size */
  size_t bands;         /* of `sorted` */
  VECTOR(Word) columns; /* by band and point: the band's sets that have the point */
  size_t transposed;    /* the bands for which `columns` is valid */

  VECTOR(HittingLevel) levels;
  size_t level_bands; /* how many each level has room for */
  size_t *sort_room;  /* by size */
  Word *spare;        /* a set of points */
  Pace pace;
};

Status hitting_new(Arena *arena, size_t points, HittingSolver **out) {
  HittingSolver *solver = NEW(arena, HittingSolver, 1);
  if (!solver) return DIMSAT_NO_MEMORY;
  *solver = (HittingSolver){.arena = arena,
                            .sets = rows_empty(points),
                            .forced = NEW(arena, Word, words_for(points)),
                            .sorted = rows_empty(points),
                            .sort_room = NEW(arena, size_t, points + 1),
                            .spare = NEW(arena, Word, words_for(points))};
  *out = solver;
  return solver->forced && solver->sort_room && solver->spare ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

/* ---- Adding sets */

void hitting_clear(HittingSolver *solver) {
  solver->sets.count = 0;
  solver->prepared = false;
}

Status hitting_add(HittingSolver *solver, const Word *set) {
  solver->prepared = false;
  return rows_push(solver->arena, &solver->sets, set);
}

INLINE void write_disagreements_of(const Rows *rows, Sample sample, Word *restrict out,
                                   size_t words) {
  for (size_t i = 0; i < rows->count; i++)
    for (size_t w = 0; w < words; w++)
      out[i * words + w] = sample_disagreements(sample, rows->bits + i * words, w);
}

HOT static void write_disagreements(const Rows *rows, Sample sample, Word *restrict out) {
  BY_WIDTH(rows->words, write_disagreements_of, rows, sample, out);
}

Status hitting_add_disagreements(HittingSolver *solver, const Rows *rows, Sample sample,
                                 size_t except) {
  Rows *sets = &solver->sets;
  assert(rows->words == sets->words);
  if (!rows->count) return DIMSAT_OK;
  size_t first = sets->count;
  solver->prepared = false;
  TRY(rows_reserve(solver->arena, sets, first + rows->count));
  write_disagreements(rows, sample, rows_at(sets, first));
  sets->count += rows->count;
  if (except < rows->count) {
    sets->count--;
    bits_copy(rows_at(sets, first + except), rows_at(sets, sets->count), sets->words);
  }
  return DIMSAT_OK;
}

/* ---- Preparing a search */

INLINE void sort_sets_of(HittingSolver *solver, size_t words) {
  const Word *begin = solver->sets.bits, *end = begin + solver->sets.count * words;
  Word *restrict forced = solver->forced;
  bits_clear(forced, words);
  for (const Word *set = begin; set != end; set += words)
    if (bits_count(set, words) == 1)
      for (size_t w = 0; w < words; w++) forced[w] |= set[w];

  CountingSort sort = counting_sort_begin(solver->sort_room, solver->sets.width + 1);
  for (const Word *set = begin; set != end; set += words)
    if (!bits_meet(set, forced, words)) counting_sort_count(sort, bits_count(set, words));
  solver->has_empty = sort.next[0] > 0;
  solver->sorted.count = counting_sort_arrange(sort);
  Word *sorted = solver->sorted.bits;
  for (const Word *set = begin; set != end; set += words) {
    if (bits_meet(set, forced, words)) continue;
    size_t place = counting_sort_place(sort, bits_count(set, words));
    bits_copy(sorted + place * words, set, words);
  }
}

HOT static void sort_sets(HittingSolver *solver) {
  BY_WIDTH(solver->sets.words, sort_sets_of, solver);
}

/* Levels that are too small are dropped, to be made again with room to spare. */
static void fit_levels_to_bands(HittingSolver *solver) {
  if (solver->bands <= solver->level_bands) return;
  for (size_t i = 0; i < solver->levels.count; i++)
    arena_release(solver->arena, solver->levels.at[i].allowed);
  solver->levels.count = 0;
  solver->level_bands = solver->bands + solver->bands / 2;
}

static Status prepare(HittingSolver *solver) {
  if (solver->prepared) return DIMSAT_OK;
  size_t words = solver->sets.words;
  TRY(rows_reserve(solver->arena, &solver->sets, 1)); /* so that `bits` is a real address */
  TRY(rows_reserve(solver->arena, &solver->sorted, solver->sets.count));
  sort_sets(solver);
  solver->pace.work += solver->sets.count * words / HITTING_SORTED_WORDS_PER_WORK;
  solver->bands = words_for(solver->sorted.count);
  solver->transposed = 0;
  TRY(RESERVE(solver->arena, solver->columns, solver->bands * words * WORD_BITS));
  fit_levels_to_bands(solver);
  solver->prepared = true;
  return DIMSAT_OK;
}

static Status add_level(HittingSolver *solver) {
  size_t words = solver->sets.words;
  Word *memory = arena_resize(solver->arena, NULL, 2 * words + solver->level_bands, sizeof(Word));
  if (!memory) return DIMSAT_NO_MEMORY;
  HittingLevel level = {.allowed = memory, .untried = memory + words, .unhit = memory + 2 * words};
  return PUSH(solver->arena, solver->levels, level);
}

/* ---- Bands */

INLINE Word *band_columns(const HittingSolver *solver, size_t band, size_t words) {
  return solver->columns.at + band * words * WORD_BITS;
}

INLINE const Word *set_at(const HittingSolver *solver, size_t band, size_t index, size_t words) {
  return solver->sorted.bits + (band * WORD_BITS + index) * words;
}

/* Transposes the band if it is new, and returns the mask of all its sets. */
INLINE Word open_band(HittingSolver *solver, size_t band, size_t words) {
  size_t height = MIN(WORD_BITS, solver->sorted.count - band * WORD_BITS);
  if (band == solver->transposed) {
    band_to_columns(set_at(solver, band, 0, words), height, words,
                    band_columns(solver, band, words));
    solver->transposed++;
  }
  return ~(Word)0 >> (WORD_BITS - height);
}

/* The sets of a band that the points above `level` miss. A level must ask for its bands in order.
 * The mask is handed down from the nearest level that has it. */
INLINE Word unhit_in(HittingSolver *solver, HittingLevel *level, size_t band, size_t words) {
  if (band < level->known) return level->unhit[band];
  ASSERT_HOT(band == level->known);
  HittingLevel *from = level;
  while (from > solver->levels.at && band >= from->known) from--;
  if (band >= from->known) {
    from->unhit[band] = open_band(solver, band, words);
    from->known = band + 1;
  }
  for (; from < level; from++) {
    HittingLevel *below = from + 1;
    below->unhit[band] = from->unhit[band] & ~band_columns(solver, band, words)[from->point];
    below->known = band + 1;
  }
  return level->unhit[band];
}

/* ---- The search. `room` is how many more points may be chosen, the level's own included. */

/* Picks the level's branching set from its first unhit sets; false if there are none. Nothing is
 * left to try if a greedy packing of those sets shows that they need more than `room` points. */
INLINE bool pick_branching_set(HittingSolver *solver, HittingLevel *level, size_t room,
                               size_t words) {
  const Word *allowed = level->allowed, *smallest = NULL;
  Word *restrict packed_points = solver->spare;
  bits_clear(packed_points, words);
  size_t glance = room <= 2 ? HITTING_SHORT_GLANCE : HITTING_GLANCE;
  size_t seen = 0, packed = 0, fewest = NONE, band = 0;
  for (; band < solver->bands && seen < MAX(glance, HITTING_SETS_PER_PACKED * packed); band++)
    for (Word left = unhit_in(solver, level, band, words); left; left &= left - 1) {
      const Word *set = set_at(solver, band, word_first(left), words);
      size_t size = bits_count_common(set, allowed, words);
      if (size < fewest) {
        fewest = size;
        smallest = set;
      }
      /* A mask, because a branch on this could not be predicted. */
      Word if_disjoint = bits_meet(set, packed_points, words) ? 0 : ~(Word)0;
      for (size_t w = 0; w < words; w++) packed_points[w] |= set[w] & allowed[w] & if_disjoint;
      packed += if_disjoint & 1;
      seen++;
    }
  level->glanced = band;
  solver->pace.work += (seen + band) * words;
  if (!smallest) return false;
  for (size_t w = 0; w < words; w++)
    level->untried[w] = packed > room ? 0 : smallest[w] & allowed[w];
  return true;
}

/* The untried point that hits most comes first: it finds a solution soonest, and once it is
 * forbidden the sets shrink most. Near the leaves that is not worth counting. NONE if none is left.
 */
INLINE size_t next_point(const HittingSolver *solver, const HittingLevel *level, size_t room,
                         size_t words) {
  if (room <= 2) return bits_next(level->untried, words, 0);
  size_t best = NONE, most_hits = 0;
  for (size_t w = 0; w < words; w++)
    for (Word rest = level->untried[w]; rest; rest &= rest - 1) {
      size_t point = w * WORD_BITS + word_first(rest), hits = 0;
      for (size_t band = 0; band < level->glanced; band++)
        hits += word_count(level->unhit[band] & band_columns(solver, band, words)[point]);
      ASSERT_HOT(hits > 0); /* it hits the branching set */
      if (hits > most_hits) {
        most_hits = hits;
        best = point;
      }
    }
  return best;
}

/* With room for one more point after the level's own, that one must lie in every set left. Sets
 * `common` to the allowed points that do, and returns false as soon as there are none. */
INLINE bool one_more_suffices(HittingSolver *solver, HittingLevel *level, Word *restrict common,
                              size_t words) {
  bits_copy(common, level->allowed, words);
  for (size_t band = 0; band < solver->bands; band++) {
    Word left = unhit_in(solver, level, band, words);
    left &= ~band_columns(solver, band, words)[level->point];
    for (; left; left &= left - 1) {
      const Word *set = set_at(solver, band, word_first(left), words);
      Word any = 0;
      for (size_t w = 0; w < words; w++) {
        common[w] &= set[w];
        any |= common[w];
      }
      if (!any) return false;
    }
  }
  return true;
}

/* Looks for at most `limit` points besides the forced ones. If it finds some, they are the points
 * of the first `size` levels. If not, `size` is NONE. */
INLINE Status search_of(HittingSolver *solver, size_t limit, size_t *size, size_t words) {
  *size = NONE;
  size_t depth = 0;
  for (bool entering = true;;) {
    TRY(pace_spend(&solver->pace, solver->arena->run, 0)); /* the nodes add their own work */
    if (depth + 1 >= solver->levels.count) TRY(add_level(solver));
    HittingLevel *level = &solver->levels.at[depth], *below = level + 1;
    size_t room = limit - depth;
    if (entering && !pick_branching_set(solver, level, room, words)) {
      *size = depth;
      return DIMSAT_OK;
    }
    entering = false;

    level->point = next_point(solver, level, room, words);
    if (level->point == NONE) {
      if (!depth) return DIMSAT_OK;
      depth--;
      continue;
    }
    ASSERT_HOT(room > 0);
    bit_clear(level->untried, level->point);
    bit_clear(level->allowed, level->point);

    if (room != 2)
      bits_copy(below->allowed, level->allowed, words);
    else if (!one_more_suffices(solver, level, below->allowed, words))
      continue;
    below->known = 0;
    depth++;
    entering = true;
  }
}

HOT static Status search(HittingSolver *solver, size_t limit, size_t *size) {
  return BY_WIDTH(solver->sets.words, search_of, solver, limit, size);
}

void hitting_delegate(HittingSolver *solver, HittingMethod *method) { solver->delegate = method; }

static Status ask_delegate(HittingSolver *solver, size_t limit, Word *chosen, bool *found) {
  bool has_points;
  TRY(solver->delegate(solver->arena->run, &solver->sorted, limit, solver->spare, &has_points));
  if (!has_points) return DIMSAT_OK;
  for (size_t w = 0; w < solver->sets.words; w++) chosen[w] = solver->forced[w] | solver->spare[w];
  *found = true;
  return DIMSAT_OK;
}

Status hitting_within(HittingSolver *solver, size_t limit, Word *chosen, bool *found) {
  *found = false;
  TRY(prepare(solver));
  size_t forced = bits_count(solver->forced, solver->sets.words);
  if (solver->has_empty || forced > limit) return DIMSAT_OK;
  if (solver->delegate) return ask_delegate(solver, limit - forced, chosen, found);

  if (!solver->levels.count) TRY(add_level(solver));
  HittingLevel *root = &solver->levels.at[0];
  bits_fill(root->allowed, solver->sets.width);
  root->known = 0;
  size_t size;
  TRY(search(solver, limit - forced, &size));
  if (size == NONE) return DIMSAT_OK;

  bits_copy(chosen, solver->forced, solver->sets.words);
  for (size_t depth = 0; depth < size; depth++) bit_set(chosen, solver->levels.at[depth].point);
  *found = true;
  return DIMSAT_OK;
}

Status hitting_smallest(HittingSolver *solver, size_t enough, Word *chosen, size_t *size) {
  *size = NONE;
  for (size_t limit = solver->sets.width;; limit = *size - 1) {
    bool found;
    TRY(hitting_within(solver, limit, chosen, &found));
    if (!found) return DIMSAT_OK;
    *size = bits_count(chosen, solver->sets.words);
    if (*size <= enough) return DIMSAT_OK;
  }
}
