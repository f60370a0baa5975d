/* Linear threshold functions. Negating and renaming variables makes the weights of such a function
 * non-negative and decreasing. It is then regular: it stays true when a 0 becomes a 1, and when a 1
 * moves to an earlier variable. The few regular functions are enumerated and tested by an exact
 * linear program, and those that pass are renamed and negated in every way. */
#include "families/combine.h"

#include <math.h>

/* The census refuses more variables. The program's entries are minors of a matrix of order 9 with
 * entries of at most 1 (9 in the last row), so their products are far within 64 bits. */
enum { MOST_VARIABLES = 7, MOST_POINTS = 1 << MOST_VARIABLES, MOST_WORDS = MOST_POINTS / 64 };

/* Phase one of the simplex method, without fractions: the true entries are these over `divisor`. */
typedef struct {
  size_t rows, columns; /* the objective is one more row, and the right side one more column */
  int64_t at[MOST_VARIABLES + 3][MOST_POINTS + 1], divisor;
  size_t basis[MOST_VARIABLES + 2];
} Tableau;

/* The least ratio, with ties broken by Bland's rule so that no basis comes twice. */
static size_t leaving_row(const Tableau *t, size_t column) {
  size_t best = NONE;
  for (size_t r = 0; r < t->rows; r++) {
    if (t->at[r][column] <= 0) continue;
    int64_t order = best == NONE ? -1
                                 : t->at[r][t->columns] * t->at[best][column] -
                                       t->at[best][t->columns] * t->at[r][column];
    if (order < 0 || (!order && t->basis[r] < t->basis[best])) best = r;
  }
  return best;
}

static void pivot(Tableau *t, size_t row, size_t column) {
  int64_t entry = t->at[row][column];
  for (size_t r = 0; r <= t->rows; r++) {
    int64_t factor = t->at[r][column];
    for (size_t c = 0; r != row && c <= t->columns; c++)
      t->at[r][c] = (t->at[r][c] * entry - factor * t->at[row][c]) / t->divisor;
  }
  t->divisor = entry;
  t->basis[row] = column;
}

/* By Gordan's theorem, weights exist unless the origin is a convex combination of the vectors
 * (x, 1) of the true words and -(x, 1) of the false ones. */
static bool is_separable(const Word *function, size_t n) {
  Tableau t = {.rows = n + 2, .columns = word_bit(n), .divisor = 1};
  for (size_t r = 0; r < t.rows; r++) {
    t.basis[r] = t.columns + r;
    for (size_t x = 0; x < t.columns; x++) {
      int64_t sign = bit_get(function, x) ? 1 : -1;
      t.at[r][x] = r > n ? 1 : r == n || x >> r & 1 ? sign : 0;
      t.at[t.rows][x] += t.at[r][x];
    }
  }
  t.at[n + 1][t.columns] = t.at[t.rows][t.columns] = 1;
  for (;;) {
    size_t column = 0;
    while (column < t.columns && t.at[t.rows][column] <= 0) column++;
    if (column == t.columns) return t.at[t.rows][t.columns] > 0;
    pivot(&t, leaving_row(&t, column), column);
  }
}

/* Whether the words that regularity puts just above x are true. Their numbers are greater. */
static bool may_be_true(const Word *function, size_t n, size_t x) {
  for (size_t bit = 0; bit < n; bit++) {
    size_t lower = word_bit(bit) >> 1, raised = (x | word_bit(bit)) & ~lower;
    if (!(x >> bit & 1) && (x & lower) == lower && !bit_get(function, raised)) return false;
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
  for (size_t bit = 0; bit + 1 < n; bit++) {
    Example map[2 * MOST_POINTS];
    for (Example e = 0; e < group->degree; e++) {
      size_t x = example_point(e), differ = (x >> bit ^ x >> (bit + 1)) & 1;
      map[e] = example_of(x ^ (3 * differ) << bit, example_label(e));
    }
    TRY(group_add(arena, group, map));
  }
  return DIMSAT_OK;
}

static size_t relevant_variables(const Rows *literals, const Word *function, size_t *relevant) {
  size_t count = 0;
  for (size_t v = 0; v < literals->count / 2; v++) {
    Word negated[MOST_WORDS];
    negate_variable(literals, v, function, negated);
    if (!bits_equal(negated, function, literals->words)) relevant[count++] = v;
  }
  return count;
}

/* The threshold functions with no negative weight. */
static Status list_monotone(Arena *scratch, const Rows *literals, Listing *monotone) {
  size_t n = literals->count / 2, relevant[MOST_VARIABLES];
  Group group;
  TRY(renamings(scratch, n, &group));
  Word function[MOST_WORDS] = {0};
  double total = 0;
  do {
    if (!is_separable(function, n)) continue;
    size_t first = listing_count(monotone);
    TRY(listing_add(monotone, function, NULL));
    TRY(listing_close(monotone, &group, first));
    total += (double)((listing_count(monotone) - first)
                      << relevant_variables(literals, function, relevant));
    TRY(class_check_limits(scratch->run, (double)literals->width, total));
  } while (next_regular(function, n));
  return DIMSAT_OK;
}

/* A function shows which of its relevant variables were negated, so no row comes twice. */
static Status list_thresholds(Arena *scratch, const Request *request, Listing *listing) {
  Rows literals;
  TRY(literal_rows(scratch, request->n, &literals));
  Listing monotone = listing_empty(scratch, request->points, false);
  TRY(list_monotone(scratch, &literals, &monotone));
  for (size_t i = 0; i < listing_count(&monotone); i++) {
    size_t relevant[MOST_VARIABLES];
    Word rows[2][MOST_WORDS];
    bits_copy(rows[0], listing_row(&monotone, i), literals.words);
    size_t count = relevant_variables(&literals, rows[0], relevant);
    TRY(listing_push(listing, rows[0]));
    for (Word step = 1; step < word_bit(count); step++) {
      negate_variable(&literals, relevant[word_first(step)], rows[~step & 1], rows[step & 1]);
      TRY(listing_push(listing, rows[step & 1]));
    }
  }
  return DIMSAT_OK;
}

/* With weights that give the 2^k words distinct sums, the weight of a further variable can be
 * chosen in 2^k + 1 ways. From above, count the cells that 2^n hyperplanes can make. */
static Census census(const Request *request) {
  double least = 2;
  for (size_t k = 0; k < request->n; k++) least *= exp2((double)k) + 1;
  return (Census){least, 2 * binomial_sum((double)request->points - 1, request->n)};
}

const Family family_threshold = {
    .name = "threshold",
    .summary = "linear threshold functions of n variables",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .census = census,
    .list = list_thresholds,
};
