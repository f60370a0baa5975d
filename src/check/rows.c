/* The class that a proof is about. */
#include "check.h"

/* The entry of the hash table that holds the row, or else the empty one where it would go. */
static uint32_t *entry_for(const Checker *k, const Word *row) {
  Word hash = 0;
  for (size_t w = 0; w < k->words; w++) {
    hash = (hash ^ row[w] ^ row[w] >> 32) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15;
  }
  for (size_t at = (size_t)(hash >> 32);; at++) {
    uint32_t *entry = k->table + (at & (k->table_size - 1));
    if (!*entry || !memcmp(row_of(k, *entry - 1), row, k->words * sizeof *row)) return entry;
  }
}

size_t number_of_row(const Checker *k, const Word *row) { return (size_t)*entry_for(k, row) - 1; }

static const char *take_labels(Checker *k, const char *alphabet) {
  const char *text = take_token(k);
  REQUIRE(k, strlen(text) == k->points && strspn(text, alphabet) == k->points,
          "expected %zu characters out of \"%s\"", k->points, alphabet);
  return text;
}

static void take_rows(Checker *k, size_t *capacity) {
  for (size_t left = take_number(k, MOST_ROWS); left; left--) {
    const char *text = take_labels(k, "01");
    k->rows = enlarge(k, k->rows, capacity, k->hypotheses + 1, k->words * sizeof(Word));
    Word *row = memset(k->rows + k->hypotheses++ * k->words, 0, k->words * sizeof(Word));
    for (size_t x = 0; x < k->points; x++) row[x / 64] |= (Word)(text[x] == '1') << x % 64;
  }
}

static void index_rows(Checker *k) {
  for (k->table_size = 2; k->table_size < 2 * k->hypotheses;) k->table_size *= 2;
  k->table = obtain(k, k->table_size, sizeof *k->table);
  for (size_t r = 0; r < k->hypotheses; r++) {
    uint32_t *entry = entry_for(k, row_of(k, r));
    REQUIRE(k, !*entry, "rows %zu and %zu are the same", (size_t)*entry - 1, r);
    *entry = (uint32_t)r + 1;
  }
  size_t height = words_of(k->targets);
  k->columns = obtain(k, k->points, height * sizeof(Word));
  for (size_t r = 0; r < k->targets; r++)
    for (size_t x = 0; x < k->points; x++)
      k->columns[x * height + r / 64] |= (Word)has(row_of(k, r), x) << r % 64;
}

void take_class(Checker *k) {
  size_t capacity = 0;
  take_keyword(k, "points");
  k->points = take_number(k, MOST_POINTS + 1);
  k->words = words_of(k->points);
  take_keyword(k, "targets");
  take_rows(k, &capacity);
  k->targets = k->hypotheses;
  REQUIRE(k, k->targets, "a class needs a target");
  take_keyword(k, "others");
  k->everything = upcoming(k) == 'a';
  if (k->everything)
    take_keyword(k, "all");
  else
    take_rows(k, &capacity);
  index_rows(k);
  if (k->points < 32 && k->hypotheses == (size_t)1 << k->points) k->everything = true;
}

Word *take_sample(Checker *k) {
  const char *text = take_labels(k, "01*");
  Word *sample = obtain(k, 2 * k->words, sizeof(Word));
  for (size_t x = 0; x < k->points; x++)
    if (text[x] != '*') put(sample, place(k, 2 * x + (text[x] == '1')));
  return sample;
}

Word *examples_of_row(Checker *k, const Word *row) {
  Word *examples = obtain(k, 2 * k->words, sizeof(Word));
  for (size_t x = 0; x < k->points; x++) put(examples, place(k, 2 * x + has(row, x)));
  return examples;
}

size_t examples_in(const Checker *k, const Word *examples) {
  size_t count = 0;
  for (size_t w = 0; w < 2 * k->words; w++) count += ones(examples[w]);
  return count;
}

/* Without branches on the labels, since most of the checker's time is spent here. */
__attribute__((always_inline)) static inline size_t select_at_width(size_t words, const Word *from,
                                                                    size_t count, Filter filter,
                                                                    Word *to, Word *restrict seen) {
  size_t point = filter.example == ABSENT ? 0 : filter.example / 2, kept = 0;
  Word bit = filter.example == ABSENT ? 0 : (Word)1 << point % 64, label = filter.example % 2 * bit;
  for (size_t w = 0; w < 2 * words; w++) seen[w] = 0;
  for (const Word *row = from; count--; row += words) {
    size_t given = 0;
    for (size_t w = 0; filter.least && w < words; w++)
      given += ones((~row[w] & filter.among[w]) | (row[w] & filter.among[words + w]));
    bool passes = ((row[words > 1 ? point / 64 : 0] & bit) == label) & (given >= filter.least);
    for (size_t w = 0; w < words; w++) {
      Word labels = row[w], mask = -(Word)passes;
      seen[w] |= ~labels & mask, seen[words + w] |= labels & mask;
      if (to) to[kept * words + w] = labels;
    }
    kept += passes;
  }
  return kept;
}

COUNTS_BITS size_t select_rows(const Checker *k, const Word *from, size_t count, Filter filter,
                               Word *to, Word *seen) {
  return k->words == 1 ? select_at_width(1, from, count, filter, to, seen)
                       : select_at_width(k->words, from, count, filter, to, seen);
}

size_t targets_fitting(const Checker *k, const List *examples, const Word *among) {
  size_t height = words_of(k->targets), count = 0;
  for (size_t w = 0; w < height; w++) {
    Word fitting = among ? among[w] : ~(Word)0;
    if (w == k->targets / 64) fitting &= ((Word)1 << k->targets % 64) - 1;
    for (size_t i = 0; i < examples->count && fitting; i++) {
      Word column = k->columns[examples->at[i] / 2 * height + w];
      fitting &= examples->at[i] % 2 ? column : ~column;
    }
    if (fitting) count += ones(fitting);
  }
  return count;
}

void require_certificate(Checker *k, const List *examples, size_t breadth) {
  REQUIRE(k, examples->count <= breadth, "the certificate is wider than %zu", breadth);
  REQUIRE(k, !targets_fitting(k, examples, NULL), "a target fits the certificate");
}
