/* The small shared pieces of base/ and class/, each against its definition. */
#include "base/counting_sort.h"
#include "base/hash_index.h"
#include "base/linear.h"
#include "base/pace.h"
#include "base/subsets.h"
#include "class/centre.h"
#include "class/neighbours.h"
#include "class/sparse.h"
#include "tests/support/harness.h"

static void pacing_polls_once_for_each_share_of_work(void **state) {
  Run halted = run_child(((Arena *)*state)->run, 0);
  run_halt(&halted);
  const size_t costs[] = {1, 7, 1000, WORK_PER_POLL - 1, WORK_PER_POLL, 3 * WORK_PER_POLL + 1};
  for (size_t i = 0; i < LENGTH(costs); i++) {
    Pace pace = {0};
    size_t work = costs[i], interval = (WORK_PER_POLL + work - 1) / work;
    for (size_t step = 0; step < 3 * interval; step++) {
      bool passes = (step + 1) * work / WORK_PER_POLL > step * work / WORK_PER_POLL;
      assert_int_equal(pace_step(&halted, step, work) != DIMSAT_OK, passes);
      assert_int_equal(pace_spend(&pace, &halted, work) != DIMSAT_OK, (step + 1) % interval == 0);
    }
  }
}

static void counting_sort_is_stable(void **state) {
  (void)state;
  enum { ITEMS = 200, KEYS = 17 };
  Random random = {1};
  size_t key[ITEMS], sorted[ITEMS], room[KEYS];
  for (size_t i = 0; i < ITEMS; i++) key[i] = random_below(&random, KEYS);
  CountingSort sort = counting_sort_begin(room, KEYS);
  for (size_t i = 0; i < ITEMS; i++) counting_sort_count(sort, key[i]);
  assert_int_equal(counting_sort_arrange(sort), ITEMS);
  for (size_t i = 0; i < ITEMS; i++) sorted[counting_sort_place(sort, key[i])] = i;
  size_t place = 0;
  for (size_t k = 0; k < KEYS; k++) {
    for (size_t i = 0; i < ITEMS; i++)
      if (key[i] == k) assert_int_equal(sorted[place++], i);
    assert_int_equal(sort.next[k], place);
  }
}

static bool is_number(const void *key, size_t item) { return *(const size_t *)key == item; }

static void a_hash_index_survives_collisions(void **state) {
  enum { ITEMS = 100, HASHES = 3 };
  HashIndex index;
  assert_ok(hash_index_new(*state, ITEMS, &index));
  assert_false(hash_index_is_full(&index, ITEMS));
  /* The hashes point at the last slots, so the probes wrap round. */
  for (size_t i = 0; i < ITEMS; i++) hash_index_insert(&index, ~(i % HASHES), i);
  for (size_t i = 0; i < 2 * (size_t)ITEMS; i++) {
    size_t found = hash_slot_item(hash_index_probe(&index, ~(i % HASHES), is_number, &i));
    assert_true(found == (i < ITEMS ? i : NONE));
  }
}

static void subsets_come_once_each_and_in_order(void **state) {
  (void)state;
  const Word whole = 0x2d6;
  Word part = 0;
  for (Word expected = 1; expected <= whole; expected++) {
    if (expected & ~whole) continue;
    assert_true(subset_next_within(&part, whole));
    assert_int_equal(part, expected);
  }
  assert_false(subset_next_within(&part, whole));

  enum { POINTS = 7 };
  for (size_t size = 0; size <= POINTS; size++) {
    Word first = word_bit(size) - 1, set = first;
    size_t subsets = 1;
    for (Word expected = first + 1; expected < word_bit(POINTS); expected++) {
      if (word_count(expected) != size) continue;
      assert_true(subset_next_of_size(&set, POINTS));
      assert_int_equal(set, expected);
      subsets++;
    }
    assert_false(subset_next_of_size(&set, POINTS));
    assert_int_equal(set, first);

    size_t chosen[POINTS] = {0, 1, 2, 3, 4, 5, 6}, before[POINTS];
    for (size_t i = 1; i < subsets; i++) {
      memcpy(before, chosen, sizeof before);
      size_t changed = combination_next(chosen, size, POINTS);
      assert_true(changed < size);
      assert_memory_equal(before, chosen, changed * sizeof *chosen);
      assert_true(chosen[changed] > before[changed]);
      assert_true(chosen[size - 1] < POINTS);
      for (size_t j = 1; j < size; j++) assert_true(chosen[j - 1] < chosen[j]);
    }
    assert_true(combination_next(chosen, size, POINTS) == NONE);
  }
}

static void a_basis_has_the_dimension_of_the_span(void **state) {
  enum { WIDTH = 70, VECTORS = 9 };
  Arena *arena = *state;
  Random random = {2};
  for (size_t round = 0; round < 50; round++) {
    LinearBasis basis = linear_basis_empty(WIDTH);
    RowSet span = rowset_empty(WIDTH);
    assert_ok(rowset_add(arena, &span, (Word[]){0, 0}, NULL));
    for (size_t i = 0; i < VECTORS; i++) {
      Word *vector = NEW(arena, Word, words_for(WIDTH));
      vector[0] = random_word(&random) & 0x15;
      vector[1] = random_word(&random) & 0x23;
      for (size_t j = 0, count = span.rows.count; j < count; j++) {
        const Word *member = rows_at(&span.rows, j);
        Word sum[] = {member[0] ^ vector[0], member[1] ^ vector[1]};
        assert_ok(rowset_add(arena, &span, sum, NULL));
      }
      assert_ok(linear_basis_extend(arena, &basis, vector));
      assert_int_equal(word_bit(basis.rows.count), span.rows.count);
    }
    for (size_t i = 0; i < basis.rows.count; i++)
      assert_true(rowset_find(&span, rows_at(&basis.rows, i)) != NONE);
  }
}

