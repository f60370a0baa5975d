/* The formulas that more than one family needs. */
#include "families/counts.h"

#include "base/assert.h"

#include <math.h>

double binomial(double n, size_t k) {
  if ((double)k > n) return 0;
  double factors = fmin((double)k, n - (double)k);
  double count = 1;
  for (size_t i = 0; (double)i < factors && isfinite(count); i++)
    count = count * (n - (double)i) / (double)(i + 1);
  return count;
}

double binomial_sum(double n, size_t k) {
  double sum = 0;
  for (size_t i = 0; i <= k && isfinite(sum); i++) sum += binomial(n, i);
  return sum;
}

/* If e(i) functions of i variables depend on all of them, 2^(2^i) = sum of binomial(i, j) e(j). */
double count_juntas(size_t n, size_t k) {
  assert(n < WORD_BITS);
  double essential[WORD_BITS];
  double count = 0;
  for (size_t i = 0; i <= MIN(k, n) && isfinite(count); i++) {
    essential[i] = exp2(exp2((double)i));
    for (size_t j = 0; j < i; j++) essential[i] -= binomial((double)i, j) * essential[j];
    count += binomial((double)n, i) * essential[i];
  }
  return count;
}

/* The ways to split k things into a sequence of non-empty blocks. */
static double ordered_partitions(size_t k) {
  assert(k < WORD_BITS);
  double count[WORD_BITS] = {1};
  for (size_t things = 1; things <= k; things++)
    for (size_t block = 1; block <= things; block++)
      count[things] += binomial((double)things, block) * count[things - block];
  return count[k];
}

/* A shortest list tests each relevant variable once, in blocks whose labels alternate, and the
 * order within a block is free. Where literals may be negated, a last test that stands alone can be
 * turned round to join the block before it. */
double count_decision_lists(size_t n, size_t k, bool monotone) {
  double count = 2; /* the constants */
  for (size_t tests = 1; tests <= MIN(k, n); tests++) {
    double arrangements = ordered_partitions(tests);
    if (!monotone && tests > 1) {
      double ending_alone = (double)tests * ordered_partitions(tests - 1);
      double signs = exp2((double)tests);
      arrangements = (arrangements - ending_alone) * signs;
    }
    count += 2 * binomial((double)n, tests) * arrangements; /* the first label is 0 or 1 */
  }
  return count;
}

size_t size_is_at_most_n(size_t n) { return n; }
