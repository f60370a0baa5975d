/* Numbers are matched by their spelling, since strtod follows the locale and rounds. */
#include "input/text/labels.h"

#include <string.h>
#include <strings.h>

/* U+2212, which comes with text from a typeset page. */
static const char TYPESET_MINUS[] = "\xe2\x88\x92";

static bool is_word(const char *text, size_t length, const char *word) {
  return length == strlen(word) && !strncasecmp(text, word, length);
}

static Label label_among(const char *text, size_t length, const char *no, const char *yes) {
  if (is_word(text, length, no)) return LABEL_ZERO;
  return is_word(text, length, yes) ? LABEL_ONE : NOT_A_LABEL;
}

static const char *skip_zeros(const char *at, const char *end) {
  while (end - at >= 8 && !memcmp(at, "00000000", 8)) at += 8;
  while (at < end && *at == '0') at++;
  return at;
}

static size_t sign_length(const char *text, size_t length) {
  if (length && (*text == '+' || *text == '-')) return 1;
  size_t typeset = strlen(TYPESET_MINUS);
  return length >= typeset && !memcmp(text, TYPESET_MINUS, typeset) ? typeset : 0;
}

static Label label_of_number(const char *text, size_t length, char decimal_point) {
  const char *at = text + sign_length(text, length);
  const char *end = text + length;
  if (at == end || (*at != '0' && *at != '1')) return label_among(text, length, "false", "true");
  bool negative = at > text && *text != '+';
  Label label = *at == '0' ? LABEL_ZERO : LABEL_ONE;
  if (label == LABEL_ONE && negative) label = LABEL_MINUS;
  at++;
  if (at < end && (*at == '.' || *at == decimal_point)) at = skip_zeros(at + 1, end);
  bool has_exponent = end - at >= 2 && (*at == 'e' || *at == 'E') && end[-1] == '0';
  if (has_exponent) at = skip_zeros(at + 1 + (at[1] == '+' || at[1] == '-'), end);
  return at == end ? label : NOT_A_LABEL;
}

Label label_in(Notation notation, const char *text, size_t length) {
  switch (notation) {
  case NOTATION_DECIMAL_COMMAS: return label_of_number(text, length, ',');
  case NOTATION_INITIALS: return label_among(text, length, "f", "t");
  case NOTATION_ANSWERS: return label_among(text, length, "no", "yes");
  case NOTATION_SIGNS:
    if (!length || sign_length(text, length) != length) return NOT_A_LABEL;
    return *text == '+' ? LABEL_ONE : LABEL_MINUS;
  default: return label_of_number(text, length, '.');
  }
}

bool is_joined_bits(const char *text) { return *text && !text[strspn(text, "01")]; }

bool cell_is_joined(Notation notation, TextCell cell) {
  if (cell.length < 2) return false;
  if (notation == NOTATION_SIGNS) return strspn(cell.text, "+-") == cell.length;
  return notation == NOTATION_NUMBERS && is_joined_bits(cell.text);
}

Notation notation_of(TextCell cell) {
  for (Notation notation = NOTATION_NUMBERS; notation < NOTATION_COUNT; notation++)
    if (cell_label(notation, cell) != NOT_A_LABEL || cell_is_joined(notation, cell))
      return notation;
  return NOTATION_NUMBERS;
}

Status labels_check_mix(Run *run, unsigned seen) {
  unsigned both = 1U << LABEL_ZERO | 1U << LABEL_MINUS;
  if ((seen & both) != both) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID, "the labels mix -1 with 0; use 0 and 1, or -1 and +1");
}
