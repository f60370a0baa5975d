/* The halving learner asks the majority vote of the targets that are left, so a counterexample
 * removes at least half of them. With doubling only those of size at most 1 vote, then those of
 * size at most 2, 4 and so on, each round starting when the last has no voter left. */
#include "learn/learners/learner.h"

/* Round r admits the sizes up to 2^r, and a size has 32 bits. */
enum { DOUBLING_ROUNDS = 33 };

typedef struct {
  Rows rounds; /* the targets that vote in each; none without doubling */
  VotingSpace voters;
} HalvingLearner;

static size_t first_round_of(uint32_t size) {
  size_t round = 0;
  while (word_bit(round) < size) round++;
  return round;
}

size_t doubling_most(const Class *cls) {
  size_t joining[DOUBLING_ROUNDS] = {0};
  for (size_t i = 0; i < cls->targets.count; i++) joining[first_round_of(cls->sizes[i])]++;
  size_t voters = 0;
  size_t most = 0;
  for (size_t round = 0; round < DOUBLING_ROUNDS; round++) {
    voters += joining[round];
    if (joining[round]) most += halving_most(voters);
  }
  return most;
}

static Status open_halving(LearningContext *context, void **state) {
  const Class *cls = context->cls;
  HalvingLearner *learner = NEW(context->arena, HalvingLearner, 1);
  if (!learner) return DIMSAT_NO_MEMORY;
  *state = learner;
  if (!context->doubling) return DIMSAT_OK;
  if (!cls->sizes)
    return run_fail(context->run, DIMSAT_INVALID,
                    "--doubling doubles a size bound, but the concepts have no sizes");
  TRY(rows_new(context->arena, cls->targets.count, DOUBLING_ROUNDS, &learner->rounds));
  for (size_t i = 0; i < cls->targets.count; i++)
    for (size_t round = first_round_of(cls->sizes[i]); round < DOUBLING_ROUNDS; round++)
      bit_set(rows_at(&learner->rounds, round), i);
  return voting_space_new(context->arena, &context->columns, &learner->voters);
}

/* The members of the first round that still has any. The last round admits every target. */
static const VotingSpace *voters_among(HalvingLearner *learner, const VotingSpace *space) {
  const Rows *rounds = &learner->rounds;
  size_t round = 0;
  while (!bits_meet(rows_at(rounds, round), space->members, rounds->words)) round++;
  voting_space_set_common(&learner->voters, rows_at(rounds, round), space->members);
  return &learner->voters;
}

static Status ask_halving(void *state, const VotingSpace *space, LearnerChoice *choice) {
  HalvingLearner *learner = state;
  const VotingSpace *voters = learner->rounds.count ? voters_among(learner, space) : space;
  majority_vote(voters, choice->hypothesis);
  return DIMSAT_OK;
}

const Learner HALVING_LEARNER = {.name = "halving",
                                 .model = MODEL_EQ,
                                 .guarantee = GUARANTEE_BY_HALVING,
                                 .improper = true,
                                 .open = open_halving,
                                 .ask = ask_halving};
