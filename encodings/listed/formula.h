/* The shape that the encodings of listed classes share. A model stands for one or more samples,
 * and a bound is a literal: a solver assumes it, and an exported file asserts it. */
#ifndef DIMSAT_ENCODINGS_LISTED_FORMULA_H
#define DIMSAT_ENCODINGS_LISTED_FORMULA_H

#include "class/class.h"
#include "class/group.h"
#include "encodings/cardinality.h"

typedef struct Formula Formula;
struct Formula {
  Cnf *cnf;
  const Class *cls;
  /* Sample i has example e if examples[i * 2 * points + e] holds. Constants may stand here. */
  const Literal *examples;
  Counter *breadth; /* of the first sample, where there is a use for it */
  /* Of a free sample: the points, with those that the targets treat alike close together. */
  const size_t *order;
  /* The literal for the encoding's bound, "at least k" or "at most k", for any k. It may write
   * clauses, which must hold for every other bound too. */
  Literal (*bound)(Formula *formula, size_t k);
  void *state; /* for `bound`, from cnf_alloc */
};

/* Writes all that does not depend on the bound, and returns the status of the sink. `symmetry` is
 * a group of the class to break, or NULL. */
typedef Status ClassEncoding(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out);

/* Starts a formula for one free sample, with the bound "its breadth is at least k". */
Status formula_of_sample(Cnf *cnf, const Class *cls, Formula *out);
/* Starts a formula for one total labelling, with no bound. */
Status formula_of_labelling(Cnf *cnf, const Class *cls, Formula *out);

/* The literal that the first sample disagrees with the row at this point. */
static inline Literal formula_refutes(const Formula *formula, const Word *row, size_t point) {
  return formula->examples[example_of(point, !bit_get(row, point))];
}
/* The first sample has every example of this one. */
void formula_contain(const Formula *formula, Sample sample);
/* The first sample lacks some example of this one. */
void formula_ban(const Formula *formula, Sample sample);
/* None of the rows fits the first sample. */
void formula_refute_rows(const Formula *formula, const Rows *rows);
/* H does not fit the first sample. */
void formula_refute_hypotheses(const Formula *formula);

/* Reads the sample with this index from a model. */
void formula_decode(const Formula *formula, Model model, size_t index, Sample out);

#endif
