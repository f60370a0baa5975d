/* The symmetries are the automorphisms of the graph that joins each concept to its examples. That
 * graph is large, but a small part that every symmetry keeps nearly always has no further
 * automorphisms. So concepts and pairs of examples are sorted into cells by invariants, and the
 * smallest cells are tried first, then more, until each generator found really keeps C and H.
 *
 * In a linear code all the rows look alike, because flips take any one to any other. Those flips
 * are written down directly, and the search is for the symmetries that fix the first row. */
#include "class/symmetry.h"

#include "class/coset.h"
#include "class/graph.h"
#include <math.h>
#include <stdlib.h>

enum { REFINEMENTS = 2, MOST_PAIRED_POINTS = 256, EDGES_PER_POINT = 16, MOST_EDGES = 1 << 24 };
enum { BATCH = 64, BYTE_VALUES = 256 };

static const Word MARK = (Word)1 << 63;

typedef struct {
  Word colour;
  size_t edges, index;
} Cell;

typedef struct {
  Arena *arena;
  const Class *cls;
  bool keeps_labels;         /* no symmetry may flip one */
  Word *table;               /* by byte of a row, and its value */
  Word *colours, *frequency; /* by example */
  Word *row_colours;
  Word *rare[2];      /* by label: the points on which at most half of H has it */
  Word *pair_colours; /* by two examples; NULL where pairs are not used */
  RowSet cell_colours;
  VECTOR(Cell) cells;
  RowSet members; /* of H */
  Rows flips;     /* a basis, if the class is a code */
} Finder;

INLINE size_t row_byte(const Word *row, size_t byte) {
  return row[byte / 8] >> byte % 8 * 8 & 0xff;
}

/* Sets sums[e] to the total weight of the rows that have example e. NULL weighs each row 1. */
static Status sum_by_example(Finder *finder, const Word *weights, Word *sums) {
  const Rows *rows = &finder->cls->hypotheses;
  size_t bytes = (rows->width + 7) / 8;
  bits_clear(finder->table, bytes * BYTE_VALUES);
  bits_clear(sums, 2 * rows->width);
  for (size_t i = 0; i < rows->count; i++) {
    if (i % 4096 == 4095) TRY(run_poll(finder->arena->run));
    Word weight = weights ? weights[i] : 1;
    for (size_t b = 0; b < bytes; b++)
      finder->table[b * BYTE_VALUES + row_byte(rows_at(rows, i), b)] += weight;
  }
  for (size_t x = 0; x < rows->width; x++)
    for (size_t value = 0; value < BYTE_VALUES; value++)
      sums[example_of(x, value >> x % 8 & 1)] += finder->table[x / 8 * BYTE_VALUES + value];
  return DIMSAT_OK;
}

static Status colour_rows(Finder *finder) {
  const Class *cls = finder->cls;
  size_t bytes = (cls->points + 7) / 8;
  bits_clear(finder->table, bytes * BYTE_VALUES);
  for (size_t x = 0; x < cls->points; x++) {
    Word colours[] = {word_mix(finder->colours[2 * x]), word_mix(finder->colours[2 * x + 1])};
    for (size_t value = 0; value < BYTE_VALUES; value++)
      finder->table[x / 8 * BYTE_VALUES + value] += colours[value >> x % 8 & 1];
  }
  for (size_t i = 0; i < cls->hypotheses.count; i++) {
    if (i % 4096 == 4095) TRY(run_poll(finder->arena->run));
    Word sum = 0;
    for (size_t b = 0; b < bytes; b++)
      sum += finder->table[b * BYTE_VALUES + row_byte(rows_at(&cls->hypotheses, i), b)];
    finder->row_colours[i] = word_mix(sum) << 1 | (i < cls->targets.count);
  }
  return DIMSAT_OK;
}

