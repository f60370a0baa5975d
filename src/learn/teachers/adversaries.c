/* The adversaries of the lower bounds. Each follows the witness of a measure while it can, and
 * otherwise gives the answer that leaves the most targets.
 *
 * `sample` (Theorem 2) answers from a sample that H does not fit and that has no certificate
 * narrower than sdim. Every hypothesis is wrong on it, and sdim - 1 of its examples leave a target.
 * Membership queries need a total labelling, so they get that of cdim (Theorem 1).
 *
 * `fingerprint` (Theorem 5 of the survey) keeps as much as it can of a subclass T in which every
 * hypothesis has a counterexample that removes at most |T| / afp targets. */
#include "learn/teachers/teacher.h"

/* It has a sample or a subclass, or neither if the measure needs no witness. */
typedef struct {
  Sample sample;
  const Word *subclass;
  VotingSpace subclass_left;
  AnswerChoices choices;
} WitnessAdversary;

static Status open_adversary(LearningContext *context, const Measure *measure, void **state) {
  WitnessAdversary *adversary = NEW(context->arena, WitnessAdversary, 1);
  if (!adversary) return DIMSAT_NO_MEMORY;
  *state = adversary;
  TRY(analysis_narrow(context->analysis, measure, GOAL_EXACT));
  const Witness *witness = &analysis_result(context->analysis, measure)->witness;
  adversary->sample = witness->sample;
  adversary->subclass = witness->subclass;
  TRY(voting_space_new(context->arena, &context->columns, &adversary->subclass_left));
  return answer_choices_new(context->arena, context->cls->points, &adversary->choices);
}

static Status open_sample(Dialogue *dialogue, void **state) {
  LearningContext *context = dialogue->strategy->context;
  return open_adversary(context, context->model == MODEL_EQ ? &SDIM : &CDIM, state);
}

static Status open_fingerprint(Dialogue *dialogue, void **state) {
  return open_adversary(dialogue->strategy->context, &AFP, state);
}

/* How much of the witness an answer keeps: targets of the subclass, or 1 if it is in the sample. */
static size_t witness_kept(const WitnessAdversary *adversary, Example answer) {
  if (adversary->subclass) return votes_for(&adversary->subclass_left, answer);
  Sample sample = adversary->sample;
  size_t point = example_point(answer);
  if (!sample.support || !bit_get(sample.support, point)) return 0;
  return sample_example(sample, point) == answer;
}

static Status answer_by_witness(void *state, Dialogue *dialogue, const Query *query,
                                Example *answer) {
  WitnessAdversary *adversary = state;
  const VotingSpace *space = strategy_space(dialogue->strategy, dialogue->state);
  if (adversary->subclass)
    voting_space_set_common(&adversary->subclass_left, adversary->subclass, space->members);
  adversary_choices(dialogue->strategy->context->cls, space, NULL, query, &adversary->choices);

  size_t best_kept = 0;
  size_t best_left = 0; /* every choice leaves a target, and so beats "yes" */
  *answer = TEACHER_YES;
  for (size_t i = 0; i < adversary->choices.count; i++) {
    Example choice = adversary->choices.at[i];
    size_t kept = witness_kept(adversary, choice);
    size_t left = votes_for(space, choice);
    bool better = kept != best_kept ? kept > best_kept : left > best_left;
    if (!better) continue;
    best_kept = kept;
    best_left = left;
    *answer = choice;
  }
  return DIMSAT_OK;
}

const Teacher SAMPLE_TEACHER = {
    .name = "sample", .picks_target = true, .open = open_sample, .answer = answer_by_witness};
const Teacher FINGERPRINT_TEACHER = {.name = "fingerprint",
                                     .picks_target = true,
                                     .open = open_fingerprint,
                                     .answer = answer_by_witness};
