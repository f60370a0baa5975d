/* The dual of a class. */
#include "class/dual.h"
#include "tests/support/harness.h"

static Class *dual_of(Arena *arena, const Class *cls) {
  Class *dual;
  assert_ok(dimsat_class_dual(arena->run, cls, &dual));
  assert_ok(class_own(arena, dual));
  return dual;
}

static void distinct_columns_become_the_targets(void **state) {
  Arena *arena = *state;
  Class *cls = class_from_text(arena, "1101,0001,1111", "0000");
  cls->point_names = (const char *[]){"a", "b", "c", "d"};
  cls->concept_names = (const char *[]){"first", NULL, "last", "other"};
  Class *dual = dual_of(arena, cls);
  const char *const rows[] = {"101", "001", "111"};
  const char *const names[] = {"a", "c", "d"};
  const char *const points[] = {"first", "0001", "last"};
  assert_int_equal(dual->points, 3);
  assert_int_equal(dual->hypotheses.count, 3);
  assert_true(class_h_is_c(dual));
  for (size_t i = 0; i < 3; i++) {
    assert_string_equal(row_text(arena, rows_at(&dual->targets, i), 3), rows[i]);
    assert_string_equal(dual->concept_names[i], names[i]);
    assert_string_equal(dual->point_names[i], points[i]);
  }
}

static void too_many_targets_are_refused(void **state) {
  Arena *arena = *state;
  Rows rows;
  assert_ok(rows_new(arena, 17, MAX_POINTS + 1, &rows));
  for (size_t c = 0; c < rows.count; c++) rows.bits[c] = c;
  Class cls = class_view(&rows, rows.count, false);
  Class *dual;
  assert_int_equal(dimsat_class_dual(arena->run, &cls, &dual), DIMSAT_TOO_LARGE);
  assert_null(dual);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(distinct_columns_become_the_targets),
                                     TEST(too_many_targets_are_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
