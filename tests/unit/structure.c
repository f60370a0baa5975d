/* Products, sums and decision diagrams, against their definitions. */
#include "class/decomposition.h"
#include "class/diagram.h"
#include "tests/support/structured.h"

static const Class *some_class(Arena *arena, Random *random, size_t points) {
  switch (random_below(random, 3)) {
  case 0: return class_random_product(arena, random, points);
  case 1: return class_random_sum(arena, random, points);
  default: return class_random(arena, random, points, 1 + random_below(random, 12), 0, 0.5);
  }
}

static bool has_row(const Rows *rows, Word points, Word row) {
  for (size_t i = 0; i < rows->count; i++)
    if (!((rows->bits[i] ^ row) & points)) return true;
  return false;
}

static size_t restrictions(const Rows *rows, Word points) {
  size_t count = 0;
  for (size_t i = 0; i < rows->count; i++) {
    Rows earlier = rows_slice(rows, 0, i);
    count += !has_row(&earlier, points, rows->bits[i]);
  }
  return count;
}

static bool is_factor(const Rows *rows, Word points) {
  return restrictions(rows, points) * restrictions(rows, ~points) == rows->count;
}

static bool is_summand(const Rows *rows, Word points, Word base) {
  for (size_t i = 0; i < rows->count; i++) {
    Word differences = rows->bits[i] ^ base;
    if (differences & points && differences & ~points) return false;
  }
  return true;
}

static Word varying_points(const Rows *rows) {
  Word varying = 0;
  for (size_t i = 0; i < rows->count; i++) varying |= rows->bits[i] ^ rows->bits[0];
  return varying;
}

static Word points_of(const ClassPart *part) {
  Word points = 0;
  for (size_t x = 0; x < part->cls.points; x++) points |= word_bit(part->points[x]);
  return points;
}

static void assert_parts_are_restrictions(const Class *cls, const Decomposition *found) {
  Word covered = 0;
  for (size_t p = 0; p < found->count; p++) {
    const ClassPart *part = &found->parts[p];
    Word points = points_of(part);
    assert_false(covered & points);
    covered |= points;
    assert_int_equal(part->cls.targets.count, restrictions(&cls->targets, points));
    assert_int_equal(part->cls.hypotheses.count, restrictions(&cls->hypotheses, points));
    for (size_t i = 0; i < part->cls.hypotheses.count; i++) {
      Word row = *found->base;
      part_lift_row(part, rows_at(&part->cls.hypotheses, i), &row);
      const Rows *rows = i < part->cls.targets.count ? &cls->targets : &cls->hypotheses;
      assert_true(i ? has_row(rows, ~(Word)0, row) : row == *found->base);
    }
  }
  assert_int_equal(covered, found->count ? word_bit(cls->points) - 1 : 0);
}

static void products_are_the_finest(void **state) {
  Random random = {1};
  for (size_t round = 0; round < 600; round++) {
    const Class *cls = some_class(*state, &random, 1 + round % 7);
    Decomposition found;
    assert_ok(decompose_product(*state, cls, &found));
    assert_parts_are_restrictions(cls, &found);
    Word varying = varying_points(&cls->hypotheses);
    for (Word points = 1; points < varying; points++) {
      if (points & ~varying) continue;
      bool is_union = found.count > 0;
      for (size_t p = 0; p < found.count; p++) {
        Word part = points_of(&found.parts[p]) & varying;
        is_union &= !(part & points) || !(part & ~points);
      }
      assert_int_equal(is_union,
                       is_factor(&cls->targets, points) && is_factor(&cls->hypotheses, points));
    }
  }
}

static bool splits_over(const Rows *rows, Word within, Word base) {
  for (Word points = 1; points < within; points++)
    if (!(points & ~within) && is_summand(rows, points, base)) return true;
  return false;
}

