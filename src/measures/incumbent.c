#include "measures/incumbent.h"

#include "measures/cnf.h"
#include "sat/bounded.h"

void incumbent_open(Incumbent *incumbent, Analysis *analysis, Goal goal, Result *result,
                    Sample *kept) {
  *incumbent = (Incumbent){.analysis = analysis,
                           .result = result,
                           .kept = kept,
                           .best = least_open(result, goal),
                           .ceiling = most_open(result, goal),
                           .lock = PTHREAD_MUTEX_INITIALIZER};
}

static Status keep(Incumbent *incumbent, const Word *row, const Word *support, size_t breadth) {
  Analysis *analysis = incumbent->analysis;
  if (breadth <= incumbent->best) return DIMSAT_OK;
  if (!incumbent->kept->support)
    TRY(sample_new(&analysis->arena, analysis->cls->points, incumbent->kept));
  sample_from_row(*incumbent->kept, row, support, analysis->cls->words);
  result_raise(analysis, incumbent->result, value_of((int64_t)breadth));
  incumbent->best = breadth;
  return DIMSAT_OK;
}

Status incumbent_offer(Incumbent *incumbent, const Word *row, const Word *support) {
  pthread_mutex_lock(&incumbent->lock);
  Status status =
      keep(incumbent, row, support, bits_count(support, incumbent->analysis->cls->words));
  pthread_mutex_unlock(&incumbent->lock);
  return status;
}

void incumbent_finish(Incumbent *incumbent) {
  if (!incumbent_reached(incumbent))
    result_cap(incumbent->analysis, incumbent->result, value_of((int64_t)incumbent->best));
}

typedef struct {
  Incumbent *incumbent;
  Formula formula;
  Sample sample;
} Ascent;

static Literal ask_breadth(void *context, size_t k) {
  Ascent *ascent = context;
  return ascent->formula.bound(&ascent->formula, k);
}

static Status offer_model(void *context, Model model, size_t *breadth) {
  Ascent *ascent = context;
  formula_decode(&ascent->formula, model, 0, ascent->sample);
  *breadth = sample_breadth(ascent->sample, ascent->formula.cls->words);
  return incumbent_offer(ascent->incumbent, ascent->sample.labels, ascent->sample.support);
}

Status incumbent_by_sat(Arena *scratch, Incumbent *incumbent) {
  const Measure *measure = incumbent->result->measure;
  const Class *cls = incumbent->analysis->cls;
  const Group *symmetry;
  Ascent ascent = {.incumbent = incumbent};
  Bounded search = {.context = &ascent, .bound = ask_breadth, .found = offer_model};
  TRY(analysis_symmetry(incumbent->analysis, measure, &symmetry));
  TRY(sample_new(scratch, cls->points, &ascent.sample));
  TRY(solver_new(scratch, &search.solver));
  TRY(measure->cnf->encoding(solver_cnf(search.solver), cls, symmetry, &ascent.formula));
  return bounded_maximise(&search, incumbent->best + 1, incumbent->ceiling);
}
