/* A formula, and lemmas that follow from it by unit propagation. */
#ifndef DIMSAT_CHECK_CLAUSES_H
#define DIMSAT_CHECK_CLAUSES_H

#include "check.h"

/* The literal 2v says that variable v holds, and 2v + 1 that it does not. Variable 0 holds. */
typedef uint32_t ProofLiteral;
enum { ALWAYS, NEVER };
static inline ProofLiteral negation(ProofLiteral literal) { return literal ^ 1; }

typedef struct ClauseStore ClauseStore;

ClauseStore *open_clauses(Checker *checker);
/* The variables are numbered from 1, in the order of these calls. */
ProofLiteral new_variable(ClauseStore *store);
void add_clause(ClauseStore *store, const ProofLiteral *literals, size_t count);
#define ADD_CLAUSE(store, ...)                                                                     \
  add_clause(store, (const ProofLiteral[]){__VA_ARGS__},                                           \
             sizeof((const ProofLiteral[]){__VA_ARGS__}) / sizeof(ProofLiteral))

/* Reads lemmas up to the empty one, and so shows that no assignment meets the clauses. */
void check_unsatisfiable(ClauseStore *store);

#endif