static bool agrees(const Word *row, Example example) {
  return bit_get(row, example_point(example)) == example_label(example);
}

/* Compares each query of the space with a scan of the rows that fit the sample. */
static void expect_version_space(const SparseSpace *space, const Rows *rows, const Rows *columns,
                                 Sample sample, Example premise, Example conclusion) {
  size_t size = 0, ones = 0;
  bool fits = false, implies = true;
  for (size_t i = 0; i < rows->count; i++) {
    const Word *row = rows_at(rows, i);
    if (!sample_agrees(sample, row, rows->words)) continue;
    size++;
    ones += bit_get(row, example_point(premise));
    fits |= agrees(row, premise);
    implies &= !agrees(row, premise) || agrees(row, conclusion);
  }
  assert_int_equal(sparse_size(space), size);
  assert_int_equal(sparse_ones(space, columns, example_point(premise)), ones);
  assert_int_equal(sparse_fits(space, columns, premise), fits);
  assert_int_equal(sparse_implies(space, columns, premise, conclusion), implies);
  assert_int_equal(space->count != 0, size != 0);
  if (size) assert_int_equal(sparse_row(space, 0), rows_fit(rows, sample));
}

static void a_sparse_space_holds_the_rows_that_fit(void **state) {
  enum { POINTS = 12, EXAMPLES = 2 * POINTS };
  Arena *arena = *state;
  Random random = {3};
  for (size_t round = 0; round < 40; round++) {
    const Rows *rows = &class_random(arena, &random, POINTS, 1 + 8 * round, 0, 0.4)->targets;
    Rows columns;
    Sample sample;
    SparseSpace space, cautious = {0};
    assert_ok(rows_transpose(arena, rows, &columns));
    assert_ok(sample_new(arena, POINTS, &sample));
    assert_ok(sparse_from_bits(arena, rows_at(&columns, 0), columns.words, &cautious));
    assert_int_equal(sparse_size(&cautious), bits_count(rows_at(&columns, 0), columns.words));
    assert_ok(sparse_new(arena, &columns, &space));
    sparse_fill(&space, &columns);
    for (size_t x = 0; x < POINTS; x++) {
      Example example = example_of(x, random_below(&random, 2));
      Example other = (Example)random_below(&random, EXAMPLES);
      expect_version_space(&space, rows, &columns, sample, example, other);
      size_t size_before = sparse_size(&space);
      assert_ok(sparse_copy(arena, &space, &cautious));
      bool fits = sparse_keep_if_fits(&cautious, &columns, example, &cautious);
      sparse_keep(&space, &columns, example, &space);
      sample_add(sample, example);
      assert_int_equal(fits, space.count != 0);
      assert_int_equal(sparse_size(&cautious), fits ? sparse_size(&space) : size_before);
    }
  }
}

static void centres_follow_the_definition(void **state) {
  enum { POINTS = 4 };
  Random random = {4};
  size_t centres = 0;
  for (size_t round = 0; round < 2000; round++) {
    const Class *cls = class_random(*state, &random, POINTS, 1 + round % 9, round % 3, 0.5);
    Word support = random_below(&random, word_bit(POINTS));
    Word labels = random_word(&random) & support;
    size_t unfit = NONE;
    for (size_t x = POINTS; x--;) {
      Word flipped = labels ^ word_bit(x);
      if (bit_get(&support, x) && rows_fit(&cls->targets, (Sample){&support, &flipped}) == NONE)
        unfit = x;
    }
    Sample sample = {&support, &labels};
    bool centre = unfit == NONE && rows_fit(&cls->hypotheses, sample) == NONE;
    assert_true(rows_unfit_flip(&cls->targets, sample) == unfit);
    assert_int_equal(class_is_centre(cls, sample), centre);
    centres += centre;
  }
  assert_true(centres > 0);
}

static void neighbours_differ_on_one_point(void **state) {
  Random random = {5};
  for (size_t points = 3; points < 150; points += 13) {
    const Rows *rows = &class_random(*state, &random, points, 80, 0, 1.5 / (double)points)->targets;
    Neighbours graph;
    assert_ok(neighbours_of_rows(*state, rows, &graph));
    for (size_t a = 0; a < rows->count; a++)
      for (size_t b = 0; b < rows->count; b++) {
        size_t distance = 0, point = NONE, listed = 0;
        for (size_t x = 0; x < points; x++) {
          if (bit_get(rows_at(rows, a), x) == bit_get(rows_at(rows, b), x)) continue;
          distance++;
          point = x;
        }
        for (size_t i = graph.first[a]; i < graph.first[a + 1]; i++) listed += graph.rows[i] == b;
        assert_int_equal(listed, distance == 1);
        size_t found = neighbour_point(rows_at(rows, a), rows_at(rows, b), rows->words);
        assert_true(found == (distance == 1 ? point : NONE));
      }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(pacing_polls_once_for_each_share_of_work),
      TEST(counting_sort_is_stable),
      TEST(a_hash_index_survives_collisions),
      TEST(subsets_come_once_each_and_in_order),
      TEST(a_basis_has_the_dimension_of_the_span),
      TEST(a_sparse_space_holds_the_rows_that_fit),
      TEST(centres_follow_the_definition),
      TEST(neighbours_differ_on_one_point),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
