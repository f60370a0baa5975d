/* Each part is built aside, and stored in the cache only when it is complete. */
#include "measures/targets.h"

#include "base/counting_sort.h"
#include "base/pace.h"
#include "class/orbit.h"

/* A part that is not there yet is all zeros. */
typedef struct TargetCache {
  Rows columns;
  Word *distinct_points;
  Neighbours graph;
  TargetOrbits orbits[2]; /* by whether the symmetries may flip labels */
} TargetCache;

static Status open_cache(Analysis *analysis, TargetCache **out) {
  if (!analysis->target_cache) analysis->target_cache = NEW(&analysis->arena, TargetCache, 1);
  *out = analysis->target_cache;
  return *out ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

Status targets_columns(Analysis *analysis, const Rows **out) {
  TargetCache *cache;
  TRY(open_cache(analysis, &cache));
  if (!cache->columns.bits) {
    Rows columns;
    TRY(rows_transpose(&analysis->arena, &analysis->cls->targets, &columns));
    cache->columns = columns;
  }
  *out = &cache->columns;
  return DIMSAT_OK;
}

/* A split is known by its side that holds target 0. That of a constant point is all the targets. */
static Status mark_distinct_points(Arena *scratch, const Rows *columns, Word *points) {
  Word *all = NEW(scratch, Word, 2 * columns->words);
  if (!all) return DIMSAT_NO_MEMORY;
  Word *side = all + columns->words;
  bits_fill(all, columns->width);
  RowSet sides = rowset_empty(columns->width);
  TRY(rowset_add(scratch, &sides, all, NULL));
  Pace pace = {0};
  for (size_t x = 0; x < columns->count; x++) {
    TRY(pace_spend(&pace, scratch->run, columns->words));
    const Word *ones = rows_at(columns, x);
    bool label = bit_get(ones, 0);
    for (size_t w = 0; w < columns->words; w++) side[w] = label ? ones[w] : all[w] & ~ones[w];
    size_t known = sides.rows.count;
    TRY(rowset_add(scratch, &sides, side, NULL));
    bit_put(points, x, sides.rows.count > known);
  }
  return DIMSAT_OK;
}

Status targets_distinct_points(Analysis *analysis, const Word **out) {
  TargetCache *cache;
  TRY(open_cache(analysis, &cache));
  if (!cache->distinct_points) {
    const Rows *columns;
    TRY(targets_columns(analysis, &columns));
    Word *points = NEW(&analysis->arena, Word, analysis->cls->words);
    if (!points) return DIMSAT_NO_MEMORY;
    Arena scratch = arena_open(analysis->run);
    Status status = mark_distinct_points(&scratch, columns, points);
    arena_close(&scratch);
    TRY(status);
    cache->distinct_points = points;
  }
  *out = cache->distinct_points;
  return DIMSAT_OK;
}

Status targets_neighbours(Analysis *analysis, const Neighbours **out) {
  TargetCache *cache;
  TRY(open_cache(analysis, &cache));
  if (!cache->graph.first) {
    Neighbours graph;
    TRY(neighbours_of_rows(&analysis->arena, &analysis->cls->targets, &graph));
    cache->graph = graph;
  }
  *out = &cache->graph;
  return DIMSAT_OK;
}

Status targets_hub(Analysis *analysis, size_t *out) {
  const Neighbours *graph;
  TRY(targets_neighbours(analysis, &graph));
  size_t hub = 0;
  for (size_t c = 1; c < analysis->cls->targets.count; c++)
    if (neighbour_count(graph, c) > neighbour_count(graph, hub)) hub = c;
  *out = hub;
  return DIMSAT_OK;
}

/* Sorts by the number of points at which a leader has no neighbour. */
static Status list_leaders(Analysis *analysis, TargetOrbits *orbits) {
  const Rows *targets = &analysis->cls->targets;
  const Neighbours *graph;
  TRY(targets_neighbours(analysis, &graph));
  size_t keys = targets->width + 1;
  size_t *room = NEW(&analysis->arena, size_t, keys);
  if (!room) return DIMSAT_NO_MEMORY;
  CountingSort sort = counting_sort_begin(room, keys);
  for (size_t c = 0; c < targets->count; c++)
    if (orbits->leader[c] == c)
      counting_sort_count(sort, targets->width - neighbour_count(graph, c));
  orbits->count = counting_sort_arrange(sort);
  for (size_t c = 0; c < targets->count; c++) {
    if (orbits->leader[c] != c) continue;
    size_t place = counting_sort_place(sort, targets->width - neighbour_count(graph, c));
    orbits->leaders[place] = c;
  }
  arena_release(&analysis->arena, room);
  return DIMSAT_OK;
}

static Status find_orbits(Analysis *analysis, const Group *group, TargetOrbits *out) {
  const Rows *targets = &analysis->cls->targets;
  TargetOrbits orbits = {.leader = NEW(&analysis->arena, size_t, targets->count),
                         .leaders = NEW(&analysis->arena, size_t, targets->count)};
  if (!orbits.leader || !orbits.leaders) return DIMSAT_NO_MEMORY;
  TRY(group_row_orbits(analysis->run, group, targets, orbits.leader));
  TRY(list_leaders(analysis, &orbits));
  *out = orbits;
  return DIMSAT_OK;
}

static Status cached_orbits(Analysis *analysis, const Group *group, bool flips,
                            const TargetOrbits **out) {
  TargetCache *cache;
  TRY(open_cache(analysis, &cache));
  if (!cache->orbits[flips].count) TRY(find_orbits(analysis, group, &cache->orbits[flips]));
  *out = &cache->orbits[flips];
  return DIMSAT_OK;
}

Status targets_orbits(Analysis *analysis, const TargetOrbits **out) {
  const Group *group;
  TRY(analysis_target_symmetry(analysis, &group));
  return cached_orbits(analysis, group, true, out);
}

Status targets_orbits_for(Analysis *analysis, const Measure *measure, const TargetOrbits **out) {
  assert(!measure->depends_on_h);
  const Group *group;
  TRY(analysis_symmetry(analysis, measure, &group));
  return cached_orbits(analysis, group, !measure->changed_by_flips, out);
}
