/* The least and the recursive teaching dimension. Both ask, for k = 1, 2, ..., which targets k
 * examples tell from the rest. td_min stops at the first. rtd peels them off and asks again:
 * removing targets makes no other harder, so the order does not matter, and what remains when none
 * is left to peel is a subclass whose td_min is over k. Whole orbits go at once, so that the
 * remainder keeps the symmetry. */
#include "base/pool.h"
#include "measures/table.h"
#include "measures/teaching.h"

typedef struct {
  Teaching teaching;
  const Neighbours *graph;
  Rows left;       /* the targets that remain */
  size_t *members; /* their indices in the class */
  size_t *degree;  /* by target: its neighbours among them */
  size_t *plan;    /* the others, in the order in which they went */
  size_t *trials;  /* the places in `left` of the leaders to try */
  bool *taught;    /* by leader */
  size_t limit;
  bool one_suffices;
  atomic_size_t found; /* a leader that was taught in this round, or NONE */
} Peeler;

static Status peeler_open(Arena *scratch, Analysis *analysis, Peeler *peeler) {
  const Rows *targets = &analysis->cls->targets;
  size_t count = targets->count;
  TRY(teaching_open(scratch, analysis, &peeler->teaching));
  TRY(shared_neighbours(analysis, &peeler->graph));
  TRY(rows_new(scratch, targets->width, count, &peeler->left));
  peeler->members = NEW(scratch, size_t, 4 * count);
  peeler->taught = NEW(scratch, bool, count);
  if (!peeler->members || !peeler->taught) return DIMSAT_NO_MEMORY;
  peeler->degree = peeler->members + count;
  peeler->plan = peeler->degree + count;
  peeler->trials = peeler->plan + count;
  bits_copy(peeler->left.bits, targets->bits, count * targets->words);
  for (size_t c = 0; c < count; c++) {
    peeler->members[c] = c;
    peeler->degree[c] = neighbour_count(peeler->graph, c);
  }
  return DIMSAT_OK;
}

static Status try_leader(void *context, unsigned worker, size_t item) {
  Peeler *peeler = context;
  if (peeler->one_suffices && peeler->found != NONE) return DIMSAT_OK;
  size_t place = peeler->trials[item], target = peeler->members[place];
  Hitter *hitter;
  TRY(teaching_pose(&peeler->teaching, worker, &peeler->left, place, &hitter));
  TRY(hitter_within(hitter, peeler->limit, rows_at(&peeler->teaching.sets, target),
                    &peeler->taught[target]));
  if (peeler->taught[target]) peeler->found = target;
  return DIMSAT_OK;
}

/* Finds the remaining leaders that `limit` examples teach. Each neighbour takes one of its own. */
static Status teach_round(Peeler *peeler, size_t limit) {
  size_t count = 0;
  peeler->limit = limit;
  peeler->found = NONE;
  if (!limit && peeler->left.count > 1) return DIMSAT_OK;
  for (size_t place = 0; place < peeler->left.count; place++) {
    size_t target = peeler->members[place];
    if (peeler->teaching.orbits->leader[target] == target && peeler->degree[target] <= limit)
      peeler->trials[count++] = place;
  }
  return pool_each(peeler->teaching.analysis->run, count, try_leader, peeler);
}

static void peel_taught(Peeler *peeler) {
  const Neighbours *graph = peeler->graph;
  Rows *left = &peeler->left;
  size_t kept = 0, gone = peeler->teaching.sets.count - left->count;
  for (size_t place = 0; place < left->count; place++) {
    size_t target = peeler->members[place];
    if (peeler->taught[peeler->teaching.orbits->leader[target]]) {
      peeler->plan[gone++] = target;
      for (size_t i = graph->first[target]; i < graph->first[target + 1]; i++)
        peeler->degree[graph->rows[i]]--;
    } else {
      bits_copy(rows_at(left, kept), rows_at(left, place), left->words);
      peeler->members[kept++] = target;
    }
  }
  left->count = kept;
}

/* ---- td_min */

/* Each step takes the rarest example, which at least halves the targets. So td_min and rtd are at
 * most log2 of their number. */
