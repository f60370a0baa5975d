/* Juntas. The settings of k variables cut the words into 2^k cells, and the functions of those
 * variables are the unions of cells. A function is first met with just its relevant variables. */
#include "base/subsets.h"
#include "families/combine.h"
#include "families/counts.h"
#include "families/literals.h"

static void make_cells(const Rows *literals, const size_t *chosen, size_t k, Rows *cells) {
  for (size_t setting = 0; setting < word_bit(k); setting++) {
    Word *cell = rows_at(cells, setting);
    bits_fill(cell, cells->width);
    for (size_t i = 0; i < k; i++) {
      const Word *literal = literal_row(literals, chosen[i], setting & word_bit(i));
      for (size_t w = 0; w < cells->words; w++) cell[w] &= literal[w];
    }
  }
}

/* In the order of a Gray code, so each union differs from the last by one cell. */
static Status add_unions_of_cells(const Rows *cells, size_t count, Word *row, Listing *listing) {
  size_t words = cells->words;
  bits_clear(row, words);
  for (Word step = 1; step < word_bit(count); step++) {
    const Word *cell = rows_at(cells, word_first(step));
    for (size_t w = 0; w < words; w++) row[w] ^= cell[w];
    TRY(listing_queue(listing, row));
  }
  return listing_flush(listing);
}

static Status list_juntas(Arena *scratch, const Request *request, Listing *listing) {
  Rows literals, cells;
  TRY(literal_rows(scratch, request->n, &literals));
  TRY(rows_new(scratch, request->points, word_bit(request->bound), &cells));
  size_t *chosen = NEW(scratch, size_t, request->bound);
  Word *row = NEW(scratch, Word, cells.words);
  if (!chosen || !row) return DIMSAT_NO_MEMORY;
  TRY(list_constants(scratch, listing));
  for (size_t k = 1; k <= request->bound; k++) {
    TRY(listing_next_size(listing));
    for (size_t i = 0; i < k; i++) chosen[i] = i;
    do {
      make_cells(&literals, chosen, k, &cells);
      TRY(add_unions_of_cells(&cells, word_bit(k), row, listing));
    } while (combination_next(chosen, k, request->n) != NONE);
  }
  return DIMSAT_OK;
}

static Census census_juntas(const Request *request) {
  return census_exact(count_juntas(request->n, request->bound));
}

const Family family_junta = {
    .name = "junta",
    .summary = "all functions of n variables; size: relevant variables",
    .shape = SHAPE_WORDS,
    .needs = PARAMETER_N,
    .greatest_size = size_is_at_most_n,
    .census = census_juntas,
    .list = list_juntas,
};
