/* Formulas as files for other solvers, and those solvers' answers. */
#ifndef DIMSAT_SAT_DIMACS_H
#define DIMSAT_SAT_DIMACS_H

#include "base/bits.h"
#include "sat/solver.h"

/* The first `outer` variables are existential, the next `universal` ones universal, and the rest
 * existential again. */
typedef struct {
  size_t outer, universal;
} Prefix;

typedef struct {
  /* Writes the formula. It is called more than once, and must write the same each time. */
  Status (*write)(void *context, Cnf *cnf);
  void *context;
  const char *header;   /* lines of any text, for the comments; may be NULL */
  const Prefix *prefix; /* QDIMACS if not NULL; `write` may be what fills it in */
  /* iCNF if not NULL: after the clauses comes a query for each of these variables, which assumes
   * it. `write` may be what fills it in. */
  const Block *queries;
  bool shuffle; /* rename and negate variables, and reorder clauses and literals */
  Word seed;
} Export;

/* Strict DIMACS, the same bytes on every run. Nothing is written if the formula is refused. It
 * streams, unless shuffled. */
Status dimacs_write(Run *run, const Export *export, FILE *stream);

/* Reads what a solver said about that file: the competition format, MiniSat's result file, or a
 * QDIMACS answer. "-" is standard input. A model comes back unshuffled, and is refused unless it
 * satisfies every clause (of a QDIMACS model, only the outer variables mean anything). The last
 * call of `write` allocates from `arena`, so what it left in its context can decode the model. */
Status dimacs_read_answer(Arena *arena, const Export *export, const char *path, Solved *solved,
                          Model *model);

#endif
