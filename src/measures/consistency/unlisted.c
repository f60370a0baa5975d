/* A search from below is short if few of its leaves lie in H. If many do, it could drown in those
 * of small value. So it gives up, and the values are ruled out from the top down instead, from the
 * value with H = C, which no larger H exceeds. */
#include "measures/consistency/unlisted.h"

#include "base/random.h"
#include "base/tuning/unlisted.h"
#include "class/oracle.h"
#include "class/orbit.h"
#include "measures/consistency/outside.h"

typedef struct {
  Arena arena;
  Analysis *analysis;
  Result *result;
  const HypothesisOracle *oracle;
  ConsistencySearch *search;
  bool leaves_grow; /* a leaf that H fits may be part of a sample that counts */
  RowSet known;     /* C, and other hypotheses with their images; empty while there are none */

  /* Of the pass under way. */
  Incumbent incumbent;
  size_t most_fitted;   /* it gives up after so many leaves that H fits */
  atomic_size_t fitted; /* how many there were */

  pthread_mutex_t lock; /* for the rest */
  Rows recent;          /* the oracle's last hypotheses, in a ring */
  size_t answers;       /* how many it has given since they were last made known */
} UnlistedSearch;

/* ---- Asking the oracle */

static Rows recent_rows(const UnlistedSearch *unlisted) {
  return rows_slice(&unlisted->recent, 0, MIN(unlisted->answers, unlisted->recent.count));
}

static bool recent_row_fits(UnlistedSearch *unlisted, Sample sample) {
  pthread_mutex_lock(&unlisted->lock);
  Rows recent = recent_rows(unlisted);
  bool fits = rows_fit(&recent, sample) != NONE;
  pthread_mutex_unlock(&unlisted->lock);
  return fits;
}

static void remember_row(UnlistedSearch *unlisted, const Word *row) {
  Rows *recent = &unlisted->recent;
  pthread_mutex_lock(&unlisted->lock);
  bits_copy(rows_at(recent, unlisted->answers % recent->count), row, recent->words);
  unlisted->answers++;
  pthread_mutex_unlock(&unlisted->lock);
}

/* A sample that beats the incumbent unless H fits it. */
typedef struct {
  Sample sample, certificate;
  Word *row;      /* a hypothesis that fits it */
  Word *examples; /* those that it may yet take */
  HittingSolver *hitting;
  Sample spare;
} Contender;

static Status contender_open(Arena *scratch, const Class *cls, Sample sample, Sample certificate,
                             Contender *out) {
  *out = (Contender){.row = NEW(scratch, Word, cls->words)};
  if (!out->row) return DIMSAT_NO_MEMORY;
  TRY(sample_new(scratch, cls->points, &out->sample));
  TRY(sample_new(scratch, cls->points, &out->certificate));
  sample_copy(out->sample, sample, cls->words);
  sample_copy(out->certificate, certificate, cls->words);
  return DIMSAT_OK;
}

static Status prepare_to_grow(Arena *scratch, const Class *cls, Contender *contender) {
  contender->examples = NEW(scratch, Word, words_for(2 * cls->points));
  if (!contender->examples) return DIMSAT_NO_MEMORY;
  bits_fill(contender->examples, 2 * cls->points);
  TRY(sample_new(scratch, cls->points, &contender->spare));
  return hitting_new(scratch, cls->points, &contender->hitting);
}

/* Adds an example that refutes its hypothesis and completes no small certificate, if there is one.
 */
static Status refute_row(const UnlistedSearch *unlisted, Contender *contender, bool *has_grown) {
  const Class *cls = unlisted->analysis->cls;
  size_t best = incumbent_best(&unlisted->incumbent);
  size_t first = bits_hash(contender->row, cls->words) % cls->points; /* for variety */
  *has_grown = false;
  for (size_t i = 0; i < cls->points && !*has_grown; i++) {
    size_t x = (first + i) % cls->points;
    Example example = example_of(x, !bit_get(contender->row, x));
    if (bit_get(contender->sample.support, x) || !bit_get(contender->examples, example)) continue;
    bit_clear(contender->examples, example);
    sample_add(contender->sample, example);
    size_t breadth;
    TRY(find_narrowest_certificate(contender->hitting, cls, contender->sample, best,
                                   contender->spare, &breadth));
    *has_grown = breadth > best;
    if (*has_grown)
      sample_copy(contender->certificate, contender->spare, cls->words);
    else
      sample_remove(contender->sample, x);
  }
  return DIMSAT_OK;
}

/* Offers the sample unless H fits it. One that may grow does so for as long as it can, which either
 * takes it outside H or finds a hypothesis that fits much more than the leaf. */
