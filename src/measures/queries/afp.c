/* The approximate fingerprint number: the greatest |T| / s such that every hypothesis has an
 * example that at most s members of the subclass T share. Those examples are its fingerprints.
 *
 * Any two targets give 2. For more, the fingerprints hold no point twice, since one of its labels
 * is shared by half of T. Every hypothesis has one of them, so their opposites are a sample that H
 * does not fit. The search runs through such samples, and for each packs the targets' disagreements
 * with it. A wider sample only adds to the loads, so a sample grows only until H does not fit it.
 *
 * Each target disagrees with a certificate somewhere, so some example of it is missed by a share of
 * at least 1 / breadth of any subclass. A sample with a certificate no wider than the best ratio is
 * thus of no use, and nor is any that holds it. */
#include "base/tuning/queries.h"
#include "measures/narrowing.h"
#include "measures/queries/packing.h"
#include "search/hitting.h"

/* A sample that H fits. It must refute one chosen hypothesis, and has a branch for each way to. */
typedef struct {
  size_t agreeing;   /* how many hypotheses agree with the sample */
  size_t hypothesis; /* the chosen one */
  size_t point;      /* where the current branch refutes it; NONE before the first */
} AfpNode;

typedef struct {
  Analysis *analysis;
  Result *result;
  Goal goal;
  Arena *arena;
  Value best; /* only greater ratios matter */

  Rows disagreements; /* by target, with the sample being packed */
  Word *subclass;     /* the targets that the packing chose */

  Sample sample;
  VECTOR(AfpNode) path;
  size_t *hypotheses; /* those that agree with a node's sample come first */
  /* The examples that finished branches have dealt with. By label, a row of points for the way
   * into the root, and then one for each node of the path. */
  Rows closed[2];
  HittingSolver *hitting;
  Word *points; /* room for a set of them */
} AfpSearch;

static bool goal_is_reached(const AfpSearch *search) {
  return result_meets(search->result, search->goal);
}

/* ---- Lower bounds */

/* Makes the witness empty. Once this has succeeded, the caller must fill it in and raise the bound.
 */
static Status clear_witness(Analysis *analysis, Witness *witness) {
  size_t target_words = words_for(analysis->cls->targets.count);
  size_t example_words = words_for(2 * analysis->cls->points);
  if (!witness->subclass) {
    Word *subclass = NEW(&analysis->arena, Word, target_words);
    Word *fingerprints = NEW(&analysis->arena, Word, example_words);
    if (!subclass || !fingerprints) return DIMSAT_NO_MEMORY;
    witness->subclass = subclass;
    witness->fingerprints = fingerprints;
  }
  bits_clear(witness->subclass, target_words);
  bits_clear(witness->fingerprints, example_words);
  return DIMSAT_OK;
}

/* The first two targets, with both labels of a point where they differ. */
static Status keep_pair(Analysis *analysis, Result *result) {
  const Rows *targets = &analysis->cls->targets;
  assert(targets->count >= 2);
  size_t x = 0;
  while (bit_get(rows_at(targets, 0), x) == bit_get(rows_at(targets, 1), x)) x++;
  Witness *witness = &result->witness;
  TRY(clear_witness(analysis, witness));
  bits_fill(witness->subclass, 2);
  bit_set(witness->fingerprints, example_of(x, false));
  bit_set(witness->fingerprints, example_of(x, true));
  result_raise(analysis, result, value_of(2));
  return DIMSAT_OK;
}

static Status keep_packing(AfpSearch *search, Sample sample) {
  const Class *cls = search->analysis->cls;
  Witness *witness = &search->result->witness;
  TRY(clear_witness(search->analysis, witness));
  bits_copy(witness->subclass, search->subclass, words_for(cls->targets.count));
  FOR_EACH_BIT (x, sample.support, cls->words)
    bit_set(witness->fingerprints, sample_example(sample, x) ^ 1);
  result_raise(search->analysis, search->result, search->best);
  return DIMSAT_OK;
}

/* Finds the best subclass for a sample that H does not fit. No ratio is over the breadth. */
static Status pack_sample(AfpSearch *search, Sample sample) {
  const Rows *targets = &search->analysis->cls->targets;
  for (size_t c = 0; c < targets->count; c++) {
    const Word *target = rows_at(targets, c);
    Word *disagreement = rows_at(&search->disagreements, c);
    for (size_t w = 0; w < targets->words; w++)
      disagreement[w] = sample_disagreements(sample, target, w);
  }
  Value breadth = value_of((int64_t)sample_breadth(sample, targets->words));
  while (!goal_is_reached(search) && value_compare(search->best, breadth) < 0) {
    bool found;
    TRY(packing_beat(search->arena->run, &search->disagreements, &search->best, search->subclass,
                     &found));
    if (!found) break;
    TRY(keep_packing(search, sample));
  }
  return DIMSAT_OK;
}

