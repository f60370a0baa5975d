/* Lower bounds from the patterns that C shows on a set of m points.
 *
 *   - Each pattern needs a key of its own within the set. There are C(m, i) keys of i points, or
 *     2^i times as many with labels.
 *   - In a stable scheme, two patterns that differ on just one point cannot both have a key without
 *     it, or the rest of them would get the outputs of both. So such pairs, the edges, number at
 *     most k times the patterns. */
#include "measures/compression/scheme.h"

#include "base/subsets.h"
#include "base/tuning/compression.h"

/* A proof names the set by a list, and its checker keeps a pattern in 32 bits. */
enum { LONGEST_CHAIN = 32 };

static size_t size_with_enough_keys(size_t patterns, size_t points, bool labelled) {
  size_t size = 0;
  size_t widest_keys = 1;
  for (size_t keys = 1; keys < patterns; keys += widest_keys) {
    widest_keys = widest_keys * (labelled ? 2 : 1) * (points - size) / (size + 1);
    size++;
  }
  return size;
}

static size_t count_patterns(const SampleTable *samples, Word points) {
  size_t patterns = 0;
  SmallSample pattern = {.support = points};
  do {
    patterns += sample_is_fitted(samples, pattern);
  } while (subset_next_within(&pattern.labels, points));
  return patterns;
}

static size_t count_edges(const SampleTable *samples, Word points) {
  size_t edges = 0;
  SmallSample pattern = {.support = points};
  do {
    if (!sample_is_fitted(samples, pattern)) continue;
    for (Word ones = pattern.labels; ones; ones &= ones - 1)
      edges += sample_is_fitted(samples, (SmallSample){points, pattern.labels ^ (ones & -ones)});
  } while (subset_next_within(&pattern.labels, points));
  return edges;
}

static void offer(CountedBound *best, size_t size, bool by_edges, Word points) {
  if (size <= best->size) return;
  best->size = size;
  best->by_edges = by_edges;
  *best->points = points;
}

Status count_on_all_subdomains(Arena *arena, const SchemeProblem *problem, CountedBound *out) {
  const SampleTable *samples = &problem->samples;
  SchemeKind kind = problem->kind;
  *out = (CountedBound){.points = NEW(arena, Word, 1)};
  if (!out->points) return DIMSAT_NO_MEMORY;
  Pace pace = {0};
  for (Word points = samples->domain; points; points--) {
    size_t width = word_count(points);
    size_t most_patterns = MIN(problem->cls->targets.count, word_bit(width));
    bool may_improve = size_with_enough_keys(most_patterns, width, kind.labelled) > out->size;
    bool edges_may_improve = kind.stable && width > 2 * out->size;
    if (!may_improve && !edges_may_improve) continue;
    size_t patterns = count_patterns(samples, points);
    assert(patterns > 0);
    offer(out, size_with_enough_keys(patterns, width, kind.labelled), false, points);
    if (edges_may_improve)
      offer(out, (count_edges(samples, points) + patterns - 1) / patterns, true, points);
    TRY(pace_spend(&pace, arena->run, word_bit(width)));
  }
  return DIMSAT_OK;
}

/* The targets, grouped by their patterns on the chain's points so far. */
typedef struct {
  const Rows *targets;
  size_t *cell_of; /* by target */
  size_t cells;
  Word *halves; /* room for two words a cell */
  Pace pace;
} PatternCells;

/* The point that cuts the most cells, or NONE if none cuts any. A band of 64 points at a time. */
static Status find_best_cut(Run *run, PatternCells *cells, size_t *best) {
  const Rows *targets = cells->targets;
  size_t most_cuts = 0;
  *best = NONE;
  for (size_t w = 0; w < targets->words; w++) {
    Word *seen = cells->halves; /* by cell and label: the points where a target has that label */
    bits_clear(seen, 2 * cells->cells);
    for (size_t c = 0; c < targets->count; c++) {
      seen[2 * cells->cell_of[c]] |= ~rows_at(targets, c)[w];
      seen[2 * cells->cell_of[c] + 1] |= rows_at(targets, c)[w];
    }
    size_t cuts[WORD_BITS] = {0};
    for (size_t cell = 0; cell < cells->cells; cell++)
      for (Word both = seen[2 * cell] & seen[2 * cell + 1]; both; both &= both - 1)
        cuts[word_first(both)]++;
    for (size_t x = 0; x < WORD_BITS; x++) {
      if (cuts[x] > most_cuts) *best = w * WORD_BITS + x;
      most_cuts = MAX(most_cuts, cuts[x]);
    }
    TRY(pace_spend(&cells->pace, run, targets->count));
  }
  return DIMSAT_OK;
}

static void cut_cells(PatternCells *cells, size_t point) {
  Word *renamed = cells->halves; /* by cell and label: the new cell plus 1 */
  bits_clear(renamed, 2 * cells->cells);
  cells->cells = 0;
  for (size_t c = 0; c < cells->targets->count; c++) {
    Word *half = &renamed[2 * cells->cell_of[c] + bit_get(rows_at(cells->targets, c), point)];
    if (!*half) *half = ++cells->cells;
    cells->cell_of[c] = *half - 1;
  }
}

Status count_on_chain(Arena *arena, const Class *cls, SchemeKind kind, CountedBound *out,
                      Word **part) {
  PatternCells cells = {.targets = &cls->targets,
                        .cell_of = NEW(arena, size_t, cls->targets.count),
                        .cells = 1,
                        .halves = NEW(arena, Word, 2 * cls->targets.count)};
  Word *chain = NEW(arena, Word, cls->words);
  *part = NEW(arena, Word, cls->words);
  *out = (CountedBound){.points = NEW(arena, Word, cls->words)};
  if (!cells.cell_of || !cells.halves || !chain || !*part || !out->points) return DIMSAT_NO_MEMORY;
  for (size_t length = 1; length <= LONGEST_CHAIN; length++) {
    size_t point;
    TRY(find_best_cut(arena->run, &cells, &point));
    if (point == NONE) break;
    cut_cells(&cells, point);
    bit_set(chain, point);
    if (length <= COMPRESSION_PART_POINTS) bit_set(*part, point);
    size_t size = size_with_enough_keys(cells.cells, length, kind.labelled);
    if (size > out->size) bits_copy(out->points, chain, cls->words);
    out->size = MAX(out->size, size);
  }
  return DIMSAT_OK;
}
