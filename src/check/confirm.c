/* Compares the proof's class with the user's own rows, as sets. A confirmation is worth nothing if
 * the user reads the file otherwise, so only the plainest matrix files are taken:
 *
 * - Every row is joined bits or single labels, and all rows have a name before these or none has.
 * - A line has one kind of separator, and no empty cell except the corner of a header.
 * - A header has no cell that could be a label, and a heading for each point.
 * - Nothing suggests that the first row is a header, or that the first point is a column of names.
 * - A comment starts with "#" and a blank. */
#include "check.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>

typedef struct {
  Word *row;
  size_t labels, cells;
  size_t words;    /* cells that hold no label */
  bool has_joined; /* a cell holds several labels */
  bool announces;  /* the first cell is a heading for names, such as "id" */
  bool corner;     /* the line starts with an empty cell */
  bool doubtful;
  int separator;    /* between its cells: a blank or a mark; 0 if there is one cell */
  bool zero, minus; /* the file has used 0 for a negative label, or -1 */
} MatrixLine;

static const char *past_zeros(const char *text) { return text + strspn(text, "0"); }

/* "0", "1", or "-" for -1, also if written as 1.0e+00, false or true. Otherwise "". */
static const char *single_label(const char *cell) {
  if (!strcasecmp(cell, "false")) return "0";
  if (!strcasecmp(cell, "true")) return "1";
  const char *digit = cell + (*cell == '+' || *cell == '-');
  if (*digit != '0' && *digit != '1') return "";
  const char *rest = digit[1] == '.' ? past_zeros(digit + 2) : digit + 1;
  if (*rest == 'e' || *rest == 'E') {
    const char *exponent = rest + 1 + (rest[1] == '+' || rest[1] == '-');
    if (*exponent == '0') rest = past_zeros(exponent);
  }
  if (*rest) return "";
  if (*digit == '0') return "0";
  return *cell == '-' ? "-" : "1";
}

static bool announces_names(const char *heading) {
  static const char *const HEADINGS[] = {"concept", "name",       "id",  "index",
                                         "row",     "hypothesis", "no.", "unnamed: 0"};
  for (size_t i = 0; i < sizeof HEADINGS / sizeof *HEADINGS; i++)
    if (!strcasecmp(heading, HEADINGS[i])) return true;
  return false;
}

static bool has_letter_or_other_digit(const char *text) {
  for (; *text; text++)
    if (isalnum((unsigned char)*text) && *text != '0' && *text != '1') return true;
  return false;
}

/* The text between two cells. */
typedef struct {
  int mark;     /* the last comma, semicolon or tab in it, or 0 */
  size_t marks; /* how many of those */
} CellGap;

static void add_cell(const Checker *checker, MatrixLine *line, const char *cell, CellGap before) {
  int separator = before.mark ? before.mark : ' ';
  line->doubtful |= before.marks > 1 || !*cell || *cell == '#';
  if (line->cells) {
    line->doubtful |= line->separator && line->separator != separator;
    line->separator = separator;
  } else {
    line->corner = before.marks;
    line->announces = announces_names(cell);
  }
  line->cells++;
  const char *labels = cell[strspn(cell, "01")] ? single_label(cell) : cell;
  line->has_joined |= strlen(labels) > 1;
  /* A label in a spelling that is not known here, such as a typeset -1, must not pass for a name.
   */
  bool is_spelt_number = strpbrk(cell, "01") && !has_letter_or_other_digit(cell);
  line->doubtful |= !*labels && (line->labels || is_spelt_number);
  line->words += !*labels;
  for (; *labels; labels++) {
    if (*labels == '1' && line->labels < checker->points) put(line->row, line->labels);
    line->labels++;
    line->zero |= *labels == '0';
    line->minus |= *labels == '-';
  }
}

static _Noreturn void refuse(Checker *checker) {
  give_up(checker, UNREADABLE,
          "expected a row of 0 and 1 with only one reading; \"dimsat show FILE --format rows\" "
          "writes such rows");
}

static bool ends_line(int c) { return c == EOF || c == '\n' || c == '\r'; }
static bool is_mark(int c) { return c == ',' || c == ';' || c == '\t'; }

/* Reads the cell that starts with `c` into the token. Returns the character after it. */
static int take_cell(Checker *checker, int c) {
  size_t length = 0;
  bool quoted = false;
  for (; !ends_line(c) && (quoted || (c != ' ' && !is_mark(c))); c = getc(checker->in)) {
    if (!c || length == MOST_POINTS) refuse(checker);
    if (c == '"')
      quoted = !quoted;
    else
      checker->token[length++] = (char)c;
  }
  if (quoted) refuse(checker);
  checker->token[length] = 0;
  return c;
}

