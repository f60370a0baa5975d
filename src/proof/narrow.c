#include "proof/narrow.h"

#include "search/certifier.h"

struct Narrow {
  Prover *prover;
  size_t breadth;
  ColumnMajor targets, near;
  Certifier *certifier;
  Sample certificate;
  Word *opposite; /* of the surveyed sample's examples, by label */
  /* For each of its examples and last for none: by label, the points of the targets that disagree
   * with just that. */
  VECTOR(Word) seen;
  size_t examples;
};

Status narrow_new(Prover *prover, size_t breadth, Narrow **out) {
  const Class *cls = prover->cls;
  Narrow *narrow = *out = NEW(prover->arena, Narrow, 1);
  Word *opposite = NEW(prover->arena, Word, 2 * cls->words);
  if (!narrow || !opposite) return DIMSAT_NO_MEMORY;
  *narrow = (Narrow){prover, breadth, .near = {.words = cls->words}, .opposite = opposite};
  TRY(column_major_from_rows(prover->arena, &cls->targets, &narrow->targets));
  TRY(sample_new(prover->arena, cls->points, &narrow->certificate));
  return certifier_new(prover->arena, &narrow->targets, cls->points, &narrow->certifier);
}

Status narrow_find(Narrow *narrow, Sample sample, const Sample **certificate) {
  uint64_t work = 0;
  TRY(certifier_find(narrow->certifier, sample, narrow->breadth, narrow->certificate, &work));
  bool found = sample_breadth(narrow->certificate, narrow->targets.words) <= narrow->breadth;
  *certificate = found ? &narrow->certificate : NULL;
  return prover_spend(narrow->prover, (size_t)work);
}

Status narrow_survey(Narrow *narrow, Sample sample) {
  Arena *arena = narrow->prover->arena;
  size_t words = narrow->targets.words;
  Word *zeros = narrow->opposite, *ones = zeros + words;
  for (size_t w = 0; w < words; w++)
    zeros[w] = sample.labels[w], ones[w] = sample.support[w] & ~sample.labels[w];
  narrow->examples = sample_breadth(sample, words);
  TRY(RESERVE(arena, narrow->seen, (narrow->examples + 1) * 2 * words));
  Word *seen = narrow->seen.at;
  bits_clear(seen, (narrow->examples + 1) * 2 * words);
  narrow->near.count = 0;
  TRY(column_major_reserve(arena, &narrow->near, narrow->targets.count));
  RowFilter filter = {.words = words, .required = NO_EXAMPLE, .counted = {zeros, ones}, .most = 1};
  filter_rows(&filter, &narrow->targets, 0, narrow->targets.count, &narrow->near);
  FOR_EACH_BIT (x, sample.support, words) {
    filter.required = sample_example(sample, x) ^ 1;
    filter.seen[0] = seen, filter.seen[1] = seen + words;
    filter_rows(&filter, &narrow->near, 0, narrow->near.count, NULL);
    seen += 2 * words;
  }
  filter.required = NO_EXAMPLE, filter.most = 0, filter.seen[0] = seen,
  filter.seen[1] = seen + words;
  filter_rows(&filter, &narrow->near, 0, narrow->near.count, NULL);
  return prover_spend(narrow->prover, narrow->targets.count * words);
}

/* A certificate has the new example, and each other that alone refutes a target with the new one.
 */
bool narrow_may_follow(const Narrow *narrow, Example example) {
  size_t words = narrow->targets.words, needed = 1;
  const Word *seen = narrow->seen.at + example_label(example) * words;
  for (size_t i = 0; i < narrow->examples; i++, seen += 2 * words)
    needed += bit_get(seen, example_point(example));
  return !bit_get(seen, example_point(example)) && needed <= narrow->breadth;
}
