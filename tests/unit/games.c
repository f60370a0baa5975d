/* The games' short cuts against brute force. A measure takes them only once a first round has
 * failed, which it never does on a class this small, so these tests call the games themselves. */
#include "class/symmetry.h"
#include "measures/analysis.h"
#include "measures/queries/predictions.h"
#include "measures/queries/shape.h"
#include "tests/support/brute.h"
#include "tests/support/harness.h"

static Class *symmetric_class(Arena *arena, Random *random, size_t round, size_t others) {
  double density = 0.2 + 0.1 * (double)(round % 4);
  return class_random_symmetric(arena, random, 7 + round % 2, 3 + round % 23, others, density);
}

static void predictions_are_right_under_symmetry(void **state) {
  Random random = {1};
  for (size_t round = 0; round < 100; round++) {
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

/* The shortcuts start with empty accounts, so each gets its try at every budget. */
static void expect_game_value(Arena *arena, const Class *cls, const char *measure,
                              Queries queries) {
  size_t value = (size_t)brute_measure(cls, measure);
  SymmetryGroup symmetry;
  Game *game;
  Word *all = NEW(arena, Word, words_for(cls->targets.count));
  bits_fill(all, cls->targets.count);
  assert_ok(symmetry_find(arena, cls, 0, &symmetry));
  assert_ok(game_new(arena, cls, queries, &game));
  assert_ok(game_prepare_long(game, &symmetry.group));
  for (size_t budget = value - MIN(value, 1); budget <= value; budget++) {
    Outcome outcome;
    assert_ok(game_within(game, all, budget, &outcome));
    assert_int_equal(outcome, budget < value ? OUTCOME_LOST : OUTCOME_WON);
  }
}

static void long_games_are_right(void **state) {
  Random random = {2};
  Run *run = ((Arena *)*state)->run;
  for (size_t round = 0; round < 45; round++) {
    Arena arena = arena_open(run);
    run->settings.threads = round % 2 ? 1 : 3;
    Class *cls = symmetric_class(&arena, &random, round, round % 3 ? 0 : 5);
    cls->all_hypotheses = round % 9 == 1;
    expect_game_value(&arena, cls, "lc_eq", QUERIES_EQ);
    expect_game_value(&arena, cls, "lc_mq", QUERIES_MQ);
    expect_game_value(&arena, cls, "lc_eqmq", QUERIES_EQMQ);
    arena_close(&arena);
  }
}

/* Past the reach of brute force, the plain game is the second opinion. */
static void long_games_agree_with_plain_ones(void **state) {
  Random random = {3};
  Run *run = ((Arena *)*state)->run;
  for (size_t round = 0; round < 45; round++) {
    Arena arena = arena_open(run);
    run->settings.threads = round % 2 ? 1 : 3;
    size_t others = round % 5 ? 0 : 10;
    Class *cls = round % 4
                     ? class_random(&arena, &random, 12, 45, others, 0.15 * (double)(round % 4))
                     : class_random_symmetric(&arena, &random, 12, 15, others, 0.2);
    Queries queries = (Queries[]){QUERIES_MQ, QUERIES_EQ, QUERIES_EQMQ}[round % 3];
    Word *all = NEW(&arena, Word, words_for(cls->targets.count));
    bits_fill(all, cls->targets.count);
    size_t values[2];
    for (size_t is_long = 0; is_long < 2; is_long++) {
      Game *game;
      assert_ok(game_new(&arena, cls, queries, &game));
      if (is_long) assert_ok(game_prepare_long(game, NULL));
      assert_ok(game_value(game, all, &values[is_long]));
    }
    assert_int_equal(values[0], values[1]);
    arena_close(&arena);
  }
}

/* With enough labels for symmetries, and enough points for threads. */
static void afp_is_right_with_many_hypotheses(void **state) {
  Random random = {5};
  Run *run = ((Arena *)*state)->run;
  size_t compared = 0;
  for (size_t round = 0; round < 80; round++) {
    Arena arena = arena_open(run);
    run->settings.threads = round % 2 ? 1 : 3;
    Class *cls = class_random_symmetric(&arena, &random, 9, 2 + round % 3, 15 + round % 30, 0.3);
    Analysis analysis = analysis_open(run, cls);
    if (cls->targets.count <= 10) {
      assert_ok(analysis_narrow(&analysis, &AFP, GOAL_EXACT));
      const Result *result = analysis_result(&analysis, &AFP);
      assert_true(result_exact(result));
      assert_int_equal(value_compare(result->lower, brute_value(cls, "afp")), 0);
      compared++;
    }
    analysis_close(&analysis);
    arena_close(&arena);
  }
  assert_true(compared >= 20);
}

static Class edges_of_path(Arena *arena, size_t points) {
  Rows rows;
  assert_ok(rows_new(arena, points, points - 1, &rows));
  for (size_t x = 0; x < rows.count; x++) *rows_at(&rows, x) = (Word)3 << x;
  return class_view(&rows, rows.count, false);
}

/* The game takes several rounds on this class, and sdim has its value. */
static void a_bound_is_borrowed_only_where_that_is_allowed(void **state) {
  Arena *arena = *state;
  Class path = edges_of_path(arena, 29);
  arena->run->settings.threads = 1;
  for (int allowed = 0; allowed < 2; allowed++) {
    Analysis analysis = analysis_open(arena->run, &path);
    analysis.assumes_inequalities = allowed;
    assert_ok(analysis_narrow(&analysis, &LC_EQ, GOAL_EXACT));
    assert_int_equal(analysis.result_count > 1, allowed);
    const Result *result = analysis_result(&analysis, &LC_EQ);
    assert_true(result_exact(result));
    assert_int_equal(result->lower.numerator, 19);
    assert_true(result->witness.tree.count > 0);
    analysis_close(&analysis);
  }
}

static PositionShape shape_of(Arena *arena, const Class *cls) {
  Rows columns;
  PositionMaker maker;
  GameTurn turn = {0};
  ShapeFinder *finder;
  PositionShape shape = {0};
  assert_ok(rows_transpose(arena, &cls->targets, &columns));
  assert_ok(position_maker_open(arena, columns, &maker));
  assert_ok(position_of_all(&maker, &turn.position));
  assert_ok(shape_finder_new(arena, &columns, &finder));
  assert_ok(shape_find(finder, &turn, &(Pace){0}, &shape));
  return shape;
}

static bool have_one_shape(Arena *arena, const Class *a, const Class *b) {
  PositionShape first = shape_of(arena, a);
  PositionShape second = shape_of(arena, b);
  return first.count == second.count && bits_equal(first.at, second.at, first.count);
}

static void a_disguise_mostly_keeps_the_shape(void **state) {
  Arena *arena = *state;
  Random random = {4};
  size_t kept = 0;
  for (size_t round = 0; round < 100; round++) {
    Class *cls = symmetric_class(arena, &random, round, 0);
    kept += have_one_shape(arena, cls, class_disguised(arena, &random, cls));
  }
  assert_in_range(kept, 80, 100); /* a class whose splits are all even can fool the numbering */
  /* Refinement alone does not tell these apart. */
  Class *hexagon = class_from_text(arena, "110000,011000,001100,000110,000011,100001", "-");
  Class *triangles = class_from_text(arena, "110000,011000,101000,000110,000011,000101", "-");
  assert_false(have_one_shape(arena, hexagon, triangles));
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(predictions_are_right_under_symmetry),
                                     TEST(long_games_are_right),
                                     TEST(long_games_agree_with_plain_ones),
                                     TEST(afp_is_right_with_many_hypotheses),
                                     TEST(a_bound_is_borrowed_only_where_that_is_allowed),
                                     TEST(a_disguise_mostly_keeps_the_shape)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
