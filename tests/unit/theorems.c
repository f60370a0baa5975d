/* The statements of docs/theorems.md. The product's searches assume some of them, so every value
 * here comes from brute force. */
#include "tests/support/harness.h"

#include "class/boolean.h"
#include "hunt/census.h"
#include "tests/support/brute.h"
#include <math.h>

static double value(const Class *cls, const char *measure) {
  DimsatValue exact = brute_value(cls, measure);
  return (double)exact.numerator / (double)exact.denominator;
}

/* No whole multiple of these logarithms comes near a whole number without being one, so doubles do.
 */
static void check_consistency_paper(const Class *cls) {
  double targets = (double)cls->targets.count;
  double cdim = value(cls, "cdim"), sdim = value(cls, "sdim"), sph = value(cls, "sph");
  double lc_eq = value(cls, "lc_eq"), lc_eqmq = value(cls, "lc_eqmq");
  assert_true(cdim <= sdim && sph <= sdim && sdim == fmax(1, value(cls, "sing")));
  assert_true(!class_h_is_c(cls) || sdim == fmax(1, sph));
  assert_true(cdim <= lc_eqmq && lc_eqmq <= ceil(cdim * log2(targets)) + 1);
  assert_true(sdim <= lc_eq && lc_eq <= ceil(fmax(2, sdim) * log(targets)) + 1);
}

static void check_subdomains(Run *run, const Class *cls) {
  double cdim = 0, lc_eq = 0, lc_eqmq = 0;
  for (Word subdomain = 1; subdomain < word_bit(cls->points); subdomain++) {
    Class *part;
    assert_ok(class_restrict(run, cls, &subdomain, &part));
    cdim = fmax(cdim, value(part, "cdim"));
    lc_eq = fmax(lc_eq, value(part, "lc_eq"));
    lc_eqmq = fmax(lc_eqmq, value(part, "lc_eqmq"));
    dimsat_class_free(part);
  }
  assert_true(cdim == value(cls, "sdim") && lc_eq == value(cls, "lc_eq"));
  assert_true(lc_eqmq <= lc_eq && lc_eq <= ceil(lc_eqmq * log((double)cls->targets.count)) + 1);
}

static void check_survey(const Class *cls) {
  double targets = (double)cls->targets.count, halvings = floor(log2(targets));
  double xtd = value(cls, "xtd"), lc_mq = value(cls, "lc_mq");
  assert_true(value(cls, "td") <= xtd && xtd <= lc_mq && lc_mq <= xtd * halvings);
  Class free = class_view(&cls->hypotheses, cls->targets.count, true);
  assert_true(value(&free, "lc_eq") == value(cls, "ldim") + 1 && value(cls, "ldim") <= halvings);
  if (targets < 2) return;
  double afp = value(cls, "afp"), lc_eq = value(cls, "lc_eq");
  assert_true(ceil(afp) <= lc_eq && lc_eq <= 1 + floor(afp * log(targets)));
  assert_true(fmax(2, value(cls, "sph")) <= afp && afp <= fmax(2, value(cls, "sdim")));
}

static void check_all(Run *run, const Class *cls) {
  check_consistency_paper(cls);
  check_subdomains(run, cls);
  check_survey(cls);
}

static void on_every_pair_of_three_points(void **state) {
  Arena *arena = *state;
  CensusKind kind = {.points = 3, .pairs = true, .up_to_flips = true};
  ClassCensus *census;
  SmallClasses pairs = {0};
  assert_ok(census_new(arena, kind, &census));
  for (size_t targets = 1; targets <= 8; targets++) assert_ok(census_list(census, targets, &pairs));
  for (size_t i = 0; i < pairs.count; i++) {
    Word room[8];
    Candidate pair = small_class_rows(pairs.at[i], 3, room);
    Class cls = candidate_class(&pair);
    check_all(arena->run, &cls);
  }
}

static void on_random_pairs(void **state) {
  Arena *arena = *state;
  Random random = {1};
  for (size_t round = 0; round < 300; round++)
    check_all(arena->run,
              class_random(arena, &random, 4 + round % 2, 1 + round % 11,
                           round % 3 * random_below(&random, 8), round % 7 ? 0.5 : 0.25));
}

static void on_projection_closed_classes(void **state) {
  Arena *arena = *state;
  Random random = {2};
  for (size_t round = 0; round < 60; round++) {
    size_t variables = 2 + round % 2;
    RowSet set = rowset_empty(word_bit(variables));
    for (size_t i = 0; i <= round % 3; i++)
      assert_ok(
          rowset_add(arena, &set, &(Word){random_below(&random, word_bit(set.rows.width))}, NULL));
    for (size_t i = 0; i < set.rows.count; i++)
      for (size_t choice = 0; choice < 2 * variables; choice++) {
        Word row = 0;
        row_project(rows_at(&set.rows, i), variables, choice / 2, choice % 2, &row);
        assert_ok(rowset_add(arena, &set, &row, NULL));
      }
    Class cls = class_view(&set.rows, set.rows.count, false);
    double td = value(&cls, "td");
    assert_true(value(&cls, "cdim") <= fmax(1, 2 * td));
    assert_true(value(&cls, "lc_mq") <= 2 * td * floor(log2((double)set.rows.count)));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(on_every_pair_of_three_points), TEST(on_random_pairs),
                                     TEST(on_projection_closed_classes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
