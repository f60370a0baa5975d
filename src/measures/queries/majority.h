/* A teacher who answers every membership query with the majority's label. Against it the learner
 * needs points at which all the targets but one have the other label: a hitting set. In a sparse
 * class that is nearly all there is to the game, and counting does not see it. */
#ifndef DIMSAT_MEASURES_QUERIES_MAJORITY_H
#define DIMSAT_MEASURES_QUERIES_MAJORITY_H

#include "measures/queries/turn.h"

typedef struct MajorityTeacher MajorityTeacher;

/* The targets are borrowed. */
Status majority_teacher_new(Arena *arena, const Rows *targets, MajorityTeacher **out);
/* Whether it outlasts the turn's budget of membership queries. */
Status majority_teacher_wins(MajorityTeacher *teacher, const GameTurn *turn, bool *wins);

#endif
