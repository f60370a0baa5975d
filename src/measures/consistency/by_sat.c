/* cdim and sdim by refinement. The solver proposes a sample outside H. If that has a certificate no
 * wider than the best value so far, a clause bans the certificate; if not, the value rises. A
 * certificate stays narrow as the value rises, so every clause stays valid, and when no sample is
 * left the value is an upper bound. */
#include "measures/consistency/by_sat.h"

#include "encodings/listed/consistency.h"
#include "sat/solver.h"
#include "search/hitting.h"

enum { MOST_IMAGES = 20000 };

typedef struct {
  Arena *arena;
  Analysis *analysis;
  const Class *cls;
  Result *result;
  bool total;
  const Group *symmetry;
  Solver *solver;
  Formula formula;
  HittingSolver *hitting;
  Sample sample, certificate;
  Word *chosen;
  RowSet banned; /* certificates, each a support followed by its labels */
  Word *image;
} Refinement;

static Sample sample_in(Word *row, size_t words) { return (Sample){row, row + words}; }

static Status ban_image(Refinement *self) {
  size_t words = self->cls->words, known = self->banned.rows.count, index;
  TRY(rowset_add(self->arena, &self->banned, self->image, &index));
  if (index < known) return DIMSAT_OK;
  Sample image = sample_in(self->image, words);
  Cnf *cnf = self->formula.cnf;
  FOR_EACH_BIT (x, image.support, words)
    cnf_add(cnf, -self->formula.examples[sample_example(image, x)]);
  cnf_end(cnf);
  return cnf->status;
}

/* The image of a certificate under a symmetry is a certificate as narrow. */
static Status ban_orbit(Refinement *self) {
  size_t words = self->cls->words, first = self->banned.rows.count;
  const Rows *banned = &self->banned.rows;
  sample_copy(sample_in(self->image, words), self->certificate, words);
  TRY(ban_image(self));
  for (size_t i = first; i < banned->count && banned->count - first < MOST_IMAGES; i++)
    for (size_t g = 0; g < self->symmetry->count; g++) {
      permute_sample(group_at(self->symmetry, g), sample_in(rows_at(banned, i), words),
                     self->cls->points, sample_in(self->image, words));
      TRY(ban_image(self));
    }
  return DIMSAT_OK;
}

/* A subsample has no new certificates, so a minimal sample is the better candidate. */
static Status make_minimal(Refinement *self) {
  FOR_EACH_BIT (x, self->sample.support, self->cls->words) {
    TRY(run_poll(self->arena->run));
    Example example = sample_example(self->sample, x);
    sample_remove(self->sample, x);
    if (class_h_fits(self->cls, self->sample)) sample_add(self->sample, example);
  }
  return DIMSAT_OK;
}

static Status keep_witness(Refinement *self, size_t breadth) {
  Witness *witness = &self->result->witness;
  TRY(witness_keep(self->analysis, &witness->certificate, self->certificate));
  TRY(witness_keep(self->analysis, &witness->sample, self->sample));
  result_raise(self->analysis, self->result, value_of((int64_t)breadth));
  return DIMSAT_OK;
}

/* Certificates of breadth at most `narrow` do not matter; 0 makes the sample the witness. */
static Status examine_model(Refinement *self, size_t narrow) {
  size_t breadth;
  formula_decode(&self->formula, solver_model(self->solver), 0, self->sample);
  if (!self->total) TRY(make_minimal(self));
  hitting_clear(self->hitting);
  TRY(hitting_add_disagreements(self->hitting, &self->cls->targets, self->sample, NONE));
  TRY(hitting_smallest(self->hitting, narrow, self->chosen, &breadth));
  sample_from_row(self->certificate, self->sample.labels, self->chosen, self->cls->words);
  if (breadth > narrow) TRY(keep_witness(self, breadth));
  return ban_orbit(self);
}

static Status prepare(Refinement *self) {
  const Class *cls = self->cls;
  Arena *arena = self->arena;
  self->banned = rowset_empty(2 * cls->words * WORD_BITS);
  self->image = NEW(arena, Word, 2 * cls->words);
  self->chosen = NEW(arena, Word, cls->words);
  if (!self->image || !self->chosen) return DIMSAT_NO_MEMORY;
  TRY(sample_new(arena, cls->points, &self->sample));
  TRY(sample_new(arena, cls->points, &self->certificate));
  TRY(hitting_new(arena, cls->points, &self->hitting));
  TRY(analysis_symmetry(self->analysis, self->result->measure, &self->symmetry));
  TRY(solver_new(arena, &self->solver));
  ClassEncoding *encode = self->total ? encode_labelling_outside : encode_sample_outside;
  return encode(solver_cnf(self->solver), cls, self->symmetry, &self->formula);
}

static Status refine(Refinement *self, Goal goal) {
  Result *result = self->result;
  TRY(prepare(self));
  while (!result->witness.sample.support || !result_meets(result, goal)) {
    int64_t narrow = result->witness.sample.support ? MAX(result->lower.numerator, goal.floor) : 0;
    Solved solved;
    TRY(solver_solve(self->solver, &solved));
    if (solved == SOLVED_UNSAT) {
      result_cap(self->analysis, result, value_of(MAX(narrow, 1)));
      break;
    }
    TRY(examine_model(self, (size_t)narrow));
  }
  return DIMSAT_OK;
}

Status consistency_by_sat(Analysis *analysis, bool total, Goal goal, Result *result) {
  if (result->witness.sample.support && result_meets(result, goal)) return DIMSAT_OK;
  Arena arena = arena_open(analysis->run);
  Refinement self = {.arena = &arena,
                     .analysis = analysis,
                     .cls = analysis->cls,
                     .result = result,
                     .total = total};
  Status status = refine(&self, goal);
  arena_close(&arena);
  return status;
}
