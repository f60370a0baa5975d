/* The extended teaching dimension. The search labels one point after another, and turns back once
 * the sample holds a specifying set (a part that at most one target fits) no wider than the best.
 * It then jumps back over every point that is not in that set. */
#include "measures/analysis.h"
#include "measures/narrowing.h"
#include "measures/targets.h"
#include "search/hitting.h"

/* Targets this many disagreements behind the runner-up no longer steer the search. */
enum { HORIZON = 3 };

typedef struct {
  size_t point;
  bool flipped;
} Step;

typedef struct {
  Analysis *analysis;
  Result *result;
  Arena *arena;
  const Rows *targets;
  HittingSolver *hitting;
  size_t best;
  Sample sample;
  Word *reason; /* points whose labels alone make a labelling no harder than the best */
  Word *spare;
  Rows reasons; /* by step: the reason from before its flip */
  Step *steps;
  size_t depth;
  size_t *misses; /* by target: its disagreements with the sample */
  size_t *ones;   /* by point */
} Walk;

/* Returns the nearest target, and the disagreements of the next nearest. */
HOT static size_t count_misses(Walk *walk, size_t *runner_up) {
  size_t nearest = 0, fewest = NONE;
  *runner_up = NONE;
  for (size_t c = 0; c < walk->targets->count; c++) {
    size_t misses = 0;
    for (size_t w = 0; w < walk->targets->words; w++)
      misses += word_count((rows_at(walk->targets, c)[w] ^ walk->sample.labels[w]) &
                           walk->sample.support[w]);
    walk->misses[c] = misses;
    *runner_up = MIN(*runner_up, MAX(misses, fewest));
    if (misses < fewest) fewest = misses, nearest = c;
  }
  return nearest;
}

static Status pose(Walk *walk, Sample sample, size_t spared) {
  hitting_clear(walk->hitting);
  return hitting_add_disagreements(walk->hitting, walk->targets, sample, spared);
}

/* Looks for `limit` points of the sample that some target fits, and no other. */
static Status spare_another(Walk *walk, size_t limit, bool *found) {
  size_t words = walk->targets->words;
  /* One more point rules out that target too, or else it fits the sample and was spared before. */
  TRY(pose(walk, walk->sample, NONE));
  TRY(hitting_within(walk->hitting, limit + 1, walk->spare, found));
  if (!*found) return DIMSAT_OK;
  *found = false;
  for (size_t c = 0; c < walk->targets->count && !*found; c++) {
    for (size_t w = 0; w < words; w++)
      walk->spare[w] =
          walk->sample.support[w] & ~(rows_at(walk->targets, c)[w] ^ walk->sample.labels[w]);
    TRY(run_poll(walk->arena->run));
    TRY(pose(walk, (Sample){walk->spare, walk->sample.labels}, c));
    TRY(hitting_within(walk->hitting, limit, walk->reason, found));
  }
  return DIMSAT_OK;
}

/* Finds a reason for a total sample, after raising the best to its value if that is greater.
 * Sparing another target than the nearest saves at most one point. */
static Status judge_labelling(Walk *walk, size_t nearest) {
  size_t size;
  TRY(pose(walk, walk->sample, nearest));
  TRY(hitting_smallest(walk->hitting, walk->best, walk->reason, &size));
  bool saved = false;
  if (size > walk->best) TRY(spare_another(walk, size - 1, &saved));
  if (size - saved <= walk->best) return DIMSAT_OK;
  walk->best = size - saved;
  Witness *witness = &walk->result->witness;
  TRY(witness_keep(walk->analysis, &witness->certificate,
                   (Sample){walk->reason, walk->sample.labels}));
  TRY(witness_keep(walk->analysis, &witness->sample, walk->sample));
  result_raise(walk->analysis, walk->result, value_of((int64_t)walk->best));
  return DIMSAT_OK;
}

/* Sets `ones` to the weight of the near targets with a 1, and returns the weight of them all. */
static size_t weigh_labels(Walk *walk, size_t runner_up) {
  size_t total = 0;
  memset(walk->ones, 0, walk->targets->width * sizeof *walk->ones);
  for (size_t c = 0; c < walk->targets->count; c++) {
    if (walk->misses[c] >= runner_up + HORIZON) continue;
    size_t weight = word_bit(2 * (runner_up + HORIZON - MAX(walk->misses[c], runner_up)));
    total += weight;
    for (size_t w = 0; w < walk->targets->words; w++)
      for (Word rest = rows_at(walk->targets, c)[w] & ~walk->sample.support[w]; rest;
           rest &= rest - 1)
        walk->ones[w * WORD_BITS + word_first(rest)] += weight;
  }
  return total;
}

