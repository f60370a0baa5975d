/* The encodings and the direct searches against the listed families, and against each other where
 * listing cannot go. */
#include "fitting/method.h"
#include "input/description.h"
#include "sat/solver.h"
#include "search/hitting.h"
#include "tests/support/harness.h"
#include "tests/support/represented.h"
#include <stdlib.h>

static const char *family_name(size_t index) {
  const FittingFamily *family = fitting_family_at(index);
  return family ? family->name : NULL;
}

/* Selects an engine. False after the last, with the default selected again. */
static bool select_engine(Arena *arena, int engine) {
  arena->run->settings.engine = engine == 1 ? DIMSAT_ENGINE_SAT : DIMSAT_ENGINE_AUTO;
  return engine < 2;
}

#define FOR_EACH_FAMILY(family)                                                                    \
  for (size_t family_index = 0; ((family) = family_name(family_index)); family_index++)
#define FOR_EACH_ENGINE(arena) for (int engine = 0; select_engine(arena, engine); engine++)

static size_t index_of_word(Words words, Labelled word) {
  for (size_t i = 0; i < words.count; i++)
    if (words.at[i].letters == word.letters && words.at[i].length == word.length) return i;
  return NONE;
}

static Words random_words(Arena *arena, Random *random, size_t length, size_t count) {
  Words words = {.at = NEW(arena, Labelled, count), .length = length};
  double density = 0.15 + 0.7 * random_unit(random);
  while (words.count < count) {
    Labelled word = {.letters = random_word(random) & letters_mask(length),
                     .length = (uint8_t)length};
    word.label = random_unit(random) < density;
    if (index_of_word(words, word) == NONE) words.at[words.count++] = word;
  }
  return words;
}

/* Every length from 0 to `longest` is equally likely. */
static Words words_of_any_length(Arena *arena, Random *random, size_t longest, size_t count) {
  Words words = {.at = NEW(arena, Labelled, count)};
  while (words.count < count) {
    Labelled word = {.length = (uint8_t)random_below(random, longest + 1)};
    word.letters = random_word(random) & letters_mask(word.length);
    word.label = random_below(random, 2);
    if (index_of_word(words, word) != NONE) continue;
    words.at[words.count++] = word;
    words.length = MAX(words.length, word.length);
  }
  return words;
}

static Words all_words(Arena *arena, size_t length, bool (*label)(Word letters, size_t length)) {
  Words words = {
      .at = NEW(arena, Labelled, word_bit(length)), .count = word_bit(length), .length = length};
  for (Word letters = 0; letters < words.count; letters++)
    words.at[letters] =
        (Labelled){.letters = letters, .length = (uint8_t)length, .label = label(letters, length)};
  return words;
}

static size_t size_of(Arena *arena, const char *family, Words words) {
  FittedSize size;
  assert_ok(fitting_size(arena, fitting_family(family), words, &size));
  assert_int_equal(size.lower, size.upper);
  if (size.upper == NONE) {
    assert_null(size.smallest);
  } else {
    assert_int_equal(size.smallest->size, size.upper);
    assert_represents(arena->run, size.smallest, family, words);
  }
  return size.upper;
}

static void assert_answer(Arena *arena, const Representation *found, const char *family,
                          Words words, size_t m, bool fits) {
  assert_int_equal(found != NULL, fits);
  if (!found) return;
  assert_true(found->size <= m);
  assert_represents(arena->run, found, family, words);
}

static void check_formula(Arena *arena, const char *family, Words words, size_t m,
                          bool break_symmetry, bool fits) {
  Solver *solver;
  FittingFormula *formula;
  Solved solved;
  const Representation *found = NULL;
  assert_ok(solver_new(arena, &solver));
  assert_ok(fitting_encode(solver_cnf(solver), fitting_family(family), words, m, break_symmetry,
                           &formula));
  assert_ok(solver_solve(solver, &solved));
  if (solved == SOLVED_SAT) assert_ok(fitting_decode(arena, formula, solver_model(solver), &found));
  assert_answer(arena, found, family, words, m, fits);
}

