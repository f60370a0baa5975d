/* Copies, partitions in place, and an index by literal. */
#include "fitting/words.h"

Status words_of_sample(Arena *arena, Sample sample, size_t length, Words *out) {
  size_t sample_words = words_for(word_bit(length));
  *out =
      (Words){.at = NEW(arena, Labelled, sample_breadth(sample, sample_words)), .length = length};
  if (!out->at) return DIMSAT_NO_MEMORY;
  FOR_EACH_BIT (x, sample.support, sample_words) {
    Labelled word = word_at_point(x, length);
    word.label = bit_get(sample.labels, x);
    out->at[out->count++] = word;
  }
  return DIMSAT_OK;
}

Status words_of_row(Arena *arena, const Word *row, size_t length, Words *out) {
  size_t points = word_bit(length);
  Sample table;
  TRY(sample_new(arena, points, &table));
  bits_fill(table.support, points);
  bits_copy(table.labels, row, words_for(points));
  return words_of_sample(arena, table, length, out);
}

Status words_copy(Arena *arena, Words words, Words *out) {
  Labelled *copies = NEW(arena, Labelled, words.count);
  if (!copies) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < words.count; i++) copies[i] = words.at[i];
  *out = (Words){.at = copies, .count = words.count, .length = words.length};
  return DIMSAT_OK;
}

void words_negate(Words words) {
  for (size_t i = 0; i < words.count; i++) words.at[i].label = !words.at[i].label;
}

static void cut_after(Words words, size_t zeros, Words parts[2]) {
  parts[0] = words_slice(words, 0, zeros);
  parts[1] = words_slice(words, zeros, words.count - zeros);
}

void words_split(Words words, size_t variable, Words parts[2]) {
  assert(variable < words.length);
  size_t zeros = 0;
  for (size_t i = 0; i < words.count; i++)
    if (!letter_at(words.at[i].letters, variable)) labelled_swap(&words.at[i], &words.at[zeros++]);
  cut_after(words, zeros, parts);
}

void words_split_by_label(Words words, Words parts[2]) {
  size_t zeros = 0;
  for (size_t i = 0; i < words.count; i++)
    if (!words.at[i].label) labelled_swap(&words.at[i], &words.at[zeros++]);
  cut_after(words, zeros, parts);
}

Status words_by_literal(Arena *arena, Words words, Rows *out) {
  TRY(rows_new(arena, words.count, 2 * words.length, out));
  for (size_t index = 0; index < words.count; index++)
    for (size_t i = 0; i < words.length; i++)
      bit_set(rows_at(out, 2 * i + letter_at(words.at[index].letters, i)), index);
  return DIMSAT_OK;
}
