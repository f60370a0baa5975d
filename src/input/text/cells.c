/* A record is copied, and its cells are ended and unquoted in place. */
#include "input/text/cells.h"

#include "base/bits.h"
#include <string.h>
#include <strings.h>

static const Separator BLANKS = {.blanks = true};

static bool is_mark(char c) { return c == ';' || c == ',' || c == '\t' || c == '&' || c == '|'; }
static bool is_in_gap(char c) { return c == ' ' || is_mark(c); }

/* The mark among some text. A tab beside another mark is only a blank. */
static Separator separator_in(const char *text, size_t length) {
  for (const char *mark = ";,&|\t"; *mark; mark++)
    if (memchr(text, *mark, length)) return (Separator){.mark = *mark};
  return BLANKS;
}

Separator separator_before_last(Record record) {
  const char *text = record.text;
  size_t last_end = record.length;
  while (last_end && (is_in_gap(text[last_end - 1]) || text[last_end - 1] == '"')) last_end--;
  size_t gap_end = last_end;
  while (gap_end && !is_in_gap(text[gap_end - 1])) gap_end--;
  size_t gap = gap_end;
  while (gap && is_in_gap(text[gap - 1])) gap--;
  if (gap) return separator_in(text + gap, gap_end - gap);
  /* There is one cell. Tabs before joined bits are an indentation. */
  Separator separator = separator_in(text, record.length);
  bool indented = separator.mark == '\t' && gap_end && last_end - gap_end > 1;
  return indented ? BLANKS : separator;
}

/* The end of the brackets that open at `text`, or `text` if none open there or they stay open. */
static const char *past_brackets(const char *text) {
  if (*text != '(' && *text != '[' && *text != '{') return text;
  size_t depth = 0;
  for (const char *at = text; *at; at++) {
    depth += strchr(OPENING_BRACKETS, *at) != NULL;
    depth -= strchr(CLOSING_BRACKETS, *at) != NULL;
    if (!depth) return at + 1;
  }
  return text;
}

Separator separator_among_names(Record record) {
  char mark = '\0';
  bool quoted = false;
  size_t depth = 0;
  for (const char *at = record.text; *at; at++) {
    if (*at >= '0' && *at <= '9') continue;
    quoted ^= *at == '"';
    depth += *at == '(' || *at == '[' || *at == '{';
    depth -= depth && (*at == ')' || *at == ']' || *at == '}');
    if (quoted || depth) continue;
    if (*at == '\t' && at > record.text && !is_mark(at[-1])) return (Separator){.mark = '\t'};
    if (*at == ';' || (*at == ',' && !mark)) mark = *at;
  }
  return (Separator){.mark = mark, .blanks = !mark};
}

INLINE char *skip_blanks(char *at, char mark) {
  while (*at != mark && blank_length(at)) at += blank_length(at);
  return at;
}

INLINE bool ends_cell(const char *at, Separator separator) {
  return !*at || *at == separator.mark || (separator.blanks && blank_length(at));
}

/* The quotation mark that closes the cell at `start`, or NULL. A doubled one stands for itself. */
static char *closing_quote(char *start, Separator separator) {
  char *quote = strchr(start + 1, *start);
  while (quote && quote[1] == *start) quote = strchr(quote + 2, *start);
  if (!quote) return NULL;
  bool ends = ends_cell(quote + 1, separator) ||
              ends_cell(skip_blanks(quote + 1, separator.mark), separator);
  return ends ? quote : NULL;
}

static TextCell unquote(char *start, const char *closing) {
  char *text = skip_blanks(start + 1, '\0');
  size_t length = 0;
  for (const char *at = text; at < closing; at += *at == *start ? 2 : 1) text[length++] = *at;
  return (TextCell){.text = text, .length = length, .quoted = true};
}

INLINE void trim_end(TextCell *cell) {
  for (;;) {
    const char *end = cell->text + cell->length;
    if (cell->length >= 1 && blank_length(end - 1) == 1)
      cell->length -= 1;
    else if (cell->length >= 2 && blank_length(end - 2) == 2)
      cell->length -= 2;
    else
      return;
  }
}

/* Reads the cell at `start`. Returns its end, or NULL if a quotation mark is out of place. */
INLINE char *scan_cell(char *start, Separator separator, TextCell *cell) {
  char *closing = *start == '"' || *start == '\'' ? closing_quote(start, separator) : NULL;
  if (closing) {
    *cell = unquote(start, closing);
    trim_end(cell);
    return closing + 1;
  }
  char *end = start + (past_brackets(start) - start);
  for (;; end++) {
    if (*end >= '-' && *end <= '9') continue; /* the usual characters of a number */
    if (ends_cell(end, separator)) break;
    if (*end == '"') return NULL;
  }
  *cell = (TextCell){.text = start, .length = (size_t)(end - start)};
  if (!separator.blanks) trim_end(cell);
  bool is_formula = separator.mark == '&' && cell->length > 2 && *start == '$' &&
                    strchr(start + 1, '$') == start + cell->length - 1;
  if (is_formula) *cell = (TextCell){.text = start + 1, .length = cell->length - 2};
  return end;
}

Status cells_split(TextCells *cells, Record record, Separator separator) {
  ASSERT_HOT(separator.mark || separator.blanks);
  TRY(RESERVE(cells->arena, cells->copy, record.length + 1));
  char *copy = memcpy(cells->copy.at, record.text, record.length + 1);
  size_t filled = 0;
  cells->all.count = 0;
  cells->count = 0;
  char *at = skip_blanks(copy, separator.mark);
  for (bool after_mark = false; *at || after_mark;) {
    TextCell cell;
    at = scan_cell(at, separator, &cell);
    if (!at)
      return run_fail(cells->arena->run, DIMSAT_INVALID, "\"%s\" has a quotation mark out of place",
                      excerpt(record.text).text);
    at = skip_blanks(at, separator.mark);
    after_mark = *at && *at == separator.mark;
    if (after_mark) at = skip_blanks(at + 1, separator.mark);
    copy[cell.text - copy + (ptrdiff_t)cell.length] = '\0';
    TRY(PUSH(cells->arena, cells->all, cell));
    if (cell.length) filled = cells->all.count;
  }
  cells->at = cells->all.at;
  cells->count = filled;
  cells->written = cells->all.count;
  return DIMSAT_OK;
}

void cells_drop(TextCells *cells, size_t count) {
  count = MIN(count, cells->count);
  if (!count) return;
  cells->at += count;
  cells->count -= count;
  cells->written -= count;
}

bool cell_is_one_of(TextCell cell, const char *const *words) {
  for (; *words; words++)
    if (!strcasecmp(cell.text, *words)) return true;
  return false;
}

bool cell_to_number(TextCell cell, uint64_t *out) {
  return text_to_number(cell.text, UINT64_MAX, out);
}
