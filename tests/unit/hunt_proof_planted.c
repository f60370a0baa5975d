/* A bug planted in the encoder. This program has its own copy of the symmetry breaking, which also
 * forbids a row, and so loses classes. Its variables are still those of the checker. */
#include "encodings/symmetry.h"
#include "tests/support/hunt_proof.h"

static void lex_too_strict(Cnf *cnf, Literal guard, const Literal *a, const Literal *b,
                           size_t count) {
  lex_at_most(cnf, guard, a, b, count);
  if (count) CLAUSE(cnf, -a[count - 1], -b[0]);
}

#define lex_at_most lex_too_strict
#include "encodings/unknown_class/lex_leader.c" /* NOLINT(bugprone-suspicious-include) */

static void the_checker_rejects_what_the_bug_proves(void **state) {
  static const char *const FALSE_CLAIMS[] = {"vc <= 3", "targets <= 15", "td_min <= 3"};
  for (size_t i = 0; i < LENGTH(FALSE_CLAIMS); i++) {
    CheckedHunt checked = hunt_and_check(*state, FALSE_CLAIMS[i], 4);
    assert_false(checked.found);
    assert_int_equal(checked.verdict, REJECTED);
    assert_non_null(strstr(checked.said, "does not follow"));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(the_checker_rejects_what_the_bug_proves)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
