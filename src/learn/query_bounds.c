/* The formulas are those of docs/learning.md and docs/distributions.md. */
#include "learn/query_bounds.h"

#include "base/tuning/learn.h"
#include <math.h>

typedef struct {
  bool is_upper;
  const char *text;
  const Measure *measure;
  double (*queries)(double value, double targets);
} QueryFormula;

static double rounded_up(double value, double targets) {
  (void)targets;
  return ceil(value);
}

static double by_ldim(double ldim, double targets) {
  (void)targets;
  return ldim + 1;
}

static double by_cdim(double cdim, double targets) { return ceil(cdim * log2(targets)) + 1; }
static double by_sdim(double sdim, double targets) {
  return ceil(fmax(2, sdim) * log(targets)) + 1;
}
static double by_xtd(double xtd, double targets) { return xtd * floor(log2(targets)); }
static double by_td(double td, double targets) { return 2 * td * floor(log2(targets)); }

static const QueryFormula LDIM_BELOW = {.text = "ldim + 1", .measure = &LDIM, .queries = by_ldim};
static const QueryFormula AFP_BELOW = {.text = "ceil(afp)", .measure = &AFP, .queries = rounded_up};
static const QueryFormula MODEL_BELOW[] = {
    [MODEL_EQ] = {.text = "sdim", .measure = &SDIM, .queries = rounded_up},
    [MODEL_MQ] = {.text = "xtd", .measure = &XTD, .queries = rounded_up},
    [MODEL_EQMQ] = {.text = "cdim", .measure = &CDIM, .queries = rounded_up},
};

static const QueryFormula TD_ABOVE = {
    .is_upper = true, .text = "2 * td * floor(log2(targets))", .measure = &TD, .queries = by_td};
static const QueryFormula MODEL_ABOVE[] = {
    [MODEL_EQ] = {.is_upper = true,
                  .text = "ceil(max(2, sdim) * ln(targets)) + 1",
                  .measure = &SDIM,
                  .queries = by_sdim},
    [MODEL_MQ] = {.is_upper = true,
                  .text = "xtd * floor(log2(targets))",
                  .measure = &XTD,
                  .queries = by_xtd},
    [MODEL_EQMQ] = {.is_upper = true,
                    .text = "ceil(cdim * log2(targets)) + 1",
                    .measure = &CDIM,
                    .queries = by_cdim},
};

/* What the context knows of the measure, and what a moment's search adds to that. */
static Status glance_at(const LearningContext *context, const Measure *measure,
                        MeasureInterval *out) {
  const Result *known = analysis_result(context->analysis, measure);
  *out = (MeasureInterval){.measure = measure, .lower = known->lower, .upper = known->upper};
  if (result_exact(known) || run_poll(context->run)) return DIMSAT_OK;

  Run moment = run_child(context->run, SECONDS_FOR_A_BOUND);
  Analysis analysis = analysis_open(&moment, context->cls);
  Status status = analysis_narrow(&analysis, measure, GOAL_EXACT);
  const Result *found = analysis_result(&analysis, measure);
  if (value_compare(found->lower, out->lower) > 0) out->lower = found->lower;
  if (value_compare(found->upper, out->upper) < 0) out->upper = found->upper;
  analysis_close(&analysis);
  bool gave_up =
      status == DIMSAT_TIMEOUT || status == DIMSAT_INTERRUPTED || status == DIMSAT_TOO_LARGE;
  return gave_up ? DIMSAT_OK : status;
}

static Status add_formula(const LearningContext *context, const QueryFormula *formula,
                          QueryBounds *bounds) {
  QueryBound bound = {.is_upper = formula->is_upper, .formula = formula->text};
  if (bounds->count) bound.known = bounds->at[bounds->count - 1].known;
  if (bound.known.measure != formula->measure)
    TRY(glance_at(context, formula->measure, &bound.known));
  Value end = bound.is_upper ? bound.known.upper : bound.known.lower;
  assert(!value_is_infinite(end));
  double value = (double)end.numerator / (double)end.denominator;
  bound.queries = (size_t)formula->queries(value, (double)context->cls->targets.count);
  return PUSH(context->arena, *bounds, bound);
}