static Status put_to_oracle(Arena *scratch, UnlistedSearch *unlisted, Sample sample,
                            Sample certificate, bool *fits) {
  const Class *cls = unlisted->analysis->cls;
  const HypothesisOracle *oracle = unlisted->oracle;
  Contender contender;
  TRY(contender_open(scratch, cls, sample, certificate, &contender));
  if (unlisted->leaves_grow) TRY(prepare_to_grow(scratch, cls, &contender));
  bool has_grown = false;
  do {
    TRY(oracle->fit(oracle, scratch->run, contender.sample, contender.row, fits));
    if (*fits && unlisted->leaves_grow) TRY(refute_row(unlisted, &contender, &has_grown));
  } while (*fits && has_grown);

  if (*fits) {
    remember_row(unlisted, contender.row);
    return DIMSAT_OK;
  }
  if (unlisted->result->measure->legend.sample_is_centre)
    return incumbent_offer(&unlisted->incumbent, sample.labels, sample.support);
  return incumbent_offer_certified(&unlisted->incumbent, contender.sample, contender.certificate);
}

/* A pass's LeafReferee. DIMSAT_INCOMPLETE ends the pass. */
static Status referee(void *context, Run *run, Sample sample, Sample certificate) {
  UnlistedSearch *unlisted = context;
  size_t value = sample_breadth(certificate, unlisted->analysis->cls->words);
  bool is_ruled_out = (int64_t)value > value_ceiling(unlisted->result->upper);
  if (is_ruled_out && !unlisted->leaves_grow) return DIMSAT_OK;
  bool fits = recent_row_fits(unlisted, sample);
  if (!fits) {
    Arena scratch = arena_open(run);
    Status status = put_to_oracle(&scratch, unlisted, sample, certificate, &fits);
    arena_close(&scratch);
    TRY(status);
  }
  /* A sample that has grown may show less than its leaf, which then is still to be settled. */
  if (value <= incumbent_best(&unlisted->incumbent)) return DIMSAT_OK;
  return ++unlisted->fitted < unlisted->most_fitted ? DIMSAT_OK : DIMSAT_INCOMPLETE;
}

/* ---- Passes */

static Status learn_recent_rows(UnlistedSearch *unlisted) {
  Arena *arena = &unlisted->arena;
  RowSet *known = &unlisted->known;
  const Rows *targets = &unlisted->analysis->cls->targets;
  for (size_t i = known->rows.count; i < targets->count; i++) {
    TRY(pace_step(arena->run, i, WORK_PER_LOOKUP));
    TRY(rowset_add(arena, known, rows_at(targets, i), NULL));
  }
  size_t first = known->rows.count;
  Rows recent = recent_rows(unlisted);
  for (size_t i = 0; i < recent.count; i++)
    TRY(rowset_add(arena, known, rows_at(&recent, i), NULL));
  unlisted->answers = 0;
  return orbits_close(arena, &unlisted->oracle->symmetry, permute_row, known, first,
                      known->rows.count + UNLISTED_IMAGE_WORDS / targets->words);
}

/* Looks for values above the goal's floor. Sets `is_whole` unless it has to be repeated. */
static Status run_pass(UnlistedSearch *unlisted, Goal goal, size_t most_fitted, bool *is_whole) {
  Analysis *analysis = unlisted->analysis;
  const Rows *targets = &analysis->cls->targets;
  if (unlisted->leaves_grow && unlisted->answers) TRY(learn_recent_rows(unlisted));
  const Rows *known = unlisted->known.rows.count ? &unlisted->known.rows : targets;
  Class searched = class_view(known, targets->count, false);
  incumbent_open_for_witness(&unlisted->incumbent, analysis, goal, unlisted->result);
  unlisted->most_fitted = most_fitted;
  unlisted->fitted = 0;
  ConsistencyTask task = {.cls = &searched,
                          .group = &unlisted->oracle->symmetry,
                          .incumbent = &unlisted->incumbent,
                          .referee = referee,
                          .referee_context = unlisted};
  Status status = DIMSAT_OK;
  if (!class_h_is_everything(&searched)) status = unlisted->search(analysis->run, &task);
  if (status && status != DIMSAT_INCOMPLETE) return status;
  *is_whole = !status && !(unlisted->leaves_grow && unlisted->fitted);
  if (*is_whole) incumbent_finish(&unlisted->incumbent);
  return DIMSAT_OK;
}

static Status cap_by_targets_alone(Analysis *analysis, Goal goal, Result *result) {
  const Rows *targets = &analysis->cls->targets;
  Class alone = class_view(targets, targets->count, false);
  Run silent = run_child(analysis->run, 0);
  Analysis inner = analysis_open(&silent, &alone);
  inner.call = analysis->call;
  goal.floor = (int64_t)least_open(result, goal);
  Status status = analysis_narrow(&inner, result->measure, goal);
  if (!status || stopped_early(status))
    result_cap(analysis, result, analysis_result(&inner, result->measure)->upper);
  analysis_close(&inner);
  return status;
}

