/* The no-clash teaching dimension. A teacher gives each target a set of points. Two targets clash
 * if they differ on no point of either's set. */
#include "check.h"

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

/* A teacher may as well use only the points on which the members vary, and exactly `size` of them
 * if there are so many. Then no two members may get the same sample. */
static bool too_few_samples(const Checker *k, const List *members, size_t size) {
  uint64_t varying = 0, samples = 1;
  for (size_t w = 0; w < k->words; w++) {
    Word differing = 0;
    for (size_t i = 0; i < members->count; i++)
      differing |= row_of(k, members->at[i])[w] ^ row_of(k, members->at[0])[w];
    varying += ones(differing);
  }
  if (size > varying) return false;
  /* 2^i * (varying choose i) rises and then falls to 2^varying, which is at least the number of
   * members. So once it has reached that number it stays there. */
  for (uint64_t i = 0; i < size && samples < members->count; i++)
    samples = samples * 2 * (varying - i) / (i + 1);
  return samples < members->count;
}

/* Two members that differ on one point need it in one of their sets, where it serves no other such
 * pair. */
static bool too_many_neighbours(Checker *k, const List *members, size_t size) {
  Word *inside = obtain(k, words_of(k->targets), sizeof(Word));
  Word *row = obtain(k, k->words, sizeof(Word));
  uint64_t pairs = 0;
  for (size_t i = 0; i < members->count; i++) {
    memcpy(row, row_of(k, members->at[i]), k->words * sizeof(Word));
    for (size_t x = 0; x < k->points; x++) {
      row[x / 64] ^= (Word)1 << x % 64;
      size_t neighbour = number_of_row(k, row);
      pairs += neighbour < k->targets && has(inside, neighbour);
      row[x / 64] ^= (Word)1 << x % 64;
    }
    put(inside, members->at[i]);
  }
  return pairs > (uint64_t)size * members->count;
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
  return true;
}

void check_nctd_lower(Checker *k, size_t bound) {
  size_t size = bound - 1;
  if (!take_step(k, 'n')) {
    check_refutation(k, k->targets * k->points, teacher_axiom, &size);
    return;
  }
  List members = {0}; /* A teacher for C is one for each subclass. */
  take_subclass(k, &members);
  REQUIRE(k, too_few_samples(k, &members, size) || too_many_neighbours(k, &members, size),
          "counting does not rule out a teacher for the subclass");
}
