/* Keeping, copying and printing intervals. Their arithmetic is in arithmetic.c. */
#include "claims/interval.h"

#include <mpfr.h>

/* An end is shown as a fraction if it is shorter than this, and otherwise to six digits. */
enum { SHOWN_BITS = 128 };
/* So long a denominator at one end of a proper interval comes from rounding, and says nothing. */
enum { ROUNDED_DENOMINATOR_BITS = 32 };

typedef struct {
  size_t count;
  Interval at[];
} IntervalArray;

static void clear_intervals(void *resource) {
  IntervalArray *array = resource;
  for (size_t i = 0; i < array->count; i++) {
    extended_clear(&array->at[i].lower);
    extended_clear(&array->at[i].upper);
  }
}

Interval *intervals_new(Arena *arena, size_t count) {
  IntervalArray *array = arena_alloc(arena, 1, sizeof *array + count * sizeof *array->at);
  if (!array) return NULL;
  array->count = count;
  for (size_t i = 0; i < count; i++) {
    extended_init(&array->at[i].lower);
    extended_init(&array->at[i].upper);
  }
  if (arena_defer(arena, clear_intervals, array)) return NULL;
  return array->at;
}

void interval_set(Interval *out, const Extended *lower, const Extended *upper) {
  extended_set(&out->lower, lower);
  extended_set(&out->upper, upper);
  out->known = true;
}

void interval_set_rational(Interval *out, mpq_srcptr number) {
  extended_set_rational(&out->lower, number);
  extended_set_rational(&out->upper, number);
  out->known = true;
}

void interval_copy(Interval *out, const Interval *interval) {
  interval_set(out, &interval->lower, &interval->upper);
  out->known = interval->known;
}

void interval_include(Interval *interval, const Extended *number) {
  if (!interval->known)
    interval_set(interval, number, number);
  else if (extended_compare(number, &interval->lower) < 0)
    extended_set(&interval->lower, number);
  else if (extended_compare(number, &interval->upper) > 0)
    extended_set(&interval->upper, number);
}

size_t interval_bits(const Interval *interval) {
  size_t lower = extended_bits(&interval->lower);
  size_t upper = extended_bits(&interval->upper);
  return MAX(lower, upper);
}

const char *interval_end_text(Arena *arena, const Interval *interval, bool upper) {
  const Extended *end = interval_end(interval, upper);
  if (end->infinity) return end->infinity > 0 ? "infinite" : "-infinite";
  bool is_short = extended_bits(end) < SHOWN_BITS;
  bool looks_rounded = !interval_is_point(interval) &&
                       mpz_sizeinbase(mpq_denref(end->finite), 2) >= ROUNDED_DENOMINATOR_BITS;
  char text[SHOWN_BITS]; /* two numbers, each with under a third as many digits as bits */
  if (is_short && !looks_rounded) {
    gmp_snprintf(text, sizeof text, "%Qd", end->finite);
  } else {
    mpfr_rnd_t outwards = upper ? MPFR_RNDU : MPFR_RNDD;
    mpfr_t real;
    mpfr_init2(real, SHOWN_BITS);
    mpfr_set_q(real, end->finite, outwards);
    mpfr_snprintf(text, sizeof text, "%.6R*g", outwards, real);
    mpfr_clear(real);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
  }
  return arena_print(arena, "%s", text);
}
