/* The VC dimension. A shattered set grows a point at a time, and cuts the targets into a cell for
 * each pattern. With r points still to come, every cell has to fall into 2^r parts, so a candidate
 * needs 2^(r - 1) targets of each label in every cell. All candidates are counted at once. */
#include "encodings/listed/vc.h"
#include "base/pace.h"
#include "base/pool.h"
#include "measures/analysis.h"
#include "measures/cnf.h"
#include "measures/incumbent.h"
#include "measures/narrowing.h"
#include "measures/shattering/vc_proof.h"
#include "measures/targets.h"
#include "search/partition.h"
#include <stdlib.h>

enum { MOST_DEPTH = 32, WORK_PER_LABEL = 8, FREE_WORK = 1 << 16 };

typedef struct {
  uint32_t point, minority; /* the targets with the rarer label */
} Ranked;

typedef struct {
  uint32_t start, end;
} Cell;

typedef struct {
  Incumbent incumbent;
  const Rows *targets, *columns;
  Ranked *ranking; /* the distinct points, most even first */
  size_t ranked;
  const Group *group;
  Example *least;     /* the orbits of the group */
  size_t *first_rank; /* by the least point of an orbit */
  size_t patience;    /* the work after which a worker gives up */
  atomic_bool given_up;
  Worker *workers;
} Job;

typedef struct {
  Job *job;
  Run *run;
  uint32_t *order; /* the targets, cell by cell */
  Cell *cells;     /* cell i splits into 2i and 2i + 1 */
  Rows candidates; /* by depth */
  Word *chosen;
  Pace pace;
} Shatterer;

/* Counts in `planes`, modulo 2^levels, and returns the lanes that overflow. */
INLINE Word count_up(Word *planes, size_t levels, Word lanes) {
  for (size_t i = 0; i < levels; i++) {
    Word carry = planes[i] & lanes;
    planes[i] ^= lanes;
    lanes = carry;
  }
  return lanes;
}

/* Those of `wanted`, in word w, on which the cell has 2^levels targets of each label. */
INLINE Word even_points(Shatterer *s, Cell cell, size_t w, Word wanted, size_t levels) {
  Word ones[MOST_DEPTH], zeros[MOST_DEPTH], enough_ones = 0, enough_zeros = 0;
  for (size_t i = 0; i < levels; i++) ones[i] = zeros[i] = 0;
  uint32_t i = cell.start;
  for (; i < cell.end && wanted & ~(enough_ones & enough_zeros); i++) {
    Word labels = rows_at(s->job->targets, s->order[i])[w];
    enough_ones |= count_up(ones, levels, labels);
    enough_zeros |= count_up(zeros, levels, ~labels);
  }
  s->pace.work += i - cell.start;
  return wanted & enough_ones & enough_zeros;
}

/* Drops the candidates that cannot be one of `missing` more points. False if too few are left. */
HOT static bool sift(Shatterer *s, size_t depth, size_t missing) {
  Word *candidates = rows_at(&s->candidates, depth);
  const Cell *cells = s->cells + word_bit(depth);
  size_t smallest = 0, last = word_bit(depth) - 1;
  for (size_t i = 1; i <= last; i++)
    if (cells[i].end - cells[i].start < cells[smallest].end - cells[smallest].start) smallest = i;
  if (cells[smallest].end - cells[smallest].start < word_bit(missing)) return false;
  for (size_t i = 0; i <= last; i++) {
    size_t left = 0;
    for (size_t w = 0; w < s->candidates.words; w++) {
      if (!candidates[w]) continue;
      Cell cell = cells[smallest ^ i];
      candidates[w] = missing == 1   ? even_points(s, cell, w, candidates[w], 0)
                      : missing == 2 ? even_points(s, cell, w, candidates[w], 1)
                      : missing == 3 ? even_points(s, cell, w, candidates[w], 2)
                                     : even_points(s, cell, w, candidates[w], missing - 1);
      left += word_count(candidates[w]);
    }
    if (left < missing) return false;
  }
  return true;
}

/* Splits the cells at this depth, in place. False as soon as a part is under `fewest`. */
static bool split_cells(Shatterer *s, size_t depth, size_t point, size_t fewest) {
  const Word *column = rows_at(s->job->columns, point);
  for (size_t i = word_bit(depth); i < word_bit(depth + 1); i++) {
    Cell cell = s->cells[i];
    uint32_t middle = cell.start + (uint32_t)indices_partition(s->order + cell.start,
                                                               cell.end - cell.start, column);
    s->cells[2 * i] = (Cell){cell.start, middle};
    s->cells[2 * i + 1] = (Cell){middle, cell.end};
    s->pace.work += cell.end - cell.start;
    if (MIN(middle - cell.start, cell.end - middle) < fewest) return false;
  }
  return true;
}

