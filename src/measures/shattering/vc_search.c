/* Depth first, with the points that split the targets most evenly first. The candidates are
 * counted 64 at a time, and the threads share out the choices of the first point. */
#include "measures/shattering/vc_search.h"

#include "base/pace.h"
#include "base/pool.h"
#include "base/tuning/shattering.h"
#include "class/stabiliser_chain.h"
#include "measures/shattering/shattered.h"
#include "measures/targets.h"
#include "search/partition.h"
#include <stdlib.h>

typedef struct {
  uint32_t point;
  uint32_t minority; /* how many targets have the rarer label */
} RankedPoint;

/* The targets that show one pattern, as a range of the state's `order`. */
typedef struct {
  uint32_t start, end;
} PatternCell;

typedef struct {
  Incumbent *incumbent;
  const Rows *targets, *columns;
  RankedPoint *ranking; /* one point for each way to split the targets, the most even first */
  size_t ranked;
  const Group *group;
  Example *least;     /* the orbits of the group */
  size_t *first_rank; /* by the least point of an orbit: the first rank in that orbit */
  size_t patience;    /* the work after which a worker gives up, or NONE */
  atomic_bool given_up;
  Worker *workers;
} VcProblem;

typedef struct {
  VcProblem *problem;
  Run *run;
  uint32_t *order; /* the targets, cell by cell */
  /* A heap: cell i splits into 2i and 2i + 1, so those at depth d are 2^d up to 2^(d + 1). */
  PatternCell *cells;
  Rows candidates; /* by depth: the points that may still be chosen */
  Word *chosen;
  StabiliserChain *stabilisers; /* of the chosen points */
  Pace pace;
} VcState;

INLINE size_t cell_size(PatternCell cell) { return cell.end - cell.start; }

/* ---- Dropping candidates */

/* Each bit position is a counter modulo 2^digits, whose i-th binary digit is in counters[i]. Adds 1
 * to those in `lanes`, and returns those that overflow. */
INLINE Word count_up(Word *counters, size_t digits, Word lanes) {
  for (size_t i = 0; i < digits; i++) {
    Word carry = counters[i] & lanes;
    counters[i] ^= lanes;
    lanes = carry;
  }
  return lanes;
}

/* Those of the `wanted` points, in word w, on which the cell has 2^digits targets of each label. */
INLINE Word points_with_enough(VcState *state, PatternCell cell, size_t w, Word wanted,
                               size_t digits) {
  Word ones[SHATTERED_LIMIT], zeros[SHATTERED_LIMIT];
  for (size_t i = 0; i < digits; i++) ones[i] = zeros[i] = 0;
  Word enough_ones = 0, enough_zeros = 0;
  uint32_t next = cell.start;
  for (; next < cell.end && wanted & ~(enough_ones & enough_zeros); next++) {
    Word labels = rows_at(state->problem->targets, state->order[next])[w];
    enough_ones |= count_up(ones, digits, labels);
    enough_zeros |= count_up(zeros, digits, ~labels);
  }
  state->pace.work += next - cell.start;
  return wanted & enough_ones & enough_zeros;
}

/* Nearly all nodes lack at most three points, and a constant keeps their counters in registers. */
INLINE Word surviving_points(VcState *state, PatternCell cell, size_t w, Word wanted,
                             size_t missing) {
  if (missing == 1) return points_with_enough(state, cell, w, wanted, 0);
  if (missing == 2) return points_with_enough(state, cell, w, wanted, 1);
  if (missing == 3) return points_with_enough(state, cell, w, wanted, 2);
  return points_with_enough(state, cell, w, wanted, missing - 1);
}

/* Drops the candidates that cannot be one of `missing` more points. False if too few are left. */
HOT static bool drop_candidates(VcState *state, size_t depth, size_t missing) {
  ASSERT_HOT(missing > 0);
  Word *candidates = rows_at(&state->candidates, depth);
  size_t cell_count = word_bit(depth), smallest = 0;
  const PatternCell *cells = state->cells + cell_count;
  for (size_t i = 1; i < cell_count; i++)
    if (cell_size(cells[i]) < cell_size(cells[smallest])) smallest = i;
  if (cell_size(cells[smallest]) < word_bit(missing)) return false;
  for (size_t i = 0; i < cell_count; i++) {
    /* This visits every cell, and first the smallest, which drops most. */
    PatternCell cell = cells[smallest ^ i];
    size_t left = 0;
    for (size_t w = 0; w < state->candidates.words; w++) {
      if (!candidates[w]) continue;
      candidates[w] = surviving_points(state, cell, w, candidates[w], missing);
      left += word_count(candidates[w]);
    }
    if (left < missing) return false;
  }
  return true;
}

