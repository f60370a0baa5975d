/* The number of targets, their greatest weight, and whether all have one weight. These are read off
 * the rows, and need no evidence. */
#include "measures.h"

static void require_at_least(Checker *checker, size_t value, size_t bound) {
  REQUIRE(checker, value >= bound, "the value is only %zu", value);
}

static void require_at_most(Checker *checker, size_t value, size_t bound) {
  REQUIRE(checker, value <= bound, "the value is as much as %zu", value);
}

static size_t weight_of_class(const Checker *checker) {
  size_t most = 0;
  for (size_t r = 0; r < checker->targets; r++) {
    size_t weight = size_of_set(row_of(checker, r), checker->words);
    if (weight > most) most = weight;
  }
  return most;
}

static bool is_uniform(const Checker *checker) {
  size_t weight = weight_of_class(checker);
  for (size_t r = 0; r < checker->targets; r++)
    if (size_of_set(row_of(checker, r), checker->words) != weight) return false;
  return true;
}

void check_targets_lower(Checker *checker, size_t bound) {
  require_at_least(checker, checker->targets, bound);
}

void check_targets_upper(Checker *checker, size_t bound) {
  require_at_most(checker, checker->targets, bound);
}

void check_weight_lower(Checker *checker, size_t bound) {
  require_at_least(checker, weight_of_class(checker), bound);
}

void check_weight_upper(Checker *checker, size_t bound) {
  require_at_most(checker, weight_of_class(checker), bound);
}

void check_uniform_lower(Checker *checker, size_t bound) {
  require_at_least(checker, is_uniform(checker), bound);
}

void check_uniform_upper(Checker *checker, size_t bound) {
  require_at_most(checker, is_uniform(checker), bound);
}
