/* One incremental solver answers all the bounds of a question. */
#include "commands/ask/solve.h"

#include "base/tuning/questions.h"
#include "sat/bounded.h"

Status inquiry_find_symmetry(Inquiry *inquiry, double seconds) {
  if (!inquiry->method->symmetry) return DIMSAT_OK;
  SymmetryGroup *symmetry = NEW(&inquiry->arena, SymmetryGroup, 1);
  if (!symmetry) return DIMSAT_NO_MEMORY;
  inquiry->symmetry = &symmetry->group;
  return inquiry->method->symmetry(inquiry, seconds, symmetry);
}

Status inquiry_decode_sample(Inquiry *inquiry, Model model, Sample *out) {
  TRY(sample_new(&inquiry->arena, inquiry->cls->points, out));
  formula_decode(&inquiry->formula, model, 0, *out);
  return DIMSAT_OK;
}

static Status solve(Inquiry *inquiry, InquiryEncoding *encode, Solver **solver, Solved *solved) {
  TRY(inquiry_find_symmetry(inquiry, FORMULA_SYMMETRY_SECONDS));
  TRY(solver_new(&inquiry->arena, solver));
  TRY(encode(inquiry, solver_cnf(*solver)));
  TRY(solver_solve(*solver, solved));
  if (*solved != SOLVED_SAT) return DIMSAT_OK;
  return inquiry->method->decode(inquiry, solver_model(*solver));
}

Status solve_formula(Inquiry *inquiry) {
  Solver *solver;
  Solved solved;
  TRY(solve(inquiry, inquiry->method->encode, &solver, &solved));
  inquiry->answer = answer_of(solved == SOLVED_SAT);
  return DIMSAT_OK;
}

static Literal at_most(void *context, size_t k) {
  Inquiry *inquiry = context;
  return inquiry->formula.bound(&inquiry->formula, k);
}

static Status take_model(void *context, Model model, size_t *value) {
  Inquiry *inquiry = context;
  TRY(inquiry->method->decode(inquiry, model));
  inquiry->upper = *value;
  return DIMSAT_OK;
}

static void raise_above(void *context, size_t k) {
  Inquiry *inquiry = context;
  inquiry->lower = k + 1;
}

Status solve_least_bound(Inquiry *inquiry, InquiryEncoding *encode, size_t last) {
  Bounded search = {
      .context = inquiry, .bound = at_most, .found = take_model, .refuted = raise_above};
  Solved solved;
  TRY(solve(inquiry, encode, &search.solver, &solved));
  if (solved == SOLVED_SAT) return bounded_minimise(&search, inquiry->lower, last);
  inquiry->lower = NONE;
  return DIMSAT_OK;
}
