#include "tests/support/harness.h"

#include "claims/evaluator.h"
#include "measures/analysis.h"
#include "tests/support/brute.h"
#include <math.h>

static Status decide_on(Analysis *analysis, const char *text, Verdict *verdict) {
  const Claim *claim;
  Evaluator *evaluator;
  TRY(claim_parse(&analysis->arena, text, &claim));
  TRY(evaluator_new(&analysis->arena, claim, &evaluator));
  return evaluator_decide(evaluator, analysis, verdict);
}

static Status decide(Arena *arena, const Class *cls, const char *text, Verdict *verdict) {
  Analysis analysis = analysis_open(arena->run, cls);
  Status status = decide_on(&analysis, text, verdict);
  analysis_close(&analysis);
  return status;
}

static void expect(Arena *arena, const Class *cls, const char *text, Verdict expected) {
  Verdict verdict = VERDICT_UNDECIDED;
  if (decide(arena, cls, text, &verdict)) fail_msg("%s: %s", text, dimsat_message(arena->run));
  if (verdict != expected) fail_msg("%s: verdict %d, not %d", text, verdict, expected);
}

static void expect_refusal(Arena *arena, const char *text, const char *saying) {
  Verdict verdict = VERDICT_UNDECIDED;
  Status status = decide(arena, class_from_text(arena, "01", "-"), text, &verdict);
  if (!status || stopped_early(status) || !strstr(dimsat_message(arena->run), saying))
    fail_msg("%.80s: status %d, \"%s\"", text, status, dimsat_message(arena->run));
}

static void arithmetic_is_exact(void **state) {
  static const char *const TRUTHS[] = {
      "1 + 2 * 3 = 7", "2 ^ 3 ^ 2 = 512", "-2 ^ 2 = -4", "2 ^ -2 = 1 / 4", "8 / 4 / 2 = 1",
      "5 - 3 - 1 = 1", "0.1 + .2 == 0.30", "010 = 10", "0 ^ 0 = 1", "(-2) ^ 3 = -8",
      "floor(-1 / 2) = -1 and ceil(-1 / 2) = 0", "min(3, 1, 2) = 1 and max(1, 3, 2) = 3",
      "1 < 2 <= 2 != 3", "not (1 < 3 < 2)", "not 1 = 2 and 1 = 1", "1 = 1 or 1 = 2 and 1 = 2",
      "1 = 2 implies 1 = 2 implies 1 = 2", "1 ≤ 2 and 2 ≥ 1 and 1 ≠ −1", "\t1\r\n=\n1 ",
      "2 ^ 200 + 1 > 2 ^ 200", "8 ^ (2 / 3) = 4", "1.414 < 2 ^ 0.5 < 1.415",
      "points = 3 and targets = 2 and hypotheses = 8", "dual_helly = sdim",
      /* Ties and near ties among logarithms. */
      "log2(8) = 3", "log2(1 / 4) = -2", "ceil(2 * log2(4)) = 4", "ln(1) = 0", "ln(8) / ln(2) = 3",
      "floor(ln(243) / ln(3)) = 5", "log2(6) - log2(3) = 1", "2 * log2(points) = log2(9)",
      "log2(3) * ln(2) = ln(3)", "ln(9) ^ 2 = 4 * ln(3) ^ 2", "-ln(3) = ln(1 / 3)",
      "max(ln(2), ln(3), ln(9) / 2) = ln(3)", "ln(65537 * 3) = ln(65537) + ln(3)",
      "ceil(log2(2 ^ 200 + 1)) = 201", "floor(log2(2 ^ 200 - 1)) = 199",
      "ln(2) < 0.69314718055994530941723212145817656808",
      "ln(2) > 0.69314718055994530941723212145817656807",
      /* The right side is not looked at once the left decides. */
      "1 = 2 implies 1 / 0 = 1", "1 = 1 or ln(0) = 1", "not (1 = 2 and m = 1)",
      "2 ^ log2(3) = 3 or 1 = 1"};
  Arena *arena = *state;
  const Class *cls = class_from_text(arena, "010,111", "all");
  for (size_t i = 0; i < LENGTH(TRUTHS); i++) {
    expect(arena, cls, TRUTHS[i], VERDICT_TRUE);
    expect(arena, cls, arena_print(arena, "not (%s)", TRUTHS[i]), VERDICT_FALSE);
  }
}

