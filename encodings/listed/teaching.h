/* Teaching sets. Each bound is that no sample has more than k examples. */
#ifndef DIMSAT_ENCODINGS_LISTED_TEACHING_H
#define DIMSAT_ENCODINGS_LISTED_TEACHING_H

#include "encodings/listed/formula.h"

/* A stated limit: the order of a plan takes K^3 / 3 clauses, which is then 7 * 10^7. */
enum { PLAN_MAX_TARGETS = 600 };

/* One sample, which exactly one target fits. */
ClassEncoding encode_td_min;
/* Sample i is a teaching set of target i. */
ClassEncoding encode_td;
/* The targets have an order, and sample i tells target i from all later ones. */
ClassEncoding encode_rtd, encode_prtd;
/* The place of a target in that order. */
size_t plan_place(const Formula *formula, Model model, size_t target);

#endif
