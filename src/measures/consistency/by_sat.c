/* The solver proposes a sample. If a hypothesis fits it, a clause refutes that hypothesis. If it
 * has a certificate narrower than the bound, a clause bans the certificate. If neither, the bound
 * holds. The bound never falls, so every clause stays valid, and when no sample is left it is
 * refuted. */
#include "measures/consistency/by_sat.h"

#include "base/tuning/sat.h"
#include "class/orbit.h"
#include "encodings/symmetry.h"
#include "measures/consistency/outside.h"

typedef struct {
  bool total;
  Group symmetry;
  HittingSolver *hitting;
  RowSet refuted; /* hypotheses */
  RowSet banned;  /* certificates, as in sample_in_row */
} SatRefinement;

static Status start_refinement(Formula *formula, const Group *symmetry, bool total) {
  Cnf *cnf = formula->cnf;
  const Class *cls = formula->cls;
  SatRefinement *refinement = cnf_alloc(cnf, 1, sizeof *refinement);
  if (!refinement) return cnf->status;
  *refinement = (SatRefinement){.total = total,
                                .symmetry = symmetry ? *symmetry : group_trivial(cls->points),
                                .refuted = rowset_empty(cls->points),
                                .banned = rowset_empty(2 * cls->words * WORD_BITS)};
  TRY(hitting_new(cnf->arena, cls->points, &refinement->hitting));
  formula->state = refinement;
  break_symmetry_lightly(cnf, symmetry, formula->examples);
  return cnf->status;
}

static Status start_labelling(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  TRY(formula_of_labelling(cnf, cls, out));
  return start_refinement(out, symmetry, true);
}

static Status start_sample(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  TRY(formula_of_sample(cnf, cls, out));
  return start_refinement(out, symmetry, false);
}

/* Adds a row that is new to the set, and its images. Sets `first` to its index. */
static Status add_orbit(const Formula *formula, RowSet *set, GroupAction *action, const Word *row,
                        size_t *first) {
  const SatRefinement *refinement = formula->state;
  Arena *arena = formula->cnf->arena;
  *first = set->rows.count;
  TRY(rowset_add(arena, set, row, NULL));
  assert(set->rows.count > *first); /* or the model would have been ruled out */
  return orbits_close(arena, &refinement->symmetry, action, set, *first, *first + SAT_MOST_IMAGES);
}

static Status refute_orbit(const Formula *formula, const Word *hypothesis) {
  RowSet *refuted = &((SatRefinement *)formula->state)->refuted;
  size_t first;
  TRY(add_orbit(formula, refuted, permute_row, hypothesis, &first));
  Rows images = rows_slice(&refuted->rows, first, refuted->rows.count - first);
  formula_refute_rows(formula, &images);
  return formula->cnf->status;
}

/* The image of a certificate under a symmetry of C is a certificate of the same breadth. */
static Status ban_orbit(const Formula *formula, const Word *certificate) {
  RowSet *banned = &((SatRefinement *)formula->state)->banned;
  size_t first;
  TRY(add_orbit(formula, banned, permute_sample_row, certificate, &first));
  for (size_t i = first; i < banned->rows.count; i++)
    formula_ban(formula, sample_in_row(rows_at(&banned->rows, i), formula->cls->words));
  return formula->cnf->status;
}

static Status refine(BoundFormula *bounded, Model model, Result *found, bool *holds) {
  const Formula *formula = &bounded->formula;
  const Class *cls = formula->cls;
  const SatRefinement *refinement = formula->state;
  Sample sample;
  TRY(bound_formula_sample(bounded, model, 0, &sample));
  size_t fitting = rows_fit(&cls->hypotheses, sample);
  if (fitting < cls->targets.count) return refute_orbit(formula, rows_at(&cls->targets, fitting));

  /* A subsample has no new certificates, so a minimal sample is the better candidate. */
  if (fitting == NONE && !refinement->total)
    TRY(outside_make_minimal(bounded->arena->run, cls, sample));
  Word *row = NEW(bounded->arena, Word, 2 * cls->words);
  if (!row) return DIMSAT_NO_MEMORY;
  Sample certificate = sample_in_row(row, cls->words);
  size_t breadth;
  TRY(find_narrowest_certificate(refinement->hitting, cls, sample, 0, certificate, &breadth));
  assert(breadth != NONE);
  if (breadth < bounded->bound) return ban_orbit(formula, row);
  if (fitting != NONE) return refute_orbit(formula, rows_at(&cls->hypotheses, fitting));
  found->lower = value_of((int64_t)breadth);
  found->witness = (Witness){.sample = sample, .certificate = certificate};
  *holds = true;
  return DIMSAT_OK;
}

const LazyEncoding LAZY_LABELLING_OUTSIDE = {.start = start_labelling, .refine = refine};
const LazyEncoding LAZY_SAMPLE_OUTSIDE = {.start = start_sample, .refine = refine};
