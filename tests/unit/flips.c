/* The measures that change when a point's labels are flipped may use no symmetry that flips. */
#include "tests/support/brute.h"
#include "tests/support/proofs.h"

enum { ROUNDS = 150 };

static bool is_changed_by_flips(const Measure *measure) { return measure->changed_by_flips; }

/* Both groups are there for the taking, and td has had the orbits of the wrong one worked out. */
static Value computed_with_symmetry(Arena *arena, const Class *cls, const Measure *measure) {
  Analysis analysis = analysis_open(arena->run, cls);
  give_all_symmetries(&analysis);
  assert_ok(analysis_narrow(&analysis, &TD, GOAL_EXACT));
  assert_ok(analysis_narrow(&analysis, measure, GOAL_EXACT));
  Result result = *analysis_result(&analysis, measure);
  analysis_close(&analysis);
  assert_true(result_exact(&result));
  return result.lower;
}

static void values_are_right_on_symmetric_classes(void **state) {
  MeasureList measures = measures_where(is_changed_by_flips);
  for (size_t i = 0; i < measures.count; i++) {
    const Measure *measure = measures.at[i];
    Random random = {i};
    size_t changed = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
      Class *cls = class_random_symmetric(*state, &random, 4 + round % 5, 1 + round % 3, 0, 0.4);
      if (cls->targets.count > 20) continue;
      Value expected = brute_value(cls, measure->name);
      if (value_compare(computed_with_symmetry(*state, cls, measure), expected) != 0)
        fail_msg("%s is wrong in round %zu", measure->name, round);
      Class *flipped = class_disguised(*state, &random, cls);
      changed += value_compare(brute_value(flipped, measure->name), expected) != 0;
    }
    assert_true(changed > 0);
  }
}

/* The search takes up symmetry only once it has run for a while, and a proof never does. */
static void a_long_search_for_ladders_agrees_with_its_proof(void **state) {
  size_t with_symmetry = 0;
  for (size_t round = 0; round < 6; round++) {
    Arena arena = arena_open(((Arena *)*state)->run);
    Random random = {round};
    size_t points = 23 + round % 3;
    const Class *seeds = class_random(&arena, &random, points, 4 + round % 2, 0, 0.5);
    RowSet rotations = rowset_empty(points);
    for (size_t i = 0; i < seeds->targets.count * points; i++) {
      Word seed = *rows_at(&seeds->targets, i / points);
      Word row = (seed << i % points | seed >> (points - i % points)) & (word_bit(points) - 1);
      assert_ok(rowset_add(&arena, &rotations, &row, NULL));
    }
    Class cls = class_view(&rotations.rows, rotations.rows.count, false);
    Analysis analysis = analysis_open(arena.run, &cls);
    Statement statement = computed(&analysis, "ladder");
    with_symmetry += analysis.symmetry[false][false] != NULL;
    char *proof;
    const char *said;
    assert_ok(proof_text(&arena, &analysis, &statement, 1, &proof));
    assert_int_equal(check_text(&arena, proof, strlen(proof), &said), ACCEPTED);
    analysis_close(&analysis);
    arena_close(&arena);
  }
  assert_true(with_symmetry > 2);
}

enum { HUNTED_POINTS = 3, HUNTED_ROWS = 1 << HUNTED_POINTS };

/* Sets occurs[k][v] if some class of k targets has the value v. It goes through all the classes. */
static void tabulate(const Measure *measure, bool occurs[][HUNTED_POINTS + 1]) {
  for (Word members = 1; members < word_bit(HUNTED_ROWS); members++) {
    Word bits[HUNTED_ROWS];
    Rows rows = {.bits = bits, .width = HUNTED_POINTS, .words = 1};
    FOR_EACH_BIT (row, &members, 1) bits[rows.count++] = row;
    Class cls = class_view(&rows, rows.count, false);
    occurs[rows.count][brute_measure(&cls, measure->name)] = true;
  }
}

static const char *has_value(Arena *arena, const Measure *measure, size_t value) {
  if (!measure->is_kind) return arena_print(arena, "%s = %zu", measure->name, value);
  if (value > 1) return "0 = 1";
  return arena_print(arena, "%s%s", value ? "" : "not ", measure->name);
}

static void hunts_find_every_value_that_occurs(void **state) {
  Arena *arena = *state;
  MeasureList measures = measures_where(is_changed_by_flips);
  for (size_t i = 0; i < measures.count; i++) {
    bool occurs[HUNTED_ROWS + 1][HUNTED_POINTS + 1] = {{false}};
    tabulate(measures.at[i], occurs);
    for (size_t targets = 1; targets <= HUNTED_ROWS; targets++)
      for (size_t value = 0; value <= HUNTED_POINTS; value++) {
        const char *claim =
            arena_print(arena, "not (points = %d and targets = %zu and %s)", HUNTED_POINTS, targets,
                        has_value(arena, measures.at[i], value));
        DimsatHuntOutcome outcome;
        DimsatHunt hunt = {.claim = claim, .points = HUNTED_POINTS};
        assert_ok(dimsat_hunt_outcome(arena->run, &hunt, &outcome));
        bool is_found = outcome.counterexample != NULL;
        dimsat_class_free(outcome.counterexample);
        if (is_found != occurs[targets][value]) fail_msg("%s", claim);
      }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(values_are_right_on_symmetric_classes),
                                     TEST(a_long_search_for_ladders_agrees_with_its_proof),
                                     TEST(hunts_find_every_value_that_occurs)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
