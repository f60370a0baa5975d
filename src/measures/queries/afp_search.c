/* A node is a sample that H fits. It must refute one chosen hypothesis, and has a branch for each
 * way to. A finished branch is closed below its siblings, with its orbit. A sample is dropped once
 * one of its examples is no longer the only one against some hypothesis (Murakami and Uno).
 *
 * Every thread walks the top of the tree, which does not depend on the best ratio, and so numbers
 * its cubes alike. Each takes the next number that nobody has. */
#include "measures/queries/afp_search.h"

#include "base/pace.h"
#include "base/pool.h"
#include "base/tuning/queries.h"
#include "class/stabiliser_chain.h"
#include "measures/queries/packing.h"
#include "search/hitting.h"

typedef struct {
  Analysis *analysis;
  Goal goal;
  pthread_mutex_t lock; /* of the result */
  Result *result;
  Rows columns; /* of the hypotheses */
  const Group *group;
  atomic_size_t next_cube;
  atomic_bool has_failed;
} AfpProblem;

typedef struct {
  size_t hypothesis; /* the chosen one */
  size_t point;      /* where the current branch refutes it; NONE before the first */
} AfpNode;

typedef struct {
  AfpProblem *problem;
  const Class *cls;
  Arena *arena;
  Pace pace;
  Value best; /* the ratio to beat, which may lag behind the result */
  bool is_done;

  Rows disagreements; /* by target, with the sample being packed */
  Word *subclass;     /* the targets that the packing chose */

  Sample sample;
  VECTOR(AfpNode) path;
  /* By the breadth of the sample: the hypotheses that disagree with it nowhere, and just once. */
  Rows agreeing, once;
  /* The examples that finished branches have dealt with. By label, a row of points for the way
   * into the root, and then one for each node of the path. */
  Rows closed[2];
  StabiliserChain *chain; /* NULL without symmetry */
  HittingSolver *hitting;
  Word *points; /* room for a set of them */
  size_t cubes_seen, own_cube;
} AfpSearch;

/* ---- The result */

/* Only greater ratios matter. */
static Value ratio_to_beat(const Result *result, Goal goal) {
  return value_floor(result->lower) >= goal.floor ? result->lower : value_of(goal.floor);
}

static void catch_up(AfpSearch *search) {
  AfpProblem *problem = search->problem;
  pthread_mutex_lock(&problem->lock);
  const Result *result = problem->result;
  search->best = ratio_to_beat(result, problem->goal);
  search->is_done = result_meets(result, problem->goal) || problem->has_failed;
  pthread_mutex_unlock(&problem->lock);
}

static void offer_packing(AfpSearch *search, Sample sample) {
  AfpProblem *problem = search->problem;
  const Class *cls = search->cls;
  pthread_mutex_lock(&problem->lock);
  if (value_compare(search->best, problem->result->lower) > 0) {
    Witness *witness = &problem->result->witness;
    bits_copy(witness->subclass, search->subclass, words_for(cls->targets.count));
    bits_clear(witness->fingerprints, words_for(2 * cls->points));
    FOR_EACH_BIT (x, sample.support, cls->words)
      bit_set(witness->fingerprints, sample_example(sample, x) ^ 1);
    result_raise(problem->analysis, problem->result, search->best);
  }
  pthread_mutex_unlock(&problem->lock);
  catch_up(search);
}

/* ---- Packing */

static Status search_open(Arena *arena, AfpProblem *problem, AfpSearch *search) {
  const Class *cls = problem->analysis->cls;
  *search = (AfpSearch){.problem = problem,
                        .cls = cls,
                        .arena = arena,
                        .subclass = NEW(arena, Word, words_for(cls->targets.count))};
  if (!search->subclass) return DIMSAT_NO_MEMORY;
  catch_up(search);
  return rows_new(arena, cls->points, cls->targets.count, &search->disagreements);
}

/* If each target disagrees with d of the sample's b examples, no ratio is over b / d. */
static Status pack_sample(AfpSearch *search, Sample sample) {
  const Rows *targets = &search->cls->targets;
  size_t fewest = NONE;
  for (size_t c = 0; c < targets->count; c++) {
    const Word *target = rows_at(targets, c);
    Word *disagreement = rows_at(&search->disagreements, c);
    for (size_t w = 0; w < targets->words; w++)
      disagreement[w] = sample_disagreements(sample, target, w);
    fewest = MIN(fewest, bits_count(disagreement, targets->words));
  }
  Value most = value_of_fraction((int64_t)sample_breadth(sample, targets->words), (int64_t)fewest);
  while (!search->is_done && value_compare(search->best, most) < 0) {
    bool found;
    TRY(packing_beat(search->arena->run, &search->disagreements, &search->best, search->subclass,
                     &found));
    if (!found) break;
    offer_packing(search, sample);
  }
  return DIMSAT_OK;
}

