/* Each family against its definition, written out over truth tables of one word. */
#include "input/description.h"
#include "tests/support/harness.h"
#include <math.h>
#include <stdlib.h>

static void free_description(void *description) { dimsat_description_free(description); }

static Description *describe(Arena *arena, const char *family, size_t n) {
  Description *description;
  assert_ok(dimsat_family(arena->run, family, &description));
  assert_ok(arena_defer(arena, free_description, description));
  assert_ok(dimsat_set(description, "n", arena_print(arena, "%zu", n)));
  return description;
}

static Class *list(Arena *arena, const Description *description, long m, long M) {
  Class *cls;
  assert_ok(description_list(arena->run, description, m, M, &cls));
  assert_ok(class_own(arena, cls));
  Request request = description_request(description, M == UNSET ? m : M);
  assert_true(description->family->census(&request).least <= (double)cls->hypotheses.count);
  assert_true(description_most_concepts(description, M == UNSET ? m : M) >=
              (double)cls->hypotheses.count);
  return cls;
}

/* The least size of every labelling of at most 16 points, or ABSENT. */
enum { ABSENT = 99 };
typedef struct {
  size_t n, points, bound;
  uint8_t size[1 << 16];
} Table;

static Word all(const Table *t) { return word_bit(t->points) - 1; }
static bool value(const Table *t, size_t word, size_t i) { return word >> (t->n - 1 - i) & 1; }

static void offer(Table *t, Word row, size_t size) {
  if (size < t->size[row]) t->size[row] = (uint8_t)size;
}

/* The words with these ones and these zeros. */
static Word term(const Table *t, size_t ones, size_t zeros) {
  Word row = 0;
  for (size_t x = 0; x < t->points; x++) row |= (Word)((x & ones) == ones && !(x & zeros)) << x;
  return row;
}

static void unite(Table *t, const Word *parts, size_t count, Word flip) {
  offer(t, flip, 0);
  for (size_t size = 0; size < t->bound; size++)
    for (Word row = 0; row <= all(t); row++)
      for (size_t p = 0; t->size[row] == size && p < count; p++)
        offer(t, flip ? row & ~parts[p] : row | parts[p], size + 1);
}

static void formulas(Table *t, bool monotone, Word flip) {
  Word terms[256];
  size_t count = 0;
  for (size_t ones = 0; ones < t->points; ones++)
    for (size_t zeros = 0; zeros < (monotone ? 1 : t->points); zeros++)
      if (!(ones & zeros)) terms[count++] = term(t, ones, zeros);
  unite(t, terms, count, flip);
}
static void dnf(Table *t) { formulas(t, false, 0); }
static void cnf(Table *t) { formulas(t, false, all(t)); }
static void monotone_dnf(Table *t) { formulas(t, true, 0); }

static void monomial(Table *t) {
  for (size_t ones = 0; ones < t->points; ones++)
    for (size_t zeros = 0; zeros < t->points; zeros++)
      offer(t, term(t, ones, zeros), word_count(ones) + word_count(zeros));
}

static void monotone_monomial(Table *t) {
  for (size_t ones = 0; ones < t->points; ones++) offer(t, term(t, ones, 0), word_count(ones));
}

/* Adds a test to the end of a list that has given the label 1 to `ones` and left `open`. */
static void lists(Table *t, bool monotone, Word ones, Word open, size_t tests) {
  offer(t, ones, tests);
  offer(t, ones | open, tests);
  for (size_t bit = 1; bit < t->points; bit *= 2)
    for (size_t negated = 0; negated < (monotone ? 1 : 2); negated++) {
      Word caught = open & (negated ? term(t, 0, bit) : term(t, bit, 0));
      if (!caught) continue;
      lists(t, monotone, ones, open & ~caught, tests + 1);
      lists(t, monotone, ones | caught, open & ~caught, tests + 1);
    }
}
static void decision_list(Table *t) { lists(t, false, 0, all(t), 0); }
static void monotone_decision_list(Table *t) { lists(t, true, 0, all(t), 0); }

