#include "input/words.h"

#include "base/rows.h"
#include "input/lines.h"
#include "input/row.h"
#include <ctype.h>
#include <strings.h>

enum { QUOTED = 80 }; /* the most characters of the input that a message repeats */

typedef struct {
  Arena *arena, scratch;
  size_t length;
  VECTOR(Labelled) words;
  RowSet seen;
  VECTOR(size_t) lines; /* by word; 0 for the command line */
  VECTOR(char *) cells; /* of the current line */
  bool past_header;
  size_t label_column; /* or NONE */
  unsigned kinds;      /* the set of Label seen as the label of a word */
  size_t repeats;
} Reader;

static Status check_word(Reader *reader, const char *text, size_t length) {
  Run *run = reader->arena->run;
  int shown = (int)MIN(length, QUOTED);
  if (strspn(text, "01") < length)
    return run_fail(run, DIMSAT_INVALID, "\"%.*s\" is not a word of 0s and 1s", shown, text);
  if (length > MAX_WORD_LENGTH)
    return run_fail(run, DIMSAT_TOO_LARGE, "a word of length %zu is over the limit of %d", length,
                    MAX_WORD_LENGTH);
  if (!reader->length) reader->length = length;
  if (length == reader->length) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID, "the word %.*s has length %zu, but %s %zu", shown, text,
                  length, reader->words.count ? "the words before it have length" : "n is",
                  reader->length);
}

static Status add_word(Reader *reader, const char *text, size_t length, bool label, size_t line) {
  TRY(check_word(reader, text, length));
  Labelled word = {.length = (uint8_t)length, .label = label};
  for (size_t i = 0; i < length; i++) bit_put(&word.letters, i, text[i] == '1');
  size_t index;
  TRY(rowset_add(&reader->scratch, &reader->seen, &word.letters, &index));
  if (index == reader->words.count) {
    TRY(PUSH(&reader->scratch, reader->lines, line));
    return PUSH(reader->arena, reader->words, word);
  }
  reader->repeats++;
  if (reader->words.at[index].label == label) return DIMSAT_OK;
  if (!reader->lines.at[index])
    return run_fail(reader->arena->run, DIMSAT_INVALID,
                    "the word %.*s is given as both positive and negative", (int)length, text);
  return run_fail(reader->arena->run, DIMSAT_INVALID,
                  "the word %.*s has the label %d here, but %d on line %zu", (int)length, text,
                  label, !label, reader->lines.at[index]);
}

static Status read_list(Reader *reader, const char *list, bool label) {
  static const char BETWEEN[] = " \t\r\n,;";
  while (list && *(list += strspn(list, BETWEEN))) {
    size_t length = strcspn(list, BETWEEN);
    TRY(add_word(reader, list, length, label, 0));
    list += length;
  }
  return DIMSAT_OK;
}

static Status split_cells(Reader *reader, char *line) {
  static const char BETWEEN[] = " \t,;\"'";
  char *rest;
  reader->cells.count = 0;
  for (char *cell = strtok_r(line, BETWEEN, &rest); cell; cell = strtok_r(NULL, BETWEEN, &rest))
    TRY(PUSH(&reader->scratch, reader->cells, cell));
  return DIMSAT_OK;
}

static Label cell_label(const char *cell) {
  if (!cell[1] && strchr("+-", *cell)) return *cell == '+' ? LABEL_ONE : LABEL_MINUS;
  return label_of(cell, strlen(cell));
}

static bool is_header(const Reader *reader) {
  for (size_t i = 0; i < reader->cells.count; i++) {
    const char *cell = reader->cells.at[i];
    if (!isalpha((unsigned char)*cell) || cell_label(cell) != NOT_A_LABEL) return false;
  }
  return !reader->past_header;
}

/* The label comes last, unless the header says otherwise. */
static size_t find_label_column(const Reader *reader) {
  static const char *const NAMES[] = {"label", "class", "target"};
  for (size_t i = 0; i < reader->cells.count; i++)
    for (size_t j = 0; j < LENGTH(NAMES); j++)
      if (!strcasecmp(reader->cells.at[i], NAMES[j])) return i;
  return NONE;
}

