/* Lists of fractions, and the exact reading of a decimal: d.f times 10^e is the whole number df
 * times 10^(e - the digits of f). */
#include "base/fraction.h"

#include "base/memory.h"
#include "base/text.h"
#include <stdlib.h>
#include <string.h>

/* So a few typed characters cannot ask for a power of ten that fills the memory. */
enum { MAX_EXPONENT_DIGITS = 4 };

/* GMP aborts when it is out of memory. So before each such batch of new fractions, the run must
 * afford this much for each: two small allocations with their overhead, and room to grow. */
enum { FRACTIONS_PER_BATCH = 1 << 16, BYTES_PER_FRACTION = 128 };

static void clear_all(void *fractions) { fractions_resize(fractions, 0); }

Fractions *fractions_new(Arena *arena, size_t count) {
  /* The array is older than the call that clears it, so the arena releases it later. */
  Fractions *fractions = NEW(arena, Fractions, 1);
  mpq_t *at = NEW(arena, mpq_t, count);
  if (!fractions || !at) return NULL;
  *fractions = (Fractions){.at = at, .capacity = count, .arena = arena};
  if (arena_defer(arena, clear_all, fractions)) return NULL;
  return fractions_resize(fractions, count) ? NULL : fractions;
}

mpq_ptr fraction_new(Arena *arena) {
  Fractions *one = fractions_new(arena, 1);
  return one ? one->at[0] : NULL;
}

Status fractions_resize(Fractions *fractions, size_t count) {
  TRY(RESERVE(fractions->arena, *fractions, count));
  while (fractions->count > count) mpq_clear(fractions->at[--fractions->count]);
  while (fractions->count < count) {
    bool starts_batch = (fractions->count + 1) % FRACTIONS_PER_BATCH == 0;
    if (starts_batch)
      TRY(memory_afford(fractions->arena->run, (size_t)FRACTIONS_PER_BATCH * BYTES_PER_FRACTION));
    mpq_init(fractions->at[fractions->count++]);
  }
  return DIMSAT_OK;
}

Status fractions_push(Fractions *fractions, mpq_srcptr value) {
  TRY(fractions_resize(fractions, fractions->count + 1));
  mpq_set(fractions_last(fractions), value);
  return DIMSAT_OK;
}

void fractions_add_up(const Fractions *fractions, mpq_ptr sum) {
  mpq_set_ui(sum, 0, 1);
  for (size_t i = 0; i < fractions->count; i++) mpq_add(sum, sum, fractions->at[i]);
}

char *fraction_text(Arena *arena, mpq_srcptr value) {
  size_t digits = mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10);
  char *text = NEW(arena, char, digits + sizeof "-/");
  return text ? mpq_get_str(text, 10, value) : NULL;
}

/* ---- Reading. Each `take` moves `*text` past what it has read. */

static size_t leading_digits(const char *text) { return strspn(text, "0123456789"); }
static void take_spaces(const char **text) { *text += strspn(*text, " "); }

static bool take_one_of(const char **text, const char *characters) {
  if (!**text || !strchr(characters, **text)) return false;
  ++*text;
  return true;
}

/* Appends the digits to the number, and returns how many there were. */
static size_t take_digits(const char **text, mpz_ptr number) {
  size_t count = leading_digits(*text);
  for (size_t i = 0; i < count; i++) {
    mpz_mul_ui(number, number, 10);
    mpz_add_ui(number, number, (unsigned long)((*text)[i] - '0'));
  }
  *text += count;
  return count;
}

static bool take_exponent(const char **text, long *exponent) {
  bool negative = **text == '-';
  take_one_of(text, "+-");
  size_t count = leading_digits(*text);
  if (!count || count > MAX_EXPONENT_DIGITS) return false;
  long magnitude = strtol(*text, NULL, 10);
  *exponent = negative ? -magnitude : magnitude;
  *text += count;
  return true;
}

/* Both parts start as 0. */
static bool take_number(const char **text, mpz_ptr numerator, mpz_ptr denominator) {
  size_t whole_digits = take_digits(text, numerator);
  take_spaces(text);
  if (take_one_of(text, "/")) {
    take_spaces(text);
    take_digits(text, denominator);
    return whole_digits && mpz_sgn(denominator);
  }
  size_t decimals = take_one_of(text, ".") ? take_digits(text, numerator) : 0;
  if (!whole_digits && !decimals) return false;
  long exponent = 0;
  if (take_one_of(text, "eE") && !take_exponent(text, &exponent)) return false;
  exponent -= (long)decimals;
  mpz_ui_pow_ui(denominator, 10, (unsigned long)labs(exponent));
  if (exponent > 0) {
    mpz_mul(numerator, numerator, denominator);
    mpz_set_ui(denominator, 1);
  }
  return true;
}

/* Leaves 0 if the text is no number. */
static bool read_magnitude(const char *text, mpq_ptr out) {
  mpz_set_ui(mpq_numref(out), 0);
  mpz_set_ui(mpq_denref(out), 0);
  take_spaces(&text);
  bool is_number = take_number(&text, mpq_numref(out), mpq_denref(out));
  take_spaces(&text);
  if (!is_number || *text) {
    mpq_set_ui(out, 0, 1);
    return false;
  }
  mpq_canonicalize(out);
  return true;
}

Status fraction_parse(Run *run, const char *what, const char *text, mpq_ptr out) {
  if (read_magnitude(text, out)) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID,
                  "%s must be a number that is not negative, such as 2, 0.25 or 1/3, not \"%s\"",
                  what, excerpt(text).text);
}

Status fraction_parse_signed(Run *run, const char *what, const char *text, mpq_ptr out) {
  const char *magnitude = text;
  take_one_of(&magnitude, "+-");
  if (!read_magnitude(magnitude, out))
    return run_fail(run, DIMSAT_INVALID, "%s must be a number such as -2, 0.25 or 1/3, not \"%s\"",
                    what, excerpt(text).text);
  if (*text == '-') mpq_neg(out, out);
  return DIMSAT_OK;
}