static Status teach_by_halving(Arena *scratch, Analysis *analysis, Result *result) {
  const Rows *columns;
  TRY(shared_columns(analysis, &columns));
  Word *left = NEW(scratch, Word, columns->words + analysis->cls->words);
  if (!left) return DIMSAT_NO_MEMORY;
  Word *points = left + columns->words;
  bits_fill(left, columns->width);
  int64_t size = 0;
  for (size_t count = columns->width; count > 1; size++) {
    size_t fewest = count, point = 0;
    Word flip = 0;
    for (size_t x = 0; x < columns->count; x++) {
      size_t ones = bits_count_common(left, rows_at(columns, x), columns->words);
      size_t rarer = MIN(ones, count - ones);
      if (rarer && rarer < fewest) fewest = rarer, point = x, flip = (rarer == ones) - (Word)1;
    }
    for (size_t w = 0; w < columns->words; w++) left[w] &= rows_at(columns, point)[w] ^ flip;
    bit_set(points, point);
    count = fewest;
    if (columns->words > 1) TRY(run_poll(analysis->run));
  }
  TRY(lessons_keep_one(analysis, result, bits_next(left, columns->words, 0), points));
  result_cap(analysis, result, value_of(size));
  /* If one example could single out a target, it was the rarest. */
  result_raise(analysis, result, value_of(MIN(size, 2)));
  return DIMSAT_OK;
}

static Status find_easiest(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  if (!result->witness.lessons.count) TRY(teach_by_halving(scratch, analysis, result));
  Peeler peeler = {.one_suffices = true};
  if (!result_meets(result, goal)) TRY(peeler_open(scratch, analysis, &peeler));
  while (!result_meets(result, goal)) {
    int64_t limit = MAX(result->lower.numerator, goal.floor);
    Status status = teach_round(&peeler, (size_t)limit);
    if (peeler.found == NONE) {
      TRY(status);
      result_raise(analysis, result, value_of(limit + 1));
      continue;
    }
    const Word *points = rows_at(&peeler.teaching.sets, peeler.found);
    TRY(lessons_keep_one(analysis, result, peeler.found, points));
    result_cap(analysis, result, value_of((int64_t)bits_count(points, analysis->cls->words)));
  }
  return DIMSAT_OK;
}

static Status narrow_td_min(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_easiest, analysis, goal, result);
}

static bool check_td_min(Arena *scratch, const Class *cls, const Result *result) {
  return lessons_check(scratch, cls, result, TAUGHT_ALONE);
}

const Measure TD_MIN = {.name = "td_min",
                        .summary = "teaching dimension of the easiest target",
                        .bound = bound_by_halving,
                        .narrow = narrow_td_min,
                        .check = check_td_min};

/* ---- rtd */

static Status keep_remainder(const Peeler *peeler, Result *result, int64_t lower) {
  Analysis *analysis = peeler->teaching.analysis;
  size_t words = words_for(analysis->cls->targets.count);
  Word **subclass = &result->witness.subclass;
  if (!*subclass) *subclass = NEW(&analysis->arena, Word, words);
  if (!*subclass) return DIMSAT_NO_MEMORY;
  bits_clear(*subclass, words);
  for (size_t place = 0; place < peeler->left.count; place++)
    bit_set(*subclass, peeler->members[place]);
  result_raise(analysis, result, value_of(lower));
  return DIMSAT_OK;
}

static Status find_plan(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  size_t count = analysis->cls->targets.count;
  Peeler peeler = {0};
  TRY(peeler_open(scratch, analysis, &peeler));
  /* The whole class is a subclass too. */
  Value easiest = analysis_result(analysis, &TD_MIN)->lower;
  if (value_compare(easiest, result->lower) > 0)
    TRY(keep_remainder(&peeler, result, easiest.numerator));
  while (peeler.left.count) {
    int64_t limit = MAX(result->lower.numerator, goal.floor);
    if (limit >= goal.ceiling || (result_exact(result) && count > WITNESS_LIMIT)) return DIMSAT_OK;
    TRY(teach_round(&peeler, (size_t)limit));
    if (peeler.found == NONE)
      TRY(keep_remainder(&peeler, result, limit + 1));
    else
      peel_taught(&peeler);
  }
  Status status = DIMSAT_OK;
  if (count <= WITNESS_LIMIT) status = lessons_spread(scratch, analysis, &peeler.teaching.sets);
  if (count <= WITNESS_LIMIT && !status)
    status = lessons_keep(analysis, result, peeler.plan, count, &peeler.teaching.sets);
  result_cap(analysis, result, value_of((int64_t)peeler.limit));
  return status;
}

static Status narrow_rtd(Analysis *analysis, Goal goal, Result *result) {
  /* A plan from a looser goal must not outlive a better upper bound. */
  if (!result_meets(result, goal)) lessons_drop(analysis, result);
  return narrow_with_scratch(find_plan, analysis, goal, result);
}

static bool check_rtd(Arena *scratch, const Class *cls, const Result *result) {
  const Witness *witness = &result->witness;
  return (!witness->lessons.count || witness->lessons.count == cls->targets.count) &&
         (witness->subclass || !result->lower.numerator) &&
         lessons_check(scratch, cls, result, TAUGHT_IN_ORDER);
}

const Measure RTD = {.name = "rtd",
                     .summary = "recursive teaching dimension",
                     .bound = bound_by_halving,
                     .narrow = narrow_rtd,
                     .check = check_rtd};
