/* An offer is tested without the lock, since nearly all lose, and again with it. */
#include "measures/incumbent.h"

#include "measures/cnf.h"
#include "sat/bounded.h"

typedef struct {
  size_t value;
  const Word *row, *support;
  Sample certificate; /* or none */
} IncumbentOffer;

void incumbent_open(Incumbent *incumbent, Analysis *analysis, Goal goal, Result *result,
                    Sample *kept) {
  *incumbent = (Incumbent){.analysis = analysis,
                           .result = result,
                           .kept = kept,
                           .best = least_open(result, goal),
                           .ceiling = most_open(result, goal),
                           .lock = PTHREAD_MUTEX_INITIALIZER};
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

static Status consider(Incumbent *incumbent, IncumbentOffer offer) {
  if (offer.value <= incumbent_best(incumbent)) return DIMSAT_OK;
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

typedef struct {
  Incumbent *incumbent;
  Formula formula;
  Sample sample;
} SatAscent;

static Literal breadth_literal(void *context, size_t breadth) {
  SatAscent *ascent = context;
  return ascent->formula.bound(&ascent->formula, breadth);
}

static Status offer_model(void *context, Model model, size_t *breadth) {
  SatAscent *ascent = context;
  formula_decode(&ascent->formula, model, 0, ascent->sample);
  *breadth = sample_breadth(ascent->sample, ascent->formula.cls->words);
  return incumbent_offer(ascent->incumbent, ascent->sample.labels, ascent->sample.support);
}

Status incumbent_by_sat(Arena *scratch, Incumbent *incumbent) {
  const Measure *measure = incumbent->result->measure;
  assert(measure->cnf && !measure->cnf->at_most);
  const Class *cls = incumbent->analysis->cls;
  const Group *symmetry;
  TRY(analysis_symmetry(incumbent->analysis, measure, &symmetry));
  SatAscent ascent = {.incumbent = incumbent};
  TRY(sample_new(scratch, cls->points, &ascent.sample));
  Bounded search = {.context = &ascent, .bound = breadth_literal, .found = offer_model};
  TRY(solver_new(scratch, &search.solver));
  TRY(measure->cnf->encoding(solver_cnf(search.solver), cls, symmetry, &ascent.formula));
  return bounded_maximise(&search, incumbent_best(incumbent) + 1, incumbent->ceiling);
}
