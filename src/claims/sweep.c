/* max_subdomain, from its definition. It tries the whole domain, where many measures are largest,
 * and then the subdomains by increasing size, so that a witness is as small as it can be. */
#include "claims/evaluator.h"

/* The next set of the same size in colexicographic order, or else the first with one more. */
static void next_subset(Word *set, size_t points) {
  size_t words = words_for(points), first = bits_next(set, words, 0), end = first;
  while (end < points && bit_get(set, end)) bit_clear(set, end++);
  if (end < points) bit_set(set, end);
  size_t low = end < points ? end - first - 1 : (end - first) % points + 1;
  for (size_t x = 0; x < low; x++) bit_set(set, x);
}

static Status blame_subdomain(Run *run, const Class *part, Status status) {
  Arena arena = arena_open(run);
  const char *names = part->point_names[0];
  for (size_t x = 1; names && x < MIN(part->points, 20); x++)
    names = arena_print(&arena, "%s,%s", names, part->point_names[x]);
  if (names)
    run_fail(run, status, "on the subdomain %s%s: %s", names, part->points > 20 ? ",..." : "",
             dimsat_message(run));
  arena_close(&arena);
  return status;
}

/* Leaves the value in the inner evaluator. */
static Status try_subdomain(Evaluator *evaluator, const Node *node, const Sweep *sweep) {
  Run run = run_child(evaluator->analysis->run, 0);
  Class *part;
  TRY(class_restrict(&run, evaluator->analysis->cls, sweep->subdomain, &part));
  Analysis analysis = analysis_open(&run, part);
  evaluator_start(evaluator->inner, &analysis, node->left);
  Status status = evaluator_settle(evaluator->inner, node->left,
                                   sweep->witness ? evaluator->best[node->index].lower : NULL);
  if (status == DIMSAT_INVALID) blame_subdomain(&run, part, status);
  analysis_close(&analysis);
  dimsat_class_free(part);
  return status;
}

static Status begin(Evaluator *evaluator, Sweep *sweep) {
  const Class *cls = evaluator->analysis->cls;
  if (!evaluator->inner)
    TRY(evaluator_new(evaluator->arena, evaluator->calculator.claim, &evaluator->inner));
  sweep->subdomain = NEW(&evaluator->analysis->arena, Word, 2 * cls->words);
  if (!sweep->subdomain) return DIMSAT_NO_MEMORY;
  bits_fill(sweep->subdomain, cls->points);
  return DIMSAT_OK;
}

/* Returns whether the lower bound rose. */
static bool keep_largest(Sweep *sweep, Interval *best, const Interval *found, size_t words) {
  bool rose = !sweep->witness || !found->known || mpq_cmp(found->lower, best->lower) > 0;
  if (!sweep->witness || mpq_cmp(found->upper, best->upper) > 0) mpq_set(best->upper, found->upper);
  if (!rose) return false;
  mpq_set(best->lower, found->lower);
  best->known = found->known;
  sweep->witness = sweep->subdomain + words;
  bits_copy(sweep->witness, sweep->subdomain, words);
  return true;
}

Status sweep_advance(Evaluator *evaluator, const Node *node) {
  const Class *cls = evaluator->analysis->cls;
  Sweep *sweep = &evaluator->sweeps[node->index];
  Interval *best = &evaluator->best[node->index],
           *value = &evaluator->calculator.values[node->index];
  if (!sweep->subdomain) TRY(begin(evaluator, sweep));
  for (bool rose = false; !rose && !sweep->finished;) {
    TRY(run_poll(evaluator->analysis->run));
    run_state(evaluator->analysis->run, "subdomains of %zu of the %zu points",
              bits_count(sweep->subdomain, cls->words), cls->points);
    TRY(try_subdomain(evaluator, node, sweep));
    rose = keep_largest(sweep, best, &evaluator->inner->calculator.values[node->left->index],
                        cls->words);
    next_subset(sweep->subdomain, cls->points);
    sweep->finished = bits_count(sweep->subdomain, cls->words) == cls->points || !best->known ||
                      (value->known && mpq_cmp(best->lower, value->upper) >= 0);
  }
  mpq_set(value->lower, best->lower);
  if (sweep->finished) interval_copy(value, best);
  return DIMSAT_OK;
}
