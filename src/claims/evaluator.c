#include "claims/evaluator.h"

enum { RANGE_WORDS = sizeof(Range) / sizeof(Word), MOST_SITUATIONS = 1 << 18 };

/* From the usually cheap to the usually dear. A comparison narrows its cheapest measure first, so
 * that the dearest is left with a single yes-or-no question. */
static const char *const BY_COST[] = {"vc",   "td_min", "td",    "star",   "rtd", "ldim",
                                      "sph",  "sdim",   "sing",  "cdim",   "xtd", "lc_mq",
                                      "nctd", "afp",    "lc_eq", "lc_eqmq"};

Status evaluator_new(Arena *arena, const Claim *claim, Evaluator **out) {
  Evaluator *evaluator = NEW(arena, Evaluator, 1);
  if (!evaluator) return DIMSAT_NO_MEMORY;
  evaluator->arena = arena;
  evaluator->visits = NEW(arena, Visit, claim->nodes.count);
  evaluator->sweeps = NEW(arena, Sweep, claim->nodes.count);
  evaluator->best = intervals_new(arena, claim->nodes.count);
  evaluator->situations = rowset_empty((1 + RANGE_WORDS * claim->variable_count) * WORD_BITS);
  if (!evaluator->visits || !evaluator->sweeps || !evaluator->best) return DIMSAT_NO_MEMORY;
  *out = evaluator;
  return calculator_open(arena, claim, &evaluator->calculator);
}

static Value parameter(long value) { return value == UNSET ? VALUE_ABSENT : value_of(value); }

static Value count_of(const Class *cls, VariableKind kind) {
  switch (kind) {
  case VARIABLE_POINTS: return value_of((int64_t)cls->points);
  case VARIABLE_TARGETS: return value_of((int64_t)cls->targets.count);
  case VARIABLE_HYPOTHESES:
    return cls->all_hypotheses ? value_power_of_two(cls->points)
                               : value_of((int64_t)cls->hypotheses.count);
  case VARIABLE_N: return parameter(cls->n);
  case VARIABLE_TARGET_SIZE: return parameter(cls->m);
  default: return parameter(cls->M);
  }
}

/* Each measure counts points, or else is at most the number of targets (afp, lc_eq, lc_eqmq). */
Range range_on_subdomains(const Class *cls, Variable variable) {
  if (variable.measure) return range_of(0, (int64_t)MAX(cls->points, cls->targets.count));
  Value count = count_of(cls, variable.kind);
  return (Range){variable.kind <= VARIABLE_HYPOTHESES ? value_of(1) : count, count};
}

void evaluator_read_ranges(Evaluator *evaluator, const Node *node) {
  Calculator *calculator = &evaluator->calculator;
  FOR_EACH_BIT (index, &node->uses, 1) {
    Variable variable = calculator->claim->variables[index];
    Range *range = &calculator->ranges[index];
    if (variable.measure) {
      const Result *result = analysis_result(evaluator->analysis, variable.measure);
      *range = (Range){result->lower, result->upper};
    } else {
      range->lower = range->upper = count_of(evaluator->analysis->cls, variable.kind);
    }
  }
}

/* Gives each max_subdomain the bounds that hold on every subdomain. */
static void reset_sweeps(Evaluator *evaluator, const Node *node) {
  if (!node || !node->sweeps) return;
  reset_sweeps(evaluator, node->left);
  reset_sweeps(evaluator, node->right);
  if (node->op != OP_MAX_SUBDOMAIN) return;
  Calculator *calculator = &evaluator->calculator;
  FOR_EACH_BIT (index, &node->left->uses, 1)
    calculator->ranges[index] =
        range_on_subdomains(evaluator->analysis->cls, calculator->claim->variables[index]);
  calculator_enclose(calculator, node->left);
  interval_copy(&calculator->values[node->index], &calculator->values[node->left->index]);
  evaluator->sweeps[node->index] = (Sweep){0};
}

