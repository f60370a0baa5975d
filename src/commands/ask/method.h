/* How a question is handled, for a listed class or for labelled words. Every step reads and fills
 * in the inquiry. */
#ifndef DIMSAT_COMMANDS_ASK_METHOD_H
#define DIMSAT_COMMANDS_ASK_METHOD_H

#include "measures/statement.h"
#include "sat/solver.h"

typedef struct Inquiry Inquiry;

typedef struct {
  bool lists_by_size; /* `answer` lists the class itself, from the smallest concepts up */
  Status (*answer)(Inquiry *inquiry);
  Status (*answer_by_sat)(Inquiry *inquiry);       /* NULL if `answer` serves both engines */
  Status (*encode)(Inquiry *inquiry, Cnf *cnf);    /* NULL if no formula states the question */
  Status (*decode)(Inquiry *inquiry, Model model); /* reads the witness for "yes" */
  /* The group that the formula may break. NULL if it takes none. */
  Status (*symmetry)(Inquiry *inquiry, double seconds, SymmetryGroup *out);
  /* Tests the witness against the class. NULL if whatever finds it has done so. */
  bool (*check)(const Inquiry *inquiry, Arena *scratch);
  /* Adds the witness to the report, also when the answer is unknown. */
  void (*explain)(Inquiry *inquiry);
  Statement (*statement)(const Inquiry *inquiry); /* NULL if there are no proofs */
} AskMethod;

extern const AskMethod SPHERE_OF_SIZE, SPHERE_AT_SAMPLE;
extern const AskMethod CERTIFICATE_WITHIN, NARROWEST_CERTIFICATE;
extern const AskMethod FITS, LEAST_SIZE, SMALLEST_TEACHING_SET;
extern const AskMethod MEASURE_BOUND, MEASURE_BOUND_WITH_FORMULA;
extern const AskMethod WORDS_CERTIFICATE, WORDS_FIT, WORDS_SIZE;

#endif
