/* The extended teaching dimension: over all labellings of the domain, the greatest breadth of a
 * narrowest specifying set, which is a part of the labelling that at most one target fits.
 *
 * The search labels one point after another. It turns back once the sample holds a specifying set
 * no wider than the best, because every labelling that extends the sample holds it too. The points
 * of that set are the reason for turning back, and the search jumps over every decision that is not
 * in it (Prosser's conflict-directed backjumping). When both labels of a point have failed, the
 * union of their reasons, less that point, is the reason for the decisions above. */
#include "base/pace.h"
#include "base/tuning/teaching.h"
#include "measures/narrowing.h"
#include "measures/targets.h"
#include "search/hitting.h"

typedef struct {
  size_t point;
  bool flipped; /* it has its second label */
} XtdDecision;

typedef struct {
  Analysis *analysis;
  Result *result;
  Arena *arena;
  const Rows *targets;
  HittingSolver *hitting;
  Pace pace;
  size_t best; /* only harder labellings matter */

  Sample sample;
  XtdDecision *decisions;
  size_t depth;
  Word *reason;       /* points whose labels alone make a labelling no harder than the best */
  Rows first_reasons; /* for each flipped decision, why its first label failed */

  /* A miss is a disagreement with the sample. */
  size_t *misses;          /* by target */
  size_t nearest;          /* a target with the fewest */
  size_t runner_up_misses; /* the fewest of any other */
  size_t *votes_for_one;   /* by point */
  Word *points;            /* room for a set of them */
} XtdSearch;

HOT static void count_misses(XtdSearch *search) {
  const Rows targets = *search->targets;
  Sample sample = search->sample;
  size_t nearest = 0;
  size_t fewest = NONE;
  size_t second_fewest = NONE;
  for (size_t c = 0; c < targets.count; c++) {
    const Word *row = rows_at(&targets, c);
    size_t misses = 0;
    for (size_t w = 0; w < targets.words; w++)
      misses += word_count(sample_disagreements(sample, row, w));
    search->misses[c] = misses;
    second_fewest = MIN(second_fewest, MAX(misses, fewest));
    if (misses < fewest) {
      fewest = misses;
      nearest = c;
    }
  }
  search->nearest = nearest;
  search->runner_up_misses = second_fewest;
}

/* ---- Specifying sets */

/* Asks for points of the sample that rule out every target but the spared one, which may be NONE.
 */
static Status pose(XtdSearch *search, Sample sample, size_t spared) {
  hitting_clear(search->hitting);
  return hitting_add_disagreements(search->hitting, search->targets, sample, spared);
}

/* Looks for `limit` points of a labelling that some target fits and no other, as the new reason.
 * No such points spare the nearest target. */
static Status spare_another(XtdSearch *search, size_t limit, bool *found) {
  const Rows *targets = search->targets;
  Sample labelling = search->sample;
  /* If there are any, their target is not the labelling, so one more point rules it out too. */
  bool possible;
  *found = false;
  TRY(pose(search, labelling, NONE));
  TRY(hitting_within(search->hitting, limit + 1, search->points, &possible));
  if (!possible) return DIMSAT_OK;
  for (size_t c = 0; c < targets->count && !*found; c++) {
    TRY(pace_spend(&search->pace, search->arena->run, targets->count * targets->width));
    const Word *row = rows_at(targets, c);
    Sample agreement = {search->points, labelling.labels};
    for (size_t w = 0; w < targets->words; w++)
      agreement.support[w] = labelling.support[w] & ~sample_disagreements(labelling, row, w);
    TRY(pose(search, agreement, c));
    TRY(hitting_within(search->hitting, limit, search->reason, found));
  }
  return DIMSAT_OK;
}

/* The sample is a labelling, and the reason a narrowest specifying set of this breadth. */
static Status keep_labelling(XtdSearch *search, size_t breadth) {
  Analysis *analysis = search->analysis;
  const Class *cls = analysis->cls;
  Witness *witness = &search->result->witness;
  if (!witness->sample.support) {
    Sample labelling;
    Sample part;
    TRY(sample_new(&analysis->arena, cls->points, &labelling));
    TRY(sample_new(&analysis->arena, cls->points, &part));
    witness->sample = labelling;
    witness->certificate = part;
  }
  sample_copy(witness->sample, search->sample, cls->words);
  sample_from_row(witness->certificate, search->sample.labels, search->reason, cls->words);
  result_raise(analysis, search->result, value_of((int64_t)breadth));
  search->best = breadth;
  return DIMSAT_OK;
}

/* Finds a reason for a labelling, after raising the best to its value if that is greater.
 * Sparing another target than the nearest saves at most one point. */
