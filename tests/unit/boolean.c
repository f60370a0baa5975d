/* Projections and majority votes of Boolean functions. */
#include "class/boolean.h"
#include "tests/support/harness.h"

static void projections_follow_the_definition(void **state) {
  Random random = {1};
  for (size_t variables = 1; variables <= 9; variables++) {
    size_t points = (size_t)1 << variables;
    const Class *cls = class_random(*state, &random, points, 1, 0, 0.5);
    const Word *row = rows_at(&cls->targets, 0);
    Word *expected = NEW(*state, Word, cls->words), *actual = NEW(*state, Word, cls->words);
    for (size_t i = 0; i < 2 * variables; i++) {
      size_t weight = points >> (i / 2 + 1);
      for (size_t x = 0; x < points; x++)
        bit_put(expected, x, bit_get(row, x - x / weight % 2 * weight + i % 2 * weight));
      bits_copy(actual, row, cls->words);
      row_project(actual, variables, i / 2, i % 2, actual);
      assert_memory_equal(actual, expected, cls->words * sizeof(Word));
    }
  }
}

static void a_projection_that_leaves_the_class_is_found(void **state) {
  Arena *arena = *state;
  Projection escape;
  Class *cls = class_from_text(arena, "0000,0011,1111", "-");
  cls->variables = 2;
  assert_ok(class_escaping_projection(arena->run, cls, &escape));
  assert_true(escape.target == NONE);

  cls = class_from_text(arena, "0000,0011", "1111");
  cls->variables = 2;
  assert_ok(class_escaping_projection(arena->run, cls, &escape));
  assert_true(escape.target == 1 && escape.variable == 0 && escape.value);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(projections_follow_the_definition),
                                     TEST(a_projection_that_leaves_the_class_is_found)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
