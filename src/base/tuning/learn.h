/* Tuning of `learn`. None of it changes an exact result. */
#ifndef DIMSAT_BASE_TUNING_LEARN_H
#define DIMSAT_BASE_TUNING_LEARN_H

enum {
  /* For pacing: a step of a run, or a sum of fractions, counts as this much work. That is well
   * above their usual cost, because large classes and long fractions make them slower. */
  LEARN_STEP_WORK = 1 << 11,
  /* The progress line changes once in this many scenarios, which can each be quicker than it. */
  SCENARIOS_PER_PROGRESS = 64,

  /* For --delta, the chances are first summed up to this many queries, which most learners' goals
   * are within. Each further attempt goes this many times as far, so that the last one dominates.
   */
  CHANCES_FIRST_HORIZON = 24,
  CHANCES_HORIZON_GROWTH = 8,
};

/* ---- These decide whether a chance with D-samples is exact or an estimate, and which estimate.
 * They are counts and no clocks, so that the same question always gets the same answer. */
enum {
  /* The exact sum may take this many operations on limbs over all the scenarios, about a second.
   * Each scenario gets its share, but no less than a small sum needs. */
  EXACT_EFFORT_IN_ALL = 4000000,
  EXACT_EFFORT_OF_ONE = 40000,
  /* The simulation then draws about this many examples in all, again about a second's work. The
   * runs of one scenario stay between those for a margin of about 0.1 and of about 0.015. */
  SIMULATED_DRAWS_IN_ALL = 10000000,
  FEWEST_SIMULATED_RUNS = 200,
  MOST_SIMULATED_RUNS = 10000,
  /* Whether a scenario can still be the worst is tested once in this many ended runs, because the
   * test adds up the whole curve. */
  ENDS_PER_WORST_CASE_TEST = 16,
};

/* The time for each measure in a learner's bounds. They only annotate a run, and must not hold it
 * up. */
static const double SECONDS_FOR_A_BOUND = 0.1;
/* The time for an optimum's chances with fewer queries, when the one asked for is known to be 1. */
static const double SECONDS_FOR_FEWER_QUERIES = 1;

#endif
