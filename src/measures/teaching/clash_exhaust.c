/* Each target has a set of options, which are the ways to choose its points. A pair of targets is
 * open until all the options of one of them tell the two apart. The search takes the open pair with
 * the fewest options that do: either the first target keeps just those, or it keeps just the rest.
 */
#include "measures/teaching/clash.h"

#include "base/pace.h"

enum { MOST_TARGETS = 128, MOST_OPTIONS = 1024 };

typedef struct {
  uint8_t first, second;
  uint16_t index;
} Pair;

typedef struct {
  Arena *arena;
  size_t targets;
  Pace pace;
  Rows having;  /* by point: the options that have it */
  Rows telling; /* by pair's index: the options that tell it apart */
  Pair *pairs;  /* a node's open pairs come first */
  /* A node is the number of its open pairs, and then the options of each target. */
  VECTOR(Word) stack;
} Exhaustion;

/* Or NONE, if there are too many. */
static size_t count_options(size_t points, size_t size) {
  size_t count = 1;
  for (size_t i = 0; i < MIN(size, points - size) && count <= MOST_OPTIONS; i++)
    count = count * (points - i) / (i + 1);
  return count <= MOST_OPTIONS ? count : NONE;
}

static Status list_options(Exhaustion *e, size_t points, size_t size) {
  size_t *chosen = NEW(e->arena, size_t, size + 1);
  if (!chosen) return DIMSAT_NO_MEMORY;
  TRY(rows_new(e->arena, count_options(points, size), points, &e->having));
  for (size_t i = 0; i < size; i++) chosen[i] = i;
  chosen[size] = points + 1;
  for (size_t option = 0; option < e->having.width; option++) {
    for (size_t i = 0; i < size; i++) bit_set(rows_at(&e->having, chosen[i]), option);
    for (size_t i = 0; i < size && ++chosen[i] == chosen[i + 1]; i++) chosen[i] = i;
  }
  return DIMSAT_OK;
}

static Status list_pairs(Exhaustion *e, const Rows *targets) {
  size_t count = e->targets * (e->targets - 1) / 2, index = 0;
  e->pairs = NEW(e->arena, Pair, count);
  if (!e->pairs) return DIMSAT_NO_MEMORY;
  TRY(rows_new(e->arena, e->having.width, count, &e->telling));
  for (size_t c = 0; c < e->targets; c++)
    for (size_t d = 0; d < c; d++, index++) {
      e->pairs[index] = (Pair){(uint8_t)c, (uint8_t)d, (uint16_t)index};
      for (size_t w = 0; w < targets->words; w++)
        for (Word rest = rows_at(targets, c)[w] ^ rows_at(targets, d)[w]; rest; rest &= rest - 1)
          for (size_t v = 0; v < e->telling.words; v++)
            rows_at(&e->telling, index)[v] |=
                rows_at(&e->having, w * WORD_BITS + word_first(rest))[v];
    }
  return DIMSAT_OK;
}

/* Where only one target can tell a pair apart, it must. False if neither can. */
INLINE bool propagate(Exhaustion *e, Word *node, Pair *tightest, size_t words) {
  for (bool changed = true; changed;) {
    size_t open = 0, fewest = NONE, count = *node;
    changed = false;
    e->pace.work += count * words;
    for (size_t i = 0; i < count; i++) {
      Pair pair = e->pairs[i];
      const Word *telling = e->telling.bits + pair.index * words;
      Word *first = node + 1 + pair.first * words, *second = node + 1 + pair.second * words;
      if (bits_within(first, telling, words) || bits_within(second, telling, words)) continue;
      size_t by_first = bits_count_common(first, telling, words);
      size_t by_second = bits_count_common(second, telling, words);
      if (!by_first && !by_second) return false;
      if (!by_first || !by_second) {
        for (size_t w = 0; w < words; w++) (by_first ? first : second)[w] &= telling[w];
        changed = true;
        continue;
      }
      if (by_first + by_second < fewest) fewest = by_first + by_second, *tightest = pair;
      e->pairs[i] = e->pairs[open];
      e->pairs[open++] = pair;
    }
    *node = open;
  }
  return true;
}

/* If it avoids the clashes, the node that does is left on top. */
INLINE Status search_of(Exhaustion *e, size_t effort, Clashes *out, size_t words) {
  size_t stride = 1 + e->targets * words;
  while (e->stack.count && e->pace.work < effort) {
    TRY(pace_spend(&e->pace, e->arena->run, stride));
    TRY(RESERVE(e->arena, e->stack, e->stack.count + stride));
    Word *node = e->stack.at + e->stack.count - stride;
    Pair pair = {0};
    if (!propagate(e, node, &pair, words)) {
      e->stack.count -= stride;
      continue;
    }
    if (!*node) {
      *out = CLASHES_AVOIDED;
      return DIMSAT_OK;
    }
    bits_copy(node + stride, node, stride);
    e->stack.count += stride;
    Word *options = node + 1 + pair.first * words;
    for (size_t w = 0; w < words; w++) {
      options[w] &= ~e->telling.bits[pair.index * words + w];
      options[stride + w] ^= options[w];
    }
  }
  if (!e->stack.count) *out = CLASHES_CERTAIN;
  return DIMSAT_OK;
}

HOT static Status search(Exhaustion *e, size_t effort, Clashes *out) {
  return BY_WIDTH(e->having.words, search_of, e, effort, out);
}

static Status exhaust(Arena *arena, const Rows *targets, size_t limit, size_t effort, Rows *sets,
                      Clashes *out) {
  Exhaustion e = {.arena = arena, .targets = targets->count};
  TRY(list_options(&e, targets->width, limit));
  TRY(list_pairs(&e, targets));
  size_t words = e.having.words, all = e.targets * words;
  TRY(RESERVE(arena, e.stack, 16 * (1 + all)));
  e.stack.count = 1 + all;
  *e.stack.at = e.telling.count;
  for (size_t c = 0; c < e.targets; c++) bits_fill(e.stack.at + 1 + c * words, e.having.width);
  TRY(search(&e, effort, out));
  for (size_t c = 0; c < e.targets && *out == CLASHES_AVOIDED; c++) {
    size_t option = bits_next(e.stack.at + e.stack.count - all + c * words, words, 0);
    for (size_t x = 0; x < targets->width; x++)
      bit_put(rows_at(sets, c), x, bit_get(rows_at(&e.having, x), option));
  }
  return DIMSAT_OK;
}

Status clashes_exhaust(Run *run, const Rows *targets, size_t limit, size_t effort, Rows *sets,
                       Clashes *out) {
  *out = CLASHES_UNKNOWN;
  if (targets->count > MOST_TARGETS || count_options(targets->width, limit) == NONE)
    return DIMSAT_OK;
  Arena arena = arena_open(run);
  Status status = exhaust(&arena, targets, limit, effort, sets, out);
  arena_close(&arena);
  return status;
}
