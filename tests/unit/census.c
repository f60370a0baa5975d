/* The lists of small classes, against published counts and brute force. */
#include "tests/support/harness.h"

#include "hunt/census.h"

static SmallClasses whole_census(Arena *arena, CensusKind kind) {
  ClassCensus *census;
  SmallClasses list = {0};
  assert_ok(census_new(arena, kind, &census));
  for (size_t targets = 1; targets <= word_bit(kind.points); targets++)
    assert_ok(census_list(census, targets, &list));
  return list;
}

/* OEIS A000616, less the empty class. */
static void the_census_has_the_known_counts(void **state) {
  static const size_t COUNTS[] = {2, 5, 21, 401, 1228157};
  for (size_t points = 1; points <= CENSUS_POINTS; points++) {
    SmallClasses list = whole_census(*state, (CensusKind){.points = points, .up_to_flips = true});
    assert_int_equal(list.count, COUNTS[points - 1]);
    for (size_t i = 1; i < list.count; i++)
      if (word_count(list.at[i - 1].targets) > word_count(list.at[i].targets)) fail();
  }
}

/* OEIS A003180, less the empty class. */
static void without_flips_too(void **state) {
  static const size_t COUNTS[] = {3, 11, 79, 3983};
  for (size_t points = 1; points <= LENGTH(COUNTS); points++)
    assert_int_equal(whole_census(*state, (CensusKind){.points = points}).count,
                     COUNTS[points - 1]);
}

static Word image_of(Word mask, const size_t *order, Word flips, size_t points) {
  Word image = 0;
  FOR_EACH_BIT (row, &mask, 1) {
    Word moved = flips;
    for (size_t x = 0; x < points; x++) moved ^= (Word)bit_get(&(Word){row}, x) << order[x];
    image |= word_bit(moved);
  }
  return image;
}

/* The pairs with so many targets, each as a row of two words. */
static RowSet listed_pairs(Arena *arena, ClassCensus *census, size_t targets) {
  SmallClasses list = {0};
  RowSet listed = rowset_empty(2 * WORD_BITS);
  assert_ok(census_list(census, targets, &list));
  for (size_t i = 0; i < list.count; i++)
    if (rowset_add(arena, &listed, (Word[]){list.at[i].targets, list.at[i].others}, NULL)) fail();
  assert_int_equal(listed.rows.count, list.count);
  return listed;
}

/* Of the images of a random pair under all the maps, exactly one is listed. */
static void check_orbits(Arena *arena, CensusKind kind, size_t most_targets) {
  size_t points = kind.points;
  Word all_rows = word_bit(word_bit(points)) - 1;
  ClassCensus *census;
  assert_ok(census_new(arena, kind, &census));
  Random random = {points};
  for (size_t round = 0; round < 12; round++) {
    Word targets = (random_word(&random) & all_rows) | 2;
    while (word_count(targets) > most_targets)
      bit_clear(&targets, random_below(&random, word_bit(points)));
    Word others = kind.pairs ? random_word(&random) & all_rows & ~targets : 0;
    RowSet listed = listed_pairs(arena, census, word_count(targets));
    size_t order[CENSUS_POINTS];
    size_t found = NONE;
    for (size_t attempt = 0; attempt < 1200; attempt++) {
      random_order(&random, order, points);
      for (Word flips = 0; flips < (kind.up_to_flips ? word_bit(points) : 1); flips++) {
        Word image[] = {image_of(targets, order, flips, points),
                        image_of(others, order, flips, points)};
        size_t index = rowset_find(&listed, image);
        if (index != NONE && found != NONE && index != found) fail();
        if (index != NONE) found = index;
      }
    }
    assert_true(found != NONE);
  }
}

static void the_census_has_each_orbit_once(void **state) {
  check_orbits(*state, (CensusKind){.points = 5, .up_to_flips = true}, NONE);
  check_orbits(*state, (CensusKind){.points = 4, .pairs = true, .up_to_flips = true}, NONE);
  check_orbits(*state, (CensusKind){.points = 2, .pairs = true, .up_to_flips = true}, NONE);
  check_orbits(*state, (CensusKind){.points = 5}, 7);
  check_orbits(*state, (CensusKind){.points = 3, .pairs = true}, NONE);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(the_census_has_the_known_counts), TEST(without_flips_too),
                                     TEST(the_census_has_each_orbit_once)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
