/* The search labels one point after another. It turns back once the sample holds a specifying set
 * no wider than the best, because every labelling that extends the sample holds it too. The points
 * of that set are the reason for turning back, and the search jumps over every decision that is not
 * in it (Prosser's conflict-directed backjumping). When both labels of a point have failed, the
 * union of their reasons, less that point, is the reason for the decisions above.
 *
 * Every thread walks the whole tree, but a cube is searched only by the first to reach it. The
 * others take the reason that it found, or until then all the cube's points: the search is over
 * only when every thread is done, and by then that is a reason too. */
#include "measures/teaching/xtd.h"

#include "base/pool.h"
#include "base/tuning/teaching.h"
#include "measures/incumbent.h"
#include "measures/targets.h"
#include "measures/teaching/xtd_specifier.h"

typedef enum { XTD_CUBE_FREE, XTD_CUBE_TAKEN, XTD_CUBE_DONE } XtdCubeState;

/* A decision depends only on the sample, so a cube is known by which of its decisions are flipped.
 */
typedef struct {
  Incumbent hardest;
  Run run;                           /* of the threads, and halted by a failure */
  _Atomic XtdCubeState *cube_states; /* NULL while there is one thread */
  Rows cube_reasons;
} XtdProblem;

typedef struct {
  size_t point;
  bool flipped; /* it has its second label */
} XtdDecision;

typedef struct {
  XtdProblem *problem;
  Arena *arena;
  const Rows *targets;
  Specifier specifier;
  Pace pace;

  Sample sample;
  XtdDecision *decisions;
  size_t depth;
  Word *reason;       /* points whose labels alone make a labelling no harder than the best */
  Rows first_reasons; /* for each flipped decision, why its first label failed */
  size_t cube;        /* that it has taken and is in; or NONE */
  bool exhausted;

  size_t *votes_for_one; /* by point */
  Word *part_labels;
} XtdSearch;

/* Finds a reason for the labelling just surveyed, and offers it. */
static Status judge_labelling(XtdSearch *search) {
  Incumbent *hardest = &search->problem->hardest;
  Sample part = {search->reason, search->part_labels};
  size_t breadth;
  TRY(specifier_narrowest(&search->specifier, incumbent_best(hardest), search->reason, &breadth));
  sample_from_row(part, search->sample.labels, search->reason, search->targets->words);
  return incumbent_offer_certified(hardest, search->sample, part);
}

/* ---- One thread's walk */

/* The near targets vote on the label of each open point. Returns the weight of all their votes. */
static size_t count_votes(XtdSearch *search) {
  const Rows targets = *search->targets;
  size_t *votes_for_one = search->votes_for_one;
  const size_t *misses = search->specifier.misses;
  size_t runner_up = search->specifier.runner_up_misses;
  size_t horizon = runner_up + XTD_HORIZON;
  size_t total = 0;
  memset(votes_for_one, 0, targets.width * sizeof *votes_for_one);
  for (size_t c = 0; c < targets.count; c++) {
    if (misses[c] >= horizon) continue;
    size_t nearness = horizon - MAX(misses[c], runner_up);
    size_t weight = word_bit(XTD_WEIGHT_BITS_PER_MISS * nearness);
    total += weight;
    const Word *row = rows_at(&targets, c);
    for (size_t w = 0; w < targets.words; w++)
      for (Word rest = row[w] & ~search->sample.support[w]; rest; rest &= rest - 1)
        votes_for_one[w * WORD_BITS + word_first(rest)] += weight;
  }
  return total;
}

static bool majority_label(const XtdSearch *search, size_t point, size_t total_votes) {
  return 2 * search->votes_for_one[point] > total_votes;
}

/* Takes the point on which the near targets differ most, with the label that most of them have. */
static void decide(XtdSearch *search) {
  size_t total = count_votes(search);
  size_t point = NONE;
  size_t largest_minority = 0;
  for (size_t x = 0; x < search->targets->width; x++) {
    if (bit_get(search->sample.support, x)) continue;
    size_t minority = MIN(search->votes_for_one[x], total - search->votes_for_one[x]);
    if (point != NONE && minority <= largest_minority) continue;
    point = x;
    largest_minority = minority;
  }
  sample_add(search->sample, example_of(point, majority_label(search, point, total)));
  search->decisions[search->depth++] = (XtdDecision){.point = point, .flipped = false};
}

static void finish_cube(XtdSearch *search) {
  XtdProblem *problem = search->problem;
  bits_copy(rows_at(&problem->cube_reasons, search->cube), search->reason, search->targets->words);
  problem->cube_states[search->cube] = XTD_CUBE_DONE;
  search->cube = NONE;
}

/* Goes back to the last decision in the reason whose other label is untried, and flips it. */
static Status backjump(XtdSearch *search) {
  for (; search->depth; search->depth--) {
    if (search->depth == XTD_CUBE_DEPTH && search->cube != NONE) finish_cube(search);
    XtdDecision *decision = &search->decisions[search->depth - 1];
    bool in_reason = bit_get(search->reason, decision->point);
    if (in_reason && !decision->flipped) {
      decision->flipped = true;
      bit_flip(search->sample.labels, decision->point);
      return rows_push(search->arena, &search->first_reasons, search->reason);
    }
    if (decision->flipped) search->first_reasons.count--;
    if (in_reason) {
      const Word *first_reason = rows_at(&search->first_reasons, search->first_reasons.count);
      for (size_t w = 0; w < search->targets->words; w++) search->reason[w] |= first_reason[w];
      bit_clear(search->reason, decision->point);
    }
    sample_remove(search->sample, decision->point);
  }
  ASSERT_HOT(!bits_any(search->reason, search->targets->words));
  search->exhausted = true;
  return DIMSAT_OK;
}

