/* max_subdomain, from its definition. It tries the whole domain, where many measures are largest,
 * and then the subdomains by increasing size, so that a witness is as small as it can be. The value
 * in the calculator runs from the largest so far to a bound that holds on every subdomain. */
#ifndef DIMSAT_CLAIMS_SUBDOMAINS_H
#define DIMSAT_CLAIMS_SUBDOMAINS_H

#include "claims/claim.h"
#include "claims/interval.h"
#include "measures/analysis.h"

typedef struct Evaluator Evaluator;

/* The progress of one max_subdomain. Its sets of points are allocated from the analysis. */
typedef struct {
  Word *next;        /* the subdomain to try next; NULL before the first */
  Word *witness;     /* where `largest` was found; NULL before the first */
  Interval *largest; /* of the values so far */
  bool finished;
} SubdomainMaximum;

/* Starts each max_subdomain in the node afresh, for the evaluator's class. */
void subdomains_reset(Evaluator *evaluator, const ClaimNode *node);
/* An outermost max_subdomain in the node that is not finished, or NULL. */
const ClaimNode *subdomains_unfinished(const Evaluator *evaluator, const ClaimNode *node);
/* Goes on with one until its lower bound rises or it is finished. */
Status subdomains_advance(Evaluator *evaluator, const ClaimNode *max_subdomain);

#endif