static size_t open_values(const Result *result, Goal goal) {
  return most_open(result, goal) - least_open(result, goal);
}

static Status descend(UnlistedSearch *unlisted, Goal goal) {
  Result *result = unlisted->result;
  if (open_values(result, goal) > 1) TRY(cap_by_targets_alone(unlisted->analysis, goal, result));
  size_t most_fitted = unlisted->leaves_grow ? UNLISTED_LEAVES_PER_PASS : NONE;
  while (!result_meets(result, goal)) {
    size_t step = 1 + open_values(result, goal) / UNLISTED_STEP_DIVISOR;
    Goal top = {.floor = (int64_t)(most_open(result, goal) - step), .ceiling = goal.ceiling};
    bool is_whole;
    TRY(run_pass(unlisted, top, most_fitted, &is_whole));
  }
  return DIMSAT_OK;
}

static Status narrow_by_passes(UnlistedSearch *unlisted, Goal goal) {
  size_t points = unlisted->analysis->cls->points;
  TRY(rows_new(&unlisted->arena, points, UNLISTED_RECENT_ROWS, &unlisted->recent));
  bool is_whole;
  TRY(run_pass(unlisted, goal, UNLISTED_LEAVES_FROM_BELOW, &is_whole));
  return result_meets(unlisted->result, goal) ? DIMSAT_OK : descend(unlisted, goal);
}

static Status narrow_by_oracle(Analysis *analysis, ConsistencySearch *search, Goal goal,
                               Result *result) {
  if (outside_settled(analysis, goal, result)) return DIMSAT_OK;
  UnlistedSearch unlisted = {.arena = arena_open(analysis->run),
                             .analysis = analysis,
                             .result = result,
                             .oracle = analysis->cls->oracle,
                             .search = search,
                             .leaves_grow = search == search_sdim,
                             .known = rowset_empty(analysis->cls->points),
                             .lock = PTHREAD_MUTEX_INITIALIZER};
  Status status = narrow_by_passes(&unlisted, goal);
  arena_close(&unlisted.arena);
  return status;
}

/* ---- The measures */

/* Where H is nearly everything, a search would hardly come across a labelling outside it. */
static Status try_suspects(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  const Class *cls = analysis->cls;
  const HypothesisOracle *oracle = cls->oracle;
  if (outside_settled(analysis, goal, result) || result->witness.sample.support) return DIMSAT_OK;
  Sample labelling, certificate;
  HittingSolver *hitting;
  Word *row = NEW(scratch, Word, cls->words);
  if (!row) return DIMSAT_NO_MEMORY;
  TRY(sample_new(scratch, cls->points, &labelling));
  TRY(sample_new(scratch, cls->points, &certificate));
  TRY(hitting_new(scratch, cls->points, &hitting));
  bits_fill(labelling.support, cls->points);
  for (size_t i = 0; i < oracle->suspects.count; i++) {
    bits_copy(labelling.labels, rows_at(&oracle->suspects, i), cls->words);
    size_t breadth;
    TRY(find_narrowest_certificate(hitting, cls, labelling, 0, certificate, &breadth));
    if (breadth == NONE || (int64_t)breadth <= goal.floor) continue;
    bool fits;
    TRY(oracle->fit(oracle, scratch->run, labelling, row, &fits));
    if (!fits) return outside_offer(analysis, labelling, certificate, result);
  }
  return DIMSAT_OK;
}

Status cdim_narrow_unlisted(Analysis *analysis, Goal goal, Result *result) {
  result_cap(analysis, result, analysis_result(analysis, &SDIM)->upper);
  Arena scratch = arena_open(analysis->run);
  Status status = try_suspects(&scratch, analysis, goal, result);
  arena_close(&scratch);
  return status ? status : narrow_by_oracle(analysis, search_cdim, goal, result);
}

/* Total labellings are far fewer than samples, and the best of them is often the best of all. */
Status sdim_narrow_unlisted(Analysis *analysis, Goal goal, Result *result) {
  if (outside_settled(analysis, goal, result)) return DIMSAT_OK;
  Status status = analysis_narrow(analysis, &CDIM, goal);
  if (status && !stopped_early(status)) return status;
  TRY(outside_inherit(analysis, analysis_result(analysis, &CDIM), result));
  TRY(outside_inherit(analysis, analysis_result(analysis, &SPH), result));
  return status ? status : narrow_by_oracle(analysis, search_sdim, goal, result);
}

Status sph_narrow_unlisted(Analysis *analysis, Goal goal, Result *result) {
  return narrow_by_oracle(analysis, search_every_centre, goal, result);
}
