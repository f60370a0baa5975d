/* A position of the query game: a version space, and the ways in which the points split it. */
#ifndef DIMSAT_MEASURES_QUERIES_POSITION_H
#define DIMSAT_MEASURES_QUERIES_POSITION_H

#include "class/sparse.h"

/* A point on which the targets of a position differ. */
typedef struct {
  Example common;    /* with the label that at least half of them have */
  uint32_t minority; /* how many have the other label: at least 1 */
} GameSplit;

/* A position starts as all zeros, and can be set any number of times. */
typedef struct {
  SparseSpace targets;
  size_t size;              /* their number: at least 1 */
  VECTOR(GameSplit) splits; /* by rising minority */
  /* The labels of all the other points. The targets that fit it are those of the position, so it
   * identifies the position, whatever the queries that led there. */
  Sample agreed;
} GamePosition;

/* What is needed to make the positions of one class. */
typedef struct {
  Arena *arena;
  Rows columns;        /* of the hypotheses, and so of the targets, which come first */
  GameSplit *unsorted; /* room for a split at each point */
  size_t *sort_room;
} PositionMaker;

Status position_maker_open(Arena *arena, const Rows *hypotheses, PositionMaker *out);

/* The position of a non-empty set of targets, which is a bit set of `words` words. */
Status position_of_space(PositionMaker *maker, const Word *space, size_t words,
                         GamePosition *position);
/* The targets of `parent` that have an example, which must be at one of its splits. */
Status position_after(PositionMaker *maker, const GamePosition *parent, Example example,
                      GamePosition *position);

#endif
