/* The edges of each colour are counted first, so that only the part that is used is ever built. */
#include "class/class_graph.h"

#include "base/pace.h"
#include "base/tuning/symmetry.h"
#include <stdlib.h>

/* The vertices of one colour, other than examples. */
typedef struct {
  Word colour;
  size_t index; /* of the colour in `colours` */
  size_t edges;
} ColourCell;

struct ClassGraph {
  Arena *arena;
  const Class *cls;
  const ClassColouring *colouring;
  Word *rare[2]; /* by label: the points on which at most half of H has it */
  RowSet colours;
  VECTOR(ColourCell) cells; /* in the end by rising edges */
  Word *taken;              /* by index of the colour */
  size_t cells_taken, edges_taken;
  size_t allowance; /* of edges, for the next part */
};

/* The points, in word w, where the hypothesis has a rare example. */
static Word rare_points(const ClassGraph *graph, size_t hypothesis, size_t w) {
  Word labels = rows_at(&graph->cls->hypotheses, hypothesis)[w];
  return (labels & graph->rare[1][w]) | (~labels & graph->rare[0][w]);
}

/* A pair is an example e and one below this, which lies on an earlier point. */
static Example end_of_partners(Example e) { return example_of(example_point(e), false); }

static Word pair_colour(const ClassGraph *graph, Example e, Example f) {
  return graph->colouring->of_pair[e * 2 * graph->cls->points + f];
}

/* ---- Choosing the colours */

static Status count_in_cell(ClassGraph *graph, Word colour, size_t edges) {
  size_t index;
  TRY(rowset_add(graph->arena, &graph->colours, &colour, &index));
  if (index == graph->cells.count)
    TRY(PUSH(graph->arena, graph->cells, (ColourCell){.colour = colour, .index = index}));
  graph->cells.at[index].edges += edges;
  return DIMSAT_OK;
}

static Status count_pairs(ClassGraph *graph) {
  for (Example e = 0; e < 2 * graph->cls->points; e++)
    for (Example f = 0; f < end_of_partners(e); f++)
      TRY(count_in_cell(graph, pair_colour(graph, e, f), 2));
  return DIMSAT_OK;
}

static Status count_rows(ClassGraph *graph) {
  const Class *cls = graph->cls;
  for (size_t i = 0; i < cls->hypotheses.count; i++) {
    TRY(pace_step(graph->arena->run, i, cls->words + WORK_PER_LOOKUP));
    size_t edges = 1; /* the vertex itself costs something, even with no edge */
    for (size_t w = 0; w < cls->words; w++) edges += word_count(rare_points(graph, i, w));
    TRY(count_in_cell(graph, graph->colouring->of_row[i], edges));
  }
  return DIMSAT_OK;
}

static int fewer_edges_first(const void *left, const void *right) {
  const ColourCell *a = left, *b = right;
  if (a->edges != b->edges) return a->edges < b->edges ? -1 : 1;
  return (a->colour > b->colour) - (a->colour < b->colour);
}

static bool pairs_are_worthwhile(const Class *cls) {
  if (cls->points > MOST_POINTS_FOR_PAIRS) return false;
  return cls->hypotheses.count > ROWS_PER_POINT_FOR_PAIRS * cls->points;
}

Status class_graph_new(Arena *arena, const Class *cls, ClassColouring *colouring,
                       ClassGraph **out) {
  ClassGraph *graph = NEW(arena, ClassGraph, 1);
  if (!graph) return DIMSAT_NO_MEMORY;
  *graph = (ClassGraph){.arena = arena,
                        .cls = cls,
                        .colouring = colouring,
                        .rare = {NEW(arena, Word, cls->words), NEW(arena, Word, cls->words)},
                        .colours = rowset_empty(WORD_BITS),
                        .allowance = FIRST_EDGES_PER_POINT * cls->points};
  if (!graph->rare[0] || !graph->rare[1]) return DIMSAT_NO_MEMORY;
  for (Example e = 0; e < 2 * cls->points; e++) {
    bool rare = 2 * colouring->frequency[e] <= cls->hypotheses.count;
    bit_put(graph->rare[example_label(e)], example_point(e), rare);
  }
  if (pairs_are_worthwhile(cls)) {
    TRY(colour_pairs(arena, cls, colouring));
    TRY(count_pairs(graph));
  }
  TRY(count_rows(graph));
  assert(graph->cells.at); /* a class has a row */
  qsort(graph->cells.at, graph->cells.count, sizeof(ColourCell), fewer_edges_first);
  graph->taken = NEW(arena, Word, words_for(graph->cells.count));
  *out = graph;
  return graph->taken ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

bool class_graph_grow(ClassGraph *graph) {
  size_t before = graph->cells_taken;
  for (; graph->cells_taken < graph->cells.count; graph->cells_taken++) {
    ColourCell cell = graph->cells.at[graph->cells_taken];
    bool fits = graph->edges_taken + cell.edges <= graph->allowance;
    if (!fits && graph->cells_taken > before) break;
    bit_set(graph->taken, cell.index);
    graph->edges_taken += cell.edges;
  }
  graph->allowance = GRAPH_GROWTH * MAX(graph->allowance, graph->edges_taken);
  return graph->cells_taken > before && graph->edges_taken <= MOST_GRAPH_EDGES;
}

/* ---- Building a part */

static bool is_taken(const ClassGraph *graph, Word colour) {
  return bit_get(graph->taken, rowset_find(&graph->colours, &colour));
}

/* Joins the vertex that was added last to an example. */
static Status join_newest(Arena *arena, ColouredGraph *part, Example example) {
  return PUSH(arena, part->edges, (ColouredGraphEdge){(int)part->colours.count - 1, (int)example});
}

static Status add_pairs(Arena *arena, const ClassGraph *graph, ColouredGraph *part) {
  for (Example e = 0; e < 2 * graph->cls->points; e++)
    for (Example f = 0; f < end_of_partners(e); f++) {
      Word colour = pair_colour(graph, e, f);
      if (!is_taken(graph, colour)) continue;
      TRY(PUSH(arena, part->colours, colour));
      TRY(join_newest(arena, part, e));
      TRY(join_newest(arena, part, f));
    }
  return DIMSAT_OK;
}

static Status add_rows(Arena *arena, const ClassGraph *graph, ColouredGraph *part) {
  const Class *cls = graph->cls;
  for (size_t i = 0; i < cls->hypotheses.count; i++) {
    TRY(pace_step(arena->run, i, cls->words + WORK_PER_LOOKUP));
    Word colour = graph->colouring->of_row[i];
    if (!is_taken(graph, colour)) continue;
    TRY(PUSH(arena, part->colours, colour));
    const Word *row = rows_at(&cls->hypotheses, i);
    for (size_t w = 0; w < cls->words; w++)
      for (Word rest = rare_points(graph, i, w); rest; rest &= rest - 1) {
        size_t x = w * WORD_BITS + word_first(rest);
        TRY(join_newest(arena, part, example_of(x, bit_get(row, x))));
      }
  }
  return DIMSAT_OK;
}

Status class_graph_part(Arena *arena, const ClassGraph *graph, ColouredGraph *out) {
  *out = (ColouredGraph){0};
  for (Example e = 0; e < 2 * graph->cls->points; e++) {
    TRY(PUSH(arena, out->colours, graph->colouring->of_example[e]));
    if (example_label(e)) TRY(join_newest(arena, out, e ^ 1));
  }
  if (graph->colouring->of_pair) TRY(add_pairs(arena, graph, out));
  return add_rows(arena, graph, out);
}
