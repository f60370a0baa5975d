/* A bug planted in the proving pass. This program has its own copy of the rules of sphere trees,
 * which counts one open point too few and so cuts too eagerly. */
#include "tests/support/proofs.h"

#define word_count(word) (word_count(word) - ((word) != 0))
#include "proof/sphere_rules.c" /* NOLINT(bugprone-suspicious-include) */

static void the_checker_rejects_an_eager_cut(void **state) {
  Arena *arena = *state;
  Random random = {1};
  size_t false_proofs = 0;
  for (size_t round = 0; round < 50; round++) {
    Analysis analysis = analysis_open(arena->run, class_random(arena, &random, 6, 14, 0, 0.5));
    Statement too_small = computed(&analysis, "sph");
    too_small.lower = --too_small.upper;
    char *proof;
    const char *said;
    if (!proof_text(arena, &analysis, &too_small, 1, &proof)) {
      false_proofs++;
      assert_int_equal(check_text(arena, proof, strlen(proof), &said), REJECTED);
    }
    analysis_close(&analysis);
  }
  assert_true(false_proofs >= 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(the_checker_rejects_an_eager_cut)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
