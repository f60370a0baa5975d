/* A second evaluator computes the operand on each restriction, but only as far as it takes to see
 * that it is not above the largest so far. */
#include "claims/subdomains.h"

#include "base/pool.h"
#include "base/subsets.h"
#include "base/tuning/claims.h"
#include "claims/evaluator.h"
#include "measures/dual.h"

/* A message names at most this many points, so that its cause still fits. */
enum { NAMED_POINTS = 20 };

/* `duals` counts those around the node. */
static void reset_within(Evaluator *evaluator, const ClaimNode *node, size_t duals) {
  if (!node || !node->has_max_subdomain) return;
  duals += node->duals;
  reset_within(evaluator, node->left, duals);
  reset_within(evaluator, node->right, duals);
  if (node->op != OP_MAX_SUBDOMAIN) return;

  Calculator *calculator = &evaluator->calculator;
  const Class *cls = evaluator->analysis->cls;
  const ClaimNode *operand = node->left;
  FOR_EACH_BIT (index, &operand->variables, 1) {
    ClaimVariable variable = evaluator->claim->variables[index];
    variable.duals += duals;
    calculator->ranges[index] = range_on_subdomains(cls, variable);
  }
  calculator_enclose(calculator, operand);
  interval_copy(calculator_value(calculator, node), calculator_value(calculator, operand));
  SubdomainMaximum *maximum = &evaluator->maxima[node->index];
  *maximum = (SubdomainMaximum){.largest = maximum->largest};
}

void subdomains_reset(Evaluator *evaluator, const ClaimNode *node) {
  reset_within(evaluator, node, 0);
}

const ClaimNode *subdomains_unfinished(const Evaluator *evaluator, const ClaimNode *node) {
  if (!node || !node->has_max_subdomain) return NULL;
  if (node->op == OP_MAX_SUBDOMAIN) return evaluator->maxima[node->index].finished ? NULL : node;
  const ClaimNode *on_the_left = subdomains_unfinished(evaluator, node->left);
  return on_the_left ? on_the_left : subdomains_unfinished(evaluator, node->right);
}

/* The next set of the same size, or else the first of the next size. After the whole domain comes
 * the size 1. */
static void next_subdomain(Word *set, size_t points) {
  if (subset_next_of_size(set, points)) return;
  size_t words = words_for(points);
  size_t size = bits_count(set, words);
  bits_clear(set, words);
  bits_fill(set, size % points + 1);
}

/* Puts the subdomain before the message. */
static Status blame_subdomain(Run *run, const Class *restriction) {
  Arena arena = arena_open(run);
  const char *names = restriction->point_names[0];
  for (size_t x = 1; names && x < MIN(restriction->points, NAMED_POINTS); x++)
    names = arena_print(&arena, "%s,%s", names, restriction->point_names[x]);
  const char *more = restriction->points > NAMED_POINTS ? ",..." : "";
  Status status = DIMSAT_NO_MEMORY;
  if (names)
    status = run_fail(run, DIMSAT_INVALID, "on the subdomain %s%s: %s", names, more,
                      dimsat_message(run));
  arena_close(&arena);
  return status;
}

typedef struct {
  Run *run;
  const Class *cls;
  const Claim *claim;
  const ClaimNode *operand;
  SubdomainMaximum *maximum;
} SubdomainScan;

/* Leaves the operand's value in the second evaluator. */
static Status compute_on(SubdomainScan scan, const Word *subdomain, unsigned threads,
                         Evaluator *second) {
  const SubdomainMaximum *maximum = scan.maximum;
  Run run = run_child(scan.run, 0);
  run.settings.threads = threads;
  Class *restriction;
  TRY(class_restrict(&run, scan.cls, subdomain, &restriction));
  Analysis analysis = analysis_open(&run, restriction);
  const Extended *ignored = maximum->witness ? &maximum->largest->lower : NULL;
  evaluator_turn_to(second, &analysis, scan.operand);
  Status status = evaluator_compute(second, scan.operand, ignored);
  if (status == DIMSAT_INVALID) status = blame_subdomain(&run, restriction);
  analysis_close(&analysis);
  dimsat_class_free(restriction);
  return status;
}

/* The one allocation has room for `next` and then for the witness. */
static Status start(Evaluator *evaluator, const Class *cls, SubdomainMaximum *maximum) {
  if (!evaluator->for_subdomains)
    TRY(evaluator_new(evaluator->arena, evaluator->claim, &evaluator->for_subdomains));
  maximum->next = NEW(&evaluator->analysis->arena, Word, 2 * cls->words);
  if (!maximum->next) return DIMSAT_NO_MEMORY;
  bits_fill(maximum->next, cls->points);
  return DIMSAT_OK;
}

/* Takes in the value on `next`, and returns whether that is the new witness. An unknown value is,
 * since it makes the maximum unknown. */