/* ---- A start from sph and sdim, whose witnesses are samples that H does not fit */

static Status pack_witness_of(AfpSearch *search, const Result *other) {
  if (!other->witness.sample.support) return DIMSAT_OK;
  return pack_sample(search, other->witness.sample);
}

/* The flips of a centre are fitted by targets that disagree with it on one point each. */
static Status start_from_sph(AfpSearch *search) {
  Status status = analysis_narrow(search->analysis, &SPH, search->goal);
  if (status && !stopped_early(status)) return status;
  TRY(pack_witness_of(search, analysis_result(search->analysis, &SPH)));
  return status;
}

/* Each sample has a certificate of breadth at most sdim, so afp <= max(2, sdim). */
static Status start_from_sdim(AfpSearch *search) {
  Status status = analysis_narrow(search->analysis, &SDIM, search->goal);
  if (status && !stopped_early(status)) return status;
  const Result *sdim = analysis_result(search->analysis, &SDIM);
  result_cap(search->analysis, search->result, value_of(MAX(2, sdim->upper.numerator)));
  TRY(pack_witness_of(search, sdim));
  return status;
}

/* Even after a stop, sdim has an upper bound to give. */
static Status start_from_consistency(AfpSearch *search) {
  if (goal_is_reached(search)) return DIMSAT_OK;
  Status status = start_from_sph(search);
  if (status && !stopped_early(status)) return status;
  return goal_is_reached(search) ? DIMSAT_OK : start_from_sdim(search);
}

/* ---- The search through samples */

static Status has_small_certificate(AfpSearch *search, bool *found) {
  const Rows *targets = &search->analysis->cls->targets;
  *found = false;
  if (rows_fit(targets, search->sample) != NONE) return DIMSAT_OK;
  hitting_clear(search->hitting);
  TRY(hitting_add_disagreements(search->hitting, targets, search->sample, NONE));
  return hitting_within(search->hitting, (size_t)value_floor(search->best), search->points, found);
}

/* The points where this label is closed at the end of the path. */
static Word *closed_points(const AfpSearch *search, bool label) {
  return rows_at(&search->closed[label], search->path.count);
}

/* Sets `points` to those at which the sample may still refute the hypothesis, and counts them. */
static size_t find_refuting_points(AfpSearch *search, size_t hypothesis) {
  const Class *cls = search->analysis->cls;
  const Word *row = rows_at(&cls->hypotheses, hypothesis);
  const Word *zero_closed = closed_points(search, false);
  const Word *one_closed = closed_points(search, true);
  bits_fill(search->points, cls->points);
  for (size_t w = 0; w < cls->words; w++) {
    Word refutation_closed = (row[w] & zero_closed[w]) | (~row[w] & one_closed[w]);
    search->points[w] &= ~search->sample.support[w] & ~refutation_closed;
  }
  return bits_count(search->points, cls->words);
}

/* A node starts with what is closed above it. */
static Status push_node(AfpSearch *search, AfpNode node) {
  for (int label = 0; label < 2; label++) {
    bits_copy(search->points, closed_points(search, label), search->analysis->cls->words);
    TRY(rows_push(search->arena, &search->closed[label], search->points));
  }
  return PUSH(search->arena, search->path, node);
}

static void pop_node(AfpSearch *search) {
  search->path.count--;
  for (int label = 0; label < 2; label++) search->closed[label].count--;
}

/* Drops the sample, packs it, or makes it a node, which branches on the hypothesis with the fewest
 * ways to be refuted. Only the first `candidates` hypotheses can agree with it. */
static Status visit_sample(AfpSearch *search, size_t candidates) {
  const Rows *hypotheses = &search->analysis->cls->hypotheses;
  bool useless;
  TRY(has_small_certificate(search, &useless));
  if (useless) return DIMSAT_OK;
  AfpNode node = {.point = NONE};
  size_t fewest_ways = NONE;
  for (size_t i = 0; i < candidates; i++) {
    size_t h = search->hypotheses[i];
    if (!sample_agrees(search->sample, rows_at(hypotheses, h), hypotheses->words)) continue;
    search->hypotheses[i] = search->hypotheses[node.agreeing];
    search->hypotheses[node.agreeing++] = h;
    size_t ways = find_refuting_points(search, h);
    if (!ways) return DIMSAT_OK;
    if (ways < fewest_ways) {
      fewest_ways = ways;
      node.hypothesis = h;
    }
  }
  return node.agreeing ? push_node(search, node) : pack_sample(search, search->sample);
}

