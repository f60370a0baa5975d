/* Each pruning rule, the second search for sph, threads and shards leave every value as it is. */
#include "class/symmetry.h"
#include "measures/consistency/outside.h"
#include "measures/consistency/witness_first.h"
#include "tests/support/brute.h"
#include "tests/support/harness.h"

typedef struct {
  const Measure *measure;
  ConsistencySearch *search;
} BareSearch;

static const BareSearch SEARCHES[] = {
    {&SPH, search_sph}, {&SDIM, search_sdim}, {&CDIM, search_cdim}};
static const BareSearch BY_SPHERE_TREE = {&SPH, search_sph};
static const BareSearch WITNESS_FIRST = {&SPH, witness_first_search};
static const unsigned RULES[] = {RULE_ORBITS, RULE_IMAGES, RULE_COUNTING, RULE_SUPPORT,
                                 RULE_BLOCKING};

/* With all its symmetries, however small the class, and no sweep to take the tree's place. */
static ConsistencyTask task_for(Arena *arena, const Class *cls) {
  SymmetryGroup *symmetry = NEW(arena, SymmetryGroup, 1);
  assert_ok(symmetry_find(arena, cls, 0, symmetry));
  return (ConsistencyTask){.cls = cls, .group = &symmetry->group, .rules_off = RULE_STRUCTURE};
}

static void check_witness(const Class *cls, const Witness *witness, size_t value) {
  Sample certificate = outside_certificate(witness);
  assert_false(class_h_fits(cls, witness->sample));
  assert_true(sample_within(certificate, witness->sample, cls->words));
  assert_int_equal(rows_fit(&cls->targets, certificate), NONE);
  assert_int_equal(sample_breadth(certificate, cls->words), value);
}

/* The larger of `floor` and the value. The search has no ceiling, so it runs to its end. */
static size_t value_above(Arena *arena, BareSearch bare, ConsistencyTask *task, size_t floor,
                          unsigned threads) {
  Run run = run_child(arena->run, 0);
  run.settings.threads = threads;
  Analysis analysis = analysis_open(&run, task->cls);
  Result *result = analysis_result(&analysis, bare.measure);
  Incumbent incumbent;
  incumbent_open_for_witness(&incumbent, &analysis, (Goal){(int64_t)floor, INT64_MAX}, result);
  incumbent.ceiling = NONE;
  task->incumbent = &incumbent;
  assert_ok(bare.search(&run, task));
  task->incumbent = NULL;
  size_t value = incumbent_best(&incumbent);
  if (value > floor) check_witness(task->cls, &result->witness, value);
  analysis_close(&analysis);
  return value;
}

static size_t value_by(Arena *arena, BareSearch bare, ConsistencyTask task, unsigned threads) {
  return value_above(arena, bare, &task, 0, threads);
}

/* A product with a small class has a large group. */
static const Class *doubled(Arena *arena, const Class *half) {
  Rows rows = rows_empty(2 * half->points);
  size_t targets = 0;
  for (size_t i = 0; i < half->hypotheses.count; i++) {
    for (size_t j = 0; j <= i; j++) {
      Word a = half->hypotheses.bits[i], b = half->hypotheses.bits[j];
      assert_ok(rows_push(arena, &rows, &(Word){a | b << half->points}));
      if (j < i) assert_ok(rows_push(arena, &rows, &(Word){b | a << half->points}));
    }
    if (i < half->targets.count) targets = rows.count;
  }
  Class *cls = NEW(arena, Class, 1);
  *cls = class_view(&rows, targets, false);
  return cls;
}

static const Class *some_class(Arena *arena, Random *random, size_t points, size_t round) {
  double density = 0.15 + 0.35 * random_unit(random);
  size_t seeds = 2 + random_below(random, 8),
         others = round % 2 ? random_below(random, 2 * seeds) : 0;
  switch (round % 3) {
  case 0: return class_random(arena, random, points, 5 * seeds, 5 * others, density);
  case 1: return class_random_symmetric(arena, random, points, seeds, others, density);
  default:
    return class_disguised(
        arena, random,
        doubled(arena, class_random_symmetric(arena, random, points / 2, 1 + seeds / 8,
                                              others > seeds, density)));
  }
}

