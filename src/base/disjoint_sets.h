/* Disjoint sets of the numbers below a count, as a forest with path halving (Tarjan and van
 * Leeuwen). The root of a set is its least member. */
#ifndef DIMSAT_BASE_DISJOINT_SETS_H
#define DIMSAT_BASE_DISJOINT_SETS_H

#include "base/arena.h"
#include "base/bits.h"

typedef struct {
  size_t *parent;
} DisjointSets;

/* Each number alone. */
static inline Status disjoint_sets_new(Arena *arena, size_t count, DisjointSets *out) {
  out->parent = NEW(arena, size_t, count);
  if (!out->parent) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) out->parent[i] = i;
  return DIMSAT_OK;
}

INLINE size_t disjoint_sets_root(DisjointSets sets, size_t member) {
  while (sets.parent[member] != member) {
    sets.parent[member] = sets.parent[sets.parent[member]];
    member = sets.parent[member];
  }
  return member;
}

/* Returns whether the two were apart. */
INLINE bool disjoint_sets_join(DisjointSets sets, size_t a, size_t b) {
  size_t root_a = disjoint_sets_root(sets, a);
  size_t root_b = disjoint_sets_root(sets, b);
  sets.parent[MAX(root_a, root_b)] = MIN(root_a, root_b);
  return root_a != root_b;
}

#endif
