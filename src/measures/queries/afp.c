/* The fingerprint number. Any two targets give 2. For more, the rare examples of the subclass hold
 * no point twice, and every hypothesis has one: their opposites are a sample that H does not fit.
 * So the search runs through such samples, and for each packs the targets' disagreements with it.
 *
 * Each target disagrees with a certificate somewhere, so some example of it is missed by a share of
 * at least 1 / breadth of any subclass. A sample with a narrow certificate is thus of no use. */
#include "measures/analysis.h"
#include "measures/narrowing.h"
#include "measures/queries/packing.h"
#include "measures/targets.h"
#include "search/hitting.h"

/* On so few points the search is as quick as sph and sdim, which otherwise give it a start. */
enum { FEW_POINTS = 8 };

typedef struct {
  size_t agreeing; /* hypotheses */
  size_t refuted;  /* the one whose refutations are tried in turn */
  size_t point;    /* the one being tried, or NONE */
} Level;

typedef struct {
  Analysis *analysis;
  Result *result;
  Goal goal;
  Arena *arena;
  Value best;
  HittingSolver *hitting;
  Rows disagreements;
  Word *subclass, *spare;
  Sample sample;
  size_t *order; /* of the hypotheses; a level's come first */
  VECTOR(Level) levels;
  Rows closed; /* for each level two rows: the points that may not get a 0, and a 1 */
} Hunt;

static Value lowest_terms(Value value) {
  int64_t divisor = value.numerator;
  for (int64_t other = value.denominator; other;) {
    int64_t rest = divisor % other;
    divisor = other;
    other = rest;
  }
  return (Value){value.numerator / divisor, value.denominator / divisor};
}

/* Makes an empty witness for the caller to fill in. */
static Status claim(Analysis *analysis, Result *result, Value lower) {
  Witness *witness = &result->witness;
  size_t targets = words_for(analysis->cls->targets.count);
  size_t examples = words_for(2 * analysis->cls->points);
  if (!witness->subclass) witness->subclass = NEW(&analysis->arena, Word, targets + examples);
  if (!witness->subclass) return DIMSAT_NO_MEMORY;
  witness->fingerprints = witness->subclass + targets;
  bits_clear(witness->subclass, targets + examples);
  result_raise(analysis, result, lowest_terms(lower));
  return DIMSAT_OK;
}

static Status claim_pair(Analysis *analysis, Result *result) {
  const Rows *targets = &analysis->cls->targets;
  size_t x = 0;
  while (bit_get(rows_at(targets, 0), x) == bit_get(rows_at(targets, 1), x)) x++;
  TRY(claim(analysis, result, value_of(2)));
  bits_fill(result->witness.subclass, 2);
  bit_set(result->witness.fingerprints, example_of(x, false));
  bit_set(result->witness.fingerprints, example_of(x, true));
  return DIMSAT_OK;
}

/* Finds the best subclass for a sample that H does not fit. */
static Status pack_sample(Hunt *hunt, Sample sample) {
  const Rows *targets = &hunt->analysis->cls->targets;
  Witness *witness = &hunt->result->witness;
  for (size_t c = 0; c < targets->count; c++)
    for (size_t w = 0; w < targets->words; w++)
      rows_at(&hunt->disagreements, c)[w] =
          (rows_at(targets, c)[w] ^ sample.labels[w]) & sample.support[w];
  Value breadth = value_of((int64_t)sample_breadth(sample, targets->words));
  while (!result_meets(hunt->result, hunt->goal) && value_compare(hunt->best, breadth) < 0) {
    bool found;
    TRY(packing_beat(hunt->arena->run, &hunt->disagreements, &hunt->best, hunt->subclass, &found));
    if (!found) break;
    TRY(claim(hunt->analysis, hunt->result, hunt->best));
    bits_copy(witness->subclass, hunt->subclass, words_for(targets->count));
    FOR_EACH_BIT (x, sample.support, targets->words)
      bit_set(witness->fingerprints, sample_example(sample, x) ^ 1);
  }
  return DIMSAT_OK;
}

static Status start_from(Hunt *hunt, const Measure *measure) {
  if (result_meets(hunt->result, hunt->goal)) return DIMSAT_OK;
  Status status = analysis_narrow(hunt->analysis, measure, hunt->goal);
  if (status && !stopped_early(status)) return status;
  const Result *other = analysis_result(hunt->analysis, measure);
  if (measure == &SDIM)
    result_cap(hunt->analysis, hunt->result, value_of(MAX(2, other->upper.numerator)));
  if (other->witness.sample.support) TRY(pack_sample(hunt, other->witness.sample));
  return status;
}

static Status has_narrow_certificate(Hunt *hunt, bool *found) {
  const Class *cls = hunt->analysis->cls;
  *found = false;
  if (rows_fit(&cls->targets, hunt->sample) != NONE) return DIMSAT_OK;
  hitting_clear(hunt->hitting);
  TRY(hitting_add_disagreements(hunt->hitting, &cls->targets, hunt->sample, NONE));
  return hitting_within(hunt->hitting, (size_t)(hunt->best.numerator / hunt->best.denominator),
                        hunt->spare, found);
}

/* Sets `spare` to the points at which the top level may still refute the hypothesis. */
static size_t open_refuters(Hunt *hunt, size_t hypothesis) {
  size_t words = hunt->closed.words;
  const Word *row = rows_at(&hunt->analysis->cls->hypotheses, hypothesis);
  const Word *no_zero = rows_at(&hunt->closed, hunt->closed.count - 2), *no_one = no_zero + words;
  bits_fill(hunt->spare, hunt->closed.width);
  for (size_t w = 0; w < words; w++)
    hunt->spare[w] &= ~hunt->sample.support[w] & ~((row[w] & no_zero[w]) | (~row[w] & no_one[w]));
  return bits_count(hunt->spare, words);
}