static void no_rule_changes_a_value(void **state) {
  Random random = {6};
  for (size_t round = 0; round < 78; round++) {
    const Class *cls = some_class(*state, &random, 8 + round % 13, round);
    if (class_h_is_everything(cls)) continue;
    ConsistencyTask task = task_for(*state, cls);
    for (size_t s = 0; s < LENGTH(SEARCHES); s++) {
      task.rules_off = 0;
      size_t value = value_by(*state, SEARCHES[s], task, 1);
      if (cls->points <= 10) assert_int_equal(value, brute_measure(cls, SEARCHES[s].measure->name));
      for (size_t r = 0; r < LENGTH(RULES); r++) {
        /* Without blocking, every labelling is visited. */
        if (RULES[r] == RULE_BLOCKING && cls->points > 14) continue;
        task.rules_off = RULES[r] | RULE_STRUCTURE;
        assert_int_equal(value_by(*state, SEARCHES[s], task, 2), value);
      }
    }
  }
}

/* Most of a linear code, so that the rank is small and the value often reaches its bound. */
static void the_rank_changes_no_value(void **state) {
  Random random = {11};
  for (size_t round = 0; round < 4; round++) {
    const Rows *generators = &class_random(*state, &random, 22, 7, 0, 0.5)->targets;
    RowSet code = rowset_empty(generators->width);
    for (Word choice = round % 2 * 20; choice < word_bit(generators->count); choice++) {
      Word row = 0;
      FOR_EACH_BIT (i, &choice, 1) row ^= generators->bits[i];
      assert_ok(rowset_add(*state, &code, &row, NULL));
    }
    Class cls = class_view(&code.rows, code.rows.count - round / 2, false);
    Group trivial = group_trivial(cls.points);
    ConsistencyTask task = {.cls = &cls, .group = &trivial, .rules_off = RULE_STRUCTURE};
    size_t value = value_by(*state, BY_SPHERE_TREE, task, 1);
    task.rules_off = 0;
    assert_int_equal(value_by(*state, BY_SPHERE_TREE, task, 1), value);
  }
}

static Status accept_leaf(void *task, Run *run, Sample sample, Sample certificate) {
  (void)run;
  return incumbent_offer_certified(((ConsistencyTask *)task)->incumbent, sample, certificate);
}

/* With a referee, sdim goes through all minimal samples. */
static void extending_centres_finds_the_same_sdim(void **state) {
  static const BareSearch BY_SDIM = {&SDIM, search_sdim};
  Random random = {10};
  for (size_t round = 0; round < 100; round++) {
    bool is_wide = round % 10 == 0;
    size_t points = is_wide ? 66 : 6 + round % 8;
    size_t targets = 2 + random_below(&random, is_wide ? 3 : 40);
    size_t others = random_below(&random, is_wide ? 20 : 600);
    const Class *cls = (round % 3 ? class_random : class_random_symmetric)(
        *state, &random, points, round % 3 ? targets : 1, others / (round % 3 ? 1 : 20), 0.35);
    if (class_h_is_everything(cls)) continue;
    ConsistencyTask task = task_for(*state, cls);
    size_t value = value_by(*state, BY_SDIM, task, 2);
    task.referee = accept_leaf;
    task.referee_context = &task;
    assert_int_equal(value_above(*state, BY_SDIM, &task, 0, 1), value);
  }
}