static bool is_over(const Job *job) { return job->given_up || incumbent_reached(&job->incumbent); }

/* How many more points would beat the best. */
static size_t missing_at(const Shatterer *s, size_t depth) {
  size_t wanted = s->job->incumbent.best + 1;
  return wanted > depth ? wanted - depth : 1;
}

static Status add_point(Shatterer *s, size_t depth, size_t point, const Group *group);

/* Tries each candidate, and then drops its orbit: `group` fixes the chosen points, so a set with
 * an image of the candidate has an image with the candidate. */
static Status try_candidates(Shatterer *s, Arena *scratch, size_t depth, const Group *group) {
  const Job *job = s->job;
  size_t words = s->candidates.words, missing = missing_at(s, depth);
  Word *candidates = rows_at(&s->candidates, depth);
  Example *least = NULL;
  if (group->count) {
    least = NEW(scratch, Example, group->degree);
    if (!least) return DIMSAT_NO_MEMORY;
    group_orbits(group, least);
  }
  for (const Ranked *next = job->ranking; !is_over(job); next++) {
    if (missing != missing_at(s, depth) && !sift(s, depth, missing = missing_at(s, depth))) break;
    if (bits_count(candidates, words) < missing) break;
    while (!bit_get(candidates, next->point)) next++;
    bit_clear(candidates, next->point);
    bits_copy(candidates + words, candidates, words);
    TRY(add_point(s, depth, next->point, group));
    if (!least) continue;
    size_t orbit = example_point(least[example_of(next->point, false)]);
    FOR_EACH_BIT (x, candidates, words)
      if (example_point(least[example_of(x, false)]) == orbit) bit_clear(candidates, x);
  }
  return DIMSAT_OK;
}

/* Adds a point to `depth` chosen ones. The candidates to follow it are in place. */
static Status add_point(Shatterer *s, size_t depth, size_t point, const Group *group) {
  Job *job = s->job;
  TRY(pace_spend(&s->pace, s->run, s->candidates.words));
  if (s->pace.work > job->patience) job->given_up = true;
  if (!split_cells(s, depth, point, word_bit(missing_at(s, depth) - 1))) return DIMSAT_OK;
  bit_set(s->chosen, point);
  Status status = DIMSAT_OK;
  if (++depth > job->incumbent.best)
    status = incumbent_offer(&job->incumbent, s->chosen, s->chosen);
  if (!status && !is_over(job) && sift(s, depth, missing_at(s, depth))) {
    Arena scratch = arena_open(s->run);
    Group stabiliser = *group;
    if (group->count)
      status = group_stabiliser(&scratch, group, example_of(point, false), true, &stabiliser);
    if (!status) status = try_candidates(s, &scratch, depth, &stabiliser);
    arena_close(&scratch);
  }
  bit_clear(s->chosen, point);
  return status;
}

static Status take_seat(Job *job, Worker *seat) {
  size_t count = job->targets->count, deepest = job->incumbent.ceiling;
  Shatterer *s = NEW(&seat->arena, Shatterer, 1);
  uint32_t *order = NEW(&seat->arena, uint32_t, count);
  Cell *cells = NEW(&seat->arena, Cell, word_bit(deepest + 1));
  if (!s || !order || !cells) return DIMSAT_NO_MEMORY;
  *s = (Shatterer){.job = job, .run = seat->arena.run, .order = order, .cells = cells};
  TRY(rows_new(&seat->arena, job->targets->width, deepest + 2, &s->candidates));
  s->chosen = rows_at(&s->candidates, deepest + 1);
  for (size_t c = 0; c < count; c++) order[c] = (uint32_t)c;
  cells[1].end = (uint32_t)count;
  seat->state = s;
  return DIMSAT_OK;
}

static size_t *first_rank_of(const Job *job, size_t rank) {
  return &job->first_rank[example_point(job->least[example_of(job->ranking[rank].point, false)])];
}

/* Searches the sets whose first point has this rank, and that have no point of an earlier orbit. */
static Status try_first_point(void *context, unsigned worker, size_t rank) {
  Job *job = context;
  size_t fewest = word_bit(job->incumbent.best);
  if (is_over(job) || *first_rank_of(job, rank) < rank || job->ranking[rank].minority < fewest)
    return DIMSAT_OK;
  if (!job->workers[worker].state) TRY(take_seat(job, &job->workers[worker]));
  Shatterer *s = job->workers[worker].state;
  Word *candidates = rows_at(&s->candidates, 1);
  bits_clear(candidates, s->candidates.words);
  for (size_t i = rank + 1; i < job->ranked && job->ranking[i].minority >= fewest; i++)
    bit_put(candidates, job->ranking[i].point, *first_rank_of(job, i) >= rank);
  return add_point(s, 0, job->ranking[rank].point, job->group);
}

