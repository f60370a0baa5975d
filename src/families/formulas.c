/* DNF, CNF and monomials. A DNF is a union of terms. By De Morgan's laws a CNF is the complement of
 * one, and a monomial is the complement of a union of literals. */
#include "base/pace.h"
#include "families/combine.h"
#include "families/counts.h"
#include "families/literals.h"

#include <math.h>

/* The satisfiable conjunctions of literals, or of plain variables. None if no term is allowed. */
static Status term_rows(Arena *arena, const Request *request, Rows *terms) {
  *terms = rows_empty(request->points);
  if (!request->bound) return DIMSAT_OK;
  Rows literals;
  TRY(literal_rows(arena, request->n, &literals));
  Word *term = NEW(arena, Word, terms->words);
  if (!term) return DIMSAT_NO_MEMORY;
  bits_fill(term, request->points); /* the conjunction of no literals */
  TRY(rows_push(arena, terms, term));

  size_t signs = request->family->monotone ? 1 : 2;
  for (size_t variable = 0; variable < request->n; variable++) {
    size_t without_variable = terms->count;
    for (size_t i = 0; i < without_variable; i++)
      for (size_t sign = 0; sign < signs; sign++) {
        TRY(pace_step(arena->run, terms->count, terms->words));
        const Word *shorter = rows_at(terms, i);
        const Word *literal = literal_row(&literals, variable, sign);
        for (size_t w = 0; w < terms->words; w++) term[w] = shorter[w] & literal[w];
        TRY(rows_push(arena, terms, term));
      }
  }
  return DIMSAT_OK;
}

static Status list_dnf(Arena *scratch, const Request *request, Listing *listing) {
  Rows terms;
  TRY(term_rows(scratch, request, &terms));
  return list_unions(scratch, &terms, request->bound, listing);
}

static Status list_cnf(Arena *scratch, const Request *request, Listing *listing) {
  Rows terms;
  TRY(term_rows(scratch, request, &terms));
  return list_complements_of_unions(scratch, &terms, request->bound, listing);
}

static Status list_monomials(Arena *scratch, const Request *request, Listing *listing) {
  Rows literals;
  TRY(literal_rows(scratch, request->n, &literals));
  Rows opposites = rows_empty(request->points); /* of the literals that a monomial may have */
  for (size_t variable = 0; variable < request->n; variable++) {
    TRY(rows_push(scratch, &opposites, literal_row(&literals, variable, true)));
    if (request->family->monotone) continue;
    TRY(rows_push(scratch, &opposites, literal_row(&literals, variable, false)));
  }
  return list_complements_of_unions(scratch, &opposites, request->bound, listing);
}

/* One term for each setting of the first n - 1 variables is enough. */
static size_t greatest_dnf(size_t n) { return word_bit(n - 1); }

/* The minimal true words form an antichain, so Sperner's theorem bounds them. */
static size_t greatest_monotone_dnf(size_t n) { return (size_t)binomial((double)n, n / 2); }

/* False is "x and not x". */
enum { SIZE_OF_FALSE = 2 };
static size_t greatest_monomial(size_t n) { return MAX(n, SIZE_OF_FALSE); }

/* Any few words can be the true ones, and any term can stand alone. */
static Census census_dnf(const Request *request) {
  double terms = pow(3, (double)request->n);
  double few_words = binomial_sum((double)request->points, request->bound);
  double one_term = request->bound ? terms : 0;
  return (Census){.least = fmax(few_words, one_term), .most = binomial_sum(terms, request->bound)};
}

/* Different sets of terms of length n / 2 are different functions, as are all single terms. */
static Census census_monotone_dnf(const Request *request) {
  double terms = (double)request->points;
  double of_one_length = binomial_sum((double)greatest_monotone_dnf(request->n), request->bound);
  double at_most_one_term = request->bound ? terms + 1 : 1;
  return (Census){.least = fmax(of_one_length, at_most_one_term),
                  .most = binomial_sum(terms, request->bound)};
}

static Census census_monomials(const Request *request) {
  double n = (double)request->n;
  if (request->family->monotone) return census_exact(binomial_sum(n, request->bound));
  double count = request->bound >= SIZE_OF_FALSE ? 1 : 0;
  for (size_t k = 0; k <= request->bound; k++) count += binomial(n, k) * exp2((double)k);
  return census_exact(count);
}

const Family family_dnf = {
    .name = "dnf",
    .summary = "DNF formulas on n variables; size: terms",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .joins_halves = true,
    .greatest_size = greatest_dnf,
    .census = census_dnf,
    .list = list_dnf,
};

const Family family_cnf = {
    .name = "cnf",
    .summary = "CNF formulas on n variables; size: clauses",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .joins_halves = true,
    .greatest_size = greatest_dnf,
    .census = census_dnf,
    .list = list_cnf,
};

const Family family_monotone_dnf = {
    .name = "monotone-dnf",
    .summary = "DNF formulas without negation; size: terms",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .monotone = true,
    .greatest_size = greatest_monotone_dnf,
    .census = census_monotone_dnf,
    .list = list_dnf,
};

const Family family_monomial = {
    .name = "monomial",
    .summary = "conjunctions of literals, and false; size: literals",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .greatest_size = greatest_monomial,
    .census = census_monomials,
    .list = list_monomials,
};

const Family family_monotone_monomial = {
    .name = "monotone-monomial",
    .summary = "conjunctions of plain variables; size: variables",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .monotone = true,
    .greatest_size = size_is_at_most_n,
    .census = census_monomials,
    .list = list_monomials,
};
