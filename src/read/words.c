#include "read/words.h"

#include "base/rows.h"
#include "read/lines.h"
#include <ctype.h>
#include <strings.h>

static const char SEPARATORS[] = " \t,;\"'";
enum { QUOTED = 80 }; /* the most characters of the input that a message repeats */

typedef struct {
  Arena *arena, scratch;
  size_t length;
  VECTOR(Labelled) words;
  RowSet seen;
  VECTOR(size_t) lines; /* by word; 0 for the command line */
  bool past_header;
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
  Labelled word = {.label = label};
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

static bool parse_label(const char *text, bool *label) {
  static const char *const SPELLINGS[] = {"0", "1", "-1", "+1", "-", "+", "false", "true"};
  for (size_t i = 0; i < LENGTH(SPELLINGS); i++) {
    *label = i % 2;
    if (!strcasecmp(text, SPELLINGS[i])) return true;
  }
  return false;
}

/* Joins the cells in place, or returns NONE if there are several and one is not a single letter. */
static size_t join_letters(char *cells) {
  size_t length = 0, count = 0;
  for (char *at = cells; *(at += strspn(at, SEPARATORS)); count++) {
    size_t size = strcspn(at, SEPARATORS);
    memmove(cells + length, at, size);
    length += size;
    at += size;
  }
  cells[length] = '\0';
  return count == 1 || count == length ? length : NONE;
}

static Status read_line(void *context, char *line, size_t length, size_t number) {
  Reader *reader = context;
  Run *run = reader->arena->run;
  while (length && strchr(SEPARATORS, line[length - 1])) line[--length] = '\0';
  if (!length) return DIMSAT_OK;
  char *last = line + length;
  while (last > line && !strchr(SEPARATORS, last[-1])) last--;
  char *first = line + strspn(line, SEPARATORS);
  bool label, labelled = parse_label(last, &label), may_be_header = !reader->past_header;
  reader->past_header = true;
  if (may_be_header && !labelled && first < last && isalpha((unsigned char)*first) &&
      isalpha((unsigned char)*last))
    return DIMSAT_OK;
  if (first == last || !labelled)
    return run_fail(run, DIMSAT_INVALID, "expected a word and then its label, 0 or 1, not \"%.*s\"",
                    QUOTED, line);
  last[-1] = '\0';
  size_t letters = join_letters(first);
  if (letters == NONE)
    return run_fail(run, DIMSAT_INVALID,
                    "expected one word, with its letters all joined or all apart, and one label");
  return add_word(reader, first, letters, label, number);
}

static Status read_sources(Reader *reader, WordSources sources) {
  Run *run = reader->arena->run;
  if (sources.length > MAX_WORD_LENGTH)
    return run_fail(run, DIMSAT_TOO_LARGE, "n = %zu is over the limit of %d for labelled words",
                    sources.length, MAX_WORD_LENGTH);
  TRY(read_list(reader, sources.positive, true));
  TRY(read_list(reader, sources.negative, false));
  if (sources.path) TRY(lines_read(run, sources.path, read_line, reader));
  if (reader->repeats)
    run_note(run, "%zu repeated %s once", reader->repeats,
             reader->repeats == 1 ? "word counts" : "words count");
  return DIMSAT_OK;
}

Status words_read(Arena *arena, WordSources sources, Words *out) {
  Reader reader = {.arena = arena,
                   .scratch = arena_open(arena->run),
                   .length = sources.length,
                   .seen = rowset_empty(MAX_WORD_LENGTH)};
  Status status = read_sources(&reader, sources);
  arena_close(&reader.scratch);
  *out = (Words){reader.words.at, reader.words.count, reader.length};
  return status;
}
