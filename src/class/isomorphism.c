/* Each class is a graph: its examples, each joined to the opposite one, and its rows, each joined
 * to its rare examples, which tell the others. If there is any isomorphism, then matching the two
 * canonical orders is one. */
#include "class/isomorphism.h"

#include "class/automorphisms.h"

/* Where H is every labelling, only the targets count, whether the rest is listed or not. */
static Rows telling_rows(const Class *cls) {
  return class_h_is_everything(cls) ? cls->targets : cls->hypotheses;
}

static Status join(Arena *arena, ColouredGraph *graph, size_t from, size_t to) {
  return PUSH(arena, graph->edges, (ColouredGraphEdge){.from = (int)from, .to = (int)to});
}

static Status make_graph(Arena *arena, const Class *cls, bool flips, ColouredGraph *graph) {
  Rows rows = telling_rows(cls);
  Rows columns;
  TRY(rows_transpose(arena, &rows, &columns));
  size_t examples = 2 * cls->points;
  for (size_t e = 0; e < examples; e++) TRY(PUSH(arena, graph->colours, flips ? 0 : e % 2));
  for (size_t i = 0; i < rows.count; i++) TRY(PUSH(arena, graph->colours, i < cls->targets.count));
  for (size_t x = 0; x < cls->points; x++) {
    TRY(run_poll(arena->run));
    TRY(join(arena, graph, example_of(x, false), example_of(x, true)));
    size_t ones = bits_count(rows_at(&columns, x), columns.words);
    for (size_t i = 0; i < rows.count; i++) {
      bool label = bit_get(rows_at(&columns, x), i);
      size_t sharing = label ? ones : rows.count - ones;
      if (2 * sharing <= rows.count) TRY(join(arena, graph, example_of(x, label), examples + i));
    }
    /* A constant point has no row at its rare example, so a colour tells the two apart. */
    if (ones == 0 || ones == rows.count) graph->colours.at[example_of(x, ones == 0)] += 2;
  }
  return DIMSAT_OK;
}

static Status order_examples(Arena *arena, const Class *cls, bool flips, Example **order) {
  *order = NEW(arena, Example, 2 * cls->points);
  if (!*order) return DIMSAT_NO_MEMORY;
  Arena scratch = arena_open(arena->run);
  ColouredGraph graph = {0};
  Status status = make_graph(&scratch, cls, flips, &graph);
  if (!status) status = graph_canonical_order(&scratch, &graph, 2 * cls->points, *order);
  arena_close(&scratch);
  return status;
}

static Status check_map(Arena *arena, const Class *from, const Class *to, bool flips,
                        const Example *map, bool *works) {
  *works = true;
  for (size_t x = 0; x < from->points; x++) {
    Example image = map[example_of(x, false)];
    *works &= map[example_of(x, true)] == (image ^ 1);
    *works &= flips || image == example_of(example_point(image), false);
  }
  Rows rows = telling_rows(from);
  Rows other_rows = telling_rows(to);
  RowSet images;
  TRY(rowset_over(arena, &other_rows, &images));
  Word *image = NEW(arena, Word, rows.words);
  if (!image) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < rows.count && *works; i++) {
    permute_row(map, rows_at(&rows, i), from->points, image);
    size_t place = rowset_find(&images, image);
    *works = place != NONE && (place < to->targets.count) == (i < from->targets.count);
  }
  return DIMSAT_OK;
}

Status class_isomorphism(Arena *arena, const Class *from, const Class *to, bool flips,
                         const Example **map) {
  *map = NULL;
  if (from->points != to->points || from->targets.count != to->targets.count) return DIMSAT_OK;
  if (class_h_is_everything(from) != class_h_is_everything(to)) return DIMSAT_OK;
  if (telling_rows(from).count != telling_rows(to).count) return DIMSAT_OK;
  Example *from_order;
  Example *to_order;
  TRY(order_examples(arena, from, flips, &from_order));
  TRY(order_examples(arena, to, flips, &to_order));
  Example *matching = NEW(arena, Example, 2 * from->points);
  if (!matching) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < 2 * from->points; i++) matching[from_order[i]] = to_order[i];
  bool works;
  TRY(check_map(arena, from, to, flips, matching, &works));
  if (works) *map = matching;
  return DIMSAT_OK;
}