/* One with no measure in its formula. */
static Status add_upper(const LearningContext *context, size_t queries, const char *formula,
                        QueryBounds *bounds) {
  QueryBound bound = {.is_upper = true, .queries = queries, .formula = formula};
  return PUSH(context->arena, *bounds, bound);
}

static Status add_guarantee(const LearningContext *context, const Learner *learner,
                            QueryBounds *bounds) {
  size_t targets = context->cls->targets.count;
  switch (learner->guarantee) {
  case GUARANTEE_BY_HALVING:
    if (context->doubling)
      return add_upper(context, doubling_most(context->cls), "floor(log2(voters)) + 1 a round",
                       bounds);
    return add_upper(context, halving_most(targets), "floor(log2(targets)) + 1", bounds);
  case GUARANTEE_BY_TARGETS: return add_upper(context, targets, "targets", bounds);
  case GUARANTEE_BY_TD: return add_formula(context, &TD_ABOVE, bounds);
  case GUARANTEE_OF_MODEL: break;
  }
  return add_formula(context, &MODEL_ABOVE[context->model], bounds);
}

Status worst_case_bounds(const Strategy *strategy, const Teacher *teacher, QueryBounds *out) {
  const LearningContext *context = strategy->context;
  const Learner *learner = strategy->learner;
  *out = (QueryBounds){0};
  if (learner->improper) {
    TRY(add_formula(context, &LDIM_BELOW, out));
  } else {
    if (teacher == &FINGERPRINT_TEACHER && context->model == MODEL_EQ)
      TRY(add_formula(context, &AFP_BELOW, out));
    TRY(add_formula(context, &MODEL_BELOW[context->model], out));
  }
  return add_guarantee(context, learner, out);
}

static Status add_sphere_bound(const LearningContext *context, mpq_srcptr delta,
                               QueryBounds *bounds) {
  QueryBound bound = {.formula = "ceil((1 - delta) * sph)"};
  TRY(glance_at(context, &SPH, &bound.known));
  mpq_ptr goal = fraction_new(context->arena);
  if (!goal) return DIMSAT_NO_MEMORY;
  mpq_set(goal, delta);
  fraction_complement(goal);
  mpz_ptr queries = mpq_numref(goal);
  mpz_mul_si(queries, queries, (long)value_floor(bound.known.lower));
  mpz_cdiv_q(queries, queries, mpq_denref(goal));
  bound.queries = mpz_get_ui(queries);
  return PUSH(context->arena, *bounds, bound);
}

static Status add_sorted_bound(const LearningContext *context, mpq_srcptr delta,
                               QueryBounds *bounds) {
  mpq_ptr doubled = fraction_new(context->arena);
  if (!doubled) return DIMSAT_NO_MEMORY;
  mpq_set(doubled, delta);
  size_t doublings = 0;
  for (; mpq_cmp_ui(doubled, 1, 1) < 0; doublings++) mpq_mul_2exp(doubled, doubled, 1);
  return add_upper(context, 1 + doublings, "1 + ceil(log2(1 / delta))", bounds);
}

Status delta_bounds(const LearningContext *context, const Learner *learner, mpq_srcptr delta,
                    bool has_sphere, QueryBounds *out) {
  assert(mpq_sgn(delta) > 0);
  *out = (QueryBounds){0};
  bool improper = learner && learner->improper;
  if (has_sphere && context->model == MODEL_EQ && !improper)
    TRY(add_sphere_bound(context, delta, out));
  if (learner == &SORTED_LEARNER) TRY(add_sorted_bound(context, delta, out));
  return DIMSAT_OK;
}
