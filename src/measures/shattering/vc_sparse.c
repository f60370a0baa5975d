/* The threads share out the anchors, from the highest degree down: large sets are found among the
 * hubs, and rule out most of the other anchors by their degree alone. */
#include "measures/shattering/vc_sparse.h"

#include "base/pool.h"
#include "class/sparse.h"
#include "measures/shattering/shattered.h"
#include "measures/shattering/vc_link.h"

typedef struct {
  Incumbent *incumbent;
  Incidence incidence;
  Worker *workers;
} AnchorProblem;

/* The rows of the link that show one pattern. */
typedef struct {
  SparseSpace rows;
  size_t size;
} LinkCell;

/* What the search has after `depth` points, the anchor included. */
typedef struct {
  LinkCell *cells;      /* 2^(depth - 1) of them */
  SparseWord *words;    /* room for theirs */
  uint32_t *candidates; /* places in the link, in rising order */
  size_t candidate_count;
  uint32_t *pattern_counts; /* over all the targets; valid if the points are traced */
} AnchorLevel;

typedef struct {
  AnchorProblem *problem;
  Arena *arena;
  VcLink link;
  size_t wanted;                    /* the size of the set that is sought */
  uint32_t chosen[SHATTERED_LIMIT]; /* ranks */
  AnchorLevel levels[SHATTERED_LIMIT];
  uint32_t *patterns; /* by target: bit i is its label of chosen[i], for i below `traced` */
  size_t traced;
  size_t doomed; /* so many of the chosen points lie in no wanted set; or NONE */
  Pace pace;
} AnchorState;

/* ---- All the targets */

/* Adds the next chosen point to the patterns. False if one has too few targets to be split into all
 * its extensions. */
static bool trace_next(AnchorState *state) {
  size_t depth = state->traced++;
  size_t old_patterns = word_bit(depth);
  const uint32_t *old_counts = state->levels[depth].pattern_counts;
  uint32_t *zeros = state->levels[depth + 1].pattern_counts, *ones = zeros + old_patterns;
  memset(ones, 0, old_patterns * sizeof *ones);
  IndexList targets = incidence_targets(&state->problem->incidence, state->chosen[depth]);
  for (size_t i = 0; i < targets.count; i++) {
    uint32_t *pattern = &state->patterns[targets.at[i]];
    ones[*pattern]++;
    *pattern |= (uint32_t)word_bit(depth);
  }
  state->pace.work += targets.count;
  size_t fewest = word_bit(state->wanted - state->traced);
  for (size_t pattern = 0; pattern < old_patterns; pattern++) {
    zeros[pattern] = old_counts[pattern] - ones[pattern];
    if (MIN(zeros[pattern], ones[pattern]) < fewest) return false;
  }
  return true;
}

/* Takes back the choice of the point after the first `depth`. */
static void forget_point(AnchorState *state, size_t depth) {
  if (state->doomed > depth) state->doomed = NONE;
  if (state->traced <= depth) return;
  state->traced = depth;
  IndexList targets = incidence_targets(&state->problem->incidence, state->chosen[depth]);
  for (size_t i = 0; i < targets.count; i++)
    state->patterns[targets.at[i]] &= ~(uint32_t)word_bit(depth);
}

/* Offers the chosen points if they are shattered, and otherwise finds how many are to blame. */
static Status test_chosen(AnchorState *state) {
  while (state->traced < state->wanted) {
    if (trace_next(state)) continue;
    state->doomed = state->traced;
    return DIMSAT_OK;
  }
  Incumbent *incumbent = state->problem->incumbent;
  const Incidence *incidence = &state->problem->incidence;
  Word *points = NEW(state->arena, Word, incumbent->analysis->cls->words);
  if (!points) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < state->wanted; i++)
    bit_set(points, incidence->point_of[incidence->column_of[state->chosen[i]]]);
  Status status = incumbent_offer(incumbent, points, points);
  arena_release(state->arena, points);
  return status;
}

/* ---- Within a link */

/* Splits the cells at this depth by a point, which leaves no part empty. */
INLINE void split_cells(AnchorState *state, size_t depth, size_t place) {
  const Rows *columns = &state->link.columns;
  const LinkCell *cells = state->levels[depth].cells;
  LinkCell *parts = state->levels[depth + 1].cells;
  SparseWord *room = state->levels[depth + 1].words;
  for (size_t i = 0; i < word_bit(depth); i++) {
    Example example = example_of(place, i % 2);
    size_t words = sparse_write_agreeing(&cells[i / 2].rows, columns, example, true, room);
    parts[i].rows = (SparseSpace){.at = room, .count = words};
    parts[i].size = sparse_size(&parts[i].rows);
    room += words;
  }
}

/* Keeps those of the first `count` candidates of the depth before that have 2^(missing - 1) rows of
 * each label in every cell. False if too few are left. */
INLINE bool inherit_candidates(AnchorState *state, size_t depth, size_t count) {
  AnchorLevel *level = &state->levels[depth];
  const uint32_t *candidates = state->levels[depth - 1].candidates;
  size_t missing = state->wanted - depth;
  size_t fewest = word_bit(missing - 1);
  size_t cell_count = word_bit(depth - 1), smallest = 0;
  for (size_t i = 1; i < cell_count; i++)
    if (level->cells[i].size < level->cells[smallest].size) smallest = i;
  for (size_t i = 0; i < cell_count; i++) {
    /* This visits every cell, and first the smallest, which drops most. */
    LinkCell cell = level->cells[smallest ^ i];
    size_t kept = 0;
    for (size_t j = 0; j < count; j++) {
      size_t ones = sparse_ones(&cell.rows, &state->link.columns, candidates[j]);
      level->candidates[kept] = candidates[j];
      kept += MIN(ones, cell.size - ones) >= fewest;
    }
    state->pace.work += count * cell.rows.count;
    if (kept < missing) return false;
    candidates = level->candidates;
    count = kept;
  }
  level->candidate_count = count;
  return true;
}

