/* Both steps walk the anchor's targets. Their lists are in order of rank, so a walk reads each up
 * to the anchor, and a hub's long list is cheap for the other hubs. */
#include "measures/shattering/vc_link.h"

#include <stdlib.h>

Status link_open(Arena *arena, const Incidence *incidence, VcLink *out) {
  *out = (VcLink){.arena = arena,
                  .incidence = incidence,
                  .tally = NEW(arena, uint32_t, incidence->columns.count),
                  .is_listed = NEW(arena, Word, words_for(incidence->ranks.count))};
  return out->tally && out->is_listed ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static int most_shared_first(const void *left, const void *right) {
  const LinkPoint *a = left, *b = right;
  if (a->shared != b->shared) return a->shared > b->shared ? -1 : 1;
  return a->rank < b->rank ? -1 : 1;
}

/* Lists the points that share a target with the anchor, and tallies those targets. */
static Status tally_points(VcLink *link, size_t anchor) {
  IndexList targets = incidence_targets(link->incidence, anchor);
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
    TRY(pace_spend(&link->pace, link->arena->run, 1 + (size_t)(rank - ranks.at)));
  }
  return DIMSAT_OK;
}

Status link_find_points(VcLink *link, size_t anchor, size_t missing) {
  link->anchor = anchor;
  link->points.count = 0;
  if (!missing) return DIMSAT_OK;
  TRY(tally_points(link, anchor));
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

typedef VECTOR(uint32_t) LinkTargets;

/* Adds those that hold the point, unless they are listed. */
static Status list_targets(Arena *scratch, VcLink *link, size_t rank, LinkTargets *listed) {
  IndexList targets = incidence_targets(link->incidence, rank);
  for (size_t i = 0; i < targets.count; i++) {
    if (bit_get(link->is_listed, targets.at[i])) continue;
    bit_set(link->is_listed, targets.at[i]);
    TRY(PUSH(scratch, *listed, targets.at[i]));
  }
  return pace_spend(&link->pace, scratch->run, targets.count);
}

/* Adds the rows of the targets, which stop being listed. `row` is room for one. */
static Status add_rows(Arena *scratch, VcLink *link, LinkTargets targets, Word *row, RowSet *rows) {
  const LinkPoint *points = link->points.at;
  uint32_t count = (uint32_t)link->points.count;
  uint32_t *place_of = link->tally; /* counted from 1 */
  for (uint32_t i = 0; i < count; i++) place_of[points[i].rank] = i + 1;
  place_of[link->anchor] = count + 1;
  for (size_t i = 0; i < targets.count; i++) {
    bit_clear(link->is_listed, targets.at[i]);
    IndexList ranks = index_lists_at(&link->incidence->ranks, targets.at[i]);
    bits_clear(row, rows->rows.words);
    size_t next = 0;
    for (; next < ranks.count && ranks.at[next] <= link->anchor; next++)
      if (place_of[ranks.at[next]]) bit_set(row, place_of[ranks.at[next]] - 1);
    TRY(rowset_add(scratch, rows, row, NULL));
    TRY(pace_spend(&link->pace, scratch->run, WORK_PER_LOOKUP + next));
  }
  for (uint32_t i = 0; i < count; i++) place_of[points[i].rank] = 0;
  place_of[link->anchor] = 0;
  return DIMSAT_OK;
}

Status link_columns(Arena *scratch, VcLink *link, LinkPart part, Rows *out) {
  size_t count = link->points.count;
  if (count) qsort(link->points.at, count, sizeof *link->points.at, most_shared_first);
  LinkTargets targets = {0};
  TRY(list_targets(scratch, link, link->anchor, &targets));
  for (size_t i = 0; part == LINK_WHOLE && i < count; i++)
    TRY(list_targets(scratch, link, link->points.at[i].rank, &targets));

  RowSet rows = rowset_empty(count + 1);
  Word *row = NEW(scratch, Word, rows.rows.words);
  if (!row) return DIMSAT_NO_MEMORY;
  TRY(add_rows(scratch, link, targets, row, &rows));
  if (part == LINK_WHOLE && targets.count < link->incidence->ranks.count) {
    bits_clear(row, rows.rows.words); /* that of every other target */
    TRY(rowset_add(scratch, &rows, row, NULL));
  }
  return rows_transpose(scratch, &rows.rows, out);
}
