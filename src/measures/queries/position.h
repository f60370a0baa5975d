/* A version space, and the ways in which the points split it. */
#ifndef DIMSAT_MEASURES_QUERIES_POSITION_H
#define DIMSAT_MEASURES_QUERIES_POSITION_H

#include "class/sample.h"

/* A set of concepts as its non-zero words, so that a small set in a large class is cheap. */
typedef struct {
  size_t index;
  Word bits;
} Chunk;
typedef VECTOR(Chunk) Chunks;

typedef struct {
  Example common;    /* the label that at least half of the targets have */
  uint32_t minority; /* how many have the other */
} Split;

typedef struct {
  Chunks targets;
  size_t size;
  VECTOR(Split) splits; /* the points that the targets differ on, least even first */
  Sample agreed;        /* all the other points; it identifies the space */
} Position;

/* What the positions of one class share. */
typedef struct {
  Arena *arena;
  Rows columns; /* of the hypotheses, and so of the targets */
  Split *unsorted;
  uint32_t *buckets;
} Board;

Status board_open(Arena *arena, const Rows *hypotheses, Board *out);

Status chunks_from_bits(Arena *arena, const Word *set, size_t words, Chunks *out);
/* The members of `from` that have the example. `to` may be `from`; else it must have room. If there
 * are none it returns false and leaves `to` as it was. */
INLINE bool chunks_having(const Board *board, const Chunks *from, Example example, Chunks *to) {
  const Word *column = rows_at(&board->columns, example_point(example));
  Word flip = example_label(example) - (Word)1;
  size_t kept = 0;
  for (size_t i = 0; i < from->count; i++) {
    Chunk chunk = {from->at[i].index, from->at[i].bits & (column[from->at[i].index] ^ flip)};
    if (chunk.bits) to->at[kept++] = chunk;
  }
  if (kept) to->count = kept;
  return kept;
}

/* Whether every member that has the one example has the other. */
INLINE bool chunks_imply(const Board *board, const Chunks *set, Example premise,
                         Example conclusion) {
  const Word *a = rows_at(&board->columns, example_point(premise));
  const Word *b = rows_at(&board->columns, example_point(conclusion));
  Word flip_a = example_label(premise) - (Word)1, flip_b = example_label(conclusion) - (Word)1;
  for (const Chunk *chunk = set->at; chunk < set->at + set->count; chunk++)
    if (chunk->bits & (a[chunk->index] ^ flip_a) & ~(b[chunk->index] ^ flip_b)) return false;
  return true;
}

/* A position starts as all zeros, and can be set any number of times. */
Status position_set(Board *board, const Word *space, size_t targets, Position *position);
/* The targets of `parent` that have an example of one of its splits. */
Status position_narrow(Board *board, const Position *parent, Example example, Position *position);

#endif
