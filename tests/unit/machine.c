#include "base/machine.h"
#include "tests/support/files.h"
#include "tests/support/harness.h"

static void a_group_has_the_least_limit_above_it(void **state) {
  Arena *arena = *state;
  const char *root = folder_new(arena);
  assert_int_equal(machine_group_limit(root, "/"), SIZE_MAX);
  file_write(arena, root, "memory.max", "max\n", 4);
  assert_int_equal(machine_group_limit(root, ""), SIZE_MAX);
  file_write(arena, root, "memory.max", "4096\n", 5);
  assert_int_equal(machine_group_limit(root, "/job/step"), 4096);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(a_group_has_the_least_limit_above_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
