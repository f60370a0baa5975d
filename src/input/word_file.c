/* The records are kept and gone through twice, since only the whole file shows which columns hold
 * the labels and the names. */
#include "input/word_file.h"

#include "base/tuning/input.h"
#include "input/text/labels.h"

typedef struct {
  Run *run;
  const WordSources *sources;
  VECTOR(Record) records;
  size_t first_word; /* the index of the record: 1 after a header */
  size_t line;       /* to blame */
  TextCells header, cells;
  bool has_names;
  size_t after_label; /* how many columns follow the label's, or NONE if that is the first */
  unsigned labels_seen, letters_seen; /* sets of Label */
  VECTOR(char) word;
  WordVisitor *visit;
  void *context;
} WordFile;

/* ---- Cells */

static Label label_of_cell(TextCell cell) {
  Label number = cell_label(NOTATION_NUMBERS, cell);
  if (number != NOT_A_LABEL || *cell.text == '0' || *cell.text == '1') return number;
  return cell_label(notation_of(cell), cell);
}

static Status split_whole(WordFile *file, size_t index) {
  Record record = file->records.at[index];
  file->line = record.line;
  TRY(pace_step(file->run, index, WORK_PER_NAME));
  Separator separator = separator_before_last(record);
  /* Letters may stand apart within one cell, but a name may have blanks. */
  separator.blanks |= !file->has_names;
  return cells_split(&file->cells, record, separator);
}

/* Without the name. */
static Status split(WordFile *file, size_t index) {
  TRY(split_whole(file, index));
  if (file->has_names) cells_drop(&file->cells, 1);
  return DIMSAT_OK;
}

/* ---- Words */

/* Joins the cells from `first` on, but for `skipped`, and visits the word. */
static Status visit_word(WordFile *file, size_t first, size_t skipped, bool label) {
  const TextCells *cells = &file->cells;
  TRY(RESERVE(cells->arena, file->word, cells->count + 1));
  size_t length = 0;
  for (size_t i = first; i < cells->count; i++) {
    if (i == skipped) continue;
    Label letter = label_of_cell(cells->at[i]);
    if (cell_is_empty(cells->at[i]))
      return run_fail(file->run, DIMSAT_INVALID, "a cell is empty; the empty word is written \"\"");
    if (letter == NOT_A_LABEL)
      return run_fail(file->run, DIMSAT_INVALID,
                      "expected one word, with its letters all joined or all apart, but \"%s\" is "
                      "not a single letter%s",
                      excerpt(cells->at[i].text).text,
                      i ? "" : "; if the first column holds names, say --names yes");
    file->letters_seen |= 1U << letter;
    file->word.at[length++] = letter == LABEL_ONE ? '1' : '0';
  }
  file->word.at[length] = '\0';
  /* Beside 0, a "-" is a letter that does not matter, as in a cube. */
  TRY(labels_check_mix(file->run, file->letters_seen));
  return file->visit(file->context, file->word.at, label, file->line);
}

static Status read_word(WordFile *file) {
  const TextCells *cells = &file->cells;
  bool ends_in_empty_word = cells->count == 1 && cells->written > 1 && cells->at[1].quoted;
  size_t count = cells->count + ends_in_empty_word;
  if (count < 2 || (file->after_label != NONE && count <= file->after_label))
    return run_fail(file->run, DIMSAT_INVALID,
                    "expected a word and its label, but the line has only \"%s\"",
                    count ? excerpt(cells->at[0].text).text : "");
  size_t column = file->after_label == NONE ? 0 : count - 1 - file->after_label;
  Label label = label_of_cell(cells->at[column]);
  if (label == NOT_A_LABEL)
    return run_fail(file->run, DIMSAT_INVALID, "expected the label 0 or 1, not \"%s\"",
                    excerpt(cells->at[column].text).text);
  file->labels_seen |= 1U << label;
  TRY(labels_check_mix(file->run, file->labels_seen));
  if (count == 2) {
    TextCell word = cells->at[1 - column];
    bool is_joined = cell_is_empty(word) ? word.quoted : label_of_cell(word) == NOT_A_LABEL;
    if (is_joined) return file->visit(file->context, word.text, label == LABEL_ONE, file->line);
  }
  return visit_word(file, 0, column, label == LABEL_ONE);
}

/* Under a header with a heading for each letter, a short line has lost a cell. */
static Status check_width(const WordFile *file) {
  size_t headings = file->header.count;
  if (headings <= 2 || file->cells.count == headings) return DIMSAT_OK;
  return run_fail(file->run, DIMSAT_INVALID, "the line has %zu cells, but the header has %zu",
                  file->cells.count, headings);
}

/* ---- Abbadingo: "WORDS LETTERS", and then "LABEL LENGTH LETTER..." for each word */

