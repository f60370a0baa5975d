/* A version space with its votes: the targets that agree with all the answers so far, and how many
 * of them give each label to each point. */
#ifndef DIMSAT_LEARN_VOTING_SPACE_H
#define DIMSAT_LEARN_VOTING_SPACE_H

#include "class/sparse.h"

typedef struct {
  const Rows *columns; /* row x holds the targets that label point x with 1 */
  size_t points;
  SparseSpace sparse; /* the members; all that follows is derived from it */
  Word *members;
  size_t count;
  size_t *ones; /* by point: how many members label it 1 */
  Sample known; /* the labels on which the members agree; it determines them */
} VotingSpace;

/* Starts with every target. */
Status voting_space_new(Arena *arena, const Rows *columns, VotingSpace *out);

/* Each of these changes the members, and counts the votes again. They become the targets that fit
 * the sample; the members that agree with the example; the targets in both sets. */
void voting_space_set(VotingSpace *space, Sample sample);
void voting_space_keep(VotingSpace *space, Example example);
void voting_space_set_common(VotingSpace *space, const Word *some, const Word *others);

/* How many members agree with the example. */
INLINE size_t votes_for(const VotingSpace *space, Example example) {
  size_t ones = space->ones[example_point(example)];
  return example_label(example) ? ones : space->count - ones;
}

/* Labels 1 the points that at least half of the members do. */
void majority_vote(const VotingSpace *space, Word *row);

#endif