Status afp_pack_sample(Analysis *analysis, Goal goal, Sample sample, Result *result) {
  AfpProblem problem = {
      .analysis = analysis, .goal = goal, .lock = PTHREAD_MUTEX_INITIALIZER, .result = result};
  AfpSearch search;
  Arena arena = arena_open(analysis->run);
  Status status = search_open(&arena, &problem, &search);
  if (!status) status = pack_sample(&search, sample);
  arena_close(&arena);
  return status;
}

/* ---- Tests of a sample */

/* For the sample, whose last example this is. */
static Status count_disagreements(AfpSearch *search, Example last) {
  size_t breadth = search->path.count;
  TRY(rows_reserve(search->arena, &search->agreeing, breadth + 1));
  TRY(rows_reserve(search->arena, &search->once, breadth + 1));
  const Word *were_agreeing = rows_at(&search->agreeing, breadth - 1);
  const Word *were_once = rows_at(&search->once, breadth - 1);
  Word *agreeing = rows_at(&search->agreeing, breadth);
  Word *once = rows_at(&search->once, breadth);
  const Word *column = rows_at(&search->problem->columns, example_point(last));
  for (size_t w = 0, words = search->once.words; w < words; w++) {
    Word against = word_with_label(column[w], !example_label(last));
    agreeing[w] = were_agreeing[w] & ~against;
    once[w] = (were_once[w] & ~against) | (were_agreeing[w] & against);
  }
  return pace_spend(&search->pace, search->arena->run, breadth * search->once.words);
}

static bool needs_every_example(const AfpSearch *search) {
  const Word *once = rows_at(&search->once, search->path.count);
  size_t words = search->once.words;
  FOR_EACH_BIT (x, search->sample.support, search->cls->words) {
    const Word *column = rows_at(&search->problem->columns, x);
    bool opposite = !bit_get(search->sample.labels, x);
    size_t w = 0;
    while (w < words && !(once[w] & word_with_label(column[w], opposite))) w++;
    if (w == words) return false;
  }
  return true;
}

static Status has_small_certificate(AfpSearch *search, bool *found) {
  const Rows *targets = &search->cls->targets;
  *found = false;
  TRY(pace_spend(&search->pace, search->arena->run, targets->count * targets->words));
  if (rows_fit(targets, search->sample) != NONE) return DIMSAT_OK;
  hitting_clear(search->hitting);
  TRY(hitting_add_disagreements(search->hitting, targets, search->sample, NONE));
  return hitting_within(search->hitting, (size_t)value_floor(search->best), search->points, found);
}

/* Counts a cube, and says whether it is this thread's. */
static bool takes_cube(AfpSearch *search) {
  if (search->own_cube < search->cubes_seen) search->own_cube = search->problem->next_cube++;
  return search->cubes_seen++ == search->own_cube;
}

/* ---- The tree */

/* The points where this label is closed at the end of the path. */
static Word *closed_points(const AfpSearch *search, bool label) {
  return rows_at(&search->closed[label], search->path.count);
}

