/* Exact forms, which settle ties that no precision can: ln(8) / ln(2) is 3.
 *
 * A form is a quotient of two polynomials, with whole coefficients, in the logarithms of primes. If
 * the two are proportional, the number that the form stands for is that rational. */
#ifndef DIMSAT_CLAIMS_IDENTITY_H
#define DIMSAT_CLAIMS_IDENTITY_H

#include "claims/claim.h"

typedef struct Form Form;

/* Forms live as long as the arena. NULL is "no form": too large, of another kind, or out of
 * memory. Operands may be NULL. */
const Form *form_of_number(Arena *arena, mpq_srcptr number);
/* `op` is OP_LOG2 or OP_LN, and the number is positive. */
const Form *form_of_logarithm(Arena *arena, Op op, mpq_srcptr number);
const Form *form_power(Arena *arena, const Form *base, long exponent);
/* `op` is one of the four rules of arithmetic. */
const Form *form_combine(Arena *arena, Op op, const Form *a, const Form *b);

/* Whether it is a rational, which is then put in `out`. Its value must be defined. */
bool form_is_rational(const Form *form, mpq_ptr out);

#endif
