/* All arithmetic is in whole numbers, because the weights of Theorem 8 are too small for a double.
 */
#include "learn/distribution.h"

Distribution *distribution_uniform(Arena *arena, size_t points) {
  Distribution *distribution = NEW(arena, Distribution, 1);
  Word *support = NEW(arena, Word, words_for(points));
  if (!distribution || !support) return NULL;
  bits_fill(support, points);
  *distribution = (Distribution){.words = words_for(points), .support = support};
  return distribution;
}

/* Divides by gcd(numerators) / lcm(denominators), which leaves coprime whole numbers. */
static Status make_whole(Arena *arena, Fractions *weights) {
  mpq_ptr unit = fraction_new(arena);
  if (!unit) return DIMSAT_NO_MEMORY;
  for (size_t x = 0; x < weights->count; x++) {
    TRY(run_poll(arena->run));
    mpz_gcd(mpq_numref(unit), mpq_numref(unit), mpq_numref(weights->at[x]));
    mpz_lcm(mpq_denref(unit), mpq_denref(unit), mpq_denref(weights->at[x]));
  }
  for (size_t x = 0; x < weights->count; x++) {
    TRY(run_poll(arena->run));
    mpq_div(weights->at[x], weights->at[x], unit);
  }
  return DIMSAT_OK;
}

Status distribution_of_weights(Arena *arena, Fractions *weights, const Distribution **out) {
  Distribution *distribution = distribution_uniform(arena, weights->count);
  if (!distribution) return DIMSAT_NO_MEMORY;
  for (size_t x = 0; x < weights->count; x++)
    bit_put(distribution->support, x, mpq_sgn(weights->at[x]) > 0);
  if (!bits_any(distribution->support, distribution->words))
    return run_fail(arena->run, DIMSAT_INVALID, "the weights are all zero");
  TRY(make_whole(arena, weights));
  FOR_EACH_BIT (x, distribution->support, distribution->words)
    if (!fraction_is_one(weights->at[x])) distribution->weights = weights;
  *out = distribution;
  return DIMSAT_OK;
}

bool distributions_equal(const Distribution *a, const Distribution *b) {
  if (a == b) return true;
  if (!bits_equal(a->support, b->support, a->words)) return false;
  if (!a->weights || !b->weights) return a->weights == b->weights;
  for (size_t x = 0; x < a->weights->count; x++)
    if (!mpq_equal(a->weights->at[x], b->weights->at[x])) return false;
  return true;
}

/* Of a distribution that has weights. */
static mpz_srcptr weight_at(const Distribution *distribution, size_t point) {
  return mpq_numref(distribution->weights->at[point]);
}

void distribution_weight(const Distribution *distribution, const Word *set, mpz_ptr weight) {
  if (!distribution->weights) {
    mpz_set_ui(weight, bits_count_common(set, distribution->support, distribution->words));
    return;
  }
  mpz_set_ui(weight, 0);
  FOR_EACH_BIT (x, set, distribution->words) mpz_add(weight, weight, weight_at(distribution, x));
}

void distribution_chance(const Distribution *distribution, size_t point, mpz_srcptr set_weight,
                         mpq_ptr chance) {
  assert(mpz_sgn(set_weight) > 0);
  if (distribution->weights)
    mpq_set_num(chance, weight_at(distribution, point));
  else
    mpz_set_ui(mpq_numref(chance), bit_get(distribution->support, point));
  mpq_set_den(chance, set_weight);
  mpq_canonicalize(chance);
}

static size_t draw_uniformly(const Word *set, size_t words, Random *random) {
  size_t count = bits_count(set, words);
  assert(count > 0);
  size_t to_skip = random_below(random, count);
  size_t w = 0;
  for (; word_count(set[w]) <= to_skip; w++) to_skip -= word_count(set[w]);
  Word rest = set[w];
  for (; to_skip > 0; to_skip--) rest &= rest - 1;
  return w * WORD_BITS + word_first(rest);
}

/* Lays the weights end to end, and takes the point at floor(their sum * random word / 2^64). */
static size_t draw_by_weight(const Distribution *distribution, const Word *set, Random *random) {
  Word word = random_word(random);
  mpz_t total, place;
  mpz_inits(total, place, NULL);
  distribution_weight(distribution, set, total);
  assert(mpz_sgn(total) > 0);
  mpz_import(place, 1, 1, sizeof word, 0, 0, &word);
  mpz_mul(place, place, total);
  mpz_fdiv_q_2exp(place, place, WORD_BITS);
  size_t point = bits_next(set, distribution->words, 0);
  while (mpz_cmp(place, weight_at(distribution, point)) >= 0) {
    mpz_sub(place, place, weight_at(distribution, point));
    point = bits_next(set, distribution->words, point + 1);
  }
  mpz_clears(total, place, NULL);
  return point;
}

size_t distribution_draw(const Distribution *distribution, const Word *set, Random *random) {
  if (distribution->weights) return draw_by_weight(distribution, set, random);
  return draw_uniformly(set, distribution->words, random);
}

int distribution_compare(const Distribution *distribution, size_t x, size_t y) {
  if (distribution->weights) return mpz_cmp(weight_at(distribution, x), weight_at(distribution, y));
  return bit_get(distribution->support, x) - bit_get(distribution->support, y);
}
