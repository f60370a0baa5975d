/* The closed or open neighbourhoods of an undirected graph, in the order of its vertices. A loop
 * puts a vertex in its own open neighbourhood. */
#include "families/family.h"

#include "base/counting_sort.h"

static Status list_neighbourhoods(Arena *scratch, const Request *request, Listing *listing) {
  const Parameters *parameters = request->parameters;
  const VertexPair *edges = parameters->edges.at;
  size_t edge_count = parameters->edges.count;
  size_t vertices = request->points;
  size_t words = words_for(vertices);
  size_t *list_ends = NEW(scratch, size_t, vertices);
  uint32_t *neighbours = NEW(scratch, uint32_t, 2 * edge_count);
  Word *row = NEW(scratch, Word, words);
  if (!list_ends || !neighbours || !row) return DIMSAT_NO_MEMORY;

  CountingSort by_vertex = counting_sort_begin(list_ends, vertices);
  for (size_t i = 0; i < edge_count; i++) {
    counting_sort_count(by_vertex, edges[i].from);
    counting_sort_count(by_vertex, edges[i].to);
  }
  counting_sort_arrange(by_vertex);
  for (size_t i = 0; i < edge_count; i++) {
    neighbours[counting_sort_place(by_vertex, edges[i].from)] = edges[i].to;
    neighbours[counting_sort_place(by_vertex, edges[i].to)] = edges[i].from;
  }

  size_t next = 0;
  for (size_t vertex = 0; vertex < vertices; vertex++) {
    bits_clear(row, words);
    if (!parameters->open) bit_set(row, vertex);
    for (; next < list_ends[vertex]; next++) bit_set(row, neighbours[next]);
    TRY(listing_add(listing, row, NULL));
  }
  return DIMSAT_OK;
}

static Census census(const Request *request) { return (Census){1, (double)request->points}; }

const Family family_neighbourhoods = {
    .name = "neighbourhoods",
    .summary = "the closed (or open) neighbourhoods of the graph in \"edges\"",
    .shape = SHAPE_LINE,
    .needs = PARAMETER_EDGES,
    .allows = PARAMETER_N | PARAMETER_OPEN,
    .census = census,
    .list = list_neighbourhoods,
};
