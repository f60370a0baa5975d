/* For each limit on the load in turn, the question is whether `wanted` sets fit, which is the
 * fewest that beat the ratio.
 *
 * Give the points any prices, and let a set cost the sum over its points. Sets that fit cost at
 * most limit * (sum of all prices). So the prices are adjusted, up where the cheapest sets overload
 * a point, until those sets are too dear or a greedy choice fits. If neither happens, the best
 * prices bound an exhaustive search. Prices are whole numbers, so rounding cannot err. */
#include "measures/queries/packing.h"

#include "base/pace.h"
#include "base/tuning/queries.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
  uint64_t cost;
  Word hash;    /* brings equal sets together */
  size_t index; /* among the sets */
} PricedSet;

typedef struct {
  Run *run;
  const Rows *sets;
  size_t limit, wanted;
  Pace pace;

  Word *points;       /* those in some set; the arrays by point are used for these alone */
  double *log_prices; /* by point, as are the next two */
  double *best_log_prices;
  uint64_t *prices;
  uint64_t price_sum;
  PricedSet *ranked; /* cheapest first. A set's rank is its place here */

  size_t *taken; /* the ranks of the chosen sets, rising */
  size_t *loads; /* by point */
  Word *full;    /* the points whose load is the limit */
} Packing;

static Status spend_pass(Packing *packing) {
  return pace_spend(&packing->pace, packing->run, packing->sets->count * packing->sets->words);
}

static const Word *set_of_rank(const Packing *packing, size_t rank) {
  return rows_at(packing->sets, packing->ranked[rank].index);
}

/* ---- Loads */

static void unload_all(Packing *packing) {
  bits_clear(packing->full, packing->sets->words);
  FOR_EACH_BIT (x, packing->points, packing->sets->words) packing->loads[x] = 0;
}

static void load(Packing *packing, size_t rank) {
  FOR_EACH_BIT (x, set_of_rank(packing, rank), packing->sets->words) {
    packing->loads[x]++;
    if (packing->loads[x] == packing->limit) bit_set(packing->full, x);
  }
}

static void unload(Packing *packing, size_t rank) {
  FOR_EACH_BIT (x, set_of_rank(packing, rank), packing->sets->words) {
    packing->loads[x]--;
    bit_clear(packing->full, x);
  }
}

static bool fits(const Packing *packing, size_t rank) {
  return !bits_meet(set_of_rank(packing, rank), packing->full, packing->sets->words);
}

/* With `count` sets taken, takes each that fits from this rank on, up to `most` in all. Returns how
 * many are then taken. */
static size_t take_greedily(Packing *packing, size_t count, size_t rank, size_t most) {
  for (; rank < packing->sets->count && count < most; rank++) {
    if (!fits(packing, rank)) continue;
    load(packing, rank);
    packing->taken[count++] = rank;
  }
  return count;
}

/* ---- Prices */

static int cheaper_first(const void *left, const void *right) {
  const PricedSet *a = left;
  const PricedSet *b = right;
  if (a->cost != b->cost) return a->cost < b->cost ? -1 : 1;
  if (a->hash != b->hash) return a->hash < b->hash ? -1 : 1;
  return a->index < b->index ? -1 : 1;
}

/* Works out the prices from their logarithms, and ranks the sets by them. */
static void rank_sets(Packing *packing) {
  size_t words = packing->sets->words;
  double top = -INFINITY;
  FOR_EACH_BIT (x, packing->points, words) top = MAX(top, packing->log_prices[x]);
  packing->price_sum = 0;
  FOR_EACH_BIT (x, packing->points, words) {
    packing->prices[x] = (uint64_t)(PACKING_TOP_PRICE * exp(packing->log_prices[x] - top));
    packing->price_sum += packing->prices[x];
  }
  for (size_t rank = 0; rank < packing->sets->count; rank++) {
    uint64_t cost = 0;
    FOR_EACH_BIT (x, set_of_rank(packing, rank), words) cost += packing->prices[x];
    packing->ranked[rank].cost = cost;
  }
  qsort(packing->ranked, packing->sets->count, sizeof *packing->ranked, cheaper_first);
}

/* The most that sets which fit can cost. */
static uint64_t cost_allowed(const Packing *packing) { return packing->limit * packing->price_sum; }

/* The least that `wanted` sets can cost. */
static uint64_t cost_of_cheapest(const Packing *packing) {
  uint64_t cost = 0;
  for (size_t rank = 0; rank < packing->wanted; rank++) cost += packing->ranked[rank].cost;
  return cost;
}

/* Loads the cheapest sets, whether or not they fit, and moves each price with its point's excess.
 */
static void adjust_prices(Packing *packing, size_t round) {
  unload_all(packing);
  for (size_t rank = 0; rank < packing->wanted; rank++) load(packing, rank);
  FOR_EACH_BIT (x, packing->points, packing->sets->words) {
    double excess = (double)packing->loads[x] / (double)packing->limit - 1;
    double step = MIN(excess, 1) * PACKING_STEP_SCALE / ((double)round + PACKING_STEP_DELAY);
    packing->log_prices[x] += step;
  }
  rank_sets(packing);
}

/* ---- The exhaustive search */

/* The first rank from `from` on whose set fits. NONE if fewer than `missing` such sets fit, each on
 * its own, or if the cheapest that do cost more than is allowed. */
static size_t next_affordable(const Packing *packing, size_t from, size_t missing,
                              uint64_t allowed) {
  size_t first = NONE;
  for (size_t rank = from; rank < packing->sets->count && missing; rank++) {
    if (!fits(packing, rank)) continue;
    if (packing->ranked[rank].cost > allowed) return NONE;
    allowed -= packing->ranked[rank].cost;
    first = MIN(first, rank);
    missing--;
  }
  return missing ? NONE : first;
}

