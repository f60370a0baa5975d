#include "input/lines.h"

#include "base/text.h"
#include "input/source.h"
#include <string.h>

enum { LONGEST_LINE = 64 << 20 };

/* Spreadsheets and web pages leave no-break spaces around text. */
static size_t space_at(const char *text) {
  return *text == ' ' || *text == '\t' ? 1 : !strncmp(text, "\xc2\xa0", 2) ? 2 : 0;
}

/* Such as #N/A, #REF! and #NAME?, which a spreadsheet leaves where a label should be. */
static bool is_error_cell(const char *text) {
  size_t length = strspn(text, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
  return !strncmp(text, "#N/A", 4) || (length > 3 && (text[length] == '!' || text[length] == '?'));
}

/* A comment starts the line or follows a space, outside quotes. */
static size_t comment_start(const char *line, size_t length) {
  if (!memchr(line, '#', length)) return length;
  bool quoted = false;
  for (size_t i = 0; i < length; i++) {
    quoted ^= line[i] == '"';
    if (line[i] == '#' && !quoted && (!i || space_at(line + i - 1)) && !is_error_cell(line + i))
      return i;
  }
  return length;
}

char *line_trim(char *line, size_t *length) {
  char *end = line + comment_start(line, *length);
  *end = '\0';
  while (space_at(line)) line += space_at(line);
  while (end > line && (space_at(end - 1) == 1 || (end > line + 1 && space_at(end - 2) == 2)))
    end -= space_at(end - 1) == 1 ? 1 : 2;
  *end = '\0';
  *length = (size_t)(end - line);
  return line;
}

/* Brings the whole of the next line and its ending into the window. */
static Status find_line(Source *source, size_t *length) {
  Run *run = source->arena->run;
  for (;;) {
    *length = strcspn(source->at, "\r\n");
    if (*length < source->left && !source->at[*length])
      return run_fail(run, DIMSAT_INVALID, "this is not UTF-8 text; save the file as UTF-8");
    if (*length > LONGEST_LINE)
      return run_fail(run, DIMSAT_TOO_LARGE, "the line is over the limit of 64 MB");
    if (*length + 2 <= source->left || source->ended) return DIMSAT_OK;
    TRY(source_need(source, *length + 2));
  }
}

typedef Status (*Visit)(void *context, char *line, size_t length, size_t number);

static Status visit_line(Source *source, Visit visit, void *context, size_t number) {
  size_t length;
  TRY(find_line(source, &length));
  char *line = source->at;
  size_t ending = !line[length] ? 0 : line[length] == '\r' && line[length + 1] == '\n' ? 2 : 1;
  source_skip(source, length + ending);
  /* Files that were joined end to end have a byte-order mark at each join. */
  if (!strncmp(line, BYTE_ORDER_MARK, 3)) line += 3, length -= 3;
  line = line_trim(line, &length);
  bool separator_hint = number == 1 && length <= 5 && !strncmp(line, "sep=", 4);
  if (length && !separator_hint) TRY(visit(context, line, length, number));
  return source_need(source, 1);
}

Status lines_read(Run *run, const char *path, Visit visit, void *context) {
  Arena arena = arena_open(run);
  Source source;
  Status status = source_open(&arena, path, &source);
  for (size_t number = 1; !status && source.left; number++)
    status = blame(run, source.name, number, visit_line(&source, visit, context, number));
  arena_close(&arena);
  return status;
}
