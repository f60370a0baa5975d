/* Tseitin's gates: a literal that holds exactly if all its inputs do, or exactly if one does. Any
 * input may be a constant. A gate takes a new variable only if it has two inputs that matter. */
#ifndef DIMSAT_ENCODINGS_GATES_H
#define DIMSAT_ENCODINGS_GATES_H

#include "sat/cnf.h"

/* Collects inputs, while other clauses are being written. */
typedef struct {
  Cnf *cnf;
  VECTOR(Literal) inputs;
} Gate;

static inline Gate gate_open(Cnf *cnf) { return (Gate){.cnf = cnf}; }
void gate_add(Gate *gate, Literal input);
/* Each closes the gate. */
Literal gate_all(Gate *gate);
Literal gate_any(Gate *gate);

Literal gate_both(Cnf *cnf, Literal a, Literal b);
static inline Literal gate_either(Cnf *cnf, Literal a, Literal b) {
  return -gate_both(cnf, -a, -b);
}

#endif
