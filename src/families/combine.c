#include "families/combine.h"

#include <math.h>

Status literal_rows(Arena *arena, size_t n, Rows *out) {
  TRY(rows_new(arena, word_bit(n), 2 * n, out));
  for (size_t i = 0; i < n; i++)
    for (size_t x = 0; x < out->width; x++)
      bit_set(rows_at(out, 2 * i + !(x >> (n - 1 - i) & 1)), x);
  return DIMSAT_OK;
}

void negate_variable(const Rows *literals, size_t variable, const Word *row, Word *out) {
  size_t distance = literals->width >> (variable + 1);
  const Word *ones = rows_at(literals, 2 * variable);
  for (size_t w = 0; w < literals->words; w++)
    out[w] = distance < WORD_BITS ? (row[w] & ones[w]) >> distance | (row[w] << distance & ones[w])
                                  : row[w ^ distance / WORD_BITS];
}

/* Take the parts of a least union in order. Without the last one it is a least union too, and was
 * first met with an earlier part. So part p need only be joined to the unions of the size before
 * that were there when p's turn came: those below ends[p]. */
Status list_unions(Arena *scratch, const Rows *parts, size_t bound, Listing *listing) {
  size_t words = listing->set.rows.words, first = 0;
  Word *row = NEW(scratch, Word, words);
  size_t *ends = NEW(scratch, size_t, parts->count);
  if (!row || !ends) return DIMSAT_NO_MEMORY;
  TRY(listing_add(listing, row, NULL));
  for (size_t p = 0; p < parts->count; p++) ends[p] = 1;
  while (listing->size < bound && first < listing_count(listing)) {
    TRY(listing_next_size(listing));
    size_t next_first = listing_count(listing);
    for (size_t p = 0; p < parts->count; p++) {
      size_t end = ends[p];
      ends[p] = listing_count(listing);
      const Word *part = rows_at(parts, p);
      for (size_t i = first; i < end; i++) {
        const Word *smaller = listing_row(listing, i);
        if (bits_within(part, smaller, words)) continue;
        for (size_t w = 0; w < words; w++) row[w] = smaller[w] | part[w];
        TRY(listing_queue(listing, row));
      }
      TRY(listing_flush(listing));
    }
    first = next_first;
  }
  return DIMSAT_OK;
}

Status list_intersections(Arena *scratch, const Rows *parts, size_t bound, Listing *listing) {
  const Rows *rows = &listing->set.rows;
  Word *all = NEW(scratch, Word, rows->words);
  if (!all) return DIMSAT_NO_MEMORY;
  bits_fill(all, rows->width);
  TRY(list_unions(scratch, parts, bound, listing));
  listing_drop_index(listing);
  for (size_t i = 0; i < rows->count; i++)
    for (size_t w = 0; w < rows->words; w++) rows_at(rows, i)[w] ^= all[w];
  return DIMSAT_OK;
}

Status list_constants(Arena *scratch, Listing *listing) {
  Word *row = NEW(scratch, Word, listing->set.rows.words);
  if (!row) return DIMSAT_NO_MEMORY;
  TRY(listing_add(listing, row, NULL));
  bits_fill(row, listing->set.rows.width);
  return listing_add(listing, row, NULL);
}

Status list_every_labelling(Listing *listing) {
  for (Word row = 0; !listing_is_complete(listing); row++) TRY(listing_push(listing, &row));
  return DIMSAT_OK;
}

size_t next_choice(size_t *choice, size_t count, size_t limit) {
  size_t place = count;
  while (place && choice[place - 1] + count - place + 1 == limit) place--;
  if (!place--) return NONE;
  choice[place]++;
  for (size_t i = place + 1; i < count; i++) choice[i] = choice[i - 1] + 1;
  return place;
}

Status list_sums(Arena *scratch, const Word *base, const Rows *parts, size_t count,
                 Listing *listing) {
  Rows sums; /* row i is the base plus the first i chosen parts */
  TRY(rows_new(scratch, listing->set.rows.width, count + 1, &sums));
  size_t *choice = NEW(scratch, size_t, count);
  if (!choice) return DIMSAT_NO_MEMORY;
  if (base) bits_copy(sums.bits, base, sums.words);
  for (size_t i = 0; i < count; i++) choice[i] = i;
  for (size_t place = 0; place != NONE; place = next_choice(choice, count, parts->count)) {
    for (size_t i = place; i < count; i++)
      for (size_t w = 0; w < sums.words; w++)
        rows_at(&sums, i + 1)[w] = rows_at(&sums, i)[w] ^ rows_at(parts, choice[i])[w];
    TRY(listing_push(listing, rows_at(&sums, count)));
  }
  return DIMSAT_OK;
}

size_t size_is_at_most_n(size_t n) { return n; }

double binomial(double n, size_t k) {
  if ((double)k > n) return 0;
  double count = 1;
  for (size_t i = 0; (double)i < fmin((double)k, n - (double)k) && isfinite(count); i++)
    count = count * (n - (double)i) / (double)(i + 1);
  return count;
}

double binomial_sum(double n, size_t k) {
  double sum = 0;
  for (size_t i = 0; i <= k && isfinite(sum); i++) sum += binomial(n, i);
  return sum;
}
