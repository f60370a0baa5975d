/* Two learners that ask the first target that is left, in a fixed order.
 *
 * `sorted` (Theorem 16) runs on a 1-sphere, and starts with the target whose own point weighs
 * least. A counterexample is then at least as likely to be the true target's point as the guess's.
 *
 * `smallest` starts with the fewest positive points. On DNF it is the learner of the two-word
 * example: it asks "false", and then adds a minterm for each counterexample. */
#include "base/counting_sort.h"
#include "learn/learners/learner.h"

#include <stdlib.h>

typedef struct {
  const Class *cls;
  size_t *order; /* of the targets */
} OrderedLearner;

/* With room for the order. NULL when out of memory. */
static OrderedLearner *ordered_learner_new(LearningContext *context) {
  OrderedLearner *learner = NEW(context->arena, OrderedLearner, 1);
  size_t *order = NEW(context->arena, size_t, context->cls->targets.count);
  if (!learner || !order) return NULL;
  *learner = (OrderedLearner){.cls = context->cls, .order = order};
  return learner;
}

static Status ask_first_left(void *state, const VotingSpace *space, LearnerChoice *choice) {
  const OrderedLearner *learner = state;
  const Class *cls = learner->cls;
  size_t place = 0;
  while (!bit_get(space->members, learner->order[place])) place++;
  bits_copy(choice->hypothesis, rows_at(&cls->targets, learner->order[place]), cls->words);
  return DIMSAT_OK;
}

/* ---- sorted */

typedef struct {
  size_t target;
  size_t point;                     /* on which it alone differs from the centre */
  const Distribution *distribution; /* since qsort passes no context; NULL until it has a point */
} SphereTarget;

static int lightest_first(const void *left, const void *right) {
  const SphereTarget *a = left;
  const SphereTarget *b = right;
  int by_weight = distribution_compare(a->distribution, a->point, b->point);
  if (by_weight) return by_weight;
  return a->target < b->target ? -1 : 1;
}

/* The one target that labels the point unlike the others, or NONE. If there are two targets both
 * do, and the first such point goes to the first, and the second to the second. */
static size_t odd_one_out(const VotingSpace *all, size_t point, size_t points_before) {
  if (all->count == 2) return points_before % 2;
  bool label = all->ones[point] == 1;
  if (votes_for(all, example_of(point, label)) != 1) return NONE;
  size_t target = 0;
  while (bit_get(rows_at(all->columns, point), target) != label) target++;
  return target;
}

/* Fills in `sphere`, by target. False if the targets are no sphere. */
static bool find_own_points(const VotingSpace *all, const Distribution *distribution,
                            SphereTarget *sphere) {
  if (all->count == 1) return true;
  size_t found = 0;
  for (size_t x = 0; x < all->points; x++) {
    if (bit_get(all->known.support, x)) continue;
    size_t target = odd_one_out(all, x, found);
    if (target == NONE || sphere[target].distribution) return false;
    sphere[target] = (SphereTarget){.target = target, .point = x, .distribution = distribution};
    found++;
  }
  return found == all->count;
}

static Status open_sorted(LearningContext *context, void **state) {
  size_t targets = context->cls->targets.count;
  const Distribution *distribution = scenarios_common(&context->scenarios);
  if (!distribution)
    return run_fail(
        context->run, DIMSAT_INVALID,
        "the learner sorted must know the distribution, but the scenarios have several");
  OrderedLearner *learner = ordered_learner_new(context);
  SphereTarget *sphere = NEW(context->arena, SphereTarget, targets);
  if (!learner || !sphere) return DIMSAT_NO_MEMORY;
  VotingSpace all;
  TRY(voting_space_new(context->arena, &context->columns, &all));
  if (!find_own_points(&all, distribution, sphere))
    return run_fail(context->run, DIMSAT_INVALID,
                    "the learner sorted needs a 1-sphere: targets that each differ from one centre "
                    "on a point of their own, and nowhere else; --subdomain can cut one out");
  qsort(sphere, targets, sizeof *sphere, lightest_first);
  for (size_t place = 0; place < targets; place++) learner->order[place] = sphere[place].target;
  *state = learner;
  return DIMSAT_OK;
}

const Learner SORTED_LEARNER = {.name = "sorted",
                                .model = MODEL_EQ,
                                .guarantee = GUARANTEE_BY_TARGETS,
                                .knows_distribution = true,
                                .open = open_sorted,
                                .ask = ask_first_left};

/* ---- smallest */

static size_t positive_points(const Rows *targets, size_t target) {
  return bits_count(rows_at(targets, target), targets->words);
}

static Status open_smallest(LearningContext *context, void **state) {
  const Rows *targets = &context->cls->targets;
  size_t keys = targets->width + 1;
  OrderedLearner *learner = ordered_learner_new(context);
  size_t *room = NEW(context->arena, size_t, keys);
  if (!learner || !room) return DIMSAT_NO_MEMORY;
  CountingSort sort = counting_sort_begin(room, keys);
  for (size_t i = 0; i < targets->count; i++)
    counting_sort_count(sort, positive_points(targets, i));
  counting_sort_arrange(sort);
  for (size_t i = 0; i < targets->count; i++)
    learner->order[counting_sort_place(sort, positive_points(targets, i))] = i;
  *state = learner;
  return DIMSAT_OK;
}

const Learner SMALLEST_LEARNER = {.name = "smallest",
                                  .model = MODEL_EQ,
                                  .guarantee = GUARANTEE_BY_TARGETS,
                                  .open = open_smallest,
                                  .ask = ask_first_left};