/* Adds a candidate to `depth` points. Those before it in the list may follow it. */
HOT static bool descend(AnchorState *state, size_t depth, size_t candidate) {
  split_cells(state, depth, state->levels[depth].candidates[candidate]);
  return inherit_candidates(state, depth + 1, candidate);
}

static bool is_beaten(const AnchorState *state) {
  return incumbent_best(state->problem->incumbent) >= state->wanted;
}

/* The rarest candidate goes first, while it has the most followers, since it drops most of them. */
static Status try_candidates(AnchorState *state, size_t depth) {
  if (depth == state->wanted) return test_chosen(state);
  const AnchorLevel *level = &state->levels[depth];
  size_t missing = state->wanted - depth;
  for (size_t left = level->candidate_count; left >= missing; left--) {
    if (state->doomed != NONE || is_beaten(state)) break;
    TRY(pace_spend(&state->pace, state->arena->run, word_bit(depth)));
    if (missing > 1 && !descend(state, depth, left - 1)) continue;
    state->chosen[depth] = state->link.points.at[level->candidates[left - 1]].rank;
    TRY(try_candidates(state, depth + 1));
    forget_point(state, depth);
  }
  return DIMSAT_OK;
}

static Status search_link(Arena *scratch, AnchorState *state) {
  VcLink *link = &state->link;
  TRY(link_make_columns(link, scratch, state->chosen[0], &state->pace));
  size_t rows = link->columns.width;
  for (size_t depth = 1; depth < state->wanted; depth++) {
    AnchorLevel *level = &state->levels[depth];
    size_t cell_count = word_bit(depth - 1);
    level->cells = NEW(scratch, LinkCell, cell_count);
    /* Each word has a row, and sparse_write_agreeing may write one more. */
    level->words = NEW(scratch, SparseWord, MIN(rows, cell_count * link->columns.words) + 1);
    level->candidates = NEW(scratch, uint32_t, link->points.count);
    if (!level->cells || !level->words || !level->candidates) return DIMSAT_NO_MEMORY;
  }
  AnchorLevel *first = &state->levels[1];
  first->cells[0] = (LinkCell){{.at = first->words, .capacity = link->columns.words}, rows};
  sparse_fill(&first->cells[0].rows, &link->columns);
  for (uint32_t i = 0; i < link->points.count; i++) first->candidates[i] = i;
  /* Only distinct rows count now, so the candidates are tested again. */
  state->levels[0].candidates = first->candidates;
  if (!inherit_candidates(state, 1, link->points.count)) return DIMSAT_OK;
  return try_candidates(state, 1);
}

/* ---- The anchors */

/* Seeks a set of the wanted size, whose anchor is chosen. */
static Status search_anchor(AnchorState *state) {
  size_t missing = state->wanted - 1;
  if (!missing) return test_chosen(state);
  TRY(link_find_points(&state->link, state->chosen[0], missing, &state->pace));
  if (state->link.points.count < missing) return DIMSAT_OK;
  Arena scratch = arena_open(state->arena->run);
  Status status = search_link(&scratch, state);
  arena_close(&scratch);
  return status;
}

static Status open_state(AnchorProblem *problem, Worker *worker) {
  Arena *arena = &worker->arena;
  size_t targets = problem->incidence.ranks.count;
  size_t deepest = problem->incumbent->ceiling;
  assert(deepest < SHATTERED_LIMIT);
  AnchorState *state = NEW(arena, AnchorState, 1);
  uint32_t *patterns = NEW(arena, uint32_t, targets);
  uint32_t *counts = NEW(arena, uint32_t, word_bit(deepest + 1));
  if (!state || !patterns || !counts) return DIMSAT_NO_MEMORY;
  *state = (AnchorState){.problem = problem, .arena = arena, .patterns = patterns, .doomed = NONE};
  for (size_t depth = 0; depth <= deepest; depth++)
    state->levels[depth].pattern_counts = counts + word_bit(depth);
  state->levels[0].pattern_counts[0] = (uint32_t)targets;
  worker->state = state;
  return link_open(arena, &problem->incidence, &state->link);
}

static Status try_anchor(void *context, unsigned thread, size_t anchor) {
  AnchorProblem *problem = context;
  Worker *worker = &problem->workers[thread];
  size_t degree = incidence_targets(&problem->incidence, anchor).count;
  for (;;) {
    size_t best = incumbent_best(problem->incumbent);
    if (best >= problem->incumbent->ceiling || degree < word_bit(best)) return DIMSAT_OK;
    if (!worker->state) TRY(open_state(problem, worker));
    AnchorState *state = worker->state;
    state->wanted = best + 1;
    state->chosen[0] = (uint32_t)anchor;
    TRY(search_anchor(state));
    forget_point(state, 0);
    if (!is_beaten(state)) return DIMSAT_OK;
  }
}

Status vc_sparse_search(Arena *scratch, Incumbent *incumbent) {
  AnchorProblem problem = {.incumbent = incumbent};
  TRY(incidence_new(scratch, incumbent->analysis, &problem.incidence));
  size_t bound = incidence_bound(&problem.incidence);
  result_cap(incumbent->analysis, incumbent->result, value_of((int64_t)bound));
  incumbent->ceiling = MIN(incumbent->ceiling, bound);
  TRY(workers_new(scratch, &problem.workers));
  return pool_each(scratch->run, problem.incidence.columns.count, try_anchor, &problem);
}
