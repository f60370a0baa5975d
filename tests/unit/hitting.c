/* The hitting-set solver and the certifier, against a trial of every subset. */
#include "search/hitting.h"
#include "search/certifier.h"
#include "tests/support/harness.h"

static bool hits_all(const Rows *sets, const Word *chosen) {
  for (size_t i = 0; i < sets->count; i++)
    if (!bits_meet(rows_at(sets, i), chosen, sets->words)) return false;
  return true;
}

/* The sets use `used` points, spread over the width. */
static size_t smallest_by_trial(const Rows *sets, size_t used) {
  size_t best = NONE;
  for (Word subset = 0; subset < word_bit(used); subset++) {
    Word chosen[4] = {0};
    for (size_t x = 0; x < used; x++) bit_put(chosen, x * (sets->width / used), subset >> x & 1);
    if (word_count(subset) < best && hits_all(sets, chosen)) best = word_count(subset);
  }
  return best;
}

static void matches_trial_of_every_subset(void **state) {
  Random random = {1};
  static const size_t WIDTHS[] = {12, 64, 100, 250};
  for (size_t round = 0; round < 120; round++) {
    Rows sets = rows_empty(WIDTHS[round % 4]);
    HittingSolver *hitting;
    assert_ok(hitting_new(*state, sets.width, &hitting));
    size_t used = 1 + random_below(&random, 12);
    double density = 0.2 + 0.6 * random_unit(&random);
    for (size_t batch = 0; batch < 3; batch++) {
      for (size_t i = random_below(&random, 2 + batch * batch * 80); i--;) {
        Word set[4] = {0};
        for (size_t x = 0; x < used; x++)
          bit_put(set, x * (sets.width / used), random_unit(&random) < density);
        if (bits_count(set, 4) < round % 5) continue;
        assert_ok(rows_push(*state, &sets, set));
        assert_ok(hitting_add(hitting, set));
      }
      Word chosen[4] = {0};
      size_t size, expected = smallest_by_trial(&sets, used);
      assert_ok(hitting_smallest(hitting, 0, chosen, &size));
      assert_int_equal(size, expected);
      for (size_t limit = 0; limit <= used; limit++) {
        bool found;
        assert_ok(hitting_within(hitting, limit, chosen, &found));
        assert_int_equal(found, limit >= expected);
        assert_true(!found || (hits_all(&sets, chosen) && bits_count(chosen, 4) <= limit));
      }
    }
  }
}

static void takes_thousands_of_points(void **state) {
  enum { POINTS = 4000 };
  HittingSolver *hitting;
  assert_ok(hitting_new(*state, POINTS, &hitting));
  Word set[POINTS / WORD_BITS + 1];
  for (size_t x = 0; x < POINTS; x += 2) {
    bits_clear(set, LENGTH(set));
    bit_set(set, x);
    bit_set(set, x + 1);
    assert_ok(hitting_add(hitting, set));
  }
  size_t size;
  assert_ok(hitting_smallest(hitting, 0, set, &size));
  assert_int_equal(size, POINTS / 2);
}

/* There are enough targets that the certifier starts without most of them. */
static void certificates_are_narrowest(void **state) {
  enum { POINTS = 13 };
  Arena *arena = *state;
  Random random = {2};
  const Rows *targets = &class_random(arena, &random, POINTS, 1500, 0, 0.5)->targets;
  ColumnMajor list;
  Certifier *certifier;
  Rows sets;
  assert_ok(column_major_from_rows(arena, targets, &list));
  assert_ok(certifier_new(arena, &list, POINTS, &certifier));
  assert_ok(rows_new(arena, POINTS, targets->count, &sets));
  for (size_t tested = 0; tested < 10;) {
    Word all = word_bit(POINTS) - 1, labels = random_word(&random) & all, support, ones;
    Sample sample = {&all, &labels}, certificate = {&support, &ones};
    if (rows_fit(targets, sample) != NONE) continue;
    uint64_t work = 0;
    assert_ok(certifier_find(certifier, sample, 0, certificate, &work));
    for (size_t i = 0; i < targets->count; i++) sets.bits[i] = targets->bits[i] ^ labels;
    assert_int_equal(word_count(support), smallest_by_trial(&sets, POINTS));
    assert_true(sample_within(certificate, sample, 1));
    assert_true(rows_fit(targets, certificate) == NONE);
    tested++;
  }
}

/* After some rounds the certifier goes over to reading columns. */
static void a_certifier_stays_right_as_it_is_used(void **state) {
  enum { POINTS = 70, WORDS = 2 };
  Arena *arena = *state;
  Random random = {3};
  const Rows *targets = &class_random(arena, &random, POINTS, 2500, 0, 0.5)->targets;
  ColumnMajor list;
  Certifier *certifier;
  HittingSolver *hitting;
  Sample sample, certificate;
  assert_ok(column_major_from_rows(arena, targets, &list));
  assert_ok(certifier_new(arena, &list, POINTS, &certifier));
  assert_ok(hitting_new(arena, POINTS, &hitting));
  assert_ok(sample_new(arena, POINTS, &sample));
  assert_ok(sample_new(arena, POINTS, &certificate));
  for (size_t round = 0; round < 60; round++) {
    for (size_t x = POINTS - 14; x < POINTS; x++)
      sample_add(sample, example_of(x, random_below(&random, 2)));
    if (rows_fit(targets, sample) != NONE) continue;
    Word smallest[WORDS];
    size_t breadth;
    hitting_clear(hitting);
    assert_ok(hitting_add_disagreements(hitting, targets, sample, NONE));
    assert_ok(hitting_smallest(hitting, 0, smallest, &breadth));
    assert_ok(certifier_find(certifier, sample, 0, certificate, &(uint64_t){0}));
    assert_int_equal(sample_breadth(certificate, WORDS), breadth);
    assert_true(rows_fit(targets, certificate) == NONE);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(matches_trial_of_every_subset), TEST(takes_thousands_of_points),
      TEST(certificates_are_narrowest), TEST(a_certifier_stays_right_as_it_is_used)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
