/* Strategies and mistake trees: reading them out of a solved game, and checking them. */
#ifndef DIMSAT_MEASURES_QUERIES_TREE_H
#define DIMSAT_MEASURES_QUERIES_TREE_H

#include "measures/analysis.h"
#include "measures/queries/game.h"

typedef enum {
  TREE_IDENTIFYING, /* a strategy that ends when one target is left */
  TREE_PROPOSING,   /* a strategy of equivalence queries */
  TREE_MIXED,       /* a strategy of both kinds of query */
  TREE_MISTAKES     /* a mistake tree, from a game in which every hypothesis is allowed */
} TreeKind;

/* Replaces the result's tree. For a strategy the game must be won in `height` queries, and for a
 * mistake tree lost. */
Status tree_keep(Analysis *analysis, Game *game, TreeKind kind, size_t height, Result *result);
bool tree_check(Arena *scratch, const Class *cls, const Tree *tree, TreeKind kind, size_t height);

#endif
