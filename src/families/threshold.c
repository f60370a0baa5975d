/* Linear threshold functions. Negating and renaming variables makes the weights of such a function
 * non-negative and decreasing. It is then regular: it stays true when a 0 becomes a 1, and when a 1
 * moves to an earlier variable. The few regular functions are enumerated and tested by an exact
 * linear program, and those that pass are renamed and negated in every way. */
#include "base/assert.h"
#include "families/counts.h"
#include "families/literals.h"
#include "families/separable.h"

#include <math.h>

enum { FUNCTION_WORDS = SEPARABLE_MOST_POINTS / WORD_BITS };

/* Whether the words that regularity puts just above x are true: those in which a 1 has moved up one
 * place, or the lowest bit has become 1. Their numbers are greater. */
static bool may_be_true(const Word *function, size_t n, size_t x) {
  for (size_t place = 0; place < n; place++) {
    size_t to = word_bit(place);
    size_t from = to >> 1; /* nothing, for the lowest place */
    bool can_move = (x & (from | to)) == from;
    if (can_move && !bit_get(function, x - from + to)) return false;
  }
  return true;
}

/* Steps through the regular functions as a counter would, from the constant false. */
static bool next_regular(Word *function, size_t n) {
  for (size_t x = 0; x < word_bit(n); x++) {
    if (!bit_get(function, x) && may_be_true(function, n, x)) {
      bit_set(function, x);
      return true;
    }
    bit_clear(function, x);
  }
  return false;
}

/* The exchanges of neighbouring variables, which generate every renaming. */
static Status renamings(Arena *arena, size_t n, Group *group) {
  *group = group_trivial(word_bit(n));
  for (size_t place = 0; place + 1 < n; place++) {
    size_t both = word_bit(place) | word_bit(place + 1);
    Example map[2 * SEPARABLE_MOST_POINTS];
    for (Example example = 0; example < group->degree; example++) {
      size_t x = example_point(example);
      size_t image = word_count(x & both) == 1 ? x ^ both : x;
      map[example] = example_of(image, example_label(example));
    }
    TRY(group_add(arena, group, map));
  }
  return DIMSAT_OK;
}

typedef struct {
  size_t count;
  size_t at[SEPARABLE_MOST_VARIABLES];
} RelevantVariables;

static RelevantVariables relevant_variables(const Rows *literals, const Word *function) {
  RelevantVariables relevant = {0};
  Word spare[FUNCTION_WORDS];
  for (size_t variable = 0; variable < literals_variables(literals); variable++)
    if (depends_on_variable(literals, variable, function, spare))
      relevant.at[relevant.count++] = variable;
  return relevant;
}

/* The threshold functions with no negative weight. It stops once the whole class is too large. */
static Status list_monotone(Arena *scratch, const Rows *literals, Listing *monotone) {
  size_t n = literals_variables(literals);
  Group group;
  TRY(renamings(scratch, n, &group));
  Word function[FUNCTION_WORDS] = {0};
  double with_negations = 0;
  do {
    if (!function_is_separable(function, n)) continue;
    size_t first = listing_count(monotone);
    TRY(listing_add(monotone, function, NULL));
    TRY(listing_close(monotone, &group, first));
    size_t renamed = listing_count(monotone) - first;
    with_negations += (double)(renamed << relevant_variables(literals, function).count);
    TRY(class_check_limits(scratch->run, (double)literals->width, with_negations));
  } while (next_regular(function, n));
  return DIMSAT_OK;
}

/* Negates each set of relevant variables, in the order of a Gray code. A function shows which of
 * them were negated, so no row comes twice. */
static Status add_negations(const Rows *literals, const Word *monotone, Listing *listing) {
  RelevantVariables relevant = relevant_variables(literals, monotone);
  Word function[FUNCTION_WORDS];
  bits_copy(function, monotone, literals->words);
  TRY(listing_push(listing, function));
  for (Word step = 1; step < word_bit(relevant.count); step++) {
    Word negated[FUNCTION_WORDS];
    negate_variable(literals, relevant.at[word_first(step)], function, negated);
    bits_copy(function, negated, literals->words);
    TRY(listing_push(listing, function));
  }
  return DIMSAT_OK;
}

static Status list_thresholds(Arena *scratch, const Request *request, Listing *listing) {
  assert(request->n <= SEPARABLE_MOST_VARIABLES); /* the census refuses more */
  Rows literals;
  TRY(literal_rows(scratch, request->n, &literals));
  Listing monotone = listing_empty(scratch, request->points, false);
  TRY(list_monotone(scratch, &literals, &monotone));
  for (size_t i = 0; i < listing_count(&monotone); i++)
    TRY(add_negations(&literals, listing_row(&monotone, i), listing));
  return DIMSAT_OK;
}

/* With weights that give the 2^k words distinct sums, the weight of a further variable can be
 * chosen in 2^k + 1 ways. From above, count the cells that 2^n hyperplanes can make. */
static Census census(const Request *request) {
  double least = 2;
  for (size_t k = 0; k < request->n; k++) least *= exp2((double)k) + 1;
  double cells = 2 * binomial_sum((double)request->points - 1, request->n);
  return (Census){.least = least, .most = cells};
}

const Family family_threshold = {
    .name = "threshold",
    .summary = "linear threshold functions of n variables",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .census = census,
    .list = list_thresholds,
};