void evaluator_start(Evaluator *evaluator, Analysis *analysis, const Node *node) {
  evaluator->analysis = analysis;
  evaluator->calculator.run = analysis->run;
  reset_sweeps(evaluator, node);
}

static const Node *open_sweep(const Evaluator *evaluator, const Node *node) {
  if (!node || !node->sweeps) return NULL;
  if (node->op == OP_MAX_SUBDOMAIN) return evaluator->sweeps[node->index].finished ? NULL : node;
  const Node *open = open_sweep(evaluator, node->left);
  return open ? open : open_sweep(evaluator, node->right);
}

static size_t cost_of(const Measure *measure) {
  size_t cost = 0;
  while (cost < LENGTH(BY_COST) && strcmp(BY_COST[cost], measure->name) != 0) cost++;
  return cost;
}

static size_t cheapest_open_measure(const Calculator *calculator, const Node *node) {
  const Variable *variables = calculator->claim->variables;
  size_t cheapest = NONE;
  FOR_EACH_BIT (index, &node->uses, 1)
    if (!range_is_point(calculator->ranges[index]) &&
        (cheapest == NONE ||
         cost_of(variables[index].measure) < cost_of(variables[cheapest].measure)))
      cheapest = index;
  return cheapest;
}

/* What is wanted of a node: its verdict, or else its value, unless that is at most `enough`. */
typedef struct {
  const Node *node;
  bool verdict;
  mpq_srcptr enough;
} Want;

static bool suffices(Calculator *calculator, Want want) {
  calculator_enclose(calculator, want.node);
  if (want.verdict) return calculator_sign(calculator, want.node);
  const Interval *value = &calculator->values[want.node->index];
  return interval_is_point(value) ||
         (value->known && want.enough && mpq_cmp(value->upper, want.enough) <= 0);
}

/* Bisects for the whole number nearest to `bad` at which one end of the range, moved there, gives
 * what is wanted. Returns `good`, which is outside the range, if there is none. */
static int64_t threshold(Calculator *calculator, Want want, Value *end, int64_t good, int64_t bad) {
  Value kept = *end;
  while (good - bad > 1 || bad - good > 1) {
    int64_t middle = (good + bad) / 2;
    *end = value_of(middle);
    *(suffices(calculator, want) ? &good : &bad) = middle;
  }
  *end = kept;
  return good;
}

/* A result that meets this goal is exact or gives what is wanted. The present one does not meet it,
 * so every step makes progress. */
static Goal goal_for(Calculator *calculator, Want want, size_t variable) {
  Range *range = &calculator->ranges[variable];
  Value lower = range->lower, upper = range->upper;
  int64_t below = (lower.numerator + lower.denominator - 1) / lower.denominator - 1;
  int64_t above = upper.numerator / upper.denominator + 1;
  int64_t floor =
      threshold(calculator, want, &range->upper, below, above - (upper.denominator == 1));
  int64_t ceiling =
      threshold(calculator, want, &range->lower, above, below + (lower.denominator == 1));
  Goal goal = GOAL_EXACT;
  if (ceiling != above) goal.ceiling = ceiling;
  if (floor != below) goal.floor = MIN(floor, goal.ceiling - 1);
  return goal;
}

/* Leaves `variable` at NONE when no measure can help. `sweep` is then what can, or NULL. */
static Status plan(Evaluator *evaluator, Want want, Step *step, const Node **sweep) {
  Calculator *calculator = &evaluator->calculator;
  *step = (Step){.variable = NONE};
  bool sufficient = suffices(calculator, want);
  TRY(calculator_complain(calculator));
  if (!sufficient) {
    step->variable = cheapest_open_measure(calculator, want.node);
    if (step->variable != NONE) {
      step->goal = goal_for(calculator, want, step->variable);
      return DIMSAT_OK;
    }
    if ((*sweep = open_sweep(evaluator, want.node))) return DIMSAT_OK;
    TRY(calculator_sharpen(calculator, want.node));
    TRY(calculator_complain(calculator));
  }
  if (want.verdict) step->verdict = calculator_sign(calculator, want.node);
  return DIMSAT_OK;
}

