/* The command `learn`: one dialogue, or a chance of success. It reads the options, calls the
 * engines in learn/, and reports what they return, also after an early stop. */
#include "commands/learn/given.h"
#include "commands/learn/options.h"
#include "commands/learn/report.h"
#include "commands/report/result.h"

typedef struct {
  const DimsatLearning *given;
  LearnOptions options;
  LearningContext context;
  Strategy strategy; /* unless an optimum is asked for */
  Report *report;    /* NULL until there is something to report */
} LearnCommand;

/* ", 3 targets" */
static void print_count(Report *report, size_t count, const char *noun) {
  report_print(report, ", %zu %s%s", count, noun, count == 1 ? "" : "s");
}

/* With its first line. `queries` and `success` start as null. */
static Status start_report(LearnCommand *command) {
  const LearningContext *context = &command->context;
  const LearnOptions *options = &command->options;
  TRY(report_new(context->run, &command->report));
  Report *report = command->report;
  json_t *data = report_data(report);
  const char *learner = command->given->learner;
  const Teacher *teacher = options->asks_chance ? &DISTRIBUTION_TEACHER : options->teacher;
  size_t examples = command->given->examples;

  report_class_counts(report, data, context->cls);
  report_put(report, data, "learner", json_string(learner));
  report_put(report, data, "model", json_string(query_model_name(options->model)));
  report_put(report, data, "teacher", json_string(teacher->name));
  report_print(report, "learner %s, teacher %s", learner, teacher->name);
  print_count(report, context->cls->targets.count, "target");
  if (options->asks_chance) {
    report_put_count(report, data, "scenarios", context->scenarios.count);
    print_count(report, context->scenarios.count, "scenario");
  }
  if (examples) {
    report_put_count(report, data, "examples", examples);
    print_count(report, examples, "example");
  }
  if (options->delta) {
    const char *delta = report_fraction(report, options->delta);
    report_put(report, data, "delta", json_string(delta));
    report_print(report, ", delta %s", delta);
  }
  report_print(report, "\n");
  report_put(report, data, "queries", json_null());
  if (options->asks_chance) report_put(report, data, "success", json_null());
  return DIMSAT_OK;
}

static Status report_own_scenario(LearnCommand *command, const Scenario *scenario) {
  Report *report = command->report;
  return report_scenario(report, report_data(report), "scenario", command->context.cls, scenario);
}

/* Says what a stop left undone. It comes last, as later work would overwrite the message. */
static Status explain_stop(Run *run, Status status, const char *undone) {
  switch (status) {
  case DIMSAT_TIMEOUT: return run_fail(run, status, "out of time before %s", undone);
  case DIMSAT_INTERRUPTED: return run_fail(run, status, "interrupted before %s", undone);
  case DIMSAT_NO_MEMORY: return run_fail(run, status, "out of memory before %s", undone);
  default: return status;
  }
}

static bool is_fault(Status status) { return status && !stopped_early(status); }

/* ---- One dialogue */

static Status run_dialogue(LearnCommand *command) {
  Run *run = command->context.run;
  const Teacher *teacher = command->options.teacher;
  Dialogue dialogue;
  Status played = dialogue_run(&command->strategy, teacher, &dialogue);
  if (is_fault(played)) return played;
  QueryBounds bounds;
  Status bounded = worst_case_bounds(&command->strategy, teacher, &bounds);
  if (is_fault(bounded)) return bounded;

  TRY(start_report(command));
  if (teacher == &DISTRIBUTION_TEACHER && dialogue.scenario)
    TRY(report_own_scenario(command, dialogue.scenario));
  TRY(report_dialogue(command->report, &dialogue));
  report_query_bounds(command->report, "this learner's worst case is", &bounds);
  if (dialogue.cut_short)
    return explain_stop(run, played, "the worst case was known; the run is the longest found");
  if (played) return explain_stop(run, played, "the run was over");
  return explain_stop(run, bounded, "the learner's bounds were known");
}

/* ---- A chance of success */

/* Theorem 8: replaces the scenarios by one in which the teacher tends to repeat an adversary. */
static Status imitate_adversary(LearnCommand *command) {
  LearningContext *context = &command->context;
  const Teacher *adversary = command->options.teacher;
  Dialogue dialogue;
  TRY(dialogue_run(&command->strategy, adversary, &dialogue));
  Scenario scenario;
  TRY(dialogue_as_scenario(&dialogue, command->options.delta, &scenario));
  context->scenarios = (Scenarios){0};
  TRY(PUSH(context->arena, context->scenarios, scenario));

  TRY(start_report(command));
  Report *report = command->report;
  report_put_count(report, report_data(report), "adversary_queries", dialogue.queries);
  report_print(report, "queries against the teacher %s: %zu\n", adversary->name, dialogue.queries);
  return DIMSAT_OK;
}

