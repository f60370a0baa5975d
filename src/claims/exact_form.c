/* A monomial is written as the product of its primes: ln(2) ln(2) ln(3) is 12, and the constant
 * monomial is 1. By unique factorisation, monomials then multiply and compare as numbers do. */
#include "claims/exact_form.h"

#include "base/tuning/claims.h"

typedef struct {
  mpz_t monomial, coefficient;
} LogTerm;

typedef struct {
  LogTerm terms[FORM_MOST_TERMS]; /* distinct monomials, and no zero coefficient */
  size_t count;
  bool overflowed; /* a term is missing, so it means nothing */
} LogPolynomial;

struct ExactForm {
  LogPolynomial numerator, denominator;
};

/* ---- Polynomials */

static void clear_term(LogTerm *term) { mpz_clears(term->monomial, term->coefficient, NULL); }

/* Its index, or the count of terms if it is not there. */
static size_t find_monomial(const LogPolynomial *sum, const mpz_t monomial) {
  size_t i = 0;
  while (i < sum->count && mpz_cmp(sum->terms[i].monomial, monomial) != 0) i++;
  return i;
}

static bool is_too_long(const mpz_t number) { return mpz_sizeinbase(number, 2) > FORM_MOST_BITS; }

static void add_term(LogPolynomial *sum, const mpz_t monomial, const mpz_t coefficient) {
  size_t i = find_monomial(sum, monomial);
  if (i == FORM_MOST_TERMS || is_too_long(coefficient) || is_too_long(monomial)) {
    sum->overflowed = true;
    return;
  }
  LogTerm *term = &sum->terms[i];
  if (i == sum->count) {
    mpz_init_set(term->monomial, monomial);
    mpz_init(term->coefficient);
    sum->count++;
  }
  mpz_add(term->coefficient, term->coefficient, coefficient);
  if (mpz_sgn(term->coefficient) != 0) return;
  clear_term(term);
  sum->count--;
  *term = sum->terms[sum->count];
}

static void add_small_term(LogPolynomial *sum, unsigned long monomial, long coefficient) {
  LogTerm term;
  mpz_init_set_ui(term.monomial, monomial);
  mpz_init_set_si(term.coefficient, coefficient);
  add_term(sum, term.monomial, term.coefficient);
  clear_term(&term);
}

/* sum += sign * a * b. */
static void add_product(LogPolynomial *sum, long sign, const LogPolynomial *a,
                        const LogPolynomial *b) {
  LogTerm term;
  mpz_inits(term.monomial, term.coefficient, NULL);
  for (size_t i = 0; i < a->count; i++)
    for (size_t j = 0; j < b->count; j++) {
      mpz_mul(term.monomial, a->terms[i].monomial, b->terms[j].monomial);
      mpz_mul(term.coefficient, a->terms[i].coefficient, b->terms[j].coefficient);
      mpz_mul_si(term.coefficient, term.coefficient, sign);
      add_term(sum, term.monomial, term.coefficient);
    }
  clear_term(&term);
}

/* sum += sign * ln(whole), by trial division. What is left when the divisor passes its square root
 * is 1 or a prime. */
static void add_logarithm(LogPolynomial *sum, long sign, const mpz_t whole) {
  mpz_t rest, factor;
  mpz_init_set(rest, whole);
  mpz_init(factor);
  unsigned long divisor = 2;
  for (; divisor < FORM_TRIAL_DIVISORS && mpz_cmp_ui(rest, divisor * divisor) >= 0; divisor++) {
    mpz_set_ui(factor, divisor);
    long multiplicity = (long)mpz_remove(rest, rest, factor);
    if (multiplicity) add_small_term(sum, divisor, sign * multiplicity);
  }
  if (divisor == FORM_TRIAL_DIVISORS)
    sum->overflowed = true;
  else if (mpz_cmp_ui(rest, 1) > 0)
    add_small_term(sum, mpz_get_ui(rest), sign);
  mpz_clears(rest, factor, NULL);
}

/* ---- Forms */

static void clear_form(void *resource) {
  ExactForm *form = resource;
  for (size_t i = 0; i < form->numerator.count; i++) clear_term(&form->numerator.terms[i]);
  for (size_t i = 0; i < form->denominator.count; i++) clear_term(&form->denominator.terms[i]);
}

