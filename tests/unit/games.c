/* The games' short cuts against brute force. A measure takes them only once a first round has
 * failed, which it never does on a class this small, so these tests call the games themselves. */
#include "class/symmetry.h"
#include "measures/queries/predictions.h"
#include "tests/support/brute.h"
#include "tests/support/harness.h"

static Class *symmetric_class(Arena *arena, Random *random, size_t round, size_t others) {
  double density = 0.2 + 0.1 * (double)(round % 4);
  return class_random_symmetric(arena, random, 7 + round % 2, 3 + round % 23, others, density);
}

static void predictions_are_right_under_symmetry(void **state) {
  Random random = {1};
  for (size_t round = 0; round < 200; round++) {
    Arena arena = arena_open(((Arena *)*state)->run);
    Class *cls = symmetric_class(&arena, &random, round, 0);
    size_t value = (size_t)brute_measure(cls, "self_directed");
    SymmetryGroup symmetry;
    PredictionGame game;
    assert_ok(symmetry_find(&arena, cls, 0, &symmetry));
    assert_ok(predictions_open(&arena, &cls->targets, &symmetry.group, value, &game));
    for (size_t budget = 0; budget <= value; budget++) {
      Outcome outcome;
      assert_ok(position_of_all(&game.maker, &game.positions[budget]));
      assert_ok(predictions_play(&game, budget, true, &outcome));
      assert_int_equal(outcome, budget < value ? OUTCOME_LOST : OUTCOME_WON);
    }
    arena_close(&arena);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(predictions_are_right_under_symmetry)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
