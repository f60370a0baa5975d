/* Cubes, on formulas that would not need them. This program has its own copy of the search, which
 * gives up on the whole at once and halves a cube after one conflict. */
#include "base/tuning/hunt.h"
#include "base/tuning/unknown_class.h"
#include "tests/support/hunt_proof.h"

#define HUNT_BRIEF_CONFLICTS 0
#define UNKNOWN_CUBE_CONFLICTS 1
#define UNKNOWN_SHARED_DEPTH_OF_ROWS 3
#define UNKNOWN_SHARED_DEPTH_OF_SAMPLES 5
#include "hunt/conquer.c" /* NOLINT(bugprone-suspicious-include) */

static void cubes_find_and_prove_on_several_threads(void **state) {
  static const struct {
    const char *claim;
    bool is_false;
  } CASES[] = {{"vc <= 2 implies td_min <= 3", false},   {"vc <= 2 implies td_min <= 2", true},
               {"vc <= 1 implies targets <= 6", false},  {"vc <= 2 implies targets <= 15", true},
               {"td_min >= 3 implies star >= 3", false}, {"uniform implies targets <= 10", false},
               {"uniform implies targets <= 9", true}};
  Arena *arena = *state;
  arena->run->settings.threads = 3;
  for (size_t i = 0; i < LENGTH(CASES); i++) {
    CheckedHunt checked = hunt_and_check(arena, CASES[i].claim, 5);
    if (checked.verdict != ACCEPTED) fail_msg("%s: %s", CASES[i].claim, checked.said);
    assert_int_equal(checked.found, CASES[i].is_false);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(cubes_find_and_prove_on_several_threads)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
