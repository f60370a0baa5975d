/* The tests' brute force agrees with the table of small cases, which another program made. */
#include "tests/support/brute.h"
#include "measures/table.h"
#include "tests/support/harness.h"

static void compare(Arena *arena, const Class *cls, const char *measure, const char *expected) {
  /* These two take exponential time in the targets. */
  if (cls->targets.count > 13 && (!strcmp(measure, "afp") || !strcmp(measure, "nctd"))) return;
  DimsatValue value = brute_value(cls, measure);
  assert_string_equal(value_as_text(arena, value), expected);
}

static void matches_the_small_cases(void **state) {
  for (size_t i = 0; i < MEASURE_COUNT; i++)
    for_each_small_case(*state, MEASURES[i]->name, compare);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(matches_the_small_cases)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