static void move_label_last(Reader *reader) {
  for (size_t i = reader->label_column; i < reader->cells.count - 1; i++) {
    char *label = reader->cells.at[i];
    reader->cells.at[i] = reader->cells.at[i + 1];
    reader->cells.at[i + 1] = label;
  }
}

static Status read_label(Reader *reader, const char *cell, bool *out) {
  Run *run = reader->arena->run;
  Label label = cell_label(cell);
  if (reader->cells.count < 2)
    return run_fail(run, DIMSAT_INVALID,
                    "expected a word and its label, but the line has only \"%.*s\"", QUOTED, cell);
  if (label == NOT_A_LABEL)
    return run_fail(run, DIMSAT_INVALID, "expected the label 0 or 1, not \"%.*s\"", QUOTED, cell);
  reader->kinds |= 1U << label;
  if (reader->kinds >> LABEL_ZERO & reader->kinds >> LABEL_MINUS & 1)
    return run_fail(run, DIMSAT_INVALID,
                    "the labels mix -1 with 0; use either 0 and 1, or -1 and +1");
  *out = label == LABEL_ONE;
  return DIMSAT_OK;
}

/* Writes the letters over the start of the line, which they never overtake. */
static Status join_letters(const Reader *reader, size_t count, char *line) {
  for (size_t i = 0; i < count; i++) {
    Label letter = cell_label(reader->cells.at[i]);
    if (letter == NOT_A_LABEL)
      return run_fail(reader->arena->run, DIMSAT_INVALID,
                      "expected one word, with its letters all joined or all apart, but \"%.*s\" "
                      "is not a single letter",
                      QUOTED, reader->cells.at[i]);
    line[i] = letter == LABEL_ONE ? '1' : '0';
  }
  line[count] = '\0';
  return DIMSAT_OK;
}

static Status read_line(void *context, char *line, size_t length, size_t number) {
  (void)length;
  Reader *reader = context;
  TRY(split_cells(reader, line));
  if (!reader->cells.count) return DIMSAT_OK;
  bool header = is_header(reader), label = false;
  reader->past_header = true;
  if (header) {
    reader->label_column = find_label_column(reader);
    return DIMSAT_OK;
  }
  move_label_last(reader);
  size_t before_label = reader->cells.count - 1;
  TRY(read_label(reader, reader->cells.at[before_label], &label));
  if (before_label > 1) TRY(join_letters(reader, before_label, line));
  const char *word = before_label > 1 ? line : reader->cells.at[0];
  return add_word(reader, word, strlen(word), label, number);
}

static Status read_sources(Reader *reader, WordSources sources) {
  Run *run = reader->arena->run;
  if (sources.length > MAX_WORD_LENGTH)
    return run_fail(run, DIMSAT_TOO_LARGE, "n = %zu is over the limit of %d for labelled words",
                    sources.length, MAX_WORD_LENGTH);
  TRY(read_list(reader, sources.positive, true));
  TRY(read_list(reader, sources.negative, false));
  if (sources.path) TRY(lines_read(run, sources.path, read_line, reader));
  if (sources.path && !reader->kinds)
    return run_fail(run, DIMSAT_INVALID, "%s: there is no labelled word", sources.path);
  if (reader->repeats)
    run_note(run, "%zu repeated %s once", reader->repeats,
             reader->repeats == 1 ? "word counts" : "words count");
  return DIMSAT_OK;
}

Status words_read(Arena *arena, WordSources sources, Words *out) {
  Reader reader = {.arena = arena,
                   .scratch = arena_open(arena->run),
                   .length = sources.length,
                   .label_column = NONE,
                   .seen = rowset_empty(MAX_WORD_LENGTH)};
  Status status = read_sources(&reader, sources);
  arena_close(&reader.scratch);
  *out = (Words){reader.words.at, reader.words.count, reader.length};
  return status;
}
