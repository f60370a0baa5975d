/* A DNF of at most m terms on n variables agrees with the words. A monotone DNF has no negative
 * literal, and a CNF is the negation of a DNF for the opposite labels.
 *
 * Variables: used(t); has(t, 2i + b), term t demands the value b of variable i; and, for each
 * positive word, covers(t).
 * Clauses: a negative word falsifies a literal of every used term. A positive word has some
 * covers(t), which implies that t is used and has no literal that the word falsifies.
 * Size: m clauses for a negative word, and m variables and about mn clauses for a positive one.
 * Why it is right: the used terms of a model are a DNF that agrees, and such a DNF gives a model.
 *
 * Symmetry: a positive word may take term t only if an earlier one took term t - 1. Give each word
 * one term that covers it, and number the terms in the order in which they are first given. */
#include "encodings/words/representation.h"

typedef struct {
  Cnf *cnf;
  Outline outline;
  Block used, has;
  Block taken; /* for each term that the positive words so far may have taken: one did */
} Dnf;

static Literal has(const Dnf *dnf, size_t term, size_t variable, bool value) {
  if (!dnf->outline.monotone) return block_cell(dnf->has, term, 2 * variable + value);
  return value ? block_cell(dnf->has, term, variable) : LITERAL_FALSE;
}

static Literal falsified(const Dnf *dnf, size_t term, size_t variable, Word letters) {
  return has(dnf, term, variable, !letter_at(letters, variable));
}

static Status open_dnf(Cnf *cnf, Outline outline, void **out) {
  Dnf *dnf = *out = NEW(cnf->arena, Dnf, 1);
  if (!dnf) return DIMSAT_NO_MEMORY;
  *dnf = (Dnf){.cnf = cnf, .outline = outline};
  dnf->used = cnf_block(cnf, outline.size, "term t is used");
  dnf->has = outline.monotone ? cnf_table(cnf, outline.size, outline.length,
                                          "row t, column i: term t has x(i+1)")
                              : cnf_table(cnf, outline.size, 2 * outline.length,
                                          "row t, column 2i+b: term t demands that x(i+1) is b");
  return cnf->status;
}

static void exclude(const Dnf *dnf, Word letters, Literal guard) {
  for (size_t t = 0; t < dnf->outline.size; t++) {
    cnf_add(dnf->cnf, -guard);
    cnf_add(dnf->cnf, -block_at(dnf->used, t));
    for (size_t i = 0; i < dnf->outline.length; i++)
      cnf_add(dnf->cnf, falsified(dnf, t, i, letters));
    cnf_end(dnf->cnf);
  }
}

static void take_in_order(Dnf *dnf, Block covers) {
  Block before = dnf->taken;
  dnf->taken = auxiliary_block(dnf->cnf, covers.count);
  for (size_t t = 0; t < covers.count; t++) {
    Literal earlier = t < before.count ? block_at(before, t) : LITERAL_FALSE;
    CLAUSE(dnf->cnf, -block_at(dnf->taken, t), earlier, block_at(covers, t));
    if (t) CLAUSE(dnf->cnf, -block_at(covers, t), block_at(before, t - 1));
  }
}

static void cover(Dnf *dnf, Word letters, Literal guard) {
  Cnf *cnf = dnf->cnf;
  size_t terms = dnf->outline.size;
  if (dnf->outline.break_symmetry) terms = MIN(terms, dnf->taken.count + 1);
  Block covers = auxiliary_block(cnf, terms);
  cnf_add(cnf, -guard);
  for (size_t t = 0; t < terms; t++) cnf_add(cnf, block_at(covers, t));
  cnf_end(cnf);
  for (size_t t = 0; t < terms; t++) {
    CLAUSE(cnf, -block_at(covers, t), block_at(dnf->used, t));
    for (size_t i = 0; i < dnf->outline.length; i++)
      CLAUSE(cnf, -block_at(covers, t), -falsified(dnf, t, i, letters));
  }
  if (dnf->outline.break_symmetry) take_in_order(dnf, covers);
}

static void agree_dnf(void *encoder, Labelled word, Literal guard) {
  if (word.label)
    cover(encoder, word.letters, guard);
  else
    exclude(encoder, word.letters, guard);
}

static Status decode_dnf(const void *encoder, Arena *arena, Model model, Form *out) {
  const Dnf *dnf = encoder;
  out->terms.count = 0;
  for (size_t t = 0; t < dnf->outline.size; t++) {
    Word demands[2] = {0, 0};
    for (size_t i = 0; i < 2 * dnf->outline.length; i++)
      if (model_holds(model, has(dnf, t, i / 2, i % 2))) demands[i % 2] |= word_bit(i / 2);
    if (model_holds(model, block_at(dnf->used, t)) && !(demands[0] & demands[1]))
      TRY(PUSH(arena, out->terms, (Term){demands[0] | demands[1], demands[1]}));
  }
  out->size = out->terms.count;
  return DIMSAT_OK;
}

const WordEncoding DNF_ENCODING = {open_dnf, agree_dnf, decode_dnf};
