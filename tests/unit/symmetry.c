/* The groups found for small classes, against a trial of every permutation. */
#include "class/symmetry.h"
#include "class/orbit.h"
#include "tests/support/harness.h"
#include <math.h>

static bool keeps_rows(const Example *permutation, const Rows *rows) {
  for (size_t i = 0; i < rows->count; i++) {
    Word image, all = word_bit(rows->width) - 1;
    permute_row(permutation, rows_at(rows, i), rows->width, &image);
    if (rows_fit(rows, (Sample){&all, &image}) == NONE) return false;
  }
  return true;
}

static size_t count_symmetries(const Class *cls, Example *permutation, size_t point, Word used) {
  if (point == cls->points)
    return keeps_rows(permutation, &cls->targets) && keeps_rows(permutation, &cls->hypotheses);
  size_t count = 0;
  for (Example image = 0; image < 2 * cls->points; image++) {
    if (used & word_bit(example_point(image))) continue;
    permutation[2 * point] = image;
    permutation[2 * point + 1] = image ^ 1;
    count += count_symmetries(cls, permutation, point + 1, used | word_bit(example_point(image)));
  }
  return count;
}

static void assert_whole_group(Arena *arena, const Class *cls) {
  SymmetryGroup symmetry;
  Group elements;
  Example permutation[10];
  assert_ok(symmetry_find(arena, cls, 0, &symmetry));
  assert_ok(group_elements(arena, &symmetry.group, NONE, &elements));
  size_t order = count_symmetries(cls, permutation, 0, 0);
  assert_true(symmetry.complete);
  assert_int_equal(elements.count + 1, order);
  assert_int_equal(lround(symmetry.order_mantissa * pow(10, symmetry.order_exponent)), order);
  for (size_t g = 0; g < elements.count; g++)
    assert_true(keeps_rows(group_at(&elements, g), &cls->targets));
}

static void finds_the_whole_group(void **state) {
  Random random = {2};
  for (size_t round = 0; round < 150; round++) {
    size_t points = 1 + round % 5, targets = 1 + random_below(&random, round % 2 ? 4 : 40);
    const Class *cls = class_random_symmetric(*state, &random, points, targets, round % 3, 0.5);
    assert_whole_group(*state, cls);
  }
}

static void counts_the_flips_of_a_code(void **state) {
  Random random = {3};
  for (size_t round = 0; round < 40; round++) {
    RowSet set = rowset_empty(5);
    assert_ok(rowset_add(*state, &set, &(Word){random_below(&random, 32)}, NULL));
    for (size_t dimension = round % 5; dimension--;) {
      Word flip = random_below(&random, 32);
      for (size_t i = set.rows.count; i--;)
        assert_ok(rowset_add(*state, &set, &(Word){set.rows.bits[i] ^ flip}, NULL));
    }
    Class code = class_view(&set.rows, set.rows.count, false);
    assert_whole_group(*state, &code);
  }
}

static bool flips_a_label(const Example *permutation, size_t degree) {
  for (Example e = 0; e < degree; e++)
    if (example_label(permutation[e]) != example_label(e)) return true;
  return false;
}

static void finds_the_subgroup_without_flips(void **state) {
  Random random = {4};
  for (size_t round = 0; round < 100; round++) {
    size_t points = 1 + round % 5, targets = 1 + random_below(&random, round % 2 ? 4 : 40);
    const Class *cls = class_random_symmetric(*state, &random, points, targets, round % 3, 0.5);
    SymmetryGroup whole, plain;
    Group all, found;
    assert_ok(symmetry_find(*state, cls, 0, &whole));
    assert_ok(symmetry_find_without_flips(*state, cls, 0, &plain));
    assert_ok(group_elements(*state, &whole.group, NONE, &all));
    assert_ok(group_elements(*state, &plain.group, NONE, &found));
    size_t expected = 0;
    for (size_t g = 0; g < all.count; g++)
      expected += !flips_a_label(group_at(&all, g), all.degree);
    assert_true(plain.complete);
    assert_int_equal(found.count, expected);
    for (size_t g = 0; g < found.count; g++)
      assert_false(flips_a_label(group_at(&found, g), found.degree));
  }
}

static void stabilisers_fix_their_example(void **state) {
  const Class *cls = class_from_text(*state, "0000,1100,1010,1001,0110,0101,0011,1111", "-");
  SymmetryGroup symmetry;
  assert_ok(symmetry_find(*state, cls, 0, &symmetry));
  for (Example e = 0; e < 8; e++)
    for (size_t either = 0; either < 2; either++) {
      Group fixing, elements;
      assert_ok(group_stabiliser(*state, &symmetry.group, e, either, &fixing));
      assert_ok(group_elements(*state, &fixing, NONE, &elements));
      assert_int_equal(elements.count + 1, either ? 48 : 24);
      for (size_t g = 0; g < elements.count; g++)
        assert_int_equal(group_at(&elements, g)[e] >> either, e >> either);
    }
}

static void orbits_are_named_by_their_least_member(void **state) {
  const Class *cls = class_from_text(*state, "100,000,010,001", "-");
  SymmetryGroup symmetry;
  assert_ok(symmetry_find(*state, cls, 0, &symmetry));
  Example examples[6];
  size_t rows[4];
  group_orbits(&symmetry.group, examples);
  assert_ok(group_row_orbits(((Arena *)*state)->run, &symmetry.group, &cls->targets, rows));
  for (size_t e = 0; e < 6; e++) assert_int_equal(examples[e], e % 2);
  for (size_t i = 0; i < 4; i++) assert_int_equal(rows[i], i == 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(finds_the_whole_group), TEST(counts_the_flips_of_a_code),
                                     TEST(finds_the_subgroup_without_flips),
                                     TEST(stabilisers_fix_their_example),
                                     TEST(orbits_are_named_by_their_least_member)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
