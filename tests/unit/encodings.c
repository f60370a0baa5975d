/* The building blocks of the encodings, each against a count or a search by brute force. */
#include "class/orbit.h"
#include "tests/support/harness.h"

#include "class/symmetry.h"
#include "encodings/listed/small_certificates.h"
#include "encodings/symmetry.h"
#include "sat/solver.h"
#include "search/certificate.h"

static Cnf *new_solver(Arena *arena, Solver **solver) {
  assert_ok(solver_new(arena, solver));
  return solver_cnf(*solver);
}

/* Whether the formula has a model in which the block spells `bits`, and `literal` holds. */
static bool allows(Solver *solver, Block block, Word bits, Literal literal) {
  Solved solved;
  for (size_t i = 0; i < block.count; i++)
    solver_assume(solver, literal_if(block_at(block, i), bits >> i & 1));
  solver_assume(solver, literal);
  assert_ok(solver_solve(solver, &solved));
  return solved == SOLVED_SAT;
}

static void counters_count_with_bounds_in_any_order(void **state) {
  Random random = {1};
  for (size_t count = 0; count <= 7; count++) {
    Solver *solver;
    Cnf *cnf = new_solver(*state, &solver);
    Block block = cnf_block(cnf, count, "");
    Literal inputs[9] = {LITERAL_TRUE, LITERAL_FALSE};
    for (size_t i = 0; i < count; i++) inputs[2 + i] = block_at(block, i);
    Counter *plain = counter_of_block(cnf, block), *padded = counter_new(cnf, inputs, count + 2);
    size_t bounds[10];
    random_order(&random, bounds, count + 3);
    for (size_t i = 0; i < count + 3; i++)
      for (Word bits = 0; bits < word_bit(count); bits++) {
        size_t k = bounds[i], ones = word_count(bits);
        assert_int_equal(allows(solver, block, bits, counter_at_least(cnf, plain, k)), ones >= k);
        assert_int_equal(allows(solver, block, bits, counter_at_most(cnf, plain, k)), ones <= k);
        assert_int_equal(allows(solver, block, bits, counter_at_most(cnf, padded, k)), ones < k);
      }
  }
}

static void at_most_one_allows_just_that(void **state) {
  for (size_t count = 0; count <= 8; count++) {
    Solver *solver;
    Cnf *cnf = new_solver(*state, &solver);
    Block block = cnf_block(cnf, count, "");
    Literal inputs[8];
    for (size_t i = 0; i < count; i++) inputs[i] = block_at(block, i);
    at_most_one(cnf, inputs, count);
    for (Word bits = 0; bits < word_bit(count); bits++)
      assert_int_equal(allows(solver, block, bits, LITERAL_TRUE), word_count(bits) <= 1);
  }
}

static void lex_order_is_that_of_numbers(void **state) {
  Solver *solver;
  Cnf *cnf = new_solver(*state, &solver);
  Block block = cnf_block(cnf, 8, "");
  Literal guard = cnf_fresh(cnf);
  lex_at_most(cnf, guard, (Literal[]){4, 3, 2, 1}, (Literal[]){8, 7, 6, 5}, 4);
  for (Word bits = 0; bits < 256; bits++) {
    assert_int_equal(allows(solver, block, bits, guard), bits % 16 <= bits / 16);
    assert_true(allows(solver, block, bits, -guard));
  }
}

/* Returns how many labellings are ruled out. */
static size_t expect_a_labelling_in_each_orbit(Arena *arena, const Class *cls) {
  SymmetryGroup symmetry;
  Solver *solver;
  Formula formula;
  Rows all;
  size_t count = word_bit(cls->points), least[1 << 8], cut = 0;
  bool reached[1 << 8] = {false};
  assert_ok(symmetry_find(arena, cls, 0, &symmetry));
  assert_ok(formula_of_labelling(new_solver(arena, &solver), cls, &formula));
  break_symmetry(formula.cnf, &symmetry.group, formula.examples);
  assert_ok(rows_new(arena, cls->points, count, &all));
  for (Word bits = 0; bits < count; bits++) all.bits[bits] = bits;
  assert_ok(group_row_orbits(arena->run, &symmetry.group, &all, least));
  for (Word bits = 0; bits < count; bits++) {
    bool stays =
        allows(solver, (Block){.first = 1, .count = cls->points, .columns = 1}, bits, LITERAL_TRUE);
    reached[least[bits]] |= stays;
    cut += !stays;
  }
  for (Word bits = 0; bits < count; bits++) assert_true(reached[least[bits]]);
  return cut;
}

static void symmetry_breaking_keeps_every_orbit(void **state) {
  Random random = {2};
  size_t cut = 0;
  for (size_t round = 0; round < 30; round++)
    cut += expect_a_labelling_in_each_orbit(
        *state, class_random_symmetric(*state, &random, 2 + round % 6, 3, round % 2, 0.5));
  assert_true(cut > 0);
  /* All 40,320 permutations, of which only some are used. There are 9 orbits. */
  Class *one_concept = class_from_text(*state, "01100101", "-");
  assert_in_range(expect_a_labelling_in_each_orbit(*state, one_concept), 240, 256 - 9);
}

