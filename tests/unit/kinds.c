/* The kinds of class against brute force, on classes that are made to be of those kinds or nearly,
 * and the parts of the claims' language that go with them. */
#include "claims/evaluator.h"
#include "class/dual.h"
#include "tests/support/brute.h"
#include "tests/support/harness.h"

static Status decide(Arena *arena, const Class *cls, const char *text, DimsatVerdict *verdict) {
  Analysis analysis = analysis_open(arena->run, cls);
  Status status = dimsat_decide(&analysis, text, verdict);
  analysis_close(&analysis);
  return status;
}

static void expect_true(Arena *arena, const Class *cls, const char *text) {
  DimsatVerdict verdict;
  if (decide(arena, cls, text, &verdict)) fail_msg("%s: %s", text, dimsat_message(arena->run));
  if (verdict != DIMSAT_VERDICT_TRUE) fail_msg("%s is false", text);
}

/* A random walk in the cube, or the intersections of a few random rows. */
static Class grown_class(Arena *arena, Random *random, size_t points, bool by_intersections) {
  RowSet set = rowset_empty(points);
  Word row = random_below(random, word_bit(points));
  assert_ok(rowset_add(arena, &set, &row, NULL));
  for (size_t steps = random_below(random, by_intersections ? 8 : 60); steps; steps--) {
    Word other = random_below(random, word_bit(points));
    other |= random_below(random, word_bit(points));
    for (size_t i = 0, known = set.rows.count; by_intersections && i < known; i++)
      assert_ok(rowset_add(arena, &set, &(Word){set.rows.bits[i] & other}, NULL));
    Word next = set.rows.bits[random_below(random, set.rows.count)] ^
                word_bit(random_below(random, points));
    assert_ok(rowset_add(arena, &set, by_intersections ? &other : &next, NULL));
  }
  size_t dropped = set.rows.count > 1 && random_below(random, 3) == 0;
  Rows rows = rows_slice(&set.rows, dropped, set.rows.count - dropped);
  return class_view(&rows, rows.count, false);
}

static void kinds_match_brute_force(void **state) {
  Arena *arena = *state;
  Random random = {1};
  size_t holding[MEASURE_COUNT] = {0};
  for (size_t round = 0; round < 1500; round++) {
    Class cls = grown_class(arena, &random, 3 + round % 5, round % 2);
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
      if (MEASURES[i]->group != MEASURES_OF_SHAPE) continue;
      const char *name = MEASURES[i]->name;
      int value = (int)brute_measure(&cls, name);
      holding[i] += value > 0;
      expect_true(arena, &cls,
                  MEASURES[i]->is_kind ? arena_print(arena, "%s iff %d = 1", name, value)
                                       : arena_print(arena, "%s = %d", name, value));
    }
  }
  assert_in_range(holding[PLACE_OF_AMPLE], 200, 1300);
  assert_in_range(holding[PLACE_OF_MAXIMUM], 100, 1300);
  assert_in_range(holding[PLACE_OF_INTERSECTION_CLOSED], 200, 1300);
}

static const Class *dual_of(Arena *arena, const Class *cls) {
  Class *dual;
  assert_ok(dimsat_class_dual(arena->run, cls, &dual));
  assert_ok(class_own(arena, dual));
  return dual;
}

static void dual_moves_an_expression_to_the_dual_class(void **state) {
  Arena *arena = *state;
  Random random = {2};
  for (size_t round = 0; round < 100; round++) {
    const Class *cls = class_random(arena, &random, 2 + round % 5, 2 + round % 6, round % 2, 0.4);
    const Class *dual = dual_of(arena, cls);
    int td = (int)brute_measure(dual, "td");
    int second_sph = (int)brute_measure(dual_of(arena, dual), "sph");
    expect_true(arena, cls,
                arena_print(arena, "dual(td + hypotheses) = %d + %zu", td, dual->targets.count));
    expect_true(arena, cls, arena_print(arena, "dual(dual(sph)) = %d", second_sph));
    expect_true(arena, cls,
                arena_print(arena, "dual(ample) iff %d = 1", (int)brute_measure(dual, "ample")));
    expect_true(arena, cls, "dual(vc) = dual_vc and dual(points) = targets");
    expect_true(arena, cls, "dual(max_subdomain(points)) = targets");
    expect_true(arena, cls, "max_subdomain(dual(points)) = targets");
    expect_true(arena, cls, "dual(max_subdomain(cdim)) = dual(sdim)");
  }
}

static void the_further_functions_are_exact(void **state) {
  static const char *const TRUTHS[] = {"binomial(5, 2) = 10 and binomial(0, 0) = 1",
                                       "binomial(3, 4) = 0 and binomial(3, -1) = 0",
                                       "binomial(2 ^ 100, 2 ^ 100 - 1) = 2 ^ 100",
                                       "binomial(points, vc) = 3",
                                       "abs(-3 / 2) = 1.5 and abs(vc - td - 4) >= 4",
                                       "abs(ln(1 / 3)) = ln(3) and abs(-infinite) = infinite",
                                       "mod(7, 3) = 1 and mod(-7, 3) = 2 and mod(7, -3) = -2",
                                       "mod(5 / 2, 1) = 0.5 and mod(sph, 2) = 1",
                                       "sqrt(9 / 4) = 1.5 and 1.414 < sqrt(2) < 1.415",
                                       "1 = 2 iff 2 = 3",
                                       "not (1 = 2 implies 1 = 2 iff 1 = 2)",
                                       "uniform and not ample iff weight = 1"};
  Arena *arena = *state;
  for (size_t i = 0; i < LENGTH(TRUTHS); i++)
    expect_true(arena, class_from_text(arena, "100,010,001", "-"), TRUTHS[i]);
}

static void their_misuse_is_refused(void **state) {
  static const char *const REFUSALS[][2] = {{"1 = 1 iff 1 = 1 iff 1 = 1", "does not chain"},
                                            {"ample + 1 = 2", "true or false"},
                                            {"ample = 1", "true or false"},
                                            {"dual(vc)", "expected a comparison"},
                                            {"binomial(1) = 1", "two arguments"},
                                            {"mod(1, 2, 3) = 1", "two arguments"},
                                            {"sqrt(1, 2) = 1", "one argument"},
                                            {"binomial(1.5, 1) = 1", "whole numbers"},
                                            {"binomial(-1, 1) = 1", "whole numbers"},
                                            {"binomial(10 ^ 9, 10 ^ 8) > 1", "over the limit"},
                                            {"mod(1, vc - 1) = 1", "division by zero"},
                                            {"sqrt(-1) = 1", "negative number"}};
  Arena *arena = *state;
  for (size_t i = 0; i < LENGTH(REFUSALS); i++) {
    DimsatVerdict verdict;
    Status status = decide(arena, class_from_text(arena, "01,10", "-"), REFUSALS[i][0], &verdict);
    if (!status || stopped_early(status) || !strstr(dimsat_message(arena->run), REFUSALS[i][1]))
      fail_msg("%s: %s", REFUSALS[i][0], dimsat_message(arena->run));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(kinds_match_brute_force), TEST(dual_moves_an_expression_to_the_dual_class),
      TEST(the_further_functions_are_exact), TEST(their_misuse_is_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
