/* cdim, sdim and sph of a sum. Call an example *off* if the base lacks it. There are three kinds of
 * sample outside H.
 *
 * 1. It has off examples in two parts. Two of those are a certificate, and a centre has no more.
 *    Targets of two parts give such a sample, with the value 2.
 * 2. It has off examples in one part. Its share there is then outside that part's H, and a centre
 *    has nothing else. So it does no better than the part's own witness, which is one for the sum.
 * 3. It lies within the base, which is then not in H. It refutes a part's rows by its share in that
 *    part alone. So the best such sample is made of the best in each part, and their values add up.
 *
 * For sdim and sph the value is the greatest of these three. For cdim a witness of kind 2 has to be
 * filled in by the base, and if that is no target, a narrower certificate may then lie within it.
 * In that case the law gives only bounds, and the search does the rest.
 *
 * Every shard does all of this work. */
#include "measures/consistency/outside.h"
#include "measures/consistency/outside_laws.h"
#include "measures/laws/laws.h"

/* Narrows the best value of a sample within the base, for a class that does not hold the base. */
typedef Status WithinBase(Analysis *summand, const Word *base, Goal goal, Result *result);

typedef struct {
  Arena *scratch;
  AnalysedParts *parts;
  Result *result;
  bool total; /* witnesses label every point */
  WithinBase *within_base;
  size_t base_row; /* the base's index in H, or NONE */
  int64_t upper;   /* for the kinds of sample that have been looked at */
} SumLaw;

/* ---- Kind 1 */

static Status offer_off_pair(SumLaw *law) {
  const Decomposition *sum = &law->parts->decomposition;
  const Class *cls = law->parts->whole->cls;
  Sample both, pair;
  TRY(sample_new(law->scratch, cls->points, &both));
  TRY(sample_new(law->scratch, cls->points, &pair));
  bits_fill(both.support, cls->points);
  bits_copy(both.labels, sum->base, cls->words);
  for (size_t p = 0; p < 2; p++) {
    const ClassPart *part = &sum->parts[p];
    part_lift_row(part, rows_at(&part->cls.targets, 1), both.labels);
    const size_t *point = part->points;
    while (bit_get(both.labels, *point) == bit_get(sum->base, *point)) point++;
    sample_add(pair, sample_example(both, *point));
  }
  law->upper = 2;
  return outside_offer(law->parts->whole, law->total ? both : pair, pair, law->result);
}

/* ---- Kind 2 */

static Status offer_lifted(SumLaw *law, size_t part) {
  const Class *cls = law->parts->whole->cls;
  const Result *found = part_result(law->parts, part, law->result->measure);
  if (value_compare(found->lower, law->result->lower) <= 0) return DIMSAT_OK;
  Sample sample, certificate;
  TRY(outside_lift(law->scratch, law->parts, part, &found->witness, law->total, &sample,
                   &certificate));
  if (law->total && law->base_row >= cls->targets.count) {
    HittingSolver *hitting;
    size_t breadth;
    TRY(hitting_new(law->scratch, cls->points, &hitting));
    TRY(find_narrowest_certificate(hitting, cls, sample, 0, certificate, &breadth));
  }
  return outside_offer(law->parts->whole, sample, certificate, law->result);
}

static Status narrow_parts(SumLaw *law, Goal goal) {
  Status status = DIMSAT_OK;
  for (size_t p = 0; p < law->parts->decomposition.count; p++) {
    if (!status && !result_meets(law->result, goal))
      status =
          part_narrow(law->parts, p, law->result->measure, outside_goal_above(goal, law->result));
    if (status && !stopped_early(status)) return status;
    Status offered = offer_lifted(law, p);
    if (offered && !stopped_early(offered)) return offered;
    if (!status) status = offered;
    const Result *found = part_result(law->parts, p, law->result->measure);
    law->upper = MAX(law->upper, value_ceiling(found->upper));
  }
  return status;
}

/* ---- Kind 3 */

/* A part without the base. */
typedef struct {
  Class cls;
  Analysis analysis;
  Result result; /* of the samples within the base */
} Summand;

static void close_summand(void *summand) { analysis_close(&((Summand *)summand)->analysis); }

static Status summand_open(SumLaw *law, Run *run, const Class *part, Summand *summand) {
  Rows rows = rows_slice(&part->hypotheses, 1, part->hypotheses.count - 1);
  summand->cls = class_view(&rows, part->targets.count - 1, false);
  summand->analysis = analysis_open(run, &summand->cls);
  summand->result = (Result){.measure = law->result->measure};
  outside_bound(&summand->cls, 0, &summand->result);
  return arena_defer(law->scratch, close_summand, summand);
}

static TotalBounds summands_total(const Summand *summands, size_t count) {
  TotalBounds total = {0, 0};
  for (size_t p = 0; p < count; p++) {
    total.lower += value_floor(summands[p].result.lower);
    total.upper += value_ceiling(summands[p].result.upper);
  }
  return total;
}

static Status narrow_summand(SumLaw *law, Summand *summands, size_t part, Goal goal) {
  Summand *summand = &summands[part];
  if (result_meets(&summand->result, goal)) return DIMSAT_OK;
  const Word *base = rows_at(&law->parts->decomposition.parts[part].cls.targets, 0);
  return law->within_base(&summand->analysis, base, goal, &summand->result);
}

