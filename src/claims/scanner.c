/* Positions are in bytes, and only the columns of a message are in characters. */
#include "claims/scanner.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

/* Bytes shown on each side of a fault: together about a line of a wide terminal. */
enum { SHOWN_EACH_SIDE = 60 };

static size_t word_length(const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
  return length;
}

ClaimWord scanner_word(const ClaimScanner *scanner) {
  const char *rest = scanner_rest(scanner);
  ClaimWord word;
  snprintf(word.text, sizeof word.text, "%.*s", (int)word_length(rest), rest);
  return word;
}

bool scanner_sees(const ClaimScanner *scanner, const char *token) {
  const char *rest = scanner_rest(scanner);
  size_t length = strlen(token);
  if (strncmp(rest, token, length) != 0) return false;
  bool is_word = word_length(token) > 0;
  return !is_word || word_length(rest) == length;
}

bool scanner_takes(ClaimScanner *scanner, const char *token) {
  bool seen = scanner_sees(scanner, token);
  if (seen) scanner_advance(scanner, strlen(token));
  return seen;
}

void scanner_advance(ClaimScanner *scanner, size_t length) {
  scanner->end = scanner->next + length;
  scanner->next = scanner->end + strspn(scanner->text + scanner->end, " ");
}

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

static int characters_between(const char *text, size_t from, size_t to) {
  int count = 0;
  for (size_t i = from; i < to; i++) count += !continues_character(text[i]);
  return count;
}

Status scanner_refuse(const ClaimScanner *scanner, size_t at, const char *format, ...) {
  char cause[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);

  const char *text = scanner->text;
  size_t from = at - MIN(at, SHOWN_EACH_SIDE);
  size_t to = at + strnlen(text + at, SHOWN_EACH_SIDE);
  while (from < at && continues_character(text[from])) from++;
  while (continues_character(text[to])) to++;
  int column = characters_between(text, 0, at) + 1;
  int indent = characters_between(text, from, at);
  return run_fail(scanner->run, DIMSAT_INVALID, "column %d: %s\n  %.*s\n  %*s^", column, cause,
                  (int)(to - from), text + from, indent, "");
}
