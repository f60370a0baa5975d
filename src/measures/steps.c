/* Steps are kept with the result, in the order in which they were recorded. */
#include "measures/steps.h"

#include <math.h>

static bool is_recording(const NarrowCall *call) {
  return call && call->analysis->run->settings.record_steps;
}

static size_t nodes_so_far(const NarrowCall *call) { return call->analysis->run->journal->nodes; }

static void restart_clock(NarrowCall *call) {
  call->step_time = clock_seconds();
  call->step_nodes = nodes_so_far(call);
}

void steps_start(NarrowCall *call) {
  if (is_recording(call)) restart_clock(call);
}

static const Step *last_step(const Result *result) {
  return result->steps.count ? &result->steps.at[result->steps.count - 1] : NULL;
}

/* The solver and the search hear of each other's bounds late, but the record only tightens. */
static Status push_step(NarrowCall *call, Step step) {
  Steps *steps = &call->result->steps;
  if (steps->count) {
    const Step *last = &steps->at[steps->count - 1];
    if (value_compare(last->lower, step.lower) > 0) step.lower = last->lower;
    if (value_compare(last->upper, step.upper) < 0) step.upper = last->upper;
  }
  return PUSH(&call->analysis->arena, *steps, step);
}

Status step_append(NarrowCall *call, Step step) {
  if (!is_recording(call)) return DIMSAT_OK;
  TRY(push_step(call, step));
  step.within = call->result->measure->name;
  for (NarrowCall *outer = call->outer; outer; outer = outer->outer) {
    step.lower = outer->result->lower;
    step.upper = outer->result->upper;
    TRY(push_step(outer, step));
  }
  return DIMSAT_OK;
}

void step_set_symmetry(Step *step, const SymmetryGroup *symmetry) {
  if (symmetry) step->generators = symmetry->group.count;
  if (step->generators && symmetry->complete)
    step->symmetries = symmetry->order_mantissa * pow(10, symmetry->order_exponent);
}

Status step_record(Analysis *analysis, Step step) {
  NarrowCall *call = analysis->call;
  if (!is_recording(call)) return DIMSAT_OK;
  step.lower = call->result->lower;
  step.upper = call->result->upper;
  step.seconds = clock_seconds() - call->step_time;
  step.nodes += nodes_so_far(call) - call->step_nodes;
  step_set_symmetry(&step, call->symmetry);
  for (NarrowCall *each = call; each; each = each->outer) restart_clock(each);
  return step_append(call, step);
}

Status steps_finish(NarrowCall *call, Status ending) {
  if (!is_recording(call)) return DIMSAT_OK;
  const Result *result = call->result;
  const Step *last = last_step(result);
  bool is_told = last && value_compare(last->lower, result->lower) == 0 &&
                 value_compare(last->upper, result->upper) == 0;
  bool has_searched = result->engines & ENGINE_SEARCH;
  bool has_worked = ending || nodes_so_far(call) > call->step_nodes;
  if (is_told && !(has_searched && has_worked)) return DIMSAT_OK;
  bool follows = (last && last->within) || !has_searched;
  return step_record(call->analysis, (Step){.method = follows ? "deduction" : "search"});
}