static Status judge_labelling(XtdSearch *search, size_t nearest) {
  size_t breadth;
  TRY(pose(search, search->sample, nearest));
  TRY(hitting_smallest(search->hitting, search->best, search->reason, &breadth));
  assert(breadth != NONE);
  if (breadth <= search->best) return DIMSAT_OK;
  bool saves_a_point;
  TRY(spare_another(search, breadth - 1, &saves_a_point));
  if (saves_a_point) breadth--;
  return breadth > search->best ? keep_labelling(search, breadth) : DIMSAT_OK;
}

/* ---- The search */

/* The near targets vote on the label of each open point. Returns the weight of all their votes. */
static size_t count_votes(XtdSearch *search) {
  const Rows targets = *search->targets;
  size_t *votes_for_one = search->votes_for_one;
  size_t runner_up = search->runner_up_misses;
  size_t horizon = runner_up + XTD_HORIZON;
  size_t total = 0;
  memset(votes_for_one, 0, targets.width * sizeof *votes_for_one);
  for (size_t c = 0; c < targets.count; c++) {
    if (search->misses[c] >= horizon) continue;
    size_t nearness = horizon - MAX(search->misses[c], runner_up);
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

/* Goes back to the last decision in the reason whose other label is untried, and flips it. If there
 * is none, the depth ends at 0. */
static Status backjump(XtdSearch *search) {
  for (; search->depth; search->depth--) {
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
  return DIMSAT_OK;
}

static Status visit_sample(XtdSearch *search) {
  count_misses(search);
  if (search->depth == search->targets->width) {
    TRY(judge_labelling(search, search->nearest));
    return backjump(search);
  }
  bool at_most_one_fits = search->runner_up_misses > 0;
  if (at_most_one_fits) {
    bool found;
    TRY(pose(search, search->sample, search->nearest));
    TRY(hitting_within(search->hitting, search->best, search->reason, &found));
    if (found) return backjump(search);
  }
  decide(search);
  return DIMSAT_OK;
}

/* The target with the most neighbours, or the majority vote, is often the hardest labelling. The
 * sample is empty before and after. */
static Status try_likely_labellings(XtdSearch *search, Goal goal) {
  const Rows *targets = search->targets;
  Sample sample = search->sample;
  size_t hub;
  TRY(targets_hub(search->analysis, &hub));
  size_t total = count_votes(search);
  bits_fill(sample.support, targets->width);
  bits_copy(sample.labels, rows_at(targets, hub), targets->words);
  TRY(judge_labelling(search, hub));
  if (!result_meets(search->result, goal)) {
    for (size_t x = 0; x < targets->width; x++)
      bit_put(sample.labels, x, majority_label(search, x, total));
    count_misses(search);
    TRY(judge_labelling(search, search->nearest));
  }
  bits_clear(sample.support, targets->words);
  bits_clear(sample.labels, targets->words);
  return DIMSAT_OK;
}

static Status find_hardest(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  const Class *cls = analysis->cls;
  assert(cls->targets.count >= 2);
  XtdSearch search = {.analysis = analysis,
                      .result = result,
                      .arena = scratch,
                      .targets = &cls->targets,
                      .best = least_open(result, goal),
                      .decisions = NEW(scratch, XtdDecision, cls->points),
                      .reason = NEW(scratch, Word, cls->words),
                      .first_reasons = rows_empty(cls->points),
                      .misses = NEW(scratch, size_t, cls->targets.count),
                      .votes_for_one = NEW(scratch, size_t, cls->points),
                      .points = NEW(scratch, Word, cls->words)};
  if (scratch->exhausted) return DIMSAT_NO_MEMORY;
  TRY(sample_new(scratch, cls->points, &search.sample));
  TRY(hitting_new(scratch, cls->points, &search.hitting));
  TRY(try_likely_labellings(&search, goal));
  while (!result_meets(result, goal)) {
    TRY(pace_spend(&search.pace, analysis->run, cls->targets.count * cls->points));
    TRY(visit_sample(&search));
    bool exhausted = search.depth == 0;
    if (exhausted) result_cap(analysis, result, value_of((int64_t)search.best));
  }
  return DIMSAT_OK;
}

/* ---- The measure */

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_hardest, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  (void)scratch;
  Sample labelling = result->witness.sample;
  Sample part = result->witness.certificate;
  if (!labelling.support) return result->lower.numerator == 0;
  if (sample_breadth(labelling, cls->words) != cls->points) return false;
  if (!sample_within(part, labelling, cls->words)) return false;
  if ((int64_t)sample_breadth(part, cls->words) != result->lower.numerator) return false;
  size_t fitting = 0;
  for (size_t c = 0; c < cls->targets.count; c++)
    fitting += sample_agrees(part, rows_at(&cls->targets, c), cls->words);
  return fitting <= 1;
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
