/* A position of the query game: a version space, and the ways in which the points split it. */
#ifndef DIMSAT_MEASURES_QUERIES_POSITION_H
#define DIMSAT_MEASURES_QUERIES_POSITION_H

#include "class/sparse.h"
#include "measures/queries/game_table.h"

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
  Sample agreed; /* stored as one row */
} GamePosition;

/* An answer is an example at a split. They are numbered from the one that leaves most targets to
 * the one that leaves fewest: first the common label of each split, and then the rare ones in
 * reverse. */
INLINE size_t position_answers(const GamePosition *position) { return 2 * position->splits.count; }
/* The answer with the other label at the same point. */
INLINE size_t position_opposite(const GamePosition *position, size_t answer) {
  return position_answers(position) - 1 - answer;
}
INLINE Example position_example(const GamePosition *position, size_t answer) {
  const GameSplit *splits = position->splits.at;
  size_t opposite = position_opposite(position, answer);
  return answer < opposite ? splits[answer].common : splits[opposite].common ^ 1;
}
/* How many targets the answer leaves. */
INLINE size_t position_kept(const GamePosition *position, size_t answer) {
  const GameSplit *splits = position->splits.at;
  size_t opposite = position_opposite(position, answer);
  return answer < opposite ? position->size - splits[answer].minority : splits[opposite].minority;
}

/* What is needed to make the positions of one class. */
typedef struct {
  Arena *arena;
  Rows columns; /* of the hypotheses, and so of the targets, which come first */
  /* Of the points, or NULL. It breaks ties among splits. If like points are together, the learner
   * works from one end of the class, and so meets few positions. */
  const size_t *order;
  GameSplit *unsorted; /* room for a split at each point */
  size_t *sort_room;
} PositionMaker;

/* The columns are borrowed. */
Status position_maker_open(Arena *arena, Rows columns, PositionMaker *out);

INLINE GameKey position_key(const PositionMaker *maker, const GamePosition *position) {
  return game_key(position->agreed.support, 2 * words_for(maker->columns.count));
}

/* The position of all the maker's rows. */
Status position_of_all(PositionMaker *maker, GamePosition *position);
/* The position of a non-empty set of targets, which is a bit set of `words` words. */
Status position_of_space(PositionMaker *maker, const Word *space, size_t words,
                         GamePosition *position);
/* The targets of `parent` that have an example, which must be at one of its splits. */
Status position_after(PositionMaker *maker, const GamePosition *parent, Example example,
                      GamePosition *position);
/* Brings the rest up to date after some of the targets, but not all, were taken out. Until then the
 * position may still be the parent of position_after. */
void position_recount(PositionMaker *maker, GamePosition *position);

#endif
