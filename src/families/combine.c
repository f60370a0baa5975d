/* Unions are listed breadth first, so each is met at its least size. Sums need no search for
 * repeats, and each is one step from the sum of its first parts. */
#include "families/combine.h"

#include "base/assert.h"
#include "base/subsets.h"

/* Adds the union of a part with each listed row from `first` to before `end`. */
static Status add_unions_with(const Word *part, size_t first, size_t end, Word *row,
                              Listing *listing) {
  size_t words = listing->set.rows.words;
  for (size_t i = first; i < end; i++) {
    const Word *smaller = listing_row(listing, i);
    if (bits_within(part, smaller, words)) continue;
    for (size_t w = 0; w < words; w++) row[w] = smaller[w] | part[w];
    TRY(listing_queue(listing, row));
  }
  return listing_flush(listing);
}

/* Take the parts of a least union in order. Without the last one it is a least union too, and was
 * first met with an earlier part. So part p need only be joined to the unions of the size before
 * that were there when p's turn came: those below ends[p]. */
Status list_unions(Arena *scratch, const Rows *parts, size_t bound, Listing *listing) {
  Word *row = NEW(scratch, Word, listing->set.rows.words);
  size_t *ends = NEW(scratch, size_t, parts->count);
  if (!row || !ends) return DIMSAT_NO_MEMORY;
  TRY(listing_add(listing, row, NULL)); /* the union of no parts */
  for (size_t p = 0; p < parts->count; p++) ends[p] = 1;

  size_t first_of_size = 0;
  while (listing->size < bound && first_of_size < listing_count(listing)) {
    TRY(listing_next_size(listing));
    size_t first_smaller = first_of_size;
    first_of_size = listing_count(listing);
    for (size_t p = 0; p < parts->count; p++) {
      size_t end = ends[p];
      ends[p] = listing_count(listing);
      TRY(add_unions_with(rows_at(parts, p), first_smaller, end, row, listing));
    }
  }
  return DIMSAT_OK;
}

Status list_complements_of_unions(Arena *scratch, const Rows *parts, size_t bound,
                                  Listing *listing) {
  const Rows *rows = &listing->set.rows;
  Word *domain = NEW(scratch, Word, rows->words);
  if (!domain) return DIMSAT_NO_MEMORY;
  bits_fill(domain, rows->width);
  TRY(list_unions(scratch, parts, bound, listing));
  listing_drop_index(listing);
  for (size_t i = 0; i < rows->count; i++) {
    Word *row = rows_at(rows, i);
    for (size_t w = 0; w < rows->words; w++) row[w] ^= domain[w];
  }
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
  assert(listing->set.rows.words == 1); /* the limit on labels allows no more */
  for (Word row = 0; !listing_is_complete(listing); row++) TRY(listing_push(listing, &row));
  return DIMSAT_OK;
}

Status list_sums(Arena *scratch, const Word *base, const Rows *parts, size_t count,
                 Listing *listing) {
  assert(count <= parts->count);
  Rows sums; /* row i is the base plus the first i chosen parts */
  TRY(rows_new(scratch, listing->set.rows.width, count + 1, &sums));
  size_t *chosen = NEW(scratch, size_t, count);
  if (!chosen) return DIMSAT_NO_MEMORY;
  if (base) bits_copy(rows_at(&sums, 0), base, sums.words);
  for (size_t i = 0; i < count; i++) chosen[i] = i;

  size_t first_changed = 0;
  while (first_changed != NONE) {
    for (size_t i = first_changed; i < count; i++) {
      const Word *before = rows_at(&sums, i);
      const Word *part = rows_at(parts, chosen[i]);
      Word *after = rows_at(&sums, i + 1);
      for (size_t w = 0; w < sums.words; w++) after[w] = before[w] ^ part[w];
    }
    TRY(listing_push(listing, rows_at(&sums, count)));
    first_changed = combination_next(chosen, count, parts->count);
  }
  return DIMSAT_OK;
}
