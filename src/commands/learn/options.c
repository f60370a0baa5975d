/* Looks the names up, and then refuses every option that would have no effect. */
#include "commands/learn/options.h"

#include "base/spelling.h"
#include "base/text.h"

/* It names an optimum, and no Learner. */
static const char BAYES[] = "bayes";

const char *query_model_name(size_t model) {
  static const char *const NAMES[] = {[MODEL_EQ] = "eq", [MODEL_MQ] = "mq", [MODEL_EQMQ] = "eqmq"};
  return model < LENGTH(NAMES) ? NAMES[model] : NULL;
}

static const char *learner_name(size_t i) { return LEARNERS[i] ? LEARNERS[i]->name : NULL; }
static const char *teacher_name(size_t i) { return TEACHERS[i] ? TEACHERS[i]->name : NULL; }

/* `name_at` gives NULL after the last name. */
static Status find_name(Run *run, const char *what, const char *typed,
                        const char *(*name_at)(size_t), size_t *index) {
  Spelling spelling = {.typed = typed};
  for (size_t i = 0; name_at(i); i++) {
    *index = i;
    if (!strcmp(typed, name_at(i))) return DIMSAT_OK;
    spelling_offer(&spelling, name_at(i));
  }
  return run_fail(run, DIMSAT_INVALID, "unknown %s \"%s\"%s", what, excerpt(typed).text,
                  spelling.hint);
}

static Status read_learner(Run *run, const DimsatLearning *given, LearnOptions *options) {
  if (!given->learner) return run_fail(run, DIMSAT_INVALID, "give a learner with --learner");
  size_t index = 0;
  if (!strcmp(given->learner, BAYES)) {
    options->criterion = ON_AVERAGE;
  } else {
    TRY(find_name(run, "learner", given->learner, learner_name, &index));
    options->learner = LEARNERS[index];
    options->model = options->learner->model;
  }
  if (!given->model) return DIMSAT_OK;
  TRY(find_name(run, "model", given->model, query_model_name, &index));
  options->model = (QueryModel)index;
  return DIMSAT_OK;
}

static bool is_bayes(const LearnOptions *options) { return options->criterion == ON_AVERAGE; }

static bool needs_draws(const DimsatLearning *given, const LearnOptions *options) {
  return options->asks_chance || is_bayes(options) || given->examples;
}

static Status read_teacher(Run *run, const DimsatLearning *given, LearnOptions *options) {
  if (given->teacher) {
    size_t index = 0;
    TRY(find_name(run, "teacher", given->teacher, teacher_name, &index));
    options->teacher = TEACHERS[index];
  } else if (needs_draws(given, options) || given->weights) {
    options->teacher = &DISTRIBUTION_TEACHER;
  } else {
    options->teacher = given->target ? &TARGET_TEACHER : &WORST_TEACHER;
  }
  return DIMSAT_OK;
}

/* With --model, or against an imitated adversary, `optimal` is the fixed learner of that name. */
static bool asks_optimum(const DimsatLearning *given, const LearnOptions *options) {
  if (is_bayes(options)) return true;
  if (options->learner != &OPTIMAL_LEARNER || !options->asks_chance) return false;
  return !given->model && !options->imitates;
}

/* Each of these three says why the options do not go together, or gives NULL. */

static const char *learner_conflict(const DimsatLearning *given, const LearnOptions *options) {
  if (given->model && options->learner != &OPTIMAL_LEARNER)
    return "--model is for --learner optimal";
  if (given->doubling && options->learner != &HALVING_LEARNER)
    return "--doubling is for --learner halving";
  return NULL;
}

