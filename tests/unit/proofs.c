/* True statements get proofs that the checker accepts, and false ones get none. */
#include "tests/support/proofs.h"

static const char *verified(Arena *arena, Analysis *analysis, const Statement *statements,
                            size_t count) {
  char *proof;
  const char *said;
  if (proof_text(arena, analysis, statements, count, &proof))
    fail_msg("%s", dimsat_message(arena->run));
  if (check_text(arena, proof, strlen(proof), &said)) fail_msg("%s%.3000s", said, proof);
  if (count > 1) assert_true(claims_are_true(arena, proof, said));
  return said;
}

static void prove_value(Arena *arena, const Class *cls, const char *measure, const char *value) {
  Analysis analysis = analysis_open(arena->run, cls);
  Statement statement = computed(&analysis, measure);
  if (!value) value = arena_print(arena, "%zu", statement.lower);
  assert_string_equal(verified(arena, &analysis, &statement, 1),
                      arena_print(arena, "VERIFIED %s = %s\n", measure, value));
  analysis_close(&analysis);
}

static void every_small_case(void **state) {
  for (size_t i = 0; i < provable().count; i++)
    for_each_small_case(*state, provable().at[i]->name, prove_value);
}

static void symmetric_and_wide_classes(void **state) {
  Random random = {1};
  for (size_t round = 0; round < 40; round++) {
    Arena arena = arena_open(((Arena *)*state)->run);
    size_t others = round % 3 ? 0 : 3;
    Class *cls = round % 4 ? class_random_symmetric(&arena, &random, 8 + round % 5, 5, others, 0.4)
                           : class_random(&arena, &random, 60 + 3 * round, 7, others, 0.05);
    cls->all_hypotheses = !others && round % 7 == 0;
    for (size_t i = 0; i < provable().count; i++) {
      bool is_slow = provable().at[i] == &NCTD && cls->targets.count > 30;
      is_slow |= is_slow_compression(provable().at[i], cls);
      if (!is_slow) prove_value(&arena, cls, provable().at[i]->name, NULL);
    }
    arena_close(&arena);
  }
}

/* Enough hypotheses that nogoods are forgotten, and their slots used again. */
static void a_long_refutation(void **state) {
  prove_value(*state, class_random(*state, &(Random){2}, 18, 300, 1500, 0.5), "cdim", NULL);
}

static Class *small_class(Arena *arena, Random *random) {
  return class_random(arena, random, 3 + random_below(random, 3), 1 + random_below(random, 12),
                      random_below(random, 2) * 3, 0.5);
}

/* What settles a claim or a question: bounds from no search, or from one that stopped at a goal. */
static void bounds_that_are_not_tight(void **state) {
  Arena *arena = *state;
  Random random = {3};
  for (int64_t round = 0; round < 100; round++) {
    Analysis analysis = analysis_open(arena->run, small_class(arena, &random));
    Statement statements[MEASURE_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < provable().count; i++) {
      const Measure *measure;
      assert_ok(measure_find(arena->run, provable().at[i]->name, &measure));
      if (is_slow_compression(measure, analysis.cls)) continue;
      if (round % 5)
        assert_ok(analysis_narrow(&analysis, measure, (Goal){round % 5 - 1, round % 5}));
      statements[count++] = statement_of(analysis_result(&analysis, measure), true, true);
    }
    verified(arena, &analysis, statements, count);
    analysis_close(&analysis);
  }
}

static bool has_proof(Arena *arena, Analysis *analysis, Statement statement) {
  char *proof;
  const char *said;
  Status status = proof_text(arena, analysis, &statement, 1, &proof);
  if (status) {
    assert_int_equal(status, DIMSAT_BUG);
    assert_non_null(strstr(dimsat_message(arena->run), "the proving pass found"));
    return false;
  }
  assert_int_equal(check_text(arena, proof, strlen(proof), &said), ACCEPTED);
  assert_true(claims_are_true(arena, proof, said));
  return true;
}

