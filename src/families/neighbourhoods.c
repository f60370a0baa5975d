/* The closed neighbourhoods of an undirected graph, in the order of its vertices. */
#include "families/family.h"

static Status list_neighbourhoods(Arena *scratch, const Request *request, Listing *listing) {
  size_t vertices = request->points, words = words_for(vertices);
  const VertexPair *edges = request->parameters->edges.at;
  size_t ends = 2 * request->parameters->edges.count;
  /* Edge e has the ends 2e and 2e + 1, chained by vertex and counted from 1. */
  size_t *latest = NEW(scratch, size_t, vertices), *earlier = NEW(scratch, size_t, ends);
  Word *row = NEW(scratch, Word, words);
  if (!latest || !earlier || !row) return DIMSAT_NO_MEMORY;
  for (size_t end = 0; end < ends; end++) {
    size_t vertex = end % 2 ? edges[end / 2].to : edges[end / 2].from;
    earlier[end] = latest[vertex];
    latest[vertex] = end + 1;
  }
  for (size_t vertex = 0; vertex < vertices; vertex++) {
    bits_clear(row, words);
    bit_set(row, vertex);
    for (size_t end = latest[vertex]; end--; end = earlier[end])
      bit_set(row, end % 2 ? edges[end / 2].from : edges[end / 2].to);
    TRY(listing_add(listing, row, NULL));
  }
  return DIMSAT_OK;
}

static Census census(const Request *request) { return (Census){1, (double)request->points}; }

const Family family_neighbourhoods = {
    .name = "neighbourhoods",
    .summary = "the closed neighbourhoods of the graph in \"edges\"",
    .shape = SHAPE_LINE,
    .needs = PARAMETER_EDGES,
    .allows = PARAMETER_N,
    .census = census,
    .list = list_neighbourhoods,
};
