/* Lower bounds that only count. */
#include "measures/teaching/clash.h"

/* More examples never make a clash, so every target may as well get exactly k. Two targets with the
 * same sample clash, so 2^k C(points, k) >= targets. That holds at k = points, if not before. */
size_t clash_bound_by_samples(size_t points, size_t targets) {
  size_t breadth = 0;
  for (size_t samples = 1; samples < targets; breadth++) {
    assert(breadth < points);
    samples = samples * 2 * (points - breadth) / (breadth + 1);
  }
  return breadth;
}

/* A subclass that loses its targets of least degree, one at a time. */
typedef struct {
  const Neighbours *graph;
  size_t edges;
  size_t *degree; /* by target: within the subclass, or NONE once it is removed */
  size_t *order;  /* the removed targets, and then those that are due */
  size_t removed, queued;
} ShrinkingSubclass;

/* Removes the next target that is due, and queues the neighbours that fall to degree `most`. */
static void remove_next(ShrinkingSubclass *subclass, size_t most) {
  const Neighbours *graph = subclass->graph;
  size_t target = subclass->order[subclass->removed++];
  subclass->edges -= subclass->degree[target];
  subclass->degree[target] = NONE;
  for (size_t i = graph->first[target]; i < graph->first[target + 1]; i++) {
    size_t neighbour = graph->rows[i];
    if (subclass->degree[neighbour] == NONE) continue;
    subclass->degree[neighbour]--;
    if (subclass->degree[neighbour] == most) subclass->order[subclass->queued++] = neighbour;
  }
}

/* Of two neighbours one must get the point between them, and that serves no other edge. So each
 * subclass needs a limit of at least edges / targets. Removing the targets of least degree first
 * finds a dense one, though not always the densest. */
Status clash_bound_by_edges(Arena *scratch, const Neighbours *graph, size_t targets, size_t *out) {
  ShrinkingSubclass subclass = {.graph = graph,
                                .edges = graph->first[targets] / 2,
                                .degree = NEW(scratch, size_t, targets),
                                .order = NEW(scratch, size_t, targets)};
  if (!subclass.degree || !subclass.order) return DIMSAT_NO_MEMORY;
  for (size_t c = 0; c < targets; c++) subclass.degree[c] = neighbour_count(graph, c);
  size_t densest = 0;
  for (size_t most = 0; subclass.removed < targets; most++) {
    for (size_t c = 0; c < targets; c++)
      if (subclass.degree[c] == most) subclass.order[subclass.queued++] = c;
    while (subclass.removed < subclass.queued) {
      size_t size = targets - subclass.removed;
      assert(size > 0);
      size_t density = (subclass.edges + size - 1) / size; /* rounded up */
      densest = MAX(densest, density);
      remove_next(&subclass, most);
    }
  }
  assert(subclass.edges == 0);
  *out = densest;
  return DIMSAT_OK;
}

size_t clash_bound_by_lower_neighbours(const Rows *targets, const Neighbours *graph, size_t *out) {
  size_t hardest = 0;
  *out = 0;
  for (size_t c = 0; c < targets->count; c++) {
    size_t lower = 0;
    for (size_t i = graph->first[c]; i < graph->first[c + 1]; i++)
      lower += is_lower_neighbour(targets, graph->rows[i], c);
    if (lower > *out) hardest = c;
    *out = MAX(*out, lower);
  }
  return hardest;
}
