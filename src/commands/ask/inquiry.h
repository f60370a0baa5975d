/* An inquiry is a question put to one class: it holds what was read, the formula if there is one,
 * and the answer as it takes shape. */
#ifndef DIMSAT_COMMANDS_ASK_INQUIRY_H
#define DIMSAT_COMMANDS_ASK_INQUIRY_H

#include "commands/ask/question.h"
#include "commands/report/report.h"
#include "fitting/fitting.h"
#include "input/unlisted.h"
#include "measures/cnf.h"
#include "measures/inequalities.h"

typedef enum { ASK_UNKNOWN, ASK_YES, ASK_NO } AskAnswer;

static inline AskAnswer answer_of(bool yes) { return yes ? ASK_YES : ASK_NO; }

struct Inquiry {
  Run *run;
  Arena arena;
  const DimsatQuestion *asked;
  AskQuestion question;
  const AskMethod *method;
  size_t bound;            /* NONE if there is none */
  Description description; /* a shallow copy, with `n` filled in from the words */
  DimsatCnfOptions options;
  bool wants_proof;

  /* A listed class */
  ClassUse class_use;
  Class *cls;
  Analysis analysis;
  Sample sample;
  const Group *symmetry; /* to be broken, or NULL */
  Formula formula;       /* for a question about a sample or a sphere */
  BoundFormula bound_formula;
  Prefix prefix;

  /* Labelled words */
  const FittingFamily *fitted; /* NULL unless the symbolic encoding may be used */
  Words words;
  FittingFormula *fitting_formula;

  /* The answer. Each method fills in the parts that it has. */
  AskAnswer answer;
  bool is_decoded;       /* it comes from another solver */
  size_t lower, upper;   /* on a size or breadth; NONE is infinite */
  Result result;         /* a measure's own bounds, with their witness */
  ImpliedBounds implied; /* the bounds on it that the answer rests on */
  Sample certificate;
  size_t target; /* that fits the sample, or NONE */
  Words certificate_words;
  const Representation *representation; /* or NULL */

  Report *report;
  const char *witness_cell; /* for the table */
};

/* Whether a caller's question has all that it needs, and no field out of range. */
bool question_is_well_formed(const DimsatQuestion *asked);

Inquiry inquiry_open(const Description *description, const DimsatQuestion *asked);
void inquiry_close(Inquiry *inquiry);
/* Finds the question, reads the words and picks the method, but lists nothing yet. */
Status inquiry_read(Inquiry *inquiry, DimsatEncoding encoding);
/* Lists the class with these bounds, in place of any before it, and reads the sample. */
Status inquiry_list(Inquiry *inquiry, long m, long M);
/* Tests the witness, also after the run has stopped. */
Status inquiry_check(const Inquiry *inquiry, bool *is_valid);

/* Whether the sample was given as words, and not point by point. */
bool inquiry_has_words(const Inquiry *inquiry);

#endif
