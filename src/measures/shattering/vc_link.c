/* Both steps walk the anchor's targets. Their lists are in order of rank, so a walk reads each up
 * to the anchor, and a hub's long list is cheap for the other hubs. */
#include "measures/shattering/vc_link.h"

#include <stdlib.h>

Status link_open(Arena *arena, const Incidence *incidence, VcLink *out) {
  *out = (VcLink){.arena = arena,
                  .incidence = incidence,
                  .tally = NEW(arena, uint32_t, incidence->columns.count)};
  return out->tally ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static int most_shared_first(const void *left, const void *right) {
  const LinkPoint *a = left, *b = right;
  if (a->shared != b->shared) return a->shared > b->shared ? -1 : 1;
  return a->rank < b->rank ? -1 : 1;
}

/* Lists the points that share a target with the anchor, and tallies those targets. */
static Status tally_points(VcLink *link, size_t anchor, Pace *pace) {
  IndexList targets = incidence_targets(link->incidence, anchor);
  link->points.count = 0;
  for (size_t i = 0; i < targets.count; i++) {
    IndexList ranks = index_lists_at(&link->incidence->ranks, targets.at[i]);
    TRY(RESERVE(link->arena, link->points, link->points.count + ranks.count));
    size_t count = link->points.count;
    const uint32_t *rank = ranks.at;
    for (; *rank != anchor; rank++) {
      link->points.at[count].rank = *rank;
      count += link->tally[*rank]++ == 0;
    }
    link->points.count = count;
    TRY(pace_spend(pace, link->arena->run, 1 + (size_t)(rank - ranks.at)));
  }
  return DIMSAT_OK;
}

Status link_find_points(VcLink *link, size_t anchor, size_t missing, Pace *pace) {
  TRY(tally_points(link, anchor, pace));
  size_t degree = incidence_targets(link->incidence, anchor).count;
  size_t fewest = word_bit(missing - 1);
  size_t kept = 0;
  for (size_t i = 0; i < link->points.count; i++) {
    uint32_t rank = link->points.at[i].rank;
    uint32_t shared = link->tally[rank];
    link->tally[rank] = 0;
    link->points.at[kept] = (LinkPoint){rank, shared};
    kept += MIN(shared, degree - shared) >= fewest;
  }
  link->points.count = kept;
  return DIMSAT_OK;
}

Status link_make_columns(VcLink *link, Arena *scratch, size_t anchor, Pace *pace) {
  LinkPoint *points = link->points.at;
  size_t count = link->points.count;
  RowSet rows = rowset_empty(count);
  Word *row = NEW(scratch, Word, rows.rows.words);
  if (!row) return DIMSAT_NO_MEMORY;
  qsort(points, count, sizeof *points, most_shared_first);
  uint32_t *place_of = link->tally; /* counted from 1 */
  for (uint32_t i = 0; i < count; i++) place_of[points[i].rank] = i + 1;

  IndexList targets = incidence_targets(link->incidence, anchor);
  for (size_t i = 0; i < targets.count; i++) {
    IndexList ranks = index_lists_at(&link->incidence->ranks, targets.at[i]);
    bits_clear(row, rows.rows.words);
    const uint32_t *rank = ranks.at;
    for (; *rank != anchor; rank++)
      if (place_of[*rank]) bit_set(row, place_of[*rank] - 1);
    TRY(rowset_add(scratch, &rows, row, NULL));
    TRY(pace_spend(pace, scratch->run, WORK_PER_LOOKUP + (size_t)(rank - ranks.at)));
  }
  for (size_t i = 0; i < count; i++) place_of[points[i].rank] = 0;
  return rows_transpose(scratch, &rows.rows, &link->columns);
}
