#include "learn/fraction.h"

#include "base/memory.h"
#include "base/names.h"
#include <stdlib.h>

static const char DIGITS[] = "0123456789";
enum { MAX_EXPONENT_DIGITS = 4 };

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

Status fractions_resize(Fractions *fractions, size_t count) {
  TRY(RESERVE(fractions->arena, *fractions, count));
  while (fractions->count > count) mpq_clear(fractions->at[--fractions->count]);
  while (fractions->count < count) {
    if (fractions->count % 65536 == 65535) TRY(memory_afford(fractions->arena->run, 8 << 20));
    mpq_init(fractions->at[fractions->count++]);
  }
  return DIMSAT_OK;
}

Status fractions_push(Fractions *fractions, mpq_srcptr value) {
  TRY(fractions_resize(fractions, fractions->count + 1));
  mpq_set(fractions->at[fractions->count - 1], value);
  return DIMSAT_OK;
}

void fractions_add_up(const Fractions *fractions, mpq_ptr sum) {
  mpq_set_ui(sum, 0, 1);
  for (size_t i = 0; i < fractions->count; i++) mpq_add(sum, sum, fractions->at[i]);
}

/* Appends the digits at `*text` to the number, and returns how many there were. */
static size_t take_digits(const char **text, mpz_ptr number) {
  size_t count = strspn(*text, DIGITS);
  for (size_t i = 0; i < count; i++) {
    mpz_mul_ui(number, number, 10);
    mpz_add_ui(number, number, (unsigned long)(*(*text)++ - '0'));
  }
  return count;
}

static bool take(const char **text, const char *characters) {
  bool found = **text && strchr(characters, **text);
  *text += found;
  return found;
}

static bool take_exponent(const char **text, long *exponent) {
  bool negative = **text == '-';
  take(text, "+-");
  size_t count = strspn(*text, DIGITS);
  if (!count || count > MAX_EXPONENT_DIGITS) return false;
  *exponent = strtol(*text, NULL, 10) * (negative ? -1 : 1);
  *text += count;
  return true;
}

static bool take_number(const char **text, mpz_ptr above, mpz_ptr below) {
  size_t whole = take_digits(text, above);
  *text += strspn(*text, " ");
  if (take(text, "/")) {
    *text += strspn(*text, " ");
    return whole && take_digits(text, below) && mpz_sgn(below);
  }
  size_t decimals = take(text, ".") ? take_digits(text, above) : 0;
  long exponent = 0;
  if (!(whole + decimals) || (take(text, "eE") && !take_exponent(text, &exponent))) return false;
  exponent -= (long)decimals;
  mpz_ui_pow_ui(below, 10, (unsigned long)labs(exponent));
  if (exponent > 0) {
    mpz_mul(above, above, below);
    mpz_set_ui(below, 1);
  }
  return true;
}

Status fraction_parse(Run *run, const char *what, const char *text, mpq_ptr out) {
  const char *rest = text + strspn(text, " ");
  mpz_set_ui(mpq_numref(out), 0);
  mpz_set_ui(mpq_denref(out), 0);
  if (!take_number(&rest, mpq_numref(out), mpq_denref(out)) || rest[strspn(rest, " ")]) {
    mpq_set_ui(out, 0, 1);
    return run_fail(run, DIMSAT_INVALID,
                    "%s must be a number that is not negative, such as 2, 0.25 or 1/3, not \"%s\"",
                    what, excerpt(text).text);
  }
  mpq_canonicalize(out);
  return DIMSAT_OK;
}

char *fraction_text(Arena *arena, mpq_srcptr value) {
  size_t digits = mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10);
  char *text = NEW(arena, char, digits + 3);
  return text ? mpq_get_str(text, 10, value) : NULL;
}
