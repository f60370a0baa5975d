/* The encodings and the direct searches against the listed families, and against each other where
 * listing cannot go. */
#include "fitting/method.h"
#include "input/description.h"
#include "sat/solver.h"
#include "search/hitting.h"
#include "tests/support/harness.h"
#include "tests/support/represented.h"
#include <stdlib.h>

#define FOR_EACH_FAMILY(family)                                                                    \
  for (size_t family_index = 0; ((family) = symbolic_family(family_index)); family_index++)
#define FOR_EACH_ENGINE(arena)                                                                     \
  for (int engine = 0; ((arena)->run->settings.engine = (DimsatEngine)(engine % 2)), engine < 2;   \
       engine++)

static Words random_words(Arena *arena, Random *random, size_t length, size_t count) {
  Words words = {NEW(arena, Labelled, count), 0, length};
  double density = 0.15 + 0.7 * random_unit(random);
  while (words.count < count) {
    Labelled word = {.letters = random_word(random) & letters_mask(length),
                     .length = (uint8_t)length};
    word.label = random_unit(random) < density;
    size_t i = 0;
    while (i < words.count && words.at[i].letters != word.letters) i++;
    if (i == words.count) words.at[words.count++] = word;
  }
  return words;
}

static Words all_words(Arena *arena, size_t length, bool (*label)(Word letters, size_t length)) {
  Words words = {NEW(arena, Labelled, word_bit(length)), word_bit(length), length};
  for (Word letters = 0; letters < words.count; letters++)
    words.at[letters] =
        (Labelled){.letters = letters, .length = (uint8_t)length, .label = label(letters, length)};
  return words;
}

static size_t size_of(Arena *arena, const char *family, Words words) {
  SymbolicSize size;
  assert_ok(symbolic_size(arena, symbolic_scheme(family), words, &size));
  assert_int_equal(size.lower, size.upper);
  if (size.upper == NONE) {
    assert_null(size.smallest.text);
  } else {
    assert_int_equal(size.smallest.size, size.upper);
    assert_represents(size.smallest, family, words);
  }
  return size.upper;
}

static void assert_answer(Representation found, const char *family, Words words, size_t m,
                          bool fits) {
  assert_int_equal(found.text != NULL, fits);
  if (!fits) return;
  assert_true(found.size <= m);
  assert_represents(found, family, words);
}

static void check_formula(Arena *arena, const char *family, Words words, size_t m,
                          bool break_symmetry, bool fits) {
  Solver *solver;
  SymbolicFormula *formula;
  Solved solved;
  Representation found = {0};
  assert_ok(solver_new(arena, &solver));
  assert_ok(symbolic_encode(solver_cnf(solver), symbolic_scheme(family), words, m, break_symmetry,
                            &formula));
  assert_ok(solver_solve(solver, &solved));
  if (solved == SOLVED_SAT)
    assert_ok(symbolic_decode(arena, formula, solver_model(solver), &found));
  assert_answer(found, family, words, m, fits);
}

static void check_fits(Arena *arena, const char *family, Words words, size_t m, bool fits) {
  FOR_EACH_ENGINE(arena) {
    Representation found;
    assert_ok(symbolic_fits(arena, symbolic_scheme(family), words, m, &found));
    assert_answer(found, family, words, m, fits);
    check_formula(arena, family, words, m, engine, fits);
  }
}

/* A family listed up to a size that leaves it complete, or else for automata up to one that is
 * quick. */
typedef struct {
  const char *family;
  Class *cls;
  size_t least, most;
  bool complete;
} Listed;

static Listed list_family(Arena *arena, const char *family, size_t length) {
  Listed listed = {.family = family, .least = symbolic_scheme(family)->kind->least};
  listed.complete = !strstr(family, "fa");
  listed.most = listed.complete ? word_bit(length) : *family == 'd' ? 5 : 3;
  Description *description;
  assert_ok(dimsat_family(arena->run, family, &description));
  assert_ok(dimsat_set(description, "n", arena_print(arena, "%zu", length)));
  assert_ok(description_list(arena->run, description, (long)listed.most, UNSET, &listed.cls));
  dimsat_description_free(description);
  return listed;
}

static Sample sample_of(Arena *arena, Words words) {
  Sample sample;
  assert_ok(sample_new(arena, word_bit(words.length), &sample));
  for (size_t i = 0; i < words.count; i++) {
    size_t point = strtoul(word_text(words.at[i].letters, words.at[i].length).text, NULL, 2);
    sample_add(sample, example_of(point, words.at[i].label));
  }
  return sample;
}

/* The rows come by increasing size. */
static size_t listed_size(Arena *arena, Listed listed, Words words) {
  size_t index = rows_fit(&listed.cls->targets, sample_of(arena, words));
  return index == NONE ? NONE : listed.cls->sizes[index];
}

