/* Let s(x) be 1 for a true word x and -1 for a false one. By Gordan's theorem, separating weights
 * exist unless the origin is a convex combination of the vectors s(x) (x, 1): unless some y >= 0
 * has
 *
 *   sum of y(x) s(x) x_i = 0 for each i,   sum of y(x) s(x) = 0,   sum of y(x) = 1.
 *
 * Phase one of the simplex method settles that. It gives each equation an artificial variable and
 * makes their sum least, which is 0 just if there is such a y.
 *
 * Pivoting is free of fractions (Bareiss). Every entry is then a minor of a matrix of order at most
 * 10 with entries of at most 1 (9 in the objective), so products are far within 64 bits. */
#include "families/separable.h"

#include "base/assert.h"

enum { MOST_EQUATIONS = SEPARABLE_MOST_VARIABLES + 2 };

typedef struct {
  int64_t coefficients[SEPARABLE_MOST_POINTS]; /* by word */
  int64_t right_side;
} TableauRow;

/* The true entries are these over `divisor`, which is positive. */
typedef struct {
  size_t equation_count, columns;
  TableauRow equations[MOST_EQUATIONS];
  TableauRow objective;
  int64_t divisor;
  size_t basic[MOST_EQUATIONS]; /* by equation: its variable; artificial ones follow the columns */
} Tableau;

static void tableau_fill(Tableau *tableau, const Word *function, size_t n) {
  *tableau = (Tableau){.equation_count = n + 2, .columns = word_bit(n), .divisor = 1};
  TableauRow *balance = &tableau->equations[n];
  TableauRow *convexity = &tableau->equations[n + 1];
  for (size_t x = 0; x < tableau->columns; x++) {
    int64_t sign = bit_get(function, x) ? 1 : -1;
    for (size_t i = 0; i < n; i++)
      tableau->equations[i].coefficients[x] = x & word_bit(i) ? sign : 0;
    balance->coefficients[x] = sign;
    convexity->coefficients[x] = 1;
  }
  convexity->right_side = 1;

  for (size_t e = 0; e < tableau->equation_count; e++) {
    const TableauRow *equation = &tableau->equations[e];
    tableau->basic[e] = tableau->columns + e;
    for (size_t x = 0; x < tableau->columns; x++)
      tableau->objective.coefficients[x] += equation->coefficients[x];
    tableau->objective.right_side += equation->right_side;
  }
}

/* The first column that lowers the objective, or NONE. Taking the first, here and among ties below,
 * is Bland's rule, under which no basis comes twice. */
static size_t entering_column(const Tableau *tableau) {
  for (size_t column = 0; column < tableau->columns; column++)
    if (tableau->objective.coefficients[column] > 0) return column;
  return NONE;
}

/* Whether equation a has a lesser ratio of its right side to the column than equation b. */
static bool leaves_before(const Tableau *tableau, size_t column, size_t a, size_t b) {
  const TableauRow *equations = tableau->equations;
  int64_t ratio_a = equations[a].right_side * equations[b].coefficients[column];
  int64_t ratio_b = equations[b].right_side * equations[a].coefficients[column];
  if (ratio_a != ratio_b) return ratio_a < ratio_b;
  return tableau->basic[a] < tableau->basic[b];
}

static size_t leaving_equation(const Tableau *tableau, size_t column) {
  size_t best = NONE;
  for (size_t e = 0; e < tableau->equation_count; e++) {
    if (tableau->equations[e].coefficients[column] <= 0) continue;
    if (best == NONE || leaves_before(tableau, column, e, best)) best = e;
  }
  assert(best != NONE); /* the objective cannot fall below 0 */
  return best;
}

/* Clears a column of `row` with a multiple of `pivot_row`. The divisions are exact. */
static void eliminate(const Tableau *tableau, const TableauRow *pivot_row, size_t column,
                      TableauRow *row) {
  int64_t entry = pivot_row->coefficients[column];
  int64_t factor = row->coefficients[column];
  for (size_t x = 0; x < tableau->columns; x++) {
    int64_t scaled = row->coefficients[x] * entry - pivot_row->coefficients[x] * factor;
    ASSERT_HOT(scaled % tableau->divisor == 0);
    row->coefficients[x] = scaled / tableau->divisor;
  }
  row->right_side = (row->right_side * entry - pivot_row->right_side * factor) / tableau->divisor;
}

static void pivot(Tableau *tableau, size_t leaving, size_t column) {
  const TableauRow *pivot_row = &tableau->equations[leaving];
  for (size_t e = 0; e < tableau->equation_count; e++)
    if (e != leaving) eliminate(tableau, pivot_row, column, &tableau->equations[e]);
  eliminate(tableau, pivot_row, column, &tableau->objective);
  tableau->divisor = pivot_row->coefficients[column];
  tableau->basic[leaving] = column;
}

bool function_is_separable(const Word *function, size_t n) {
  assert(n <= SEPARABLE_MOST_VARIABLES);
  Tableau tableau;
  tableau_fill(&tableau, function, n);
  for (;;) {
    size_t column = entering_column(&tableau);
    if (column == NONE) return tableau.objective.right_side > 0;
    pivot(&tableau, leaving_equation(&tableau, column), column);
  }
}