static void sums_are_found_over_any_base(void **state) {
  Random random = {2};
  for (size_t round = 0; round < 1500; round++) {
    const Class *cls = some_class(*state, &random, 1 + round % 7);
    Decomposition found;
    assert_ok(decompose_sum(*state, cls, &found));
    assert_parts_are_restrictions(cls, &found);
    const Rows *rows = &cls->hypotheses;
    Word varying = varying_points(rows);
    for (size_t p = 0; p < found.count; p++) {
      Word points = points_of(&found.parts[p]);
      assert_true(is_summand(rows, points, *found.base));
      assert_true(found.parts[p].cls.targets.count > 1);
      if (class_h_is_c(cls)) assert_false(splits_over(rows, points & varying, *found.base));
    }
    if (found.count || !class_h_is_c(cls)) continue;
    for (Word base = 0; base < word_bit(cls->points); base++)
      assert_false(splits_over(rows, varying, base));
  }
}

static Diagram diagram_of(Arena *arena, const Class *cls, size_t most_width) {
  size_t *order;
  assert_ok(order_by_likeness(arena, &cls->hypotheses, &order));
  Diagram diagram;
  assert_ok(diagram_build(arena, cls, order, most_width, &diagram));
  return diagram;
}

static void diagrams_accept_the_rows(void **state) {
  Random random = {3};
  for (size_t round = 0; round < 300; round++) {
    const Class *cls = some_class(*state, &random, 1 + round % 7);
    Diagram diagram = diagram_of(*state, cls, 1000);
    for (Word row = 0; row < word_bit(cls->points); row++) {
      bool is_target = has_row(&cls->targets, ~(Word)0, row);
      size_t node = 0;
      for (size_t i = 0; i < cls->points && node != NONE; i++) {
        assert_true(!is_target || diagram.layers[i].at[node].has_target);
        node = diagram.layers[i].at[node].child[bit_get(&row, diagram.order[i])];
      }
      assert_int_equal(node != NONE, has_row(&cls->hypotheses, ~(Word)0, row));
      if (node != NONE)
        assert_int_equal(diagram.layers[cls->points].at[node].has_target, is_target);
    }
    assert_int_equal(diagram_of(*state, cls, diagram.width).width, diagram.width);
    assert_int_equal(diagram_of(*state, cls, diagram.width - 1).width, NONE);
  }
}

static void a_shuffled_line_is_found_again(void **state) {
  Random random = {4};
  for (size_t changes = 1; changes <= 4; changes++) {
    const Class *cls = class_few_changes(*state, &random, 24, changes, changes);
    assert_int_equal(diagram_of(*state, cls, 1000).width, changes + 1);
  }
}

/* A tree on n vertices has an order in which O(log n) edges for each degree are cut. */
static void a_shuffled_tree_is_narrow(void **state) {
  enum { VERTICES = 127 };
  Rows edges;
  assert_ok(rows_new(*state, VERTICES, VERTICES - 1, &edges));
  for (size_t child = 1; child < VERTICES; child++) {
    bit_set(rows_at(&edges, child - 1), child);
    bit_set(rows_at(&edges, child - 1), (child - 1) / 2);
  }
  Class tree = class_view(&edges, edges.count, false);
  const Class *cls = class_disguised(*state, &(Random){5}, &tree);
  size_t *order;
  assert_ok(order_by_likeness(*state, &cls->hypotheses, &order));
  assert_ok(order_reduce_cuts(((Arena *)*state)->run, &cls->hypotheses, order));
  Word placed[2] = {0};
  for (size_t i = 0; i < VERTICES; i++) bit_set(placed, order[i]);
  assert_int_equal(bits_count(placed, 2), VERTICES);
  Diagram diagram;
  assert_ok(diagram_build(*state, cls, order, 1000, &diagram));
  assert_in_range(diagram.width, 3, 9);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(products_are_the_finest), TEST(sums_are_found_over_any_base),
      TEST(diagrams_accept_the_rows), TEST(a_shuffled_line_is_found_again),
      TEST(a_shuffled_tree_is_narrow)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