/* ---- One thread's walk */

/* Splits the cells at this depth, in place. False as soon as a part is under `fewest`. */
static bool split_cells(VcState *state, size_t depth, size_t point, size_t fewest) {
  const Word *column = rows_at(state->problem->columns, point);
  for (size_t i = word_bit(depth); i < word_bit(depth + 1); i++) {
    PatternCell cell = state->cells[i];
    size_t size = cell_size(cell);
    size_t ones = indices_partition(state->order + cell.start, size, column);
    uint32_t middle = cell.start + (uint32_t)ones;
    state->cells[2 * i] = (PatternCell){cell.start, middle};
    state->cells[2 * i + 1] = (PatternCell){middle, cell.end};
    state->pace.work += size;
    if (MIN(ones, size - ones) < fewest) return false;
  }
  return true;
}

static bool is_over(const VcProblem *problem) {
  return problem->given_up || incumbent_reached(problem->incumbent);
}

/* How many more points would beat the incumbent. It rises as any thread finds larger sets. */
static size_t missing_at(const VcProblem *problem, size_t depth) {
  size_t wanted = problem->incumbent->best + 1;
  return wanted > depth ? wanted - depth : 1;
}

static Status choose_point(VcState *state, size_t depth, size_t point);

/* Tries each candidate, and then drops its orbit: the group fixes the chosen points, so a set with
 * an image of the candidate has an image with the candidate. */
static Status try_candidates(VcState *state, size_t depth) {
  const VcProblem *problem = state->problem;
  size_t words = state->candidates.words;
  Word *candidates = rows_at(&state->candidates, depth);
  size_t dropped_for = 0;
  for (const RankedPoint *next = problem->ranking; !is_over(problem); next++) {
    size_t missing = missing_at(problem, depth);
    if (missing != dropped_for && !drop_candidates(state, depth, missing)) break;
    dropped_for = missing;
    if (bits_count(candidates, words) < missing) break;

    while (!bit_get(candidates, next->point)) next++;
    bit_clear(candidates, next->point);
    bits_copy(rows_at(&state->candidates, depth + 1), candidates, words);
    TRY(choose_point(state, depth, next->point));

    if (!problem->group->count) continue;
    const Example *least;
    TRY(stabiliser_chain_orbits(state->stabilisers, depth, &least));
    if (least) points_remove_orbit(least, next->point, candidates, words);
  }
  return DIMSAT_OK;
}

/* Adds a point to `depth` chosen ones. The candidates to follow it are in place. */
static Status choose_point(VcState *state, size_t depth, size_t point) {
  VcProblem *problem = state->problem;
  ASSERT_HOT(depth < problem->incumbent->ceiling);
  TRY(pace_spend(&state->pace, state->run, state->candidates.words));
  if (state->pace.work > problem->patience) problem->given_up = true;
  size_t fewest = word_bit(missing_at(problem, depth) - 1);
  if (!split_cells(state, depth, point, fewest)) return DIMSAT_OK;

  /* No cell is empty, so the chosen points are shattered. */
  bit_set(state->chosen, point);
  if (problem->group->count)
    stabiliser_chain_decide(state->stabilisers, depth, example_of(point, false));
  Status status = DIMSAT_OK;
  if (depth + 1 > problem->incumbent->best)
    status = incumbent_offer(problem->incumbent, state->chosen, state->chosen);
  if (!status) status = try_candidates(state, depth + 1);
  bit_clear(state->chosen, point);
  return status;
}

