/* Translations, and the teaching dimensions of classes that have many, against brute force. */
#include "class/translations.h"
#include "tests/support/brute.h"
#include "tests/support/proofs.h"

enum { ROUNDS = 150, POINTS = 6 };

/* A union of a few cosets of a random code. */
static Class *random_cosets(Arena *arena, Random *random, size_t cosets, size_t generators) {
  bool is_target[1 << POINTS] = {false};
  for (size_t i = 0; i < cosets; i++) is_target[random_below(random, LENGTH(is_target))] = true;
  for (size_t i = 0; i < generators; i++) {
    size_t flips = random_below(random, LENGTH(is_target));
    for (size_t row = 0; row < LENGTH(is_target); row++) is_target[row ^ flips] |= is_target[row];
  }
  const char *text = "";
  for (size_t row = 0; row < LENGTH(is_target); row++) {
    if (!is_target[row]) continue;
    if (*text) text = arena_print(arena, "%s,", text);
    for (size_t x = 0; x < POINTS; x++) text = arena_print(arena, "%s%zu", text, row >> x & 1);
  }
  return class_from_text(arena, text, "-");
}

static bool keeps_targets(const Class *cls, Word flips) {
  Word support = word_bit(POINTS) - 1;
  for (size_t c = 0; c < cls->targets.count; c++) {
    Word image = *rows_at(&cls->targets, c) ^ flips;
    if (rows_fit(&cls->targets, (Sample){&support, &image}) == NONE) return false;
  }
  return true;
}

static void the_basis_spans_the_translations(void **state) {
  Random random = {1};
  for (size_t round = 0; round < ROUNDS; round++) {
    Class *cls = random_cosets(*state, &random, 1 + round % 4, round % 5);
    Rows basis;
    assert_ok(translations_basis(*state, &cls->targets, &basis));
    size_t count = 0;
    for (Word flips = 0; flips < word_bit(POINTS); flips++) count += keeps_targets(cls, flips);
    assert_int_equal(word_bit(basis.count), count);
    for (size_t i = 0; i < basis.count; i++) assert_true(keeps_targets(cls, *rows_at(&basis, i)));
  }
}

static void teaching_cosets(void **state) {
  Arena *arena = *state;
  Random random = {2};
  static const char *const measures[] = {"td", "td_min", "rtd", "prtd"};
  size_t by_translations = 0;
  for (size_t round = 0; round < ROUNDS; round++) {
    Class *cls = random_cosets(arena, &random, 1 + round % 3, round / 3 % 3);
    const char *measure = measures[round % LENGTH(measures)];
    Analysis analysis = analysis_open(arena->run, cls);
    give_all_symmetries(&analysis);
    Statement statement = computed(&analysis, measure);
    assert_int_equal(statement.lower, brute_measure(cls, measure));
    char *proof;
    const char *said;
    assert_ok(proof_text(arena, &analysis, &statement, 1, &proof));
    assert_int_equal(check_text(arena, proof, strlen(proof), &said), ACCEPTED);
    by_translations += strstr(proof, "\nl ") != NULL;
    analysis_close(&analysis);
  }
  assert_true(by_translations > ROUNDS / 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(the_basis_spans_the_translations), TEST(teaching_cosets)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
