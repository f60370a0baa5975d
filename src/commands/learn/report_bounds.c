#include "commands/learn/report.h"
#include "commands/report/result.h"
#include "measures/analysis.h"

#include <math.h>

static const double SECONDS_FOR_A_MEASURE = 0.1;

/* Every formula grows with its measure, so an interval for the measure still gives a bound. */
typedef struct {
  bool upper;
  const char *formula;
  const Measure *measure;
  double (*queries)(double value, double targets);
} Bound;

static double ceiling(double value, double targets) { return (void)targets, ceil(value); }
static double successor(double value, double targets) { return (void)targets, value + 1; }
static double by_cdim(double cdim, double targets) { return ceil(cdim * log2(targets)) + 1; }
static double by_sdim(double sdim, double targets) {
  return ceil(fmax(2, sdim) * log(targets)) + 1;
}
static double by_xtd(double xtd, double targets) { return xtd * floor(log2(targets)); }
static double by_td(double td, double targets) { return 2 * by_xtd(td, targets); }

static const Bound LDIM_BELOW = {false, "ldim + 1", &LDIM, successor};
static const Bound AFP_BELOW = {false, "ceil(afp)", &AFP, ceiling};
static const Bound BELOW[] = {[MODEL_EQ] = {false, "sdim", &SDIM, ceiling},
                              [MODEL_MQ] = {false, "xtd", &XTD, ceiling},
                              [MODEL_EQMQ] = {false, "cdim", &CDIM, ceiling}};
static const Bound ABOVE[] = {
    [MODEL_EQ] = {true, "ceil(max(2, sdim) * ln(targets)) + 1", &SDIM, by_sdim},
    [MODEL_MQ] = {true, "xtd * floor(log2(targets))", &XTD, by_xtd},
    [MODEL_EQMQ] = {true, "ceil(cdim * log2(targets)) + 1", &CDIM, by_cdim}};
static const Bound TD_ABOVE = {true, "2 * td * floor(log2(targets))", &TD, by_td};

/* Sets the bounds of `result`; its witness need not match them. */
static Status glance(const Classroom *room, const Measure *measure, Result *result) {
  *result = *analysis_result(room->analysis, measure);
  if (result_exact(result)) return DIMSAT_OK;
  Run moment = run_child(room->run, SECONDS_FOR_A_MEASURE);
  Analysis analysis = analysis_open(&moment, room->cls);
  Status status = analysis_narrow(&analysis, measure, GOAL_EXACT);
  const Result *found = analysis_result(&analysis, measure);
  if (value_compare(found->lower, result->lower) > 0) result->lower = found->lower;
  if (value_compare(found->upper, result->upper) < 0) result->upper = found->upper;
  analysis_close(&analysis);
  return stopped_early(status) || status == DIMSAT_TOO_LARGE ? DIMSAT_OK : status;
}

/* `known` is the measure in the formula, or NULL. */
static void tell_bound(Report *report, bool upper, size_t queries, const char *formula,
                       const Result *known) {
  json_t *bound = report_append(report, json_object_get(report_data(report), "bounds"),
                                json_pack("{ss sI ss}", "side", upper ? "upper" : "lower",
                                          "queries", (json_int_t)queries, "formula", formula));
  report_print(report, "  at %s %zu: %s", upper ? "most" : "least", queries, formula);
  if (known && known->measure) {
    const char *name = known->measure->name, *value = bounds_text(report, known);
    report_put(report, bound, "measure",
               json_pack("{ss ss ss}", "name", name, "lower", value_text(report, known->lower),
                         "upper", value_text(report, known->upper)));
    if (!result_exact(known))
      report_print(report, ", with %s in %s", name, value);
    else if (strcmp(formula, name) != 0)
      report_print(report, ", with %s = %s", name, value);
  }
  report_print(report, "\n");
}

/* `known` carries a measure from one bound to the next. */
static Status apply(Report *report, const Classroom *room, const Bound *bound, Result *known) {
  if (known->measure != bound->measure) TRY(glance(room, bound->measure, known));
  Value value = bound->upper ? known->upper : known->lower;
  double queries = bound->queries((double)value.numerator / (double)value.denominator,
                                  (double)room->cls->targets.count);
  tell_bound(report, bound->upper, (size_t)queries, bound->formula, known);
  return DIMSAT_OK;
}

Status tell_bounds(Report *report, const Strategy *strategy, const Teacher *teacher) {
  const Classroom *room = strategy->room;
  const Learner *learner = strategy->learner;
  size_t targets = room->cls->targets.count;
  Result known = {0};
  report_put(report, report_data(report), "bounds", json_array());
  report_print(report, "this learner's worst case is\n");
  if (teacher == &FINGERPRINT && room->model == MODEL_EQ && !learner->majority)
    TRY(apply(report, room, &AFP_BELOW, &known));
  TRY(apply(report, room, learner->majority ? &LDIM_BELOW : &BELOW[room->model], &known));
  if (room->doubling)
    tell_bound(report, true, doubling_most(room->cls), "floor(log2(voters)) + 1 a round", NULL);
  else if (learner == &HALVING)
    tell_bound(report, true, halving_most(targets), "floor(log2(targets)) + 1", NULL);
  else if (learner == &SORTED || learner == &SMALLEST)
    tell_bound(report, true, targets, "targets", NULL);
  else
    return apply(report, room, learner == &TEACHING ? &TD_ABOVE : &ABOVE[room->model], &known);
  return DIMSAT_OK;
}

Status tell_delta_bounds(Report *report, Classroom *room, mpq_srcptr goal, bool sorted,
                         bool sphere) {
  if (!sorted && !sphere) return DIMSAT_OK;
  Fractions *scratch = fractions_new(room->arena, 1);
  if (!scratch) return DIMSAT_NO_MEMORY;
  mpq_ptr value = scratch->at[0];
  report_put(report, report_data(report), "bounds", json_array());
  report_print(report, "the queries needed are\n");
  if (sphere) {
    Result sph;
    TRY(glance(room, &SPH, &sph));
    mpz_mul_si(mpq_numref(value), mpq_numref(goal), (long)sph.lower.numerator);
    mpz_cdiv_q(mpq_numref(value), mpq_numref(value), mpq_denref(goal));
    tell_bound(report, false, mpz_get_ui(mpq_numref(value)), "ceil((1 - delta) * sph)", &sph);
  }
  if (sorted) {
    size_t queries = 1;
    mpq_set(value, goal);
    fraction_complement(value);
    for (; mpq_cmp_ui(value, 1, 1) < 0; queries++) mpq_mul_2exp(value, value, 1);
    tell_bound(report, true, queries, "1 + ceil(log2(1 / delta))", NULL);
  }
  return DIMSAT_OK;
}
