/* Each formula is its measure's definition. The order of a plan is a tournament on the targets with
 * no cycle of three, which is then transitive. */
#include "encodings/listed/teaching.h"

#include "encodings/listed/teacher.h"
#include "encodings/symmetry.h"

static Literal breadth_at_most(Formula *formula, size_t k) {
  return counter_at_most(formula->cnf, formula->breadth, k);
}

Status encode_td_min(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  TRY(formula_of_sample(cnf, cls, out));
  out->bound = breadth_at_most;
  Block taught = cnf_block(cnf, cls->targets.count, "target i is the one that fits the sample");
  Literal *choices = cnf_alloc(cnf, taught.count, sizeof *choices);
  for (size_t c = 0; c < taught.count && !cnf->status; c++) {
    const Word *row = rows_at(&cls->targets, c);
    choices[c] = block_at(taught, c);
    for (size_t x = 0; x < cls->points; x++)
      CLAUSE(cnf, -choices[c], -formula_refutes(out, row, x));
    cnf_add(cnf, choices[c]);
    for (size_t x = 0; x < cls->points; x++) cnf_add(cnf, formula_refutes(out, row, x));
    cnf_end(cnf);
  }
  TRY(cnf->status);
  exactly_one(cnf, choices, taught.count);
  break_symmetry(cnf, symmetry, out->examples);
  return cnf->status;
}

static void refute_all_others(TeacherTable *table) {
  size_t targets = table->targets->count;
  for (size_t c = 0; c < targets; c++)
    for (size_t d = 0; d < targets && !table->cnf->status; d++) {
      if (d == c) continue;
      teacher_add_refuters(table, c, d);
      cnf_end(table->cnf);
    }
}

Status encode_td(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  return encode_teacher(cnf, cls, symmetry, (TeacherRule){.write = refute_all_others}, out);
}

/* ---- Plans */

static size_t pairs_among(size_t targets) { return targets * (targets - 1) / 2; }

static Literal goes_before(const TeacherTable *table, size_t c, size_t d) {
  return literal_if(block_at(table->own, pairs_among(MAX(c, d)) + MIN(c, d)), c < d);
}

static void refute_if_later(const TeacherTable *table, size_t c, size_t d) {
  cnf_add(table->cnf, goes_before(table, d, c));
  teacher_add_refuters(table, c, d);
  cnf_end(table->cnf);
}

static void refute_later_ones(TeacherTable *table) {
  Cnf *cnf = table->cnf;
  size_t targets = table->targets->count;
  table->own =
      cnf_block(cnf, pairs_among(targets),
                "with i = c (c - 1) / 2 + d and d < c, target d is taught before target c");
  for (size_t c = 0; c < targets; c++)
    for (size_t d = 0; d < c && !cnf->status; d++) {
      refute_if_later(table, c, d);
      refute_if_later(table, d, c);
      for (size_t e = 0; e < d; e++) {
        Literal cycle[] = {goes_before(table, c, d), goes_before(table, d, e),
                           goes_before(table, e, c)};
        CLAUSE(cnf, cycle[0], cycle[1], cycle[2]);
        CLAUSE(cnf, -cycle[0], -cycle[1], -cycle[2]);
      }
    }
}

static Status encode_plan(Cnf *cnf, const Class *cls, const Group *symmetry, bool only_positive,
                          Formula *out) {
  if (cls->targets.count > PLAN_MAX_TARGETS)
    return run_fail(cnf->arena->run, DIMSAT_TOO_LARGE,
                    "the formula of a teaching plan is over the limit of %d targets",
                    PLAN_MAX_TARGETS);
  TeacherRule rule = {.only_positive = only_positive, .write = refute_later_ones};
  return encode_teacher(cnf, cls, symmetry, rule, out);
}

Status encode_rtd(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  return encode_plan(cnf, cls, symmetry, false, out);
}

Status encode_prtd(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  return encode_plan(cnf, cls, symmetry, true, out);
}

size_t plan_place(const Formula *formula, Model model, size_t target) {
  size_t place = 0;
  for (size_t d = 0; d < formula->cls->targets.count; d++)
    place += d != target && model_holds(model, goes_before(formula->state, d, target));
  return place;
}
