/* Symmetry breaking for an unknown class. Read a class as the string of its rows' memberships, from
 * row 0 on. The clauses say that it is at least its image under some maps, so the greatest class of
 * each orbit always stays. They are sound if those maps change nothing else in the formula. */
#ifndef DIMSAT_ENCODINGS_UNKNOWN_CLASS_LEX_LEADER_H
#define DIMSAT_ENCODINGS_UNKNOWN_CLASS_LEX_LEADER_H

#include "sat/cnf.h"

/* For the maps that touch at most two points: exchanges and, `with_flips`, flips of labels.
 * `members` has a literal for each row of a class that is not empty. */
void require_lex_leader(Cnf *cnf, const Literal *members, size_t points, bool with_flips);

#endif