static void rounding_never_decides(void **state) {
  const Class *cls = class_from_text(*state, "0", "-");
  expect(*state, cls, "2 ^ log2(3) = 3", VERDICT_UNDECIDED);
  expect(*state, cls, "2 ^ log2(3) < 3", VERDICT_UNDECIDED);
  expect(*state, cls, "floor(2 ^ 0.5 * 2 ^ 0.5) = 1", VERDICT_UNDECIDED);
  expect(*state, cls, "2 ^ log2(3) != 3 implies 1 / 0 = 1", VERDICT_UNDECIDED);
}

static void faults_are_named(void **state) {
  static const char *const CASES[][2] = {
      {"sph <= sdmi", "column 8: unknown name \"sdmi\"; did you mean \"sdim\"?\n  sph <= sdmi\n"
                      "         ^"},
      {"1 ≤ log(2)", "column 5: unknown name \"log\"; did you mean \"log2\""},
      {"1 = 1 adn 2 = 2", "did you mean \"and\""},
      {"", "column 1: expected a number"},
      {"sph <=", "column 7: expected a number"},
      {"sph =< 2", "column 6: expected a number"},
      {"2 sph = 2", "column 3: expected an operator"},
      {"sph + 1", "expected a comparison"},
      {"sph and 1 = 1", "expected a comparison"},
      {"(1 = 1) + 1 = 2", "expected a number, but"},
      {"(1 = 1", "expected \")\""},
      {"1 = 1)", "has no \"(\""},
      {"min(1) = 1", "two or more"},
      {"ln(1, 2) = 1", "one argument"},
      {"ln 2 = 1", "expected \"(\""},
      {"1 / vc = 1", "division by zero in \"1 / vc\"; guard it, as in \"vc > 0 implies"},
      {"0 * (1 / vc) = 0", "division by zero"},
      {"1 / (ln(4) - 2 * ln(2)) = 1", "division by zero"},
      {"vc ^ -1 = 1", "division by zero"},
      {"log2(vc) = 1", "logarithm of zero"},
      {"(-8) ^ (1 / 3) = 1", "negative number"},
      {"max_subdomain(1 / (points - 1)) = 1", "on the subdomain 0: division by zero"},
      {"m = 1", "no parameter m"},
      {"9 ^ 9 ^ 9 = 1", "over the limit"},
      {"2 ^ 200000 * 2 ^ 200000 = 1", "over the limit"}};
  for (size_t i = 0; i < LENGTH(CASES); i++) expect_refusal(*state, CASES[i][0], CASES[i][1]);
  char text[4000] = {0};
  expect_refusal(*state, memset(text, '(', 100), "nesting 32 deep");
  expect_refusal(*state, memset(text, '-', 100), "nesting 32 deep");
  expect_refusal(*state, memset(text, '1', 3000), "limit of 2000 bytes");
}

/* ---- Random claims, against doubles and brute force */

typedef struct {
  const char *text;
  double value;
} Sampled;

static Sampled random_term(Arena *arena, Random *random, const Class *cls, int depth) {
  static const char *const NAMES[] = {"vc", "sph", "sdim", "cdim", "td", "rtd", "lc_eq", "afp"};
  if (!depth && random_below(random, 3)) {
    const char *name = NAMES[random_below(random, LENGTH(NAMES))];
    Value value = brute_value(cls, name);
    return (Sampled){name, (double)value.numerator / (double)value.denominator};
  }
  size_t number = random_below(random, 5);
  if (!depth) return (Sampled){arena_print(arena, "%zu", number), (double)number};
  Sampled a = random_term(arena, random, cls, (int)random_below(random, (size_t)depth));
  Sampled b = random_term(arena, random, cls, depth - 1);
  switch (random_below(random, 9)) {
  case 0: return (Sampled){arena_print(arena, "(%s + %s)", a.text, b.text), a.value + b.value};
  case 1: return (Sampled){arena_print(arena, "(%s - %s)", a.text, b.text), a.value - b.value};
  case 2: return (Sampled){arena_print(arena, "(%s * -%s)", a.text, b.text), a.value * -b.value};
  case 3:
    return (Sampled){arena_print(arena, "min(%s, %s)", a.text, b.text), fmin(a.value, b.value)};
  case 4:
    return (Sampled){arena_print(arena, "max(%s, %s)", a.text, b.text), fmax(a.value, b.value)};
  case 5: return (Sampled){arena_print(arena, "((%s - 2) ^ 2)", b.text), pow(b.value - 2, 2)};
  case 6:
    return (Sampled){arena_print(arena, "(0.9 ^ min(%s, 9))", a.text), pow(0.9, fmin(a.value, 9))};
  case 7: return (Sampled){arena_print(arena, "ln(1 + %s ^ 2)", b.text), log1p(b.value * b.value)};
  default:
    return (Sampled){arena_print(arena, "(%s / (%s - 1.013))", a.text, b.text),
                     a.value / (b.value - 1.013)};
  }
}

