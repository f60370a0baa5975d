/* Lemmas are numbered in the order in which they are written. */
#include "proof/lemmas.h"

Status lemma_book_open(Arena *arena, size_t points, Prover *prover, LemmaBook *book) {
  size_t words = 2 * words_for(points);
  *book = (LemmaBook){.arena = arena,
                      .prover = prover,
                      .samples = rowset_empty(words * WORD_BITS),
                      .row = NEW(arena, Word, words)};
  return book->row ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static const Word *as_row(LemmaBook *book, Sample sample) {
  size_t words = book->samples.rows.words / 2;
  sample_copy(sample_in_row(book->row, words), sample, words);
  return book->row;
}

Lemma lemma_about(LemmaBook *book, Sample sample) {
  size_t index = rowset_find(&book->samples, as_row(book, sample));
  return index == NONE ? (Lemma){.bound = NONE} : book->latest.at[index];
}

Status lemma_cite(LemmaBook *book, Lemma lemma) {
  return PUSH(book->arena, book->cited, lemma.number);
}

Status lemma_state(LemmaBook *book, Sample sample, size_t bound, size_t first_cited, Lemma *out) {
  size_t index;
  TRY(RESERVE(book->arena, book->latest, book->latest.count + 1));
  TRY(rowset_add(book->arena, &book->samples, as_row(book, sample), &index));
  book->latest.count = book->samples.rows.count;
  *out = (Lemma){.bound = bound, .number = book->count++};
  book->latest.at[index] = *out;

  size_t cited = book->cited.count - first_cited;
  book->cited.count = first_cited;
  Prover *prover = book->prover;
  if (!prover) return DIMSAT_OK;
  write_sample(prover, sample, ' ');
  write_number(prover, bound, ' ');
  write_list(prover, cited ? book->cited.at + first_cited : NULL, cited, '\n');
  return prover_spend(prover, prover->cls->points);
}