static void statements_about_samples(void **state) {
  Arena *arena = *state;
  Random random = {4};
  for (size_t round = 0; round < 100; round++) {
    Analysis analysis = analysis_open(arena->run, small_class(arena, &random));
    size_t points = analysis.cls->points, breadth = 1 + round % 3;
    Word support = (word_bit(points) - 1) & ~word_bit(round % 8);
    Sample sample = {&support, (Word[]){random_word(&random) & support}};
    for (StatementKind kind = STATEMENT_FITS; kind <= STATEMENT_CENTRE; kind++)
      assert_int_not_equal(has_proof(arena, &analysis, (Statement){.kind = kind, .sample = sample}),
                           has_proof(arena, &analysis,
                                     (Statement){.kind = kind, .sample = sample, .negated = true}));
    Statement small = {.kind = STATEMENT_CERTIFICATE, .sample = sample, .upper = breadth};
    Statement wide = small;
    wide.lower = breadth + 1;
    wide.upper = NONE;
    assert_int_not_equal(has_proof(arena, &analysis, small), has_proof(arena, &analysis, wide));
    size_t largest = computed(&analysis, "sph").lower;
    for (size_t size = 1; size <= points; size++) {
      bool none =
          has_proof(arena, &analysis, (Statement){.kind = STATEMENT_NO_SPHERE, .lower = size});
      if (size >= largest) assert_int_equal(none, size > largest);
    }
    analysis_close(&analysis);
  }
}

/* A bug planted in the fast search: its result is one too small, or one too large. */
static void a_wrong_value_fails_loudly(void **state) {
  Arena *arena = *state;
  Random random = {5};
  for (size_t round = 0; round < 60; round++) {
    Analysis analysis = analysis_open(arena->run, small_class(arena, &random));
    for (size_t i = 0; i < provable().count; i++) {
      if (is_slow_compression(provable().at[i], analysis.cls)) continue;
      Statement truth = computed(&analysis, provable().at[i]->name);
      Result *result = analysis_result(&analysis, truth.measure);
      Result kept = *result;
      for (int64_t error = truth.lower ? -1 : 1; error <= 1; error += 2) {
        result->lower = value_of((int64_t)truth.lower + error);
        result->upper = result->lower;
        assert_false(has_proof(arena, &analysis, statement_of(result, true, true)));
      }
      *result = kept;
    }
    analysis_close(&analysis);
  }
}

/* The pass follows the checker's rules, so a rule that loses a counterexample would let it finish.
 */
static void no_rule_loses_a_counterexample(void **state) {
  Random random = {6};
  for (size_t round = 0; round < 150; round++) {
    Arena arena = arena_open(((Arena *)*state)->run);
    Class *cls =
        class_random_symmetric(&arena, &random, 7 + round % 6, 2 + round % 7, round % 3, 0.4);
    Analysis analysis = analysis_open(arena.run, cls);
    give_all_symmetries(&analysis);
    for (size_t i = 0; i < 3; i++) {
      Statement bound = computed(&analysis, (const char *[]){"cdim", "sdim", "sph"}[i]);
      bound.lower = 0;
      assert_true(has_proof(&arena, &analysis, bound));
      if (!bound.upper) continue;
      bound.upper--;
      assert_false(has_proof(&arena, &analysis, bound));
    }
    analysis_close(&analysis);
    arena_close(&arena);
  }
}

static void an_interrupt_stops_the_pass(void **state) {
  Arena *arena = *state;
  Analysis analysis = analysis_open(arena->run, class_from_text(arena, "100,010,001", "-"));
  Statement statement = computed(&analysis, "sph");
  dimsat_interrupt(arena->run);
  char *proof;
  assert_int_equal(proof_text(arena, &analysis, &statement, 1, &proof), DIMSAT_INTERRUPTED);
  analysis_close(&analysis);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(every_small_case),
                                     TEST(symmetric_and_wide_classes),
                                     TEST(a_long_refutation),
                                     TEST(bounds_that_are_not_tight),
                                     TEST(statements_about_samples),
                                     TEST(a_wrong_value_fails_loudly),
                                     TEST(no_rule_loses_a_counterexample),
                                     TEST(an_interrupt_stops_the_pass)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
