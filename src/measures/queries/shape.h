/* The shape of a position: its targets and consistent hypotheses on its splits, with the rows and
 * points renumbered, labels flipped, and repeated splits dropped. Positions with the same shape are
 * the same game. That covers the symmetries of the class, and also those that only a position has,
 * such as an exchange of two pieces of a path.
 *
 * A shape holds the whole matrix, so equal shapes are never a mistake. The numbering is a quick
 * attempt at a canonical one, so isomorphic positions have equal shapes nearly always. */
#ifndef DIMSAT_MEASURES_QUERIES_SHAPE_H
#define DIMSAT_MEASURES_QUERIES_SHAPE_H

#include "base/pace.h"
#include "measures/queries/turn.h"

typedef VECTOR(Word) PositionShape;
typedef struct ShapeFinder ShapeFinder;

/* The columns are the position maker's. */
Status shape_finder_new(Arena *arena, const Rows *columns, ShapeFinder **out);
/* Whether the turn is small enough for its shape to be stored. */
bool shape_fits(const GameTurn *turn);
/* For a turn that has begun. The shape grows in the finder's arena. */
Status shape_find(ShapeFinder *finder, const GameTurn *turn, Pace *pace, PositionShape *shape);

#endif
