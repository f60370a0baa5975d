#include "claims/interval.h"

#include <mpfr.h>

enum { SHOWN_BITS = 128 };

typedef struct {
  size_t count;
  Interval at[];
} Intervals;

static void clear_intervals(void *resource) {
  Intervals *all = resource;
  for (size_t i = 0; i < all->count; i++) mpq_clears(all->at[i].lower, all->at[i].upper, NULL);
}

Interval *intervals_new(Arena *arena, size_t count) {
  Intervals *all = arena_alloc(arena, 1, sizeof *all + count * sizeof *all->at);
  if (!all) return NULL;
  all->count = count;
  for (size_t i = 0; i < count; i++) mpq_inits(all->at[i].lower, all->at[i].upper, NULL);
  return arena_defer(arena, clear_intervals, all) ? NULL : all->at;
}

void interval_set(Interval *interval, mpq_srcptr lower, mpq_srcptr upper) {
  mpq_set(interval->lower, lower);
  mpq_set(interval->upper, upper);
  interval->known = true;
}

void interval_copy(Interval *to, const Interval *from) {
  interval_set(to, from->lower, from->upper);
  to->known = from->known;
}

bool interval_is_point(const Interval *interval) {
  return interval->known && mpq_equal(interval->lower, interval->upper);
}

static size_t bits_of(mpq_srcptr number) {
  return MAX(mpz_sizeinbase(mpq_numref(number), 2), mpz_sizeinbase(mpq_denref(number), 2));
}

static size_t widest(const Interval *a) { return MAX(bits_of(a->lower), bits_of(a->upper)); }

static bool holds_zero(const Interval *a) {
  return mpq_sgn(a->lower) <= 0 && mpq_sgn(a->upper) >= 0;
}

static mpq_srcptr end_of(const Interval *a, bool upper) { return upper ? a->upper : a->lower; }

static void widen(Interval *out, mpq_srcptr value, bool first) {
  if (first || mpq_cmp(value, out->lower) < 0) mpq_set(out->lower, value);
  if (first || mpq_cmp(value, out->upper) > 0) mpq_set(out->upper, value);
}

static Fault undefined(Interval *out, Fault fault, bool certain) {
  out->known = false;
  return certain ? fault : FAULT_NONE;
}

/* A product or quotient is monotone in each operand, so its extremes are at the corners. */
static void corners(void (*apply)(mpq_ptr, mpq_srcptr, mpq_srcptr), Interval *out,
                    const Interval *a, const Interval *b) {
  mpq_t value;
  mpq_init(value);
  for (int corner = 0; corner < 4; corner++) {
    apply(value, end_of(a, corner & 1), end_of(b, corner & 2));
    widen(out, value, !corner);
  }
  mpq_clear(value);
}

static void round_to_whole(void (*divide)(mpz_ptr, mpz_srcptr, mpz_srcptr), mpq_ptr out,
                           mpq_srcptr value) {
  divide(mpq_numref(out), mpq_numref(value), mpq_denref(value));
  mpz_set_ui(mpq_denref(out), 1);
}

static void round_interval(Op op, Interval *out, const Interval *a) {
  round_to_whole(op == OP_CEIL ? mpz_cdiv_q : mpz_fdiv_q, out->lower, a->lower);
  round_to_whole(op == OP_CEIL ? mpz_cdiv_q : mpz_fdiv_q, out->upper, a->upper);
}

static mpfr_rnd_t towards(bool upper) { return upper ? MPFR_RNDU : MPFR_RNDD; }

/* MPFR rounds correctly, so log2 of a power of two, and ln 1, come out exact. */
static Fault logarithm(Op op, Interval *out, const Interval *a, long precision) {
  if (mpq_sgn(a->lower) <= 0) return undefined(out, FAULT_LOGARITHM, mpq_sgn(a->upper) <= 0);
  mpfr_t value;
  mpfr_init2(value, precision);
  for (int upper = 0; upper < 2; upper++) {
    mpfr_set_q(value, end_of(a, upper), towards(upper));
    (op == OP_LN ? mpfr_log : mpfr_log2)(value, value, towards(upper));
    mpfr_get_q(upper ? out->upper : out->lower, value);
  }
  mpfr_clear(value);
  mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); /* or it would outlive a worker thread */
  return FAULT_NONE;
}

static void raise_number(mpq_ptr out, mpq_srcptr base, long exponent) {
  unsigned long times = (unsigned long)(exponent < 0 ? -exponent : exponent);
  mpz_pow_ui(mpq_numref(out), mpq_numref(base), times);
  mpz_pow_ui(mpq_denref(out), mpq_denref(base), times);
  if (exponent < 0) mpq_inv(out, out);
}

static Fault whole_power(Interval *out, const Interval *a, long exponent) {
  if (exponent < 0 && holds_zero(a)) return undefined(out, FAULT_DIVISION, interval_is_point(a));
  raise_number(out->lower, a->lower, exponent);
  raise_number(out->upper, a->upper, exponent);
  if (mpq_cmp(out->lower, out->upper) > 0) mpq_swap(out->lower, out->upper);
  if (exponent > 0 && exponent % 2 == 0 && holds_zero(a)) mpq_set_ui(out->lower, 0, 1);
  return FAULT_NONE;
}

