/* An orbit takes its place from its nearest target. */
#include "measures/shattering/star_centres.h"

#include "base/counting_sort.h"

uint32_t *targets_by_distance(Arena *arena, const Rows *targets, const Word *centre) {
  size_t *room = NEW(arena, size_t, targets->width + 1);
  uint32_t *distances = NEW(arena, uint32_t, targets->count);
  uint32_t *order = NEW(arena, uint32_t, targets->count);
  if (!room || !distances || !order) return NULL;
  CountingSort sort = counting_sort_begin(room, targets->width + 1);
  for (size_t c = 0; c < targets->count; c++) {
    distances[c] = (uint32_t)bits_distance(rows_at(targets, c), centre, targets->words);
    counting_sort_count(sort, distances[c]);
  }
  counting_sort_arrange(sort);
  for (size_t c = targets->count; c--;)
    order[counting_sort_place(sort, distances[c])] = (uint32_t)c;
  return order;
}

Status star_centres(Arena *arena, Analysis *analysis, StarCentres *out) {
  const Rows *targets = &analysis->cls->targets;
  const TargetOrbits *orbits;
  size_t hub;
  TRY(targets_orbits(analysis, &orbits));
  TRY(targets_hub(analysis, &hub));
  const uint32_t *order = targets_by_distance(arena, targets, rows_at(targets, hub));
  *out = (StarCentres){.leaders = NEW(arena, size_t, orbits->count),
                       .ranks = NEW(arena, size_t, targets->count)};
  if (!order || !out->leaders || !out->ranks) return DIMSAT_NO_MEMORY;
  for (size_t c = 0; c < targets->count; c++) out->ranks[c] = NONE;
  for (size_t i = 0; i < targets->count; i++) {
    size_t leader = orbits->leader[order[i]];
    if (out->ranks[leader] == NONE) {
      out->ranks[leader] = out->count;
      out->leaders[out->count++] = leader;
    }
    out->ranks[order[i]] = out->ranks[leader];
  }
  return DIMSAT_OK;
}