static size_t listed_breadth(Arena *arena, Listed listed, Words words, size_t m) {
  Rows targets = listed.cls->targets;
  while (listed.cls->sizes[targets.count - 1] > m) targets.count--;
  HittingSolver *hitting;
  Word chosen;
  size_t breadth;
  assert_ok(hitting_new(arena, listed.cls->points, &hitting));
  assert_ok(hitting_add_disagreements(hitting, &targets, sample_of(arena, words), NONE));
  assert_ok(hitting_smallest(hitting, 0, &chosen, &breadth));
  return breadth;
}

static void check_certificate(Arena *arena, Listed listed, Words words, size_t m, size_t asked) {
  size_t breadth = listed_breadth(arena, listed, words, m);
  FOR_EACH_ENGINE(arena) {
    SymbolicCertificate found;
    assert_ok(symbolic_certificate(arena, symbolic_scheme(listed.family), words, m, asked, &found));
    assert_true(found.lower <= breadth && breadth <= found.upper);
    assert_true(asked == NONE ? found.lower == found.upper
                              : found.upper <= asked || found.lower > asked);
    assert_answer(found.fit, listed.family, words, m, breadth == NONE);
    if (found.upper == NONE) continue;
    assert_int_equal(found.certificate.count, found.upper);
    assert_true(sample_within(sample_of(arena, found.certificate), sample_of(arena, words), 1));
    size_t size = listed_size(arena, listed, found.certificate);
    assert_true(size == NONE || size > m);
  }
}

static void check_sample(Arena *arena, Random *random, Listed listed, Words words, bool certify) {
  size_t size = listed_size(arena, listed, words);
  FOR_EACH_ENGINE(arena) {
    size_t found = size_of(arena, listed.family, words);
    assert_true(size == NONE && !listed.complete ? found > listed.most : found == size);
  }
  size_t m = size == NONE ? MIN(listed.most, 5) : size;
  check_fits(arena, listed.family, words, m, size != NONE);
  if (m > listed.least) check_fits(arena, listed.family, words, m - 1, false);
  if (size != NONE) check_fits(arena, listed.family, words, m + 1 + random_below(random, 3), true);
  if (listed.complete) check_fits(arena, listed.family, words, NONE, size != NONE);
  if (!certify) return;
  m = listed.least + random_below(random, m + 1 - listed.least);
  check_certificate(arena, listed, words, m,
                    random_below(random, 2) ? NONE : random_below(random, 8));
  if (listed.complete && size == NONE) check_certificate(arena, listed, words, NONE, NONE);
}

static void agrees_with_listing(void **state) {
  Arena *arena = *state;
  Random random = {1};
  const char *family;
  FOR_EACH_FAMILY(family)
  for (size_t length = 1; length <= 4; length++) {
    Listed listed = list_family(arena, family, length);
    for (size_t i = 0; i < 3 * length * length; i++) {
      size_t points = word_bit(length), missing = random_below(&random, points + 1);
      size_t count = i < 2 ? i : points - random_below(&random, missing + 1);
      check_sample(arena, &random, listed, random_words(arena, &random, length, count), i % 3 == 0);
      arena_close(arena);
    }
    dimsat_class_free(listed.cls);
  }
}

static void compare_engines(Arena *arena, const char *family, Words words) {
  size_t sizes[2];
  FOR_EACH_ENGINE(arena) sizes[engine] = size_of(arena, family, words);
  assert_int_equal(sizes[0], sizes[1]);
  arena_close(arena);
}

static void searches_agree_with_sat(void **state) {
  Arena *arena = *state;
  Random random = {2};
  const char *family;
  FOR_EACH_FAMILY(family)
  for (size_t i = 0; i < 30; i++) {
    size_t length = i % 5 || strstr(family, "fa") ? 5 + random_below(&random, 8) : 64;
    compare_engines(arena, family, random_words(arena, &random, length, 14));
  }
  /* Enough positive words for sets of several blocks. */
  for (size_t i = 0; i < 20; i++)
    compare_engines(arena, "dnf", random_words(arena, &random, 7 + i % 2, 120));
}

static bool parity(Word letters, size_t length) {
  return word_count(letters & letters_mask(length)) % 2;
}
static bool majority(Word letters, size_t length) { return 2 * word_count(letters) > length; }

static void parity_and_majority(void **state) {
  Arena *arena = *state;
  FOR_EACH_ENGINE(arena) {
    assert_int_equal(size_of(arena, "dnf", all_words(arena, 5, parity)), 16);
    assert_int_equal(size_of(arena, "cnf", all_words(arena, 5, parity)), 16);
    assert_int_equal(size_of(arena, "monotone-dnf", all_words(arena, 5, parity)), NONE);
    assert_int_equal(size_of(arena, "dnf", all_words(arena, 5, majority)), 10);
  }
  check_formula(arena, "dnf", all_words(arena, 5, parity), 15, true, false);
  check_formula(arena, "dnf", all_words(arena, 5, majority), 9, true, false);
}

