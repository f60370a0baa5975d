/* Tuning of the evaluation of claims. Less effort can leave a tie open, but never gives a wrong
 * verdict. */
#ifndef DIMSAT_BASE_TUNING_CLAIMS_H
#define DIMSAT_BASE_TUNING_CLAIMS_H

enum {
  /* The precision of logarithms and powers while ranges are still wide: one machine word. */
  CLAIM_QUICK_BITS = 64,
  /* And for a last look at exact values. Sides that agree so far are all but surely equal. */
  CLAIM_SHARP_BITS = 1024,
  /* Arithmetic on longer numbers than this takes more time than a reading of the clock. */
  CLAIM_SLOW_LIMBS = 256
};

enum {
  /* The steps that a planner remembers. They take some tens of megabytes on each thread. */
  PLAN_MOST_SITUATIONS = 1 << 18,
  /* Where bisection starts for an infinite upper bound. It is above any finite value of a measure,
   * since a class has at most 2^32 labels. */
  PLAN_LARGEST_GOAL = 1 << 30
};

/* Exact forms are for the identities that people write, which are far smaller than this. The limits
 * keep the product of two forms quick. */
enum {
  FORM_MOST_TERMS = 32,
  FORM_MOST_BITS = 4096, /* of a coefficient or a monomial */
  FORM_MOST_EXPONENT = 16,
  FORM_TRIAL_DIVISORS = 1 << 16 /* enough to factor any count of targets */
};

/* Of the time limit of `verify`, the share for a first turn at every claim. The rest is enough for
 * the hard claims to lose little by it. */
static const double VERIFY_FIRST_TURNS_SHARE = 0.25;

/* The subdomains that threads share out at a time. Even quick ones then take tens of milliseconds,
 * against the one for which a batch runs on a single thread. */
enum { SUBDOMAIN_BATCH = 1 << 13 };

#endif
