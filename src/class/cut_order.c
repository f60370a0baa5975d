/* Think of each row as the set of points where it differs from the majority. After some points a
 * row is *cut* if its set lies on both sides, and the diagram needs at most a node for each cut row
 * and two more.
 *
 * The order grows greedily, by a point of a cut row. The rows join the points that are left into
 * components, and the smallest is finished first, which in a tree keeps few branches waiting.
 * Within it the point is one that leaves the fewest rows cut. */
#include "base/disjoint_sets.h"
#include "base/pace.h"
#include "base/tuning/structure.h"
#include "class/boolean.h"
#include "class/diagram.h"

/* What placing a point next would mean. */
typedef struct {
  size_t cut_rows;  /* that hold it */
  int64_t growth;   /* of the number of cut rows */
  size_t component; /* at a root of `components`: its size */
} CutProspect;

typedef struct {
  size_t points, rows;
  VECTOR(size_t) members; /* the rows' sets, end to end */
  size_t *ends;           /* by row */
  size_t *place;          /* by point, or NONE */
  CutProspect *prospects;
  DisjointSets components;
} CutOrder;

/* Stops early, with more members than the limit, on a class that is not sparse. */
static Status list_members(Arena *scratch, const Rows *rows, size_t limit, CutOrder *cuts) {
  Word *majority = NEW(scratch, Word, rows->words);
  Word *set = NEW(scratch, Word, rows->words);
  if (!majority || !set) return DIMSAT_NO_MEMORY;
  TRY(rows_majority(scratch->run, rows, majority));
  for (size_t i = 0; i < rows->count && cuts->members.count <= limit; i++) {
    for (size_t w = 0; w < rows->words; w++) set[w] = rows_at(rows, i)[w] ^ majority[w];
    FOR_EACH_BIT (x, set, rows->words) TRY(PUSH(scratch, cuts->members, x));
    cuts->ends[i] = cuts->members.count;
  }
  return DIMSAT_OK;
}

static size_t row_begin(const CutOrder *cuts, size_t row) { return row ? cuts->ends[row - 1] : 0; }

/* Returns whether the row is cut once the points with a place below `placed` are placed. */
static bool survey_row(CutOrder *cuts, size_t row, size_t placed) {
  const size_t *members = cuts->members.at;
  size_t left = 0, first_left = NONE;
  for (size_t i = row_begin(cuts, row); i < cuts->ends[row]; i++) {
    if (cuts->place[members[i]] < placed) continue;
    if (left++ == 0) first_left = members[i];
    disjoint_sets_join(cuts->components, first_left, members[i]);
  }
  bool is_cut = left > 0 && left < cuts->ends[row] - row_begin(cuts, row);
  for (size_t i = row_begin(cuts, row); i < cuts->ends[row]; i++) {
    cuts->prospects[members[i]].cut_rows += is_cut;
    cuts->prospects[members[i]].growth += (left > 1) - is_cut;
  }
  return is_cut;
}

/* Sets the prospects, and returns the number of cut rows. */
static size_t survey(CutOrder *cuts, size_t placed) {
  for (size_t x = 0; x < cuts->points; x++) {
    cuts->prospects[x] = (CutProspect){0};
    cuts->components.parent[x] = x;
  }
  size_t cut = 0;
  for (size_t row = 0; row < cuts->rows; row++) cut += survey_row(cuts, row, placed);
  for (size_t x = 0; x < cuts->points; x++)
    cuts->prospects[disjoint_sets_root(cuts->components, x)].component++;
  return cut;
}

static bool goes_before(const CutOrder *cuts, size_t x, size_t y) {
  const CutProspect *a = &cuts->prospects[x], *b = &cuts->prospects[y];
  if (!a->cut_rows != !b->cut_rows) return a->cut_rows;
  size_t component_of_a = cuts->prospects[disjoint_sets_root(cuts->components, x)].component;
  size_t component_of_b = cuts->prospects[disjoint_sets_root(cuts->components, y)].component;
  if (component_of_a != component_of_b) return component_of_a < component_of_b;
  return a->growth != b->growth ? a->growth < b->growth : a->cut_rows > b->cut_rows;
}

/* Keeps the first `fixed` points of the order, and chooses the others. The cost is the sum of the
 * cuts' squares, so that wide layers count most. */
static Status complete_order(Run *run, CutOrder *cuts, size_t fixed, size_t *order, double *cost) {
  for (size_t x = 0; x < cuts->points; x++) cuts->place[x] = NONE;
  for (size_t i = 0; i < fixed; i++) cuts->place[order[i]] = i;
  *cost = 0;
  for (size_t placed = 1; placed < cuts->points; placed++) {
    TRY(pace_step(run, placed, cuts->members.count + cuts->points));
    double cut = (double)survey(cuts, placed);
    *cost += cut * cut;
    if (placed < fixed) continue;
    size_t next = NONE;
    for (size_t x = 0; x < cuts->points; x++)
      if (cuts->place[x] == NONE && (next == NONE || goes_before(cuts, x, next))) next = x;
    order[placed] = next;
    cuts->place[next] = placed;
  }
  return DIMSAT_OK;
}

static Status reduce_cuts(Arena *scratch, const Rows *rows, size_t limit, size_t *order) {
  size_t points = rows->width;
  CutOrder cuts = {.points = points,
                   .rows = rows->count,
                   .ends = NEW(scratch, size_t, rows->count),
                   .place = NEW(scratch, size_t, points),
                   .prospects = NEW(scratch, CutProspect, points)};
  size_t *attempt = NEW(scratch, size_t, points);
  if (!cuts.ends || !cuts.place || !cuts.prospects || !attempt) return DIMSAT_NO_MEMORY;
  TRY(disjoint_sets_new(scratch, points, &cuts.components));
  TRY(list_members(scratch, rows, limit, &cuts));
  if (cuts.members.count > limit) return DIMSAT_OK;
  double least_cost;
  TRY(complete_order(scratch->run, &cuts, points, order, &least_cost));
  /* Where one try ends is far from where it began, and so a good start for the next. */
  attempt[points - 1] = order[0];
  for (size_t try = 0; try < CUT_ORDER_TRIES; try++) {
    double cost;
    attempt[0] = attempt[points - 1];
    TRY(complete_order(scratch->run, &cuts, 1, attempt, &cost));
    if (cost >= least_cost) continue;
    least_cost = cost;
    memcpy(order, attempt, points * sizeof *order);
  }
  return DIMSAT_OK;
}

Status order_reduce_cuts(Run *run, const Rows *rows, size_t *order) {
  size_t limit = MIN(CUT_ORDER_MEMBERS_PER_POINT * rows->width, CUT_ORDER_WORK / rows->width);
  if (rows->count > limit) return DIMSAT_OK;
  Arena scratch = arena_open(run);
  Status status = reduce_cuts(&scratch, rows, limit, order);
  arena_close(&scratch);
  return status;
}
