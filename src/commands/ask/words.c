/* The questions about labelled words in a family that is not listed. */
#include "commands/ask/question.h"

static size_t size_bound(const Inquiry *inquiry) {
  return inquiry->description.m == UNSET ? NONE : (size_t)inquiry->description.m;
}

static Status find_representation(Inquiry *inquiry) {
  TRY(symbolic_fits(&inquiry->arena, inquiry->scheme, inquiry->words, size_bound(inquiry),
                    &inquiry->representation));
  inquiry->answer = answer_of(inquiry->representation.text != NULL);
  return DIMSAT_OK;
}

static Status encode_representation(Inquiry *inquiry, Cnf *cnf) {
  return symbolic_encode(cnf, inquiry->scheme, inquiry->words, size_bound(inquiry),
                         inquiry->options.break_symmetry, &inquiry->symbolic_formula);
}

static Status decode_representation(Inquiry *inquiry, Model model) {
  return symbolic_decode(&inquiry->arena, inquiry->symbolic_formula, model,
                         &inquiry->representation);
}

const Method WORDS_FIT = {.answer = find_representation,
                          .encode = encode_representation,
                          .decode = decode_representation,
                          .explain = explain_representation};

static Status find_size(Inquiry *inquiry) {
  SymbolicSize size = {.upper = NONE};
  Status status = symbolic_size(&inquiry->arena, inquiry->scheme, inquiry->words, &size);
  inquiry->lower = MAX(inquiry->lower, size.lower);
  inquiry->upper = size.upper;
  inquiry->representation = size.smallest;
  return status;
}

const Method WORDS_SIZE = {.answer = find_size, .explain = explain_representation};

static Status find_certificate(Inquiry *inquiry) {
  SymbolicCertificate found = {.upper = NONE};
  Status status = symbolic_certificate(&inquiry->arena, inquiry->scheme, inquiry->words,
                                       size_bound(inquiry), inquiry->bound, &found);
  inquiry->lower = found.lower;
  inquiry->upper = found.upper;
  inquiry->representation = found.fit;
  bool narrow = found.upper != NONE && found.upper <= inquiry->bound;
  if (narrow) inquiry->certificate_words = found.certificate;
  if (inquiry->bound != NONE && (narrow || found.lower > inquiry->bound))
    inquiry->answer = answer_of(narrow);
  return status;
}

/* Returns the words with this label, joined by commas as --positive and --negative take them. */
static const char *explain_words(Inquiry *inquiry, const char *key, bool label) {
  Words words = inquiry->certificate_words;
  char *joined = NEW(&inquiry->arena, char, words.count * sizeof(WordText)), *end = joined;
  if (!joined) return report_checked(inquiry->report, NULL);
  json_t *list = json_array();
  for (size_t i = 0; i < words.count; i++) {
    if (words.at[i].label != label) continue;
    if (end != joined) *end++ = ',';
    end = stpcpy(end, word_shown(words.at[i]).text);
    report_append(inquiry->report, list,
                  json_string(word_text(words.at[i].letters, words.at[i].length).text));
  }
  report_print(inquiry->report, "  %s: %s\n", key, *joined ? joined : "none");
  explain_put(inquiry, key, list);
  return joined;
}

static void explain_certificate(Inquiry *inquiry) {
  if (inquiry->representation.text)
    report_print(inquiry->report, "  this fits the whole sample:\n");
  explain_representation(inquiry);
  if (!inquiry->certificate_words.count) return;
  const char *positive = explain_words(inquiry, "positive", true);
  const char *negative = explain_words(inquiry, "negative", false);
  inquiry->witness_cell =
      report_checked(inquiry->report,
                     arena_print(&inquiry->arena, "positive %s; negative %s", positive, negative));
}

const Method WORDS_CERTIFICATE = {.answer = find_certificate, .explain = explain_certificate};