/* Deals with the sample: drops it, packs it, or starts a level below it. */
static Status enter(Hunt *hunt, size_t candidates) {
  const Rows *hypotheses = &hunt->analysis->cls->hypotheses;
  bool useless;
  TRY(has_narrow_certificate(hunt, &useless));
  if (useless) return DIMSAT_OK;
  Level level = {.point = NONE};
  for (size_t i = 0, fewest = NONE; i < candidates; i++) {
    size_t h = hunt->order[i];
    if (!sample_agrees(hunt->sample, rows_at(hypotheses, h), hypotheses->words)) continue;
    hunt->order[i] = hunt->order[level.agreeing];
    hunt->order[level.agreeing++] = h;
    size_t open = open_refuters(hunt, h);
    if (!open) return DIMSAT_OK;
    if (open < fewest) fewest = open, level.refuted = h;
  }
  if (!level.agreeing) return pack_sample(hunt, hunt->sample);
  for (int label = 0; label < 2; label++) {
    bits_copy(hunt->spare, rows_at(&hunt->closed, hunt->closed.count - 2), hypotheses->words);
    TRY(rows_push(hunt->arena, &hunt->closed, hunt->spare));
  }
  return PUSH(hunt->arena, hunt->levels, level);
}

static Status search(Hunt *hunt) {
  const Rows *hypotheses = &hunt->analysis->cls->hypotheses;
  hunt->order = NEW(hunt->arena, size_t, hypotheses->count);
  if (!hunt->order) return DIMSAT_NO_MEMORY;
  for (size_t h = 0; h < hypotheses->count; h++) hunt->order[h] = h;
  TRY(hitting_new(hunt->arena, hypotheses->width, &hunt->hitting));
  TRY(sample_new(hunt->arena, hypotheses->width, &hunt->sample));
  TRY(rows_new(hunt->arena, hypotheses->width, 2, &hunt->closed));
  TRY(enter(hunt, hypotheses->count));
  while (hunt->levels.count) {
    if (result_meets(hunt->result, hunt->goal)) return DIMSAT_OK;
    TRY(run_poll(hunt->arena->run));
    Level *level = &hunt->levels.at[hunt->levels.count - 1];
    const Word *row = rows_at(hypotheses, level->refuted);
    if (level->point != NONE) {
      sample_remove(hunt->sample, level->point);
      bit_set(rows_at(&hunt->closed, hunt->closed.count - 1 - bit_get(row, level->point)),
              level->point);
    }
    if (open_refuters(hunt, level->refuted)) {
      level->point = bits_next(hunt->spare, hypotheses->words, 0);
      sample_add(hunt->sample, example_of(level->point, !bit_get(row, level->point)));
      TRY(enter(hunt, level->agreeing));
    } else {
      hunt->levels.count--;
      hunt->closed.count -= 2;
    }
  }
  /* Meeting a ceiling may have cut the last packing short. */
  if (!result_meets(hunt->result, hunt->goal))
    result_cap(hunt->analysis, hunt->result, lowest_terms(hunt->best));
  return DIMSAT_OK;
}

static Status find_subclass(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  const Class *cls = analysis->cls;
  if (!result->witness.subclass) TRY(claim_pair(analysis, result));
  Hunt hunt = {.analysis = analysis,
               .result = result,
               .goal = goal,
               .arena = scratch,
               .best = value_compare(result->lower, value_of(goal.floor)) > 0
                           ? result->lower
                           : value_of(goal.floor),
               .subclass = NEW(scratch, Word, words_for(cls->targets.count)),
               .spare = NEW(scratch, Word, cls->words)};
  if (!hunt.subclass || !hunt.spare) return DIMSAT_NO_MEMORY;
  TRY(rows_new(scratch, cls->points, cls->targets.count, &hunt.disagreements));
  if (cls->points > FEW_POINTS && !analysis->shard.count) {
    Status status = start_from(&hunt, &SPH);
    if (!status || stopped_early(status)) status = start_from(&hunt, &SDIM);
    TRY(status);
  }
  return result_meets(result, goal) ? DIMSAT_OK : search(&hunt);
}

static void bound(const Class *cls, Result *result) {
  size_t count = cls->targets.count;
  size_t widest = class_h_is_everything(cls) ? 0 : cls->points;
  result->lower = value_of(1);
  result->upper = value_of((int64_t)MIN(count, MAX(2, widest)));
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_subclass, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  const Witness *witness = &result->witness;
  if (!witness->subclass) return !value_compare(result->lower, value_of(1));
  size_t words = words_for(cls->targets.count), size = bits_count(witness->subclass, words);
  Sample opposite;
  bool both_labels = false;
  if (size < 2 || sample_new(scratch, cls->points, &opposite)) return false;
  FOR_EACH_BIT (e, witness->fingerprints, words_for(2 * cls->points)) {
    int64_t share = 0;
    FOR_EACH_BIT (c, witness->subclass, words)
      share += bit_get(rows_at(&cls->targets, c), e / 2) == e % 2;
    if (value_compare((Value){(int64_t)size, share}, result->lower) < 0) return false;
    both_labels |= bit_get(opposite.support, e / 2);
    sample_add(opposite, (Example)e ^ 1);
  }
  return both_labels || !class_h_fits(cls, opposite);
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
