/* The checker's claim that there is no class, against brute force; and hunts that write one. */
#include "tests/support/proofs.h"

#include "hunt/census.h"
#include "tests/support/brute.h"
#include "tests/support/hunt_proof.h"
#include <stdlib.h>

static const char *const NAMES[] = {"targets", "vc", "td_min", "star", "sph", "weight", "uniform"};

typedef struct {
  size_t values[LENGTH(NAMES)];
} NamedValues;

static NamedValues values_of(Word mask, size_t points) {
  Word room[1 << CENSUS_POINTS];
  Candidate candidate = small_class_rows((SmallClass){.targets = (RowMask)mask}, points, room);
  Class cls = candidate_class(&candidate);
  NamedValues named = {.values = {candidate.targets}};
  for (size_t i = 1; i < LENGTH(NAMES); i++)
    named.values[i] = (size_t)brute_measure(&cls, NAMES[i]);
  return named;
}

/* Denies each choice of the rows in turn. The checker's clauses decide each, so it accepts these
 * lemmas exactly if no class meets its clauses: they are the best that a forger can do. */
static void deny_every_class(FILE *proof, size_t rows, size_t decided, Word mask) {
  if (decided < rows) {
    deny_every_class(proof, rows, decided + 1, mask);
    deny_every_class(proof, rows, decided + 1, mask | word_bit(decided));
  }
  fprintf(proof, "\n%zu", decided);
  for (size_t row = 0; row < decided; row++)
    fprintf(proof, " %zu", 2 * (row + 1) + bit_get(&mask, row));
}

/* Returns whether the statement was true. */
static bool check_random_statement(Arena *arena, Random *random, size_t points,
                                   const NamedValues *classes) {
  size_t rows = word_bit(points);
  size_t class_count = word_bit(rows) - 1;
  bool *is_outside = NEW(arena, bool, class_count);
  char *text;
  size_t length;
  FILE *proof = open_memstream(&text, &length);
  size_t bounds = 1 + random_below(random, 4);
  fprintf(proof, "dimsat-proof 1 claim no-class %zu %zu", points, bounds);
  for (size_t i = 0; i < bounds; i++) {
    size_t name = random_below(random, LENGTH(NAMES));
    size_t bound = random_below(random, (name ? points : rows) + 2);
    bool upper = random_below(random, 2);
    fprintf(proof, " %s %s %zu", NAMES[name], upper ? "<=" : ">=", bound);
    for (size_t c = 0; c < class_count; c++)
      is_outside[c] |= upper ? classes[c].values[name] > bound : classes[c].values[name] < bound;
  }
  fprintf(proof, " %zu", (size_t)random_below(random, points + 1));
  fprintf(proof, " %zu", (size_t)random_below(random, 2 * rows));
  deny_every_class(proof, rows, 0, 0);
  fputs("\nend\n", proof);
  assert_int_equal(fclose(proof), 0);
  assert_ok(arena_defer(arena, free, text));

  bool is_true = true;
  for (size_t c = 0; c < class_count; c++) is_true &= is_outside[c];
  const char *said;
  if (check_text(arena, text, length, &said) != (is_true ? ACCEPTED : REJECTED))
    fail_msg("%.*s: %s", (int)strcspn(text, "\n"), text, said);
  return is_true;
}

static void just_the_true_statements_have_proofs(void **state) {
  Arena *arena = *state;
  Random random = {1};
  for (size_t points = 1; points <= 3; points++) {
    size_t class_count = word_bit(word_bit(points)) - 1;
    NamedValues *classes = NEW(arena, NamedValues, class_count);
    for (size_t c = 0; c < class_count; c++) classes[c] = values_of(c + 1, points);
    size_t rounds = 300 * points;
    size_t true_ones = 0;
    for (size_t round = 0; round < rounds; round++)
      true_ones += check_random_statement(arena, &random, points, classes);
    assert_in_range(true_ones, rounds / 5, rounds - rounds / 5);
  }
}

static const char *random_statement(Arena *arena, Random *random) {
  static const char *const TERMS[] = {"vc", "td_min", "star", "sph", "weight", "targets / 3", "2"};
  if (!random_below(random, 5)) return random_below(random, 2) ? "uniform" : "not uniform";
  size_t left = random_below(random, LENGTH(TERMS));
  size_t right = (left + 1 + random_below(random, LENGTH(TERMS) - 1)) % LENGTH(TERMS);
  return arena_print(arena, "%s <= %s", TERMS[left], TERMS[right]);
}

static void the_checker_accepts_either_outcome(void **state) {
  Arena *arena = *state;
  Random random = {2};
  size_t rounds = 80;
  size_t refuted = 0;
  for (size_t round = 0; round < rounds; round++) {
    const char *premise = random_statement(arena, &random);
    const char *conclusion = random_statement(arena, &random);
    if (!strcmp(premise, conclusion)) continue;
    const char *claim = arena_print(arena, "%s implies %s", premise, conclusion);
    CheckedHunt checked = hunt_and_check(arena, claim, 4);
    if (checked.verdict != ACCEPTED) fail_msg("%s: %s", claim, checked.said);
    assert_int_equal(checked.found, !strstr(checked.said, "no class"));
    refuted += checked.found;
  }
  assert_in_range(refuted, 10, rounds - 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(just_the_true_statements_have_proofs),
                                     TEST(the_checker_accepts_either_outcome)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
