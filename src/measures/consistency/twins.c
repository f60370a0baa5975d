/* Twins have equal columns, once each column is flipped so that the first target has 0 there. */
#include "measures/consistency/twins.h"

#include "measures/consistency/outside.h"

typedef struct {
  Arena arena;
  Analysis *analysis;
  Result *result;
  bool total;

  size_t *leader;    /* by point: the first of its twins, or itself; NONE if H is constant on it */
  Word *kept;        /* the points that lead */
  size_t later_twin; /* some point that another leads, or NONE */
  Sample sample, certificate; /* for the witness to be offered */
} Twins;

/* Flips the columns that start with 1. */
static Status normalise_columns(Arena *arena, Rows *columns) {
  Word *ones = NEW(arena, Word, columns->words);
  if (!ones) return DIMSAT_NO_MEMORY;
  bits_fill(ones, columns->width);
  for (size_t x = 0; x < columns->count; x++) {
    Word *column = rows_at(columns, x);
    if (!bit_get(column, 0)) continue;
    for (size_t w = 0; w < columns->words; w++) column[w] ^= ones[w];
  }
  return DIMSAT_OK;
}

static Status find_leaders(Arena *scratch, Twins *twins) {
  const Class *cls = twins->analysis->cls;
  Rows columns;
  TRY(rows_transpose(scratch, &cls->hypotheses, &columns));
  TRY(normalise_columns(scratch, &columns));
  RowSet distinct = rowset_empty(columns.width);
  size_t *first_with = NEW(scratch, size_t, cls->points); /* by distinct column */
  if (!first_with) return DIMSAT_NO_MEMORY;

  for (size_t x = 0; x < cls->points; x++) {
    const Word *column = rows_at(&columns, x);
    size_t first_differing = bits_next(column, columns.words, 0);
    twins->leader[x] = first_differing == NONE ? NONE : x;
    bool c_varies = first_differing < cls->targets.count;
    if (c_varies) {
      size_t known = distinct.rows.count;
      size_t index;
      TRY(rowset_add(scratch, &distinct, column, &index));
      if (index == known)
        first_with[index] = x;
      else
        twins->later_twin = x;
      twins->leader[x] = first_with[index];
    }
    bit_put(twins->kept, x, twins->leader[x] == x);
  }
  return DIMSAT_OK;
}

static Status find_twins(Twins *twins) {
  const Class *cls = twins->analysis->cls;
  twins->leader = NEW(&twins->arena, size_t, cls->points);
  twins->kept = NEW(&twins->arena, Word, cls->words);
  if (!twins->leader || !twins->kept) return DIMSAT_NO_MEMORY;
  Arena scratch = arena_open(twins->arena.run);
  Status status = find_leaders(&scratch, twins);
  arena_close(&scratch);
  return status;
}

/* The witness for the value 2: the first target with one twin flipped, or just that pair of it. */
static Status offer_pair_at_odds(Twins *twins) {
  const Class *cls = twins->analysis->cls;
  Sample flipped = twins->sample;
  Sample pair = twins->certificate;
  bits_fill(flipped.support, cls->points);
  bits_copy(flipped.labels, rows_at(&cls->targets, 0), cls->words);
  bit_flip(flipped.labels, twins->later_twin);
  sample_add(pair, sample_example(flipped, twins->later_twin));
  sample_add(pair, sample_example(flipped, twins->leader[twins->later_twin]));
  return outside_offer(twins->analysis, twins->total ? flipped : pair, pair, twins->result);
}

/* Carries a sample of the smaller class over to the points that were kept. */
static void lift_sample(const Twins *twins, Sample small, Sample out) {
  size_t words = twins->analysis->cls->words;
  bits_clear(out.support, words);
  bits_clear(out.labels, words);
  size_t place = 0;
  FOR_EACH_BIT (x, twins->kept, words) {
    if (bit_get(small.support, place)) sample_add(out, example_of(x, bit_get(small.labels, place)));
    place++;
  }
}

/* Labels the other points as every hypothesis would, given their leaders. */
static void label_dropped_points(const Twins *twins, Sample sample) {
  const Class *cls = twins->analysis->cls;
  const Word *target = rows_at(&cls->targets, 0);
  for (size_t x = 0; x < cls->points; x++) {
    size_t leader = twins->leader[x];
    if (leader == x) continue;
    bool flipped = leader != NONE && bit_get(sample.labels, leader) != bit_get(target, leader);
    sample_add(sample, example_of(x, bit_get(target, x) != flipped));
  }
}

static Status offer_lifted(Twins *twins, const Witness *small) {
  if (!small->sample.support) return DIMSAT_OK;
  lift_sample(twins, small->sample, twins->sample);
  if (twins->total) label_dropped_points(twins, twins->sample);
  lift_sample(twins, outside_certificate(small), twins->certificate);
  return outside_offer(twins->analysis, twins->sample, twins->certificate, twins->result);
}

static Status narrow_smaller_class(Twins *twins, Analysis *smaller, Goal goal) {
  Result *result = twins->result;
  goal.floor = MAX(goal.floor, value_floor(result->lower));
  Status status = DIMSAT_OK;
  if (!result_meets(result, goal)) status = analysis_narrow(smaller, result->measure, goal);
  if (status && !stopped_early(status)) return status;

  const Result *found = analysis_result(smaller, result->measure);
  int64_t upper = MAX(value_floor(result->lower), value_ceiling(found->upper));
  result_cap(twins->analysis, result, value_of(upper));
  result->split_hash = found->split_hash;
  TRY(offer_lifted(twins, &found->witness));
  return status;
}

static Status narrow_without_twins(Twins *twins, Goal goal) {
  Analysis *analysis = twins->analysis;
  TRY(sample_new(&twins->arena, analysis->cls->points, &twins->sample));
  TRY(sample_new(&twins->arena, analysis->cls->points, &twins->certificate));
  TRY(offer_pair_at_odds(twins));
  Class *restricted;
  TRY(class_restrict(analysis->run, analysis->cls, twins->kept, &restricted));
  TRY(class_own(&twins->arena, restricted));
  Analysis smaller = analysis_open(analysis->run, restricted);
  smaller.shard = analysis->shard;
  smaller.call = analysis->call;
  Status status = narrow_smaller_class(twins, &smaller, goal);
  analysis_close(&smaller);
  return status;
}

Status twins_narrow(Analysis *analysis, bool total, Goal goal, Result *result, bool *has_twins) {
  Twins twins = {.arena = arena_open(analysis->run),
                 .analysis = analysis,
                 .result = result,
                 .total = total,
                 .later_twin = NONE};
  Status status = find_twins(&twins);
  *has_twins = twins.later_twin != NONE;
  if (!status && *has_twins) status = narrow_without_twins(&twins, goal);
  arena_close(&twins.arena);
  return status;
}
