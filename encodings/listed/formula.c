/* A free sample has a variable for each example, and one for each point that holds exactly if the
 * point is labelled. A total labelling needs only a variable for each point. */
#include "encodings/listed/formula.h"

#include "class/diagram.h"

static Literal breadth_at_least(Formula *formula, size_t k) {
  return counter_at_least(formula->cnf, formula->breadth, k);
}

/* A counter is a tree over runs of its inputs. If the points of a run constrain one another, the
 * solver can learn how many of them a sample may have, and add that up. */
static Counter *count_in_order(Cnf *cnf, Block by_point, const size_t *order) {
  Literal *inputs = cnf_alloc(cnf, by_point.count, sizeof *inputs);
  if (!inputs) return NULL;
  for (size_t i = 0; i < by_point.count; i++) inputs[i] = block_at(by_point, order[i]);
  return counter_new(cnf, inputs, by_point.count);
}

Status formula_of_sample(Cnf *cnf, const Class *cls, Formula *out) {
  Block has = cnf_table(cnf, cls->points, 2, "the sample gives point i the label j");
  Block labelled = cnf_block(cnf, cls->points, "the sample labels point i");
  Literal *examples = cnf_alloc(cnf, has.count, sizeof *examples);
  size_t *order = NULL;
  if (!cnf->status) cnf->status = order_by_likeness(cnf->arena, &cls->targets, &order);
  if (cnf->status) return cnf->status;
  for (size_t x = 0; x < cls->points; x++) {
    Literal zero = block_cell(has, x, 0);
    Literal one = block_cell(has, x, 1);
    examples[example_of(x, false)] = zero;
    examples[example_of(x, true)] = one;
    CLAUSE(cnf, -zero, -one);
    CLAUSE(cnf, -zero, block_at(labelled, x));
    CLAUSE(cnf, -one, block_at(labelled, x));
    CLAUSE(cnf, -block_at(labelled, x), zero, one);
  }
  *out = (Formula){.cnf = cnf,
                   .cls = cls,
                   .examples = examples,
                   .breadth = count_in_order(cnf, labelled, order),
                   .order = order,
                   .bound = breadth_at_least};
  return cnf->status;
}

Status formula_of_labelling(Cnf *cnf, const Class *cls, Formula *out) {
  Block ones = cnf_block(cnf, cls->points, "point i has the label 1");
  Literal *examples = cnf_alloc(cnf, 2 * cls->points, sizeof *examples);
  if (!examples) return cnf->status;
  for (Example e = 0; e < 2 * cls->points; e++)
    examples[e] = literal_if(block_at(ones, example_point(e)), example_label(e));
  *out = (Formula){.cnf = cnf, .cls = cls, .examples = examples};
  return DIMSAT_OK;
}

void formula_contain(const Formula *formula, Sample sample) {
  FOR_EACH_BIT (x, sample.support, formula->cls->words)
    CLAUSE(formula->cnf, formula->examples[sample_example(sample, x)]);
}

void formula_ban(const Formula *formula, Sample sample) {
  FOR_EACH_BIT (x, sample.support, formula->cls->words)
    cnf_add(formula->cnf, -formula->examples[sample_example(sample, x)]);
  cnf_end(formula->cnf);
}

void formula_refute_rows(const Formula *formula, const Rows *rows) {
  for (size_t r = 0; r < rows->count && !formula->cnf->status; r++) {
    for (size_t x = 0; x < rows->width; x++)
      cnf_add(formula->cnf, formula_refutes(formula, rows_at(rows, r), x));
    cnf_end(formula->cnf);
  }
}

void formula_refute_hypotheses(const Formula *formula) {
  if (formula->cls->all_hypotheses)
    CLAUSE(formula->cnf, LITERAL_FALSE);
  else
    formula_refute_rows(formula, &formula->cls->hypotheses);
}

void formula_decode(const Formula *formula, Model model, size_t index, Sample out) {
  size_t degree = 2 * formula->cls->points;
  bits_clear(out.support, formula->cls->words);
  bits_clear(out.labels, formula->cls->words);
  for (Example e = 0; e < degree; e++)
    if (model_holds(model, formula->examples[index * degree + e])) sample_add(out, e);
}
