/* The symmetries are the automorphisms of the graph that joins each concept to its examples. That
 * graph is large, but a small part that every symmetry keeps nearly always has no further
 * automorphisms. So ever larger parts are tried, until each generator found really keeps C and H.
 * The automorphisms of a part include all the symmetries, so then they are exactly the symmetries.
 * No generator is used without that test, so soundness rests on neither the colours nor nauty.
 *
 * In a linear code all the rows look alike, because flips take any one to any other. Those flips
 * are written down directly, and the search is for the symmetries that fix the first row. */
#include "class/symmetry.h"

#include "base/pace.h"
#include "base/tuning/symmetry.h"
#include "class/class_graph.h"
#include "class/coset.h"
#include <math.h>

_Static_assert((int)WORD_BITS <= (int)LOOKUP_BATCH, "a band of rows is looked up at once");

typedef struct {
  Arena *scratch;
  Arena *arena; /* for the generators */
  const Class *cls;
  bool without_flips;
  double deadline;
  /* For testing generators; made when the first one comes. */
  RowSet hypotheses;
  Word *columns, *moved_columns, *images; /* of a band of 64 rows */
} SymmetryFinder;

/* ---- Testing a generator */

static Status prepare_tests(SymmetryFinder *finder) {
  if (finder->images) return DIMSAT_OK;
  size_t band_words = finder->cls->words * WORD_BITS;
  finder->columns = NEW(finder->scratch, Word, band_words);
  finder->moved_columns = NEW(finder->scratch, Word, band_words);
  finder->images = NEW(finder->scratch, Word, band_words);
  if (!finder->columns || !finder->moved_columns || !finder->images) return DIMSAT_NO_MEMORY;
  return rowset_over(finder->scratch, &finder->cls->hypotheses, &finder->hypotheses);
}

/* Whether it takes points to points, and flips no label where that is not allowed. */
static bool is_well_formed(const SymmetryFinder *finder, const Example *permutation) {
  size_t degree = 2 * finder->cls->points;
  for (Example e = 0; e < degree; e++) {
    Example image = permutation[e];
    if (image >= degree) return false;
    if (permutation[e ^ 1] != (image ^ 1)) return false;
    if (finder->without_flips && example_label(image) != example_label(e)) return false;
  }
  return true;
}

/* Whether the 64 rows from `first` on go to hypotheses, and just the targets to targets. It works
 * on columns, where a permutation only moves and negates whole words. */
static bool keeps_band(SymmetryFinder *finder, const Example *permutation, size_t first) {
  const Class *cls = finder->cls;
  size_t count = MIN(WORD_BITS, cls->hypotheses.count - first);
  band_to_columns(rows_at(&cls->hypotheses, first), count, cls->words, finder->columns);
  for (size_t x = 0; x < cls->points; x++) {
    Example image = permutation[example_of(x, true)];
    Word column = word_with_label(finder->columns[x], example_label(image));
    finder->moved_columns[example_point(image)] = column;
  }
  band_from_columns(finder->moved_columns, cls->words, finder->images);
  size_t found[WORD_BITS];
  rowset_find_many(&finder->hypotheses, finder->images, count, found);
  for (size_t i = 0; i < count; i++) {
    if (found[i] == NONE) return false;
    bool from_target = first + i < cls->targets.count, to_target = found[i] < cls->targets.count;
    if (from_target != to_target) return false;
  }
  return true;
}

static Status is_symmetry(SymmetryFinder *finder, const Example *permutation, bool *is) {
  const Class *cls = finder->cls;
  TRY(prepare_tests(finder));
  TRY(run_poll(finder->scratch->run));
  *is = is_well_formed(finder, permutation);
  size_t band_work = WORD_BITS * (cls->words + WORK_PER_LOOKUP);
  for (size_t band = 0; *is && band < words_for(cls->hypotheses.count); band++) {
    TRY(pace_step(finder->scratch->run, band, band_work));
    *is = keeps_band(finder, permutation, band * WORD_BITS);
  }
  return DIMSAT_OK;
}

/* ---- The search */

