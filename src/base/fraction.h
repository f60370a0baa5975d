/* GMP's numbers, owned by arenas. GMP aborts when it is out of memory, so whatever makes many of
 * them must poll the run. */
#ifndef DIMSAT_BASE_FRACTION_H
#define DIMSAT_BASE_FRACTION_H

#include "base/arena.h"
#include <gmp.h>

typedef struct {
  mpq_t *at;
  size_t count, capacity;
  Arena *arena;
} Fractions;

/* `count` zeros. NULL when out of memory. */
Fractions *fractions_new(Arena *arena, size_t count);
/* Adds zeros, or drops the last ones. `at` may move. */
Status fractions_resize(Fractions *fractions, size_t count);
/* `value` must not lie in `fractions`. */
Status fractions_push(Fractions *fractions, mpq_srcptr value);
/* Sets `sum`, which must not be one of them. */
void fractions_add_up(const Fractions *fractions, mpq_ptr sum);

/* `fractions` must not be empty. */
static inline mpq_ptr fractions_last(const Fractions *fractions) {
  return fractions->at[fractions->count - 1];
}

/* One zero that lives as long as the arena. NULL when out of memory. */
mpq_ptr fraction_new(Arena *arena);

static inline bool fraction_is_one(mpq_srcptr value) { return !mpq_cmp_ui(value, 1, 1); }
/* Makes `value` 1 - value. */
static inline void fraction_complement(mpq_ptr value) {
  mpz_sub(mpq_numref(value), mpq_denref(value), mpq_numref(value));
}

static inline void fraction_divide(mpq_ptr value, size_t divisor) {
  mpz_mul_ui(mpq_denref(value), mpq_denref(value), divisor);
  mpq_canonicalize(value);
}

/* Reads "3", "3/4", "0.75" or "7.5e-1", none of them negative. `what` names it in a message. */
Status fraction_parse(Run *run, const char *what, const char *text, mpq_ptr out);
/* The same after an optional sign. */
Status fraction_parse_signed(Run *run, const char *what, const char *text, mpq_ptr out);
/* "3/4", or "1". NULL when out of memory. */
char *fraction_text(Arena *arena, mpq_srcptr value);

#endif