static void decision_tree(Table *t) {
  Word cubes[16][16];
  for (size_t i = 0; i < t->points * t->points; i++)
    cubes[i / t->points][i % t->points] = term(t, i / t->points, i % t->points);
  size_t leaves[16][16] = {{0}};
  for (Word row = 0; row <= all(t); row++) {
    for (size_t ones = t->points; ones--;)
      for (size_t zeros = t->points; zeros--;) {
        if (ones & zeros) continue;
        Word cube = cubes[ones][zeros];
        size_t best = !(row & cube) || !(~row & cube) ? 1 : ABSENT;
        for (size_t bit = 1; bit < t->points; bit *= 2)
          if (!((ones | zeros) & bit))
            best = MIN(best, leaves[ones | bit][zeros] + leaves[ones][zeros | bit]);
        leaves[ones][zeros] = best;
      }
    offer(t, row, leaves[0][0]);
  }
}

static void junta(Table *t) {
  for (Word row = 0; row <= all(t); row++) {
    Word relevant = 0;
    for (size_t x = 0; x < t->points; x++)
      for (size_t bit = 1; bit < t->points; bit *= 2)
        if ((row >> x ^ row >> (x ^ bit)) & 1) relevant |= bit;
    offer(t, row, word_count(relevant));
  }
}

static void parity(Table *t) {
  for (size_t variables = 0; variables < t->points; variables++) {
    Word row = 0;
    for (size_t x = 0; x < t->points; x++) row |= (Word)(word_count(x & variables) % 2) << x;
    offer(t, row, word_count(variables));
    offer(t, row ^ all(t), word_count(variables));
  }
}

/* The coefficient of a monomial is the sum of the labels on the words below it. */
static void polynomial(Table *t) {
  for (Word row = 0; row <= all(t); row++) {
    size_t degree = 0;
    for (size_t monomial = 0; monomial < t->points; monomial++) {
      Word coefficient = 0;
      for (size_t x = 0; x < t->points; x++)
        if ((x & monomial) == x) coefficient ^= row >> x & 1;
      if (coefficient) degree = MAX(degree, word_count(monomial));
    }
    offer(t, row, degree);
  }
}

static void cut(Table *t, const long *height) {
  offer(t, 0, 0);
  for (size_t level = 0; level < t->points; level++) {
    Word row = 0;
    for (size_t x = 0; x < t->points; x++) row |= (Word)(height[x] >= height[level]) << x;
    offer(t, row, 0);
  }
}

static void threshold(Table *t) {
  for (long weights = 0; weights < lround(pow(9, (double)t->n)); weights++) {
    long height[16] = {0};
    for (size_t x = 0; x < t->points; x++)
      for (long i = 0, rest = weights; i < (long)t->n; i++, rest /= 9)
        height[x] += value(t, x, (size_t)i) * (rest % 9 - 4);
    cut(t, height);
  }
}

static void halfplanes(Table *t) {
  for (long a = -9; a <= 9; a++)
    for (long b = -9; b <= 9; b++) {
      long height[16];
      for (size_t x = 0; x < t->points; x++)
        height[x] = a * (long)(x / t->n) + b * (long)(x % t->n);
      cut(t, height);
    }
}

/* `next` holds a set of k states for each state and letter. */
static void accept_in_every_way(Table *t, size_t k, Word next) {
  Word ends[16];
  for (size_t x = 0; x < t->points; x++) {
    ends[x] = 1;
    for (size_t i = 0; i < t->n; i++) {
      Word after = 0;
      for (size_t q = 0; q < k; q++)
        if (ends[x] >> q & 1) after |= (next >> k * (2 * q + value(t, x, i))) % word_bit(k);
      ends[x] = after;
    }
  }
  for (Word accepting = 0; accepting < word_bit(k); accepting++) {
    Word row = 0;
    for (size_t x = 0; x < t->points; x++) row |= (Word)((ends[x] & accepting) != 0) << x;
    offer(t, row, k);
  }
}

static void dfa(Table *t) {
  for (size_t k = 1; k <= t->bound; k++)
    for (size_t code = 0; code < (size_t)lround(pow((double)k, 2 * (double)k)); code++) {
      Word next = 0;
      for (size_t entry = 0, rest = code; entry < 2 * k; entry++, rest /= k)
        next |= word_bit(k * entry + rest % k);
      accept_in_every_way(t, k, next);
    }
}

