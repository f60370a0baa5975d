/* The threads share out the anchors, from the highest degree down: large sets are found among the
 * hubs, and rule out most of the other anchors by their degree alone. */
#include "measures/shattering/vc_sparse.h"

#include "base/pool.h"
#include "base/tuning/shattering.h"
#include "class/sparse.h"
#include "measures/shattering/shattered.h"
#include "measures/shattering/vc_link.h"

typedef struct {
  Incumbent *incumbent;
  Incidence incidence;
  Word *skipped;   /* by rank; or NULL */
  size_t patience; /* the work after which a worker gives up, or NONE */
  atomic_bool given_up;
  Worker *workers; /* each has a VcLink */
} AnchorProblem;

/* The rows that show one pattern. */
typedef struct {
  SparseSpace rows;
  size_t size;
} LinkCell;

/* What is known once some points are chosen, the anchor first. */
typedef struct {
  LinkCell *cells;
  size_t cell_count;    /* a power of two */
  SparseWord *words;    /* room for those of the cells */
  uint32_t *candidates; /* columns, in rising order */
  size_t candidate_count;
} LinkLevel;

typedef struct {
  Incumbent *incumbent;
  VcLink *link;
  size_t wanted; /* the size of the set that is sought */
  Rows columns;
  LinkLevel levels[SHATTERED_LIMIT]; /* by the number of chosen points */
  uint32_t chosen[SHATTERED_LIMIT];  /* ranks */
  bool found;
} LinkSearch;

/* ---- Within a link */

/* Splits each cell by a column. The part with the label 1 comes first. */
INLINE void split_cells(const Rows *columns, const LinkCell *cells, size_t column, LinkLevel *out) {
  SparseWord *room = out->words;
  for (size_t i = 0; i < out->cell_count; i++) {
    Example example = example_of(column, i % 2 == 0);
    size_t words = sparse_write_agreeing(&cells[i / 2].rows, columns, example, true, room);
    out->cells[i].rows = (SparseSpace){.at = room, .count = words};
    out->cells[i].size = sparse_size(&out->cells[i].rows);
    room += words;
  }
}

/* Keeps those of the candidates that have 2^(missing - 1) rows of each label in every cell at this
 * depth. False if too few are left. */
INLINE bool keep_candidates(LinkSearch *search, size_t depth, const uint32_t *candidates,
                            size_t count) {
  LinkLevel *level = &search->levels[depth];
  size_t missing = search->wanted - depth;
  size_t fewest = word_bit(missing - 1);
  size_t smallest = 0;
  for (size_t i = 1; i < level->cell_count; i++)
    if (level->cells[i].size < level->cells[smallest].size) smallest = i;
  for (size_t i = 0; i < level->cell_count; i++) {
    /* This visits every cell, and first the smallest, which drops most. */
    LinkCell cell = level->cells[smallest ^ i];
    size_t kept = 0;
    for (size_t j = 0; j < count; j++) {
      size_t ones = sparse_ones(&cell.rows, &search->columns, candidates[j]);
      level->candidates[kept] = candidates[j];
      kept += MIN(ones, cell.size - ones) >= fewest;
    }
    search->link->pace.work += count * cell.rows.count;
    if (kept < missing) return false;
    candidates = level->candidates;
    count = kept;
  }
  level->candidate_count = count;
  return true;
}

/* Adds a column to `depth` chosen ones. The first `followers` candidates may come after it. */
HOT static bool descend(LinkSearch *search, size_t depth, size_t column, size_t followers) {
  if (depth + 1 == search->wanted) return true;
  const LinkLevel *level = &search->levels[depth];
  split_cells(&search->columns, level->cells, column, &search->levels[depth + 1]);
  return keep_candidates(search, depth + 1, level->candidates, followers);
}

/* The rarest candidate goes first, while it has the most followers, since it drops most of them. */
static Status try_candidates(LinkSearch *search, size_t depth) {
  search->found = depth == search->wanted;
  VcLink *link = search->link;
  const LinkLevel *level = &search->levels[depth];
  size_t missing = search->wanted - depth;
  for (size_t left = level->candidate_count; !search->found && left >= missing; left--) {
    if (incumbent_best(search->incumbent) >= search->wanted) break;
    TRY(pace_spend(&link->pace, link->arena->run, level->cell_count));
    size_t column = level->candidates[left - 1];
    if (!descend(search, depth, column, left - 1)) continue;
    search->chosen[depth] = link->points.at[column].rank;
    TRY(try_candidates(search, depth + 1));
  }
  return DIMSAT_OK;
}

