/* Unless the first line is plainly a row, it waits for the second, which shows the separator and
 * whether the first can be a header. */
#include "input/matrix.h"

#include "input/lines.h"
#include "input/row.h"
#include <csv.h>
#include <strings.h>

typedef enum {
  NO_NAMES,
  NAMES_SEEN,      /* the first column starts with a name, and none may look like a label */
  NAMES_ANNOUNCED, /* the header suggests names, and one may be 0 and one 1 */
  NAMES_CERTAIN    /* its heading is empty */
} NameColumn;

typedef struct {
  Arena scratch;
  Points *points;
  RowReader rows;
  char *first; /* the line that waits, or NULL */
  size_t first_number;
  Status first_status;
  char separator;
  NameColumn names;
  unsigned names_like_labels; /* a set of Label */
  struct csv_parser parser;
  VECTOR(char) text;     /* the cells of one line, each with a NUL */
  VECTOR(size_t) starts; /* in `text` */
  size_t cells;          /* without the empty ones at the end */
  Status status;         /* of the parser's callback */
} Matrix;

static const char *cell(const Matrix *matrix, size_t i) {
  return matrix->text.at + matrix->starts.at[i];
}

static Label cell_label(const Matrix *matrix, size_t i) {
  size_t end = i + 1 < matrix->starts.count ? matrix->starts.at[i + 1] : matrix->text.count;
  return label_of(cell(matrix, i), end - matrix->starts.at[i] - 1);
}

static Status keep_cell(Matrix *matrix, const char *text, size_t length) {
  while (length && *text == ' ') text++, length--;
  while (length && text[length - 1] == ' ') length--;
  if (!length && matrix->separator == ' ' && matrix->starts.count) return DIMSAT_OK;
  if (matrix->starts.count > MAX_POINTS)
    return length ? class_check_limits(matrix->scratch.run, MAX_POINTS + 1, 1) : DIMSAT_OK;
  TRY(PUSH(&matrix->scratch, matrix->starts, matrix->text.count));
  TRY(RESERVE(&matrix->scratch, matrix->text, matrix->text.count + length + 1));
  for (size_t i = 0; i < length; i++) matrix->text.at[matrix->text.count++] = text[i];
  matrix->text.at[matrix->text.count++] = '\0';
  if (length) matrix->cells = matrix->starts.count;
  return DIMSAT_OK;
}

static void on_cell(void *text, size_t length, void *context) {
  Matrix *matrix = context;
  if (!matrix->status) matrix->status = keep_cell(matrix, text, length);
}

static Status split(Matrix *matrix, char *line) {
  size_t length = strlen(line);
  for (size_t i = 0; matrix->separator == ' ' && i < length; i++)
    if (line[i] == '\t') line[i] = ' ';
  matrix->text.count = matrix->starts.count = matrix->cells = 0;
  csv_set_delim(&matrix->parser, (unsigned char)matrix->separator);
  if (csv_parse(&matrix->parser, line, length, on_cell, NULL, matrix) == length &&
      !csv_fini(&matrix->parser, on_cell, NULL, matrix))
    return matrix->status;
  if (csv_error(&matrix->parser) != CSV_EPARSE) return run_no_memory(matrix->scratch.run);
  return run_fail(matrix->scratch.run, DIMSAT_INVALID, "\"%s\" has a quotation mark out of place",
                  excerpt(line).text);
}

/* What stands before the last cell, which in a row is a label and cannot hide a separator. */
static char separator_of(const char *line) {
  size_t end = strlen(line);
  while (end && strchr(" \t,;\"", line[end - 1])) end--;
  while (end && !strchr(" \t,;", line[end - 1])) end--;
  size_t start = end;
  while (start && strchr(" \t,;", line[start - 1])) start--;
  for (const char *mark = ";,\t"; *mark; mark++)
    if (end ? memchr(line + start, *mark, end - start) : strchr(line, *mark)) return *mark;
  return ' ';
}

static size_t count_labels(const Matrix *matrix, size_t from) {
  size_t labels = 0;
  for (size_t i = from; i < matrix->cells; i++) labels += cell_label(matrix, i) != NOT_A_LABEL;
  return labels;
}

