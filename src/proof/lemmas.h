/* Lemmas about version spaces, as docs/proofs.md describes them. A lemma bounds a measure of the
 * targets that fit a sample, and cites earlier lemmas. The sample is the one on which those targets
 * agree, so that it identifies them. */
#ifndef DIMSAT_PROOF_LEMMAS_H
#define DIMSAT_PROOF_LEMMAS_H

#include "proof/prover.h"

typedef struct {
  size_t bound; /* NONE if there is no lemma */
  uint32_t number;
} Lemma;

typedef struct {
  Arena *arena;
  Prover *prover;
  RowSet samples;
  VECTOR(Lemma) latest; /* by sample */
  uint32_t count;
  /* A stack. A search notes its height on entering a space, and gives that to lemma_state. */
  VECTOR(uint32_t) cited;
  Word *row; /* room for a sample */
} LemmaBook;

/* Without a prover the lemmas are only remembered. */
Status lemma_book_open(Arena *arena, size_t points, Prover *prover, LemmaBook *book);
/* The last one stated about this sample. */
Lemma lemma_about(LemmaBook *book, Sample sample);
Status lemma_cite(LemmaBook *book, Lemma lemma);
/* Writes a lemma that cites what is on the stack from `first_cited` on, and takes that off. */
Status lemma_state(LemmaBook *book, Sample sample, size_t bound, size_t first_cited, Lemma *out);

#endif
