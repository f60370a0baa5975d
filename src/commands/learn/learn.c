/* The command `learn`: one run, or a chance of success. */
#include "commands/learn/report.h"
#include "commands/report/result.h"
#include "learn/exercise.h"
#include "learn/given.h"

typedef struct {
  const DimsatLearning *options;
  Exercise exercise;
  Classroom room;
  Strategy strategy; /* unless an optimum is asked for */
  Report *report;
} Job;

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

/* Starts the report. */
static Status introduce(Job *job) {
  TRY(report_new(job->room.run, &job->report));
  const DimsatLearning *options = job->options;
  const Exercise *exercise = &job->exercise;
  Report *report = job->report;
  json_t *data = report_data(report);
  const char *teacher = exercise->chance ? DISTRIBUTION.name : exercise->teacher->name;
  size_t targets = job->room.cls->targets.count, scenarios = job->room.scenarios.count;
  report_class_counts(report, data, job->room.cls);
  report_put(report, data, "learner", json_string(options->learner));
  report_put(report, data, "model", json_string(MODEL_NAMES[exercise->model]));
  report_put(report, data, "teacher", json_string(teacher));
  report_print(report, "learner %s, teacher %s, %zu target%s", options->learner, teacher, targets,
               plural(targets));
  if (exercise->chance) {
    report_put(report, data, "scenarios", json_integer((json_int_t)scenarios));
    report_print(report, ", %zu scenario%s", scenarios, plural(scenarios));
  }
  if (options->examples) {
    report_put(report, data, "examples", json_integer((json_int_t)options->examples));
    report_print(report, ", %zu example%s", options->examples, plural(options->examples));
  }
  if (exercise->delta) {
    const char *delta =
        report_checked(report, fraction_text(report_arena(report), exercise->delta));
    report_put(report, data, "delta", json_string(delta));
    report_print(report, ", delta %s", delta);
  }
  report_put(report, data, "queries", json_null());
  if (exercise->chance) report_put(report, data, "success", json_null());
  report_print(report, "\n");
  return DIMSAT_OK;
}

static Status tell_own_scenario(Job *job, const Scenario *scenario) {
  Report *report = job->report;
  return tell_scenario(report, report_put(report, report_data(report), "scenario", json_object()),
                       "scenario", job->room.cls, scenario);
}

/* Says what a stop left undone. Later work within the stopped run would overwrite the message. */
static Status explain_stop(Run *run, Status status, const char *undone) {
  static const char *const REASONS[] = {"out of time", "interrupted", "out of memory"};
  if (!stopped_early(status)) return status;
  return run_fail(run, status, "%s before %s", REASONS[status - DIMSAT_TIMEOUT], undone);
}

static Status run_once(Job *job) {
  const Teacher *teacher = job->exercise.teacher;
  Play play;
  Status status = play_run(&job->strategy, teacher, &play);
  if (status && !stopped_early(status)) return status;
  TRY(introduce(job));
  if (teacher == &DISTRIBUTION && play.scenario) TRY(tell_own_scenario(job, play.scenario));
  TRY(tell_play(job->report, &play));
  TRY(tell_bounds(job->report, &job->strategy, teacher));
  return explain_stop(job->room.run, status,
                      play.cut_short ? "the worst case was known; the run is the longest found"
                                     : "the run was over");
}

/* Theorem 8: replaces the scenarios by one in which the teacher tends to repeat an adversary. */
static Status imitate_adversary(Job *job) {
  Classroom *room = &job->room;
  Play play;
  const Weights *weights;
  TRY(play_run(&job->strategy, job->exercise.teacher, &play));
  size_t count = play.turns.count - 1;
  Example *examples = NEW(room->arena, Example, count);
  if (!examples) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) examples[i] = play.turns.at[i].answer;
  TRY(weights_of_run(room->arena, room->cls->points, examples, count, job->exercise.delta,
                     &weights));
  room->scenarios = (Scenarios){0};
  TRY(scenarios_add(room->arena, room->cls, play.target, weights, &room->scenarios));
  TRY(introduce(job));
  report_put(job->report, report_data(job->report), "adversary_queries",
             json_integer((json_int_t)play.queries));
  report_print(job->report, "queries against the teacher %s: %zu\n", job->exercise.teacher->name,
               play.queries);
  return DIMSAT_OK;
}

