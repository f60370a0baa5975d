/* The teaching dimension: the most examples that any target needs.
 *
 * Only a target that beats the hardest so far needs a smallest teaching set. For the others any set
 * within that size will do, and is far quicker to find. Targets with many neighbours tend to be
 * hard, so they go first. */
#include "encodings/unknown_class/quantity.h"
#include "measures/incumbent.h"
#include "measures/laws/additive.h"
#include "measures/narrowing.h"
#include "measures/teaching/formulas.h"
#include "measures/teaching/teaching_prover.h"
#include "measures/teaching/teaching_search.h"
#include "measures/teaching/teaching_sets.h"

typedef struct {
  TeachingSearch search;
  Incumbent hardest;
} TdSearch;

static Status teach_leader(void *context, unsigned worker, size_t orbit) {
  TdSearch *td = context;
  if (incumbent_reached(&td->hardest)) return DIMSAT_OK;
  const Rows *targets = &td->search.analysis->cls->targets;
  size_t target = td->search.orbits->leaders[orbit];
  Word *points = rows_at(&td->search.points, target);
  HittingSolver *hitting;
  size_t size;
  TRY(teaching_search_pose(&td->search, worker, targets, target, &hitting));
  size_t enough = MAX(incumbent_best(&td->hardest), td->search.least);
  TRY(hitting_smallest(hitting, enough, points, &size));
  return incumbent_offer(&td->hardest, rows_at(targets, target), points);
}

/* The incumbent raises the bound as it goes. Its witness has room from the start, so that nothing
 * can fail between the two. */
static Status teach_leaders(TdSearch *td, Goal goal, Result *result) {
  Analysis *analysis = td->search.analysis;
  TeachingSets witness;
  TRY(teaching_sets_new(analysis, 1, &witness));
  TeachingSet *hardest = &witness.at[0];
  Value old_lower = result->lower;
  incumbent_open(&td->hardest, analysis, goal, result, &hardest->sample);
  Status status = pool_each(analysis->run, td->search.orbits->count, teach_leader, td);
  if (value_compare(result->lower, old_lower) > 0) {
    hardest->target = rows_fit(&analysis->cls->targets, hardest->sample);
    assert(hardest->target != NONE);
    teaching_sets_replace(analysis, result, witness);
  } else {
    arena_release(&analysis->arena, witness.at);
  }
  return status;
}

/* Adds a teaching set for each other target to the witness. The hardest stays first, with the set
 * that is known to be its smallest. */
static Status keep_every_set(Arena *scratch, TeachingSearch *search, Result *result) {
  assert(result->witness.teaching_sets.count == 1);
  size_t targets = search->points.count;
  size_t hardest = first_taught_target(result);
  size_t *order = NEW(scratch, size_t, targets);
  if (!order) return DIMSAT_NO_MEMORY;
  size_t listed = 0;
  order[listed++] = hardest;
  for (size_t c = 0; c < targets; c++)
    if (c != hardest) order[listed++] = c;
  TRY(teaching_search_spread(scratch, search));
  teaching_sets_to_points(result->witness.teaching_sets, &search->points);
  return teaching_sets_keep_all(search->analysis, result, order, &search->points);
}

static Status find_hardest(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  TdSearch td;
  TRY(teaching_search_open(scratch, analysis, result->measure, &td.search));
  TRY(teach_leaders(&td, goal, result));
  bool skipped_leaders = incumbent_reached(&td.hardest);
  if (skipped_leaders) return DIMSAT_OK;
  incumbent_finish(&td.hardest);
  if (!result_exact(result) || analysis->cls->targets.count > WITNESS_LIMIT) return DIMSAT_OK;
  return keep_every_set(scratch, &td.search, result);
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_hardest, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  TeachingSets sets = result->witness.teaching_sets;
  size_t hardest = sets.count ? sample_breadth(sets.at[0].sample, cls->words) : 0;
  if ((int64_t)hardest != result->lower.numerator) return false;
  return teaching_sets_check(scratch, cls, result, AGAINST_ALL_TARGETS);
}

/* One target needs this many. */
static Status prove_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  HardSubclass hard;
  RowSet targets;
  TRY(hard_subclass_open(prover, NULL, &hard));
  TRY(rowset_over(prover->arena, &prover->cls->targets, &targets));
  OrbitProof proof = {
      .measure = result->measure, .bound = bound, .context = &hard, .targets = &targets};
  size_t hardest = first_taught_target(result);
  write_number(prover, hardest, '\n');
  return prove_hard_target(prover, &proof, hardest);
}

static Status prove_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  OrbitProof proof = {.measure = result->measure, .bound = bound, .prove = prove_easy_target};
  return prove_each_orbit(prover, analysis, proof);
}

static const Inequality TD_INEQUALITIES[] = {
    {.lesser = &RTD, .greater = &TD}, {.lesser = &TD, .greater = &XTD}, {0}};

const Measure TD = {
    .name = "td",
    .known_as = "td_max",
    .summary = "teaching dimension",
    .group = MEASURES_OF_TEACHING,
    .cost = 15,
    .inequalities = TD_INEQUALITIES,
    .bound = bound_by_examples,
    .narrow = narrow,
    .product_law = adds_with_hardest_target,
    .legend = {.teaching_sets = "teaching sets, from a hardest target with its smallest",
               .one_teaching_set = "a hardest target, with a smallest teaching set"},
    .check = check,
    .cnf = &TD_CNF,
    .unknown_class = &UNKNOWN_TD,
    .prove_lower = prove_lower,
    .prove_upper = prove_upper,
};
