/* Symmetry breaking by lexicographic order, with false before true. */
#ifndef DIMSAT_ENCODINGS_SYMMETRY_H
#define DIMSAT_ENCODINGS_SYMMETRY_H

#include "class/group.h"
#include "sat/cnf.h"

/* If `guard` holds (it may be LITERAL_TRUE), the vector `a` is at most the vector `b`. */
void lex_at_most(Cnf *cnf, Literal guard, const Literal *a, const Literal *b, size_t count);

/* Rules out many of the assignments to `examples`, one literal an example, that are not the
 * greatest in their orbit. The greatest always stays. For a labelling give each point a literal and
 * its negation, and for a set of points the same literal twice. `group` may be NULL. */
void break_symmetry(Cnf *cnf, const Group *group, const Literal *examples);
/* The same with fewer clauses, for a formula that is small or is solved again and again. */
void break_symmetry_lightly(Cnf *cnf, const Group *group, const Literal *examples);

#endif
