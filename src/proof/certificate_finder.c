/* The quick test counts examples that every small certificate in S + e must have. It has e, as S
 * has none. And it must refute each target that agrees with e: so no such target may fit S, and if
 * a single example of S refutes one, the certificate has that example. */
#include "proof/certificate_finder.h"

#include "search/certifier.h"
#include "search/open.h"

struct CertificateFinder {
  Prover *prover;
  size_t breadth, words;
  ColumnMajor targets;
  Certifier *certifier;
  Sample certificate;

  /* The survey. */
  size_t examples;  /* of the sample */
  Open opposite;    /* their opposites */
  ColumnMajor near; /* the targets that at most one of them refutes */
  /* Sets of examples, end to end. For each example of the sample, those of the targets that it
   * alone refutes; and last, those of the targets that fit. */
  VECTOR(Word) seen;
};

Status finder_new(Prover *prover, size_t breadth, CertificateFinder **out) {
  const Class *cls = prover->cls;
  Arena *arena = prover->arena;
  CertificateFinder *finder = NEW(arena, CertificateFinder, 1);
  if (!finder) return DIMSAT_NO_MEMORY;
  *finder = (CertificateFinder){
      .prover = prover, .breadth = breadth, .words = cls->words, .near = {.words = cls->words}};
  *out = finder;
  TRY(open_new(arena, cls->words, &finder->opposite));
  TRY(column_major_from_rows(arena, &cls->targets, &finder->targets));
  TRY(sample_new(arena, cls->points, &finder->certificate));
  return certifier_new(arena, &finder->targets, cls->points, &finder->certifier);
}

Status finder_find(CertificateFinder *finder, Sample sample, const Sample **certificate) {
  uint64_t work = 0;
  TRY(certifier_find(finder->certifier, sample, finder->breadth, finder->certificate, &work));
  bool is_small = sample_breadth(finder->certificate, finder->words) <= finder->breadth;
  *certificate = is_small ? &finder->certificate : NULL;
  return prover_spend(finder->prover, (size_t)work);
}

size_t finder_state(const CertificateFinder *finder) { return certifier_radius(finder->certifier); }

void finder_restore(CertificateFinder *finder, size_t state) {
  certifier_set_radius(finder->certifier, state);
}

static Open seen_set(const CertificateFinder *finder, size_t index) {
  Word *bits = finder->seen.at + index * 2 * finder->words;
  return (Open){.with = {bits, bits + finder->words}};
}

/* A filter for the targets with the required example that at most `most` of the sample refute. */
static RowFilter refuted_at_most(const CertificateFinder *finder, Example required, size_t most) {
  return (RowFilter){.words = finder->words,
                     .required = required,
                     .counted = {finder->opposite.with[0], finder->opposite.with[1]},
                     .most = most};
}

static void collect_examples(CertificateFinder *finder, RowFilter filter, size_t index) {
  Open seen = seen_set(finder, index);
  filter.seen[0] = seen.with[0];
  filter.seen[1] = seen.with[1];
  filter_rows(&filter, &finder->near, 0, finder->near.count, NULL);
}

Status finder_survey(CertificateFinder *finder, Sample sample) {
  Arena *arena = finder->prover->arena;
  size_t words = finder->words;
  for (size_t w = 0; w < words; w++) {
    finder->opposite.with[0][w] = sample.labels[w];
    finder->opposite.with[1][w] = sample.support[w] & ~sample.labels[w];
  }
  finder->examples = sample_breadth(sample, words);
  size_t seen_words = (finder->examples + 1) * 2 * words;
  TRY(RESERVE(arena, finder->seen, seen_words));
  bits_clear(finder->seen.at, seen_words);

  finder->near.count = 0;
  TRY(column_major_reserve(arena, &finder->near, finder->targets.count));
  RowFilter is_near = refuted_at_most(finder, NO_EXAMPLE, 1);
  filter_rows(&is_near, &finder->targets, 0, finder->targets.count, &finder->near);

  size_t index = 0;
  FOR_EACH_BIT (x, sample.support, words) {
    collect_examples(finder, refuted_at_most(finder, sample_example(sample, x) ^ 1, 1), index);
    index++;
  }
  collect_examples(finder, refuted_at_most(finder, NO_EXAMPLE, 0), finder->examples);
  return prover_spend(finder->prover, finder->targets.count * words);
}

bool finder_may_complete(const CertificateFinder *finder, Example example) {
  bool still_fitted = open_has(seen_set(finder, finder->examples), example);
  if (still_fitted) return false;
  size_t needed = 1;
  for (size_t i = 0; i < finder->examples; i++) needed += open_has(seen_set(finder, i), example);
  return needed <= finder->breadth;
}
