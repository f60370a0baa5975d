/* Two learners that ask the first target that is left, in a fixed order.
 *
 * `sorted` (Theorem 16) runs on a 1-sphere, and starts with the target whose own point weighs
 * least. A counterexample is then at least as likely to be the true target's point as the guess's.
 *
 * `smallest` starts with the fewest positive points. On DNF it is the learner of the two-word
 * example: it asks "false", and then adds a minterm for each counterexample. */
#include "learn/learner.h"

#include <stdlib.h>

typedef struct {
  size_t target;
  size_t point; /* on a sphere: the target's own, and the weights to sort by */
  const Weights *weights;
} Rank;

typedef struct {
  const Class *cls;
  Rank *ranks;
} Order;

static int lightest_first(const void *left, const void *right) {
  const Rank *a = left, *b = right;
  int order = weights_compare(a->weights, a->point, b->point);
  return order ? order : (a->target > b->target) - (a->target < b->target);
}

static Order *order_new(Classroom *room) {
  Order *order = NEW(room->arena, Order, 1);
  Rank *ranks = NEW(room->arena, Rank, room->cls->targets.count);
  if (!order || !ranks) return NULL;
  *order = (Order){room->cls, ranks};
  return order;
}

/* Gives each target the one point on which it differs from the centre; false if it is no sphere. */
static bool rank_sphere(const Class *cls, const Space *all, const Weights *weights, Rank *ranks) {
  size_t targets = cls->targets.count, found = 0;
  if (targets == 1) return true;
  for (size_t x = 0; x < cls->points; x++) {
    if (bit_get(all->known.support, x)) continue;
    /* Two targets split evenly on both points, and either may have either. */
    bool label = targets == 2 ? bit_get(rows_at(&cls->targets, found % 2), x) : all->ones[x] == 1;
    if (space_votes(all, example_of(x, label)) != 1) return false;
    size_t target = 0;
    while (bit_get(rows_at(all->columns, x), target) != label) target++;
    if (ranks[target].weights) return false;
    ranks[target] = (Rank){target, x, weights};
    found++;
  }
  return found == targets;
}

static Status open_sorted(Classroom *room, void **self) {
  const Class *cls = room->cls;
  const Weights *weights = scenarios_common(&room->scenarios);
  Order *order = *self = order_new(room);
  Space all;
  if (!order) return DIMSAT_NO_MEMORY;
  if (!weights)
    return run_fail(
        room->run, DIMSAT_INVALID,
        "the learner sorted must know the distribution, but the scenarios have several");
  TRY(space_new(room->arena, &room->columns, &all));
  if (!rank_sphere(cls, &all, weights, order->ranks))
    return run_fail(room->run, DIMSAT_INVALID,
                    "the learner sorted needs a 1-sphere: targets that each differ from one centre "
                    "on a point of their own, and nowhere else; --subdomain can cut one out");
  qsort(order->ranks, cls->targets.count, sizeof(Rank), lightest_first);
  return DIMSAT_OK;
}

/* A counting sort. */
static Status open_smallest(Classroom *room, void **self) {
  const Rows *targets = &room->cls->targets;
  Order *order = *self = order_new(room);
  if (!order) return DIMSAT_NO_MEMORY;
  size_t *starts = NEW(room->arena, size_t, targets->width + 2);
  if (!starts) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < targets->count; i++)
    starts[bits_count(rows_at(targets, i), targets->words) + 1]++;
  for (size_t ones = 0; ones < targets->width; ones++) starts[ones + 1] += starts[ones];
  for (size_t i = 0; i < targets->count; i++)
    order->ranks[starts[bits_count(rows_at(targets, i), targets->words)]++].target = i;
  return DIMSAT_OK;
}

static Status ask_first(void *self, const Space *space, Sample plan, Query *query) {
  const Order *order = self;
  const Rank *rank = order->ranks;
  (void)plan;
  while (!bit_get(space->members, rank->target)) rank++;
  bits_copy(query->row, rows_at(&order->cls->targets, rank->target), order->cls->words);
  return DIMSAT_OK;
}

const Learner SORTED = {"sorted", MODEL_EQ, false, open_sorted, ask_first};
const Learner SMALLEST = {"smallest", MODEL_EQ, false, open_smallest, ask_first};