/* A copy of a set that has failed would do no better. */
static size_t rank_after_copies(const Packing *packing, size_t rank) {
  const Word *set = set_of_rank(packing, rank);
  size_t next = rank + 1;
  for (; next < packing->sets->count; next++)
    if (!bits_equal(set_of_rank(packing, next), set, packing->sets->words)) break;
  return next;
}

static Status pack_exhaustively(Packing *packing, bool *found) {
  uint64_t allowed = cost_allowed(packing);
  size_t count = 0;
  size_t from = 0;
  unload_all(packing);
  while (count < packing->wanted) {
    TRY(spend_pass(packing));
    size_t rank = next_affordable(packing, from, packing->wanted - count, allowed);
    if (rank != NONE) {
      packing->taken[count++] = rank;
      load(packing, rank);
      allowed -= packing->ranked[rank].cost;
      from = rank + 1;
    } else {
      if (!count) return DIMSAT_OK;
      size_t last = packing->taken[--count];
      unload(packing, last);
      allowed += packing->ranked[last].cost;
      from = rank_after_copies(packing, last);
    }
  }
  *found = true;
  return DIMSAT_OK;
}

/* ---- One limit after another */

/* If `wanted` sets fit, they are left taken and loaded. */
static Status pack(Packing *packing, bool *found) {
  size_t price_bytes = packing->sets->width * sizeof *packing->log_prices;
  size_t rounds = packing->sets->count * packing->wanted / PACKING_ROUNDS_DIVISOR + 1;
  double best_load_bound = -1;
  for (size_t round = 0; round < MIN(rounds, PACKING_MOST_ROUNDS); round++) {
    uint64_t cost = cost_of_cheapest(packing);
    if (cost > cost_allowed(packing)) return DIMSAT_OK;
    unload_all(packing);
    *found = take_greedily(packing, 0, 0, packing->wanted) == packing->wanted;
    if (*found) return DIMSAT_OK;
    double load_bound = (double)cost / (double)packing->price_sum;
    if (load_bound > best_load_bound) {
      best_load_bound = load_bound;
      memcpy(packing->best_log_prices, packing->log_prices, price_bytes);
    }
    TRY(spend_pass(packing));
    adjust_prices(packing, round);
  }
  memcpy(packing->log_prices, packing->best_log_prices, price_bytes);
  rank_sets(packing);
  return pack_exhaustively(packing, found);
}

/* Adds whatever else fits to the sets that are taken, marks them, and returns their ratio. */
static Value complete_choice(Packing *packing, Word *chosen) {
  size_t last = packing->taken[packing->wanted - 1];
  size_t count = take_greedily(packing, packing->wanted, last + 1, NONE);
  size_t greatest_load = 0;
  FOR_EACH_BIT (x, packing->points, packing->sets->words)
    greatest_load = MAX(greatest_load, packing->loads[x]);
  assert(greatest_load <= packing->limit);
  bits_clear(chosen, words_for(packing->sets->count));
  for (size_t i = 0; i < count; i++) bit_set(chosen, packing->ranked[packing->taken[i]].index);
  return value_of_fraction((int64_t)count, (int64_t)greatest_load);
}

static Status packing_open(Arena *arena, const Rows *sets, Packing *packing) {
  *packing = (Packing){.run = arena->run,
                       .sets = sets,
                       .points = NEW(arena, Word, sets->words),
                       .log_prices = NEW(arena, double, sets->width),
                       .best_log_prices = NEW(arena, double, sets->width),
                       .prices = NEW(arena, uint64_t, sets->width),
                       .ranked = NEW(arena, PricedSet, sets->count),
                       .taken = NEW(arena, size_t, sets->count),
                       .loads = NEW(arena, size_t, sets->width),
                       .full = NEW(arena, Word, sets->words)};
  if (arena->exhausted) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < sets->count; i++) {
    const Word *set = rows_at(sets, i);
    packing->ranked[i] = (PricedSet){.hash = bits_hash(set, sets->words), .index = i};
    for (size_t w = 0; w < sets->words; w++) packing->points[w] |= set[w];
  }
  rank_sets(packing);
  return DIMSAT_OK;
}

/* Sets that fit a limit are at most limit * (sum of all prices) / (the least cost), whatever the
 * limit is. */
static bool prices_rule_out(const Packing *packing, Value ratio) {
  Value most = {(int64_t)packing->price_sum, (int64_t)packing->ranked[0].cost};
  return value_compare(most, ratio) <= 0;
}

static Status try_limits(Arena *arena, const Rows *sets, Value *ratio, Word *chosen, bool *found) {
  Packing packing;
  TRY(packing_open(arena, sets, &packing));
  for (packing.limit = 1;; packing.limit++) {
    /* floor(limit * ratio) + 1 */
    packing.wanted = packing.limit * (size_t)ratio->numerator / (size_t)ratio->denominator + 1;
    if (packing.wanted > sets->count || prices_rule_out(&packing, *ratio)) return DIMSAT_OK;
    TRY(pack(&packing, found));
    if (*found) break;
    TRY(spend_pass(&packing));
  }
  Value beaten = *ratio;
  *ratio = complete_choice(&packing, chosen);
  assert(value_compare(*ratio, beaten) > 0);
  return DIMSAT_OK;
}

Status packing_beat(Run *run, const Rows *sets, Value *ratio, Word *chosen, bool *found) {
  *found = false;
  Arena arena = arena_open(run);
  Status status = try_limits(&arena, sets, ratio, chosen, found);
  arena_close(&arena);
  return status;
}