/* Sets `out` to those generators of the part's automorphisms that are symmetries. */
static Status try_part(Arena *part_arena, SymmetryFinder *finder, const ClassGraph *graph,
                       SymmetryGroup *out) {
  ColouredGraph part;
  SymmetryGroup found = {.group = group_trivial(finder->cls->points)};
  TRY(class_graph_part(part_arena, graph, &part));
  TRY(graph_automorphisms(part_arena, &part, finder->deadline, &found));
  out->group.count = 0;
  out->complete = found.complete;
  out->order_mantissa = found.order_mantissa;
  out->order_exponent = found.order_exponent;
  for (size_t g = 0; g < found.group.count; g++) {
    const Example *generator = group_at(&found.group, g);
    bool keep = false;
    if (clock_seconds() < finder->deadline + GENERATOR_TEST_SECONDS)
      TRY(is_symmetry(finder, generator, &keep));
    if (keep)
      TRY(group_add(finder->arena, &out->group, generator));
    else
      out->complete = false;
  }
  return DIMSAT_OK;
}

/* The symmetries that fix a labelling, or all of them for NULL. */
static Status find_fixing(SymmetryFinder *finder, const Word *fixed, SymmetryGroup *out) {
  ClassColouring colouring;
  TRY(colour_class(finder->scratch, finder->cls, fixed, &colouring));
  out->complete = colouring.rigid;
  if (out->complete) return DIMSAT_OK;
  ClassGraph *graph;
  TRY(class_graph_new(finder->scratch, finder->cls, &colouring, &graph));
  while (!out->complete && clock_seconds() < finder->deadline && class_graph_grow(graph)) {
    Arena part_arena = arena_open(finder->scratch->run);
    Status status = try_part(&part_arena, finder, graph, out);
    arena_close(&part_arena);
    TRY(status);
  }
  return DIMSAT_OK;
}

/* Each word of a code's basis is a set of points to flip. */
static Status add_flips(SymmetryFinder *finder, const Rows *basis, SymmetryGroup *out) {
  Example *permutation = NEW(finder->scratch, Example, out->group.degree);
  if (!permutation) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < basis->count; i++) {
    for (Example e = 0; e < out->group.degree; e++)
      permutation[e] = e ^ bit_get(rows_at(basis, i), example_point(e));
    TRY(group_add(finder->arena, &out->group, permutation));
    out->order_mantissa *= 2;
  }
  return DIMSAT_OK;
}

static Status find_all(SymmetryFinder *finder, SymmetryGroup *out) {
  const Class *cls = finder->cls;
  if (finder->without_flips) {
    /* To flip no label is to fix the labelling that is 1 everywhere. */
    Word *ones = NEW(finder->scratch, Word, cls->words);
    if (!ones) return DIMSAT_NO_MEMORY;
    bits_fill(ones, cls->points);
    return find_fixing(finder, ones, out);
  }
  Rows basis = rows_empty(cls->points);
  if (cls->hypotheses.count == cls->targets.count)
    TRY(coset_basis(finder->scratch, &cls->targets, &basis));
  if (!basis.count) return find_fixing(finder, NULL, out);
  TRY(find_fixing(finder, rows_at(&cls->targets, 0), out));
  return add_flips(finder, &basis, out);
}

static Status find_group(Arena *arena, const Class *cls, bool without_flips, double seconds,
                         SymmetryGroup *out) {
  Arena scratch = arena_open(arena->run);
  SymmetryFinder finder = {.scratch = &scratch,
                           .arena = arena,
                           .cls = cls,
                           .without_flips = without_flips,
                           .deadline = seconds > 0 ? clock_seconds() + seconds : INFINITY};
  *out = (SymmetryGroup){.group = group_trivial(cls->points), .order_mantissa = 1};
  Status status = find_all(&finder, out);
  if (status) *out = (SymmetryGroup){.group = group_trivial(cls->points)};
  arena_close(&scratch);
  return status;
}

Status symmetry_find(Arena *arena, const Class *cls, double seconds, SymmetryGroup *out) {
  return find_group(arena, cls, false, seconds, out);
}

Status symmetry_find_without_flips(Arena *arena, const Class *cls, double seconds,
                                   SymmetryGroup *out) {
  return find_group(arena, cls, true, seconds, out);
}