static Status open_state(VcProblem *problem, Worker *worker) {
  Arena *arena = &worker->arena;
  const Rows *targets = problem->targets;
  size_t deepest = problem->incumbent->ceiling;
  assert(deepest < SHATTERED_LIMIT);
  VcState *state = NEW(arena, VcState, 1);
  if (!state) return DIMSAT_NO_MEMORY;
  *state = (VcState){.problem = problem,
                     .run = arena->run,
                     .order = NEW(arena, uint32_t, targets->count),
                     .cells = NEW(arena, PatternCell, word_bit(deepest + 1)),
                     .chosen = NEW(arena, Word, targets->words)};
  if (!state->order || !state->cells || !state->chosen) return DIMSAT_NO_MEMORY;
  TRY(rows_new(arena, targets->width, deepest + 1, &state->candidates));
  TRY(stabiliser_chain_new(arena, NULL, FIX_POINTS, deepest, &state->stabilisers));
  for (size_t c = 0; c < targets->count; c++) state->order[c] = (uint32_t)c;
  state->cells[1] = (PatternCell){0, (uint32_t)targets->count};
  worker->state = state;
  return DIMSAT_OK;
}

/* ---- The first point */

static size_t *first_rank_in_orbit(const VcProblem *problem, size_t rank) {
  return &problem->first_rank[point_orbit(problem->least, problem->ranking[rank].point)];
}

/* Searches the sets whose first point has this rank, and that have no point of an earlier orbit. */
static Status try_first_point(void *context, unsigned thread, size_t rank) {
  VcProblem *problem = context;
  const RankedPoint *ranking = problem->ranking;
  size_t fewest = word_bit(problem->incumbent->best);
  if (is_over(problem)) return DIMSAT_OK;
  if (*first_rank_in_orbit(problem, rank) < rank) return DIMSAT_OK;
  if (ranking[rank].minority < fewest) return DIMSAT_OK;

  Worker *worker = &problem->workers[thread];
  if (!worker->state) TRY(open_state(problem, worker));
  VcState *state = worker->state;
  stabiliser_chain_reset(state->stabilisers, problem->group);
  Word *candidates = rows_at(&state->candidates, 1);
  bits_clear(candidates, state->candidates.words);
  for (size_t later = rank + 1; later < problem->ranked; later++) {
    if (ranking[later].minority < fewest) break;
    bit_put(candidates, ranking[later].point, *first_rank_in_orbit(problem, later) >= rank);
  }
  return choose_point(state, 0, ranking[rank].point);
}

static Status search_with(VcProblem *problem, const Group *group, size_t patience) {
  problem->group = group;
  problem->patience = patience;
  problem->given_up = false;
  group_orbits(group, problem->least);
  for (size_t rank = problem->ranked; rank--;) *first_rank_in_orbit(problem, rank) = rank;
  return pool_each(problem->incumbent->analysis->run, problem->ranked, try_first_point, problem);
}

static int more_even_first(const void *left, const void *right) {
  const RankedPoint *a = left, *b = right;
  if (a->minority != b->minority) return a->minority > b->minority ? -1 : 1;
  return a->point < b->point ? -1 : 1;
}

static void rank_points(VcProblem *problem, const Word *points) {
  const Rows *targets = problem->targets, *columns = problem->columns;
  FOR_EACH_BIT (x, points, targets->words) {
    size_t ones = bits_count(rows_at(columns, x), columns->words);
    size_t minority = MIN(ones, targets->count - ones);
    problem->ranking[problem->ranked++] = (RankedPoint){(uint32_t)x, (uint32_t)minority};
  }
  qsort(problem->ranking, problem->ranked, sizeof *problem->ranking, more_even_first);
}

Status vc_search(Arena *scratch, Incumbent *incumbent) {
  Analysis *analysis = incumbent->analysis;
  const Class *cls = analysis->cls;
  VcProblem problem = {.incumbent = incumbent,
                       .targets = &cls->targets,
                       .ranking = NEW(scratch, RankedPoint, cls->points),
                       .least = NEW(scratch, Example, 2 * cls->points),
                       .first_rank = NEW(scratch, size_t, cls->points)};
  if (!problem.ranking || !problem.least || !problem.first_rank) return DIMSAT_NO_MEMORY;
  const Word *distinct;
  TRY(targets_columns(analysis, &problem.columns));
  TRY(targets_distinct_points(analysis, &distinct));
  TRY(workers_new(scratch, &problem.workers));
  rank_points(&problem, distinct);

  Group trivial = group_trivial(cls->points);
  size_t labels = cls->points * cls->targets.count;
  TRY(search_with(&problem, &trivial, VC_PLAIN_WORK + VC_PLAIN_WORK_PER_LABEL * labels));
  if (!problem.given_up) return DIMSAT_OK;
  const Group *group;
  TRY(analysis_target_symmetry(analysis, &group));
  return search_with(&problem, group, NONE);
}