/* If the cube is another thread's, it sets the reason and returns false. */
static bool take_cube(XtdSearch *search) {
  XtdProblem *problem = search->problem;
  size_t cube = 0;
  for (size_t i = 0; i < XTD_CUBE_DEPTH; i++) cube = 2 * cube + search->decisions[i].flipped;
  XtdCubeState state = XTD_CUBE_FREE;
  if (atomic_compare_exchange_strong(&problem->cube_states[cube], &state, XTD_CUBE_TAKEN)) {
    search->cube = cube;
    return true;
  }
  bool is_done = state == XTD_CUBE_DONE;
  const Word *reason = is_done ? rows_at(&problem->cube_reasons, cube) : search->sample.support;
  bits_copy(search->reason, reason, search->targets->words);
  return false;
}

static Status visit_sample(XtdSearch *search) {
  Specifier *specifier = &search->specifier;
  bool is_cube = search->depth == XTD_CUBE_DEPTH && search->problem->cube_states;
  if (is_cube && !take_cube(search)) return backjump(search);
  specifier_survey(specifier, search->sample);
  if (search->depth == search->targets->width) {
    TRY(judge_labelling(search));
    return backjump(search);
  }
  bool at_most_one_fits = specifier->runner_up_misses > 0;
  if (at_most_one_fits) {
    size_t best = incumbent_best(&search->problem->hardest);
    bool found;
    TRY(specifier_within(specifier, specifier->nearest, best, search->reason, &found));
    if (found) return backjump(search);
  }
  decide(search);
  return DIMSAT_OK;
}

static bool is_over(const XtdSearch *search) {
  return search->exhausted || incumbent_reached(&search->problem->hardest);
}

static Status walk(XtdSearch *search, size_t patience) {
  const Rows *targets = search->targets;
  while (!is_over(search) && search->pace.work < patience) {
    TRY(pace_spend(&search->pace, search->arena->run, targets->count * targets->width));
    TRY(visit_sample(search));
  }
  return DIMSAT_OK;
}

static Status open_search(Arena *arena, XtdProblem *problem, XtdSearch *search) {
  const Rows *targets = &problem->hardest.analysis->cls->targets;
  *search = (XtdSearch){.problem = problem,
                        .arena = arena,
                        .targets = targets,
                        .decisions = NEW(arena, XtdDecision, targets->width),
                        .reason = NEW(arena, Word, targets->words),
                        .first_reasons = rows_empty(targets->width),
                        .cube = NONE,
                        .votes_for_one = NEW(arena, size_t, targets->width),
                        .part_labels = NEW(arena, Word, targets->words)};
  if (arena->exhausted) return DIMSAT_NO_MEMORY;
  TRY(sample_new(arena, targets->width, &search->sample));
  return specifier_open(arena, targets, &search->specifier);
}

/* ---- The whole search */

/* The target with the most neighbours, or the majority vote, is often the hardest labelling. The
 * sample is empty before and after. */
static Status try_likely_labellings(XtdSearch *search) {
  const Rows *targets = search->targets;
  Sample sample = search->sample;
  size_t hub;
  TRY(targets_hub(search->problem->hardest.analysis, &hub));
  size_t total = count_votes(search);
  bits_fill(sample.support, targets->width);
  bits_copy(sample.labels, rows_at(targets, hub), targets->words);
  specifier_survey(&search->specifier, sample);
  TRY(judge_labelling(search));
  if (!is_over(search)) {
    for (size_t x = 0; x < targets->width; x++)
      bit_put(sample.labels, x, majority_label(search, x, total));
    specifier_survey(&search->specifier, sample);
    TRY(judge_labelling(search));
  }
  bits_clear(sample.support, targets->words);
  bits_clear(sample.labels, targets->words);
  return DIMSAT_OK;
}

static Status walk_on_thread(void *context, unsigned worker) {
  (void)worker;
  XtdProblem *problem = context;
  Arena arena = arena_open(&problem->run);
  XtdSearch search;
  Status status = open_search(&arena, problem, &search);
  if (!status) status = walk(&search, NONE);
  if (status) run_halt(&problem->run);
  arena_close(&arena);
  return status;
}

static Status walk_on_all_threads(Arena *scratch, XtdProblem *problem) {
  size_t cubes = word_bit(XTD_CUBE_DEPTH);
  problem->run = run_child(scratch->run, 0);
  problem->cube_states = NEW(scratch, _Atomic XtdCubeState, cubes);
  if (!problem->cube_states) return DIMSAT_NO_MEMORY;
  TRY(rows_new(scratch, problem->hardest.analysis->cls->points, cubes, &problem->cube_reasons));
  return pool_run(problem->run.settings.threads, walk_on_thread, problem);
}

/* A search that is long enough for threads starts again on them. */
Status xtd_search(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  assert(analysis->cls->targets.count >= 2);
  XtdProblem problem = {0};
  XtdSearch search;
  incumbent_open(&problem.hardest, analysis, goal, result, &result->witness.sample);
  TRY(open_search(scratch, &problem, &search));
  TRY(try_likely_labellings(&search));
  TRY(walk(&search, analysis->run->settings.threads > 1 ? XTD_WORK_BEFORE_THREADS : NONE));
  if (!is_over(&search)) TRY(walk_on_all_threads(scratch, &problem));
  incumbent_finish(&problem.hardest);
  return DIMSAT_OK;
}
