/* Questions about a class: answering them, and writing them as formulas for other solvers. */
#ifndef DIMSAT_SAT_H
#define DIMSAT_SAT_H

#include "dimsat.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  DIMSAT_NO_BOUND,
  DIMSAT_SIZE,    /* of a sphere */
  DIMSAT_BREADTH, /* of a certificate */
  DIMSAT_AT_LEAST,
  DIMSAT_AT_MOST
} DimsatBoundKind;

/* Whether a family is listed, or its formulas, lists, trees or automata are encoded. */
typedef enum { DIMSAT_CHOOSE, DIMSAT_LISTED, DIMSAT_SYMBOLIC } DimsatEncoding;

/* Parts that do not apply are zero. */
typedef struct {
  const char *name; /* "sphere", "certificate", "fits", "size", or a measure with a bound */
  DimsatBoundKind bound_kind;
  size_t bound;
  const char *sample;              /* "01*0" */
  const char *positive, *negative; /* or else: words or point names, joined by commas */
  const char *words_path;          /* a file with a word and its label on each line */
  DimsatEncoding encoding;         /* an export takes DIMSAT_CHOOSE for DIMSAT_LISTED */
} DimsatQuestion;

/* The report's "answer" is true, false, or null if the run stopped early. A witness has been
 * checked against the class. Unless `proof_path` is NULL, a proof of the answer is written there.
 */
DimsatStatus dimsat_ask(const DimsatDescription *description, const DimsatQuestion *question,
                        const char *proof_path, DimsatReport **out);

typedef struct {
  bool quantified; /* QDIMACS, for cdim and sdim */
  bool break_symmetry;
  bool shuffle;
  uint64_t seed; /* of the shuffle */
} DimsatCnfOptions;

/* Writes a formula that is satisfiable exactly when the answer is yes. */
DimsatStatus dimsat_cnf_write(const DimsatDescription *description, const DimsatQuestion *question,
                              const DimsatCnfOptions *options, FILE *stream);
/* Turns a solver's output for that formula ("-": standard input) into a report like dimsat_ask's.
 */
DimsatStatus dimsat_cnf_decode(const DimsatDescription *description, const DimsatQuestion *question,
                               const DimsatCnfOptions *options, const char *path,
                               DimsatReport **out);

#ifdef __cplusplus
}
#endif
#endif