static bool name_is_in_doubt(Matrix *matrix) {
  Label label = cell_label(matrix, 0);
  if (matrix->names == NO_NAMES || matrix->names == NAMES_CERTAIN || label == NOT_A_LABEL)
    return false;
  bool again = matrix->names_like_labels >> label & 1;
  matrix->names_like_labels |= 1U << label;
  return again || matrix->names == NAMES_SEEN;
}

static Status add_name_and_labels(Matrix *matrix, const char *line) {
  Run *run = matrix->scratch.run;
  if (name_is_in_doubt(matrix))
    return run_fail(run, DIMSAT_INVALID,
                    "does \"%s\" start with a name or a label? Names like these need a header "
                    "whose first cell is empty",
                    excerpt(line).text);
  for (size_t i = matrix->names != NO_NAMES; i < matrix->cells; i++) {
    Label label = cell_label(matrix, i);
    if (label == NOT_A_LABEL)
      return run_fail(run, DIMSAT_INVALID, "\"%s\" is not a row: cell %zu, \"%s\", is not a label",
                      excerpt(line).text, i + 1, excerpt(cell(matrix, i)).text);
    TRY(row_add_label(&matrix->rows, label));
  }
  return DIMSAT_OK;
}

/* The line is in cells already. */
static Status add_cells(Matrix *matrix, const char *line) {
  if (matrix->cells > 1 || matrix->names)
    TRY(add_name_and_labels(matrix, line));
  else if (!row_from_text(&matrix->rows, cell(matrix, 0), strlen(cell(matrix, 0))))
    return row_refuse(&matrix->rows, cell(matrix, 0));
  return DIMSAT_OK;
}

static Status add_line(Matrix *matrix, char *line, size_t length) {
  const char *name = NULL;
  if (matrix->names || !row_from_text(&matrix->rows, line, length)) {
    if (!matrix->names && !strchr(line, '"')) return row_refuse(&matrix->rows, line);
    if (!matrix->separator) matrix->separator = separator_of(line);
    TRY(split(matrix, line));
    TRY(add_cells(matrix, line));
    if (matrix->names && *cell(matrix, 0)) name = cell(matrix, 0);
  }
  if (matrix->points->count && matrix->rows.labels != matrix->points->count)
    return run_fail(matrix->scratch.run, DIMSAT_INVALID,
                    "\"%s\" has %zu labels, but the header names %zu points", excerpt(line).text,
                    matrix->rows.labels, matrix->points->count);
  return row_end(&matrix->rows, name, UNSET);
}

static bool announces_names(const char *heading) {
  static const char *const HEADINGS[] = {"concept", "name", "id", "index", "row", "hypothesis"};
  for (size_t i = 0; i < LENGTH(HEADINGS); i++)
    if (!strcasecmp(heading, HEADINGS[i])) return true;
  return false;
}

/* Whether the cells are 0, 1, 2, ... or 1, 2, 3, ..., as programs head their columns. */
static bool counts_up(const Matrix *matrix, size_t from) {
  uint64_t start, number;
  if (!text_to_number(cell(matrix, from), 1, &start)) return false;
  for (size_t i = from; i < matrix->cells; i++)
    if (!text_to_number(cell(matrix, i), MAX_POINTS, &number) || number != start + i - from)
      return false;
  return true;
}

static Status refuse_first(Matrix *matrix, const char *question) {
  return run_fail(matrix->scratch.run, DIMSAT_INVALID, "\"%s\" %s", excerpt(matrix->first).text,
                  question);
}

static const char HEADER_OR_ROW[] = "is unclear: is the first line a header or a concept?";

/* What the second line is like; all zeros if there is none. */
typedef struct {
  size_t cells;
  bool named;
} Next;