static Status search_with(Job *job, const Group *group, size_t patience) {
  job->group = group;
  job->patience = patience;
  job->given_up = false;
  group_orbits(group, job->least);
  for (size_t rank = job->ranked; rank--;) *first_rank_of(job, rank) = rank;
  return pool_each(job->incumbent.analysis->run, job->ranked, try_first_point, job);
}

static int more_even_first(const void *left, const void *right) {
  const Ranked *a = left, *b = right;
  if (a->minority != b->minority) return a->minority > b->minority ? -1 : 1;
  return a->point < b->point ? -1 : 1;
}

static Status search(Arena *scratch, Job *job) {
  Analysis *analysis = job->incumbent.analysis;
  const Class *cls = analysis->cls;
  const Word *distinct;
  TRY(targets_columns(analysis, &job->columns));
  TRY(targets_distinct_points(analysis, &distinct));
  TRY(workers_new(scratch, &job->workers));
  job->ranking = NEW(scratch, Ranked, cls->points);
  job->least = NEW(scratch, Example, 2 * cls->points);
  job->first_rank = NEW(scratch, size_t, cls->points);
  if (!job->ranking || !job->least || !job->first_rank) return DIMSAT_NO_MEMORY;
  FOR_EACH_BIT (x, distinct, cls->words) {
    size_t ones = bits_count(rows_at(job->columns, x), job->columns->words);
    job->ranking[job->ranked++] =
        (Ranked){(uint32_t)x, (uint32_t)MIN(ones, cls->targets.count - ones)};
  }
  qsort(job->ranking, job->ranked, sizeof *job->ranking, more_even_first);
  /* Symmetry is looked for only once the search has cost about as much as finding it would. */
  Group trivial = group_trivial(cls->points);
  const Group *group;
  TRY(search_with(job, &trivial, FREE_WORK + WORK_PER_LABEL * cls->points * cls->targets.count));
  if (!job->given_up) return DIMSAT_OK;
  TRY(analysis_target_symmetry(analysis, &group));
  return search_with(job, group, NONE);
}

static Status find_shattered(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  Job job = {.targets = &analysis->cls->targets};
  Sample kept = {0};
  incumbent_open(&job.incumbent, analysis, goal, result, &kept);
  Status status = analysis->run->settings.engine == DIMSAT_ENGINE_SAT
                      ? incumbent_by_sat(scratch, &job.incumbent)
                      : search(scratch, &job);
  if (kept.support) result->witness.points = kept.support;
  if (!status) incumbent_finish(&job.incumbent);
  return status;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_shattered, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  const Word *points = result->witness.points;
  size_t size = points ? bits_count(points, cls->words) : 0, chosen[MOST_DEPTH], count = 0;
  if ((int64_t)size != result->lower.numerator || size > MOST_DEPTH) return false;
  if (!size) return true;
  Word *seen = NEW(scratch, Word, words_for(word_bit(size)));
  if (!seen) return false;
  FOR_EACH_BIT (x, points, cls->words) chosen[count++] = x;
  for (size_t c = 0; c < cls->targets.count; c++) {
    size_t pattern = 0;
    for (size_t i = 0; i < count; i++)
      pattern = 2 * pattern + bit_get(rows_at(&cls->targets, c), chosen[i]);
    bit_set(seen, pattern);
  }
  return bits_count(seen, words_for(word_bit(size))) == word_bit(size);
}

static Status decode_shattered(BoundFormula *formula, Model model, Result *result) {
  TRY(decode_sample_witness(formula, model, result));
  result->witness = (Witness){.points = result->witness.sample.support};
  return DIMSAT_OK;
}

static const MeasureCnf VC_CNF = {.encoding = encode_vc, .decode = decode_shattered};

const Measure VC = {
    .name = "vc",
    .summary = "VC dimension",
    .group = MEASURES_OF_SHATTERING,
    .cost = 5,
    .bound = bound_by_halving,
    .narrow = narrow,
    .legend = {.points = "shattered"},
    .check = check,
    .cnf = &VC_CNF,
    .prove_lower = prove_vc_lower,
    .prove_upper = prove_vc_upper,
};
