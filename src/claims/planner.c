/* A goal is found by bisection: each end of the measure's range is moved inwards, to see how far it
 * would have to go. The present range does not meet that goal, so every step makes progress. */
#include "claims/planner.h"

#include "base/tuning/claims.h"

static bool request_is_met(Calculator *calculator, PlanRequest request) {
  calculator_enclose(calculator, request.node);
  if (request.verdict_suffices)
    return !verdict_is_open(calculator_verdict(calculator, request.node));
  const Interval *value = calculator_value(calculator, request.node);
  if (interval_is_point(value)) return true;
  if (!value->known || !request.ignored) return false;
  return extended_compare(&value->upper, request.ignored) <= 0;
}

/* The index of the variable, or NONE. */
static size_t cheapest_open_measure(const Calculator *calculator, const ClaimNode *node) {
  const ClaimVariable *variables = calculator->claim->variables;
  size_t cheapest = NONE;
  FOR_EACH_BIT (index, &node->variables, 1) {
    if (range_is_point(calculator->ranges[index])) continue;
    assert(variables[index].measure);
    if (cheapest == NONE || variables[index].measure->cost < variables[cheapest].measure->cost)
      cheapest = index;
  }
  return cheapest;
}

/* Of the whole numbers strictly between `beyond` and `failing`, the nearest to `failing` that meets
 * the request when `end` is put there. Returns `beyond` if none does. */
static int64_t bisect_end(Calculator *calculator, PlanRequest request, Value *end, int64_t beyond,
                          int64_t failing) {
  Value kept = *end;
  int64_t meeting = beyond;
  while (MAX(meeting, failing) - MIN(meeting, failing) > 1) {
    int64_t middle = (meeting + failing) / 2;
    *end = value_of(middle);
    if (request_is_met(calculator, request))
      meeting = middle;
    else
      failing = middle;
  }
  *end = kept;
  return meeting;
}

/* A result that meets this goal is exact, or meets the request. */
static Goal weakest_goal(Calculator *calculator, PlanRequest request, VariableRange *range) {
  Value lower = range->lower;
  Value upper = value_is_infinite(range->upper) ? value_of(PLAN_LARGEST_GOAL) : range->upper;
  int64_t below_range = value_ceiling(lower) - 1;
  int64_t above_range = value_floor(upper) + 1;
  int64_t floor = bisect_end(calculator, request, &range->upper, below_range, value_ceiling(upper));
  int64_t ceiling = bisect_end(calculator, request, &range->lower, above_range, value_floor(lower));
  Goal goal = GOAL_EXACT;
  if (ceiling != above_range) goal.ceiling = ceiling;
  if (floor != below_range) goal.floor = MIN(floor, goal.ceiling - 1);
  return goal;
}

static Status plan(Calculator *calculator, PlanRequest request, PlanStep *out) {
  *out = (PlanStep){.action = PLAN_DONE};
  bool met = request_is_met(calculator, request);
  TRY(calculator_refuse_fault(calculator));
  if (!met) {
    size_t variable = cheapest_open_measure(calculator, request.node);
    if (variable != NONE) {
      out->action = PLAN_NARROW;
      out->variable = calculator->claim->variables[variable];
      out->goal = weakest_goal(calculator, request, &calculator->ranges[variable]);
      return DIMSAT_OK;
    }
    if (request.subdomains_left) {
      out->action = PLAN_TRY_SUBDOMAINS;
      return DIMSAT_OK;
    }
    TRY(calculator_sharpen(calculator, request.node));
    TRY(calculator_refuse_fault(calculator));
  }
  if (request.verdict_suffices) out->verdict = calculator_verdict(calculator, request.node);
  return DIMSAT_OK;
}

/* ---- Remembering steps */

/* A range without padding, so that it can be hashed and compared as words. */
typedef struct {
  Word kind;
  Value lower, upper;
} RangeKey;

typedef struct {
  Word node;
  RangeKey ranges[MAX_CLAIM_VARIABLES]; /* zeros for a variable that is not in the node */
} Situation;

typedef union {
  Situation fields;
  Word words[sizeof(Situation) / sizeof(Word)];
} SituationKey;

Planner planner_open(Arena *arena, Calculator *calculator) {
  size_t bytes = offsetof(Situation, ranges) + calculator->claim->variable_count * sizeof(RangeKey);
  RowSet situations = rowset_empty(bytes / sizeof(Word) * WORD_BITS);
  return (Planner){.arena = arena, .calculator = calculator, .situations = situations};
}

static void describe_situation(const Planner *planner, const ClaimNode *node, SituationKey *out) {
  bits_clear(out->words, planner->situations.rows.words);
  out->fields.node = node->index;
  FOR_EACH_BIT (index, &node->variables, 1) {
    VariableRange range = planner->calculator->ranges[index];
    out->fields.ranges[index] =
        (RangeKey){.kind = range.kind, .lower = range.lower, .upper = range.upper};
  }
}

Status planner_next(Planner *planner, PlanRequest request, PlanStep *out) {
  bool depends_on_ranges_alone = request.verdict_suffices && !request.node->has_max_subdomain;
  if (!depends_on_ranges_alone) return plan(planner->calculator, request, out);
  SituationKey key;
  describe_situation(planner, request.node, &key);
  size_t known = rowset_find(&planner->situations, key.words);
  if (known != NONE) {
    *out = planner->steps.at[known];
    return DIMSAT_OK;
  }
  TRY(plan(planner->calculator, request, out));
  if (planner->steps.count == PLAN_MOST_SITUATIONS) return DIMSAT_OK;
  /* Room first, so that no situation is left without its step. */
  TRY(RESERVE(planner->arena, planner->steps, planner->steps.count + 1));
  TRY(rowset_add(planner->arena, &planner->situations, key.words, NULL));
  return PUSH(planner->arena, planner->steps, *out);
}
