#include "base/text.h"

#include <string.h>

enum { FIRST_BLOCK = 256, LARGEST_BLOCK = 1 << 16 };

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

Status texts_split(Arena *arena, Text whole, const char *separators, Texts *out) {
  for (const char *at = whole.text; *at;) {
    while (is_blank(*at)) at++;
    size_t span = strcspn(at, separators), length = span;
    while (length && is_blank(at[length - 1])) length--;
    if (length) {
      char *piece = NEW(arena, char, length + 1);
      if (!piece) return DIMSAT_NO_MEMORY;
      TRY(PUSH(arena, *out, (Text){memcpy(piece, at, length), whole.line}));
    }
    at += span + (at[span] != '\0');
  }
  return DIMSAT_OK;
}

/* The length of the printable UTF-8 character at `text`, or 0 if there is none. The C library
 * decodes only by the process's locale, which is not a library's to set. */
static size_t printable_length(const char *text) {
  static const uint32_t least[] = {[2] = 0xa0, 0x800, 0x10000};
  const unsigned char *bytes = (const unsigned char *)text;
  if (*bytes < 0x80) return *bytes >= ' ' && *bytes != 0x7f;
  if (*bytes < 0xc0 || *bytes >= 0xf8) return 0;
  size_t length = *bytes < 0xe0 ? 2 : *bytes < 0xf0 ? 3 : 4;
  uint32_t code = *bytes & 0x7fU >> length;
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    code = code << 6 | (bytes[i] & 0x3f);
  }
  bool surrogate = code >> 11 == 0x1b, line_break = code == 0x2028 || code == 0x2029;
  bool no_character = code >> 1 == 0x7fff || code > 0x10ffff;
  return code < least[length] || surrogate || line_break || no_character ? 0 : length;
}

Excerpt excerpt(const char *text) {
  Excerpt out = {{0}};
  size_t used = 0;
  while (*text && used + 4 + sizeof "..." <= sizeof out.text) {
    size_t length = printable_length(text);
    const char *shown = length ? text : *text == '\t' || *text == '\n' ? " " : "?";
    length = MAX(length, 1);
    memcpy(out.text + used, shown, length);
    used += length, text += length;
  }
  if (*text) memcpy(out.text + used, "...", sizeof "...");
  return out;
}

Status text_check(Run *run, const char *text) {
  for (const char *at = text; *at;) {
    size_t length = printable_length(at);
    if (!length)
      return run_fail(run, DIMSAT_INVALID, "\"%s\" has a control character or is not UTF-8",
                      excerpt(text).text);
    at += length;
  }
  return DIMSAT_OK;
}

const char *text_keep(Arena *arena, TextPool *pool, const char *text) {
  size_t bytes = strlen(text) + 1;
  if (bytes > pool->spare_bytes) {
    pool->block_bytes = MIN(2 * pool->block_bytes + FIRST_BLOCK, LARGEST_BLOCK);
    size_t block = MAX(bytes, pool->block_bytes);
    char *spare = NEW(arena, char, block);
    if (!spare) return NULL;
    pool->spare = spare;
    pool->spare_bytes = block;
  }
  char *copy = memcpy(pool->spare, text, bytes);
  pool->spare += bytes;
  pool->spare_bytes -= bytes;
  return copy;
}

bool text_to_number(const char *text, uint64_t greatest, uint64_t *out) {
  *out = 0;
  for (const char *c = text; *c; c++) {
    uint64_t digit = (uint64_t)(*c - '0');
    if (digit > 9 || digit > greatest || *out > (greatest - digit) / 10) return false;
    *out = *out * 10 + digit;
  }
  return *text;
}

Status blame(Run *run, const char *path, size_t line, Status status) {
  if (!path || (status != DIMSAT_INVALID && status != DIMSAT_TOO_LARGE)) return status;
  if (!line) return run_fail(run, status, "%s: %s", path, dimsat_message(run));
  return run_fail(run, status, "%s:%zu: %s", path, line, dimsat_message(run));
}
