/* Symmetry breaking for an unknown class. Read a class as the string of one(s), over the samples s
 * of one breadth in their order. The clauses say that it is at least its image under some maps, so
 * the greatest class of each orbit always stays. They are sound if those maps change nothing else
 * in the formula. */
#ifndef DIMSAT_ENCODINGS_UNKNOWN_CLASS_LEX_LEADER_H
#define DIMSAT_ENCODINGS_UNKNOWN_CLASS_LEX_LEADER_H

#include "encodings/unknown_class/subcubes.h"

/* For the maps that touch at most two points: exchanges and, `with_flips`, flips of labels. The
 * class is not empty. */
void require_lex_leader(SubcubeVariables *cls, size_t breadth, bool with_flips);

#endif
