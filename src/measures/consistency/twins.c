#include "measures/consistency/twins.h"

#include "measures/analysis.h"
#include "measures/consistency/outside.h"

typedef struct {
  Arena arena;
  Analysis *analysis;
  Result *result;
  size_t *first; /* by point: the first of its twins, or itself; NONE if H is constant on it */
  Word *kept;    /* the points that are their own first */
  size_t copy;   /* a later twin, or NONE */
} Twins;

static bool varies_on_targets(const Class *cls, const Word *column) {
  return bits_next(column, words_for(cls->hypotheses.count), 0) < cls->targets.count;
}

static Status find_twins(Twins *twins) {
  const Class *cls = twins->analysis->cls;
  Arena *arena = &twins->arena;
  Rows columns;
  TRY(rows_transpose(arena, &cls->hypotheses, &columns));
  RowSet seen = rowset_empty(columns.width);
  size_t *owners = NEW(arena, size_t, cls->points), index;
  Word *all = NEW(arena, Word, columns.words);
  twins->first = NEW(arena, size_t, cls->points);
  twins->kept = NEW(arena, Word, cls->words);
  if (!owners || !all || !twins->first || !twins->kept) return DIMSAT_NO_MEMORY;
  bits_fill(all, columns.width);
  for (size_t x = 0; x < cls->points; x++) {
    Word *column = rows_at(&columns, x), flip = -(*column & 1);
    for (size_t w = 0; w < columns.words; w++) column[w] ^= flip & all[w];
    size_t known = seen.rows.count;
    TRY(rowset_add(arena, &seen, column, &index));
    if (index == known) owners[index] = x;
    twins->first[x] = varies_on_targets(cls, column) ? owners[index] : x;
    if (twins->first[x] != x) twins->copy = x;
    if (!bits_any(column, columns.words)) twins->first[x] = NONE;
    bit_put(twins->kept, x, twins->first[x] == x);
  }
  arena_release(arena, columns.bits);
  arena_release(arena, seen.rows.bits);
  return DIMSAT_OK;
}

static Status offer(Twins *twins, Sample sample, Sample certificate) {
  size_t breadth = sample_breadth(certificate, twins->analysis->cls->words);
  Result found = {.lower = value_of((int64_t)breadth),
                  .witness = {.sample = sample, .certificate = certificate}};
  return outside_inherit(twins->analysis, &found, twins->result);
}

/* The first target, with the label of one twin flipped. */
static Status offer_pair(Twins *twins, Sample sample, Sample pair) {
  const Class *cls = twins->analysis->cls;
  bits_fill(sample.support, cls->points);
  bits_copy(sample.labels, cls->targets.bits, cls->words);
  bit_flip(sample.labels, twins->copy);
  sample_add(pair, sample_example(sample, twins->copy));
  sample_add(pair, sample_example(sample, twins->first[twins->copy]));
  return offer(twins, twins->result->measure == &CDIM ? sample : pair, pair);
}

static void lift(const Twins *twins, Sample small, bool total, Sample out) {
  const Class *cls = twins->analysis->cls;
  for (size_t x = 0, kept = 0; x < cls->points; x++) {
    size_t first = twins->first[x];
    sample_remove(out, x);
    if (first == x && bit_get(small.support, kept++))
      sample_add(out, example_of(x, bit_get(small.labels, kept - 1)));
    if (first == x || !total) continue;
    bool flipped = first != NONE && bit_get(out.labels, first) != bit_get(cls->targets.bits, first);
    sample_add(out, example_of(x, bit_get(cls->targets.bits, x) != flipped));
  }
}

static Status narrow_without_twins(Twins *twins, Goal goal) {
  Analysis *analysis = twins->analysis;
  Result *result = twins->result;
  Sample sample, certificate;
  TRY(sample_new(&twins->arena, analysis->cls->points, &sample));
  TRY(sample_new(&twins->arena, analysis->cls->points, &certificate));
  TRY(offer_pair(twins, sample, certificate));
  Class *small;
  TRY(class_restrict(analysis->run, analysis->cls, twins->kept, &small));
  TRY(class_own(&twins->arena, small));
  Analysis inner = analysis_open(analysis->run, small);
  inner.shard = analysis->shard;
  goal.floor = MAX(goal.floor, result->lower.numerator);
  Status status =
      result_meets(result, goal) ? DIMSAT_OK : analysis_narrow(&inner, result->measure, goal);
  const Result *found = analysis_result(&inner, result->measure);
  const Witness *witness = &found->witness;
  if ((!status || stopped_early(status)) && witness->sample.support) {
    lift(twins, witness->sample, result->measure == &CDIM, sample);
    lift(twins, witness->certificate.support ? witness->certificate : witness->sample, false,
         certificate);
    Status kept = offer(twins, sample, certificate);
    if (kept) status = kept;
  }
  result_cap(analysis, result, value_of(MAX(result->lower.numerator, found->upper.numerator)));
  result->split_hash = found->split_hash;
  analysis_close(&inner);
  return status;
}

Status twins_narrow(Analysis *analysis, Goal goal, Result *result, bool *found) {
  Twins twins = {
      .arena = arena_open(analysis->run), .analysis = analysis, .result = result, .copy = NONE};
  Status status = find_twins(&twins);
  *found = twins.copy != NONE;
  if (!status && *found) status = narrow_without_twins(&twins, goal);
  arena_close(&twins.arena);
  return status;
}
