/* The SAT engine for questions: it solves the formula that `cnf` exports. */
#include "commands/ask/question.h"

#include "measures/analysis.h"
#include "sat/bounded.h"

static const double SYMMETRY_SECONDS = 2;

Status symmetry_of_class(Inquiry *inquiry, double seconds, Symmetry *out) {
  const Class *cls = inquiry->cls;
  const Measure *measure = inquiry->question->measure;
  Class targets = class_view(&cls->targets, cls->targets.count, false);
  bool ignores_h = measure == &VC || measure == &STAR || measure == &NCTD;
  return symmetry_find(&inquiry->arena, ignores_h ? &targets : cls, seconds, out);
}

Status inquiry_find_symmetry(Inquiry *inquiry, double seconds) {
  if (!inquiry->method->symmetry) return DIMSAT_OK;
  Symmetry *symmetry = NEW(&inquiry->arena, Symmetry, 1);
  if (!symmetry) return DIMSAT_NO_MEMORY;
  inquiry->symmetry = &symmetry->group;
  return inquiry->method->symmetry(inquiry, seconds, symmetry);
}

Status inquiry_decode_sample(Inquiry *inquiry, Model model, size_t index, Sample *out) {
  TRY(sample_new(&inquiry->arena, inquiry->cls->points, out));
  formula_decode(&inquiry->formula, model, index, *out);
  return DIMSAT_OK;
}

static Status solve(Inquiry *inquiry, Status (*encode)(Inquiry *, Cnf *), Solver **solver,
                    Solved *solved) {
  TRY(inquiry_find_symmetry(inquiry, SYMMETRY_SECONDS));
  TRY(solver_new(&inquiry->arena, solver));
  TRY(encode(inquiry, solver_cnf(*solver)));
  TRY(solver_solve(*solver, solved));
  return *solved == SOLVED_SAT ? inquiry->method->decode(inquiry, solver_model(*solver))
                               : DIMSAT_OK;
}

Status solve_formula(Inquiry *inquiry) {
  Solver *solver;
  Solved solved;
  TRY(solve(inquiry, inquiry->method->encode, &solver, &solved));
  inquiry->answer = answer_of(solved == SOLVED_SAT);
  return DIMSAT_OK;
}

static Literal at_most(void *context, size_t k) {
  Formula *formula = &((Inquiry *)context)->formula;
  return formula->bound(formula, k);
}

static Status take_model(void *context, Model model, size_t *value) {
  Inquiry *inquiry = context;
  TRY(inquiry->method->decode(inquiry, model));
  inquiry->upper = *value;
  return DIMSAT_OK;
}

static void raise_above(void *context, size_t k) { ((Inquiry *)context)->lower = k + 1; }

Status solve_least_bound(Inquiry *inquiry, Status (*encode)(Inquiry *, Cnf *), size_t last) {
  Bounded search = {
      .context = inquiry, .bound = at_most, .found = take_model, .refuted = raise_above};
  Solved solved;
  TRY(solve(inquiry, encode, &search.solver, &solved));
  if (solved == SOLVED_SAT) return bounded_minimise(&search, inquiry->lower, last);
  inquiry->lower = NONE;
  return DIMSAT_OK;
}
