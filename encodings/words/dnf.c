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
#include "encodings/words/encoding.h"

typedef struct {
  Cnf *cnf;
  WordEncodingOptions options;
  Block used, has;
  Block taken; /* for each term that the positive words so far may have taken: one did */
} DnfEncoder;

static Literal has(const DnfEncoder *dnf, size_t term, size_t variable, bool value) {
  if (!dnf->options.monotone) return block_cell(dnf->has, term, 2 * variable + value);
  return value ? block_cell(dnf->has, term, variable) : LITERAL_FALSE;
}

/* The term has the literal of this variable that is false on the letters. */
static Literal falsified(const DnfEncoder *dnf, size_t term, size_t variable, Word letters) {
  return has(dnf, term, variable, !letter_at(letters, variable));
}

static Status open_dnf(Cnf *cnf, WordEncodingOptions options, void **out) {
  DnfEncoder *dnf = NEW(cnf->arena, DnfEncoder, 1);
  if (!dnf) return DIMSAT_NO_MEMORY;
  *out = dnf;
  *dnf = (DnfEncoder){.cnf = cnf, .options = options};
  dnf->used = cnf_block(cnf, options.size, "term t is used");
  if (options.monotone)
    dnf->has =
        cnf_table(cnf, options.size, options.variables, "row t, column i: term t has x(i+1)");
  else
    dnf->has = cnf_table(cnf, options.size, 2 * options.variables,
                         "row t, column 2i+b: term t demands that x(i+1) is b");
  return cnf->status;
}

static void exclude(const DnfEncoder *dnf, Word letters, Literal guard) {
  for (size_t t = 0; t < dnf->options.size; t++) {
    cnf_add(dnf->cnf, -guard);
    cnf_add(dnf->cnf, -block_at(dnf->used, t));
    for (size_t i = 0; i < dnf->options.variables; i++)
      cnf_add(dnf->cnf, falsified(dnf, t, i, letters));
    cnf_end(dnf->cnf);
  }
}

static void take_in_order(DnfEncoder *dnf, Block covers) {
  Block before = dnf->taken;
  dnf->taken = auxiliary_block(dnf->cnf, covers.count);
  for (size_t t = 0; t < covers.count; t++) {
    Literal earlier = t < before.count ? block_at(before, t) : LITERAL_FALSE;
    CLAUSE(dnf->cnf, -block_at(dnf->taken, t), earlier, block_at(covers, t));
    if (t) CLAUSE(dnf->cnf, -block_at(covers, t), block_at(before, t - 1));
  }
}

static void cover(DnfEncoder *dnf, Word letters, Literal guard) {
  Cnf *cnf = dnf->cnf;
  size_t terms = dnf->options.size;
  if (dnf->options.break_symmetry) terms = MIN(terms, dnf->taken.count + 1);
  Block covers = auxiliary_block(cnf, terms);
  cnf_add(cnf, -guard);
  for (size_t t = 0; t < terms; t++) cnf_add(cnf, block_at(covers, t));
  cnf_end(cnf);
  for (size_t t = 0; t < terms; t++) {
    CLAUSE(cnf, -block_at(covers, t), block_at(dnf->used, t));
    for (size_t i = 0; i < dnf->options.variables; i++)
      CLAUSE(cnf, -block_at(covers, t), -falsified(dnf, t, i, letters));
  }
  if (dnf->options.break_symmetry) take_in_order(dnf, covers);
}

static void agree_dnf(void *encoder, Labelled word, Literal guard) {
  if (word.label)
    cover(encoder, word.letters, guard);
  else
    exclude(encoder, word.letters, guard);
}

/* The variables of which the term demands this value. */
static Word demanded(const DnfEncoder *dnf, Model model, size_t term, bool value) {
  Word variables = 0;
  for (size_t i = 0; i < dnf->options.variables; i++)
    if (model_holds(model, has(dnf, term, i, value))) variables |= word_bit(i);
  return variables;
}

static Status decode_dnf(const void *encoder, Arena *arena, Model model, Representation *out) {
  const DnfEncoder *dnf = encoder;
  representation_clear(out);
  for (size_t t = 0; t < dnf->options.size; t++) {
    if (!model_holds(model, block_at(dnf->used, t))) continue;
    Word zeros = demanded(dnf, model, t, false);
    Word ones = demanded(dnf, model, t, true);
    if (zeros & ones) continue; /* it covers nothing */
    TRY(PUSH(arena, out->terms, (DnfTerm){.tested = zeros | ones, .values = ones}));
  }
  out->size = out->terms.count;
  return DIMSAT_OK;
}

const WordEncoding DNF_ENCODING = {.open = open_dnf, .agree = agree_dnf, .decode = decode_dnf};
