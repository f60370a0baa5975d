/* The query game with listed hypotheses, on a position so small that a set of its hypotheses is one
 * word. Most positions of a long search are such, and this plays them several times as fast. */
#ifndef DIMSAT_MEASURES_QUERIES_ENDGAME_H
#define DIMSAT_MEASURES_QUERIES_ENDGAME_H

#include "measures/queries/turn.h"

typedef struct Endgame Endgame;

/* The queries must include equivalence queries. The hypotheses are borrowed. */
Status endgame_new(Arena *arena, const Rows *hypotheses, Queries queries, Endgame **out);
/* Whether a turn that has begun is small enough. */
bool endgame_takes(const GameTurn *turn);
/* The outcome of such a turn, or OUTCOME_OPEN if it takes long. Adds what it cost to `work`. */
Outcome endgame_play(Endgame *endgame, const GameTurn *turn, size_t *work);

#endif
