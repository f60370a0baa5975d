/* Linear codes: the sums, mod 2, of the generators. The sums of a basis are all different. */
#include "base/linear.h"
#include "base/pace.h"
#include "families/combine.h"
#include "families/family.h"

#include <math.h>

/* The limit on labels is checked as the basis grows, which keeps it to 32 rows. */
static Status find_basis(Arena *arena, const Rows *generators, LinearBasis *basis) {
  size_t words = generators->words;
  Word *vector = NEW(arena, Word, basis->rows.words);
  if (!vector) return DIMSAT_NO_MEMORY;
  Pace pace = {0};
  for (size_t i = 0; i < generators->count; i++) {
    TRY(pace_spend(&pace, arena->run, (basis->rows.count + 1) * words));
    bits_copy(vector, rows_at(generators, i), words);
    TRY(linear_basis_extend(arena, basis, vector));
    double codewords = exp2((double)basis->rows.count);
    TRY(class_check_limits(arena->run, (double)basis->rows.width, codewords));
  }
  return DIMSAT_OK;
}

static Status list_code(Arena *scratch, const Request *request, Listing *listing) {
  LinearBasis basis = linear_basis_empty(request->points);
  TRY(find_basis(scratch, &request->parameters->generators, &basis));
  for (size_t count = 0; count <= basis.rows.count; count++)
    TRY(list_sums(scratch, NULL, &basis.rows, count, listing));
  return DIMSAT_OK;
}

static Census census(const Request *request) {
  return (Census){.least = 1, .most = exp2((double)request->parameters->generators.count)};
}

const Family family_code = {
    .name = "code",
    .summary = "the span, mod 2, of the rows in \"generators\"",
    .shape = SHAPE_LINE,
    .needs = PARAMETER_GENERATORS,
    .allows = PARAMETER_N,
    .census = census,
    .list = list_code,
};
