#include "tests/support/harness.h"

#include "commands/report/report.h"
#include "hunt/hunt.h"
#include "sat/solver.h"
#include "tests/support/brute.h"

static const char *const QUANTITIES[] = {"vc", "td_min", "rtd"};

/* OEIS A000616, less the empty class. */
static void the_census_has_the_known_counts(void **state) {
  static const size_t COUNTS[] = {2, 5, 21, 401, 1228157};
  for (size_t points = 1; points <= CENSUS_POINTS; points++) {
    SmallClasses list;
    assert_ok(census_list(*state, points, false, &list));
    assert_int_equal(list.count, COUNTS[points - 1]);
    for (size_t i = 1; i < list.count; i++)
      if (word_count(list.at[i - 1].targets) > word_count(list.at[i].targets)) fail();
  }
}

static Word image_of(Word mask, const size_t *order, Word flips, size_t points) {
  Word image = 0;
  FOR_EACH_BIT (row, &mask, 1) {
    Word moved = flips;
    for (size_t x = 0; x < points; x++) moved ^= (Word)(row >> x & 1) << order[x];
    image |= word_bit(moved);
  }
  return image;
}

/* Of the images of any pair under all the maps, exactly one is listed. */
static void check_orbits(Arena *arena, size_t points, bool pairs) {
  SmallClasses list;
  RowSet listed = rowset_empty(WORD_BITS);
  assert_ok(census_list(arena, points, pairs, &list));
  for (size_t i = 0; i < list.count; i++)
    if (rowset_add(arena, &listed, &(Word){(Word)list.at[i].others << 32 | list.at[i].targets},
                   NULL))
      fail();
  assert_int_equal(listed.rows.count, list.count);
  Random random = {points};
  for (size_t round = 0; round < 12; round++) {
    Word all = word_bit(word_bit(points)) - 1, targets = (random_word(&random) & all) | 2;
    Word others = pairs ? random_word(&random) & all & ~targets : 0;
    size_t order[CENSUS_POINTS], found = NONE;
    for (size_t attempt = 0; attempt < 1200; attempt++) {
      random_order(&random, order, points);
      for (Word flips = 0; flips < word_bit(points); flips++) {
        Word key =
            image_of(others, order, flips, points) << 32 | image_of(targets, order, flips, points);
        size_t index = rowset_find(&listed, &key);
        if (index != NONE && found != NONE && index != found) fail();
        if (index != NONE) found = index;
      }
    }
    assert_true(found != NONE);
  }
}

static void the_census_has_each_orbit_once(void **state) {
  check_orbits(*state, 5, false);
  check_orbits(*state, 4, true);
  check_orbits(*state, 2, true);
}

/* ---- The formula, against brute force over all the classes */

static Box box_of(const Rows *rows) {
  Class cls = class_view(rows, rows->count, false);
  Box box = {.least = {[UNKNOWN_TARGETS] = rows->count}};
  for (size_t q = 0; q < LENGTH(QUANTITIES); q++)
    box.least[q] = (size_t)brute_measure(&cls, QUANTITIES[q]);
  memcpy(box.most, box.least, sizeof box.most);
  return box;
}

static bool in_a_box(Box values, const Box *boxes, size_t count) {
  for (const Box *box = boxes; box < boxes + count; box++) {
    size_t q = 0;
    while (q < UNKNOWN_QUANTITIES && box->least[q] <= values.least[q] &&
           values.most[q] <= box->most[q])
      q++;
    if (q == UNKNOWN_QUANTITIES) return true;
  }
  return false;
}

static Box random_box(Random *random, size_t points) {
  Box box = unknown_class_whole(points);
  for (size_t q = 0; q < UNKNOWN_QUANTITIES; q++) {
    if (random_below(random, 2))
      box.least[q] += random_below(random, box.most[q] - box.least[q] + 1);
    if (random_below(random, 2))
      box.most[q] -= random_below(random, box.most[q] - box.least[q] + 1);
  }
  return box;
}

static bool is_invariant(const Group *group, Word mask, size_t points) {
  FOR_EACH_BIT (row, &mask, 1)
    for (size_t g = 0; g < group->count; g++) {
      Word image = 0;
      permute_row(group_at(group, g), &(Word){row}, points, &image);
      if (!(mask >> image & 1)) return false;
    }
  return true;
}

static Box box_of_mask(Word mask, size_t points) {
  Word bits[32];
  Candidate candidate = small_class_rows((SmallClass){(uint32_t)mask, 0}, points, bits);
  return box_of(&candidate.rows);
}

