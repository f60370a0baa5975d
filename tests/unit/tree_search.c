/* However a search is paused, split or shared among threads, it meets each leaf exactly once. The
 * tree here has a leaf for each total labelling in which no two neighbouring points are both 1. */
#include "search/splitting.h"
#include "search/work_stealing.h"
#include "tests/support/harness.h"

enum { POINTS = 18, LABELLINGS = 1 << POINTS };

typedef struct {
  SearchProblem problem;
  atomic_uchar visits[LABELLINGS];
  atomic_size_t leaves;
  size_t enough;    /* the search is over at so many leaves */
  size_t fail_leaf; /* the rules fail at this leaf */
} LeafCount;

static Status start(SearchState *state) {
  state->own = state->problem->rules.shared;
  return DIMSAT_OK;
}

static Status step(SearchState *state, SearchLevel *level) {
  LeafCount *count = state->own;
  size_t point = state->depth;
  if (point == POINTS) {
    count->visits[*state->sample.labels]++;
    return count->leaves++ == count->fail_leaf ? DIMSAT_NO_MEMORY : DIMSAT_OK;
  }
  Example zero = example_of(point, false);
  Example one = example_of(point, true);
  if (point && bit_get(state->sample.labels, point - 1)) open_close(level->open, one);
  if (open_has(level->open, one))
    level->branch = (Branch){.example = one};
  else if (open_has(level->open, zero))
    level->branch = (Branch){.example = zero, .last = true};
  return DIMSAT_OK;
}

static bool is_over(const void *context) {
  const LeafCount *count = context;
  return count->leaves >= count->enough;
}

static LeafCount *new_count(Arena *arena, unsigned threads, SearchState *search) {
  LeafCount *count = NEW(arena, LeafCount, 1);
  count->problem = (SearchProblem){.points = POINTS,
                                   .rules = {.start = start, .step = step, .shared = count},
                                   .is_over = is_over,
                                   .context = count};
  count->enough = NONE;
  count->fail_leaf = NONE;
  arena->run->settings.threads = threads;
  assert_ok(search_open(arena->run, &count->problem, search));
  return count;
}

static void expect_each_leaf_once(const LeafCount *count) {
  for (Word labels = 0; labels < LABELLINGS; labels++)
    assert_int_equal(count->visits[labels], !(labels & labels >> 1));
}

static Status search_share(Arena *arena, SearchState *search, DimsatShard shard, Word *hash) {
  Cubes cubes;
  assert_ok(search_shard_cubes(search, arena, shard, &cubes, hash));
  return search_on_all_threads(search, cubes);
}

static void pauses_lose_nothing(void **state) {
  SearchState search;
  LeafCount *count = new_count(*state, 1, &search);
  assert_ok(search_enter(&search, (Cube){0}));
  size_t pauses = 0;
  for (; search.alive; pauses++) assert_ok(search_continue(&search, search.pace.work + 1000));
  assert_true(pauses > 100);
  expect_each_leaf_once(count);
  search_close(&search);
}

static void handed_over_cubes_make_up_the_rest(void **state) {
  Arena *arena = *state;
  SearchState search;
  LeafCount *count = new_count(arena, 1, &search);
  Cubes cubes = {0};
  assert_ok(PUSH(arena, cubes, (Cube){0}));
  for (size_t i = 0; i < cubes.count; i++) {
    assert_ok(search_enter(&search, cubes.at[i]));
    while (search.alive) {
      Cube cube;
      assert_ok(search_hand_over(&search, arena, &cube));
      if (cube.count) assert_ok(PUSH(arena, cubes, cube));
      assert_ok(search_continue(&search, search.pace.work + 2000));
    }
  }
  assert_true(cubes.count > 100);
  expect_each_leaf_once(count);
  search_close(&search);
}

static void shards_and_threads_part_the_leaves(void **state) {
  SearchState search;
  LeafCount *count = new_count(*state, 4, &search);
  Word hashes[3];
  for (size_t i = 0; i < LENGTH(hashes); i++) {
    size_t before = count->leaves;
    DimsatShard shard = {.index = i, .count = LENGTH(hashes)};
    assert_ok(search_share(*state, &search, shard, &hashes[i]));
    assert_true(count->leaves > before);
    assert_int_equal(hashes[i], hashes[0]);
  }
  expect_each_leaf_once(count);
  search_close(&search);
}

static void the_search_ends_when_it_is_over(void **state) {
  SearchState search;
  LeafCount *count = new_count(*state, 1, &search);
  count->enough = 100;
  assert_ok(search_share(*state, &search, (DimsatShard){0}, NULL));
  assert_int_equal(count->leaves, 100);
  search_close(&search);
}

static void one_failure_stops_all_threads(void **state) {
  SearchState search;
  LeafCount *count = new_count(*state, 4, &search);
  count->fail_leaf = 3000;
  assert_int_equal(search_share(*state, &search, (DimsatShard){0}, NULL), DIMSAT_NO_MEMORY);
  search_close(&search);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(pauses_lose_nothing), TEST(handed_over_cubes_make_up_the_rest),
      TEST(shards_and_threads_part_the_leaves), TEST(the_search_ends_when_it_is_over),
      TEST(one_failure_stops_all_threads)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
