/* Linear codes: the sums, mod 2, of the generators. */
#include "families/combine.h"

#include <math.h>

/* Gaussian elimination. The limit is checked as the basis grows, which keeps it to 32 rows. */
static Status find_basis(Arena *arena, const Rows *generators, Word *row, Rows *basis) {
  size_t words = generators->words;
  for (size_t g = 0; g < generators->count; g++) {
    if (g % 64 == 0) TRY(run_poll(arena->run));
    bits_copy(row, rows_at(generators, g), words);
    for (size_t b = 0; b < basis->count; b++) {
      const Word *earlier = rows_at(basis, b);
      if (!bit_get(row, bits_next(earlier, words, 0))) continue;
      for (size_t w = 0; w < words; w++) row[w] ^= earlier[w];
    }
    if (bits_any(row, words)) TRY(rows_push(arena, basis, row));
    TRY(class_check_limits(arena->run, (double)basis->width, exp2((double)basis->count)));
  }
  return DIMSAT_OK;
}

static Status list_code(Arena *scratch, const Request *request, Listing *listing) {
  Rows basis = rows_empty(request->points);
  Word *row = NEW(scratch, Word, basis.words);
  if (!row) return DIMSAT_NO_MEMORY;
  TRY(find_basis(scratch, &request->parameters->generators, row, &basis));
  for (size_t count = 0; count <= basis.count; count++)
    TRY(list_sums(scratch, NULL, &basis, count, listing));
  return DIMSAT_OK;
}

static Census census(const Request *request) {
  return (Census){1, exp2((double)request->parameters->generators.count)};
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
