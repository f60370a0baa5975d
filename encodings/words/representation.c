#include "encodings/words/representation.h"

#include "encodings/cardinality.h"

Status form_clear_moves(Arena *arena, Form *nfa) {
  arena_release(arena, nfa->moves.bits);
  nfa->moves = rows_empty(0);
  return rows_new(arena, nfa->size, 2 * nfa->size + 2, &nfa->moves);
}

Status form_add_rule(Arena *arena, Form *list, size_t variable, bool value, bool label) {
  Node test = {.variable = variable};
  test.next[value] = list->nodes.count + 1;
  test.next[!value] = list->nodes.count + 2;
  list->size++;
  TRY(PUSH(arena, list->nodes, test));
  return PUSH(arena, list->nodes, node_leaf(label));
}

Block auxiliary_block(Cnf *cnf, size_t count) {
  Block block = {(Literal)cnf->variables + 1, count, 1};
  for (size_t i = 0; i < count; i++) cnf_fresh(cnf);
  return block;
}

void choose_one(Cnf *cnf, Block table, size_t row) {
  if (cnf->status) return;
  Literal *literals = NEW(cnf->arena, Literal, table.columns);
  if (!literals) {
    cnf->status = DIMSAT_NO_MEMORY;
    return;
  }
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
