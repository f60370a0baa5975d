/* The evidence for vc. */
#include "measures/shattering/vc_proof.h"

#include "search/row_filter.h"

enum { MAX_SHATTERED = 32 }; /* out of reach, with fewer than 2^32 targets */

static bool too_few_targets(const Class *cls, size_t size) {
  return size >= MAX_SHATTERED || cls->targets.count < (size_t)1 << size;
}

Status prove_vc_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  const Class *cls = prover->cls;
  const Word *points = result->witness.points;
  if (!points || bits_count(points, cls->words) < bound || too_few_targets(cls, bound))
    return prover_disagree(prover, "that the witness is too small");
  uint32_t chosen[MAX_SHATTERED];
  for (size_t i = 0; i < bound; i++)
    chosen[i] = (uint32_t)bits_next(points, cls->words, i ? chosen[i - 1] + 1 : 0);
  size_t patterns = (size_t)1 << bound;
  Word *found = NEW(prover->arena, Word, words_for(patterns));
  if (!found) return DIMSAT_NO_MEMORY;
  for (size_t r = 0; r < cls->targets.count; r++) {
    size_t pattern = 0;
    for (size_t i = 0; i < bound; i++)
      pattern |= (size_t)bit_get(rows_at(&cls->targets, r), chosen[i]) << i;
    bit_set(found, pattern);
  }
  if (bits_count(found, words_for(patterns)) < patterns)
    return prover_disagree(prover, "that the witness is not shattered");
  write_list(prover, chosen, bound, '\n');
  return DIMSAT_OK;
}

/* The targets, in one cell for each labelling of the points chosen so far. */
typedef struct {
  ColumnMajor rows;
  Word *open;
  size_t *ends;
} Cells;

typedef struct {
  Prover *prover;
  size_t size, words;
  Cells cells[MAX_SHATTERED];
  Word *seen; /* scratch, of twice the words */
} Search;

static bool may_reach(const Search *search, size_t depth) {
  return depth + bits_count(search->cells[depth].open, search->words) >= search->size;
}

/* Sieves a cell by the example, into `to` unless that is NULL, and closes the points that are
 * constant on the rows kept. Returns their number. */
static size_t cut_cell(Search *search, const Cells *from, size_t cell, Example example,
                       ColumnMajor *to, Word *open) {
  size_t words = search->words;
  bits_clear(search->seen, 2 * words);
  RowFilter filter = {.words = words,
                      .required = example,
                      .counted = {open, open},
                      .most = NONE,
                      .seen = {search->seen, search->seen + words}};
  size_t count = filter_rows(&filter, &from->rows, from->ends[cell], from->ends[cell + 1], to);
  for (size_t w = 0; w < words; w++) open[w] &= search->seen[w] & search->seen[words + w];
  return count;
}

static bool split(Search *search, size_t depth, size_t point) {
  const Cells *above = search->cells + depth;
  Cells *cells = search->cells + depth + 1;
  size_t smallest = (size_t)1 << (search->size - depth - 1);
  bits_copy(cells->open, above->open, search->words);
  cells->rows.count = 0;
  for (size_t i = 0; i < (size_t)2 << depth; i++) {
    size_t count =
        cut_cell(search, above, i / 2, example_of(point, i % 2), &cells->rows, cells->open);
    cells->ends[i + 1] = cells->rows.count;
    if (count < smallest || !may_reach(search, depth + 1)) return false;
  }
  return true;
}

static Status write_node(Search *search, size_t depth, const Group *group, Arena *arena);

static Status write_child(Search *search, size_t depth, const Group *group, size_t point) {
  Prover *prover = search->prover;
  write_number(prover, point, '\n');
  TRY(prover_spend(prover, prover->cls->targets.count * search->words));
  if (!split(search, depth, point)) return DIMSAT_OK;
  Arena arena = arena_open(prover->arena->run);
  Group fixing = *group;
  Status status = DIMSAT_OK;
  if (group->count) status = group_stabiliser(&arena, group, example_of(point, 0), true, &fixing);
  if (!status) status = write_node(search, depth + 1, &fixing, &arena);
  arena_close(&arena);
  return status;
}

static Status write_node(Search *search, size_t depth, const Group *group, Arena *arena) {
  if (depth == search->size) return prover_disagree(search->prover, "a larger shattered set");
  Word *open = search->cells[depth].open;
  Example *orbits = NEW(arena, Example, group->degree);
  if (!orbits) return DIMSAT_NO_MEMORY;
  group_orbits(group, orbits);
  write_symmetries(search->prover, group);
  while (may_reach(search, depth)) {
    size_t point = bits_next(open, search->words, 0);
    TRY(write_child(search, depth, group, point));
    /* The least example in either label's orbit lies at the least point in the point's orbit. */
    FOR_EACH_BIT (x, open, search->words)
      if (example_point(orbits[2 * x]) == example_point(orbits[2 * point])) bit_clear(open, x);
  }
  return DIMSAT_OK;
}

Status prove_vc_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)result;
  const Class *cls = prover->cls;
  const Rows *targets = &cls->targets;
  Search search = {.prover = prover, .size = bound + 1, .words = cls->words};
  if (too_few_targets(cls, search.size)) return DIMSAT_OK;
  for (size_t depth = 0; depth <= search.size; depth++) {
    Cells *cells = search.cells + depth;
    cells->rows.words = cls->words;
    TRY(depth ? column_major_reserve(prover->arena, &cells->rows, targets->count)
              : column_major_from_rows(prover->arena, targets, &cells->rows));
    cells->open = NEW(prover->arena, Word, cls->words);
    cells->ends = NEW(prover->arena, size_t, ((size_t)1 << depth) + 1);
    if (!cells->open || !cells->ends) return DIMSAT_NO_MEMORY;
  }
  if (!(search.seen = NEW(prover->arena, Word, 2 * cls->words))) return DIMSAT_NO_MEMORY;
  search.cells->ends[1] = targets->count;
  bits_fill(search.cells->open, cls->points);
  cut_cell(&search, search.cells, 0, NO_EXAMPLE, NULL, search.cells->open);
  if (!may_reach(&search, 0)) return DIMSAT_OK;
  const Group *group;
  TRY(analysis_target_symmetry(analysis, &group));
  return write_node(&search, 0, group, prover->arena);
}
