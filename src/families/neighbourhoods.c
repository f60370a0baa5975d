/* The closed or open neighbourhoods of an undirected graph, in the order of its vertices. A loop
 * puts a vertex in its own open neighbourhood. */
#include "families/adjacency.h"

static Status list_sparse(Arena *arena, const Request *request, IndexLists *out) {
  return adjacency_lists(arena, request, !request->parameters->open, out);
}

static Status list_neighbourhoods(Arena *scratch, const Request *request, Listing *listing) {
  size_t words = words_for(request->points);
  Word *row = NEW(scratch, Word, words);
  if (!row) return DIMSAT_NO_MEMORY;
  IndexLists lists;
  TRY(list_sparse(scratch, request, &lists));
  for (size_t vertex = 0; vertex < lists.count; vertex++) {
    IndexList neighbours = index_lists_at(&lists, vertex);
    bits_clear(row, words);
    for (size_t i = 0; i < neighbours.count; i++) bit_set(row, neighbours.at[i]);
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
    .list_sparse = list_sparse,
};