/* Returns false at the file's end. */
static bool take_line(Checker *checker, MatrixLine *line) {
  int c = getc(checker->in);
  checker->line++;
  if (checker->line == 1 && c == 0xef) { /* a byte-order mark */
    if (getc(checker->in) != 0xbb) refuse(checker);
    if (getc(checker->in) != 0xbf) refuse(checker);
    c = ' ';
  }
  if (c == EOF) return false;
  memset(line->row, 0, checker->words * sizeof(Word));
  *line = (MatrixLine){.row = line->row, .zero = line->zero, .minus = line->minus};
  CellGap gap = {0};
  while (!ends_line(c)) {
    if (is_mark(c)) gap = (CellGap){c, gap.marks + 1};
    if (c == ' ' || is_mark(c)) {
      c = getc(checker->in);
      continue;
    }
    bool may_be_comment = c == '#' && (!gap.mark || gap.mark == '\t');
    c = take_cell(checker, c);
    if (may_be_comment && !checker->token[strspn(checker->token, "#")] && c != ',' && c != ';')
      break;
    add_cell(checker, line, checker->token, gap);
    gap = (CellGap){0};
  }
  while (!ends_line(c)) c = getc(checker->in);
  if (c == '\r') {
    c = getc(checker->in);
    if (c != '\n') ungetc(c, checker->in);
  }
  return true;
}

static bool is_plain_row(const MatrixLine *line) {
  if (line->doubtful || line->corner || (line->zero && line->minus)) return false;
  if (!line->labels || line->words > 1) return false;
  return !line->has_joined || line->cells == line->words + 1;
}

/* Whether the first row could be headings that count up: 0,1 or id,0,1 or id,1. */
static bool may_be_header(const Checker *checker, const MatrixLine *line) {
  if (line->words) return line->announces && line->labels <= 2;
  bool is_zero_one = checker->points == 2 && line->cells == 2 && line->row[0] == 2;
  return is_zero_one && line->separator != ' ';
}

static bool heads_rows(const MatrixLine *header, const MatrixLine *row) {
  size_t headings = header->words + header->corner;
  if (header->doubtful || header->separator != row->separator) return false;
  if (row->words) return headings == row->cells || headings + 1 == row->cells;
  return headings == row->cells && !header->corner && !header->announces;
}

/* Each row of the file must be among the proof's first `count`, and is put into `found`. */
static void find_rows(Checker *checker, FILE *in, const char *name, size_t count, Word *found) {
  MatrixLine line = {.row = obtain(checker, checker->words, sizeof(Word))};
  MatrixLine header = {0};
  size_t rows = 0, names_a_row = 0;
  checker->in = in;
  checker->name = name;
  checker->line = 0;
  while (take_line(checker, &line)) {
    if (!line.cells) continue;
    if (!rows && !header.cells && !line.labels && line.words > 1) {
      header = line;
      continue;
    }
    if (!rows) names_a_row = line.words;
    if (!is_plain_row(&line) || line.words != names_a_row) refuse(checker);
    if (!rows && (header.cells ? !heads_rows(&header, &line) : may_be_header(checker, &line)))
      refuse(checker);
    REQUIRE(checker, line.labels == checker->points, "the row has %zu points, and the proof %zu",
            line.labels, checker->points);
    size_t r = number_of_row(checker, line.row);
    REQUIRE(checker, r < count, "the proof's class lacks this row");
    put(found, r);
    rows++;
  }
  if (ferror(in)) give_up(checker, UNREADABLE, "%s", strerror(errno));
  if (header.cells && !rows) refuse(checker);
  checker->line = 0;
}

void confirm_class(Checker *checker, Expected expected) {
  FILE *proof = checker->in;
  const char *name = checker->name;
  size_t line = checker->line;
  Word *found = obtain(checker, words_of(checker->hypotheses), sizeof *found);
  find_rows(checker, expected.targets, expected.targets_name, checker->targets, found);
  for (size_t r = 0; r < checker->targets; r++)
    REQUIRE(checker, has(found, r), "the proof has a further target, its row %zu", r);
  if (expected.others)
    find_rows(checker, expected.others, expected.others_name, checker->hypotheses, found);
  if (expected.all_hypotheses)
    REQUIRE(checker, checker->everything, "the proof's hypotheses are not all labellings");
  else {
    bool listed =
        !checker->everything || (checker->points < 32 && checker->hypotheses >> checker->points);
    REQUIRE(checker, listed, "the proof's hypotheses are all labellings; say so with \"all\"");
    for (size_t r = checker->targets; r < checker->hypotheses; r++)
      REQUIRE(checker, has(found, r), "the proof has a further hypothesis, its row %zu", r);
  }
  checker->in = proof;
  checker->name = name;
  checker->line = line;
}
