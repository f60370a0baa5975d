#include "measures/widest.h"

#include "measures/shared.h"
#include "sat/bounded.h"

void widest_open(Widest *widest, Analysis *analysis, Goal goal, Result *result, Sample *kept) {
  *widest = (Widest){.analysis = analysis,
                     .result = result,
                     .kept = kept,
                     .best = least_open(result, goal),
                     .ceiling = most_open(result, goal),
                     .lock = PTHREAD_MUTEX_INITIALIZER};
}

static Status keep(Widest *widest, const Word *row, const Word *support, size_t breadth) {
  Analysis *analysis = widest->analysis;
  if (breadth <= widest->best) return DIMSAT_OK;
  if (!widest->kept->support)
    TRY(sample_new(&analysis->arena, analysis->cls->points, widest->kept));
  sample_from_row(*widest->kept, row, support, analysis->cls->words);
  result_raise(analysis, widest->result, value_of((int64_t)breadth));
  widest->best = breadth;
  return DIMSAT_OK;
}

Status widest_offer(Widest *widest, const Word *row, const Word *support) {
  pthread_mutex_lock(&widest->lock);
  Status status = keep(widest, row, support, bits_count(support, widest->analysis->cls->words));
  pthread_mutex_unlock(&widest->lock);
  return status;
}

void widest_finish(Widest *widest) {
  if (!widest_reached(widest))
    result_cap(widest->analysis, widest->result, value_of((int64_t)widest->best));
}

typedef struct {
  Widest *widest;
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
  return widest_offer(ascent->widest, ascent->sample.labels, ascent->sample.support);
}

Status widest_by_sat(Arena *scratch, Widest *widest, Encoding *encoding, bool with_hypotheses) {
  const Class *cls = widest->analysis->cls;
  const Group *symmetry;
  Ascent ascent = {.widest = widest};
  Bounded search = {.context = &ascent, .bound = ask_breadth, .found = offer_model};
  TRY(analysis_symmetry(widest->analysis, with_hypotheses, &symmetry));
  TRY(sample_new(scratch, cls->points, &ascent.sample));
  TRY(solver_new(scratch, &search.solver));
  TRY(encoding(solver_cnf(search.solver), cls, symmetry, &ascent.formula));
  return bounded_maximise(&search, widest->best + 1, widest->ceiling);
}