static Status open_level(Arena *scratch, const Rows *columns, size_t cell_count, LinkLevel *out) {
  /* Each word has a row, and sparse_write_agreeing may write one more. */
  size_t words = MIN(columns->width, cell_count * columns->words) + 1;
  *out = (LinkLevel){.cells = NEW(scratch, LinkCell, cell_count),
                     .cell_count = cell_count,
                     .words = NEW(scratch, SparseWord, words),
                     .candidates = NEW(scratch, uint32_t, columns->count)};
  return out->cells && out->words && out->candidates ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static Status search_part(Arena *scratch, LinkSearch *search, LinkPart part) {
  Rows *columns = &search->columns;
  TRY(link_columns(scratch, search->link, part, columns));
  LinkLevel *root = &search->levels[0];
  TRY(open_level(scratch, columns, 1, root));
  /* The inner part has no cell in which the anchor is 0. */
  size_t anchor_cells = part == LINK_WHOLE ? 2 : 1;
  for (size_t depth = 1; depth < search->wanted; depth++)
    TRY(open_level(scratch, columns, anchor_cells << (depth - 1), &search->levels[depth]));

  root->cells[0].rows = (SparseSpace){.at = root->words, .capacity = columns->words};
  sparse_fill(&root->cells[0].rows, columns);
  uint32_t anchor_column = (uint32_t)columns->count - 1;
  for (uint32_t column = 0; column < anchor_column; column++) root->candidates[column] = column;
  search->found = false;
  return descend(search, 0, anchor_column, anchor_column) ? try_candidates(search, 1) : DIMSAT_OK;
}

/* ---- The anchors */

static Status offer_chosen(Arena *scratch, const LinkSearch *search) {
  const Incidence *incidence = search->link->incidence;
  Word *points = NEW(scratch, Word, search->incumbent->analysis->cls->words);
  if (!points) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < search->wanted; i++)
    bit_set(points, incidence_point(incidence, search->chosen[i]));
  return incumbent_offer(search->incumbent, points, points);
}

/* Offers a shattered set of the wanted size, if there is one. The anchor must have both labels. */
static Status search_anchor(Incumbent *incumbent, VcLink *link, size_t anchor, size_t wanted) {
  assert(wanted < SHATTERED_LIMIT);
  TRY(link_find_points(link, anchor, wanted - 1));
  if (link->points.count < wanted - 1) return DIMSAT_OK;
  LinkSearch search = {.incumbent = incumbent, .link = link, .wanted = wanted};
  search.chosen[0] = (uint32_t)anchor;
  Arena scratch = arena_open(link->arena->run);
  Status status = search_part(&scratch, &search, LINK_INNER);
  if (!status && search.found) status = search_part(&scratch, &search, LINK_WHOLE);
  if (!status && search.found) status = offer_chosen(&scratch, &search);
  arena_close(&scratch);
  return status;
}

static Status try_anchor(void *context, unsigned thread, size_t anchor) {
  AnchorProblem *problem = context;
  Incumbent *incumbent = problem->incumbent;
  if (problem->skipped && bit_get(problem->skipped, anchor)) return DIMSAT_OK;
  Worker *worker = &problem->workers[thread];
  if (!worker->state) {
    worker->state = NEW(&worker->arena, VcLink, 1);
    if (!worker->state) return DIMSAT_NO_MEMORY;
    TRY(link_open(&worker->arena, &problem->incidence, worker->state));
  }
  VcLink *link = worker->state;
  size_t ones = incidence_targets(&problem->incidence, anchor).count;
  size_t minority = MIN(ones, problem->incidence.ranks.count - ones);
  for (;;) {
    size_t best = incumbent_best(incumbent);
    if (best >= incumbent->ceiling || minority < word_bit(best)) return DIMSAT_OK;
    if (link->pace.work > problem->patience) {
      problem->given_up = true;
      return DIMSAT_OK;
    }
    TRY(search_anchor(incumbent, link, anchor, best + 1));
    if (incumbent_best(incumbent) == best) return DIMSAT_OK;
  }
}

/* Of the shattered sets of one size, take one whose anchor is latest. No later point is in that
 * anchor's orbit, or an image of the set would hold it. So the last of each orbit suffices. */
static Status skip_images(Arena *scratch, AnchorProblem *problem) {
  Analysis *analysis = problem->incumbent->analysis;
  const Incidence *incidence = &problem->incidence;
  Example *least = NEW(scratch, Example, 2 * analysis->cls->points);
  Word *seen_orbits = NEW(scratch, Word, analysis->cls->words);
  problem->skipped = NEW(scratch, Word, words_for(incidence->columns.count));
  if (!least || !seen_orbits || !problem->skipped) return DIMSAT_NO_MEMORY;
  const Group *group;
  TRY(analysis_target_symmetry(analysis, &group));
  group_orbits(group, least);
  for (size_t rank = incidence->columns.count; rank--;) {
    size_t orbit = point_orbit(least, incidence_point(incidence, rank));
    bit_put(problem->skipped, rank, bit_get(seen_orbits, orbit));
    bit_set(seen_orbits, orbit);
  }
  return DIMSAT_OK;
}

Status vc_sparse_search(Arena *scratch, Incumbent *incumbent) {
  AnchorProblem problem = {.incumbent = incumbent};
  TRY(incidence_new(scratch, incumbent->analysis, &problem.incidence));
  size_t bound = incidence_bound(&problem.incidence);
  result_cap(incumbent->analysis, incumbent->result, value_of((int64_t)bound));
  incumbent->ceiling = MIN(incumbent->ceiling, bound);
  TRY(workers_new(scratch, &problem.workers));

  /* Symmetries are found from rows, which a sparse class lacks. */
  const Class *cls = incumbent->analysis->cls;
  size_t labels = cls->points * cls->targets.count;
  size_t anchors = problem.incidence.columns.count;
  problem.patience = cls->sparse ? NONE : VC_PLAIN_WORK + VC_LINK_WORK_PER_LABEL * labels;
  TRY(pool_each(scratch->run, anchors, try_anchor, &problem));
  if (!problem.given_up) return DIMSAT_OK;
  TRY(skip_images(scratch, &problem));
  problem.patience = NONE;
  return pool_each(scratch->run, anchors, try_anchor, &problem);
}