static void nfa(Table *t) {
  for (size_t k = 1; k <= t->bound; k++)
    for (Word next = 0; next < word_bit(2 * k * k); next++) accept_in_every_way(t, k, next);
}

static void intervals(Table *t) {
  for (Word row = 0; row <= all(t); row++) offer(t, row, word_count(row & ~(row << 1)));
}

static void boxes(Table *t) {
  Word parts[256] = {0};
  size_t n = t->n, count = 0;
  for (size_t a = 0; a < t->points; a++)
    for (size_t b = 0; b < t->points; b++, count++)
      for (size_t x = 0; x < t->points; x++)
        if (a / n <= x / n && x / n <= b / n && a % n <= x % n && x % n <= b % n)
          parts[count] |= word_bit(x);
  unite(t, parts, count, 0);
}

static void subsets(Table *t) {
  for (Word row = 0; row <= all(t); row++) offer(t, row, word_count(row));
}

static void singletons(Table *t) {
  for (size_t x = 0; x < t->points; x++) offer(t, word_bit(x), 0);
}

static void compare(Arena *arena, const char *family, void (*define)(Table *), size_t n,
                    long bound) {
  Description *description = describe(arena, family, n);
  const Class *cls = list(arena, description, bound, UNSET);
  Table *t = NEW(arena, Table, 1);
  t->n = n, t->points = cls->points, t->bound = bound == UNSET ? 16 : (size_t)bound;
  memset(t->size, ABSENT, sizeof t->size);
  define(t);
  assert_int_equal(cls->sizes != NULL, description_has_sizes(description));
  for (size_t i = 0; i < cls->targets.count; i++) {
    Word row = *rows_at(&cls->targets, i);
    assert_true(row <= all(t) && t->size[row] <= t->bound);
    if (cls->sizes) assert_int_equal(cls->sizes[i], t->size[row]);
    if (cls->sizes && i) assert_true(cls->sizes[i - 1] <= cls->sizes[i]);
    t->size[row] = ABSENT;
  }
  for (Word row = 0; row <= all(t); row++) assert_true(t->size[row] > t->bound);
}

static void families_match_their_definitions(void **state) {
  static const struct {
    const char *family;
    void (*define)(Table *);
    size_t greatest_n;
    long bound;
  } CASES[] = {{"dnf", dnf, 4, UNSET},
               {"cnf", cnf, 4, UNSET},
               {"monotone-dnf", monotone_dnf, 4, UNSET},
               {"monomial", monomial, 4, UNSET},
               {"monomial", monomial, 4, 1},
               {"monotone-monomial", monotone_monomial, 4, UNSET},
               {"decision-list", decision_list, 4, UNSET},
               {"monotone-decision-list", monotone_decision_list, 4, UNSET},
               {"decision-tree", decision_tree, 4, UNSET},
               {"junta", junta, 4, UNSET},
               {"junta", junta, 4, 0},
               {"parity", parity, 4, UNSET},
               {"polynomial", polynomial, 3, UNSET},
               {"polynomial", polynomial, 4, 2},
               {"threshold", threshold, 4, UNSET},
               {"dfa", dfa, 4, 4},
               {"nfa", nfa, 3, 3},
               {"nfa", nfa, 4, 2},
               {"intervals", intervals, 11, UNSET},
               {"intervals", intervals, 3, 0},
               {"boxes", boxes, 4, UNSET},
               {"halfplanes", halfplanes, 4, UNSET},
               {"subsets", subsets, 9, UNSET},
               {"subsets", subsets, 9, 2},
               {"powerset", subsets, 9, UNSET},
               {"singletons", singletons, 9, UNSET}};
  for (size_t i = 0; i < LENGTH(CASES); i++)
    for (size_t n = 1; n <= CASES[i].greatest_n; n++)
      compare(*state, CASES[i].family, CASES[i].define, n, CASES[i].bound);
}

