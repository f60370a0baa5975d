/* The table of teachers, and a dialogue with one. It ends because every answer to a query, other
 * than "yes", removes a target. */
#include "learn/teachers/teacher.h"

const Teacher *const TEACHERS[] = {
    &WORST_TEACHER,       &TARGET_TEACHER,       &SAMPLE_TEACHER,
    &FINGERPRINT_TEACHER, &DISTRIBUTION_TEACHER, NULL,
};

static Status take_step(Dialogue *dialogue, const Teacher *teacher, void *teacher_state,
                        bool *over) {
  Strategy *strategy = dialogue->strategy;
  size_t step = dialogue->transcript.count;
  QueryExchange exchange;
  TRY(strategy_ask(strategy, step, dialogue->state, &exchange.query));
  *over = exchange.query.kind == QUERY_NONE;
  if (*over) return DIMSAT_OK;

  TRY(teacher->answer(teacher_state, dialogue, &exchange.query, &exchange.answer));
  *over = exchange.answer == TEACHER_YES;
  if (!*over)
    TRY(strategy_next(strategy, step, dialogue->state, exchange.answer, &dialogue->state));
  exchange.left = strategy_space(strategy, dialogue->state)->count;
  TRY(PUSH(strategy->context->arena, dialogue->transcript, exchange));
  if (exchange.query.kind != QUERY_EXAMPLE) dialogue->queries++;
  return DIMSAT_OK;
}

static size_t final_target(const Dialogue *dialogue) {
  if (dialogue->scenario) return dialogue->scenario->target;
  const VotingSpace *space = strategy_space(dialogue->strategy, dialogue->state);
  assert(space->count == 1); /* until then an adversary has a counterexample */
  return sparse_row(&space->sparse, 0);
}

Status dialogue_run(Strategy *strategy, const Teacher *teacher, Dialogue *out) {
  assert(!strategy->round_steps);
  *out = (Dialogue){.strategy = strategy, .state = STATE_START, .target = NONE};
  void *teacher_state;
  TRY(teacher->open(out, &teacher_state));
  bool over = false;
  while (!over) TRY(take_step(out, teacher, teacher_state, &over));
  out->target = final_target(out);
  return out->cut_short;
}

/* Each of the k counterexamples takes the share 1 - a of the weight that is left, and the last
 * takes all. The earlier ones are no counterexamples any more, so at each step the teacher strays
 * with a chance of at most a. In all that is at most (k - 1) a, which is below 1 - delta for a = (1
 * - delta) / k. */
Status dialogue_as_scenario(const Dialogue *dialogue, mpq_srcptr delta, Scenario *out) {
  const LearningContext *context = dialogue->strategy->context;
  assert(dialogue->target != NONE && context->model == MODEL_EQ);
  Fractions *weights = fractions_new(context->arena, context->cls->points);
  mpq_ptr straying = fraction_new(context->arena); /* a */
  mpq_ptr left = fraction_new(context->arena);
  if (!weights || !straying || !left) return DIMSAT_NO_MEMORY;

  size_t counterexamples = dialogue->transcript.count - 1;
  mpq_set(straying, delta);
  fraction_complement(straying);
  fraction_divide(straying, MAX(counterexamples, 1));
  mpq_set_ui(left, 1, 1);
  for (size_t i = 0; i < counterexamples; i++) {
    TRY(run_poll(context->run));
    mpq_ptr weight = weights->at[example_point(dialogue->transcript.at[i].answer)];
    mpq_set(weight, left);
    mpq_mul(left, left, straying);
    if (i + 1 < counterexamples) mpq_sub(weight, weight, left);
  }
  if (!counterexamples) mpq_set_ui(weights->at[0], 1, 1); /* any distribution will do */
  out->target = dialogue->target;
  return distribution_of_weights(context->arena, weights, &out->distribution);
}