/* Colours examples and rows by each other. Sets `rigid` if no two examples look alike. */
static Status refine(Finder *finder, bool *rigid) {
  const Class *cls = finder->cls;
  TRY(sum_by_example(finder, NULL, finder->frequency));
  bits_copy(finder->colours, finder->frequency, 2 * cls->points);
  for (size_t round = 0; round < REFINEMENTS; round++) {
    if (round) TRY(sum_by_example(finder, finder->row_colours, finder->colours));
    for (size_t x = 0; finder->flips.count && x < cls->points; x++)
      finder->colours[example_of(x, bit_get(cls->hypotheses.bits, x))] ^= MARK;
    for (size_t x = 0; finder->keeps_labels && x < cls->points; x++)
      finder->colours[example_of(x, true)] ^= MARK;
    TRY(colour_rows(finder));
  }
  RowSet distinct = rowset_empty(WORD_BITS);
  for (Example e = 0; e < 2 * cls->points; e++) {
    bit_put(finder->rare[example_label(e)], example_point(e),
            2 * finder->frequency[e] <= cls->hypotheses.count);
    TRY(rowset_add(finder->arena, &distinct, &finder->colours[e], NULL));
  }
  *rigid = distinct.rows.count == 2 * cls->points;
  return DIMSAT_OK;
}

HOT static size_t count_common(const Rows *columns, size_t x, size_t y) {
  return bits_count_common(rows_at(columns, x), rows_at(columns, y), columns->words);
}

/* Colours two examples by how many of the rows have both. */
static Status colour_pairs(Finder *finder, const Rows *rows) {
  size_t degree = 2 * rows->width;
  Rows columns;
  TRY(rows_transpose(finder->arena, rows, &columns));
  size_t *ones = NEW(finder->arena, size_t, rows->width);
  if (!ones) return DIMSAT_NO_MEMORY;
  for (size_t x = 0; x < rows->width; x++) {
    TRY(run_poll(finder->arena->run));
    ones[x] = count_common(&columns, x, x);
    for (size_t y = 0; y < x; y++) {
      size_t both = count_common(&columns, x, y);
      size_t counts[2][2] = {{rows->count - ones[x] - ones[y] + both, ones[y] - both},
                             {ones[x] - both, both}};
      for (size_t labels = 0; labels < 4; labels++) {
        size_t e = 2 * x + labels / 2, f = 2 * y + labels % 2;
        Word *colour = &finder->pair_colours[e * degree + f];
        *colour = word_mix(*colour + word_mix(counts[labels / 2][labels % 2]) +
                           word_mix(finder->colours[e]) + word_mix(finder->colours[f]));
      }
    }
  }
  arena_release(finder->arena, columns.bits);
  return DIMSAT_OK;
}

/* A row is joined only to its rare examples, which tell the others. */
static Word rare_in(const Finder *finder, size_t row, size_t w) {
  Word labels = rows_at(&finder->cls->hypotheses, row)[w];
  return (labels & finder->rare[1][w]) | (~labels & finder->rare[0][w]);
}

static Status count_in_cell(Finder *finder, Word colour, size_t edges) {
  size_t index;
  TRY(rowset_add(finder->arena, &finder->cell_colours, &colour, &index));
  if (index == finder->cells.count)
    TRY(PUSH(finder->arena, finder->cells, (Cell){colour, 0, index}));
  finder->cells.at[index].edges += edges;
  return DIMSAT_OK;
}

static int by_edges(const void *left, const void *right) {
  const Cell *a = left, *b = right;
  if (a->edges != b->edges) return a->edges < b->edges ? -1 : 1;
  return (a->colour > b->colour) - (a->colour < b->colour);
}

static Status list_cells(Finder *finder) {
  const Class *cls = finder->cls;
  size_t degree = 2 * cls->points;
  if (cls->points <= MOST_PAIRED_POINTS && cls->hypotheses.count > 4 * cls->points) {
    finder->pair_colours = NEW(finder->arena, Word, degree * degree);
    if (!finder->pair_colours) return DIMSAT_NO_MEMORY;
    TRY(colour_pairs(finder, &cls->targets));
    if (cls->hypotheses.count > cls->targets.count) TRY(colour_pairs(finder, &cls->hypotheses));
    for (size_t e = 0; e < degree; e++)
      for (size_t f = 0; f < e / 2 * 2; f++)
        TRY(count_in_cell(finder, finder->pair_colours[e * degree + f], 2));
  }
  for (size_t i = 0; i < cls->hypotheses.count; i++) {
    if (i % 4096 == 4095) TRY(run_poll(finder->arena->run));
    size_t edges = 1;
    for (size_t w = 0; w < cls->words; w++) edges += word_count(rare_in(finder, i, w));
    TRY(count_in_cell(finder, finder->row_colours[i], edges));
  }
  if (finder->cells.at) qsort(finder->cells.at, finder->cells.count, sizeof(Cell), by_edges);
  return DIMSAT_OK;
}