static Status take_header(Matrix *matrix, Next next) {
  size_t cells = matrix->cells;
  bool corner = cells == next.cells;
  if (!next.cells) return refuse_first(matrix, "is not a row, and no row follows it");
  if (next.cells < 2 || (!corner && (cells < 2 || cells + 1 != next.cells)))
    return run_fail(matrix->scratch.run, DIMSAT_INVALID,
                    "\"%s\" is not a row, nor a header for the next line's %zu cell%s; start "
                    "comments with \"#\"",
                    excerpt(matrix->first).text, next.cells, next.cells == 1 ? "" : "s");
  matrix->names = !*cell(matrix, 0)                             ? NAMES_CERTAIN
                  : !corner || announces_names(cell(matrix, 0)) ? NAMES_ANNOUNCED
                  : next.named                                  ? NAMES_SEEN
                                                                : NO_NAMES;
  size_t from = corner && matrix->names;
  if (*cell(matrix, 0) && count_labels(matrix, from) && !counts_up(matrix, from))
    return refuse_first(matrix, HEADER_OR_ROW);
  for (size_t i = from; i < cells; i++)
    TRY(points_add(matrix->rows.listing->arena, matrix->points, cell(matrix, i)));
  return DIMSAT_OK;
}

/* Groups of bits can only head a table, whose points are then words. */
static bool is_failed_row(const Matrix *matrix, Next next) {
  bool only_bits = !matrix->first[strspn(matrix->first, "01*\" ,;\t")];
  return only_bits && (matrix->cells < 2 || next.cells < 2);
}

static Status settle_first(Matrix *matrix, Next next) {
  if (matrix->separator == '\t' && !strchr(matrix->first, '\t')) matrix->separator = ' ';
  TRY(split(matrix, matrix->first));
  const char *start = cell(matrix, 0);
  bool rest_are_labels = matrix->cells > 1 && count_labels(matrix, 1) == matrix->cells - 1;
  bool headed = rest_are_labels && (!*start || announces_names(start)) && counts_up(matrix, 1);
  if (rest_are_labels && !headed && cell_label(matrix, 0) == NOT_A_LABEL) {
    if (is_joined_bits(start)) return row_refuse(&matrix->rows, matrix->first);
    if (!*start || (next.cells && !next.named)) return refuse_first(matrix, HEADER_OR_ROW);
    matrix->names = NAMES_SEEN;
  } else if (headed || (!rest_are_labels && !is_failed_row(matrix, next))) {
    return take_header(matrix, next);
  }
  return add_line(matrix, matrix->first, strlen(matrix->first));
}

static Status visit(void *context, char *line, size_t length, size_t number) {
  Matrix *matrix = context;
  if (!line[strspn(line, " \t,;\"")]) return DIMSAT_OK;
  if (!matrix->rows.count && !matrix->first) {
    if (row_from_text(&matrix->rows, line, length)) return row_end(&matrix->rows, NULL, UNSET);
    matrix->first = arena_print(&matrix->scratch, "%s", line);
    matrix->first_number = number;
    return matrix->first ? DIMSAT_OK : DIMSAT_NO_MEMORY;
  }
  if (!matrix->rows.count) {
    matrix->separator = separator_of(line);
    TRY(split(matrix, line));
    Next next = {matrix->cells, cell_label(matrix, 0) == NOT_A_LABEL};
    matrix->first_status = settle_first(matrix, next);
    /* The fault is the first line's, so stop with a status for which this one gets no blame. */
    if (matrix->first_status) return DIMSAT_IO;
  }
  return add_line(matrix, line, length);
}

static Status read_lines(Matrix *matrix, const char *path) {
  Run *run = matrix->scratch.run;
  Status status = lines_read(run, path, visit, matrix);
  if (!status && matrix->first && !matrix->rows.count) {
    matrix->separator = separator_of(matrix->first);
    matrix->first_status = settle_first(matrix, (Next){0});
  }
  TRY(blame(run, path, matrix->first_number, matrix->first_status));
  TRY(status);
  if (!matrix->rows.count)
    return blame(run, path, 1, run_fail(run, DIMSAT_INVALID, "the file has no concepts"));
  TRY(blame(run, path, 0, row_finish(&matrix->rows, path)));
  matrix->points->count = matrix->rows.listing->set.rows.width;
  return DIMSAT_OK;
}

Status matrix_read(const char *path, Listing *listing, Points *points) {
  Matrix matrix = {.scratch = arena_open(listing->arena->run), .points = points};
  matrix.rows.listing = listing;
  csv_init(&matrix.parser, CSV_STRICT | CSV_STRICT_FINI);
  Status status = read_lines(&matrix, path);
  csv_free(&matrix.parser);
  arena_close(&matrix.scratch);
  return status;
}
