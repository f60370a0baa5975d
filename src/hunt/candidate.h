/* A class that a hunt makes up: rows, and nothing else. */
#ifndef DIMSAT_HUNT_CANDIDATE_H
#define DIMSAT_HUNT_CANDIDATE_H

#include "class/class.h"

/* The first `targets` of the distinct rows are C, and all of them are H. With no targets it stands
 * for "no class". */
typedef struct {
  Rows rows;
  size_t targets;
} Candidate;

/* Borrows the rows. */
static inline Class candidate_class(const Candidate *candidate) {
  return class_view(&candidate->rows, candidate->targets, false);
}

/* An empty candidate on at most 64 points, whose rows go into the caller's `room`. */
static inline Candidate candidate_in(Word *room, size_t points) {
  Candidate candidate = {.rows = rows_empty(points)};
  candidate.rows.bits = room;
  return candidate;
}
static inline void candidate_append(Candidate *candidate, Word row) {
  candidate->rows.bits[candidate->rows.count++] = row;
}

static inline Status candidate_copy(Arena *arena, Candidate candidate, Candidate *out) {
  Rows rows;
  TRY(rows_new(arena, candidate.rows.width, candidate.rows.count, &rows));
  bits_copy(rows.bits, candidate.rows.bits, rows.count * rows.words);
  *out = (Candidate){.rows = rows, .targets = candidate.targets};
  return DIMSAT_OK;
}

#endif
