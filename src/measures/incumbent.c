/* An offer is tested without the lock, since nearly all lose, and again with it. */
#include "measures/incumbent.h"

#include "measures/steps.h"

typedef struct {
  size_t value;
  const Word *row, *support;
  Sample certificate; /* or none */
} IncumbentOffer;

/* A search for another goal may be a step of a loop, which a value from outside would stall. */
static const atomic_size_t *solver_best_for(const Analysis *analysis, Goal goal,
                                            const Result *result) {
  static const atomic_size_t NO_VALUE = 0;
  const NarrowCall *call = analysis->call;
  if (!call || call->result != result) return &NO_VALUE;
  bool is_same_goal = call->goal.floor == goal.floor && call->goal.ceiling == goal.ceiling;
  return is_same_goal ? &call->solver_best : &NO_VALUE;
}

void incumbent_open(Incumbent *incumbent, Analysis *analysis, Goal goal, Result *result,
                    Sample *kept) {
  *incumbent = (Incumbent){.analysis = analysis,
                           .result = result,
                           .kept = kept,
                           .best = least_open(result, goal),
                           .solver_best = solver_best_for(analysis, goal, result),
                           .ceiling = most_open(result, goal),
                           .lock = PTHREAD_MUTEX_INITIALIZER};
}

void incumbent_open_for_witness(Incumbent *incumbent, Analysis *analysis, Goal goal,
                                Result *result) {
  incumbent_open(incumbent, analysis, goal, result, &result->witness.sample);
  if (witness_is_empty(&result->witness)) incumbent->best = (size_t)MAX(goal.floor, 0);
  /* Any witness shows at least 1, so one is looked for whatever the goal. */
  if (goal.ceiling <= 0) incumbent->ceiling = 1;
}

/* Only the first offer allocates. The witness gets its sample only once nothing can fail, so
 * running out of memory leaves none, and not half of one. */
static Status keep_if_better(Incumbent *incumbent, IncumbentOffer offer) {
  if (offer.value <= incumbent->best) return DIMSAT_OK;
  Analysis *analysis = incumbent->analysis;
  Result *result = incumbent->result;
  Sample kept = *incumbent->kept;
  if (!kept.support) TRY(sample_new(&analysis->arena, analysis->cls->points, &kept));
  if (offer.certificate.support)
    TRY(witness_keep(analysis, &result->witness.certificate, offer.certificate));
  *incumbent->kept = kept;
  sample_from_row(*incumbent->kept, offer.row, offer.support, analysis->cls->words);
  result_raise(analysis, result, value_of((int64_t)offer.value));
  incumbent->best = offer.value;
  return DIMSAT_OK;
}

/* The solver's value does not count here: a search may rely on `best` rising to what it offers. */
static Status consider(Incumbent *incumbent, IncumbentOffer offer) {
  if (offer.value <= atomic_load_explicit(&incumbent->best, memory_order_relaxed)) return DIMSAT_OK;
  pthread_mutex_lock(&incumbent->lock);
  Status status = keep_if_better(incumbent, offer);
  pthread_mutex_unlock(&incumbent->lock);
  return status;
}

Status incumbent_offer(Incumbent *incumbent, const Word *row, const Word *support) {
  size_t breadth = bits_count(support, incumbent->analysis->cls->words);
  return consider(incumbent, (IncumbentOffer){.value = breadth, .row = row, .support = support});
}

Status incumbent_offer_certified(Incumbent *incumbent, Sample sample, Sample certificate) {
  size_t words = incumbent->analysis->cls->words;
  ASSERT_HOT(sample_within(certificate, sample, words));
  return consider(incumbent, (IncumbentOffer){.value = sample_breadth(certificate, words),
                                              .row = sample.labels,
                                              .support = sample.support,
                                              .certificate = certificate});
}

void incumbent_finish(Incumbent *incumbent) {
  if (incumbent_reached(incumbent)) return;
  /* A shard may find nothing, although the measure is at least 1 by definition. */
  int64_t upper = MAX((int64_t)incumbent_best(incumbent), value_floor(incumbent->result->lower));
  result_cap(incumbent->analysis, incumbent->result, value_of(upper));
}
