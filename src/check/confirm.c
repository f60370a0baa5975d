/* Compares the proof's class with the user's own rows, as sets. */
#include "check.h"

#include <errno.h>

/* Reads a line: labels 0 and 1, joined or apart, up to a `#`. Returns false at the file's end. */
static bool take_line(Checker *k, Word *row, size_t *labels) {
  bool comment = false;
  int c = getc(k->in);
  if (++k->line == 1 && c == 0xef && getc(k->in) == 0xbb && getc(k->in) == 0xbf) c = ' '; /* BOM */
  if (c == EOF) return false;
  memset(row, 0, k->words * sizeof *row);
  for (*labels = 0; c != EOF && c != '\n' && c != '\r'; c = getc(k->in)) {
    comment = comment || c == '#';
    if (comment || (c && strchr(" \t,;\"", c))) continue;
    if (c != '0' && c != '1')
      give_up(k, UNREADABLE, "expected a row of 0 and 1, as \"dimsat show --format rows\" writes");
    if (c == '1' && *labels < k->points) put(row, *labels);
    ++*labels;
  }
  if (c == '\r' && (c = getc(k->in)) != '\n') ungetc(c, k->in);
  return true;
}

/* Each row of the file must be among the proof's first `count`, and is put into `found`. */
static void find_rows(Checker *k, FILE *in, const char *name, size_t count, Word *found) {
  Word *row = obtain(k, k->words, sizeof *row);
  k->in = in, k->name = name, k->line = 0;
  for (size_t labels; take_line(k, row, &labels);) {
    if (!labels) continue;
    REQUIRE(k, labels == k->points, "the row has %zu points, and the proof %zu", labels, k->points);
    size_t r = number_of_row(k, row);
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
