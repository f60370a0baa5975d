/* Local search: a target that clashes swaps one point. A clash weighs more each time that it is
 * met, which lifts the search out of a local minimum. */
#include "measures/teaching/clash.h"

#include "base/pace.h"
#include "base/random.h"

enum { MOST_WEIGHTS = 1 << 22 };

typedef struct {
  const Rows *targets;
  Rows *sets;
  size_t limit, weight_count;
  Random random;
  uint32_t *weights; /* by pair; in a large class, pairs share */
  size_t *waiting;   /* every clash has a target here */
  size_t waiting_count;
  bool *is_waiting;
  size_t *relying; /* the targets that rely on at most one point of the current one */
  /* For each of its points, and last for none: the weight that relies on it, and by point the part
   * of that weight that this point would serve too. */
  int64_t *relied, *served;
} Repair;

static void enqueue(Repair *r, size_t target) {
  if (!r->is_waiting[target]) r->waiting[r->waiting_count++] = target;
  r->is_waiting[target] = true;
}

/* How many points of `set` tell targets c and d apart. */
INLINE size_t telling(const Repair *r, size_t c, size_t d, size_t set, size_t words) {
  size_t count = 0;
  for (size_t w = 0; w < words; w++)
    count += word_count((r->targets->bits[c * words + w] ^ r->targets->bits[d * words + w]) &
                        r->sets->bits[set * words + w]);
  return count;
}

/* Adds the pair's weight to the tables. The points of c are numbered in rising order. */
INLINE void weigh(Repair *r, size_t c, size_t d, size_t words) {
  const Word *own = rows_at(r->targets, c), *other = rows_at(r->targets, d);
  size_t slot = r->limit, rank = 0;
  FOR_EACH_BIT (x, rows_at(r->sets, c), words) {
    if (bit_get(own, x) != bit_get(other, x)) slot = rank;
    rank++;
  }
  uint32_t *weight = &r->weights[(MIN(c, d) * r->targets->count + MAX(c, d)) % r->weight_count];
  *weight += slot == r->limit;
  r->relied[slot] += *weight + 1;
  int64_t *served = r->served + slot * r->targets->width;
  for (size_t w = 0; w < words; w++)
    for (Word rest = own[w] ^ other[w]; rest; rest &= rest - 1)
      served[w * WORD_BITS + word_first(rest)] += *weight + 1;
}

static void swap_best(Repair *r, size_t c) {
  Word *set = rows_at(r->sets, c);
  size_t points = r->targets->width, size = bits_count(set, r->sets->words);
  size_t ties = 0, added = NONE, dropped = 0;
  const int64_t *cured = r->served + r->limit * points;
  int64_t best = 0;
  /* While there is room, the slot after the last point is free. */
  for (size_t slot = size < r->limit ? size : 0; slot < MIN(size + 1, r->limit); slot++)
    for (size_t x = 0; x < points; x++) {
      int64_t gain = cured[x] + r->served[slot * points + x] - r->relied[slot];
      if (!cured[x] || gain < best) continue;
      ties = gain > best ? 1 : ties + 1;
      best = gain;
      if (!random_below(&r->random, ties)) added = x, dropped = slot;
    }
  if (added == NONE) return;
  FOR_EACH_BIT (x, set, r->sets->words)
    if (!dropped--) bit_clear(set, x);
  bit_set(set, added);
}

INLINE void repair_target_of(Repair *r, size_t c, size_t words) {
  size_t count = 0;
  bool clashing = false;
  for (size_t d = 0; d < r->targets->count; d++) {
    if (telling(r, c, d, d, words) || d == c) continue;
    size_t own = telling(r, c, d, c, words);
    if (own <= 1) r->relying[count++] = d;
    clashing |= !own;
  }
  if (!clashing) return;
  memset(r->relied, 0, (r->limit + 1) * sizeof *r->relied);
  memset(r->served, 0, (r->limit + 1) * r->targets->width * sizeof *r->served);
  for (size_t i = 0; i < count; i++) weigh(r, c, r->relying[i], words);
  swap_best(r, c);
  for (size_t i = 0; i < count; i++)
    if (!telling(r, c, r->relying[i], c, words)) enqueue(r, r->relying[i]), enqueue(r, c);
}

HOT static void repair_target(Repair *r, size_t c) {
  BY_WIDTH(r->targets->words, repair_target_of, r, c);
}

static Status repair(Arena *arena, Repair *r, size_t steps) {
  size_t count = r->targets->count;
  Pace pace = {0};
  r->weight_count = MIN(count * count, MOST_WEIGHTS - 1);
  r->weights = NEW(arena, uint32_t, r->weight_count);
  r->waiting = NEW(arena, size_t, count);
  r->is_waiting = NEW(arena, bool, count);
  r->relying = NEW(arena, size_t, count);
  r->relied = NEW(arena, int64_t, r->limit + 1);
  r->served = NEW(arena, int64_t, (r->limit + 1) * r->targets->width);
  if (!r->weights || !r->waiting || !r->is_waiting || !r->relying || !r->relied || !r->served)
    return DIMSAT_NO_MEMORY;
  bits_clear(r->sets->bits, count * r->sets->words);
  for (size_t c = 0; c < count; c++) enqueue(r, c);
  for (; r->waiting_count && steps; steps--) {
    size_t place = random_below(&r->random, r->waiting_count), c = r->waiting[place];
    r->waiting[place] = r->waiting[--r->waiting_count];
    r->is_waiting[c] = false;
    repair_target(r, c);
    TRY(pace_spend(&pace, arena->run, (count + r->limit * WORD_BITS) * r->targets->words));
  }
  return DIMSAT_OK;
}

Status clashes_repair(Run *run, const Rows *targets, size_t limit, size_t steps, Rows *sets,
                      Clashes *out) {
  Repair r = {.targets = targets, .sets = sets, .limit = limit, .random = {steps}};
  Arena arena = arena_open(run);
  Status status = repair(&arena, &r, steps);
  arena_close(&arena);
  *out = status || r.waiting_count ? CLASHES_UNKNOWN : CLASHES_AVOIDED;
  return status;
}