static bool all_equal(Word letters, size_t length) {
  return !letters || letters == letters_mask(length);
}

/* The first part of the words that a method sees is unlikely to have both positive ones. */
static void rare_words_count_in_a_large_sample(void **state) {
  Arena *arena = *state;
  Words words = all_words(arena, 12, all_equal);
  FOR_EACH_ENGINE(arena) {
    assert_int_equal(size_of(arena, "dfa", words), 4);
    assert_int_equal(size_of(arena, "nfa", words), 3);
  }
  arena->run->settings.engine = DIMSAT_ENGINE_AUTO;
  assert_int_equal(size_of(arena, "decision-tree", all_words(arena, 11, all_equal)), 22);
  SymbolicCertificate found;
  assert_ok(symbolic_certificate(arena, symbolic_scheme("dnf"), words, 1, NONE, &found));
  assert_int_equal(found.lower, 3);
  assert_int_equal(found.upper, 3);
  assert_int_equal(size_of(arena, "dnf", found.certificate), 2);
}

/* The greedy method is in the way of the others on small samples, so run each alone. */
static void each_method_reaches_the_size(void **state) {
  Arena *arena = *state;
  Random random = {3};
  const char *family;
  FOR_EACH_FAMILY(family)
  for (size_t i = 0; i < 20; i++) {
    Task task = {.scheme = symbolic_scheme(family), .words = random_words(arena, &random, 5, 10)};
    const Method *method = i % 2 ? task.scheme->kind->heuristic : task.scheme->kind->exact;
    Words words = task.words;
    size_t size = task.limit = size_of(arena, family, words);
    if (!method || size == NONE) continue;
    Turn turn = {.form = &(Form){0},
                 .arena = arena,
                 .lower = i % 2 ? size : task.scheme->kind->least,
                 .upper = size + 1,
                 .end = 1 << 26};
    void *search;
    Representation found;
    assert_ok(words_copy(arena, words, task.scheme->negated, &task.words));
    assert_ok(method->open(arena, task, &search));
    while (!turn.found && !turn_over(&turn)) assert_ok(method->advance(search, &turn));
    assert_true(turn.found);
    assert_ok(scheme_present(arena, task, turn.form, DIMSAT_BUG, &found));
    assert_int_equal(found.size, size);
    assert_represents(found, family, words);
  }
}

static void stopping_early_leaves_bounds(void **state) {
  Arena *arena = *state;
  Words words = random_words(arena, &(Random){4}, 40, 400);
  static const char *const FAMILIES[] = {"dnf", "decision-tree", "dfa", "nfa"};
  for (size_t i = 0; i < LENGTH(FAMILIES); i++) {
    Run run = run_child(arena->run, 0.1);
    Arena brief = arena_open(&run);
    SymbolicSize size;
    assert_int_equal(symbolic_size(&brief, symbolic_scheme(FAMILIES[i]), words, &size),
                     DIMSAT_TIMEOUT);
    assert_true(size.lower < size.upper);
    if (size.upper != NONE) assert_represents(size.smallest, FAMILIES[i], words);
    arena_close(&brief);
  }
}

static void a_wrong_model_is_refused(void **state) {
  Arena *arena = *state;
  Random random = {5};
  Words words = all_words(arena, 6, parity);
  words.at[0].label = true;
  const char *family;
  FOR_EACH_FAMILY(family) {
    Cnf cnf = cnf_open(arena, (Sink){0});
    SymbolicFormula *formula;
    assert_ok(symbolic_encode(&cnf, symbolic_scheme(family), words, 2, false, &formula));
    bool *values = NEW(arena, bool, cnf.variables + 1);
    for (size_t i = 0; i < 50; i++) {
      assert_int_equal(
          symbolic_decode(arena, formula, (Model){values, cnf.variables}, &(Representation){0}),
          DIMSAT_INVALID);
      for (size_t v = 1; v <= cnf.variables; v++) values[v] = random_below(&random, 2);
    }
  }
}

static void no_tree_or_automaton_has_size_0(void **state) {
  Representation found;
  assert_int_equal(symbolic_fits(*state, symbolic_scheme("dfa"), (Words){.length = 3}, 0, &found),
                   DIMSAT_INVALID);
  assert_null(symbolic_scheme("threshold"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(agrees_with_listing),          TEST(searches_agree_with_sat),
      TEST(parity_and_majority),          TEST(rare_words_count_in_a_large_sample),
      TEST(each_method_reaches_the_size), TEST(stopping_early_leaves_bounds),
      TEST(a_wrong_model_is_refused),     TEST(no_tree_or_automaton_has_size_0)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