static bool is_minimal_certificate(const Class *cls, Word support, Word labels) {
  Word flips;
  Sample sample = {&support, &labels};
  rows_fit_flips(&cls->targets, sample, &flips);
  return rows_fit(&cls->targets, sample) == NONE && flips == support;
}

static void each_minimal_certificate_gets_one_clause(void **state) {
  Random random = {3};
  for (size_t round = 0; round < 200; round++) {
    size_t points = 1 + round % 7, breadth = random_below(&random, points + 2), expected = 0;
    Class *cls = class_random(*state, &random, points, 1 + random_below(&random, 30), 0, 0.5);
    for (Word support = 0; support < word_bit(points); support++)
      for (Word labels = 0; labels <= support && word_count(support) <= breadth; labels++)
        expected += !(labels & ~support) && is_minimal_certificate(cls, support, labels);
    Cnf cnf = cnf_open(*state, (Sink){0});
    Formula formula;
    assert_ok(formula_of_labelling(&cnf, cls, &formula));
    const SmallCertificates *certificates;
    assert_ok(list_small_certificates(*state, &cls->targets, breadth, &certificates));
    assert_ok(ban_certificates(&formula, certificates));
    assert_int_equal(cnf.clauses, expected);
  }
}

/* The 1 + C(n + 1, 2) intervals fail only on 1, 0, 1. Points and targets pass a word. */
static void intervals_have_one_certificate_for_three_points(void **state) {
  enum { POINTS = 70 };
  Rows rows;
  assert_ok(rows_new(*state, POINTS, 1 + POINTS * (POINTS + 1) / 2, &rows));
  for (size_t first = 0, r = 1; first < POINTS; first++)
    for (size_t last = first; last < POINTS; last++, r++)
      for (size_t x = first; x <= last; x++) bit_set(rows_at(&rows, r), x);
  Class cls = class_view(&rows, rows.count, false);
  Cnf cnf = cnf_open(*state, (Sink){0});
  Formula formula;
  const SmallCertificates *certificates;
  assert_ok(formula_of_labelling(&cnf, &cls, &formula));
  assert_ok(list_small_certificates(*state, &rows, 3, &certificates));
  assert_ok(ban_certificates(&formula, certificates));
  assert_int_equal(cnf.clauses, POINTS * (POINTS - 1) * (POINTS - 2) / 6);
  assert_int_equal(cnf.literals, 3 * cnf.clauses);
}

static Status fit_by_rows(void *context, Sample sample, Word *row, bool *fits) {
  const Rows *targets = context;
  size_t index = rows_fit(targets, sample);
  *fits = index != NONE;
  if (*fits) bits_copy(row, rows_at(targets, index), targets->words);
  return DIMSAT_OK;
}

static size_t narrowest_by_trying_all(const Class *cls, Sample sample) {
  size_t best = NONE;
  for (Word part = 0; part <= *sample.support; part++)
    if (!(part & ~*sample.support) &&
        rows_fit(&cls->targets, (Sample){&part, sample.labels}) == NONE)
      best = MIN(best, word_count(part));
  return best;
}

static void an_oracle_yields_narrowest_certificates(void **state) {
  Arena *arena = *state;
  Random random = {4};
  for (size_t round = 0; round < 400; round++) {
    size_t points = 1 + round % 10, limit = round % 3 ? random_below(&random, 6) : NONE;
    Class *cls = class_random(arena, &random, points, 1 + random_below(&random, 80), 0, 0.5);
    Word support = random_word(&random);
    support = (support | support >> 32) & (word_bit(points) - 1);
    Word labels = random_word(&random) & support, found[2];
    Sample sample = {&support, &labels}, certificate = {found, found + 1};
    Oracle oracle = {.points = points, .fit = fit_by_rows, .context = &cls->targets};
    Breadth breadth;
    assert_ok(certificate_search(arena->run, &oracle, sample, limit, certificate, &breadth));
    size_t truth = narrowest_by_trying_all(cls, sample);
    assert_true(breadth.lower <= truth && truth <= breadth.upper);
    assert_true(breadth.lower == breadth.upper ||
                (limit != NONE && (breadth.upper <= limit || breadth.lower > limit)));
    if (truth == NONE) continue;
    assert_int_equal(sample_breadth(certificate, 1), breadth.upper);
    assert_true(sample_within(certificate, sample, 1));
    assert_true(rows_fit(&cls->targets, certificate) == NONE);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(counters_count_with_bounds_in_any_order),
                                     TEST(at_most_one_allows_just_that),
                                     TEST(lex_order_is_that_of_numbers),
                                     TEST(symmetry_breaking_keeps_every_orbit),
                                     TEST(each_minimal_certificate_gets_one_clause),
                                     TEST(intervals_have_one_certificate_for_three_points),
                                     TEST(an_oracle_yields_narrowest_certificates)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
