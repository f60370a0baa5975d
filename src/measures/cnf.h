/* A bound on a measure as a formula that is satisfiable exactly when the bound holds. */
#ifndef DIMSAT_MEASURES_CNF_H
#define DIMSAT_MEASURES_CNF_H

#include "encodings/listed/formula.h"
#include "measures/measure.h"
#include "sat/dimacs.h"

typedef struct {
  /* Set by the caller. */
  Arena *arena; /* outlives the witness */
  const Measure *measure;
  const Class *cls;
  const Group *symmetry; /* to be broken, or NULL */
  size_t bound;
  Prefix *prefix; /* to be filled in, for a quantified formula; or NULL */

  Formula formula;
  const void *kept; /* the measure's, from one writing to the next: an export writes twice */
} BoundFormula;

/* A formula that is too large to write whole. It has no literal for the bound: the solver works on
 * a part, and each model that is no witness leads to more clauses. The bound may only rise. */
typedef struct {
  ClassEncoding *start;
  /* Decodes a witness for the formula's bound and sets `holds`, or else rules the model out. */
  Status (*refine)(BoundFormula *formula, Model model, Result *found, bool *holds);
} LazyEncoding;

/* The solver runs on every measure that has one of these: alone as the SAT engine, and otherwise in
 * turns with `narrow`. It needs the formula's own `bound`, or else `lazy`. */
struct MeasureCnf {
  bool at_most;      /* the bound is an upper one, and not a lower */
  bool quantifiable; /* there is a quantified formula too */
  /* The formula is only exported. Under the SAT engine the measure's `narrow` calls the solver. */
  bool by_own_narrow;
  ClassEncoding *encoding;
  /* Adds the bound to what `encoding` wrote. NULL asserts the formula's own `bound`. */
  Status (*write_bound)(BoundFormula *formula);
  /* Sets the witness, and the bound that it shows, from a model. */
  Status (*decode)(BoundFormula *formula, Model model, Result *result);
  const LazyEncoding *lazy; /* what a solver gets instead; or NULL */
  /* A first sample that serves for "at least k" serves for every smaller k. So a cube that is
   * refuted at one bound is done with. */
  bool splits;
  bool narrow_picks_engine; /* the measure's `narrow` serves as the SAT engine too */
};

/* Some lower bounds hold by definition, even for a class that has no witness at all. */
bool bound_holds_without_witness(const BoundFormula *formula);
Status bound_formula_write(BoundFormula *formula, Cnf *cnf);
/* The witness is not checked here. */
Status bound_formula_decode(BoundFormula *formula, Model model, Result *out);

/* For `decode`: the formula's sample with this index. */
Status bound_formula_sample(BoundFormula *formula, Model model, size_t index, Sample *out);
/* A `decode` for a measure whose witness is the formula's sample, and its breadth the bound. */
Status decode_sample_witness(BoundFormula *formula, Model model, Result *result);

#endif
