/* Cardinality constraints. Any input may be a constant. */
#ifndef DIMSAT_ENCODINGS_CARDINALITY_H
#define DIMSAT_ENCODINGS_CARDINALITY_H

#include "sat/cnf.h"

void at_most_one(Cnf *cnf, const Literal *literals, size_t count);
void exactly_one(Cnf *cnf, const Literal *literals, size_t count);

/* Counts true literals. It writes clauses only for the bounds that it is asked for, so a bound k on
 * n literals costs O(nk) clauses, and another bound reuses them. */
typedef struct Counter Counter;

/* Copies the literals. NULL after a failure of the sink, which the calls below accept. */
Counter *counter_new(Cnf *cnf, const Literal *literals, size_t count);
Counter *counter_of_block(Cnf *cnf, Block block);
/* A literal that enforces the bound when assumed or asserted, and is free otherwise. They write
 * clauses, so they must not be called between cnf_add and cnf_end. */
Literal counter_at_least(Cnf *cnf, Counter *counter, size_t bound);
Literal counter_at_most(Cnf *cnf, Counter *counter, size_t bound);

#endif
