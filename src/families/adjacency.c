/* A counting sort of the ends of the edges. */
#include "families/adjacency.h"

#include "base/counting_sort.h"

Status adjacency_lists(Arena *arena, const Request *request, bool closed, IndexLists *out) {
  const VertexPair *edges = request->parameters->edges.at;
  size_t edge_count = request->parameters->edges.count;
  size_t vertices = request->points;
  size_t own_members = closed ? vertices : 0;
  TRY(index_lists_new(arena, vertices, vertices, own_members + 2 * edge_count, out));

  CountingSort by_vertex = counting_sort_begin(out->starts + 1, vertices);
  for (size_t vertex = 0; vertex < own_members; vertex++) counting_sort_count(by_vertex, vertex);
  for (size_t i = 0; i < edge_count; i++) {
    counting_sort_count(by_vertex, edges[i].from);
    counting_sort_count(by_vertex, edges[i].to);
    TRY(pace_step(arena->run, i, WORK_PER_LOOKUP));
  }
  counting_sort_arrange(by_vertex);
  for (size_t vertex = 0; vertex < own_members; vertex++)
    out->members[counting_sort_place(by_vertex, vertex)] = (uint32_t)vertex;
  for (size_t i = 0; i < edge_count; i++) {
    out->members[counting_sort_place(by_vertex, edges[i].from)] = edges[i].to;
    out->members[counting_sort_place(by_vertex, edges[i].to)] = edges[i].from;
    TRY(pace_step(arena->run, i, WORK_PER_LOOKUP));
  }
  return DIMSAT_OK;
}
