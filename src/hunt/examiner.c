#include "hunt/hunt.h"

#include <math.h>

enum { NAMED_LABELS = 400 };

static void close_arena(void *arena) { arena_close(arena); }

Status examiners_new(Hunt *hunt, Run *run, size_t count, unsigned threads, Examiner **out) {
  Examiner *examiners = *out = NEW(hunt->arena, Examiner, count);
  if (!examiners) return DIMSAT_NO_MEMORY;
  for (Examiner *examiner = examiners; examiner < examiners + count; examiner++) {
    examiner->run = run_child(run, 0);
    examiner->run.settings.threads = threads;
    examiner->arena = arena_open(&examiner->run);
    TRY(arena_defer(hunt->arena, close_arena, &examiner->arena));
    TRY(evaluator_new(&examiner->arena, hunt->claim, &examiner->evaluator));
  }
  return DIMSAT_OK;
}

static Status blame_class(Run *run, const Class *cls, Status status) {
  Arena arena = arena_open(run);
  const char *text = "";
  size_t shown = MIN(cls->hypotheses.count, NAMED_LABELS / (cls->points + 1));
  for (size_t i = 0; text && i < shown; i++) {
    const char *row = row_text(&arena, rows_at(&cls->hypotheses, i), cls->points);
    const char *before = i == cls->targets.count ? "} with the further hypotheses {"
                         : i                     ? ", "
                                                 : "";
    text = row ? arena_print(&arena, "%s%s%s", text, before, row) : NULL;
  }
  if (text)
    run_fail(run, status, "on the class {%s%s}: %s", text,
             shown < cls->hypotheses.count ? " ..." : "", dimsat_message(run));
  arena_close(&arena);
  return status;
}

/* Positive where the node is true and negative where it is false: about how far the sides of its
 * comparisons would have to move to change that. NaN for a comparison that is undefined. */
static Status margin_of(Evaluator *evaluator, const Node *node, double *out) {
  if (op_is_comparison(node->op)) {
    Status status = evaluator_settle(evaluator, node, NULL);
    if (stopped_early(status) || status == DIMSAT_BUG) return status;
    const Interval *difference = &evaluator->calculator.values[node->index];
    double distance = status || !difference->known ? NAN : fabs(mpq_get_d(difference->lower)) + 0.5;
    *out = calculator_sign(&evaluator->calculator, node) == VERDICT_TRUE ? distance : -distance;
    return DIMSAT_OK;
  }
  double left, right = NAN;
  TRY(margin_of(evaluator, node->left, &left));
  if (node->right) TRY(margin_of(evaluator, node->right, &right));
  if (node->op == OP_NOT || node->op == OP_IMPLIES) left = -left;
  /* Where both sides have to change, their distances add up. */
  bool both = node->op == OP_AND ? left < 0 && right < 0 : left > 0 && right > 0;
  *out = both ? left + right : node->op == OP_AND ? fmin(left, right) : fmax(left, right);
  return DIMSAT_OK;
}

Status examine(Examiner *examiner, Candidate candidate, Verdict *verdict, double *margin) {
  Class cls = class_view(&candidate.rows, candidate.targets, false);
  Analysis analysis = analysis_open(&examiner->run, &cls);
  Evaluator *evaluator = examiner->evaluator;
  Status status = evaluator_decide(evaluator, &analysis, verdict);
  if (!status) examiner->classes++, examiner->ties += !*verdict;
  if (!status && margin && *verdict != VERDICT_FALSE)
    status = margin_of(evaluator, evaluator->calculator.claim->root, margin);
  analysis_close(&analysis);
  return status && !stopped_early(status) ? blame_class(&examiner->run, &cls, status) : status;
}

void hunt_count(Hunt *hunt, const Examiner *examiners, size_t count) {
  for (size_t i = 0; i < count; i++) {
    hunt->classes += examiners[i].classes;
    hunt->ties += examiners[i].ties;
  }
}

Status hunt_keep(Hunt *hunt, Candidate candidate) {
  Rows rows;
  TRY(rows_new(hunt->arena, candidate.rows.width, candidate.rows.count, &rows));
  bits_copy(rows.bits, candidate.rows.bits, rows.count * rows.words);
  arena_release(hunt->arena, hunt->found.rows.bits);
  hunt->found = (Candidate){rows, candidate.targets};
  return DIMSAT_OK;
}
