#include "learn/exercise.h"

#include "base/names.h"
#include "base/spelling.h"

static const char *learner_name(size_t i) { return LEARNERS[i] ? LEARNERS[i]->name : NULL; }
static const char *teacher_name(size_t i) { return TEACHERS[i] ? TEACHERS[i]->name : NULL; }
static const char *model_name(size_t i) { return i < LENGTH(MODEL_NAMES) ? MODEL_NAMES[i] : NULL; }

static Status find(Run *run, const char *what, const char *typed, const char *(*name)(size_t),
                   size_t *index) {
  Spelling spelling = {.typed = typed};
  for (*index = 0; name(*index); ++*index) {
    if (!strcmp(typed, name(*index))) return DIMSAT_OK;
    spelling_offer(&spelling, name(*index));
  }
  return run_fail(run, DIMSAT_INVALID, "unknown %s \"%s\"%s", what, excerpt(typed).text,
                  spelling.hint);
}

static Status read_names(Run *run, const DimsatLearning *options, Exercise *exercise) {
  size_t index;
  if (!options->learner) return run_fail(run, DIMSAT_INVALID, "give a learner with --learner");
  exercise->bayes = !strcmp(options->learner, "bayes");
  if (!exercise->bayes) {
    TRY(find(run, "learner", options->learner, learner_name, &index));
    exercise->learner = LEARNERS[index];
    exercise->model = exercise->learner->model;
  }
  if (options->model) {
    TRY(find(run, "model", options->model, model_name, &index));
    exercise->model = (Model)index;
  }
  if (exercise->chance || exercise->bayes || options->weights || options->examples)
    exercise->teacher = &DISTRIBUTION;
  else
    exercise->teacher = options->target ? &TARGET : &WORST;
  if (options->teacher) {
    TRY(find(run, "teacher", options->teacher, teacher_name, &index));
    exercise->teacher = TEACHERS[index];
  }
  return DIMSAT_OK;
}

/* NULL if the options go together. */
static const char *clash(const DimsatLearning *options, const Exercise *exercise, bool optimum) {
  const Teacher *teacher = exercise->teacher;
  bool drawn = teacher == &DISTRIBUTION || exercise->from_run;
  if (options->model && exercise->learner != &OPTIMAL) return "--model is for --learner optimal";
  if (options->doubling && exercise->learner != &HALVING)
    return "--doubling is for --learner halving";
  if (teacher == &TARGET && !options->target) return "--teacher target needs --target NAME or ROW";
  if (options->target && (teacher == &SAMPLE || teacher == &FINGERPRINT))
    return "this teacher picks its target as it goes, so it takes no --target";
  if (!drawn && (exercise->chance || exercise->bayes || options->examples))
    return "--queries, --delta, --examples and the learner bayes need --teacher distribution";
  if (!drawn && options->weights && exercise->learner != &SORTED)
    return "--weights is for --teacher distribution or --learner sorted";
  if (!exercise->chance && (exercise->bayes || options->simulate || options->convert))
    return "--simulate, --convert and the learner bayes need --queries Q or --delta D";
  if (options->queries && options->delta && !exercise->from_run)
    return "give --queries or --delta, not both";
  if (exercise->from_run && (exercise->bayes || exercise->model != MODEL_EQ || options->examples))
    return "--weights adversary is for one learner with equivalence queries alone, and no examples";
  if (optimum && (options->simulate || options->convert))
    return "an optimum is a chance and no fixed learner, so it cannot be simulated or converted; "
           "--learner optimal --model eq is the learner that is best against an adversary";
  if (options->convert && !options->examples) return "--convert needs --examples P";
  if (options->convert && exercise->model == MODEL_MQ)
    return "--convert is for a learner with equivalence queries";
  return NULL;
}

static Status read_delta(Arena *arena, const char *text, Exercise *exercise) {
  Fractions *both = fractions_new(arena, 2);
  if (!both) return DIMSAT_NO_MEMORY;
  mpq_ptr delta = both->at[0], goal = both->at[1];
  TRY(fraction_parse(arena->run, "--delta", text, delta));
  if (!mpq_sgn(delta) || mpq_cmp_ui(delta, 1, 1) >= 0)
    return run_fail(arena->run, DIMSAT_INVALID, "--delta must be above 0 and below 1, not %s",
                    excerpt(text).text);
  mpq_set(goal, delta);
  fraction_complement(goal);
  exercise->delta = delta;
  if (!exercise->horizon.queries) {
    exercise->horizon.queries = SIZE_MAX - 1;
    exercise->horizon.goal = goal;
  }
  return DIMSAT_OK;
}

Status exercise_read(Arena *arena, const DimsatLearning *options, Exercise *out) {
  *out = (Exercise){.from_run = options->weights && !strcmp(options->weights, "adversary"),
                    .horizon = {options->queries, NULL, options->simulate}};
  out->chance = options->queries || options->delta || out->from_run;
  if (MAX(options->queries, options->simulate) > DIMSAT_MAX_QUERIES ||
      options->examples > DIMSAT_MAX_EXAMPLES)
    return run_fail(arena->run, DIMSAT_TOO_LARGE,
                    "the limits are %d queries or runs, and %d examples", DIMSAT_MAX_QUERIES,
                    DIMSAT_MAX_EXAMPLES);
  TRY(read_names(arena->run, options, out));
  bool optimum =
      out->bayes || (out->learner == &OPTIMAL && out->chance && !options->model && !out->from_run);
  const char *fault = clash(options, out, optimum);
  if (fault) return run_fail(arena->run, DIMSAT_INVALID, "%s", fault);
  if (optimum) out->learner = NULL;
  if (out->from_run && out->teacher == &DISTRIBUTION) out->teacher = &WORST;
  if (!options->delta && !out->from_run) return DIMSAT_OK;
  return read_delta(arena, options->delta ? options->delta : "1/2", out);
}
