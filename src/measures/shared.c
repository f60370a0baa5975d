#include "measures/shared.h"

enum { FEW = 32 };

/* Each part is all zeros until it is complete. */
typedef struct Shared {
  Rows columns;
  Word *distinct_points;
  Neighbours graph;
  Orbits orbits;
} Shared;

static Status open_shared(Analysis *analysis) {
  if (!analysis->shared) analysis->shared = NEW(&analysis->arena, Shared, 1);
  return analysis->shared ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

Status shared_columns(Analysis *analysis, const Rows **out) {
  TRY(open_shared(analysis));
  *out = &analysis->shared->columns;
  if ((*out)->bits) return DIMSAT_OK;
  Rows columns;
  TRY(rows_transpose(&analysis->arena, &analysis->cls->targets, &columns));
  analysis->shared->columns = columns;
  return DIMSAT_OK;
}

static Status mark_distinct(Arena *scratch, const Rows *columns, Word *points) {
  RowSet splits = rowset_empty(columns->width);
  Word *all = NEW(scratch, Word, 2 * columns->words), *split = all + columns->words;
  if (!all) return DIMSAT_NO_MEMORY;
  bits_fill(all, columns->width);
  TRY(rowset_add(scratch, &splits, all, NULL));
  for (size_t x = 0; x < columns->count; x++) {
    if (columns->words > FEW) TRY(run_poll(scratch->run));
    const Word *column = rows_at(columns, x);
    for (size_t w = 0; w < columns->words; w++)
      split[w] = *column & 1 ? column[w] : all[w] & ~column[w];
    size_t known = splits.rows.count;
    TRY(rowset_add(scratch, &splits, split, NULL));
    bit_put(points, x, splits.rows.count > known);
  }
  return DIMSAT_OK;
}

Status shared_distinct_points(Analysis *analysis, const Word **out) {
  const Rows *columns;
  TRY(shared_columns(analysis, &columns));
  *out = analysis->shared->distinct_points;
  if (*out) return DIMSAT_OK;
  Word *points = NEW(&analysis->arena, Word, analysis->cls->words);
  if (!points) return DIMSAT_NO_MEMORY;
  Arena scratch = arena_open(analysis->run);
  Status status = mark_distinct(&scratch, columns, points);
  arena_close(&scratch);
  if (!status) *out = analysis->shared->distinct_points = points;
  return status;
}

Status shared_neighbours(Analysis *analysis, const Neighbours **out) {
  TRY(open_shared(analysis));
  *out = &analysis->shared->graph;
  if ((*out)->first) return DIMSAT_OK;
  return neighbours_of_rows(&analysis->arena, &analysis->cls->targets, &analysis->shared->graph);
}

Status shared_hub(Analysis *analysis, size_t *out) {
  const Neighbours *graph;
  TRY(shared_neighbours(analysis, &graph));
  *out = 0;
  for (size_t c = 1; c < analysis->cls->targets.count; c++)
    if (neighbour_count(graph, c) > neighbour_count(graph, *out)) *out = c;
  return DIMSAT_OK;
}

Status shared_orbits(Analysis *analysis, const Orbits **out) {
  const Rows *targets = &analysis->cls->targets;
  const Neighbours *graph;
  const Group *group;
  TRY(shared_neighbours(analysis, &graph));
  *out = &analysis->shared->orbits;
  if ((*out)->count) return DIMSAT_OK;
  TRY(analysis_target_symmetry(analysis, &group));
  size_t *leader = NEW(&analysis->arena, size_t, 2 * targets->count), count = 0;
  size_t *starts = NEW(&analysis->arena, size_t, targets->width + 2);
  if (!leader || !starts) return DIMSAT_NO_MEMORY;
  TRY(group_row_orbits(analysis->run, group, targets, leader));
  size_t *leaders = leader + targets->count;
  for (size_t c = 0; c < targets->count; c++)
    if (leader[c] == c) starts[targets->width - neighbour_count(graph, c) + 1]++, count++;
  for (size_t i = 0; i < targets->width; i++) starts[i + 1] += starts[i];
  for (size_t c = 0; c < targets->count; c++)
    if (leader[c] == c) leaders[starts[targets->width - neighbour_count(graph, c)]++] = c;
  analysis->shared->orbits = (Orbits){leader, leaders, count};
  return DIMSAT_OK;
}

Status narrow_with_scratch(Narrowing *work, Analysis *analysis, Goal goal, Result *result) {
  if (result_meets(result, goal)) return DIMSAT_OK;
  Arena scratch = arena_open(analysis->run);
  Status status = work(&scratch, analysis, goal, result);
  arena_close(&scratch);
  return status;
}

static void close_workers(void *workers) {
  for (Worker *seat = workers; seat->arena.run; seat++) arena_close(&seat->arena);
}

Status workers_new(Arena *arena, Worker **out) {
  unsigned threads = arena->run->settings.threads;
  *out = NEW(arena, Worker, (size_t)threads + 1);
  if (!*out) return DIMSAT_NO_MEMORY;
  for (unsigned i = 0; i < threads; i++) (*out)[i].arena = arena_open(arena->run);
  return arena_defer(arena, close_workers, *out);
}

void bound_by_examples(const Class *cls, Result *result) {
  result->upper = value_of((int64_t)MIN(cls->points, cls->targets.count - 1));
}

void bound_by_halving(const Class *cls, Result *result) {
  result->upper = value_of(floor_log2(cls->targets.count));
}
