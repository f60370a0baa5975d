/* Samples against rows, a word of points at a time, and samples as text. */
#include "class/sample.h"

Status sample_new(Arena *arena, size_t points, Sample *out) {
  size_t words = words_for(points);
  Word *row = NEW(arena, Word, 2 * words);
  if (!row) return DIMSAT_NO_MEMORY;
  *out = sample_in_row(row, words);
  return DIMSAT_OK;
}

void sample_copy(Sample to, Sample from, size_t words) {
  sample_from_row(to, from.labels, from.support, words);
}

void sample_from_row(Sample sample, const Word *row, const Word *support, size_t words) {
  for (size_t w = 0; w < words; w++) {
    sample.labels[w] = row[w] & support[w];
    sample.support[w] = support[w];
  }
}

bool sample_within(Sample part, Sample whole, size_t words) {
  return bits_within(part.support, whole.support, words) &&
         sample_agrees(part, whole.labels, words);
}

size_t rows_fit(const Rows *rows, Sample sample) {
  for (size_t i = 0; i < rows->count; i++)
    if (sample_agrees(sample, rows_at(rows, i), rows->words)) return i;
  return NONE;
}

/* The one point on which the row disagrees with the sample, or NONE if there are none or more. */
static size_t sole_disagreement(const Word *row, Sample sample, size_t words) {
  size_t point = NONE;
  for (size_t w = 0; w < words; w++) {
    Word wrong = sample_disagreements(sample, row, w);
    if (!wrong) continue;
    if (point != NONE || word_has_several(wrong)) return NONE;
    point = w * WORD_BITS + word_first(wrong);
  }
  return point;
}

void rows_fit_flips(const Rows *rows, Sample sample, Word *out) {
  bits_clear(out, rows->words);
  for (size_t i = 0; i < rows->count; i++) {
    size_t point = sole_disagreement(rows_at(rows, i), sample, rows->words);
    if (point != NONE) bit_set(out, point);
  }
}

char *row_text(Arena *arena, const Word *row, size_t points) {
  char *text = NEW(arena, char, points + 1);
  if (!text) return NULL;
  for (size_t x = 0; x < points; x++) text[x] = bit_get(row, x) ? '1' : '0';
  return text;
}

char *sample_text(Arena *arena, Sample sample, size_t points) {
  char *text = row_text(arena, sample.labels, points);
  if (!text) return NULL;
  for (size_t x = 0; x < points; x++)
    if (!bit_get(sample.support, x)) text[x] = '*';
  return text;
}

Status sample_parse(Arena *arena, const char *text, size_t points, Sample *out) {
  size_t length = strspn(text, "01*.");
  if (text[length])
    return run_fail(arena->run, DIMSAT_INVALID,
                    "character %zu of the sample is not 0, 1, or * for \"unlabelled\"", length + 1);
  if (length != points)
    return run_fail(arena->run, DIMSAT_INVALID,
                    "the sample has %zu characters, but the class has %zu points", length, points);
  TRY(sample_new(arena, points, out));
  for (size_t x = 0; x < points; x++)
    if (text[x] == '0' || text[x] == '1') sample_add(*out, example_of(x, text[x] == '1'));
  return DIMSAT_OK;
}