static Status find_chances(Job *job, Horizon horizon, json_t *object, Chances *chances) {
  const Exercise *exercise = &job->exercise;
  Status status = exercise->learner ? chances_of_strategy(&job->strategy, horizon, chances)
                                    : chances_of_optimum(&job->room, job->options->examples,
                                                         exercise->bayes, horizon, chances);
  if (status && (!stopped_early(status) || !chances->success)) return status;
  TRY(tell_chances(job->report, object, &job->room, horizon, chances));
  return explain_stop(
      job->room.run, status,
      exercise->learner ? "every scenario was summed; --target picks one, and --simulate estimates"
                        : "the optimum was known; its cost grows exponentially with the queries, "
                          "so try fewer, or a named learner");
}

/* Theorem 10: first the learner with its examples, and then its conversion. */
static Status convert(Job *job) {
  Report *report = job->report;
  Horizon horizon = job->exercise.horizon;
  size_t examples = job->options->examples;
  Chances chances;
  TRY(strategy_check_convertible(&job->strategy));
  report_print(report, "from D-samples:\n");
  TRY(find_chances(job, horizon,
                   report_put(report, report_data(report), "from_samples", json_object()),
                   &chances));
  size_t queries = horizon.goal ? chances.success->count - 1 : horizon.queries;
  strategy_convert(&job->strategy, queries);
  horizon = (Horizon){(examples + 1) * (examples + queries), NULL, horizon.runs};
  report_print(report, "converted, from a D-teacher:\n");
  return find_chances(job, horizon, report_data(report), &chances);
}

static Status run_chance(Job *job) {
  const DimsatLearning *options = job->options;
  const Exercise *exercise = &job->exercise;
  Classroom *room = &job->room;
  Chances chances;
  if (exercise->from_run)
    TRY(imitate_adversary(job));
  else
    TRY(introduce(job));
  if (room->scenarios.count == 1) TRY(tell_own_scenario(job, room->scenarios.at));
  if (options->convert) return convert(job);
  TRY(find_chances(job, exercise->horizon, report_data(job->report), &chances));
  if (!exercise->horizon.goal || options->examples || exercise->from_run) return DIMSAT_OK;
  const char *weights = options->weights ? options->weights : "";
  bool proper = exercise->model == MODEL_EQ && !(exercise->learner && exercise->learner->majority);
  bool sphere = !strcmp(weights, "sphere") || (!strcmp(weights, "subdomains") && !exercise->bayes);
  return tell_delta_bounds(job->report, room, exercise->horizon.goal, exercise->learner == &SORTED,
                           sphere && proper && !options->target);
}

static Status learn(Arena *arena, const Description *description, const Class *cls, Job *job) {
  const DimsatLearning *options = job->options;
  const Exercise *exercise = &job->exercise;
  Classroom *room = &job->room;
  TRY(exercise_read(arena, options, &job->exercise));
  TRY(classroom_open(arena, cls, room));
  room->model = exercise->model;
  room->doubling = options->doubling;
  room->seed = options->seed;
  if (options->target) TRY(given_target(arena, cls, options->target, &room->target));
  if (exercise->teacher == &DISTRIBUTION || exercise->learner == &SORTED)
    TRY(given_scenarios(room, description, exercise->from_run ? NULL : options->weights));
  if (exercise->learner)
    TRY(strategy_open(room, exercise->learner, options->examples, &job->strategy));
  return exercise->chance ? run_chance(job) : run_once(job);
}

Status dimsat_learn(Run *run, const Description *description, const Class *cls,
                    const DimsatLearning *options, Report **out) {
  Arena arena = arena_open(run);
  Job job = {.options = options};
  *out = NULL;
  Status status = learn(&arena, description, cls, &job);
  arena_close(&arena);
  return report_hand_over(job.report, status, out);
}
