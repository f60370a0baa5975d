/* The teachers that can be bound to a scenario: `worst` replays a longest run, `target` gives the
 * first wrong point, and `distribution` draws. */
#include "learn/teachers/longest_run.h"
#include "learn/teachers/teacher.h"

typedef struct {
  Scenario of_user; /* the user's target, with every point in the support */
  Random random;
  Word *points;              /* scratch */
  const LongestRun *longest; /* NULL until it is needed */
  size_t replayed;           /* of its answers */
} TeacherState;

/* Binds the teacher to the user's target, if there is one. */
static Status open_teacher(Dialogue *dialogue, void **state) {
  LearningContext *context = dialogue->strategy->context;
  TeacherState *teacher = NEW(context->arena, TeacherState, 1);
  Distribution *uniform = distribution_uniform(context->arena, context->cls->points);
  Word *points = NEW(context->arena, Word, context->cls->words);
  if (!teacher || !uniform || !points) return DIMSAT_NO_MEMORY;
  *teacher = (TeacherState){.of_user = {.target = context->target, .distribution = uniform},
                            .random = {.state = context->seed},
                            .points = points};
  if (context->target != NONE) dialogue->scenario = &teacher->of_user;
  *state = teacher;
  return DIMSAT_OK;
}

/* After a stop it settles for the longest run so far. The strategy has all the edges of that, so it
 * can still be replayed. */
static Status find_longest(TeacherState *teacher, Dialogue *dialogue) {
  Strategy *strategy = dialogue->strategy;
  LongestRunSearch *search;
  TRY(longest_run_new(strategy->context->arena, strategy, dialogue->scenario, &search));
  Status status = longest_run_find(search, dialogue->state, SIZE_MAX, &teacher->longest);
  bool has_run = stopped_early(status) && teacher->longest->queries > 0;
  if (!has_run) return status;
  dialogue->cut_short = status;
  return DIMSAT_OK;
}

static Status answer_worst(void *state, Dialogue *dialogue, const Query *query, Example *answer) {
  (void)query;
  TeacherState *teacher = state;
  if (!teacher->longest) TRY(find_longest(teacher, dialogue));
  const LongestRun *longest = teacher->longest;
  *answer = TEACHER_YES;
  if (teacher->replayed < longest->answers.count)
    *answer = longest->answers.at[teacher->replayed++];
  return DIMSAT_OK;
}

const Teacher WORST_TEACHER = {.name = "worst", .open = open_teacher, .answer = answer_worst};

static Status answer_for_target(void *state, Dialogue *dialogue, const Query *query,
                                Example *answer) {
  TeacherState *teacher = state;
  const Class *cls = dialogue->strategy->context->cls;
  const Scenario *scenario = dialogue->scenario;
  assert(scenario);
  if (query->kind == QUERY_MEMBERSHIP)
    *answer = scenario_example(cls, scenario, query->point);
  else if (query_drawable(cls, scenario, query, teacher->points))
    *answer = scenario_example(cls, scenario, bits_next(teacher->points, cls->words, 0));
  else
    *answer = TEACHER_YES;
  return DIMSAT_OK;
}

const Teacher TARGET_TEACHER = {
    .name = "target", .open = open_teacher, .answer = answer_for_target};

/* Draws a scenario by the priors. */
static Status open_distribution(Dialogue *dialogue, void **state) {
  LearningContext *context = dialogue->strategy->context;
  const Scenarios *scenarios = &context->scenarios;
  assert(scenarios->count > 0);
  TRY(open_teacher(dialogue, state));
  TeacherState *teacher = *state;
  size_t drawn;
  if (scenarios->priors) {
    const Distribution *priors;
    TRY(distribution_of_weights(context->arena, scenarios->priors, &priors));
    drawn = distribution_draw(priors, priors->support, &teacher->random);
  } else {
    drawn = random_below(&teacher->random, scenarios->count);
  }
  dialogue->scenario = &scenarios->at[drawn];
  return DIMSAT_OK;
}

/* With examples it is the teacher of D-samples, who turns into an adversary after them. */
static Status answer_by_drawing(void *state, Dialogue *dialogue, const Query *query,
                                Example *answer) {
  TeacherState *teacher = state;
  const Strategy *strategy = dialogue->strategy;
  if (strategy->examples && query->kind != QUERY_EXAMPLE)
    return answer_worst(state, dialogue, query, answer);
  *answer = query_draw(strategy->context->cls, dialogue->scenario, query, &teacher->random,
                       teacher->points);
  return DIMSAT_OK;
}

const Teacher DISTRIBUTION_TEACHER = {
    .name = "distribution", .open = open_distribution, .answer = answer_by_drawing};