static void counts_are_the_known_ones(void **state) {
  static const struct {
    const char *family;
    size_t n;
    long m;
    size_t count;
  } CASES[] = {{"dnf", 4, 1, 82},
               {"dnf", 4, 2, 1886},
               {"dnf", 4, 3, 15358},
               {"dnf", 6, 2, 215148},
               {"cnf", 7, 1, 2188},
               {"monotone-dnf", 5, UNSET, 7581},
               {"monomial", 8, UNSET, 6562},
               {"monotone-monomial", 8, UNSET, 256},
               {"decision-list", 3, 0, 2},
               {"decision-list", 3, 1, 8},
               {"decision-list", 3, 2, 32},
               {"decision-list", 3, 3, 96},
               {"monotone-decision-list", 3, 2, 26},
               {"monotone-decision-list", 3, 3, 52},
               {"decision-list", 4, UNSET, 1050},
               {"decision-list", 5, UNSET, 15036},
               {"decision-tree", 5, 4, 992},
               {"decision-tree", 8, 3, 2 + 16 + 8 * 28},
               {"junta", 5, 3, 2292},
               {"junta", 8, 2, 2 + 16 + 10 * 28},
               {"parity", 8, UNSET, 512},
               {"threshold", 3, UNSET, 104},
               {"threshold", 4, UNSET, 1882},
               {"threshold", 5, UNSET, 94572},
               {"threshold", 6, UNSET, 15028134},
               {"dfa", 5, 3, 800},
               {"dfa", 3, UNSET, 256},
               {"dfa", 3, 1000, 256},
               {"nfa", 4, 1, 4},
               {"nfa", 4, 2, 124},
               {"intervals", 20, 2, 6196},
               {"intervals", 200, 1, 20101},
               {"boxes", 6, 1, 442},
               {"boxes", 9, 1, 2026},
               {"halfplanes", 3, UNSET, 58},
               {"halfplanes", 4, UNSET, 174},
               {"halfplanes", 5, UNSET, 402},
               {"halfplanes", 6, UNSET, 838},
               {"parity", 16, 1, 34}};
  for (size_t i = 0; i < LENGTH(CASES); i++) {
    Description *description = describe(*state, CASES[i].family, CASES[i].n);
    assert_int_equal(list(*state, description, CASES[i].m, UNSET)->targets.count, CASES[i].count);
    arena_close(*state);
  }
}

static void short_words_have_sizes_without_a_bound(void **state) {
  const Description *description = describe(*state, "dfa", 3);
  assert_memory_equal(list(*state, description, UNSET, UNSET)->sizes,
                      list(*state, description, 100, UNSET)->sizes, 256 * sizeof(uint32_t));
  assert_int_equal(list(*state, describe(*state, "nfa", 4), UNSET, UNSET)->targets.count, 65536);
}

static void points_are_words_with_x1_first(void **state) {
  const Class *cls = list(*state, describe(*state, "monotone-monomial", 3), 1, 2);
  assert_int_equal(cls->variables, 3);
  assert_int_equal(cls->targets.count, 4);
  assert_int_equal(cls->hypotheses.count, 7);
  assert_string_equal(cls->point_names[3], "011");
  assert_string_equal(class_concept_name(*state, cls, 1), "00001111");
}

static void classes_past_the_limits_are_refused(void **state) {
  static const struct {
    const char *family;
    size_t n;
    long m;
  } CASES[] = {{"powerset", 60, UNSET},
               {"powerset", 28, UNSET},
               {"singletons", 65537, UNSET},
               {"dnf", 17, 0},
               {"dnf", 2000, 1},
               {"dnf", 5, UNSET},
               {"dnf", 9, 2},
               {"dnf", 5, 9},
               {"cnf", 5, 6},
               {"decision-tree", 6, 12},
               {"monotone-dnf", 7, UNSET},
               {"monomial", 16, UNSET},
               {"decision-list", 9, UNSET},
               {"decision-tree", 5, UNSET},
               {"junta", 5, 5},
               {"junta", 16, UNSET},
               {"parity", 16, UNSET},
               {"threshold", 7, UNSET},
               {"threshold", 8, UNSET},
               {"threshold", 16, UNSET},
               {"dfa", 5, UNSET},
               {"nfa", 16, 60000},
               {"intervals", 65536, UNSET},
               {"boxes", 256, 1},
               {"boxes", 256, UNSET},
               {"halfplanes", 50, UNSET},
               {"subsets", 65536, 1}};
  Arena *arena = *state;
  for (size_t i = 0; i < LENGTH(CASES); i++) {
    Class *cls;
    Description *description = describe(arena, CASES[i].family, CASES[i].n);
    assert_int_equal(description_list(arena->run, description, CASES[i].m, UNSET, &cls),
                     DIMSAT_TOO_LARGE);
    assert_non_null(strstr(dimsat_message(arena->run), "limit"));
  }
}

