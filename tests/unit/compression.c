/* The sample compression sizes. every_measure.c and proofs.c test them too, on fewer cases. */
#include "measures/compression/scheme.h"
#include "tests/support/brute.h"
#include "tests/support/proofs.h"

static bool is_compression(const Measure *measure) {
  return measure->group == MEASURES_OF_COMPRESSION;
}

static void compare_value(Arena *arena, const Class *cls, const char *name, const char *expected) {
  Analysis analysis = analysis_open(arena->run, cls);
  const Result *result = analysis_result(&analysis, computed(&analysis, name).measure);
  assert_string_equal(value_as_text(arena, result->lower), expected);
  assert_string_equal(value_as_text(arena, result->upper), expected);
  assert_true(result->witness.decoder || cls->targets.count == 1);
  analysis_close(&analysis);
}

static void values_are_those_of_the_whole_table(void **state) {
  MeasureList sizes = measures_where(is_compression);
  assert_int_equal(sizes.count, 8);
  for (size_t i = 0; i < sizes.count; i++)
    for_all_small_cases(*state, sizes.at[i]->name, compare_value);
}

/* ---- The definition, for a decoder */

static bool some_row_agrees(const Rows *rows, SmallSample sample) {
  return rows_fit(rows, (Sample){&sample.support, &sample.labels}) != NONE;
}

static const DecoderEntry *chosen_for(const Decoder *decoder, SmallSample sample) {
  for (size_t i = 0; i < decoder->choices.count; i++) {
    KeyChoice choice = decoder->choices.at[i];
    if (choice.sample.support == sample.support && choice.sample.labels == sample.labels)
      return &decoder->entries.at[choice.entry];
  }
  return NULL;
}

static bool covers(const DecoderEntry *entry, SmallSample sample) {
  return !(entry->points & ~sample.support) && small_sample_agrees(sample, entry->output);
}

static bool is_compressed(SchemeKind kind, const Decoder *decoder, SmallSample sample) {
  if (!kind.stable) {
    for (size_t i = 0; i < decoder->entries.count; i++)
      if (covers(&decoder->entries.at[i], sample)) return true;
    return false;
  }
  const DecoderEntry *key = chosen_for(decoder, sample);
  if (!key || !covers(key, sample)) return false;
  for (Word between = 0; between < sample.support; between++) {
    if (between & ~sample.support || key->points & ~between) continue;
    const DecoderEntry *other = chosen_for(decoder, small_sample(between, sample.labels));
    if (!other || other->output != key->output) return false;
  }
  return true;
}

static bool is_scheme(const Class *cls, SchemeKind kind, const Decoder *decoder) {
  Word domain = word_bit(cls->points) - 1;
  for (size_t i = 0; i < decoder->entries.count; i++) {
    DecoderEntry entry = decoder->entries.at[i];
    if (kind.proper && !some_row_agrees(&cls->hypotheses, (SmallSample){domain, entry.output}))
      return false;
    for (size_t j = 0; j < i; j++) {
      DecoderEntry other = decoder->entries.at[j];
      bool labels_differ = kind.labelled && (other.output ^ entry.output) & entry.points;
      if (other.points == entry.points && !labels_differ) return false;
    }
  }
  for (Word support = 0; support <= domain; support++)
    for (size_t c = 0; c < cls->targets.count; c++)
      if (!is_compressed(kind, decoder, small_sample(support, cls->targets.bits[c]))) return false;
  return true;
}

static void damage(Random *random, size_t points, Decoder *decoder) {
  DecoderEntry *entry = &decoder->entries.at[random_below(random, decoder->entries.count)];
  size_t way = random_below(random, decoder->choices.count ? 4 : 2);
  if (way == 0) entry->output ^= word_bit(random_below(random, points));
  if (way == 1) entry->points ^= word_bit(random_below(random, points));
  if (way < 2) return;
  KeyChoice *choice = &decoder->choices.at[random_below(random, decoder->choices.count)];
  for (size_t i = 0; i < decoder->entries.count; i++)
    if (covers(&decoder->entries.at[i], choice->sample) && random_below(random, 2))
      choice->entry = i;
}

static void the_check_follows_the_definition(void **state) {
  Arena *arena = *state;
  Random random = {1};
  MeasureList sizes = measures_where(is_compression);
  size_t verdicts[2] = {0};
  for (size_t round = 0; round < 12 * sizes.count; round++) {
    const Class *cls = class_random(arena, &random, 4, 3 + round % 7, round % 3, 0.5);
    const Measure *measure = sizes.at[round % sizes.count];
    SchemeKind kind = scheme_kind(measure, cls);
    Analysis analysis = analysis_open(arena->run, cls);
    assert_ok(analysis_narrow(&analysis, measure, GOAL_EXACT));
    const Decoder *found = analysis_result(&analysis, measure)->witness.decoder;
    for (size_t i = 0; found && i < 20; i++) {
      const Decoder *copy;
      assert_ok(decoder_copy(arena, found, &copy));
      if (i) damage(&random, cls->points, (Decoder *)copy);
      bool is_valid = scheme_is_valid(arena, cls, kind, copy);
      assert_int_equal(is_valid, is_scheme(cls, kind, copy));
      verdicts[is_valid]++;
    }
    analysis_close(&analysis);
  }
  assert_true(verdicts[false] > 300 && verdicts[true] > 300);
}

/* ---- The searches */

