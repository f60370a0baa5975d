/* A sample for each target, such that no two targets each fit the other's.
 *
 * Variables: gets(c, x) for "target c gets its own example at point x", and a counter for each
 * target.
 *
 * Clauses: for each pair c, d, one of the two gets a point where they differ. That is just the
 * absence of a clash, because d fails to fit the sample of c exactly when it holds such a point.
 * The bound k limits every counter. A symmetry permutes the targets along with the points, and the
 * table is asked to be at least its image.
 *
 * Size: K(K - 1)/2 clauses of at most 2n literals, and O(kKn) for the counters, with K targets on n
 * points. */
#include "encodings/listed/nctd.h"

#include "encodings/symmetry.h"

enum { MOST_ELEMENTS = 100, COMPARED = 48 };

static Literal all_at_most(Formula *formula, size_t k) {
  Cnf *cnf = formula->cnf;
  Counter **counters = formula->state;
  Literal bound = cnf_fresh(cnf);
  for (size_t c = 0; c < formula->cls->targets.count && !cnf->status; c++) {
    Literal within = counter_at_most(cnf, counters[c], k);
    CLAUSE(cnf, -bound, within);
  }
  return bound;
}

static void forbid_clashes(Cnf *cnf, const Rows *targets, Block gets) {
  for (size_t c = 0; c < targets->count; c++)
    for (size_t d = 0; d < c && !cnf->status; d++) {
      for (size_t w = 0; w < targets->words; w++)
        for (Word rest = rows_at(targets, c)[w] ^ rows_at(targets, d)[w]; rest; rest &= rest - 1) {
          cnf_add(cnf, block_cell(gets, c, w * WORD_BITS + word_first(rest)));
          cnf_add(cnf, block_cell(gets, d, w * WORD_BITS + word_first(rest)));
        }
      cnf_end(cnf);
    }
}

static Status lead_images(Cnf *cnf, const Rows *targets, const Group *symmetry, Block gets) {
  Group elements;
  RowSet set;
  TRY(group_elements(cnf->arena, symmetry, MOST_ELEMENTS, &elements));
  TRY(rowset_over(cnf->arena, targets, &set));
  Word *row = NEW(cnf->arena, Word, targets->words);
  if (!row) return DIMSAT_NO_MEMORY;
  for (size_t g = 0; g < elements.count; g++) {
    const Example *permutation = group_at(&elements, g);
    Literal own[COMPARED], image[COMPARED];
    size_t count = 0;
    for (size_t c = 0; c < targets->count && count < COMPARED; c++) {
      permute_row(permutation, rows_at(targets, c), targets->width, row);
      size_t d = rowset_find(&set, row);
      for (size_t x = 0; x < targets->width && count < COMPARED; x++) {
        own[count] = block_cell(gets, c, x);
        image[count] = block_cell(gets, d, example_point(permutation[example_of(x, false)]));
        count += own[count] != image[count];
      }
    }
    lex_at_most(cnf, LITERAL_TRUE, image, own, count);
  }
  return cnf->status;
}

Status encode_nctd(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  const Rows *targets = &cls->targets;
  Block gets = cnf_table(cnf, targets->count, cls->points, "target i gets its example at point j");
  Literal *examples = cnf_alloc(cnf, 2 * gets.count, sizeof *examples);
  Counter **counters = cnf_alloc(cnf, targets->count, sizeof *counters);
  for (size_t c = 0; c < targets->count && !cnf->status; c++) {
    for (Example e = 0; e < 2 * cls->points; e++)
      examples[c * 2 * cls->points + e] =
          bit_get(rows_at(targets, c), example_point(e)) == example_label(e)
              ? block_cell(gets, c, example_point(e))
              : LITERAL_FALSE;
    counters[c] = counter_of_block(cnf, (Block){block_cell(gets, c, 0), cls->points, 1});
  }
  forbid_clashes(cnf, targets, gets);
  if (symmetry && symmetry->count && !cnf->status)
    cnf->status = lead_images(cnf, targets, symmetry, gets);
  *out = (Formula){cnf, cls, examples, NULL, all_at_most, counters};
  return cnf->status;
}
