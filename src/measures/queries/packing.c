/* For each load in turn, the question is whether `wanted` sets fit. Give the points any prices:
 * sets that fit cost no more than the load times the sum of the prices. So the prices are adjusted,
 * up where the cheapest sets overload a point, until those sets are too dear or fit. If neither
 * happens, the best prices bound a search. Prices are whole numbers, so the bound is exact. */
#include "measures/queries/packing.h"

#include "base/pace.h"
#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 300, TOP_PRICE = 1 << 14 };

typedef struct {
  uint64_t cost;
  Word hash; /* brings equal sets together */
  size_t index;
} Offer;

typedef struct {
  Run *run;
  const Rows *sets;
  Word *points, *full; /* those in some set, and those that are loaded to the limit */
  double *levels;      /* by point: the logarithm of its price */
  double *best_levels;
  uint64_t *prices, total;
  size_t *loads;
  Offer *offers; /* cheapest first */
  size_t *taken; /* places among the offers */
  size_t limit, wanted;
  Pace pace;
} Packer;

static Status poll(Packer *p) {
  return pace_spend(&p->pace, p->run, p->sets->count * p->sets->words);
}

static const Word *offered(const Packer *p, size_t place) {
  return rows_at(p->sets, p->offers[place].index);
}

static int cheaper_first(const void *left, const void *right) {
  const Offer *a = left, *b = right;
  if (a->cost != b->cost) return a->cost < b->cost ? -1 : 1;
  if (a->hash != b->hash) return a->hash < b->hash ? -1 : 1;
  return a->index < b->index ? -1 : 1;
}

static void set_prices(Packer *p) {
  size_t words = p->sets->words;
  double top = -INFINITY;
  FOR_EACH_BIT (x, p->points, words) top = MAX(top, p->levels[x]);
  p->total = 0;
  FOR_EACH_BIT (x, p->points, words)
    p->total += p->prices[x] = (uint64_t)(TOP_PRICE * exp(p->levels[x] - top));
  for (size_t i = 0; i < p->sets->count; i++) {
    p->offers[i].cost = 0;
    FOR_EACH_BIT (x, offered(p, i), words) p->offers[i].cost += p->prices[x];
  }
  qsort(p->offers, p->sets->count, sizeof *p->offers, cheaper_first);
}

static uint64_t cheapest_cost(const Packer *p) {
  uint64_t cost = 0;
  for (size_t i = 0; i < p->wanted; i++) cost += p->offers[i].cost;
  return cost;
}

static bool too_dear(const Packer *p) { return cheapest_cost(p) > p->limit * p->total; }

static void unload(Packer *p) {
  bits_clear(p->full, p->sets->words);
  FOR_EACH_BIT (x, p->points, p->sets->words) p->loads[x] = 0;
}

static void change_load(Packer *p, size_t place, int change) {
  FOR_EACH_BIT (x, offered(p, place), p->sets->words)
    bit_put(p->full, x, (p->loads[x] += (size_t)change) == p->limit);
}

static bool fits(const Packer *p, size_t place) {
  return !bits_meet(offered(p, place), p->full, p->sets->words);
}

static bool pack_greedily(Packer *p) {
  size_t count = 0;
  unload(p);
  for (size_t i = 0; i < p->sets->count && count < p->wanted; i++)
    if (fits(p, i)) change_load(p, p->taken[count++] = i, 1);
  return count == p->wanted;
}

static void adjust_prices(Packer *p, size_t round) {
  unload(p);
  for (size_t i = 0; i < p->wanted; i++) change_load(p, i, 1);
  FOR_EACH_BIT (x, p->points, p->sets->words) {
    double excess = (double)p->loads[x] / (double)p->limit - 1;
    p->levels[x] += MIN(excess, 1) * 2 / (double)(round + 4);
  }
  set_prices(p);
}