static void check_fits(Arena *arena, const char *family, Words words, size_t m, bool fits) {
  FOR_EACH_ENGINE(arena) {
    const Representation *found;
    assert_ok(fitting_within(arena, fitting_family(family), words, m, &found));
    assert_answer(arena, found, family, words, m, fits);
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
} ListedFamily;

static ListedFamily list_family(Arena *arena, const char *family, size_t length) {
  ListedFamily listed = {.family = family, .least = fitter_of(fitting_family(family))->least_size};
  listed.complete = !strstr(family, "fa");
  size_t states = strcmp(family, "dfa") ? 3 : 5;
  listed.most = listed.complete ? word_bit(length) : states;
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
static size_t listed_size(Arena *arena, ListedFamily listed, Words words) {
  size_t index = rows_fit(&listed.cls->targets, sample_of(arena, words));
  return index == NONE ? NONE : listed.cls->sizes[index];
}

static size_t listed_breadth(Arena *arena, ListedFamily listed, Words words, size_t m) {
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

static void check_certificate(Arena *arena, ListedFamily listed, Words words, size_t m,
                              size_t asked) {
  size_t breadth = listed_breadth(arena, listed, words, m);
  FOR_EACH_ENGINE(arena) {
    WordCertificate found;
    assert_ok(fitting_certificate(arena, fitting_family(listed.family), words, m, asked, &found));
    assert_true(found.lower <= breadth && breadth <= found.upper);
    assert_true(asked == NONE ? found.lower == found.upper
                              : found.upper <= asked || found.lower > asked);
    assert_answer(arena, found.fit, listed.family, words, m, breadth == NONE);
    if (found.upper == NONE) continue;
    assert_int_equal(found.certificate.count, found.upper);
    assert_true(sample_within(sample_of(arena, found.certificate), sample_of(arena, words), 1));
    size_t size = listed_size(arena, listed, found.certificate);
    assert_true(size == NONE || size > m);
  }
}

static void check_sample(Arena *arena, Random *random, ListedFamily listed, Words words,
                         bool certify) {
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
    ListedFamily listed = list_family(arena, family, length);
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
  WordCertificate found;
  assert_ok(fitting_certificate(arena, fitting_family("dnf"), words, 1, NONE, &found));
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
    Words words = random_words(arena, &random, 5, 10);
    if (fitting_takes_any_length(fitting_family(family)) && i % 4 < 2)
      words = words_of_any_length(arena, &random, 5, 10);
    size_t size = size_of(arena, family, words);
    FittingTask task;
    assert_ok(task_new(arena, fitting_family(family), words, size, &task));
    bool heuristic = i % 2;
    const FittingMethod *method = heuristic ? task.fitter->heuristic : task.fitter->exact;
    if (!method || size == NONE) continue;
    FittingTurn turn = {.draft = &(Representation){0},
                        .arena = arena,
                        .lower = heuristic ? size : task.fitter->least_size,
                        .upper = size + 1,
                        .end = 1 << 26};
    void *search;
    assert_ok(method->open(arena, task, &search));
    while (!turn.found && !turn_over(&turn)) assert_ok(method->advance(search, &turn));
    assert_true(turn.found);
    assert_int_equal(turn.draft->size, size);
    assert_represents(arena->run, turn.draft, family, words);
  }
}

/* ---- Words of different lengths, against every automaton with a few states */

enum { MOST_DFA_STATES = 4, MOST_NFA_STATES = 2, MOST_BRUTE_WORDS = 9 };

/* By set of words: whether some automaton gets exactly those right. */
typedef struct {
  bool occurs[1 << MOST_BRUTE_WORDS];
} Agreements;

/* moves[2p + a] and the result are sets of states. */
static Word brute_run(const Word *moves, size_t states, Labelled word) {
  Word now = 1;
  for (size_t i = 0; i < word.length; i++) {
    Word next = 0;
    for (size_t p = 0; p < states; p++)
      if (now >> p & 1) next |= moves[2 * p + (word.letters >> i & 1)];
    now = next;
  }
  return now;
}

static void brute_agreements(bool dfa, size_t states, Words words, Agreements *out) {
  size_t choices = dfa ? states : word_bit(states);
  size_t tables = 1;
  for (size_t move = 0; move < 2 * states; move++) tables *= choices;
  for (size_t table = 0; table < tables; table++) {
    Word moves[2 * MOST_DFA_STATES];
    size_t digits = table;
    for (size_t move = 0; move < 2 * states; move++) {
      moves[move] = dfa ? word_bit(digits % choices) : digits % choices;
      digits /= choices;
    }
    Word ends[MOST_BRUTE_WORDS];
    for (size_t i = 0; i < words.count; i++) ends[i] = brute_run(moves, states, words.at[i]);
    for (Word accepting = 0; accepting < word_bit(states); accepting++) {
      Word right = 0;
      for (size_t i = 0; i < words.count; i++)
        bit_put(&right, i, ((ends[i] & accepting) != 0) == words.at[i].label);
      out->occurs[right] = true;
    }
  }
}

static bool brute_fits(const Agreements *agreements, Word part) {
  for (Word right = 0; right < LENGTH(agreements->occurs); right++)
    if (agreements->occurs[right] && !(part & ~right)) return true;
  return false;
}

static size_t brute_breadth(const Agreements *agreements, size_t words) {
  size_t breadth = NONE;
  for (Word part = 0; part < word_bit(words); part++)
    if (!brute_fits(agreements, part)) breadth = MIN(breadth, word_count(part));
  return breadth;
}

static Word indices_of(Words part, Words all) {
  Word indices = 0;
  for (size_t i = 0; i < part.count; i++) {
    size_t index = index_of_word(all, part.at[i]);
    assert_true(index < all.count && all.at[index].label == part.at[i].label);
    bit_set(&indices, index);
  }
  return indices;
}

static void check_any_length(Arena *arena, const char *family, Words words, size_t most_states) {
  Agreements agreements = {{0}};
  for (size_t m = 1; m <= most_states; m++) {
    brute_agreements(!strcmp(family, "dfa"), m, words, &agreements);
    size_t breadth = brute_breadth(&agreements, words.count);
    check_fits(arena, family, words, m, breadth == NONE);
    FOR_EACH_ENGINE(arena) {
      assert_int_equal(size_of(arena, family, words) <= m, breadth == NONE);
      WordCertificate found;
      assert_ok(fitting_certificate(arena, fitting_family(family), words, m, NONE, &found));
      assert_int_equal(found.lower, breadth);
      assert_int_equal(found.upper, breadth);
      if (breadth == NONE) continue;
      assert_int_equal(found.certificate.count, breadth);
      assert_false(brute_fits(&agreements, indices_of(found.certificate, words)));
    }
    if (breadth == NONE) break;
  }
}

static void automata_take_words_of_any_length(void **state) {
  Arena *arena = *state;
  Random random = {6};
  for (size_t i = 0; i < 60; i++) {
    Words words = words_of_any_length(arena, &random, 3 + i % 4, 1 + i % MOST_BRUTE_WORDS);
    check_any_length(arena, "dfa", words, MOST_DFA_STATES);
    check_any_length(arena, "nfa", words, MOST_NFA_STATES);
    compare_engines(arena, "dfa", words_of_any_length(arena, &random, i % 2 ? 64 : 8, 14));
  }
}

/* 0, 00 and the empty word have the same bits. To accept 0^k alone of 0^0 to 0^k, a run must not
 * come to a state twice, or a shorter word would be accepted too. */
static void words_that_differ_in_length_alone(void **state) {
  Arena *arena = *state;
  Labelled zeros[6];
  for (size_t k = 0; k < LENGTH(zeros); k++) {
    for (size_t i = 0; i <= k; i++) zeros[i] = (Labelled){.length = (uint8_t)i, .label = i == k};
    Words words = {.at = zeros, .count = k + 1, .length = k};
    FOR_EACH_ENGINE(arena) {
      assert_int_equal(size_of(arena, "dfa", words), k + 1);
      assert_int_equal(size_of(arena, "nfa", words), k + 1);
    }
    const char *family;
    FOR_EACH_FAMILY(family) {
      const Representation *found;
      Status status = fitting_within(arena, fitting_family(family), words, NONE, &found);
      assert_int_equal(status, strstr(family, "fa") ? DIMSAT_OK : DIMSAT_INVALID);
    }
  }
}

/* ---- Stops and refusals */

static void stopping_early_leaves_bounds(void **state) {
  Arena *arena = *state;
  Words words = random_words(arena, &(Random){4}, 40, 400);
  static const char *const FAMILIES[] = {"dnf", "decision-tree", "dfa", "nfa"};
  for (size_t i = 0; i < LENGTH(FAMILIES); i++) {
    Run run = run_child(arena->run, 0.1);
    Arena brief = arena_open(&run);
    FittedSize size;
    assert_int_equal(fitting_size(&brief, fitting_family(FAMILIES[i]), words, &size),
                     DIMSAT_TIMEOUT);
    assert_true(size.lower < size.upper);
    if (size.upper != NONE) assert_represents(arena->run, size.smallest, FAMILIES[i], words);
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
    FittingFormula *formula;
    assert_ok(fitting_encode(&cnf, fitting_family(family), words, 2, false, &formula));
    bool *values = NEW(arena, bool, cnf.variables + 1);
    for (size_t i = 0; i < 50; i++) {
      assert_int_equal(fitting_decode(arena, formula, (Model){values, cnf.variables},
                                      &(const Representation *){NULL}),
                       DIMSAT_INVALID);
      for (size_t v = 1; v <= cnf.variables; v++) values[v] = random_below(&random, 2);
    }
  }
}

static void no_tree_or_automaton_has_size_0(void **state) {
  const Representation *found;
  assert_int_equal(fitting_within(*state, fitting_family("dfa"), (Words){.length = 3}, 0, &found),
                   DIMSAT_INVALID);
  assert_null(fitting_family("threshold"));
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(agrees_with_listing),
                                     TEST(searches_agree_with_sat),
                                     TEST(parity_and_majority),
                                     TEST(rare_words_count_in_a_large_sample),
                                     TEST(each_method_reaches_the_size),
                                     TEST(stopping_early_leaves_bounds),
                                     TEST(a_wrong_model_is_refused),
                                     TEST(no_tree_or_automaton_has_size_0),
                                     TEST(automata_take_words_of_any_length),
                                     TEST(words_that_differ_in_length_alone)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
