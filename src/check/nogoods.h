/* Refutations, for any claim that can say what its axioms are. */
#ifndef DIMSAT_CHECK_NOGOODS_H
#define DIMSAT_CHECK_NOGOODS_H

#include "symmetries.h"

/* Says whether no counterexample can have all these examples, for a reason that needs no proof.
 * The list is not empty. */
typedef bool AxiomTest(Checker *checker, const NumberList *examples, const void *context);
/* There is no counterexample among the labellings of `variables` variables. `symmetries` is NULL,
 * unless the variables are the points and symmetries map counterexamples to counterexamples. */
void check_refutation(Checker *checker, size_t variables, AxiomTest *axiom, const void *context,
                      TestedSymmetries *symmetries);

#endif
