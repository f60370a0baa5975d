/* Gathers the words of all sources, and refuses those that do not go together. */
#include "input/words.h"

#include "base/rows.h"
#include "input/word_file.h"

typedef struct {
  Arena *arena, scratch;
  bool any_length;
  size_t length; /* the longest so far, or the one that is due */
  VECTOR(Labelled) words;
  RowSet seen;          /* by word: its letters, and then its length */
  VECTOR(size_t) lines; /* by word; 0 for the command line */
  size_t repeats;
} WordGatherer;

static Status check_word(WordGatherer *gatherer, const char *text, size_t length) {
  Run *run = gatherer->arena->run;
  if (strspn(text, "01") < length)
    return run_fail(run, DIMSAT_INVALID, "\"%s\" is not a word of 0s and 1s", excerpt(text).text);
  if (length > MAX_WORD_LENGTH)
    return run_fail(run, DIMSAT_TOO_LARGE, "a word of length %zu is over the limit of %d", length,
                    MAX_WORD_LENGTH);
  if (!length && !gatherer->any_length)
    return run_fail(run, DIMSAT_INVALID, "only automata, with no n, take the empty word");
  if (gatherer->any_length || !gatherer->length) gatherer->length = MAX(gatherer->length, length);
  if (gatherer->any_length || length == gatherer->length) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID, "the word %s has length %zu, but %s %zu", text, length,
                  gatherer->words.count ? "the words before it have length" : "n is",
                  gatherer->length);
}

static Status add_word(void *context, const char *text, bool label, size_t line) {
  WordGatherer *gatherer = context;
  Run *run = gatherer->arena->run;
  size_t length = strlen(text);
  TRY(check_word(gatherer, text, length));
  Labelled word = {.length = (uint8_t)length, .label = label};
  for (size_t i = 0; i < length; i++) word.letters |= (Word)(text[i] == '1') << i;
  size_t index;
  TRY(rowset_add(&gatherer->scratch, &gatherer->seen, (Word[]){word.letters, length}, &index));
  if (index == gatherer->words.count) {
    TRY(PUSH(&gatherer->scratch, gatherer->lines, line));
    return PUSH(gatherer->arena, gatherer->words, word);
  }
  gatherer->repeats++;
  if (gatherer->words.at[index].label == label) return DIMSAT_OK;
  size_t earlier_line = gatherer->lines.at[index];
  if (!earlier_line)
    return run_fail(run, DIMSAT_INVALID, "the word %s is given as both positive and negative",
                    word_shown(word).text);
  return run_fail(run, DIMSAT_INVALID, "the word %s has the label %d here, but %d on line %zu",
                  word_shown(word).text, label, !label, earlier_line);
}

static Status read_list(WordGatherer *gatherer, const char *list, bool label) {
  Texts words = {0};
  if (list) TRY(texts_split(&gatherer->scratch, (Text){.text = list}, " \t\r\n,;", &words));
  for (size_t i = 0; i < words.count; i++) {
    const char *text = words.at[i].text;
    TRY(add_word(gatherer, strcmp(text, "\"\"") ? text : "", label, 0));
  }
  return DIMSAT_OK;
}

static Status read_sources(WordGatherer *gatherer, const WordSources *sources) {
  Run *run = gatherer->arena->run;
  if (sources->length > MAX_WORD_LENGTH)
    return run_fail(run, DIMSAT_TOO_LARGE, "n = %zu is over the limit of %d for labelled words",
                    sources->length, MAX_WORD_LENGTH);
  TRY(read_list(gatherer, sources->positive, true));
  TRY(read_list(gatherer, sources->negative, false));
  if (sources->path) TRY(word_file_read(&gatherer->scratch, sources, add_word, gatherer));
  if (gatherer->repeats)
    run_note(run, "%zu repeated %s once", gatherer->repeats,
             gatherer->repeats == 1 ? "word counts" : "words count");
  return DIMSAT_OK;
}

Status words_read(Arena *arena, WordSources sources, Words *out) {
  WordGatherer gatherer = {.arena = arena,
                           .scratch = arena_open(arena->run),
                           .any_length = sources.any_length && !sources.length,
                           .length = sources.length,
                           .seen = rowset_empty(2 * WORD_BITS)};
  Status status = read_sources(&gatherer, &sources);
  arena_close(&gatherer.scratch);
  *out = (Words){.at = gatherer.words.at, .count = gatherer.words.count, .length = gatherer.length};
  return status;
}