static bool is_taken(const Finder *finder, const Word *taken, Word colour) {
  return bit_get(taken, rowset_find(&finder->cell_colours, &colour));
}

static Status join_newest(Arena *arena, Graph *graph, size_t example) {
  return PUSH(arena, graph->edges, (Edge){(int)graph->colours.count - 1, (int)example});
}

static Status build_graph(Arena *arena, const Finder *finder, const Word *taken, Graph *graph) {
  const Class *cls = finder->cls;
  size_t degree = 2 * cls->points;
  for (size_t e = 0; e < degree; e++) {
    TRY(PUSH(arena, graph->colours, finder->colours[e]));
    if (e % 2) TRY(join_newest(arena, graph, e - 1));
  }
  for (size_t e = 0; finder->pair_colours && e < degree; e++)
    for (size_t f = 0; f < e / 2 * 2; f++) {
      Word colour = finder->pair_colours[e * degree + f];
      if (!is_taken(finder, taken, colour)) continue;
      TRY(PUSH(arena, graph->colours, colour));
      TRY(join_newest(arena, graph, e));
      TRY(join_newest(arena, graph, f));
    }
  for (size_t i = 0; i < cls->hypotheses.count; i++) {
    if (i % 4096 == 4095) TRY(run_poll(arena->run));
    if (!is_taken(finder, taken, finder->row_colours[i])) continue;
    TRY(PUSH(arena, graph->colours, finder->row_colours[i]));
    for (size_t w = 0; w < cls->words; w++)
      for (Word rest = rare_in(finder, i, w); rest; rest &= rest - 1) {
        size_t x = w * WORD_BITS + word_first(rest);
        TRY(join_newest(arena, graph, example_of(x, bit_get(rows_at(&cls->hypotheses, i), x))));
      }
  }
  return DIMSAT_OK;
}

/* Works on columns, where a permutation only moves and negates whole words. */
static Status keeps_class(Arena *arena, Finder *finder, const Example *permutation, bool *kept) {
  const Class *cls = finder->cls;
  Word *columns = NEW(arena, Word, 3 * cls->words * WORD_BITS);
  if (!columns) return DIMSAT_NO_MEMORY;
  Word *moved = columns + cls->words * WORD_BITS, *images = moved + cls->words * WORD_BITS;
  *kept = true;
  for (size_t e = 0; e < 2 * cls->points; e++)
    *kept &= permutation[e] < 2 * cls->points && permutation[e ^ 1] == (permutation[e] ^ 1);
  for (size_t first = 0; *kept && first < cls->hypotheses.count; first += BATCH) {
    if (first % 4096 == 0) TRY(run_poll(arena->run));
    size_t count = MIN(BATCH, cls->hypotheses.count - first), found[BATCH];
    band_to_columns(rows_at(&cls->hypotheses, first), count, cls->words, columns);
    for (size_t x = 0; x < cls->points; x++) {
      Example image = permutation[example_of(x, true)];
      moved[example_point(image)] = example_label(image) ? columns[x] : ~columns[x];
    }
    band_from_columns(moved, cls->words, images);
    rowset_find_many(&finder->members, images, count, found);
    for (size_t i = 0; i < count; i++)
      *kept &=
          found[i] != NONE && (found[i] < cls->targets.count) == (first + i < cls->targets.count);
  }
  arena_release(arena, columns);
  return DIMSAT_OK;
}