/* The first place from `from` on whose set fits, if `missing` such sets could cost `money`. */
static size_t next_affordable(const Packer *p, size_t from, size_t missing, uint64_t money) {
  size_t first = NONE;
  for (size_t i = from; i < p->sets->count && missing; i++) {
    if (!fits(p, i)) continue;
    if (p->offers[i].cost > money) return NONE;
    money -= p->offers[i].cost;
    first = MIN(first, i);
    missing--;
  }
  return missing ? NONE : first;
}

static Status pack_exhaustively(Packer *p, bool *found) {
  uint64_t money = p->limit * p->total;
  unload(p);
  for (size_t count = 0, from = 0; count < p->wanted;) {
    TRY(poll(p));
    size_t place = next_affordable(p, from, p->wanted - count, money);
    if (place != NONE) {
      change_load(p, p->taken[count++] = place, 1);
      money -= p->offers[place].cost;
      from = place + 1;
      continue;
    }
    if (!count) return DIMSAT_OK;
    change_load(p, place = p->taken[--count], -1);
    money += p->offers[place].cost;
    /* A copy of the set that has just been put back would do no better. */
    from = place + 1;
    while (from < p->sets->count && bits_equal(offered(p, from), offered(p, place), p->sets->words))
      from++;
  }
  *found = true;
  return DIMSAT_OK;
}

static Status pack(Packer *p, bool *found) {
  size_t bytes = p->sets->width * sizeof *p->levels;
  double dearest = -1;
  for (size_t round = 0; round < MIN(ROUNDS, p->sets->count * p->wanted / 4 + 1); round++) {
    if (too_dear(p)) return DIMSAT_OK;
    *found = pack_greedily(p);
    if (*found) return DIMSAT_OK;
    double share = (double)cheapest_cost(p) / (double)p->total;
    if (share > dearest) dearest = share, memcpy(p->best_levels, p->levels, bytes);
    TRY(poll(p));
    adjust_prices(p, round);
  }
  memcpy(p->levels, p->best_levels, bytes);
  set_prices(p);
  return pack_exhaustively(p, found);
}

static Status try_limits(Arena *arena, const Rows *sets, DimsatValue *ratio, Word *chosen,
                         bool *found) {
  Packer p = {.run = arena->run,
              .sets = sets,
              .points = NEW(arena, Word, sets->words),
              .full = NEW(arena, Word, sets->words),
              .levels = NEW(arena, double, sets->width),
              .best_levels = NEW(arena, double, sets->width),
              .prices = NEW(arena, uint64_t, sets->width),
              .loads = NEW(arena, size_t, sets->width),
              .offers = NEW(arena, Offer, sets->count),
              .taken = NEW(arena, size_t, sets->count)};
  if (!p.points || !p.full || !p.levels || !p.best_levels || !p.prices || !p.loads || !p.offers ||
      !p.taken)
    return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < sets->count; i++) {
    p.offers[i] = (Offer){0, bits_hash(rows_at(sets, i), sets->words), i};
    for (size_t w = 0; w < sets->words; w++) p.points[w] |= rows_at(sets, i)[w];
  }
  set_prices(&p);
  while (!*found) {
    if (p.limit++) TRY(poll(&p));
    p.wanted = p.limit * (size_t)ratio->numerator / (size_t)ratio->denominator + 1;
    if (p.wanted > sets->count) return DIMSAT_OK;
    TRY(pack(&p, found));
  }
  size_t count = p.wanted, load = 0;
  for (size_t i = p.taken[count - 1] + 1; i < sets->count; i++)
    if (fits(&p, i)) change_load(&p, p.taken[count++] = i, 1);
  FOR_EACH_BIT (x, p.points, sets->words) load = MAX(load, p.loads[x]);
  bits_clear(chosen, words_for(sets->count));
  for (size_t i = 0; i < count; i++) bit_set(chosen, p.offers[p.taken[i]].index);
  *ratio = (DimsatValue){(int64_t)count, (int64_t)load};
  return DIMSAT_OK;
}

Status packing_beat(Run *run, const Rows *sets, DimsatValue *ratio, Word *chosen, bool *found) {
  Arena arena = arena_open(run);
  *found = false;
  Status status = try_limits(&arena, sets, ratio, chosen, found);
  arena_close(&arena);
  return status;
}