/* They are the report's result, with its table, or if `key` is given a part of it under that key.
 */
static Status find_chances(LearnCommand *command, Horizon horizon, const char *key,
                           Chances *chances) {
  const LearnOptions *options = &command->options;
  LearningContext *context = &command->context;
  Status status;
  const char *undone;
  if (options->learner) {
    status = chances_of_strategy(&command->strategy, horizon, chances);
    undone = "every scenario was summed; --target picks one, and --simulate estimates";
  } else {
    status =
        chances_of_optimum(context, command->given->examples, options->criterion, horizon, chances);
    undone = chances->certain ? "the chances for fewer queries were known"
                              : "the optimum was known; its cost grows exponentially with the "
                                "queries, so try fewer, or a named learner";
  }
  if (is_fault(status) || !chances->success) return status;

  Report *report = command->report;
  json_t *object = report_data(report);
  if (key)
    object = report_put(report, object, key, json_object());
  else
    report_chance_table(report, chances);
  TRY(report_chances(report, object, context, horizon, chances));
  return explain_stop(context->run, status, undone);
}

/* Theorem 10: first the learner with its examples, and then its conversion. */
static Status convert(LearnCommand *command) {
  Horizon horizon = command->options.horizon;
  TRY(strategy_check_convertible(&command->strategy));
  report_print(command->report, "from D-samples:\n");
  Chances chances;
  TRY(find_chances(command, horizon, "from_samples", &chances));

  size_t queries = horizon.enough ? chances.success->count - 1 : horizon.queries;
  Horizon converted = {.queries = strategy_convert(&command->strategy, queries),
                       .runs = horizon.runs};
  report_print(command->report, "converted, from a D-teacher:\n");
  return find_chances(command, converted, NULL, &chances);
}

/* Whether the chance is at most that for the scenarios of a largest sphere. The subdomains include
 * those, which bounds their worst case but not their average. */
static bool has_sphere_scenarios(const LearnCommand *command) {
  const DimsatLearning *given = command->given;
  if (!given->weights || given->target) return false;
  if (!strcmp(given->weights, "sphere")) return true;
  return !strcmp(given->weights, "subdomains") && command->options.criterion == IN_WORST_SCENARIO;
}

static Status add_delta_bounds(LearnCommand *command) {
  const LearnOptions *options = &command->options;
  QueryBounds bounds;
  Status status = delta_bounds(&command->context, options->learner, options->delta,
                               has_sphere_scenarios(command), &bounds);
  report_query_bounds(command->report, "the queries needed are", &bounds);
  return explain_stop(command->context.run, status, "the bounds on the queries were known");
}

static Status run_chance(LearnCommand *command) {
  const LearnOptions *options = &command->options;
  const Scenarios *scenarios = &command->context.scenarios;
  TRY(options->imitates ? imitate_adversary(command) : start_report(command));
  if (scenarios->count == 1) TRY(report_own_scenario(command, &scenarios->at[0]));
  if (command->given->convert) return convert(command);
  Chances chances;
  TRY(find_chances(command, options->horizon, NULL, &chances));
  bool theorems_apply = options->horizon.enough && !command->given->examples && !options->imitates;
  return theorems_apply ? add_delta_bounds(command) : DIMSAT_OK;
}

/* ---- The entry point */

static bool needs_scenarios(const LearnOptions *options) {
  if (options->teacher == &DISTRIBUTION_TEACHER) return true;
  return options->learner && options->learner->knows_distribution;
}

static Status learn(Arena *arena, const Description *description, const Class *cls,
                    LearnCommand *command) {
  const DimsatLearning *given = command->given;
  const LearnOptions *options = &command->options;
  LearningContext *context = &command->context;
  TRY(learn_options_read(arena, given, &command->options));
  TRY(learning_context_open(arena, cls, context));
  context->model = options->model;
  context->doubling = given->doubling;
  context->seed = given->seed;
  if (given->target) TRY(given_target(arena, cls, given->target, &context->target));
  const char *weights = options->imitates ? NULL : given->weights;
  if (needs_scenarios(options)) TRY(given_scenarios(context, description, weights));
  if (options->learner)
    TRY(strategy_open(context, options->learner, given->examples, &command->strategy));
  return options->asks_chance ? run_chance(command) : run_dialogue(command);
}

Status dimsat_learn(Run *run, const Description *description, const Class *cls,
                    const DimsatLearning *options, Report **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, cls && options && out);
  Arena arena = arena_open(run);
  LearnCommand command = {.given = options};
  Status status = learn(&arena, description, cls, &command);
  arena_close(&arena);
  return report_hand_over(command.report, status, out);
}