static const char *teacher_conflict(const DimsatLearning *given, const LearnOptions *options) {
  const Teacher *teacher = options->teacher;
  if (teacher == &TARGET_TEACHER && !given->target)
    return "--teacher target needs --target NAME or ROW";
  if (teacher->picks_target && given->target)
    return "this teacher picks its target as it goes, so it takes no --target";
  if (teacher == &DISTRIBUTION_TEACHER || options->imitates) return NULL;
  if (needs_draws(given, options))
    return "--queries, --delta, --examples and the learner bayes need --teacher distribution";
  if (given->weights && !options->learner->knows_distribution)
    return "--weights is for --teacher distribution or --learner sorted";
  return NULL;
}

static const char *chance_conflict(const DimsatLearning *given, const LearnOptions *options) {
  bool needs_fixed_learner = given->simulate || given->convert;
  if (!options->asks_chance && (is_bayes(options) || needs_fixed_learner))
    return "--simulate, --convert and the learner bayes need --queries Q or --delta D";
  if (given->queries && given->delta && !options->imitates)
    return "give --queries or --delta, not both";
  bool can_imitate = !is_bayes(options) && options->model == MODEL_EQ && !given->examples;
  if (options->imitates && !can_imitate)
    return "--weights adversary is for one learner with equivalence queries alone, and no examples";
  if (asks_optimum(given, options) && needs_fixed_learner)
    return "an optimum is a chance and no fixed learner, so it cannot be simulated or converted; "
           "--learner optimal --model eq is the learner that is best against an adversary";
  if (given->convert && !given->examples) return "--convert needs --examples P";
  if (given->convert && options->model == MODEL_MQ)
    return "--convert is for a learner with equivalence queries";
  return NULL;
}

/* Unless the queries are given, delta sets the horizon. */
static Status read_delta(Arena *arena, const char *text, LearnOptions *options) {
  mpq_ptr delta = fraction_new(arena);
  mpq_ptr enough = fraction_new(arena);
  if (!delta || !enough) return DIMSAT_NO_MEMORY;
  TRY(fraction_parse(arena->run, "--delta", text, delta));
  if (!mpq_sgn(delta) || mpq_cmp_ui(delta, 1, 1) >= 0)
    return run_fail(arena->run, DIMSAT_INVALID, "--delta must be above 0 and below 1, not %s",
                    excerpt(text).text);
  options->delta = delta;
  if (options->horizon.queries) return DIMSAT_OK;
  mpq_set(enough, delta);
  fraction_complement(enough);
  options->horizon.queries = SIZE_MAX;
  options->horizon.enough = enough;
  return DIMSAT_OK;
}

Status learn_options_read(Arena *arena, const DimsatLearning *given, LearnOptions *out) {
  Run *run = arena->run;
  if (MAX(given->queries, given->simulate) > DIMSAT_MAX_QUERIES ||
      given->examples > DIMSAT_MAX_EXAMPLES)
    return run_fail(run, DIMSAT_TOO_LARGE, "the limits are %d queries or runs, and %d examples",
                    DIMSAT_MAX_QUERIES, DIMSAT_MAX_EXAMPLES);
  bool imitates = given->weights && !strcmp(given->weights, "adversary");
  *out = (LearnOptions){.criterion = IN_WORST_SCENARIO,
                        .model = MODEL_EQ,
                        .asks_chance = given->queries || given->delta || imitates,
                        .imitates = imitates,
                        .horizon = {.queries = given->queries, .runs = given->simulate}};
  TRY(read_learner(run, given, out));
  TRY(read_teacher(run, given, out));

  const char *conflict = learner_conflict(given, out);
  if (!conflict) conflict = teacher_conflict(given, out);
  if (!conflict) conflict = chance_conflict(given, out);
  if (conflict) return run_fail(run, DIMSAT_INVALID, "%s", conflict);

  if (asks_optimum(given, out)) out->learner = NULL;
  if (imitates && out->teacher == &DISTRIBUTION_TEACHER) out->teacher = &WORST_TEACHER;
  if (given->delta) return read_delta(arena, given->delta, out);
  return imitates ? read_delta(arena, "1/2", out) : DIMSAT_OK;
}
