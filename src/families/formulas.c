/* DNF, CNF and monomials: unions of terms or of literals, and their complements. */
#include "families/combine.h"

#include <math.h>

/* The satisfiable conjunctions of literals, or of plain variables. */
static Status term_rows(Arena *arena, const Request *request, Rows *terms) {
  *terms = rows_empty(request->points);
  if (!request->bound) return DIMSAT_OK;
  Rows literals;
  TRY(literal_rows(arena, request->n, &literals));
  Word *term = NEW(arena, Word, terms->words);
  if (!term) return DIMSAT_NO_MEMORY;
  bits_fill(term, request->points);
  TRY(rows_push(arena, terms, term));
  for (size_t i = 0; i < request->n; i++)
    for (size_t t = 0, before = terms->count; t < before; t++)
      for (size_t sign = 0; sign < (request->family->monotone ? 1 : 2); sign++) {
        for (size_t w = 0; w < terms->words; w++)
          term[w] = rows_at(terms, t)[w] & rows_at(&literals, 2 * i + sign)[w];
        TRY(rows_push(arena, terms, term));
        if (terms->count % 1024 == 0) TRY(run_poll(arena->run));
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
  return list_intersections(scratch, &terms, request->bound, listing);
}

/* A monomial is the complement of a union of the opposite literals. */
static Status list_monomials(Arena *scratch, const Request *request, Listing *listing) {
  Rows literals, opposites = rows_empty(request->points);
  TRY(literal_rows(scratch, request->n, &literals));
  for (size_t i = 0; i < literals.count; i++)
    if (i % 2 == 0 || !request->family->monotone)
      TRY(rows_push(scratch, &opposites, rows_at(&literals, i ^ 1)));
  return list_intersections(scratch, &opposites, request->bound, listing);
}

/* One term for each setting of the first n - 1 variables is enough. */
static size_t greatest_dnf(size_t n) { return word_bit(n - 1); }

/* The minimal true words form an antichain, so Sperner's theorem bounds them. */
static size_t greatest_monotone_dnf(size_t n) { return (size_t)binomial((double)n, n / 2); }

static size_t greatest_monomial(size_t n) { return MAX(n, 2); }

/* Any few words can be the true ones, and any term can stand alone. */
static Census census_dnf(const Request *request) {
  double terms = pow(3, (double)request->n), words = (double)request->points;
  return (Census){fmax(binomial_sum(words, request->bound), request->bound ? terms : 1),
                  binomial_sum(terms, request->bound)};
}

/* Different sets of terms of one length are different functions. */
static Census census_monotone_dnf(const Request *request) {
  double terms = (double)request->points, widest = (double)greatest_monotone_dnf(request->n);
  return (Census){fmax(binomial_sum(widest, request->bound), request->bound ? terms + 1 : 1),
                  binomial_sum(terms, request->bound)};
}

static Census census_monomials(const Request *request) {
  bool monotone = request->family->monotone;
  double count = !monotone && request->bound >= 2;
  for (size_t k = 0; k <= request->bound; k++)
    count += binomial((double)request->n, k) * (monotone ? 1 : exp2((double)k));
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
