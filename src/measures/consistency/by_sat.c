/* cdim and sdim by refinement. The solver proposes a sample outside H. If that has a certificate no
 * wider than the incumbent, a clause bans the certificate; if not, the incumbent rises, and then it
 * does. The incumbent never falls, so every clause stays valid, and when no sample is left the
 * incumbent is an upper bound. */
#include "measures/consistency/by_sat.h"

#include "base/tuning/consistency.h"
#include "class/orbit.h"
#include "measures/cnf.h"
#include "measures/consistency/outside.h"
#include "sat/solver.h"

typedef struct {
  Arena *arena;
  const Class *cls;
  bool total;
  Incumbent incumbent;
  const Group *symmetry;
  Solver *solver;
  Formula formula;
  HittingSolver *hitting;
  Sample sample;
  Word *certificate; /* as in sample_in_row */
  RowSet banned;     /* likewise */
} SatRefinement;

static Status refinement_open(SatRefinement *refinement) {
  Arena *arena = refinement->arena;
  const Class *cls = refinement->cls;
  const Measure *measure = refinement->incumbent.result->measure;
  refinement->banned = rowset_empty(2 * cls->words * WORD_BITS);
  refinement->certificate = NEW(arena, Word, 2 * cls->words);
  if (!refinement->certificate) return DIMSAT_NO_MEMORY;
  TRY(sample_new(arena, cls->points, &refinement->sample));
  TRY(hitting_new(arena, cls->points, &refinement->hitting));
  TRY(analysis_symmetry(refinement->incumbent.analysis, measure, &refinement->symmetry));
  TRY(solver_new(arena, &refinement->solver));
  Cnf *cnf = solver_cnf(refinement->solver);
  return measure->cnf->encoding(cnf, cls, refinement->symmetry, &refinement->formula);
}

/* The image of a certificate under a symmetry of C is a certificate of the same breadth. */
static Status ban_orbit(SatRefinement *refinement) {
  RowSet *banned = &refinement->banned;
  size_t first = banned->rows.count;
  TRY(rowset_add(refinement->arena, banned, refinement->certificate, NULL));
  assert(banned->rows.count > first); /* or the model would not have had it */
  TRY(orbits_close(refinement->arena, refinement->symmetry, permute_sample_row, banned, first,
                   first + SAT_MOST_BANNED_IMAGES));
  for (size_t i = first; i < banned->rows.count; i++) {
    Sample image = sample_in_row(rows_at(&banned->rows, i), refinement->cls->words);
    formula_ban(&refinement->formula, image);
  }
  return refinement->formula.cnf->status;
}

static Status examine_model(SatRefinement *refinement) {
  const Class *cls = refinement->cls;
  Incumbent *incumbent = &refinement->incumbent;
  Sample sample = refinement->sample;
  formula_decode(&refinement->formula, solver_model(refinement->solver), 0, sample);
  /* A subsample has no new certificates, so a minimal sample is the better candidate. */
  if (!refinement->total) TRY(outside_make_minimal(refinement->arena->run, cls, sample));
  Sample certificate = sample_in_row(refinement->certificate, cls->words);
  size_t breadth;
  TRY(find_narrowest_certificate(refinement->hitting, cls, sample, incumbent_best(incumbent),
                                 certificate, &breadth));
  assert(breadth != NONE); /* H does not fit the sample, and contains C */
  TRY(incumbent_offer_certified(incumbent, sample, certificate));
  return ban_orbit(refinement);
}

static Status refine(SatRefinement *refinement) {
  TRY(refinement_open(refinement));
  while (!incumbent_reached(&refinement->incumbent)) {
    Solved solved;
    TRY(solver_solve(refinement->solver, &solved));
    if (solved == SOLVED_UNSAT) break;
    TRY(examine_model(refinement));
  }
  incumbent_finish(&refinement->incumbent);
  return DIMSAT_OK;
}

Status consistency_by_sat(Analysis *analysis, bool total, Goal goal, Result *result) {
  Arena arena = arena_open(analysis->run);
  SatRefinement refinement = {.arena = &arena, .cls = analysis->cls, .total = total};
  outside_incumbent_open(&refinement.incumbent, analysis, goal, result);
  Status status = refine(&refinement);
  arena_close(&arena);
  return status;
}
