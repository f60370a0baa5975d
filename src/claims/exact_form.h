/* Exact forms, which settle ties that no precision can: ln(8) / ln(2) is 3.
 *
 * A form is a quotient of two polynomials, with whole coefficients, in the logarithms of primes. If
 * the two are proportional, the number that the form stands for is that rational. The converse is
 * never used: a form that is not proportional says nothing. */
#ifndef DIMSAT_CLAIMS_EXACT_FORM_H
#define DIMSAT_CLAIMS_EXACT_FORM_H

#include "claims/claim.h"

typedef struct ExactForm ExactForm;

/* Forms live as long as the arena. NULL is "no form": it is too large, or the arena is exhausted.
 * Operands may be NULL. */
const ExactForm *form_of_number(Arena *arena, mpq_srcptr number);
/* `op` is OP_LOG2 or OP_LN, and the number is positive. */
const ExactForm *form_of_logarithm(Arena *arena, ClaimOp op, mpq_srcptr number);
/* `op` is one of the four rules of arithmetic. */
const ExactForm *form_combine(Arena *arena, ClaimOp op, const ExactForm *a, const ExactForm *b);
const ExactForm *form_negated(Arena *arena, const ExactForm *form);
const ExactForm *form_power(Arena *arena, const ExactForm *base, long exponent);

/* Whether the form shows a rational, which is then put in `out`. Its value must be defined. */
bool form_is_rational(const ExactForm *form, mpq_ptr out);

#endif