static bool exact_root_power(Interval *out, mpq_srcptr base, mpq_srcptr exponent) {
  if (bits_of(exponent) > 30) return false;
  unsigned long degree = mpz_get_ui(mpq_denref(exponent));
  mpq_t root;
  mpq_init(root);
  bool exact = mpz_root(mpq_numref(root), mpq_numref(base), degree) &&
               mpz_root(mpq_denref(root), mpq_denref(base), degree);
  if (exact) {
    raise_number(out->lower, root, mpz_get_si(mpq_numref(exponent)));
    mpq_set(out->upper, out->lower);
  }
  mpq_clear(root);
  return exact;
}

static void real_power(Interval *out, const Interval *a, const Interval *b, long precision) {
  mpfr_t base, exponent, result;
  mpq_t value;
  mpfr_inits2(precision, base, exponent, result, (mpfr_ptr)NULL);
  mpq_init(value);
  for (int corner = 0; corner < 8; corner++) {
    mpfr_set_q(base, end_of(a, corner & 1), towards(corner & 1));
    mpfr_set_q(exponent, end_of(b, corner & 2), towards(corner & 2));
    mpfr_pow(result, base, exponent, towards(corner & 4));
    mpfr_get_q(value, result);
    widen(out, value, !corner);
  }
  mpq_clear(value);
  mpfr_clears(base, exponent, result, (mpfr_ptr)NULL);
  mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
}

static Fault power(Interval *out, const Interval *a, const Interval *b, long precision) {
  bool points = interval_is_point(a) && interval_is_point(b);
  long most = MAX_NUMBER_BITS / (long)MAX(widest(a) - 1, 1);
  if (mpq_cmp_si(b->upper, most, 1) > 0 || mpq_cmp_si(b->lower, -most, 1) < 0)
    return undefined(out, FAULT_SIZE, points);
  if (interval_is_point(b) && !mpz_cmp_ui(mpq_denref(b->lower), 1))
    return whole_power(out, a, mpz_get_si(mpq_numref(b->lower)));
  if (mpq_sgn(a->lower) < 0) return undefined(out, FAULT_ROOT, points);
  if (!mpq_sgn(a->lower) && mpq_sgn(b->lower) <= 0) return undefined(out, FAULT_DIVISION, points);
  if (!points || !exact_root_power(out, a->lower, b->lower)) real_power(out, a, b, precision);
  return FAULT_NONE;
}

static mpq_srcptr extreme(Op op, mpq_srcptr a, mpq_srcptr b) {
  return (mpq_cmp(a, b) < 0) == (op == OP_MIN) ? a : b;
}

static Fault apply(Op op, Interval *out, const Interval *a, const Interval *b, long precision) {
  switch (op) {
  case OP_NEGATE: mpq_neg(out->lower, a->upper), mpq_neg(out->upper, a->lower); break;
  case OP_ADD:
    mpq_add(out->lower, a->lower, b->lower);
    mpq_add(out->upper, a->upper, b->upper);
    break;
  case OP_MULTIPLY: corners(mpq_mul, out, a, b); break;
  case OP_DIVIDE:
    if (holds_zero(b)) return undefined(out, FAULT_DIVISION, interval_is_point(b));
    corners(mpq_div, out, a, b);
    break;
  case OP_POWER: return power(out, a, b, precision);
  case OP_MIN:
  case OP_MAX:
    interval_set(out, extreme(op, a->lower, b->lower), extreme(op, a->upper, b->upper));
    break;
  case OP_CEIL:
  case OP_FLOOR: round_interval(op, out, a); break;
  case OP_LOG2:
  case OP_LN: return logarithm(op, out, a, precision);
  default: mpq_sub(out->lower, a->lower, b->upper), mpq_sub(out->upper, a->upper, b->lower);
  }
  return FAULT_NONE;
}

Fault interval_apply(Op op, Interval *out, const Interval *a, const Interval *b, long precision) {
  out->known = a->known && b->known;
  if (!out->known) return FAULT_NONE;
  Fault fault = apply(op, out, a, b, precision);
  if (out->known && widest(out) > MAX_NUMBER_BITS)
    return undefined(out, FAULT_SIZE, interval_is_point(out));
  return fault;
}

const char *interval_end_text(Arena *arena, const Interval *interval, bool upper) {
  mpq_srcptr end = end_of(interval, upper);
  char text[SHOWN_BITS];
  /* A long fraction at the end of an interval comes from rounding, and says nothing. */
  if (bits_of(end) < SHOWN_BITS &&
      (interval_is_point(interval) || mpz_sizeinbase(mpq_denref(end), 2) < 32)) {
    gmp_snprintf(text, sizeof text, "%Qd", end);
  } else {
    mpfr_t real;
    mpfr_init2(real, SHOWN_BITS);
    mpfr_set_q(real, end, towards(upper));
    mpfr_snprintf(text, sizeof text, "%.6R*g", towards(upper), real);
    mpfr_clear(real);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
  }
  return arena_print(arena, "%s", text);
}
