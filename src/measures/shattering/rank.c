/* Gaussian elimination, a target at a time, which ends once the rank is too large to help. */
#include "measures/shattering/rank.h"

#include "base/pace.h"
#include "base/tuning/ladder.h"

Status affine_rank_up_to(Arena *scratch, const Rows *targets, size_t upper, size_t *out) {
  size_t words = targets->words;
  *out = upper;
  if (targets->count * upper * words > MOST_WORK_FOR_RANK) return DIMSAT_OK;
  Rows basis; /* each row has a pivot, at which the later ones are 0 */
  TRY(rows_new(scratch, targets->width, upper, &basis));
  size_t *pivots = NEW(scratch, size_t, upper);
  if (!pivots) return DIMSAT_NO_MEMORY;
  size_t rank = 0;
  Pace pace = {0};
  for (size_t c = 1; c < targets->count && rank < upper; c++) {
    Word *row = rows_at(&basis, rank);
    for (size_t w = 0; w < words; w++) row[w] = rows_at(targets, c)[w] ^ rows_at(targets, 0)[w];
    for (size_t i = 0; i < rank; i++) {
      Word if_pivot = bit_get(row, pivots[i]) ? ~(Word)0 : 0;
      for (size_t w = 0; w < words; w++) row[w] ^= rows_at(&basis, i)[w] & if_pivot;
    }
    pivots[rank] = bits_next(row, words, 0);
    if (pivots[rank] != NONE) rank++;
    TRY(pace_spend(&pace, scratch->run, (rank + 1) * words));
  }
  *out = rank;
  return DIMSAT_OK;
}

Status cap_by_affine_rank(Arena *scratch, Analysis *analysis, Result *result) {
  size_t rank;
  TRY(affine_rank_up_to(scratch, &analysis->cls->targets, (size_t)value_floor(result->upper),
                        &rank));
  result_cap(analysis, result, value_of((int64_t)rank));
  return DIMSAT_OK;
}