static ExactForm *form_new(Arena *arena) {
  ExactForm *form = NEW(arena, ExactForm, 1);
  if (!form || arena_defer(arena, clear_form, form)) return NULL;
  return form;
}

static const ExactForm *if_valid(const ExactForm *form) {
  if (form->numerator.overflowed || form->denominator.overflowed) return NULL;
  return form->denominator.count ? form : NULL;
}

const ExactForm *form_of_number(Arena *arena, mpq_srcptr number) {
  ExactForm *form = form_new(arena);
  if (!form) return NULL;
  mpz_t constant;
  mpz_init_set_ui(constant, 1);
  add_term(&form->numerator, constant, mpq_numref(number));
  add_term(&form->denominator, constant, mpq_denref(number));
  mpz_clear(constant);
  return if_valid(form);
}

/* ln(p / q) = ln p - ln q, and log2 x = ln x / ln 2. */
const ExactForm *form_of_logarithm(Arena *arena, ClaimOp op, mpq_srcptr number) {
  assert(mpq_sgn(number) > 0);
  ExactForm *form = form_new(arena);
  if (!form) return NULL;
  add_logarithm(&form->numerator, 1, mpq_numref(number));
  add_logarithm(&form->numerator, -1, mpq_denref(number));
  add_small_term(&form->denominator, op == OP_LOG2 ? 2 : 1, 1);
  return if_valid(form);
}

const ExactForm *form_combine(Arena *arena, ClaimOp op, const ExactForm *a, const ExactForm *b) {
  if (!a || !b) return NULL;
  ExactForm *form = form_new(arena);
  if (!form) return NULL;
  if (op == OP_MULTIPLY) {
    add_product(&form->numerator, 1, &a->numerator, &b->numerator);
    add_product(&form->denominator, 1, &a->denominator, &b->denominator);
  } else if (op == OP_DIVIDE) {
    add_product(&form->numerator, 1, &a->numerator, &b->denominator);
    add_product(&form->denominator, 1, &a->denominator, &b->numerator);
  } else {
    assert(op == OP_ADD || op == OP_SUBTRACT);
    add_product(&form->numerator, 1, &a->numerator, &b->denominator);
    add_product(&form->numerator, op == OP_ADD ? 1 : -1, &b->numerator, &a->denominator);
    add_product(&form->denominator, 1, &a->denominator, &b->denominator);
  }
  return if_valid(form);
}

static const ExactForm *form_of_whole(Arena *arena, long whole) {
  ExactForm *form = form_new(arena);
  if (!form) return NULL;
  add_small_term(&form->numerator, 1, whole);
  add_small_term(&form->denominator, 1, 1);
  return form;
}

const ExactForm *form_negated(Arena *arena, const ExactForm *form) {
  return form_combine(arena, OP_MULTIPLY, form_of_whole(arena, -1), form);
}

const ExactForm *form_power(Arena *arena, const ExactForm *base, long exponent) {
  long times = exponent < 0 ? -exponent : exponent;
  if (times > FORM_MOST_EXPONENT) return NULL;
  ClaimOp op = exponent < 0 ? OP_DIVIDE : OP_MULTIPLY;
  const ExactForm *form = form_of_whole(arena, 1);
  for (long i = 0; i < times; i++) form = form_combine(arena, op, form, base);
  return form;
}

/* The coefficient of a term over that of its monomial in the polynomial, if it is there. */
static bool term_ratio(const LogTerm *term, const LogPolynomial *polynomial, mpq_ptr out) {
  size_t i = find_monomial(polynomial, term->monomial);
  if (i == polynomial->count) return false;
  mpq_set_num(out, term->coefficient);
  mpq_set_den(out, polynomial->terms[i].coefficient);
  mpq_canonicalize(out);
  return true;
}

bool form_is_rational(const ExactForm *form, mpq_ptr out) {
  if (!form) return false;
  const LogPolynomial *numerator = &form->numerator;
  const LogPolynomial *denominator = &form->denominator;
  if (numerator->count == 0) {
    mpq_set_ui(out, 0, 1);
    return true;
  }
  if (numerator->count != denominator->count) return false;
  bool proportional = term_ratio(&numerator->terms[0], denominator, out);
  mpq_t ratio;
  mpq_init(ratio);
  for (size_t i = 1; proportional && i < numerator->count; i++)
    proportional = term_ratio(&numerator->terms[i], denominator, ratio) && mpq_equal(ratio, out);
  mpq_clear(ratio);
  return proportional;
}
