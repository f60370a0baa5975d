/* Finds a sum. Over a given base the finest one joins the points where a row differs from the base,
 * so what is hard is to find the base, which flips hide.
 *
 * Some part holds at most half of the rows, and there the base has the majority's labels. Usually
 * that is so for every part, and so the majority row is tried first.
 *
 * Otherwise let x *lead to* y if y varies among the rows with the minority's label at x. From a
 * point of that small part one gets only to points of it. Conversely, let Q be the points that x
 * gets to. The rows with a minority label in Q all agree outside Q, so the class is a sum over the
 * row that has their labels outside Q and the majority's within. */
#include "base/pace.h"
#include "class/parts.h"

typedef struct {
  Arena *arena;
  const Rows *rows;
  Word *varying, *base;
  Rows minorities;   /* by point: the rows without the majority's label */
  Word *differences; /* room for a set of points */
  Pace pace;
} SumSearch;

/* The points that one point gets to. */
typedef struct {
  Word *reached, *followed;
  Word *dead_ends;     /* points that get to every point that varies */
  size_t *last_start;  /* by row: 1 + the last starting point whose walk has read it */
  const Word *witness; /* a row with the minority's label at the start */
} SumWalk;

/* Sets the base to the majority row. */
static Status find_minorities(SumSearch *search) {
  const Rows *rows = search->rows;
  TRY(rows_transpose(search->arena, rows, &search->minorities));
  size_t words = search->minorities.words;
  Word *everyone = NEW(search->arena, Word, words);
  if (!everyone) return DIMSAT_NO_MEMORY;
  bits_fill(everyone, rows->count);
  for (size_t x = 0; x < rows->width; x++) {
    Word *column = rows_at(&search->minorities, x);
    size_t ones = bits_count(column, words);
    bit_put(search->varying, x, ones > 0 && ones < rows->count);
    if (2 * ones <= rows->count) continue;
    bit_set(search->base, x);
    for (size_t w = 0; w < words; w++) column[w] ^= everyone[w];
  }
  return DIMSAT_OK;
}

/* Joins the points on which a row differs from the base. `apart` says that several sets vary. */
static Status join_over_base(SumSearch *search, DisjointSets *sets, bool *apart) {
  const Rows *rows = search->rows;
  TRY(disjoint_sets_new(search->arena, rows->width, sets));
  size_t count = bits_count(search->varying, rows->words);
  Word *differences = search->differences;
  /* Points known to be in one set, which in a dense class soon holds most of every row. */
  size_t hub = bits_next(search->varying, rows->words, 0);
  Word *joined = NEW(search->arena, Word, rows->words);
  if (!joined) return DIMSAT_NO_MEMORY;
  if (hub != NONE) bit_set(joined, hub);
  for (size_t i = 0; i < rows->count && count > 1; i++) {
    TRY(pace_spend(&search->pace, search->arena->run, rows->width));
    for (size_t w = 0; w < rows->words; w++) differences[w] = rows_at(rows, i)[w] ^ search->base[w];
    bool meets_hub = bits_meet(differences, joined, rows->words);
    for (size_t w = 0; meets_hub && w < rows->words; w++) {
      differences[w] &= ~joined[w];
      joined[w] |= differences[w];
    }
    size_t first = meets_hub ? hub : bits_next(differences, rows->words, 0);
    FOR_EACH_BIT (x, differences, rows->words) count -= disjoint_sets_join(*sets, first, x);
  }
  *apart = count > 1;
  return DIMSAT_OK;
}

/* The least point that is reached and not yet followed, or NONE. */
static size_t next_to_follow(const SumWalk *walk, size_t words) {
  for (size_t w = 0; w < words; w++) {
    Word waiting = walk->reached[w] & ~walk->followed[w];
    if (waiting) return w * WORD_BITS + word_first(waiting);
  }
  return NONE;
}

/* `closed` says that the start gets to some, but not all, of the points that vary. */
static Status walk_from(SumSearch *search, SumWalk *walk, size_t start, bool *closed) {
  const Rows *rows = search->rows;
  const Rows *minorities = &search->minorities;
  size_t words = rows->words;
  *closed = false;
  bits_clear(walk->reached, words);
  bits_clear(walk->followed, words);
  bit_set(walk->reached, start);
  walk->witness = rows_at(rows, bits_next(rows_at(minorities, start), minorities->words, 0));
  for (size_t x = start; x != NONE; x = next_to_follow(walk, words)) {
    bit_set(walk->followed, x);
    TRY(pace_spend(&search->pace, search->arena->run, minorities->words));
    FOR_EACH_BIT (i, rows_at(minorities, x), minorities->words) {
      if (walk->last_start[i] == start + 1) continue;
      walk->last_start[i] = start + 1;
      search->pace.work += words;
      for (size_t w = 0; w < words; w++) walk->reached[w] |= rows_at(rows, i)[w] ^ walk->witness[w];
      if (bits_meet(walk->reached, walk->dead_ends, words)) return DIMSAT_OK;
      if (bits_equal(walk->reached, search->varying, words)) return DIMSAT_OK;
    }
  }
  *closed = true;
  return DIMSAT_OK;
}

/* Changes the base from the majority row to one over which the rows are a sum, if there is one. */
static Status correct_base(SumSearch *search, bool *found) {
  Arena *arena = search->arena;
  size_t words = search->rows->words;
  SumWalk walk = {.reached = NEW(arena, Word, words),
                  .followed = NEW(arena, Word, words),
                  .dead_ends = NEW(arena, Word, words),
                  .last_start = NEW(arena, size_t, search->rows->count)};
  if (!walk.reached || !walk.followed || !walk.dead_ends || !walk.last_start)
    return DIMSAT_NO_MEMORY;
  FOR_EACH_BIT (x, search->varying, words) {
    TRY(walk_from(search, &walk, x, found));
    if (*found) break;
    bit_set(walk.dead_ends, x);
  }
  if (!*found) return DIMSAT_OK;
  for (size_t w = 0; w < words; w++)
    search->base[w] = (search->base[w] & walk.reached[w]) | (walk.witness[w] & ~walk.reached[w]);
  return DIMSAT_OK;
}

static Status find_sum(Arena *arena, Arena *scratch, const Class *cls, Decomposition *out) {
  SumSearch search = {.arena = scratch,
                      .rows = &cls->hypotheses,
                      .varying = NEW(scratch, Word, cls->words),
                      .base = NEW(arena, Word, cls->words),
                      .differences = NEW(scratch, Word, cls->words)};
  if (!search.varying || !search.base || !search.differences) return DIMSAT_NO_MEMORY;
  TRY(find_minorities(&search));
  DisjointSets sets;
  bool is_sum;
  TRY(join_over_base(&search, &sets, &is_sum));
  if (!is_sum) {
    TRY(correct_base(&search, &is_sum));
    if (!is_sum) return DIMSAT_OK;
    TRY(join_over_base(&search, &sets, &is_sum));
    assert(is_sum);
  }
  rows_varying_points(&cls->targets, search.varying);
  return decomposition_from_sets(arena, cls, sets, search.varying, search.base, out);
}

Status decompose_sum(Arena *arena, const Class *cls, Decomposition *out) {
  *out = (Decomposition){0};
  Arena scratch = arena_open(arena->run);
  Status status = find_sum(arena, &scratch, cls, out);
  arena_close(&scratch);
  return status;
}
