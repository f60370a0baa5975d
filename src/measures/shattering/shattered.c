/* One pass over the rows marks the patterns that they show. */
#include "measures/shattering/shattered.h"

Status rows_shatter(Arena *scratch, const Rows *rows, const Word *points, size_t size,
                    uint32_t listed[SHATTERED_LIMIT], bool *shattered) {
  *shattered = false;
  if (too_few_to_shatter(rows, size)) return DIMSAT_OK;
  size_t count = 0;
  FOR_EACH_BIT (x, points, rows->words)
    if (count < size) listed[count++] = (uint32_t)x;
  if (count < size) return DIMSAT_OK;

  size_t patterns = word_bit(size);
  Word *shown = NEW(scratch, Word, words_for(patterns));
  if (!shown) return DIMSAT_NO_MEMORY;
  for (size_t c = 0; c < rows->count; c++) {
    size_t pattern = 0;
    for (size_t i = 0; i < size; i++) pattern = 2 * pattern + bit_get(rows_at(rows, c), listed[i]);
    bit_set(shown, pattern);
  }
  *shattered = bits_count(shown, words_for(patterns)) == patterns;
  return DIMSAT_OK;
}

Status lists_shatter(Arena *scratch, const IndexLists *sets, const Word *points, bool *shattered) {
  *shattered = false;
  size_t words = words_for(sets->width), size = bits_count(points, words);
  if (size >= SHATTERED_LIMIT || sets->count < word_bit(size)) return DIMSAT_OK;
  size_t patterns = word_bit(size);
  Word *shown = NEW(scratch, Word, words_for(patterns));
  uint32_t *bit_of = NEW(scratch, uint32_t, sets->width); /* in a pattern; 0 for other points */
  if (!shown || !bit_of) return DIMSAT_NO_MEMORY;
  size_t count = 0;
  FOR_EACH_BIT (x, points, words) bit_of[x] = (uint32_t)word_bit(count++);
  for (size_t c = 0; c < sets->count; c++) {
    IndexList set = index_lists_at(sets, c);
    size_t pattern = 0;
    for (size_t i = 0; i < set.count; i++) pattern |= bit_of[set.at[i]];
    bit_set(shown, pattern);
  }
  *shattered = bits_count(shown, words_for(patterns)) == patterns;
  return DIMSAT_OK;
}