/* `possible` is false if some summand has no sample at all, as may happen for sph. */
static Status narrow_summands(SumLaw *law, Summand *summands, Goal goal, bool *possible) {
  size_t count = law->parts->decomposition.count;
  for (size_t p = 0; p < count; p++) {
    TRY(narrow_summand(law, summands, p, (Goal){.floor = 0, .ceiling = 1}));
    *possible = summands[p].result.witness.sample.support;
    if (!*possible) return DIMSAT_OK;
  }
  TotalBounds total = summands_total(summands, count);
  for (size_t p = 0; p < count; p++) {
    if (goal_is_met(goal, value_of(total.lower), value_of(total.upper))) break;
    TotalBounds before = summands_total(&summands[p], 1);
    TRY(narrow_summand(law, summands, p, goal_for_term(goal, total, &summands[p].result)));
    TotalBounds after = summands_total(&summands[p], 1);
    total.lower += after.lower - before.lower;
    total.upper += after.upper - before.upper;
  }
  return DIMSAT_OK;
}

static Status offer_summands(SumLaw *law, const Summand *summands) {
  const Decomposition *sum = &law->parts->decomposition;
  Sample sample, certificate;
  TRY(sample_new(law->scratch, law->parts->whole->cls->points, &sample));
  TRY(sample_new(law->scratch, law->parts->whole->cls->points, &certificate));
  for (size_t p = 0; p < sum->count; p++) {
    const Witness *witness = &summands[p].result.witness;
    if (!witness->sample.support) return DIMSAT_OK;
    part_lift_sample(&sum->parts[p], witness->sample, sample);
    part_lift_sample(&sum->parts[p], outside_certificate(witness), certificate);
  }
  return outside_offer(law->parts->whole, sample, certificate, law->result);
}

static Status narrow_within_base(SumLaw *law, Run *silent, Goal goal) {
  const Decomposition *sum = &law->parts->decomposition;
  if (law->base_row != NONE) return DIMSAT_OK;
  Summand *summands = NEW(law->scratch, Summand, sum->count);
  if (!summands) return DIMSAT_NO_MEMORY;
  for (size_t p = 0; p < sum->count; p++)
    TRY(summand_open(law, silent, &sum->parts[p].cls, &summands[p]));
  bool possible = true;
  Status status = narrow_summands(law, summands, outside_goal_above(goal, law->result), &possible);
  if (status && !stopped_early(status)) return status;
  if (possible) law->upper = MAX(law->upper, summands_total(summands, sum->count).upper);
  Status offered = offer_summands(law, summands);
  return offered ? offered : status;
}

/* The base is the only total labelling within itself. */
static Status certify_base(Analysis *summand, const Word *base, Goal goal, Result *result) {
  (void)goal;
  const Class *cls = summand->cls;
  Sample total, certificate;
  HittingSolver *hitting;
  TRY(sample_new(&summand->arena, cls->points, &total));
  TRY(sample_new(&summand->arena, cls->points, &certificate));
  TRY(hitting_new(&summand->arena, cls->points, &hitting));
  bits_fill(total.support, cls->points);
  bits_copy(total.labels, base, cls->words);
  size_t breadth;
  TRY(find_narrowest_certificate(hitting, cls, total, 0, certificate, &breadth));
  TRY(outside_offer(summand, total, certificate, result));
  result_cap(summand, result, value_of((int64_t)breadth));
  return DIMSAT_OK;
}

static Status search_centres(Analysis *summand, const Word *base, Goal goal, Result *result) {
  return outside_search_within(summand, search_sph, base, goal, result);
}

static Status search_samples(Analysis *summand, const Word *base, Goal goal, Result *result) {
  return outside_search_within(summand, search_sdim, base, goal, result);
}

/* ---- The laws */

static size_t find_base(const Rows *rows, const Word *base) {
  for (size_t i = 0; i < rows->count; i++)
    if (bits_equal(rows_at(rows, i), base, rows->words)) return i;
  return NONE;
}

static Status narrow_by_kinds(SumLaw *law, Run *silent, Goal goal) {
  TRY(offer_off_pair(law));
  TRY(narrow_within_base(law, silent, goal));
  Status status = narrow_parts(law, goal);
  if (status && !stopped_early(status)) return status;
  result_cap(law->parts->whole, law->result, value_of(law->upper));
  return status;
}

static Status apply(AnalysedParts *parts, bool total, WithinBase *within_base, Goal goal,
                    Result *result) {
  if (class_h_is_everything(parts->whole->cls)) return DIMSAT_OK;
  Run silent = run_child(parts->whole->run, 0);
  Arena scratch = arena_open(parts->whole->run);
  SumLaw law = {.scratch = &scratch,
                .parts = parts,
                .result = result,
                .total = total,
                .within_base = within_base,
                .base_row = find_base(&parts->whole->cls->hypotheses, parts->decomposition.base)};
  Status status = narrow_by_kinds(&law, &silent, goal);
  arena_close(&scratch);
  return status;
}

Status cdim_of_sum(AnalysedParts *parts, Goal goal, Result *result) {
  /* Bounds that depend on which witness was found would make shards cut different cubes. */
  bool is_exact = find_base(&parts->whole->cls->targets, parts->decomposition.base) != NONE;
  if (parts->whole->shard.count && !is_exact) return DIMSAT_OK;
  return apply(parts, true, certify_base, goal, result);
}

Status sdim_of_sum(AnalysedParts *parts, Goal goal, Result *result) {
  /* It then comes from sph, and shares that work. */
  if (class_h_is_c(parts->whole->cls)) return DIMSAT_OK;
  return apply(parts, false, search_samples, goal, result);
}

Status sph_of_sum(AnalysedParts *parts, Goal goal, Result *result) {
  return apply(parts, false, search_centres, goal, result);
}
