/* The symmetries are the automorphisms of the graph that joins each concept to its examples. That
 * graph is large, but a small part that every symmetry keeps nearly always has no further
 * automorphisms. So ever larger parts are tried, until each generator found really keeps C and H.
 * The automorphisms of a part include all the symmetries, so then they are exactly the symmetries.
 * No generator is used without that test, so soundness rests on neither the colours nor nauty.
 *
 * In a linear code all the rows look alike, because flips take any one to any other. Those flips
 * are written down directly, and the search is for the symmetries that fix the first row. */
#include "class/symmetry.h"

#include "base/tuning/symmetry.h"
#include "class/class_graph.h"
#include "class/coset.h"
#include "class/keeping.h"
#include <math.h>

typedef struct {
  Arena *scratch;
  Arena *arena; /* for the generators */
  const Class *cls;
  bool without_flips;
  double deadline;
  RowSet hypotheses; /* for testing generators; made when the first one comes */
} SymmetryFinder;

/* ---- Testing a generator */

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

/* Adds to `out` those of the candidates that are symmetries, as far as the time allows. */
static Status keep_symmetries(SymmetryFinder *finder, const Group *candidates, Group *out) {
  const Class *cls = finder->cls;
  for (size_t first = 0; first < candidates->count; first += GENERATORS_TESTED_TOGETHER) {
    if (clock_seconds() >= finder->deadline + GENERATOR_TEST_SECONDS) break;
    if (!finder->hypotheses.rows.count)
      TRY(rowset_over(finder->scratch, &cls->hypotheses, &finder->hypotheses));
    Group some = {.degree = candidates->degree,
                  .count = MIN(GENERATORS_TESTED_TOGETHER, candidates->count - first),
                  .images = group_at(candidates, first)};
    TRY(permutations_keeping(finder->arena, cls, &finder->hypotheses, &some, out));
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
  Group candidates = group_trivial(finder->cls->points);
  for (size_t g = 0; g < found.group.count; g++)
    if (is_well_formed(finder, group_at(&found.group, g)))
      TRY(group_add(part_arena, &candidates, group_at(&found.group, g)));
  out->group.count = 0;
  TRY(keep_symmetries(finder, &candidates, &out->group));
  out->complete = found.complete && out->group.count == found.group.count;
  out->order_mantissa = found.order_mantissa;
  out->order_exponent = found.order_exponent;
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