static Status read_abbadingo_word(WordFile *file) {
  const TextCells *cells = &file->cells;
  uint64_t length;
  if (cells->count < 2 || !cell_to_number(cells->at[1], &length) || length != cells->count - 2)
    return run_fail(file->run, DIMSAT_INVALID,
                    "expected a label, a length and that many letters, as in an Abbadingo file");
  Label label = cell_label(NOTATION_NUMBERS, cells->at[0]);
  if (label != LABEL_ZERO && label != LABEL_ONE)
    return run_fail(file->run, DIMSAT_INVALID,
                    "expected the label 0 or 1, not \"%s\"; Abbadingo's -1 means unlabelled",
                    excerpt(cells->at[0].text).text);
  return visit_word(file, 2, NONE, label == LABEL_ONE);
}

/* Sets `found` and reads the file if its first record is two numbers, the second above 1. */
static Status read_abbadingo(WordFile *file, bool *found) {
  const TextCells *cells = &file->cells;
  uint64_t words, letters;
  TRY(split_whole(file, 0));
  *found = cells->count == 2 && *cells->at[0].text != '0' && !is_joined_bits(cells->at[1].text) &&
           cell_to_number(cells->at[0], &words) && cell_to_number(cells->at[1], &letters);
  if (!*found) return DIMSAT_OK;
  if (letters != 2)
    return run_fail(file->run, DIMSAT_INVALID,
                    "%ju is no label, and an Abbadingo file must have 2 letters",
                    (uintmax_t)letters);
  if (words != file->records.count - 1)
    return run_fail(file->run, DIMSAT_INVALID,
                    "as an Abbadingo file this promises %ju words, but has %zu", (uintmax_t)words,
                    file->records.count - 1);
  for (size_t i = 1; i < file->records.count; i++) {
    TRY(split_whole(file, i));
    TRY(read_abbadingo_word(file));
  }
  return DIMSAT_OK;
}

/* ---- The header and the names */

/* Headings are words with a letter in them, or count up past the labels. */
static bool looks_like_header(const TextCells *cells) {
  size_t first = cells->count && cell_is_empty(cells->at[0]) && !cells->at[0].quoted;
  bool ends_in_word = false;
  for (size_t i = first; i < cells->count; i++) {
    TextCell cell = cells->at[i];
    if (cell_label(NOTATION_NUMBERS, cell) != NOT_A_LABEL) {
      /* pandas numbers the columns that were given no names. */
      TextCells numbered = *cells;
      numbered.count -= !strchr("0123456789", *cells->at[cells->count - 1].text);
      return numbered.count > first + 2 && cells_count_up(&numbered, first);
    }
    if (cell.length && strspn(cell.text, "01*+-") == cell.length) return false;
    ends_in_word = ends_in_word || label_of_cell(cell) == NOT_A_LABEL;
  }
  return ends_in_word;
}

/* Under a heading such as "id", labels that do not count up could be letters. */
static Status check_names(WordFile *file) {
  Numbering numbering = {0};
  for (size_t i = file->first_word; i < file->records.count; i++) {
    TRY(split_whole(file, i));
    if (!file->cells.count || label_of_cell(file->cells.at[0]) == NOT_A_LABEL) return DIMSAT_OK;
    numbering_see(&numbering, file->cells.at[0]);
  }
  if (!numbering.broken) return DIMSAT_OK;
  return run_fail(file->run, DIMSAT_INVALID,
                  "does the first column hold names or letters? Say --names yes or --names no");
}

static Status read_header(WordFile *file) {
  TableOptions options = file->sources->table;
  TextCells *header = &file->header;
  Record first = file->records.at[0];
  Separator separator = separator_among_names(first);
  if (!separator.mark) separator = separator_before_last(first);
  file->line = first.line;
  TRY(cells_split(header, first, separator));
  bool has_header = options.header ? options.header == TABLE_YES : looks_like_header(header);
  file->first_word = has_header;
  if (!has_header) header->count = 0;
  bool announced = header->count > 2 && heading_announces_names(header->at[0]);
  file->has_names = options.names ? options.names == TABLE_YES : announced;
  if (!file->has_names || !header->count || file->records.count == 1) return DIMSAT_OK;
  if (!options.names && !cell_is_empty(header->at[0])) TRY(check_names(file));
  /* R leaves out the heading of the names. */
  TRY(split_whole(file, 1));
  if (header->count >= file->cells.count) cells_drop(header, 1);
  return DIMSAT_OK;
}

/* ---- The column of the labels */

/* The one heading that is among the names; NONE if there are none or several. */
static size_t find_heading(const TextCells *header, const char *const *names) {
  size_t found = NONE;
  for (size_t i = 0; i < header->count; i++) {
    if (!cell_is_one_of(header->at[i], names)) continue;
    if (found != NONE) return NONE;
    found = i;
  }
  return found;
}

