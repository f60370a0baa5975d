/* What the encodings of representations share: blocks of variables, and one-hot rows. */
#include "encodings/words/encoding.h"

#include "encodings/cardinality.h"

Block auxiliary_block(Cnf *cnf, size_t count) {
  Block block = {.first = (Literal)cnf->variables + 1, .count = count, .columns = 1};
  for (size_t i = 0; i < count; i++) cnf_fresh(cnf);
  return block;
}

void choose_one(Cnf *cnf, Block table, size_t row) {
  Literal *literals = cnf_alloc(cnf, table.columns, sizeof *literals);
  if (!literals) return;
  for (size_t i = 0; i < table.columns; i++) literals[i] = block_cell(table, row, i);
  exactly_one(cnf, literals, table.columns);
  arena_release(cnf->arena, literals);
}

size_t chosen_one(Model model, Block table, size_t row) {
  size_t column = 0;
  while (column + 1 < table.columns && !model_holds(model, block_cell(table, row, column)))
    column++;
  return column;
}
