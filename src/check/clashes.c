/* The no-clash teaching dimension. A teacher gives each target a set of points. Two targets clash
 * if they differ on no point of either's set. */
#include "check.h"

#include <stdlib.h>

void check_nctd_upper(Checker *k, size_t bound) {
  Word *sets = obtain(k, k->targets, k->words * sizeof(Word));
  List set = {0};
  for (size_t c = 0; c < k->targets; c++) {
    take_list(k, &set, k->points);
    REQUIRE(k, set.count <= bound, "the teaching set is larger than %zu", bound);
    for (size_t i = 0; i < set.count; i++) put(sets + c * k->words, set.at[i]);
    for (size_t d = 0; d < c; d++) {
      Word apart = 0;
      for (size_t w = 0; w < k->words && !apart; w++)
        apart =
            (row_of(k, c)[w] ^ row_of(k, d)[w]) & (sets[c * k->words + w] | sets[d * k->words + w]);
      REQUIRE(k, apart, "targets %zu and %zu clash", d, c);
    }
  }
}

/* A teacher may as well use only the points on which the targets vary, and exactly `size` of them
 * if there are so many. Then no two targets may get the same sample. */
static void check_too_few_samples(Checker *k, size_t size) {
  Word *seen = obtain(k, 2 * k->words, sizeof(Word));
  select_rows(k, k->rows, k->targets, (Filter){.example = ABSENT}, NULL, seen);
  uint64_t varying = 0, samples = 1;
  for (size_t w = 0; w < k->words; w++) varying += ones(seen[w] & seen[k->words + w]);
  for (uint64_t i = 0; i < size && i < varying && samples < k->targets; i++)
    samples = samples * 2 * (varying - i) / (i + 1);
  REQUIRE(k, samples < k->targets, "there are enough samples for the targets");
}

static int larger_first(const void *a, const void *b) {
  uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
  return (left < right) - (left > right);
}

/* A pair's weight is credited to both its targets, at each point where they differ. The points of a
 * teacher collect every weight at least once. All sums stay below 2^63. */
static void check_weights(Checker *k, size_t size) {
  uint64_t *credits = obtain(k, k->targets, k->points * sizeof *credits), total = 0;
  for (size_t left = take_number(k, MOST_ROWS); left; left--) {
    size_t c = take_number(k, k->targets), d = take_number(k, k->targets);
    REQUIRE(k, c != d, "a pair needs two targets");
    uint64_t weight = take_number(k, MOST_ROWS);
    total += weight;
    for (size_t x = 0; x < k->points; x++)
      if (has(row_of(k, c), x) != has(row_of(k, d), x))
        credits[c * k->points + x] += weight, credits[d * k->points + x] += weight;
  }
  uint64_t collected = 0;
  for (size_t c = 0; c < k->targets; c++, credits += k->points) {
    qsort(credits, k->points, sizeof *credits, larger_first);
    for (size_t i = 0; i < size && i < k->points && collected < total; i++) collected += credits[i];
  }
  REQUIRE(k, collected < total, "the best points collect the whole weight");
}

/* Variable c * points + x has label 1 if x is in the set of target c. An axiom is in rising order,
 * and gives one target too many points, or denies two targets each point where they differ. */
static bool teacher_axiom(Checker *k, const List *nogood, const void *context) {
  size_t size = *(const size_t *)context, degree = 2 * k->points, at = 0;
  size_t pair[] = {nogood->at[0] / degree, nogood->at[nogood->count - 1] / degree};
  if (pair[0] == pair[1]) {
    for (size_t i = 0; i < nogood->count; i++)
      if (nogood->at[i] % 2 == 0 || (i && nogood->at[i - 1] >= nogood->at[i])) return false;
    return nogood->count > size;
  }
  for (size_t i = 0; i < 2; i++)
    for (size_t x = 0; x < k->points; x++)
      if (has(row_of(k, pair[0]), x) != has(row_of(k, pair[1]), x) &&
          (at == nogood->count || nogood->at[at++] != pair[i] * degree + 2 * x))
        return false;
  return at == nogood->count;
}

void check_nctd_lower(Checker *k, size_t bound) {
  size_t size = bound - 1;
  if (take_step(k, 'n'))
    check_too_few_samples(k, size);
  else if (take_step(k, 'w'))
    check_weights(k, size);
  else
    check_refutation(k, k->targets * k->points, teacher_axiom, &size, NULL);
}
