/* One variable keeps each example of the sample, and one clause for each target demands a kept
 * example that it disagrees with. */
#include "encodings/listed/certificate.h"

#include "base/pace.h"
#include "encodings/symmetry.h"

/* The distinct sets of labelled points on which a target disagrees with the sample, with those
 * points numbered in order. The sample must not be empty. */
static Status find_disagreements(Arena *arena, const Class *cls, Sample sample, RowSet *out) {
  *out = rowset_empty(sample_breadth(sample, cls->words));
  Word *set = NEW(arena, Word, cls->words);
  if (!set) return DIMSAT_NO_MEMORY;
  for (size_t r = 0; r < cls->targets.count; r++) {
    TRY(pace_step(arena->run, r, cls->points + WORK_PER_LOOKUP));
    const Word *target = rows_at(&cls->targets, r);
    size_t place = 0;
    FOR_EACH_BIT (x, sample.support, cls->words)
      bit_put(set, place++, bit_get(target, x) != bit_get(sample.labels, x));
    TRY(rowset_add(arena, out, set, NULL));
  }
  return DIMSAT_OK;
}

Status certificate_symmetry(Arena *arena, const Class *cls, Sample sample, double seconds,
                            SymmetryGroup *out) {
  *out = (SymmetryGroup){.group = group_trivial(sample_breadth(sample, cls->words))};
  if (rows_fit(&cls->targets, sample) != NONE) return DIMSAT_OK;
  RowSet sets;
  TRY(find_disagreements(arena, cls, sample, &sets));
  /* As the one further hypothesis, the empty set stays fixed, so that no label is flipped. */
  Word *empty = NEW(arena, Word, cls->words);
  if (!empty) return DIMSAT_NO_MEMORY;
  TRY(rowset_add(arena, &sets, empty, NULL));
  Class view = class_view(&sets.rows, sets.rows.count - 1, false);
  return symmetry_find(arena, &view, seconds, out);
}

static Literal breadth_at_most(Formula *formula, size_t k) {
  return counter_at_most(formula->cnf, formula->breadth, k);
}

Status encode_certificate(Cnf *cnf, const Class *cls, Sample sample, const Group *symmetry,
                          Formula *out) {
  Block kept = cnf_block(cnf, sample_breadth(sample, cls->words),
                         "the certificate keeps the i-th example of the sample");
  Literal *examples = cnf_alloc(cnf, 2 * cls->points, sizeof *examples);
  /* The symmetry acts on examples and flips none, so both of a point's stand for its variable. */
  Literal *by_place = cnf_alloc(cnf, 2 * kept.count, sizeof *by_place);
  if (!examples || !by_place) return cnf->status;
  for (size_t e = 0; e < 2 * cls->points; e++) examples[e] = LITERAL_FALSE;
  for (Example e = 0; e < 2 * kept.count; e++) by_place[e] = block_at(kept, example_point(e));
  size_t place = 0;
  FOR_EACH_BIT (x, sample.support, cls->words)
    examples[sample_example(sample, x)] = block_at(kept, place++);
  *out = (Formula){.cnf = cnf,
                   .cls = cls,
                   .examples = examples,
                   .breadth = counter_of_block(cnf, kept),
                   .bound = breadth_at_most};
  formula_refute_rows(out, &cls->targets);
  break_symmetry(cnf, symmetry, by_place);
  return cnf->status;
}