/* Closes the last node's current branch, and enters its next or else leaves the node. */
static Status take_next_branch(AfpSearch *search) {
  const Rows *hypotheses = &search->analysis->cls->hypotheses;
  AfpNode *node = &search->path.at[search->path.count - 1];
  const Word *row = rows_at(hypotheses, node->hypothesis);
  if (node->point != NONE) {
    sample_remove(search->sample, node->point);
    bit_set(closed_points(search, !bit_get(row, node->point)), node->point);
  }
  if (!find_refuting_points(search, node->hypothesis)) {
    pop_node(search);
    return DIMSAT_OK;
  }
  node->point = bits_next(search->points, hypotheses->words, 0);
  sample_add(search->sample, example_of(node->point, !bit_get(row, node->point)));
  return visit_sample(search, node->agreeing);
}

static Status search_samples(AfpSearch *search) {
  const Class *cls = search->analysis->cls;
  Arena *arena = search->arena;
  search->hypotheses = NEW(arena, size_t, cls->hypotheses.count);
  search->points = NEW(arena, Word, cls->words);
  if (!search->hypotheses || !search->points) return DIMSAT_NO_MEMORY;
  for (size_t h = 0; h < cls->hypotheses.count; h++) search->hypotheses[h] = h;
  TRY(hitting_new(arena, cls->points, &search->hitting));
  TRY(sample_new(arena, cls->points, &search->sample));
  for (int label = 0; label < 2; label++)
    TRY(rows_new(arena, cls->points, 1, &search->closed[label]));

  TRY(visit_sample(search, cls->hypotheses.count));
  while (search->path.count && !goal_is_reached(search)) {
    TRY(run_poll(arena->run));
    TRY(take_next_branch(search));
  }
  /* Reaching the goal may have cut the last packing short, even if no branch is left. */
  if (!goal_is_reached(search)) result_cap(search->analysis, search->result, search->best);
  return DIMSAT_OK;
}

static Status find_subclass(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  const Class *cls = analysis->cls;
  if (!result->witness.subclass) TRY(keep_pair(analysis, result));
  bool lower_matters = value_floor(result->lower) >= goal.floor;
  AfpSearch search = {.analysis = analysis,
                      .result = result,
                      .goal = goal,
                      .arena = scratch,
                      .best = lower_matters ? result->lower : value_of(goal.floor),
                      .subclass = NEW(scratch, Word, words_for(cls->targets.count))};
  if (!search.subclass) return DIMSAT_NO_MEMORY;
  TRY(rows_new(scratch, cls->points, cls->targets.count, &search.disagreements));
  /* In a shard, the upper bound on sdim would hold for that shard alone. */
  if (cls->points > AFP_FEW_POINTS && !analysis->shard.count) TRY(start_from_consistency(&search));
  return goal_is_reached(&search) ? DIMSAT_OK : search_samples(&search);
}

/* ---- The measure */

/* 1 <= afp <= min(K, max(2, the breadth of a widest sample that H does not fit)). */
static void bound(const Class *cls, Result *result) {
  size_t widest = class_h_is_everything(cls) ? 0 : cls->points;
  result->lower = value_of(1);
  result->upper = value_of((int64_t)MIN(cls->targets.count, MAX(2, widest)));
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_subclass, analysis, goal, result);
}

static size_t count_sharing(const Rows *targets, const Word *subclass, Example example) {
  size_t sharing = 0;
  FOR_EACH_BIT (c, subclass, words_for(targets->count))
    sharing += bit_get(rows_at(targets, c), example_point(example)) == example_label(example);
  return sharing;
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  const Witness *witness = &result->witness;
  if (!witness->subclass) return value_compare(result->lower, value_of(1)) == 0;
  size_t size = bits_count(witness->subclass, words_for(cls->targets.count));
  if (size < 2) return false;
  Sample opposites;
  if (sample_new(scratch, cls->points, &opposites)) return false;
  bool has_both_labels = false;
  FOR_EACH_BIT (e, witness->fingerprints, words_for(2 * cls->points)) {
    Example fingerprint = (Example)e;
    size_t sharing = count_sharing(&cls->targets, witness->subclass, fingerprint);
    Value ratio = {(int64_t)size, (int64_t)sharing};
    if (value_compare(ratio, result->lower) < 0) return false;
    has_both_labels |= bit_get(opposites.support, example_point(fingerprint));
    sample_add(opposites, fingerprint ^ 1);
  }
  return has_both_labels || !class_h_fits(cls, opposites);
}

static const Inequality AFP_INEQUALITIES[] = {
    {.lesser = &SPH, .greater = &AFP}, {.lesser = &AFP, .greater = &LC_EQ}, {0}};

const Measure AFP = {
    .name = "afp",
    .summary = "approximate fingerprint number",
    .group = MEASURES_OF_QUERIES,
    .cost = 75,
    .depends_on_h = true,
    .may_be_fraction = true,
    .inequalities = AFP_INEQUALITIES,
    .bound = bound,
    .narrow = narrow,
    .legend = {.subclass = "subclass",
               .fingerprints = "fingerprints, of which every hypothesis has one"},
    .check = check,
};
