/* "Any" is "not all of the opposites". */
#include "encodings/gates.h"

static Literal conjunction(Cnf *cnf, const Literal *inputs, size_t count) {
  size_t variable_inputs = 0;
  Literal last = LITERAL_TRUE;
  for (size_t i = 0; i < count; i++) {
    if (inputs[i] == LITERAL_FALSE) return LITERAL_FALSE;
    if (inputs[i] == LITERAL_TRUE) continue;
    variable_inputs++;
    last = inputs[i];
  }
  if (variable_inputs < 2) return last;

  Literal all = cnf_fresh(cnf);
  for (size_t i = 0; i < count; i++) CLAUSE(cnf, -all, inputs[i]);
  cnf_add(cnf, all);
  for (size_t i = 0; i < count; i++) cnf_add(cnf, -inputs[i]);
  cnf_end(cnf);
  return all;
}

void gate_add(Gate *gate, Literal input) {
  if (!gate->cnf->status) gate->cnf->status = PUSH(gate->cnf->arena, gate->inputs, input);
}

Literal gate_all(Gate *gate) {
  Literal all = conjunction(gate->cnf, gate->inputs.at, gate->inputs.count);
  arena_release(gate->cnf->arena, gate->inputs.at);
  return all;
}

Literal gate_any(Gate *gate) {
  for (size_t i = 0; i < gate->inputs.count; i++) gate->inputs.at[i] = -gate->inputs.at[i];
  return -gate_all(gate);
}

Literal gate_both(Cnf *cnf, Literal a, Literal b) { return conjunction(cnf, (Literal[]){a, b}, 2); }