static void picking_witnesses_finds_the_same_spheres(void **state) {
  Random random = {7};
  size_t compared = 0;
  for (size_t round = 0; round < 120; round++) {
    const Class *cls = some_class(*state, &random, 8 + round % 13, round);
    if (class_h_is_everything(cls) || cls->targets.count > 30) continue;
    ConsistencyTask task = task_for(*state, cls);
    size_t value = value_by(*state, BY_SPHERE_TREE, task, 1), shared = 0;
    size_t below = value - MIN(value, 1 + round % 3);
    size_t floor = MAX(3, below);
    assert_int_equal(value_above(*state, WITNESS_FIRST, &task, floor, 2), MAX(3, value));
    for (size_t shard = 0; shard < 3; shard++) {
      task.shard = (DimsatShard){.index = shard, .count = 3};
      size_t share = value_above(*state, WITNESS_FIRST, &task, floor, 1);
      shared = MAX(shared, share);
    }
    assert_int_equal(shared, MAX(3, value));
    compared += value > 3;
  }
  assert_true(compared > 20);
}

/* Large enough that the search goes on after its first, single-threaded part. */
static void threads_and_shards_agree(void **state) {
  Random random = {8};
  size_t split = 0;
  for (size_t round = 0; round < 6; round++) {
    const Class *cls = round % 2 ? class_random_symmetric(*state, &random, 24, 40, 6, 0.3)
                                 : class_random(*state, &random, round ? 23 : 70, round ? 200 : 18,
                                                round ? 30 : 0, 0.35);
    ConsistencyTask task = task_for(*state, cls);
    for (size_t s = 0; s < LENGTH(SEARCHES); s++) {
      size_t value = value_by(*state, SEARCHES[s], task, 1), shared = 0;
      assert_int_equal(value_by(*state, SEARCHES[s], task, 5), value);
      Word hash = 0;
      for (size_t shard = 0; shard < 3; shard++) {
        ConsistencyTask part = task;
        part.shard = (DimsatShard){.index = shard, .count = 3};
        size_t share = value_above(*state, SEARCHES[s], &part, 0, 1 + (unsigned)shard);
        assert_true(part.split_hash && (!shard || part.split_hash == hash));
        hash = part.split_hash;
        shared = MAX(shared, share);
      }
      assert_int_equal(shared, value);
      split += hash > UINT32_MAX;
    }
  }
  assert_true(split >= 6);
}

static int64_t measured(Arena *arena, const Class *cls, const char *measure) {
  Analysis analysis = analysis_open(arena->run, cls);
  DimsatBounds bounds;
  assert_ok(dimsat_measure(&analysis, measure, &bounds));
  analysis_close(&analysis);
  return bounds.lower.numerator;
}

static void copies_of_a_point_pass_the_word_size(void **state) {
  Random random = {9};
  for (size_t round = 0; round < 24; round++) {
    const Class *small = class_random(*state, &random, 3 + round % 5, 4 + round, 0, 0.4);
    Word varying = 0;
    for (size_t i = 0; i < small->targets.count; i++)
      varying |= small->targets.bits[i] ^ small->targets.bits[0];
    Rows rows;
    assert_ok(rows_new(*state, 65 + 30 * (round % 4), small->targets.count, &rows));
    for (size_t i = 0; i < rows.count; i++)
      for (size_t x = 0; x < rows.width; x++)
        bit_put(rows_at(&rows, i), x,
                bit_get(&small->targets.bits[i], x < small->points ? x : word_first(varying)));
    Class wide = class_view(&rows, rows.count, false);
    const Class *disguised = class_disguised(*state, &random, &wide);
    for (size_t s = 0; s < LENGTH(SEARCHES); s++) {
      int64_t expected = MAX(2, brute_measure(small, SEARCHES[s].measure->name));
      /* The measures merge twins on the strength of this very fact. The bare searches do not. */
      assert_int_equal(value_by(*state, SEARCHES[s], task_for(*state, disguised), 1), expected);
      assert_int_equal(measured(*state, disguised, SEARCHES[s].measure->name), expected);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(no_rule_changes_a_value),
                                     TEST(the_rank_changes_no_value),
                                     TEST(extending_centres_finds_the_same_sdim),
                                     TEST(picking_witnesses_finds_the_same_spheres),
                                     TEST(threads_and_shards_agree),
                                     TEST(copies_of_a_point_pass_the_word_size)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
