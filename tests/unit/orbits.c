/* Orbits and stabiliser chains, against the list of all the elements of small groups. */
#include "class/listing.h"
#include "class/orbit.h"
#include "class/stabiliser_chain.h"
#include "tests/support/harness.h"

enum { POINTS = 5, DEGREE = 2 * POINTS, ROUNDS = 40 };

static Group random_group(Arena *arena, Random *random) {
  Group group = group_trivial(POINTS);
  for (size_t count = random_below(random, 3); count; count--) {
    size_t order[POINTS];
    Example permutation[DEGREE];
    random_order(random, order, POINTS);
    for (size_t x = 0; x < POINTS; x++) {
      permutation[2 * x] = example_of(order[x], !random_below(random, 4));
      permutation[2 * x + 1] = permutation[2 * x] ^ 1;
    }
    assert_ok(group_add(arena, &group, permutation));
  }
  return group;
}

static bool is_listed(const Group *elements, const Example *permutation) {
  for (size_t g = 0; g < elements->count; g++)
    if (!memcmp(group_at(elements, g), permutation, DEGREE * sizeof *permutation)) return true;
  return false;
}

static Group all_elements(Arena *arena, const Group *group) {
  Group elements = group_trivial(POINTS);
  Example product[DEGREE];
  permutation_identity(product, DEGREE);
  assert_ok(group_add(arena, &elements, product));
  for (size_t i = 0; i < elements.count; i++)
    for (size_t g = 0; g < group->count; g++) {
      permutation_product(group_at(&elements, i), group_at(group, g), DEGREE, product);
      if (!is_listed(&elements, product)) assert_ok(group_add(arena, &elements, product));
    }
  return elements;
}

/* The set must be the images of its first row under all the elements. */
static void expect_orbit(Arena *arena, const Group *elements, GroupAction *action,
                         const RowSet *set) {
  RowSet images = rowset_empty(set->rows.width);
  for (size_t g = 0; g < elements->count; g++) {
    Word image[2];
    action(group_at(elements, g), set->rows.bits, POINTS, image);
    assert_true(rowset_find(set, image) != NONE);
    assert_ok(rowset_add(arena, &images, image, NULL));
  }
  assert_int_equal(set->rows.count, images.rows.count);
}

static void a_closure_is_the_set_of_images(void **state) {
  Arena *arena = *state;
  Random random = {1};
  for (size_t round = 0; round < ROUNDS; round++) {
    Group group = random_group(arena, &random), elements = all_elements(arena, &group);
    Word support = random_below(&random, word_bit(POINTS)), ones = random_word(&random) & support;
    RowSet samples = rowset_empty(2 * (size_t)WORD_BITS), examples = samples, capped = samples;
    assert_ok(rowset_add(arena, &samples, (Word[]){support, ones}, NULL));
    assert_ok(rowset_add(arena, &capped, (Word[]){support, ones}, NULL));
    assert_ok(rowset_add(arena, &examples, (Word[]){support & ~ones, ones}, NULL));
    assert_ok(orbits_close(arena, &group, permute_sample_row, &samples, 0, NONE));
    assert_ok(orbits_close(arena, &group, permute_sample_row, &capped, 0, 3));
    assert_ok(orbits_close(arena, &group, permute_examples, &examples, 0, NONE));
    expect_orbit(arena, &elements, permute_sample_row, &samples);
    expect_orbit(arena, &elements, permute_examples, &examples);
    assert_int_equal(examples.rows.count, samples.rows.count);
    assert_int_equal(capped.rows.count, MIN(3, samples.rows.count));
  }
}

static void a_walk_says_how_each_member_is_reached(void **state) {
  Arena *arena = *state;
  Random random = {2};
  for (size_t round = 0; round < ROUNDS; round++) {
    Group group = random_group(arena, &random), elements = all_elements(arena, &group);
    RowSet set = rowset_empty(POINTS);
    assert_ok(rowset_add(arena, &set, (Word[]){random_below(&random, word_bit(POINTS))}, NULL));
    OrbitWalk walk = {
        .scratch = arena, .group = &group, .set = &set, .set_arena = arena, .limit = NONE};
    assert_ok(orbit_walk(&walk, 0));
    expect_orbit(arena, &elements, permute_row, &set);
    assert_int_equal(walk.members.count, set.rows.count);
    for (size_t i = 1; i < walk.members.count; i++) {
      OrbitMember member = walk.members.at[i];
      Word image;
      permute_row(group_at(&group, member.generator), &set.rows.bits[member.from], POINTS, &image);
      assert_int_equal(image, set.rows.bits[member.row]);
      assert_true(member.from < member.row);
    }
    assert_ok(orbit_walk(&walk, set.rows.count - 1));
    assert_int_equal(walk.members.count, 0);
  }
}