static void local_search_under_symmetry_finds_schemes(void **state) {
  Arena *arena = *state;
  Random random = {2};
  size_t found = 0;
  for (size_t round = 0; round < 200; round++) {
    const Class *cls = class_random_symmetric(arena, &random, 6, 2 + round % 3, round % 5, 0.4);
    SchemeKind kind = {.labelled = round % 2, .proper = round % 4 >= 2};
    SymmetryGroup symmetry;
    SchemeProblem problem;
    SchemeAttempt attempt = {.arena = arena, .size = 2 + round % 3 / 2, .effort = 20000};
    assert_ok(symmetry_find(arena, cls, 0, &symmetry));
    assert_ok(scheme_problem_open(arena, cls, kind, &problem));
    assert_ok(scheme_by_local_search(&problem, &symmetry.group, &random, &attempt));
    if (attempt.outcome != SCHEME_FOUND) continue;
    assert_true(is_scheme(cls, kind, &attempt.decoder));
    assert_true(decoder_size(&attempt.decoder) <= attempt.size);
    found++;
  }
  assert_true(found > 50);
}

static void orders_give_schemes(void **state) {
  Arena *arena = *state;
  Random random = {4};
  size_t found = 0;
  for (size_t round = 0; round < 100; round++) {
    const Class *cls = class_random(arena, &random, 5, 3 + round % 9, round % 5, 0.4);
    SchemeKind kind = {.labelled = round % 2, .proper = true, .stable = true};
    SchemeProblem problem;
    SchemeAttempt attempt = {.arena = arena, .size = 2 + round % 3 / 2, .effort = 20000};
    assert_ok(scheme_problem_open(arena, cls, kind, &problem));
    assert_ok(scheme_by_order(&problem, &random, &attempt));
    if (attempt.outcome != SCHEME_FOUND) continue;
    assert_true(is_scheme(cls, kind, &attempt.decoder));
    assert_true(decoder_size(&attempt.decoder) <= attempt.size);
    found++;
  }
  assert_true(found > 25);
}

static const char *checked_proof(Arena *arena, Analysis *analysis, Statement statement) {
  char *proof;
  const char *said;
  assert_ok(proof_text(arena, analysis, &statement, 1, &proof));
  assert_int_equal(check_text(arena, proof, strlen(proof), &said), ACCEPTED);
  return said;
}

/* Its points are copies of four, so the value is that of those four. */
static void a_wide_class_gets_bounds_that_hold(void **state) {
  Arena *arena = *state;
  Random random = {3};
  MeasureList sizes = measures_where(is_compression);
  for (size_t round = 0; round < 5 * sizes.count; round++) {
    const Class *narrow = class_random(arena, &random, 4, 3 + round % 7, 0, 0.5);
    Rows rows;
    assert_ok(rows_new(arena, 100, narrow->targets.count, &rows));
    for (size_t x = 0; x < rows.width; x++)
      for (size_t c = 0; c < rows.count; c++)
        bit_put(rows_at(&rows, c), x, bit_get(rows_at(&narrow->targets, c), x / 25));
    Class wide = class_view(&rows, rows.count, false);
    const Measure *measure = sizes.at[round % sizes.count];
    Analysis analysis = analysis_open(arena->run, &wide);
    Status status = analysis_narrow(&analysis, measure, GOAL_EXACT);
    const Result *result = analysis_result(&analysis, measure);
    assert_int_equal(status, result_exact(result) ? DIMSAT_OK : DIMSAT_UNDECIDED);
    Value value = brute_value(narrow, measure->name);
    assert_true(value_compare(result->lower, value) <= 0);
    assert_true(value_compare(value, result->upper) <= 0);
    checked_proof(arena, &analysis, statement_of(result, true, false));
    analysis_close(&analysis);
  }
}

static void an_infinite_size_has_a_proof(void **state) {
  Arena *arena = *state;
  const Class *cls = class_from_text(
      arena, "0001001011,0010010101,0100100110,1000111000,1111000000,1111111111", "-");
  Analysis analysis = analysis_open(arena->run, cls);
  assert_string_equal(checked_proof(arena, &analysis, computed(&analysis, "pusc")),
                      "VERIFIED pusc = infinite\n");
  assert_string_equal(checked_proof(arena, &analysis, computed(&analysis, "psusc")),
                      "VERIFIED psusc = infinite\n");
  DimsatBounds bounds;
  assert_ok(dimsat_measure(&analysis, "pusc", &bounds));
  assert_true(bounds.exact && bounds.lower.denominator == 0);
  analysis_close(&analysis);
}

static void the_library_gives_the_decoder(void **state) {
  Arena *arena = *state;
  Analysis analysis = analysis_open(arena->run, class_from_text(arena, "100,010,001,000", "-"));
  DimsatBounds bounds;
  DimsatWitness *witness;
  assert_ok(dimsat_measure(&analysis, "psusc", &bounds));
  assert_ok(dimsat_witness(&analysis, "psusc", &witness));
  assert_int_equal(witness->key_count, 4);
  assert_int_equal(witness->choice_count, 20); /* the samples with at most one 1 */
  for (size_t i = 0; i < witness->choice_count; i++) {
    DimsatExamples sample = witness->choices[i].sample;
    DimsatDecodedKey decoded = witness->decoder[witness->choices[i].key];
    assert_true(decoded.key.count <= 1);
    for (size_t e = 0; e < sample.count; e++)
      assert_int_equal(decoded.output[sample.at[e].point], sample.at[e].label);
  }
  dimsat_witness_free(witness);
  analysis_close(&analysis);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(values_are_those_of_the_whole_table),
                                     TEST(the_check_follows_the_definition),
                                     TEST(local_search_under_symmetry_finds_schemes),
                                     TEST(orders_give_schemes),
                                     TEST(a_wide_class_gets_bounds_that_hold),
                                     TEST(an_infinite_size_has_a_proof),
                                     TEST(the_library_gives_the_decoder)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
