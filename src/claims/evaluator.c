/* Connectives go from left to right, and stop when they are decided. A comparison alternates
 * between asking the planner and doing what it says. */
#include "claims/evaluator.h"

#include "measures/dual.h"
#include "measures/inequalities.h"

Status evaluator_new(Arena *arena, const Claim *claim, Evaluator **out) {
  size_t nodes = claim->nodes.count;
  Evaluator *evaluator = NEW(arena, Evaluator, 1);
  NodeVisit *visits = NEW(arena, NodeVisit, nodes);
  SubdomainMaximum *maxima = NEW(arena, SubdomainMaximum, nodes);
  Interval *largest = intervals_new(arena, nodes);
  if (!evaluator || !visits || !maxima || !largest) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < nodes; i++) maxima[i].largest = &largest[i];
  *evaluator = (Evaluator){.arena = arena, .claim = claim, .visits = visits, .maxima = maxima};
  TRY(calculator_open(arena, claim, &evaluator->calculator));
  evaluator->planner = planner_open(arena, &evaluator->calculator);
  *out = evaluator;
  return DIMSAT_OK;
}

void evaluator_allow_inequalities(Evaluator *evaluator) {
  const Claim *claim = evaluator->claim;
  evaluator->uses_inequalities = claim->variable_count == 1 && !claim->root->has_max_subdomain;
}

void evaluator_turn_to(Evaluator *evaluator, Analysis *analysis, const ClaimNode *node) {
  evaluator->analysis = analysis;
  evaluator->calculator.run = analysis->run;
  subdomains_reset(evaluator, node);
}

Analysis *evaluator_analysis(const Evaluator *evaluator, size_t duals) {
  return analysis_after_duals(evaluator->analysis, duals);
}

static VariableRange known_range(const Evaluator *evaluator, ClaimVariable variable) {
  Analysis *analysis = evaluator_analysis(evaluator, variable.duals);
  if (!analysis) return range_on_duals(evaluator->analysis->cls, variable);
  if (!variable.measure) return range_on_class(analysis->cls, variable);
  if (evaluator->uses_inequalities) {
    ImpliedBounds implied = analysis_implied(analysis, variable.measure);
    return range_between(implied.lower, implied.upper);
  }
  const Result *result = analysis_result(analysis, variable.measure);
  return range_between(result->lower, result->upper);
}

void evaluator_read_ranges(Evaluator *evaluator, const ClaimNode *node) {
  FOR_EACH_BIT (index, &node->variables, 1)
    evaluator->calculator.ranges[index] =
        known_range(evaluator, evaluator->claim->variables[index]);
}

/* Those that the node's variables are about. */
static Status make_duals(Evaluator *evaluator, const ClaimNode *node) {
  FOR_EACH_BIT (index, &node->variables, 1)
    TRY(analysis_make_duals(evaluator->analysis, evaluator->claim->variables[index].duals));
  return DIMSAT_OK;
}

static Status narrow_variable(Evaluator *evaluator, ClaimVariable variable, Goal goal) {
  return analysis_narrow(evaluator_analysis(evaluator, variable.duals), variable.measure, goal);
}

/* After an early stop it plans once more, since the bounds may have moved far enough. */
static Status pursue(Evaluator *evaluator, PlanRequest request, DimsatVerdict *out) {
  if (evaluator->claim->has_dual) TRY(make_duals(evaluator, request.node));
  Status stop = DIMSAT_OK;
  for (;;) {
    const ClaimNode *unfinished = subdomains_unfinished(evaluator, request.node);
    request.subdomains_left = unfinished != NULL;
    evaluator_read_ranges(evaluator, request.node);
    PlanStep step;
    TRY(planner_next(&evaluator->planner, request, &step));
    *out = step.verdict;
    if (stop || step.action == PLAN_DONE) return stop;

    if (step.action == PLAN_NARROW)
      stop = narrow_variable(evaluator, step.variable, step.goal);
    else
      stop = subdomains_advance(evaluator, unfinished);
    if (stop && !stopped_early(stop)) return stop;
  }
}

static Status decide(Evaluator *evaluator, const ClaimNode *node, DimsatVerdict *out);

static bool is_undefined(Status status) {
  return status == DIMSAT_INVALID || status == DIMSAT_TOO_LARGE;
}

static Status decide_connective(Evaluator *evaluator, const ClaimNode *node, DimsatVerdict *out) {
  DimsatVerdict left = DIMSAT_VERDICT_OPEN;
  DimsatVerdict right = DIMSAT_VERDICT_OPEN;
  Status status = decide(evaluator, node->left, &left);
  if (status && !stopped_early(status)) return status;
  if (verdict_needs_right(node, left)) {
    Status right_status = decide(evaluator, node->right, &right);
    /* An open left side may be the guard against this very fault. */
    bool guarded = verdict_is_open(left) && is_undefined(right_status);
    if (right_status && !guarded) status = right_status;
    if (guarded && status) run_poll(evaluator->analysis->run); /* restores the stop's message */
  }
  *out = verdict_join(node->op, left, right);
  return status;
}

static Status decide(Evaluator *evaluator, const ClaimNode *node, DimsatVerdict *out) {
  *out = DIMSAT_VERDICT_OPEN;
  PlanRequest request = {.node = node, .verdict_suffices = true};
  Status status = op_is_comparison(node->op) ? pursue(evaluator, request, out)
                                             : decide_connective(evaluator, node, out);
  if (!verdict_is_open(*out)) status = DIMSAT_OK;
  evaluator->visits[node->index] = (NodeVisit){.visited = true, .verdict = *out, .stop = status};
  return status;
}

Status evaluator_decide(Evaluator *evaluator, Analysis *analysis, DimsatVerdict *out) {
  const Claim *claim = evaluator->claim;
  memset(evaluator->visits, 0, claim->nodes.count * sizeof *evaluator->visits);
  evaluator_turn_to(evaluator, analysis, claim->root);
  return decide(evaluator, claim->root, out);
}

Status evaluator_peek(Evaluator *evaluator, const ClaimNode *node, const Interval **out) {
  Calculator *calculator = &evaluator->calculator;
  *out = calculator_value(calculator, node);
  evaluator_read_ranges(evaluator, node);
  if (calculator_has_points(calculator, node)) return calculator_sharpen(calculator, node);
  calculator_enclose(calculator, node);
  return DIMSAT_OK;
}

Status evaluator_compute(Evaluator *evaluator, const ClaimNode *node, const Extended *ignored) {
  DimsatVerdict unused;
  return pursue(evaluator, (PlanRequest){.node = node, .ignored = ignored}, &unused);
}

Word evaluator_visited_variables(const Evaluator *evaluator) {
  Word variables = 0;
  for (size_t i = 0; i < evaluator->claim->nodes.count; i++) {
    const ClaimNode *node = evaluator->claim->nodes.at[i];
    if (evaluator->visits[i].visited && op_is_comparison(node->op)) variables |= node->variables;
  }
  return variables;
}
