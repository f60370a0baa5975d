/* Each pruning rule, the second search for sph, threads and shards leave every value as it is. */
#include "class/symmetry.h"
#include "measures/analysis.h"
#include "measures/consistency/witnesses.h"
#include "tests/support/brute.h"
#include "tests/support/harness.h"

typedef Status (*Search)(Run *, Quest *);
static const Search SEARCHES[] = {quest_sph, quest_sdim, quest_cdim};
static const char *const NAMES[] = {"sph", "sdim", "cdim"};
static const unsigned RULES[] = {RULE_ORBITS, RULE_IMAGES, RULE_COUNTING, RULE_SUPPORT,
                                 RULE_BLOCKING};

static Status check_sample(void *context, Sample sample, Sample certificate) {
  const Class *cls = context;
  assert_false(class_h_fits(cls, sample));
  assert_true(sample_within(certificate, sample, cls->words));
  assert_int_equal(rows_fit(&cls->targets, certificate), NONE);
  return DIMSAT_OK;
}

static Quest quest_for(Arena *arena, const Class *cls) {
  Symmetry *symmetry = NEW(arena, Symmetry, 1);
  assert_ok(symmetry_find(arena, cls, 0, symmetry));
  return (Quest){.cls = cls,
                 .group = &symmetry->group,
                 .ceiling = NONE,
                 .improve = check_sample,
                 .context = (void *)cls};
}

static size_t value_of_quest(Arena *arena, Search search, Quest quest, unsigned threads) {
  Run run = run_child(arena->run, 0);
  run.settings.threads = threads;
  assert_ok(search(&run, &quest));
  return quest.best;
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
    Quest quest = quest_for(*state, cls);
    for (size_t s = 0; s < LENGTH(SEARCHES); s++) {
      quest.rules_off = 0;
      size_t value = value_of_quest(*state, SEARCHES[s], quest, 1);
      if (cls->points <= 10) assert_int_equal(value, brute_measure(cls, NAMES[s]));
      for (size_t r = 0; r < LENGTH(RULES); r++) {
        /* Without blocking, every labelling is visited. */
        if (RULES[r] == RULE_BLOCKING && cls->points > 14) continue;
        quest.rules_off = RULES[r];
        assert_int_equal(value_of_quest(*state, SEARCHES[s], quest, 2), value);
      }
    }
  }
}

static void picking_witnesses_finds_the_same_spheres(void **state) {
  Random random = {7};
  size_t compared = 0;
  for (size_t round = 0; round < 120; round++) {
    const Class *cls = some_class(*state, &random, 8 + round % 13, round);
    if (class_h_is_everything(cls) || cls->targets.count > 30) continue;
    Quest quest = quest_for(*state, cls);
    size_t value = value_of_quest(*state, quest_sph, quest, 1), shared = 0;
    quest.best = MAX(3, value - MIN(value, 1 + round % 3));
    assert_int_equal(value_of_quest(*state, witnesses_search, quest, 2), MAX(3, value));
    for (quest.shards = 3; quest.shard < 3; quest.shard++) {
      size_t share = value_of_quest(*state, witnesses_search, quest, 1);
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
    const Class *cls = round % 2 ? class_random_symmetric(*state, &random, 22, 40, 6, 0.3)
                                 : class_random(*state, &random, round ? 20 : 70, round ? 200 : 18,
                                                round ? 30 : 0, 0.35);
    Quest quest = quest_for(*state, cls);
    for (size_t s = 0; s < LENGTH(SEARCHES); s++) {
      size_t value = value_of_quest(*state, SEARCHES[s], quest, 1), shared = 0;
      assert_int_equal(value_of_quest(*state, SEARCHES[s], quest, 5), value);
      Word hash = 0;
      for (size_t shard = 0; shard < 3; shard++) {
        Quest part = quest;
        part.shard = shard, part.shards = 3;
        Run run = run_child(((Arena *)*state)->run, 0);
        run.settings.threads = 1 + (unsigned)shard;
        assert_ok(SEARCHES[s](&run, &part));
        assert_true(part.split_hash && (!shard || part.split_hash == hash));
        hash = part.split_hash;
        shared = MAX(shared, part.best);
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
    for (size_t s = 0; s < LENGTH(NAMES); s++) {
      int64_t expected = MAX(2, brute_measure(small, NAMES[s]));
      /* The measures merge twins on the strength of this very fact. The bare searches do not. */
      assert_int_equal(value_of_quest(*state, SEARCHES[s], quest_for(*state, disguised), 1),
                       expected);
      assert_int_equal(measured(*state, disguised, NAMES[s]), expected);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(no_rule_changes_a_value), TEST(picking_witnesses_finds_the_same_spheres),
      TEST(threads_and_shards_agree), TEST(copies_of_a_point_pass_the_word_size)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