/* Takes the point on which the near targets differ most, with the label that most of them have. */
static void step_down(Walk *walk, size_t runner_up) {
  size_t total = weigh_labels(walk, runner_up), point = NONE, most = 0;
  for (size_t x = 0; x < walk->targets->width; x++) {
    size_t rarer = MIN(walk->ones[x], total - walk->ones[x]);
    if (!bit_get(walk->sample.support, x) && (point == NONE || rarer > most))
      point = x, most = rarer;
  }
  sample_add(walk->sample, example_of(point, 2 * walk->ones[point] > total));
  walk->steps[walk->depth++] = (Step){point, false};
}

/* Goes back to the last step in the reason whose other label is untried, and flips it. */
static Status step_back(Walk *walk) {
  size_t words = walk->targets->words;
  for (; walk->depth; walk->depth--) {
    Step *step = &walk->steps[walk->depth - 1];
    if (bit_get(walk->reason, step->point) && !step->flipped) {
      step->flipped = true;
      bit_flip(walk->sample.labels, step->point);
      return rows_push(walk->arena, &walk->reasons, walk->reason);
    }
    const Word *earlier = step->flipped ? rows_at(&walk->reasons, --walk->reasons.count) : NULL;
    if (bit_get(walk->reason, step->point) && earlier)
      for (size_t w = 0; w < words; w++) walk->reason[w] |= earlier[w];
    bit_clear(walk->reason, step->point);
    sample_remove(walk->sample, step->point);
  }
  return DIMSAT_OK;
}

static Status visit(Walk *walk) {
  size_t runner_up, nearest = count_misses(walk, &runner_up);
  bool done = walk->depth == walk->targets->width;
  if (done) {
    TRY(judge_labelling(walk, nearest));
  } else if (runner_up) {
    TRY(pose(walk, walk->sample, nearest));
    TRY(hitting_within(walk->hitting, walk->best, walk->reason, &done));
  }
  if (done) return step_back(walk);
  step_down(walk, runner_up);
  return DIMSAT_OK;
}

/* The target with the most neighbours, or the majority vote, is often the hardest labelling. */
static Status try_likely_labellings(Walk *walk, Goal goal) {
  size_t words = walk->targets->words, hub, runner_up;
  TRY(targets_hub(walk->analysis, &hub));
  size_t total = weigh_labels(walk, 0);
  bits_fill(walk->sample.support, walk->targets->width);
  bits_copy(walk->sample.labels, rows_at(walk->targets, hub), words);
  TRY(judge_labelling(walk, hub));
  for (size_t x = 0; x < walk->targets->width; x++)
    bit_put(walk->sample.labels, x, 2 * walk->ones[x] > total);
  if (!result_meets(walk->result, goal)) TRY(judge_labelling(walk, count_misses(walk, &runner_up)));
  bits_clear(walk->sample.support, words);
  bits_clear(walk->sample.labels, words);
  return DIMSAT_OK;
}

static Status find_hardest(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  const Class *cls = analysis->cls;
  Walk walk = {.analysis = analysis,
               .result = result,
               .arena = scratch,
               .targets = &cls->targets,
               .best = least_open(result, goal),
               .reason = NEW(scratch, Word, cls->words),
               .spare = NEW(scratch, Word, cls->words),
               .reasons = rows_empty(cls->points),
               .steps = NEW(scratch, Step, cls->points),
               .misses = NEW(scratch, size_t, cls->targets.count),
               .ones = NEW(scratch, size_t, cls->points)};
  if (!walk.reason || !walk.spare || !walk.steps || !walk.misses || !walk.ones)
    return DIMSAT_NO_MEMORY;
  TRY(sample_new(scratch, cls->points, &walk.sample));
  TRY(hitting_new(scratch, cls->points, &walk.hitting));
  TRY(try_likely_labellings(&walk, goal));
  while (!result_meets(result, goal)) {
    TRY(run_poll(analysis->run));
    TRY(visit(&walk));
    if (!walk.depth) result_cap(analysis, result, value_of((int64_t)walk.best));
  }
  return DIMSAT_OK;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_hardest, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  (void)scratch;
  Sample labelling = result->witness.sample, part = result->witness.certificate;
  if (!labelling.support) return !result->lower.numerator;
  size_t fitting = 0;
  for (size_t c = 0; c < cls->targets.count; c++)
    fitting += sample_agrees(part, rows_at(&cls->targets, c), cls->words);
  return sample_breadth(labelling, cls->words) == cls->points &&
         sample_within(part, labelling, cls->words) && fitting <= 1 &&
         (int64_t)sample_breadth(part, cls->words) == result->lower.numerator;
}

static const Inequality XTD_INEQUALITIES[] = {
    {.lesser = &XTD, .greater = &LC_MQ}, {.lesser = &XTD, .greater = &STAR}, {0}};

const Measure XTD = {
    .name = "xtd",
    .summary = "extended teaching dimension",
    .group = MEASURES_OF_TEACHING,
    .cost = 60,
    .inequalities = XTD_INEQUALITIES,
    .bound = bound_by_examples,
    .narrow = narrow,
    .legend = {.sample = "labelling", .certificate = "narrowest part that at most one target fits"},
    .check = check,
};