static bool keep_largest(SubdomainMaximum *maximum, const Interval *found, size_t words) {
  Interval *largest = maximum->largest;
  bool first = !maximum->witness;
  if (first || extended_compare(&found->upper, &largest->upper) > 0)
    extended_set(&largest->upper, &found->upper);
  bool rises = first || !found->known || extended_compare(&found->lower, &largest->lower) > 0;
  if (!rises) return false;
  extended_set(&largest->lower, &found->lower);
  largest->known = found->known;
  maximum->witness = maximum->next + words;
  bits_copy(maximum->witness, maximum->next, words);
  return true;
}

/* ---- Passing over the subdomains that change nothing, on all threads */

typedef struct {
  SubdomainScan scan;
  Worker *workers;
  Rows subdomains;
  atomic_size_t first_that_matters; /* or else the last */
} SubdomainBatch;

static bool changes_nothing(const Interval *largest, const Interval *found) {
  if (!found->known || extended_compare(&found->lower, &largest->lower) > 0) return false;
  return extended_compare(&found->upper, &largest->upper) <= 0;
}

static Status test_subdomain(void *context, unsigned number, size_t index) {
  SubdomainBatch *batch = context;
  if (index >= batch->first_that_matters) return DIMSAT_OK;
  Worker *worker = &batch->workers[number];
  Evaluator *second = worker->state;
  if (!second) TRY(evaluator_new(&worker->arena, batch->scan.claim, &second));
  worker->state = second;
  Status status = compute_on(batch->scan, rows_at(&batch->subdomains, index), 1, second);
  if (stopped_early(status)) return status;
  const Interval *found = calculator_value(&second->calculator, batch->scan.operand);
  /* A fault matters, and is met again in its turn. */
  if (!status && changes_nothing(batch->scan.maximum->largest, found)) return DIMSAT_OK;
  size_t first = batch->first_that_matters;
  while (index < first && !atomic_compare_exchange_weak(&batch->first_that_matters, &first, index))
    continue;
  return DIMSAT_OK;
}

/* Takes the subdomains from `next` on that have its size. */
static Status list_batch(Arena *arena, SubdomainBatch *batch) {
  const Class *cls = batch->scan.cls;
  Word *subdomain = NEW(arena, Word, cls->words);
  if (!subdomain) return DIMSAT_NO_MEMORY;
  bits_copy(subdomain, batch->scan.maximum->next, cls->words);
  batch->subdomains = rows_empty(cls->points);
  for (bool is_more = true; is_more && batch->subdomains.count < SUBDOMAIN_BATCH;) {
    TRY(rows_push(arena, &batch->subdomains, subdomain));
    is_more = subset_next_of_size(subdomain, cls->points);
  }
  batch->first_that_matters = batch->subdomains.count - 1;
  return workers_new(arena, &batch->workers);
}

/* Moves `next` on. What matters is left to the caller, so the result is as on one thread. */
static Status pass_over_some(SubdomainScan scan) {
  Arena arena = arena_open(scan.run);
  SubdomainBatch batch = {.scan = scan};
  Status status = list_batch(&arena, &batch);
  if (!status) status = pool_each(arena.run, batch.subdomains.count, test_subdomain, &batch);
  if (!status)
    bits_copy(scan.maximum->next, rows_at(&batch.subdomains, batch.first_that_matters),
              batch.subdomains.words);
  arena_close(&arena);
  return status;
}

/* ---- One subdomain after another */

static bool cannot_rise(const Interval *largest, const Interval *on_every_subdomain) {
  if (!largest->known) return true;
  if (!on_every_subdomain->known) return false;
  return extended_compare(&largest->lower, &on_every_subdomain->upper) >= 0;
}

Status subdomains_advance(Evaluator *evaluator, const ClaimNode *max_subdomain) {
  Run *run = evaluator->analysis->run;
  TRY(analysis_make_duals(evaluator->analysis, max_subdomain->duals));
  const Class *cls = evaluator_analysis(evaluator, max_subdomain->duals)->cls;
  const ClaimNode *operand = max_subdomain->left;
  SubdomainMaximum *maximum = &evaluator->maxima[max_subdomain->index];
  Interval *value = calculator_value(&evaluator->calculator, max_subdomain);
  if (!maximum->next) TRY(start(evaluator, cls, maximum));
  SubdomainScan scan = {
      .run = run, .cls = cls, .claim = evaluator->claim, .operand = operand, .maximum = maximum};
  unsigned threads = run->settings.threads;

  bool rose = false;
  while (!rose && !maximum->finished) {
    TRY(run_poll(run));
    size_t size = bits_count(maximum->next, cls->words);
    run_state(run, "subdomains of %zu of the %zu points", size, cls->points);
    if (threads > 1 && maximum->witness) TRY(pass_over_some(scan));
    TRY(compute_on(scan, maximum->next, threads, evaluator->for_subdomains));
    const Interval *found = calculator_value(&evaluator->for_subdomains->calculator, operand);
    rose = keep_largest(maximum, found, cls->words);
    next_subdomain(maximum->next, cls->points);
    bool tried_all = bits_count(maximum->next, cls->words) == cls->points;
    maximum->finished = tried_all || cannot_rise(maximum->largest, value);
  }
  if (maximum->finished)
    interval_copy(value, maximum->largest);
  else
    extended_set(&value->lower, &maximum->largest->lower);
  return DIMSAT_OK;
}