static size_t find_label_heading(const TextCells *header) {
  size_t column = find_heading(header, (const char *const[]){"label", "class", "target", NULL});
  if (column != NONE) return column;
  /* Beside x1, x2, ... the label is y, but beside x and z that is a variable. */
  column = find_heading(header, (const char *const[]){"y", NULL});
  for (size_t i = 0; column != NONE && i < header->count; i++) {
    const char *heading = header->at[i].text;
    if (i != column && (!*heading || !strchr("xX", *heading) || !heading[1])) return NONE;
  }
  return column;
}

/* The ways to write a label, as bits, by which a column can stand out. */
typedef enum {
  SPELT_DIGIT = 1,
  SPELT_SIGNED = 2,
  SPELT_REAL = 4,
  SPELT_WORD = 8,
  SPELT_OTHER = 16
} Spelt;

static Spelt spelling_of(TextCell cell) {
  if (label_of_cell(cell) == NOT_A_LABEL) return SPELT_OTHER;
  if (cell.text[0] == '0' || cell.text[0] == '1')
    return cell.length == 1 ? SPELT_DIGIT : SPELT_REAL;
  return strpbrk(cell.text, "01") ? SPELT_SIGNED : SPELT_WORD;
}

/* The label is at the end that can be one, or else at the one end that is written differently. */
static Status infer_label_column(WordFile *file) {
  const TextCells *cells = &file->cells;
  unsigned first = 0, middle = 0, last = 0;
  for (size_t i = file->first_word; i < file->records.count && !(first & SPELT_OTHER); i++) {
    TRY(split(file, i));
    if (cells->count < 2) continue;
    first |= spelling_of(cells->at[0]);
    last |= spelling_of(cells->at[cells->count - 1]);
    for (size_t j = 1; j + 1 < cells->count; j++) middle |= spelling_of(cells->at[j]);
  }
  /* Any fault is then found in the usual order of the columns. */
  if (!first || (first | middle) & SPELT_OTHER) return DIMSAT_OK;
  /* A plain 1 goes with every spelling of a number. */
  unsigned letters = middle | SPELT_DIGIT;
  bool first_stands_out = last & SPELT_OTHER || (first & ~(letters | last) && !(last & ~letters));
  bool last_stands_out = last & ~(letters | first) && !(first & ~letters);
  if (first_stands_out) file->after_label = NONE;
  if (first_stands_out || last_stands_out) return DIMSAT_OK;
  file->line = file->records.at[0].line;
  return run_fail(file->run, DIMSAT_INVALID,
                  "which column has the label? Say --label first, --label last, or --label and "
                  "its heading");
}

static Status find_label_column(WordFile *file) {
  const char *asked = file->sources->label_column;
  if (asked && !strcmp(asked, "last")) return DIMSAT_OK;
  size_t column = 0;
  if (!asked) {
    column = find_label_heading(&file->header);
    if (column == NONE) return infer_label_column(file);
  } else if (strcmp(asked, "first") != 0) {
    column = find_heading(&file->header, (const char *const[]){asked, NULL});
    file->line = file->records.at[0].line;
    if (column == NONE)
      return run_fail(file->run, DIMSAT_INVALID,
                      "--label takes first, last or a heading, but no one column is headed \"%s\"",
                      excerpt(asked).text);
  }
  file->after_label = column ? file->header.count - 1 - column : NONE;
  return DIMSAT_OK;
}

/* ---- The whole */

static Status keep_records(WordFile *file, Source *source) {
  Records records = {.source = source, .percent_comments = true};
  TextPool pool = {0};
  for (;;) {
    Status status = records_next(&records);
    Record record = records.current;
    file->line = record.line;
    if (status || !record.text) return status;
    if (!strncmp(record.text, ".i ", strlen(".i ")))
      return run_fail(file->run, DIMSAT_INVALID,
                      "PLA files are not read; give each word with its label, on a line");
    record.text = (char *)text_keep(source->arena, &pool, record.text);
    if (!record.text) return DIMSAT_NO_MEMORY;
    TRY(PUSH(source->arena, file->records, record));
  }
}

static Status read_words(WordFile *file, Source *source) {
  TRY(keep_records(file, source));
  bool is_abbadingo = false;
  if (file->records.count) TRY(read_abbadingo(file, &is_abbadingo));
  if (is_abbadingo) return DIMSAT_OK;
  if (file->records.count) TRY(read_header(file));
  if (file->records.count == file->first_word)
    return run_fail(file->run, DIMSAT_INVALID, "there is no labelled word");
  TRY(find_label_column(file));
  for (size_t i = file->first_word; i < file->records.count; i++) {
    TRY(split(file, i));
    TRY(check_width(file));
    TRY(read_word(file));
  }
  return DIMSAT_OK;
}

Status word_file_read(Arena *scratch, const WordSources *sources, WordVisitor *visit,
                      void *context) {
  Source source;
  TRY(source_open(scratch, sources->path, &source));
  WordFile file = {.run = scratch->run,
                   .sources = sources,
                   .header.arena = scratch,
                   .cells.arena = scratch,
                   .visit = visit,
                   .context = context};
  Status status = read_words(&file, &source);
  return blame(file.run, source.name, file.line, status);
}
