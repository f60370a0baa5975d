/* The questions about labelled words in a family that is not listed: fitting/ answers them, and
 * this file puts the answers into the inquiry and its report. */
#include "commands/ask/answer.h"

static size_t size_bound(const Inquiry *inquiry) {
  return inquiry->description.m == UNSET ? NONE : (size_t)inquiry->description.m;
}

/* ---- fits */

static Status find_representation(Inquiry *inquiry) {
  TRY(fitting_within(&inquiry->arena, inquiry->fitted, inquiry->words, size_bound(inquiry),
                     &inquiry->representation));
  inquiry->answer = answer_of(inquiry->representation != NULL);
  return DIMSAT_OK;
}

static Status encode_representation(Inquiry *inquiry, Cnf *cnf) {
  return fitting_encode(cnf, inquiry->fitted, inquiry->words, size_bound(inquiry),
                        inquiry->options.break_symmetry, &inquiry->fitting_formula);
}

static Status decode_representation(Inquiry *inquiry, Model model) {
  return fitting_decode(&inquiry->arena, inquiry->fitting_formula, model, &inquiry->representation);
}

const AskMethod WORDS_FIT = {.answer = find_representation,
                             .encode = encode_representation,
                             .decode = decode_representation,
                             .explain = explain_representation};

/* ---- size */

static Status find_size(Inquiry *inquiry) {
  FittedSize size;
  Status status = fitting_size(&inquiry->arena, inquiry->fitted, inquiry->words, &size);
  inquiry->lower = MAX(inquiry->lower, size.lower);
  inquiry->upper = size.upper;
  inquiry->representation = size.smallest;
  return status;
}

const AskMethod WORDS_SIZE = {.answer = find_size, .explain = explain_representation};

/* ---- certificate */

static Status find_certificate(Inquiry *inquiry) {
  WordCertificate found;
  Status status = fitting_certificate(&inquiry->arena, inquiry->fitted, inquiry->words,
                                      size_bound(inquiry), inquiry->bound, &found);
  inquiry->lower = found.lower;
  inquiry->upper = found.upper;
  inquiry->representation = found.fit;
  bool within_bound = found.upper != NONE && found.upper <= inquiry->bound;
  if (within_bound) inquiry->certificate_words = found.certificate;
  bool decided = within_bound || found.lower > inquiry->bound;
  if (inquiry->bound != NONE && decided) inquiry->answer = answer_of(within_bound);
  return status;
}

/* Returns the words with this label, joined by commas as --positive and --negative take them. */
static const char *explain_words(Inquiry *inquiry, const char *key, bool label) {
  Report *report = inquiry->report;
  Words words = inquiry->certificate_words;
  char *joined = arena_alloc(&inquiry->arena, words.count, sizeof(WordText));
  if (!joined) return report_checked(report, NULL);
  char *end = joined;
  json_t *list = json_array();
  for (size_t i = 0; i < words.count; i++) {
    Labelled word = words.at[i];
    if (word.label != label) continue;
    if (end != joined) end = stpcpy(end, ",");
    end = stpcpy(end, word_shown(word).text);
    report_append(report, list, json_string(word_text(word.letters, word.length).text));
  }
  report_print(report, "  %s: %s\n", key, *joined ? joined : "none");
  explain_put(inquiry, key, list);
  return joined;
}

static void explain_certificate(Inquiry *inquiry) {
  Report *report = inquiry->report;
  if (inquiry->representation) report_print(report, "  this fits the whole sample:\n");
  explain_representation(inquiry);
  if (!inquiry->certificate_words.count) return;
  const char *positive = explain_words(inquiry, "positive", true);
  const char *negative = explain_words(inquiry, "negative", false);
  inquiry->witness_cell = report_text(report, "positive %s; negative %s", positive, negative);
}

const AskMethod WORDS_CERTIFICATE = {.answer = find_certificate, .explain = explain_certificate};