static bool solve_and_check(Run *run, const UnknownClass *unknown) {
  Arena arena = arena_open(run);
  Solver *solver;
  const Literal *members;
  Solved solved;
  assert_ok(solver_new(&arena, &solver));
  assert_ok(encode_unknown_class(solver_cnf(solver), unknown, &members));
  assert_ok(solver_solve(solver, &solved));
  if (solved == SOLVED_SAT) {
    Word mask = 0;
    for (Word row = 0; row < word_bit(unknown->points); row++)
      mask |= (Word)model_holds(solver_model(solver), members[row]) << row;
    assert_true(mask && is_invariant(unknown->invariance, mask, unknown->points));
    assert_true(in_a_box(box_of_mask(mask, unknown->points), unknown->boxes, unknown->box_count));
  }
  arena_close(&arena);
  return solved == SOLVED_SAT;
}

static void check_formula(Arena *arena, size_t points, const Group *group) {
  VECTOR(Box) classes = {0};
  SmallClasses census;
  assert_ok(census_list(arena, points, false, &census));
  for (size_t i = 0; i < (group->count ? word_bit(word_bit(points)) - 1 : census.count); i++) {
    Word mask = group->count ? i + 1 : census.at[i].targets;
    if (is_invariant(group, mask, points))
      assert_ok(PUSH(arena, classes, box_of_mask(mask, points)));
  }
  Random random = {points};
  for (size_t round = 0; round < 150; round++) {
    Box boxes[] = {random_box(&random, points), random_box(&random, points)};
    if (classes.count && round % 3 == 0)
      boxes[0] = classes.at[random_below(&random, classes.count)];
    UnknownClass unknown = {points, group, boxes, 1 + round % 2};
    bool exists = false;
    for (size_t i = 0; i < classes.count; i++)
      exists |= in_a_box(classes.at[i], boxes, unknown.box_count);
    assert_int_equal(solve_and_check(arena->run, &unknown), exists);
  }
}

static void the_formula_matches_brute_force(void **state) {
  for (size_t points = 1; points <= 4; points++) {
    Group group = group_trivial(points);
    check_formula(*state, points, &group);
  }
  static const Example MAPS[][8] = {{2, 3, 4, 5, 6, 7, 0, 1}, {3, 2, 1, 0, 4, 5, 7, 6}};
  for (size_t i = 0; i < LENGTH(MAPS); i++) {
    Group group = group_trivial(4);
    assert_ok(group_add(*state, &group, MAPS[i]));
    check_formula(*state, 4, &group);
  }
}

/* ---- Whole hunts */

static bool finds(Run *run, DimsatHunt hunt, DimsatEngine engine) {
  Report *report;
  bool found;
  run->settings.engine = engine;
  if (dimsat_hunt(run, &hunt, &found, &report)) fail_msg("%s: %s", hunt.claim, dimsat_message(run));
  dimsat_report_free(report);
  return found;
}

static void solving_agrees_with_enumerating(void **state) {
  static const char *const TERMS[] = {
      "vc",         "td_min", "rtd",    "targets / 3", "log2(targets)",
      "points - 1", "2",      "2 * vc", "rtd + 1",     "td_min ^ 2"};
  static const char *const RELATIONS[] = {"<=", "<", "!=", "="};
  static const char *const ROTATION[] = {"rotation"};
  Arena *arena = *state;
  Random random = {1};
  size_t found = 0, rounds = 120;
  for (size_t round = 0; round < rounds; round++) {
    const char *sides[2];
    for (size_t i = 0; i < 2; i++) {
      const char *left = TERMS[random_below(&random, LENGTH(TERMS))];
      const char *relation = RELATIONS[random_below(&random, LENGTH(RELATIONS))];
      sides[i] = arena_print(arena, "%s %s %s", left, relation,
                             TERMS[random_below(&random, LENGTH(TERMS))]);
    }
    DimsatHunt hunt = {.claim = arena_print(arena, "%s implies %s", sides[0], sides[1]),
                       .points = 3 + round % 2,
                       .invariant_under = ROTATION,
                       .invariant_count = round % 3 == 0};
    bool listed = finds(arena->run, hunt, DIMSAT_ENGINE_AUTO);
    if (finds(arena->run, hunt, DIMSAT_ENGINE_SAT) != listed) fail_msg("%s", hunt.claim);
    found += listed;
  }
  assert_in_range(found, 10, rounds - 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(the_census_has_the_known_counts), TEST(the_census_has_each_orbit_once),
      TEST(the_formula_matches_brute_force), TEST(solving_agrees_with_enumerating)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