static Status recall_or_plan(Evaluator *evaluator, Want want, Step *step, const Node **sweep) {
  *sweep = NULL;
  evaluator_read_ranges(evaluator, want.node);
  if (!want.verdict || want.node->sweeps) return plan(evaluator, want, step, sweep);
  Word situation[1 + RANGE_WORDS * MAX_VARIABLES];
  bits_clear(situation, evaluator->situations.rows.words);
  situation[0] = want.node->index;
  FOR_EACH_BIT (index, &want.node->uses, 1)
    memcpy(situation + 1 + RANGE_WORDS * index, &evaluator->calculator.ranges[index],
           sizeof(Range));
  size_t known = rowset_find(&evaluator->situations, situation);
  if (known != NONE) {
    *step = evaluator->steps.at[known];
    return DIMSAT_OK;
  }
  TRY(plan(evaluator, want, step, sweep));
  if (evaluator->steps.count == MOST_SITUATIONS) return DIMSAT_OK;
  TRY(RESERVE(evaluator->arena, evaluator->steps, evaluator->steps.count + 1));
  TRY(rowset_add(evaluator->arena, &evaluator->situations, situation, NULL));
  return PUSH(evaluator->arena, evaluator->steps, *step);
}

/* After an early stop it looks once more, since the bounds may have moved far enough. */
static Status pursue(Evaluator *evaluator, Want want, Verdict *out) {
  const Variable *variables = evaluator->calculator.claim->variables;
  for (Status stop = DIMSAT_OK;;) {
    Step step;
    const Node *sweep;
    TRY(recall_or_plan(evaluator, want, &step, &sweep));
    *out = step.verdict;
    if (stop || (step.variable == NONE && !sweep)) return stop;
    stop = sweep
               ? sweep_advance(evaluator, sweep)
               : analysis_narrow(evaluator->analysis, variables[step.variable].measure, step.goal);
    if (stop && !stopped_early(stop)) return stop;
  }
}

static Status decide(Evaluator *evaluator, const Node *node, Verdict *out) {
  *out = VERDICT_UNDECIDED;
  if (op_is_comparison(node->op)) {
    Status status = pursue(evaluator, (Want){.node = node, .verdict = true}, out);
    evaluator->visits[node->index] = (Visit){true, *out};
    return *out ? DIMSAT_OK : status;
  }
  Verdict left, right = VERDICT_UNDECIDED;
  Status status = decide(evaluator, node->left, &left);
  if (status && !stopped_early(status)) return status;
  if (node->right && !verdict_join(node->op, left, right)) {
    Status second = decide(evaluator, node->right, &right);
    /* An undecided left side may be the guard against this very fault. */
    bool guarded = !left && (second == DIMSAT_INVALID || second == DIMSAT_TOO_LARGE);
    if (second && !guarded) status = second;
    if (guarded && status) run_poll(evaluator->analysis->run); /* restores the message */
  }
  *out = verdict_join(node->op, left, right);
  return *out ? DIMSAT_OK : status;
}

Status evaluator_decide(Evaluator *evaluator, Analysis *analysis, Verdict *out) {
  const Claim *claim = evaluator->calculator.claim;
  memset(evaluator->visits, 0, claim->nodes.count * sizeof *evaluator->visits);
  evaluator_start(evaluator, analysis, claim->root);
  return decide(evaluator, claim->root, out);
}

const Interval *evaluator_peek(Evaluator *evaluator, const Node *node) {
  evaluator_read_ranges(evaluator, node);
  calculator_enclose(&evaluator->calculator, node);
  if (cheapest_open_measure(&evaluator->calculator, node) == NONE)
    calculator_sharpen(&evaluator->calculator, node); /* a stop only leaves it wider */
  return &evaluator->calculator.values[node->index];
}

Status evaluator_settle(Evaluator *evaluator, const Node *node, mpq_srcptr enough) {
  Verdict unused;
  return pursue(evaluator, (Want){.node = node, .enough = enough}, &unused);
}
