/* The learner of Theorem 2 asks a hypothesis that follows the vote wherever the minority is under
 * 1/d of the targets that are left, for d = max(2, sdim). A counterexample then removes at least
 * 1/d of them.
 *
 * It need not know d. It takes the points from the most lopsided vote to the closest, and follows
 * each vote that some hypothesis still allows. The points of the theorem come first, and H fits
 * them, so it follows them all. */
#include "learn/learners/learner.h"

#include <stdlib.h>

typedef struct {
  Example majority;
  size_t minority; /* how many are against it */
} PointVote;

typedef struct {
  const Class *cls;
  Rows columns;           /* of the hypotheses */
  SparseSpace candidates; /* the hypotheses that follow the votes so far */
  PointVote *votes;
} StrongLearner;

static Status open_strong(LearningContext *context, void **state) {
  Arena *arena = context->arena;
  const Class *cls = context->cls;
  StrongLearner *learner = NEW(arena, StrongLearner, 1);
  PointVote *votes = NEW(arena, PointVote, cls->points);
  if (!learner || !votes) return DIMSAT_NO_MEMORY;
  *learner = (StrongLearner){.cls = cls, .columns = context->columns, .votes = votes};
  *state = learner;
  if (cls->hypotheses.count > cls->targets.count)
    TRY(rows_transpose(arena, &cls->hypotheses, &learner->columns));
  return sparse_new(arena, &learner->columns, &learner->candidates);
}

static int most_lopsided_first(const void *left, const void *right) {
  const PointVote *a = left;
  const PointVote *b = right;
  if (a->minority != b->minority) return a->minority < b->minority ? -1 : 1;
  return a->majority < b->majority ? -1 : 1;
}

/* Lists the votes that are not tied, in order, and returns how many there are. */
static size_t rank_votes(const VotingSpace *space, const Word *majority, PointVote *votes) {
  size_t count = 0;
  for (size_t x = 0; x < space->points; x++) {
    Example example = example_of(x, bit_get(majority, x));
    size_t minority = space->count - votes_for(space, example);
    if (2 * minority < space->count)
      votes[count++] = (PointVote){.majority = example, .minority = minority};
  }
  qsort(votes, count, sizeof *votes, most_lopsided_first);
  return count;
}

/* Returns the first hypothesis that is left. */
static size_t follow_votes(StrongLearner *learner, size_t count) {
  SparseSpace *candidates = &learner->candidates;
  sparse_fill(candidates, &learner->columns);
  for (size_t i = 0; i < count; i++)
    sparse_keep_if_fits(candidates, &learner->columns, learner->votes[i].majority, candidates);
  return sparse_row(candidates, 0);
}

static Status ask_strong(void *state, const VotingSpace *space, LearnerChoice *choice) {
  StrongLearner *learner = state;
  const Class *cls = learner->cls;
  majority_vote(space, choice->hypothesis);
  if (cls->all_hypotheses) return DIMSAT_OK;
  size_t votes = rank_votes(space, choice->hypothesis, learner->votes);
  size_t hypothesis = follow_votes(learner, votes);
  bits_copy(choice->hypothesis, rows_at(&cls->hypotheses, hypothesis), cls->words);
  return DIMSAT_OK;
}

const Learner STRONG_LEARNER = {.name = "strong",
                                .model = MODEL_EQ,
                                .guarantee = GUARANTEE_OF_MODEL,
                                .open = open_strong,
                                .ask = ask_strong};