static void lazy_verdicts_match_brute_force(void **state) {
  Arena *arena = *state;
  Random random = {1};
  for (size_t round = 0; round < 1500; round++) {
    const Class *cls = class_random(arena, &random, 2 + round % 4, 1 + round % 9, round % 3, 0.4);
    Sampled a = random_term(arena, &random, cls, (int)(round % 3));
    Sampled b = random_term(arena, &random, cls, (int)random_below(&random, 3));
    bool tie = fabs(a.value - b.value) < 1e-9;
    if (tie && (strstr(a.text, "^") || strstr(b.text, "^"))) continue;
    expect(arena, cls, arena_print(arena, "%s < %s", a.text, b.text),
           verdict_of(!tie && a.value < b.value));
    expect(arena, cls, arena_print(arena, "%s = %s", a.text, b.text), verdict_of(tie));
  }
}

static void max_subdomain_matches_brute_force(void **state) {
  Arena *arena = *state;
  Random random = {2};
  for (size_t round = 0; round < 100; round++) {
    const Class *cls = class_random(arena, &random, 1 + round % 6, 1 + round % 11, round % 3, 0.5);
    int64_t most = INT64_MIN;
    for (Word subdomain = 1; subdomain < word_bit(cls->points); subdomain++) {
      Class *part;
      assert_ok(class_restrict(arena->run, cls, &subdomain, &part));
      most = MAX(most, 3 * brute_measure(part, "cdim") + brute_measure(part, "td") -
                           (int64_t)part->points);
      dimsat_class_free(part);
    }
    const char *sweep = "max_subdomain(3 * cdim + td - points)";
    expect(arena, cls, arena_print(arena, "%s = %ld", sweep, (long)most), VERDICT_TRUE);
    expect(arena, cls, arena_print(arena, "max_subdomain(%s) > %ld", sweep, (long)most),
           VERDICT_FALSE);
  }
}

/* The exact values of this class are far out of reach. */
static void only_what_the_verdict_needs(void **state) {
  Arena *arena = *state;
  const Class *cls = class_random(arena, &(Random){3}, 200, 1000, 0, 0.5);
  Analysis analysis = analysis_open(arena->run, cls);
  Verdict verdict = VERDICT_UNDECIDED;
  assert_ok(decide_on(&analysis, "2 * sph + 1 >= 9 or lc_eq = 12", &verdict));
  assert_int_equal(verdict, VERDICT_TRUE);
  assert_false(result_exact(analysis_result(&analysis, &SPH)));
  analysis_close(&analysis);
}

static void a_stop_is_never_a_verdict(void **state) {
  Arena *arena = *state;
  const Class *cls = class_random(arena, &(Random){4}, 40, 300, 0, 0.5);
  Verdict verdict = VERDICT_TRUE;
  dimsat_interrupt(arena->run);
  assert_int_equal(decide(arena, cls, "sph = 9", &verdict), DIMSAT_INTERRUPTED);
  assert_int_equal(verdict, VERDICT_UNDECIDED);
  expect(arena, cls, "sph = 9 and points = 3", VERDICT_FALSE);
  expect(arena, cls, "sph <= points", VERDICT_TRUE);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(arithmetic_is_exact),
                                     TEST(rounding_never_decides),
                                     TEST(faults_are_named),
                                     TEST(lazy_verdicts_match_brute_force),
                                     TEST(max_subdomain_matches_brute_force),
                                     TEST(only_what_the_verdict_needs),
                                     TEST(a_stop_is_never_a_verdict)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
