/* One table of questions serves `ask` and `cnf`. An inquiry is a question put to one class: it
 * holds what was read, the formula if there is one, and the answer as it takes shape. */
#ifndef DIMSAT_COMMANDS_ASK_QUESTION_H
#define DIMSAT_COMMANDS_ASK_QUESTION_H

#include "commands/report/result.h"
#include "encodings/listed/small_certificates.h"
#include "fitting/fitting.h"
#include "input/description.h"
#include "measures/statement.h"
#include "sat/dimacs.h"

typedef struct Inquiry Inquiry;
typedef enum { ANSWER_UNKNOWN, ANSWER_YES, ANSWER_NO } Answer;

/* How a question is handled, for listed classes or for labelled words. */
typedef struct {
  Status (*answer)(Inquiry *inquiry);
  Status (*answer_by_sat)(Inquiry *inquiry);       /* NULL if `answer` serves both engines */
  Status (*encode)(Inquiry *inquiry, Cnf *cnf);    /* NULL if no formula states the question */
  Status (*decode)(Inquiry *inquiry, Model model); /* reads the witness for "yes" */
  /* The group that the formula may break. NULL if it takes none. */
  Status (*symmetry)(Inquiry *inquiry, double seconds, Symmetry *out);
  /* Tests the witness against the class. NULL if whatever finds it has done so. */
  bool (*check)(Inquiry *inquiry);
  /* Adds the witness to the report, also when the answer is unknown. */
  void (*explain)(Inquiry *inquiry);
  Statement (*statement)(Inquiry *inquiry); /* NULL if there are no proofs */
} Method;

typedef struct {
  const char *name;
  DimsatBoundKind bound_kind;
  bool has_sample;
  /* What each answer says. A bound goes at the end; without `no`, the question is for a value. */
  const char *yes, *no;
  const Method *listed, *symbolic; /* the second may be NULL */
  const Measure *measure;          /* for a bound on one */
  ClassEncoding *encoding;         /* of that measure */
} Question;

/* Refuses a name that is unknown, or options that do not go with it. */
Status question_find(Run *run, const DimsatQuestion *asked, const Question **out);

extern const Method SPHERE_OF_SIZE, SPHERE_AT_SAMPLE, CERTIFICATE_WITHIN, NARROWEST_CERTIFICATE,
    FITS, LEAST_SIZE, MEASURE_BOUND;
extern const Method WORDS_CERTIFICATE, WORDS_FIT, WORDS_SIZE;

struct Inquiry {
  Run *run;
  Arena arena;
  const DimsatQuestion *asked;
  const Question *question;
  const Method *method;
  size_t bound;            /* NONE if there is none */
  Description description; /* a shallow copy, with `n` filled in from the words */
  DimsatCnfOptions options;

  /* A listed class */
  Class *cls;
  Analysis analysis;
  Sample sample;
  const Group *symmetry; /* to be broken, or NULL */
  Formula formula;
  Prefix prefix;
  const SmallCertificates *narrow; /* kept, since an export writes its formula twice */

  /* Labelled words */
  const FittingFamily *fitted; /* NULL unless the symbolic encoding may be used */
  Words words;
  FittingFormula *fitting_formula;

  /* The answer. Each method fills in the parts that it has. */
  Answer answer;
  size_t lower, upper; /* on a size or breadth; NONE is infinite */
  Result result;       /* a measure, with its witness */
  Sample certificate;
  size_t target; /* that fits the sample, or NONE */
  Words certificate_words;
  const Representation *representation; /* or NULL */

  Report *report;
  const char *witness_cell; /* for the table */
};

static inline Answer answer_of(bool yes) { return yes ? ANSWER_YES : ANSWER_NO; }

/* ---- inquiry.c */

Inquiry inquiry_open(const Description *description, const DimsatQuestion *asked);
void inquiry_close(Inquiry *inquiry);
/* Finds the question, reads the words and picks the method, but lists nothing yet. */
Status inquiry_read(Inquiry *inquiry, DimsatEncoding encoding);
/* Lists the class with these bounds, in place of any before it, and reads the sample. */
Status inquiry_list(Inquiry *inquiry, long m, long M);
/* Whether the concepts up to this size are so few that listing beats encoding. */
bool inquiry_is_small(const Inquiry *inquiry, long m);
/* The words of a sample of a Boolean family or language. */
Status inquiry_words_of(Inquiry *inquiry, Sample sample, Words *out);

/* ---- solve.c */

/* The symmetries that keep H too if the question is about H, and otherwise those of C. */
Status symmetry_of_class(Inquiry *inquiry, double seconds, Symmetry *out);
/* Sets `symmetry`, if the method takes one. */
Status inquiry_find_symmetry(Inquiry *inquiry, double seconds);
/* The formula's sample with this index. */
Status inquiry_decode_sample(Inquiry *inquiry, Model model, size_t index, Sample *out);
/* Answers by solving the method's formula. */
Status solve_formula(Inquiry *inquiry);
/* Finds the least bound from `lower` to `last` at which `encode`'s formula has a model. */
Status solve_least_bound(Inquiry *inquiry, Status (*encode)(Inquiry *, Cnf *), size_t last);

/* ---- bound.c */

/* Whether the question is a bound on cdim or sdim. */
bool bounds_certificates(const Inquiry *inquiry);

/* ---- certificate.c */

/* Sets `certificate`, `lower` and `upper` for a narrowest certificate in `sample`. */
Status inquiry_find_narrowest(Inquiry *inquiry);

/* ---- answer.c */

/* What the answer says, with the bound: "there is a 1-sphere of size 4". */
const char *inquiry_claim(Inquiry *inquiry, Answer answer);
Status inquiry_report(Inquiry *inquiry, Report **out);
/* Adds a key to the witness in the JSON, and takes over `value`. */
void explain_put(Inquiry *inquiry, const char *key, json_t *value);
void explain_sample(Inquiry *inquiry, const char *key, const char *title, Sample sample);
/* Without a title, it is left out of the text. */
void explain_concept(Inquiry *inquiry, const char *title, size_t hypothesis);
void explain_result(Inquiry *inquiry);
void explain_representation(Inquiry *inquiry);

#endif
