/* The adversaries of the lower bounds. Each follows the witness of a measure while it can, and
 * otherwise gives the answer that leaves the most targets.
 *
 * `sample` (Theorem 2) answers from a sample that H does not fit and that has no certificate
 * narrower than sdim. Every hypothesis is wrong on it, and sdim - 1 of its examples leave a target.
 * Membership queries need a total labelling, so they get that of cdim (Theorem 1).
 *
 * `fingerprint` (Theorem 5 of the survey) keeps as much as it can of a subclass T in which every
 * hypothesis has a counterexample that removes at most |T| / afp targets. */
#include "learn/teacher.h"
#include "measures/analysis.h"

typedef struct {
  Sample sample;
  const Word *subclass;
  Space kept; /* what is left of the subclass */
  Answers answers;
} Adversary;

static Status open_adversary(Play *play, const Measure *measure, void **self) {
  Classroom *room = play->strategy->room;
  Adversary *adversary = *self = NEW(room->arena, Adversary, 1);
  if (!adversary) return DIMSAT_NO_MEMORY;
  TRY(analysis_narrow(room->analysis, measure, GOAL_EXACT));
  const Witness *witness = &analysis_result(room->analysis, measure)->witness;
  adversary->sample = witness->sample;
  adversary->subclass = witness->subclass;
  TRY(space_new(room->arena, &room->columns, &adversary->kept));
  return answers_new(room->arena, room->cls->points, &adversary->answers);
}

static Status open_sample(Play *play, void **self) {
  return open_adversary(play, play->strategy->room->model == MODEL_EQ ? &SDIM : &CDIM, self);
}

static Status open_fingerprint(Play *play, void **self) { return open_adversary(play, &AFP, self); }

static size_t merit(const Adversary *adversary, Example answer) {
  if (adversary->subclass) return space_votes(&adversary->kept, answer);
  size_t point = example_point(answer);
  return adversary->sample.support && bit_get(adversary->sample.support, point) &&
         sample_example(adversary->sample, point) == answer;
}

static Status answer_by_merit(void *self, Play *play, const Query *query, Example *answer) {
  Adversary *adversary = self;
  const Space *space = strategy_space(play->strategy, play->state);
  if (adversary->subclass) space_set_common(&adversary->kept, adversary->subclass, space->members);
  answers_of_adversary(play->strategy->room->cls, space, NULL, query, &adversary->answers);
  size_t best = 0;
  *answer = ANSWER_YES;
  for (size_t i = 0; i < adversary->answers.count; i++) {
    Example option = adversary->answers.at[i];
    size_t score = merit(adversary, option) * space->count + space_votes(space, option);
    if (score > best) best = score, *answer = option;
  }
  return DIMSAT_OK;
}

const Teacher SAMPLE = {"sample", open_sample, answer_by_merit};
const Teacher FINGERPRINT = {"fingerprint", open_fingerprint, answer_by_merit};
