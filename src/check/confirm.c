/* Compares the proof's class with the user's own rows, as sets. */
#include "check.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>

typedef struct {
  Word *row;
  size_t labels, words; /* on this line; a word is a cell that holds no label */
  bool misplaced;       /* a word comes after another cell */
  bool zero, minus;     /* the file has used 0 for a negative label, or -1 */
} Line;

/* A cell is joined bits, or one label: 0 or 1 as any number, -1, false or true. */
static void add_cell(const Checker *k, Line *line, const char *cell) {
  char *end;
  double value = strtod(cell, &end);
  const char *bits = cell;
  if (cell[strspn(cell, "01")]) {
    bool one = !strcasecmp(cell, "true") || (!*end && value == 1), minus = !*end && value == -1;
    bits = one ? "1" : minus ? "-" : !strcasecmp(cell, "false") || (!*end && value == 0) ? "0" : "";
  }
  if (!*bits) line->misplaced |= line->labels + line->words++ > 0;
  for (; *bits; bits++, line->labels++) {
    if (*bits == '1' && line->labels < k->points) put(line->row, line->labels);
    line->zero |= *bits == '0', line->minus |= *bits == '-';
  }
}

/* Reads a line, up to a `#`. Returns false at the file's end. */
static bool take_line(Checker *k, Line *line) {
  int c = getc(k->in);
  if (++k->line == 1 && c == 0xef && getc(k->in) == 0xbb && getc(k->in) == 0xbf) c = ' '; /* BOM */
  if (c == EOF) return false;
  memset(line->row, 0, k->words * sizeof(Word));
  line->labels = line->words = line->misplaced = 0;
  bool comment = false, quoted = false;
  for (size_t length = 0;; c = getc(k->in)) {
    bool last = c == EOF || c == '\n' || c == '\r';
    if (!c || length > MOST_POINTS) give_up(k, UNREADABLE, "expected a row of 0 and 1");
    quoted ^= c == '"', comment |= c == '#' && !quoted;
    if (last || comment || (!quoted && strchr(" \t,;", c))) {
      k->token[length] = 0;
      if (length) add_cell(k, line, k->token);
      length = 0;
    } else if (c != '"')
      k->token[length++] = (char)c;
    if (last) break;
  }
  if (c == '\r' && (c = getc(k->in)) != '\n') ungetc(c, k->in);
  return true;
}

/* Each row of the file must be among the proof's first `count`, and is put into `found`. */
static void find_rows(Checker *k, FILE *in, const char *name, size_t count, Word *found) {
  Line line = {.row = obtain(k, k->words, sizeof(Word))};
  k->in = in, k->name = name, k->line = 0;
  for (size_t taken = 0; take_line(k, &line); taken += line.labels || line.words) {
    bool header = !taken && line.words > 1 && line.words >= k->points;
    if (!line.labels && (header || !line.words)) continue;
    if (!line.labels || line.misplaced || (line.zero && line.minus))
      give_up(k, UNREADABLE, "expected a row of 0 and 1, as \"dimsat show --format rows\" writes");
    REQUIRE(k, line.labels == k->points, "the row has %zu points, and the proof %zu", line.labels,
            k->points);
    size_t r = number_of_row(k, line.row);
    REQUIRE(k, r < count, "the proof's class lacks this row");
    put(found, r);
  }
  if (ferror(in)) give_up(k, UNREADABLE, "%s", strerror(errno));
  k->line = 0;
}

void confirm_class(Checker *k, Expected expected) {
  FILE *proof = k->in;
  const char *name = k->name;
  size_t line = k->line;
  Word *found = obtain(k, words_of(k->hypotheses), sizeof *found);
  find_rows(k, expected.targets, expected.targets_name, k->targets, found);
  for (size_t r = 0; r < k->targets; r++)
    REQUIRE(k, has(found, r), "the proof has a further target, its row %zu", r);
  if (expected.others) find_rows(k, expected.others, expected.others_name, k->hypotheses, found);
  if (expected.all_hypotheses)
    REQUIRE(k, k->everything, "the proof's hypotheses are not all labellings");
  else {
    bool listed = !k->everything || (k->points < 32 && k->hypotheses >> k->points);
    REQUIRE(k, listed, "the proof's hypotheses are all labellings; say so with \"all\"");
    for (size_t r = k->targets; r < k->hypotheses; r++)
      REQUIRE(k, has(found, r), "the proof has a further hypothesis, its row %zu", r);
  }
  k->in = proof, k->name = name, k->line = line;
}
