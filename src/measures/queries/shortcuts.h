/* The costly ways to settle a turn without playing it: finding its shape among those solved, the
 * teacher of majority.h, and the endgame. Each is decisive on some classes and useless on others.
 * So for each budget there is an account of what it has cost and saved, and one that does not pay
 * gets only a small share of the work. Shortcuts belong to one thread. */
#ifndef DIMSAT_MEASURES_QUERIES_SHORTCUTS_H
#define DIMSAT_MEASURES_QUERIES_SHORTCUTS_H

#include "measures/queries/shape.h"

typedef struct Shortcuts Shortcuts;

/* What to keep from shortcuts_try until the turn has been played. It starts as all zeros. */
typedef struct {
  PositionShape shape; /* empty if it was not found */
  size_t started;      /* by the pace */
} ShortcutTrail;

/* The table of shapes may be shared. Work is counted in the pace. */
Status shortcuts_new(Arena *arena, const Class *cls, const GameRules *rules, GameTable *shapes,
                     Pace *pace, Shortcuts **out);
/* For a turn that counting leaves open, with a budget over GAME_SHORT_BUDGET. */
Status shortcuts_try(Shortcuts *shortcuts, const GameTurn *turn, ShortcutTrail *trail,
                     Outcome *outcome);
/* Learns the outcome of a turn that they left open. */
Status shortcuts_learn(Shortcuts *shortcuts, const GameTurn *turn, const ShortcutTrail *trail,
                       Outcome outcome);

#endif
