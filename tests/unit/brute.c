/* The tests' brute force agrees with the table of small cases, which another program made. */
#include "tests/support/brute.h"
#include "tests/support/harness.h"

static void compare(Arena *arena, const Class *cls, const char *measure, const char *expected) {
  /* These two take exponential time in the targets. */
  if (cls->targets.count > 13 && (!strcmp(measure, "afp") || !strcmp(measure, "nctd"))) return;
  DimsatValue value = brute_value(cls, measure);
  const char *text = arena_print(arena, "%d", (int)value.numerator);
  if (value.denominator > 1) text = arena_print(arena, "%s/%d", text, (int)value.denominator);
  assert_string_equal(text, expected);
}

static void matches_the_small_cases(void **state) {
  const char *names[] = {"cdim", "sdim", "sph",  "sing", "td",  "td_min", "xtd",   "rtd",
                         "nctd", "vc",   "ldim", "star", "afp", "lc_eq",  "lc_mq", "lc_eqmq"};
  for (size_t i = 0; i < LENGTH(names); i++) for_each_small_case(*state, names[i], compare);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(matches_the_small_cases)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
