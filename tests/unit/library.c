/* The calls of dimsat.h that the command line does not make. */
#include "tests/support/proofs.h"

#include <stdlib.h>

static const uint8_t CHAIN[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1}; /* 100 comes twice */

static Run *run_of(void **state) { return ((Arena *)*state)->run; }

static void free_analysis(void *analysis) { dimsat_analysis_free(analysis); }

static DimsatAnalysis *analysis_of(Arena *arena, const char *targets) {
  DimsatAnalysis *analysis;
  assert_ok(dimsat_analysis_new(arena->run, class_from_text(arena, targets, "-"), &analysis));
  assert_ok(arena_defer(arena, free_analysis, analysis));
  return analysis;
}

static void a_class_can_be_given_as_labels(void **state) {
  Run *run = ((Arena *)*state)->run;
  static const uint8_t SINGLETONS[] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
  for (size_t hypotheses = 3; hypotheses <= 4; hypotheses++) {
    DimsatClass *cls;
    DimsatAnalysis *analysis;
    DimsatBounds bounds;
    assert_ok(dimsat_class_new(run, 3, 3, hypotheses, SINGLETONS, &cls));
    assert_int_equal(dimsat_points(cls), 3);
    assert_int_equal(dimsat_targets(cls), 3);
    assert_ok(dimsat_analysis_new(run, cls, &analysis));
    assert_ok(dimsat_measure(analysis, "hollow_star", &bounds));
    assert_true(bounds.exact);
    assert_int_equal(bounds.lower.numerator, hypotheses == 3 ? 3 : 2);
    assert_int_equal(dimsat_measure(analysis, "none", &bounds), DIMSAT_INVALID);
    dimsat_analysis_free(analysis);
    dimsat_class_free(cls);
  }
  DimsatClass *cls;
  assert_int_equal(dimsat_class_new(run, 3, 0, 3, SINGLETONS, &cls), DIMSAT_INVALID);
  assert_int_equal(dimsat_class_new(run, 3, 4, 3, SINGLETONS, &cls), DIMSAT_INVALID);
}

static void rows_and_names_can_be_read_back(void **state) {
  DimsatMatrix matrix = {.points = 3,
                         .rows = 5,
                         .targets = 4,
                         .labels = CHAIN,
                         .name = "chain",
                         .point_names = (const char *[]){"a", "b", "c"},
                         .concept_names = (const char *[]){"none", NULL, "two", "one", "all"}};
  DimsatClass *cls, *part;
  assert_ok(dimsat_class_build(run_of(state), &matrix, &cls));
  assert_int_equal(dimsat_targets(cls), 3);
  assert_int_equal(dimsat_listed_rows(cls), 4);
  uint8_t labels[6];
  assert_true(dimsat_labels(cls, 2, 2, labels));
  assert_memory_equal(labels, ((uint8_t[]){1, 1, 0, 1, 1, 1}), sizeof labels);
  assert_false(dimsat_labels(cls, 3, 2, labels));
  assert_string_equal(dimsat_class_name(cls), "chain");
  assert_string_equal(dimsat_point_name(cls, 2), "c");
  assert_string_equal(dimsat_concept_name(cls, 1), "one");
  assert_null(dimsat_point_name(cls, 3));

  assert_ok(dimsat_class_restrict(run_of(state), cls, (size_t[]){2, 0}, 2, &part));
  assert_int_equal(dimsat_targets(part), 2);
  assert_string_equal(dimsat_point_name(part, 1), "c");
  dimsat_class_free(part);
  assert_int_equal(dimsat_class_restrict(run_of(state), cls, (size_t[]){3}, 1, &part),
                   DIMSAT_INVALID);
  dimsat_class_free(cls);

  matrix.point_names = (const char *[]){"a", "b", "a"};
  assert_int_equal(dimsat_class_build(run_of(state), &matrix, &cls), DIMSAT_INVALID);
}

static void every_labelling_can_be_a_hypothesis(void **state) {
  DimsatMatrix matrix = {
      .points = 3, .rows = 5, .targets = 3, .labels = CHAIN, .all_hypotheses = true};
  DimsatClass *cls;
  DimsatAnalysis *analysis;
  DimsatBounds bounds;
  assert_ok(dimsat_class_build(run_of(state), &matrix, &cls));
  assert_true(dimsat_all_hypotheses(cls));
  assert_int_equal(dimsat_listed_rows(cls), 3);
  assert_ok(dimsat_analysis_new(run_of(state), cls, &analysis));
  assert_ok(dimsat_measure(analysis, "sph", &bounds));
  assert_int_equal(bounds.upper.numerator, 0);
  dimsat_analysis_free(analysis);
  dimsat_class_free(cls);
}

static void a_witness_comes_as_arrays(void **state) {
  DimsatAnalysis *analysis = analysis_of(*state, "100,010,001");
  DimsatBounds bounds;
  DimsatWitness *witness;
  assert_ok(dimsat_narrow(analysis, "sph", (DimsatGoal){2, 3}, &bounds));
  assert_int_equal(bounds.lower.numerator, 3);
  assert_ok(dimsat_witness(analysis, "sph", &witness));
  assert_int_equal(witness->sample.count, 3);
  for (size_t x = 0; x < 3; x++) {
    assert_int_equal(witness->sample.at[x].point, x);
    assert_false(witness->sample.at[x].label);
  }
  assert_null(witness->points.at);
  dimsat_witness_free(witness);

  assert_ok(dimsat_measure(analysis, "rtd", &bounds));
  assert_ok(dimsat_witness(analysis, "rtd", &witness));
  assert_int_equal(witness->teaching_set_count, 3);
  assert_int_equal(witness->teaching_sets[0].examples.at[0].point,
                   witness->teaching_sets[0].target);
  assert_int_equal(witness->subclass.count, 3);
  dimsat_witness_free(witness);

  assert_ok(dimsat_measure(analysis, "lc_eq", &bounds));
  assert_ok(dimsat_witness(analysis, "lc_eq", &witness));
  assert_int_equal(witness->nodes[0].kind, DIMSAT_NODE_HYPOTHESIS);
  assert_int_equal(witness->nodes[0].labels[witness->nodes[0].subject], 1);
  dimsat_witness_free(witness);
}

