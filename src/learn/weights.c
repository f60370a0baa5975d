#include "learn/scenario.h"

#include <assert.h>

Weights *weights_uniform(Arena *arena, size_t points) {
  Weights *weights = NEW(arena, Weights, 1);
  Word *support = NEW(arena, Word, words_for(points));
  if (!weights || !support) return NULL;
  bits_fill(support, points);
  *weights = (Weights){.words = words_for(points), .support = support};
  return weights;
}

/* Scales the shares to coprime whole numbers, so equal distributions look alike. */
static Status make_whole(Arena *arena, Fractions *shares) {
  Fractions *scale = fractions_new(arena, 1);
  if (!scale) return DIMSAT_NO_MEMORY;
  mpz_ptr divisor = mpq_numref(scale->at[0]), multiple = mpq_denref(scale->at[0]);
  for (size_t x = 0; x < shares->count; x++) {
    TRY(run_poll(arena->run));
    mpz_gcd(divisor, divisor, mpq_numref(shares->at[x]));
    mpz_lcm(multiple, multiple, mpq_denref(shares->at[x]));
  }
  for (size_t x = 0; x < shares->count; x++) {
    TRY(run_poll(arena->run));
    mpq_div(shares->at[x], shares->at[x], scale->at[0]);
  }
  return DIMSAT_OK;
}

Status weights_from(Arena *arena, Fractions *shares, const Weights **out) {
  Weights *weights = weights_uniform(arena, shares->count);
  if (!weights) return DIMSAT_NO_MEMORY;
  for (size_t x = 0; x < shares->count; x++) bit_put(weights->support, x, mpq_sgn(shares->at[x]));
  if (!bits_any(weights->support, weights->words))
    return run_fail(arena->run, DIMSAT_INVALID, "the weights are all zero");
  TRY(make_whole(arena, shares));
  FOR_EACH_BIT (x, weights->support, weights->words)
    if (!fraction_is_one(shares->at[x])) weights->shares = shares;
  *out = weights;
  return DIMSAT_OK;
}

static mpz_srcptr share_of(const Weights *weights, size_t point) {
  return mpq_numref(weights->shares->at[point]);
}

void weights_total(const Weights *weights, const Word *set, mpz_ptr total) {
  mpz_set_ui(total, weights->shares ? 0 : bits_count_common(set, weights->support, weights->words));
  if (weights->shares)
    FOR_EACH_BIT (x, set, weights->words) mpz_add(total, total, share_of(weights, x));
}

void weights_chance(const Weights *weights, size_t point, mpz_srcptr total, mpq_ptr chance) {
  if (weights->shares)
    mpq_set_num(chance, share_of(weights, point));
  else
    mpz_set_ui(mpq_numref(chance), bit_get(weights->support, point));
  mpq_set_den(chance, total);
  mpq_canonicalize(chance);
}

static size_t draw_uniformly(const Word *set, size_t words, Random *random) {
  size_t count = bits_count(set, words), w = 0;
  assert(count);
  size_t skipped = random_below(random, count);
  while (word_count(set[w]) <= skipped) skipped -= word_count(set[w++]);
  Word rest = set[w];
  while (skipped--) rest &= rest - 1;
  return w * WORD_BITS + word_first(rest);
}

size_t weights_draw(const Weights *weights, const Word *set, Random *random) {
  if (!weights->shares) return draw_uniformly(set, weights->words, random);
  /* In whole numbers, because the weights of Theorem 8 are too small for a double. */
  Word word = random_word(random);
  mpz_t total, rest;
  mpz_inits(total, rest, NULL);
  weights_total(weights, set, total);
  mpz_import(rest, 1, 1, sizeof word, 0, 0, &word);
  mpz_mul(rest, rest, total);
  mpz_fdiv_q_2exp(rest, rest, WORD_BITS);
  size_t point = NONE;
  while (mpz_sgn(rest) >= 0) {
    point = bits_next(set, weights->words, point + 1);
    mpz_sub(rest, rest, share_of(weights, point));
  }
  mpz_clears(total, rest, NULL);
  return point;
}

int weights_compare(const Weights *weights, size_t x, size_t y) {
  if (weights->shares) return mpz_cmp(share_of(weights, x), share_of(weights, y));
  return bit_get(weights->support, x) - bit_get(weights->support, y);
}

/* Each counterexample outweighs all the later ones together by (1 - a) to a, and the earlier ones
 * are no counterexamples any more. So the teacher strays with a chance of at most (count - 1) a,
 * which is below 1 - delta for a = (1 - delta) / count. */
Status weights_of_run(Arena *arena, size_t points, const Example *examples, size_t count,
                      mpq_srcptr delta, const Weights **out) {
  Fractions *shares = fractions_new(arena, points), *scratch = fractions_new(arena, 2);
  if (!shares || !scratch) return DIMSAT_NO_MEMORY;
  mpq_ptr a = scratch->at[0], later = scratch->at[1];
  mpq_set(a, delta);
  fraction_complement(a);
  fraction_divide(a, MAX(count, 1));
  mpq_set_ui(later, 1, 1);
  for (size_t i = 0; i < count; i++) {
    TRY(run_poll(arena->run));
    mpq_ptr share = shares->at[example_point(examples[i])];
    mpq_set(share, later);
    mpq_mul(later, later, a);
    if (i + 1 < count) mpq_sub(share, share, later);
  }
  if (!count) mpq_set_ui(shares->at[0], 1, 1);
  return weights_from(arena, shares, out);
}
