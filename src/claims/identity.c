#include "claims/identity.h"

enum { MAX_TERMS = 32, MAX_COEFFICIENT_BITS = 4096, MAX_EXPONENT = 16, MAX_TRIAL = 1 << 16 };

/* The product ln(2) ln(2) ln(3) is written as 12, so that monomials multiply as numbers do. */
typedef struct {
  mpz_t monomial, coefficient;
} Term;

typedef struct {
  Term terms[MAX_TERMS]; /* distinct monomials, and no zero coefficient */
  size_t count;
  bool overflowed;
} Polynomial;

struct Form {
  Polynomial top, bottom;
};

static void clear_polynomial(Polynomial *sum) {
  for (size_t i = 0; i < sum->count; i++)
    mpz_clears(sum->terms[i].monomial, sum->terms[i].coefficient, NULL);
}

static void clear_form(void *resource) {
  Form *form = resource;
  clear_polynomial(&form->top);
  clear_polynomial(&form->bottom);
}

static Form *form_new(Arena *arena) {
  Form *form = NEW(arena, Form, 1);
  return form && !arena_defer(arena, clear_form, form) ? form : NULL;
}

static const Form *form_finished(const Form *form) {
  return form->top.overflowed || form->bottom.overflowed || !form->bottom.count ? NULL : form;
}

static size_t find_term(const Polynomial *sum, const mpz_t monomial) {
  size_t i = 0;
  while (i < sum->count && mpz_cmp(sum->terms[i].monomial, monomial)) i++;
  return i;
}

static void add_term(Polynomial *sum, const mpz_t monomial, const mpz_t coefficient) {
  size_t i = find_term(sum, monomial);
  if (i == MAX_TERMS || mpz_sizeinbase(coefficient, 2) > MAX_COEFFICIENT_BITS ||
      mpz_sizeinbase(monomial, 2) > MAX_COEFFICIENT_BITS) {
    sum->overflowed = true;
    return;
  }
  Term *term = &sum->terms[i];
  if (i == sum->count) {
    mpz_init_set(term->monomial, monomial);
    mpz_init(term->coefficient);
    sum->count++;
  }
  mpz_add(term->coefficient, term->coefficient, coefficient);
  if (mpz_sgn(term->coefficient)) return;
  mpz_clears(term->monomial, term->coefficient, NULL);
  *term = sum->terms[--sum->count];
}

static void add_small_term(Polynomial *sum, unsigned long monomial, long coefficient) {
  Term term;
  mpz_init_set_ui(term.monomial, monomial);
  mpz_init_set_si(term.coefficient, coefficient);
  add_term(sum, term.monomial, term.coefficient);
  mpz_clears(term.monomial, term.coefficient, NULL);
}

static void add_product(Polynomial *sum, const Polynomial *a, const Polynomial *b, bool negated) {
  Term term;
  mpz_inits(term.monomial, term.coefficient, NULL);
  for (size_t i = 0; i < a->count; i++)
    for (size_t j = 0; j < b->count; j++) {
      mpz_mul(term.monomial, a->terms[i].monomial, b->terms[j].monomial);
      mpz_mul(term.coefficient, a->terms[i].coefficient, b->terms[j].coefficient);
      if (negated) mpz_neg(term.coefficient, term.coefficient);
      add_term(sum, term.monomial, term.coefficient);
    }
  mpz_clears(term.monomial, term.coefficient, NULL);
}

const Form *form_of_number(Arena *arena, mpq_srcptr number) {
  Form *form = form_new(arena);
  if (!form) return NULL;
  mpz_t one;
  mpz_init_set_ui(one, 1);
  add_term(&form->top, one, mpq_numref(number));
  add_term(&form->bottom, one, mpq_denref(number));
  mpz_clear(one);
  return form_finished(form);
}

/* What is left after trial division is prime if it is below the square of the last trial. */
static void add_logarithm(Polynomial *sum, const mpz_t whole, long sign) {
  mpz_t rest, prime;
  mpz_init_set(rest, whole);
  mpz_init(prime);
  unsigned long trial = 2;
  for (; trial < MAX_TRIAL && mpz_cmp_ui(rest, trial * trial) >= 0; trial++) {
    mpz_set_ui(prime, trial);
    long times = (long)mpz_remove(rest, rest, prime);
    if (times) add_small_term(sum, trial, sign * times);
  }
  if (trial == MAX_TRIAL)
    sum->overflowed = true;
  else if (mpz_cmp_ui(rest, 1))
    add_small_term(sum, mpz_get_ui(rest), sign);
  mpz_clears(rest, prime, NULL);
}

const Form *form_of_logarithm(Arena *arena, Op op, mpq_srcptr number) {
  Form *form = form_new(arena);
  if (!form) return NULL;
  add_logarithm(&form->top, mpq_numref(number), 1);
  add_logarithm(&form->top, mpq_denref(number), -1);
  add_small_term(&form->bottom, op == OP_LOG2 ? 2 : 1, 1);
  return form_finished(form);
}

const Form *form_combine(Arena *arena, Op op, const Form *a, const Form *b) {
  Form *form = a && b ? form_new(arena) : NULL;
  if (!form) return NULL;
  add_product(&form->top, &a->top, op == OP_MULTIPLY ? &b->top : &b->bottom, false);
  if (op == OP_ADD || op == OP_SUBTRACT)
    add_product(&form->top, &b->top, &a->bottom, op == OP_SUBTRACT);
  add_product(&form->bottom, &a->bottom, op == OP_DIVIDE ? &b->top : &b->bottom, false);
  return form_finished(form);
}

const Form *form_power(Arena *arena, const Form *base, long exponent) {
  if (exponent > MAX_EXPONENT || exponent < -MAX_EXPONENT) return NULL;
  const Form *form = base;
  for (; exponent > 1; exponent--) form = form_combine(arena, OP_MULTIPLY, form, base);
  for (; exponent < 1; exponent++) form = form_combine(arena, OP_DIVIDE, form, base);
  return form;
}

bool form_is_rational(const Form *form, mpq_ptr out) {
  if (!form || (form->top.count && form->top.count != form->bottom.count)) return false;
  mpq_t ratio;
  mpq_init(ratio);
  mpq_set_ui(out, 0, 1);
  bool proportional = true;
  for (size_t i = 0; proportional && i < form->top.count; i++) {
    size_t j = find_term(&form->bottom, form->top.terms[i].monomial);
    proportional = j < form->bottom.count;
    if (!proportional) break;
    mpq_set_num(ratio, form->top.terms[i].coefficient);
    mpq_set_den(ratio, form->bottom.terms[j].coefficient);
    mpq_canonicalize(ratio);
    proportional = !i || mpq_equal(ratio, out);
    mpq_set(out, ratio);
  }
  mpq_clear(ratio);
  return proportional;
}
