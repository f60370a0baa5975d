/* Proof files for dimsat-check, and the one bridge from the measures to proof/. Proving is a pass
 * of its own: it takes bounds that are already known, and searches again with the few rules that
 * the checker has. */
#ifndef DIMSAT_MEASURES_STATEMENT_H
#define DIMSAT_MEASURES_STATEMENT_H

#include "measures/analysis.h"

typedef enum {
  STATEMENT_MEASURE,     /* lower <= measure <= upper */
  STATEMENT_CERTIFICATE, /* lower <= the breadth of a narrowest certificate in `sample` <= upper */
  STATEMENT_FITS,        /* C fits `sample`, or with `negated` it does not */
  STATEMENT_CENTRE,      /* `sample` is the centre of a 1-sphere, or with `negated` it is not */
  STATEMENT_NO_SPHERE    /* no 1-sphere has size exactly `lower` */
} StatementKind;

typedef struct {
  StatementKind kind;
  bool negated;
  const Measure *measure; /* its witness is the one that the analysis holds */
  size_t lower, upper;    /* 0 and NONE leave that side unstated, and a lower NONE is infinite */
  Sample sample;
} Statement;

bool proof_covers(const Measure *measure);
/* Refuses a measure without proofs, and names those that have them. Call it before computing. */
Status proof_require(Run *run, const Measure *measure);

static inline size_t stated_bound(Value value) {
  return value_is_infinite(value) ? NONE : (size_t)value.numerator;
}
/* The chosen sides of a result. Both sides of an exact result state its value. Measures with
 * proofs have no fractions. */
static inline Statement statement_of(const Result *result, bool lower, bool upper) {
  return (Statement){.kind = STATEMENT_MEASURE,
                     .measure = result->measure,
                     .lower = lower ? stated_bound(result->lower) : 0,
                     .upper = upper ? stated_bound(result->upper) : NONE};
}

/* Writes one proof of at least one statement about the analysis's class, which must not be a
 * shard's. The caller checks the stream for a failed write. A statement that turns out to be false
 * is DIMSAT_BUG. */
Status proof_print(Analysis *analysis, const Statement *statements, size_t count, FILE *stream);
/* Its three parts, for a proof that has further claims. The second starts with the class. */
void proof_print_head(FILE *stream);
Status proof_print_claims(Analysis *analysis, const Statement *statements, size_t count,
                          FILE *stream);
void proof_print_end(FILE *stream);
/* For a call that was to write a proof: after an early stop, adds to the message that there is
 * none. */
Status proof_missed(Run *run, Status status);

#endif