/* Sets `points` to those at which the sample may still refute the hypothesis, and counts them. */
INLINE size_t find_refuting_points(AfpSearch *search, size_t hypothesis) {
  const Class *cls = search->cls;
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

/* Makes the sample a node, which branches on the hypothesis with the fewest ways to be refuted. It
 * starts with what is closed above it. */
HOT static Status push_node(AfpSearch *search, const Word *agreeing) {
  AfpNode node = {.point = NONE};
  size_t fewest_ways = NONE;
  FOR_EACH_BIT (h, agreeing, search->agreeing.words) {
    search->pace.work += search->cls->words;
    size_t ways = find_refuting_points(search, h);
    if (!ways) return DIMSAT_OK;
    if (ways >= fewest_ways) continue;
    fewest_ways = ways;
    node.hypothesis = h;
  }
  for (int label = 0; label < 2; label++) {
    bits_copy(search->points, closed_points(search, label), search->cls->words);
    TRY(rows_push(search->arena, &search->closed[label], search->points));
  }
  return PUSH(search->arena, search->path, node);
}

static void pop_node(AfpSearch *search) {
  search->path.count--;
  for (int label = 0; label < 2; label++) search->closed[label].count--;
}

/* Drops the sample, packs it, or makes it a node. */
static Status visit_sample(AfpSearch *search) {
  size_t breadth = search->path.count;
  if (!needs_every_example(search)) return DIMSAT_OK;
  const Word *agreeing = rows_at(&search->agreeing, breadth);
  bool is_leaf = bits_next(agreeing, search->agreeing.words, 0) == NONE;
  if (!is_leaf && breadth < AFP_CUBE_BREADTH) return push_node(search, agreeing);
  if (breadth <= AFP_CUBE_BREADTH && !takes_cube(search)) return DIMSAT_OK;
  bool useless;
  catch_up(search);
  TRY(has_small_certificate(search, &useless));
  if (useless) return DIMSAT_OK;
  return is_leaf ? pack_sample(search, search->sample) : push_node(search, agreeing);
}

static Status close_orbit(AfpSearch *search, Example finished) {
  const Example *orbits = NULL;
  if (search->chain) TRY(stabiliser_chain_orbits(search->chain, search->path.count - 1, &orbits));
  bit_set(closed_points(search, example_label(finished)), example_point(finished));
  for (Example other = 0; orbits && other < 2 * search->cls->points; other++)
    if (orbits[other] == orbits[finished])
      bit_set(closed_points(search, example_label(other)), example_point(other));
  return DIMSAT_OK;
}

/* Closes the last node's current branch, and enters its next or else leaves the node. */
static Status take_next_branch(AfpSearch *search) {
  const Rows *hypotheses = &search->cls->hypotheses;
  size_t depth = search->path.count - 1;
  AfpNode *node = &search->path.at[depth];
  if (node->point != NONE) {
    TRY(close_orbit(search, sample_example(search->sample, node->point)));
    sample_remove(search->sample, node->point);
  }
  if (!find_refuting_points(search, node->hypothesis)) {
    pop_node(search);
    return DIMSAT_OK;
  }
  node->point = bits_next(search->points, hypotheses->words, 0);
  bool label = bit_get(rows_at(hypotheses, node->hypothesis), node->point);
  Example refutation = example_of(node->point, !label);
  sample_add(search->sample, refutation);
  if (search->chain) stabiliser_chain_decide(search->chain, depth, refutation);
  TRY(count_disagreements(search, refutation));
  return visit_sample(search);
}

static Status walk(Arena *arena, AfpProblem *problem) {
  const Class *cls = problem->analysis->cls;
  AfpSearch search;
  TRY(search_open(arena, problem, &search));
  search.points = NEW(arena, Word, cls->words);
  if (!search.points) return DIMSAT_NO_MEMORY;
  TRY(hitting_new(arena, cls->points, &search.hitting));
  TRY(sample_new(arena, cls->points, &search.sample));
  TRY(rows_new(arena, cls->hypotheses.count, 1, &search.agreeing));
  TRY(rows_new(arena, cls->hypotheses.count, 1, &search.once));
  bits_fill(search.agreeing.bits, cls->hypotheses.count);
  for (int label = 0; label < 2; label++)
    TRY(rows_new(arena, cls->points, 1, &search.closed[label]));
  if (problem->group->count)
    TRY(stabiliser_chain_new(arena, problem->group, FIX_EXAMPLES, cls->points, &search.chain));
  search.own_cube = problem->next_cube++;

  TRY(visit_sample(&search));
  while (search.path.count && !search.is_done) TRY(take_next_branch(&search));
  return DIMSAT_OK;
}

static Status walk_on_thread(void *context, unsigned worker) {
  (void)worker;
  AfpProblem *problem = context;
  Arena arena = arena_open(problem->analysis->run);
  Status status = walk(&arena, problem);
  arena_close(&arena);
  if (status) problem->has_failed = true;
  return status;
}

Status afp_search_samples(Analysis *analysis, Goal goal, Result *result) {
  const Class *cls = analysis->cls;
  AfpProblem problem = {
      .analysis = analysis, .goal = goal, .lock = PTHREAD_MUTEX_INITIALIZER, .result = result};
  unsigned threads = cls->points > AFP_FEW_POINTS ? analysis->run->settings.threads : 1;
  TRY(analysis_symmetry(analysis, result->measure, &problem.group));
  Arena arena = arena_open(analysis->run);
  Status status = rows_transpose(&arena, &cls->hypotheses, &problem.columns);
  if (!status) status = pool_run(threads, walk_on_thread, &problem);
  arena_close(&arena);
  /* Reaching the goal may have cut a packing short, even if no branch is left. */
  if (status || result_meets(result, goal)) return status;
  result_cap(analysis, result, ratio_to_beat(result, goal));
  return DIMSAT_OK;
}