static void a_proof_states_what_the_goal_asks(void **state) {
  static const struct {
    DimsatGoal goal;
    const char *statement;
  } CASES[] = {{{-1, INT64_MAX}, "VERIFIED sph = 3\n"},
               {{2, 3}, "VERIFIED sph >= 3\n"},
               {{4, 5}, "VERIFIED sph <= 4\n"}};
  for (size_t i = 0; i < LENGTH(CASES); i++) {
    char *text;
    size_t length;
    const char *said;
    FILE *stream = open_memstream(&text, &length);
    assert_ok(dimsat_prove(analysis_of(*state, "100,010,001"), "sph", CASES[i].goal, stream));
    fclose(stream);
    check_text(*state, text, length, &said);
    assert_non_null(strstr(said, CASES[i].statement));
    free(text);
  }
}

static void a_bound_can_be_written_as_a_formula(void **state) {
  DimsatAnalysis *analysis = analysis_of(*state, "100,010,001");
  char *text;
  size_t length;
  FILE *stream = open_memstream(&text, &length);
  DimsatCnfOptions options = {.break_symmetry = true};
  assert_int_equal(dimsat_measure_cnf(analysis, "sph", DIMSAT_AT_MOST, 3, NULL, stream),
                   DIMSAT_INVALID);
  assert_ok(dimsat_measure_cnf(analysis, "sph", DIMSAT_AT_LEAST, 3, &options, stream));
  fclose(stream);
  assert_non_null(strstr(text, "c satisfiable exactly when sph >= 3\n"));
  assert_non_null(strstr(text, "\np cnf "));
  free(text);
}

static void a_run_goes_on_after_an_interrupt(void **state) {
  DimsatAnalysis *analysis = analysis_of(*state, "0000,1000,1100,0110,0011,0101");
  DimsatBounds bounds;
  dimsat_interrupt(run_of(state));
  assert_int_equal(dimsat_measure(analysis, "td", &bounds), DIMSAT_INTERRUPTED);
  assert_false(bounds.exact);
  dimsat_run_restart(run_of(state));
  assert_int_equal(dimsat_measure(analysis, "td", &bounds), DIMSAT_INTERRUPTED);
  dimsat_run_resume(run_of(state));
  assert_ok(dimsat_measure(analysis, "td", &bounds));
  assert_true(bounds.exact);
}

static void the_memory_limit_counts_only_the_run(void **state) {
  enum { MEGABYTE = 1 << 20, LIMIT = 8 * MEGABYTE };
  char *hosts = NEW(*state, char, 4 * LIMIT);
  memset(hosts, 1, 4 * LIMIT);
  Run *run = dimsat_run_new(&(DimsatSettings){.memory = LIMIT});
  Arena arena = arena_open(run);
  for (int round = 0; round < 2; round++) {
    size_t blocks = 0;
    while (NEW(&arena, char, MEGABYTE)) blocks++;
    assert_int_equal(blocks, 7); /* the headers leave no room for the eighth */
    assert_ok(run_poll(run));
    arena_close(&arena);
  }
  dimsat_run_free(run);
}

static void bad_arguments_are_refused(void **state) {
  Run *run = run_of(state);
  DimsatAnalysis *analysis = analysis_of(*state, "01,10");
  DimsatClass *cls;
  DimsatBounds bounds;
  DimsatOutput *output;
  const DimsatStatus statuses[] = {
      dimsat_class_new(NULL, 3, 1, 1, CHAIN, &cls),
      dimsat_class_new(run, 3, 1, 1, NULL, &cls),
      dimsat_class_new(run, 3, 1, 1, CHAIN, NULL),
      dimsat_class_new(run, 1, 1, 1, (uint8_t[]){2}, &cls),
      dimsat_class_build(run, NULL, &cls),
      dimsat_analysis_new(run, NULL, &(DimsatAnalysis *){NULL}),
      dimsat_measure(NULL, "vc", &bounds),
      dimsat_measure(analysis, NULL, &bounds),
      dimsat_measure(analysis, "vc", NULL),
      dimsat_narrow(analysis, "vc", (DimsatGoal){3, 3}, &bounds),
      dimsat_witness(analysis, "vc", NULL),
      dimsat_prove(analysis, "vc", (DimsatGoal){0, 1}, NULL),
      dimsat_measure_cnf(analysis, "vc", DIMSAT_SIZE, 1, NULL, stdout),
      dimsat_output_open(run, NULL, &output),
      dimsat_run_limit_time(run, -1),
  };
  for (size_t i = 0; i < LENGTH(statuses); i++) assert_int_equal(statuses[i], DIMSAT_INVALID);
  assert_null(dimsat_run_new(&(DimsatSettings){.seconds = -1}));
  assert_int_equal(dimsat_points(NULL), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(a_class_can_be_given_as_labels),
                                     TEST(rows_and_names_can_be_read_back),
                                     TEST(every_labelling_can_be_a_hypothesis),
                                     TEST(a_witness_comes_as_arrays),
                                     TEST(a_proof_states_what_the_goal_asks),
                                     TEST(a_bound_can_be_written_as_a_formula),
                                     TEST(a_run_goes_on_after_an_interrupt),
                                     TEST(the_memory_limit_counts_only_the_run),
                                     TEST(bad_arguments_are_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
