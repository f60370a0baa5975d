/* The measures go in the order of their cost. Under a time limit each first gets a short turn,
 * which is all that most need. Those still open then share the rest equally, and time that one
 * does not use goes to those after it. */
#include "measures/schedule.h"

#include "base/tuning/analysis.h"
#include <math.h>

static MeasureList sorted_by_cost(const MeasureList *measures) {
  MeasureList sorted = {.count = measures->count};
  for (size_t i = 0; i < measures->count; i++) {
    size_t place = i;
    for (; place && sorted.at[place - 1]->cost > measures->at[i]->cost; place--)
      sorted.at[place] = sorted.at[place - 1];
    sorted.at[place] = measures->at[i];
  }
  return sorted;
}

/* A turn of infinite length lasts as long as the run. */
static Status take_turn(Analysis *analysis, const Measure *measure, double seconds) {
  if (isinf(seconds)) return analysis_narrow(analysis, measure, GOAL_EXACT);
  Run *run = analysis->run;
  Run turn = run_turn(run, seconds);
  analysis->run = &turn;
  analysis->arena.run = &turn;
  Status status = analysis_narrow(analysis, measure, GOAL_EXACT);
  analysis->run = run;
  analysis->arena.run = run;
  return status;
}

/* Gives each open measure a turn, within `share` of the time that is left. Those that run out of
 * time stay in the list. One that runs out of memory leaves the others their chance. */
static Status take_turns(Analysis *analysis, double share, MeasureList *open, bool *lacked_memory) {
  MeasureList waiting = *open;
  open->count = 0;
  for (size_t i = 0; i < waiting.count; i++) {
    double turns_left = (double)(waiting.count - i);
    bool has_all_the_rest = share == 1 && turns_left == 1;
    double seconds = run_seconds_left(analysis->run) * share / turns_left;
    Status status = take_turn(analysis, waiting.at[i], has_all_the_rest ? INFINITY : seconds);
    if (!status) continue;
    if (!stopped_early(status)) return status;
    TRY(run_poll(analysis->run));
    if (status == DIMSAT_NO_MEMORY)
      *lacked_memory = true;
    else
      measure_list_add(open, waiting.at[i]);
  }
  return DIMSAT_OK;
}

Status analysis_narrow_all(Analysis *analysis, const MeasureList *measures) {
  MeasureList open = sorted_by_cost(measures);
  bool lacked_memory = false;
  /* A shard is of use only when all of it is done, so cutting a search off would only lose work. */
  bool shares_time = isfinite(run_seconds_left(analysis->run)) && !analysis->shard.count;
  if (shares_time && open.count > 1)
    TRY(take_turns(analysis, FIRST_TURNS_SHARE, &open, &lacked_memory));
  while (open.count) TRY(take_turns(analysis, shares_time ? 1 : INFINITY, &open, &lacked_memory));
  return lacked_memory ? run_no_memory(analysis->run) : DIMSAT_OK;
}
