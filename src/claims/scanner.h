/* A position in the text of a claim, which moves forward a token at a time. */
#ifndef DIMSAT_CLAIMS_SCANNER_H
#define DIMSAT_CLAIMS_SCANNER_H

#include "base/run.h"

typedef struct {
  Run *run;
  const char *text; /* UTF-8 whose only blank is the space, and that does not start with one */
  size_t next;      /* where the next token starts */
  size_t end;       /* where the last token ended */
} ClaimScanner;

/* Longer than any name of the language, so one that is cut is still unknown. */
typedef struct {
  char text[41];
} ClaimWord;

static inline const char *scanner_rest(const ClaimScanner *scanner) {
  return scanner->text + scanner->next;
}
/* The letters, digits and underscores that come next; perhaps none. */
ClaimWord scanner_word(const ClaimScanner *scanner);
/* Whether the token comes next. A word must not just be the start of a longer one. */
bool scanner_sees(const ClaimScanner *scanner, const char *token);
/* The same, and moves past it if so. */
bool scanner_takes(ClaimScanner *scanner, const char *token);
/* Moves past a token of this many bytes. */
void scanner_advance(ClaimScanner *scanner, size_t length);

/* Returns DIMSAT_INVALID. The message has the cause, and the text with a caret under byte `at`. */
Status scanner_refuse(const ClaimScanner *scanner, size_t at, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