static void a_closed_listing_gives_each_orbit_its_least_size(void **state) {
  enum { SEEDS = 4 };
  Arena *arena = *state;
  Random random = {4};
  for (size_t round = 0; round < ROUNDS; round++) {
    Group group = random_group(arena, &random), elements = all_elements(arena, &group);
    Listing listing = listing_empty(arena, POINTS, true);
    uint32_t expected[1 << POINTS] = {0}; /* by row; 0 if it is in no orbit */
    for (size_t i = 0; i < SEEDS; i++) {
      Word seed = random_below(&random, word_bit(POINTS)), image;
      listing.size = 1 + (uint32_t)random_below(&random, 9);
      assert_ok(listing_add(&listing, &seed, NULL));
      for (size_t g = 0; g < elements.count; g++) {
        permute_row(group_at(&elements, g), &seed, POINTS, &image);
        if (!expected[image] || listing.size < expected[image]) expected[image] = listing.size;
      }
    }
    assert_ok(listing_close(&listing, &group, 0));
    for (Word row = 0; row < LENGTH(expected); row++) {
      size_t index = rowset_find(&listing.set, &row);
      assert_int_equal(index == NONE ? 0 : listing.sizes.at[index], expected[row]);
    }
  }
}

static bool fixes_path(const Example *permutation, const Example *path, size_t depth,
                       ChainFixes fixes) {
  Example ignored = fixes == FIX_POINTS ? 1 : 0;
  for (size_t i = 0; i < depth; i++)
    if ((permutation[path[i]] | ignored) != (path[i] | ignored)) return false;
  return true;
}

/* Returns whether the orbits are those of the whole stabiliser. */
static bool expect_stabiliser(StabiliserChain *chain, const Group *elements, const Example *path,
                              size_t depth, ChainFixes fixes) {
  const Group *group;
  const Example *least;
  assert_ok(stabiliser_chain_group(chain, depth, &group));
  assert_ok(stabiliser_chain_orbits(chain, depth, &least));
  assert_int_equal(least != NULL, group->count != 0);
  for (size_t g = 0; g < group->count; g++) {
    assert_true(is_listed(elements, group_at(group, g)));
    assert_true(fixes_path(group_at(group, g), path, depth, fixes));
  }
  bool whole = true;
  for (Example e = 0; e < DEGREE; e++) {
    Example expected = e, found = least ? least[e] : e;
    for (size_t g = 0; g < elements->count; g++)
      if (fixes_path(group_at(elements, g), path, depth, fixes))
        expected = MIN(expected, group_at(elements, g)[e]);
    assert_true(found >= expected);
    whole &= found == expected;
  }
  return whole;
}

/* A chain that has seen nothing but the path must give the same generators. */
static void expect_no_history(Arena *arena, StabiliserChain *chain, const Group *root,
                              const Example *path, size_t depth, ChainFixes fixes) {
  StabiliserChain *fresh;
  const Group *expected, *found;
  assert_ok(stabiliser_chain_new(arena, root, fixes, POINTS, &fresh));
  for (size_t i = 0; i < depth; i++) stabiliser_chain_decide(fresh, i, path[i]);
  assert_ok(stabiliser_chain_group(fresh, depth, &expected));
  assert_ok(stabiliser_chain_group(chain, depth, &found));
  assert_int_equal(found->count, expected->count);
  if (found->count)
    assert_memory_equal(found->images, expected->images, found->count * DEGREE * sizeof(Example));
}

static void a_chain_follows_the_decisions(void **state) {
  Arena *arena = *state;
  Random random = {3};
  size_t asked = 0, whole = 0;
  for (size_t round = 0; round < ROUNDS; round++) {
    Group group = random_group(arena, &random), elements = all_elements(arena, &group);
    ChainFixes fixes = round % 2 ? FIX_POINTS : FIX_EXAMPLES;
    StabiliserChain *chain;
    assert_ok(stabiliser_chain_new(arena, NULL, fixes, POINTS, &chain));
    stabiliser_chain_reset(chain, &group);
    Example path[POINTS];
    for (size_t step = 0, depth = 0; step < 30; step++) {
      if (depth == POINTS || !random_below(&random, 3))
        depth = random_below(&random, depth + 1) / 2;
      path[depth] = (Example)random_below(&random, DEGREE);
      stabiliser_chain_decide(chain, depth, path[depth]);
      depth++;
      if (random_below(&random, 2)) continue;
      size_t at = random_below(&random, depth + 1);
      asked++;
      whole += expect_stabiliser(chain, &elements, path, at, fixes);
      expect_no_history(arena, chain, &group, path, at, fixes);
    }
  }
  assert_true(100 * whole >= 98 * asked);
}

static void a_chain_is_trivial_below_its_deepest_group(void **state) {
  Group flip_last = group_trivial(POINTS);
  assert_ok(group_add(*state, &flip_last, (Example[]){0, 1, 2, 3, 4, 5, 6, 7, 9, 8}));
  StabiliserChain *chain;
  assert_ok(stabiliser_chain_new(*state, &flip_last, FIX_EXAMPLES, 2, &chain));
  for (size_t depth = 0; depth < POINTS; depth++) {
    const Group *group;
    assert_ok(stabiliser_chain_group(chain, depth, &group));
    assert_int_equal(group->count, depth <= 2);
    stabiliser_chain_decide(chain, depth, example_of(depth, true));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_closure_is_the_set_of_images),
      TEST(a_walk_says_how_each_member_is_reached),
      TEST(a_closed_listing_gives_each_orbit_its_least_size),
      TEST(a_chain_follows_the_decisions),
      TEST(a_chain_is_trivial_below_its_deepest_group),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
