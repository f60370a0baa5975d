/* Each place of the sequence has at most one example, and two variables for each target: it fits
 * the examples up to and including this one, or it fits those before and not this one. The point
 * splits the version space just if there is a target of either kind.
 *
 * Places are added as bounds ask for them, at about 2 n K literals each. Symmetry is broken on the
 * first example alone. */
#include "encodings/listed/eluder.h"

#include "encodings/symmetry.h"

typedef struct {
  const Group *symmetry;
  VECTOR(Literal) examples; /* by place, and then by example */
  VECTOR(Literal) filled;   /* by place: it and all those before it split */
  Block survivors;          /* by target: it fits the examples up to the last place */
} EluderFormula;

/* If `target` holds, the example at this place agrees with the row, or else disagrees. */
static void require_agreement(const Formula *formula, Block has, Literal target, const Word *row,
                              bool agrees) {
  cnf_add(formula->cnf, -target);
  for (size_t x = 0; x < formula->cls->points; x++)
    cnf_add(formula->cnf, block_cell(has, x, bit_get(row, x) == agrees));
  cnf_end(formula->cnf);
}

static void require_one_of(Cnf *cnf, Literal condition, Block block) {
  cnf_add(cnf, -condition);
  for (size_t i = 0; i < block.count; i++) cnf_add(cnf, block_at(block, i));
  cnf_end(cnf);
}

static Status add_examples(Formula *formula, EluderFormula *eluder, Block *has) {
  Cnf *cnf = formula->cnf;
  size_t first = eluder->examples.count;
  *has = cnf_table(cnf, formula->cls->points, 2, "the next example gives point i the label j");
  for (size_t example = 0; example < has->count; example++)
    TRY(PUSH(cnf->arena, eluder->examples, block_at(*has, example)));
  formula->examples = eluder->examples.at;
  at_most_one(cnf, eluder->examples.at + first, has->count);
  if (first == 0) break_symmetry(cnf, eluder->symmetry, eluder->examples.at);
  return cnf->status;
}

static Status add_place(Formula *formula, EluderFormula *eluder) {
  Cnf *cnf = formula->cnf;
  const Rows *targets = &formula->cls->targets;
  size_t place = eluder->filled.count;
  Block has;
  TRY(add_examples(formula, eluder, &has));
  Block survivors = cnf_block(cnf, targets->count, "target i fits the examples up to that one");
  Block leavers = cnf_block(cnf, targets->count, "target i fits those before it, but not it");
  for (size_t c = 0; c < targets->count && !cnf->status; c++) {
    Literal fitted = place ? block_at(eluder->survivors, c) : LITERAL_TRUE;
    CLAUSE(cnf, -block_at(survivors, c), fitted);
    CLAUSE(cnf, -block_at(leavers, c), fitted);
    require_agreement(formula, has, block_at(survivors, c), rows_at(targets, c), true);
    require_agreement(formula, has, block_at(leavers, c), rows_at(targets, c), false);
  }
  Literal filled = cnf_fresh(cnf);
  require_one_of(cnf, filled, survivors);
  require_one_of(cnf, filled, leavers);
  if (place) CLAUSE(cnf, -filled, eluder->filled.at[place - 1]);
  eluder->survivors = survivors;
  TRY(cnf->status);
  return PUSH(cnf->arena, eluder->filled, filled);
}

static Literal length_at_least(Formula *formula, size_t k) {
  EluderFormula *eluder = formula->state;
  Cnf *cnf = formula->cnf;
  if (k == 0) return LITERAL_TRUE;
  if (k > formula->cls->points) return LITERAL_FALSE; /* no point splits twice */
  while (!cnf->status && eluder->filled.count < k) cnf->status = add_place(formula, eluder);
  return cnf->status ? LITERAL_FALSE : eluder->filled.at[k - 1];
}

Status encode_eluder(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  EluderFormula *eluder = cnf_alloc(cnf, 1, sizeof *eluder);
  if (!eluder) return cnf->status;
  eluder->symmetry = symmetry;
  *out = (Formula){.cnf = cnf, .cls = cls, .bound = length_at_least, .state = eluder};
  return DIMSAT_OK;
}