/* Sets `out` to those generators for the taken cells that keep the class. */
static Status try_cells(Arena *scratch, Arena *arena, Finder *finder, const Word *taken,
                        double deadline, Symmetry *out) {
  Graph graph = {0};
  TRY(build_graph(scratch, finder, taken, &graph));
  Symmetry candidate = {.group = group_trivial(finder->cls->points)};
  TRY(graph_automorphisms(scratch, &graph, deadline, &candidate));
  if (candidate.group.count && !finder->members.slots)
    TRY(rowset_over(finder->arena, &finder->cls->hypotheses, &finder->members));
  Group kept = out->group;
  kept.count = 0;
  for (size_t g = 0; g < candidate.group.count; g++) {
    bool keeps = false;
    if (clock_seconds() < deadline + 1)
      TRY(keeps_class(scratch, finder, group_at(&candidate.group, g), &keeps));
    if (keeps) TRY(group_add(arena, &kept, group_at(&candidate.group, g)));
    candidate.complete &= keeps;
  }
  *out = candidate;
  out->group = kept;
  return DIMSAT_OK;
}

static Status find(Finder *finder, Arena *arena, double deadline, Symmetry *out) {
  const Class *cls = finder->cls;
  finder->table = NEW(finder->arena, Word, cls->words * 8 * BYTE_VALUES);
  finder->colours = NEW(finder->arena, Word, 2 * cls->points);
  finder->frequency = NEW(finder->arena, Word, 2 * cls->points);
  finder->row_colours = NEW(finder->arena, Word, cls->hypotheses.count);
  for (size_t b = 0; b < 2; b++) finder->rare[b] = NEW(finder->arena, Word, cls->words);
  if (!finder->table || !finder->colours || !finder->frequency || !finder->row_colours ||
      !finder->rare[0] || !finder->rare[1])
    return DIMSAT_NO_MEMORY;
  if (cls->hypotheses.count == cls->targets.count && !finder->keeps_labels)
    TRY(coset_basis(finder->arena, &cls->targets, &finder->flips));
  TRY(refine(finder, &out->complete));
  if (out->complete) return DIMSAT_OK;
  TRY(list_cells(finder));
  Word *taken = NEW(finder->arena, Word, words_for(finder->cells.count));
  if (!taken) return DIMSAT_NO_MEMORY;
  size_t next = 0, edges = 0, allowance = EDGES_PER_POINT * cls->points;
  while (!out->complete && next < finder->cells.count && clock_seconds() < deadline) {
    do {
      bit_set(taken, finder->cells.at[next].index);
      edges += finder->cells.at[next++].edges;
    } while (next < finder->cells.count && edges + finder->cells.at[next].edges <= allowance);
    if (edges > MOST_EDGES) break;
    allowance = 4 * MAX(allowance, edges);
    Arena scratch = arena_open(arena->run);
    Status status = try_cells(&scratch, arena, finder, taken, deadline, out);
    arena_close(&scratch);
    TRY(status);
  }
  return DIMSAT_OK;
}

static Status add_flips(Finder *finder, Arena *arena, Symmetry *out) {
  Example *permutation = NEW(finder->arena, Example, out->group.degree);
  if (!permutation) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < finder->flips.count; i++) {
    for (Example e = 0; e < out->group.degree; e++)
      permutation[e] = e ^ bit_get(rows_at(&finder->flips, i), example_point(e));
    TRY(group_add(arena, &out->group, permutation));
    out->order_mantissa *= 2;
  }
  return DIMSAT_OK;
}

static Status find_group(Arena *arena, const Class *cls, bool keeps_labels, double seconds,
                         Symmetry *out) {
  *out = (Symmetry){.group = group_trivial(cls->points), .order_mantissa = 1};
  Arena scratch = arena_open(arena->run);
  Finder finder = {.arena = &scratch,
                   .cls = cls,
                   .keeps_labels = keeps_labels,
                   .cell_colours = rowset_empty(WORD_BITS)};
  Status status = find(&finder, arena, seconds > 0 ? clock_seconds() + seconds : INFINITY, out);
  if (!status) status = add_flips(&finder, arena, out);
  if (status) *out = (Symmetry){.group = group_trivial(cls->points)};
  arena_close(&scratch);
  return status;
}

Status symmetry_find(Arena *arena, const Class *cls, double seconds, Symmetry *out) {
  return find_group(arena, cls, false, seconds, out);
}

Status symmetry_find_without_flips(Arena *arena, const Class *cls, double seconds, Symmetry *out) {
  return find_group(arena, cls, true, seconds, out);
}