static void a_class_that_passes_its_trial_is_listed_whole(void **state) {
  Arena *arena = *state;
  Listing listing = listing_empty(arena, MAX_POINTS, true);
  listing.trial.from_size = 1;
  Word *row = NEW(arena, Word, listing.set.rows.words);
  size_t passes = 0;
  do {
    for (*row = 0; *row < 1000; ++*row) {
      if (*row == 1 || *row == 500) assert_ok(listing_next_size(&listing));
      assert_ok(listing_queue(&listing, row));
    }
    assert_ok(listing_flush(&listing));
    passes++;
  } while (listing_must_repeat(&listing));
  assert_int_equal(passes, 2);
  assert_int_equal(listing_count(&listing), 1000);
  assert_int_equal(listing.sizes.at[499], 1);
  assert_int_equal(listing.sizes.at[500], 2);
}

static void k_subsets_are_the_rows_with_k_ones(void **state) {
  enum { POINTS = 7 };
  Arena *arena = *state;
  Description *description = describe(arena, "k-subsets", POINTS);
  Class *cls;
  assert_int_equal(dimsat_list(description, &cls), DIMSAT_INVALID);
  for (size_t k = 0; k <= POINTS; k++) {
    assert_ok(dimsat_set(description, "k", arena_print(arena, "%zu", k)));
    Rows rows = list(arena, description, UNSET, UNSET)->targets;
    size_t listed[1 << POINTS] = {0};
    for (size_t i = 0; i < rows.count; i++) listed[*rows_at(&rows, i)]++;
    for (Word row = 0; row < LENGTH(listed); row++)
      assert_int_equal(listed[row], word_count(row) == k);
  }
  assert_ok(dimsat_set(description, "k", "50"));
  assert_int_equal(dimsat_list(description, &cls), DIMSAT_INVALID);
  assert_ok(dimsat_set(description, "n", "100"));
  assert_int_equal(dimsat_list(description, &cls), DIMSAT_TOO_LARGE);
}

static void random_rows_are_the_same_everywhere(void **state) {
  Arena *arena = *state;
  Description *description = describe(arena, "random", 8);
  assert_ok(dimsat_set(description, "count", "256"));
  assert_int_equal(list(arena, description, UNSET, UNSET)->targets.count, 256);
  /* SplitMix64 from 0 starts e220..., 6e78..., 06c4..., f88b...; below one half is a 1. */
  assert_ok(dimsat_set(description, "seed", "0"));
  assert_memory_equal(class_concept_name(arena, list(arena, description, UNSET, UNSET), 0), "0110",
                      4);
  Class *cls;
  assert_ok(dimsat_set(description, "count", "257"));
  assert_int_equal(dimsat_list(description, &cls), DIMSAT_INVALID);
  assert_ok(dimsat_set(description, "n", "1000"));
  assert_ok(dimsat_set(description, "density", "0.1"));
  Rows rows = list(arena, description, UNSET, UNSET)->targets;
  assert_in_range(bits_count(rows.bits, rows.count * rows.words), 25000, 26400);
  assert_ok(dimsat_set(description, "density", "0"));
  assert_int_equal(dimsat_list(description, &cls), DIMSAT_INVALID);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(families_match_their_definitions),
                                     TEST(counts_are_the_known_ones),
                                     TEST(short_words_have_sizes_without_a_bound),
                                     TEST(points_are_words_with_x1_first),
                                     TEST(classes_past_the_limits_are_refused),
                                     TEST(a_class_that_passes_its_trial_is_listed_whole),
                                     TEST(k_subsets_are_the_rows_with_k_ones),
                                     TEST(random_rows_are_the_same_everywhere)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
