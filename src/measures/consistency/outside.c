#include "measures/consistency/outside.h"

#include "measures/consistency/twins.h"

void outside_bound(const Class *cls, int64_t least, Result *result) {
  /* Each example of a minimal certificate has a target that only it refutes. */
  int64_t widest = (int64_t)MIN(cls->points, cls->targets.count);
  result->lower = value_of(least);
  result->upper = value_of(class_h_is_everything(cls) ? least : widest);
}

bool outside_settled(const Analysis *analysis, Goal goal, const Result *result) {
  if (class_h_is_everything(analysis->cls)) return true;
  bool lacks_witness =
      result->lower.numerator > MAX(goal.floor, 0) && !result->witness.sample.support;
  return result_meets(result, goal) && !lacks_witness;
}

typedef struct {
  Analysis *analysis;
  Result *result;
} Keeper;

static Status keep(void *context, Sample sample, Sample certificate) {
  Keeper *keeper = context;
  Witness *witness = &keeper->result->witness;
  TRY(witness_keep(keeper->analysis, &witness->certificate, certificate));
  TRY(witness_keep(keeper->analysis, &witness->sample, sample));
  size_t breadth = sample_breadth(certificate, keeper->analysis->cls->words);
  result_raise(keeper->analysis, keeper->result, value_of((int64_t)breadth));
  return DIMSAT_OK;
}

Status outside_quest(Analysis *analysis, Status (*search)(Run *, Quest *), Goal goal,
                     Result *result) {
  int64_t witnessed = result->witness.sample.support ? result->lower.numerator : 0;
  Keeper keeper = {analysis, result};
  Quest quest = {.cls = analysis->cls,
                 .best = (size_t)MAX(witnessed, goal.floor),
                 .ceiling = (size_t)MAX(1, MIN(result->upper.numerator, goal.ceiling)),
                 .shard = analysis->shard.index,
                 .shards = analysis->shard.count,
                 .improve = keep,
                 .context = &keeper};
  TRY(analysis_symmetry(analysis, result->measure, &quest.group));
  Status status = search(analysis->run, &quest);
  result->split_hash = quest.split_hash;
  if (!status && quest.best < quest.ceiling)
    result_cap(analysis, result, value_of(MAX((int64_t)quest.best, result->lower.numerator)));
  return status;
}

Status outside_search(Analysis *analysis, Status (*search)(Run *, Quest *), Goal goal,
                      Result *result) {
  bool has_twins;
  TRY(twins_narrow(analysis, goal, result, &has_twins));
  return has_twins ? DIMSAT_OK : outside_quest(analysis, search, goal, result);
}

Status outside_inherit(Analysis *analysis, const Result *from, Result *result) {
  int order = value_compare(from->lower, result->lower);
  if (!from->witness.sample.support || order < 0 || (!order && result->witness.sample.support))
    return DIMSAT_OK;
  /* Without a certificate the sample is a centre, whose proper parts C all fits. */
  Sample certificate = from->witness.certificate;
  return keep(&(Keeper){analysis, result}, from->witness.sample,
              certificate.support ? certificate : from->witness.sample);
}

/* That no certificate is narrower is a search, and the business of a proof. That none of this
 * one's examples can be spared is checked here. */
bool outside_check(Arena *scratch, const Class *cls, const Result *result) {
  Sample sample = result->witness.sample, certificate = result->witness.certificate;
  if (!sample.support) return result->lower.numerator <= 1;
  Word *needed = NEW(scratch, Word, cls->words);
  if (!needed || !certificate.support) return false;
  rows_fit_flips(&cls->targets, certificate, needed);
  return !class_h_fits(cls, sample) && sample_within(certificate, sample, cls->words) &&
         rows_fit(&cls->targets, certificate) == NONE &&
         bits_equal(needed, certificate.support, cls->words) &&
         (int64_t)sample_breadth(certificate, cls->words) == result->lower.numerator;
}
