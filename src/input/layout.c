/* Unless the first record is plainly a row, the second shows what rows look like, and the first is
 * judged against it. */
#include "input/layout.h"

#include <string.h>

typedef struct {
  Run *run;
  TableOptions options;
  Record first;
  TextCells head;   /* the cells of the first record */
  TextCells sample; /* of the second, or of the first again if it is alone */
  bool alone;
  MatrixLayout layout;
} LayoutEvidence;

static bool is_label(const LayoutEvidence *evidence, TextCell cell) {
  return cell_label(evidence->layout.notation, cell) != NOT_A_LABEL;
}

static size_t count_labels(Notation notation, const TextCells *cells, size_t first) {
  size_t labels = 0;
  for (size_t i = first; i < cells->count; i++)
    labels += cell_label(notation, cells->at[i]) != NOT_A_LABEL;
  return labels;
}

static bool are_labels(Notation notation, const TextCells *cells, size_t first) {
  return cells->count > first && count_labels(notation, cells, first) == cells->count - first;
}

/* Whether the cells are a name and joined labels, as in c1,0110. */
static bool ends_joined(const LayoutEvidence *evidence, const TextCells *cells) {
  return cells->count == 2 && cell_is_joined(evidence->layout.notation, cells->at[1]);
}

static Status refuse_first(const LayoutEvidence *evidence, const char *fault) {
  return run_fail(evidence->run, DIMSAT_INVALID, "\"%s\" %s", excerpt(evidence->first.text).text,
                  fault);
}

static const char HEADER_OR_ROW[] =
    "is unclear: is the first line a header or a concept? Say --header yes or --header no";

/* ---- Separator, notation and margin */

/* A lone "-" or "F" among numbers is a fault, not a notation. */
static Notation find_notation(const TextCells *sample) {
  if (!sample->count) return NOTATION_NUMBERS;
  Notation notation = notation_of(sample->at[sample->count - 1]);
  if (sample->count == 1) return notation;
  bool after_number = cell_label(NOTATION_NUMBERS, sample->at[0]) != NOT_A_LABEL;
  if (sample->count == 2) return after_number ? NOTATION_NUMBERS : notation;
  return are_labels(notation, sample, 1) ? notation : NOTATION_NUMBERS;
}

static Status split_sample(LayoutEvidence *evidence, Record record) {
  MatrixLayout *layout = &evidence->layout;
  TextCells *sample = &evidence->sample;
  /* A decimal comma looks like the separator before the last label. */
  layout->separator = separator_among_names(record);
  Status status = cells_split(sample, record, layout->separator);
  if (status != DIMSAT_INVALID) TRY(status);
  if (layout->separator.mark && are_labels(NOTATION_DECIMAL_COMMAS, sample, 1) &&
      !are_labels(NOTATION_NUMBERS, sample, 1)) {
    layout->notation = NOTATION_DECIMAL_COMMAS;
    return DIMSAT_OK;
  }
  layout->separator = separator_before_last(record);
  TRY(cells_split(sample, record, layout->separator));
  layout->notation = find_notation(sample);
  return DIMSAT_OK;
}

static Status split_head(LayoutEvidence *evidence) {
  Separator separator = evidence->layout.separator;
  if (separator.mark == '\t' && !strchr(evidence->first.text, '\t'))
    separator = (Separator){.blanks = true};
  TextCells *head = &evidence->head, *sample = &evidence->sample;
  TRY(cells_split(head, evidence->first, separator));
  size_t margin = 0;
  while (margin + 1 < MIN(head->count, sample->count) && cell_is_empty(head->at[margin]) &&
         cell_is_empty(sample->at[margin]))
    margin++;
  cells_drop(head, margin);
  cells_drop(sample, margin);
  evidence->layout.margin = margin;
  return head->count && sample->count ? DIMSAT_OK : refuse_first(evidence, "is not a row");
}

/* ---- The header */

/* Whether the first record is a row with a fault. Groups of bits can also head a table, whose
 * points are then words. */
static bool is_faulty_row(const LayoutEvidence *evidence) {
  const TextCells *head = &evidence->head;
  size_t empty = 0;
  for (size_t i = 0; i < head->count; i++) empty += cell_is_empty(head->at[i]);
  if (empty && empty + count_labels(evidence->layout.notation, head, 0) == head->count) return true;
  const char *text = evidence->first.text;
  bool only_bits = !text[strspn(text, "01*\" ,;\t")];
  return only_bits && (head->count < 2 || evidence->sample.count < 2 || evidence->alone);
}

/* For a first record that is a row but for its first cell. */
static Status judge_named_row(LayoutEvidence *evidence) {
  TextCell start = evidence->head.at[0];
  evidence->layout.has_header =
      heading_announces_names(start) && cells_count_up(&evidence->head, 1);
  if (evidence->layout.has_header || evidence->options.names) return DIMSAT_OK;
  if (cell_is_empty(start))
    return refuse_first(evidence, "starts with an empty cell: is a label missing, or is the line "
                                  "a header? Write 0 for a blank, or say --header yes");
  if (!is_joined_bits(start.text) && is_label(evidence, evidence->sample.at[0]))
    return refuse_first(evidence, HEADER_OR_ROW);
  return DIMSAT_OK;
}

static Status find_header(LayoutEvidence *evidence) {
  MatrixLayout *layout = &evidence->layout;
  const TextCells *head = &evidence->head;
  layout->has_header = evidence->options.header == TABLE_YES;
  if (evidence->options.header) return DIMSAT_OK;
  if (are_labels(layout->notation, head, 0)) {
    if (layout->notation != NOTATION_DECIMAL_COMMAS) return DIMSAT_OK;
    return refuse_first(evidence, "is unclear: are these decimal commas, or several rows on a "
                                  "line? For decimal commas, say --header no");
  }
  if (head->count == 1 && cell_is_joined(layout->notation, head->at[0])) return DIMSAT_OK;
  bool both_joined = ends_joined(evidence, head) && ends_joined(evidence, &evidence->sample);
  if (both_joined || are_labels(layout->notation, head, 1)) return judge_named_row(evidence);
  layout->has_header = !is_faulty_row(evidence);
  return DIMSAT_OK;
}

/* ---- The names */

static NameColumn find_names(const LayoutEvidence *evidence, size_t row_cells) {
  if (evidence->options.names)
    return evidence->options.names == TABLE_YES ? NAMES_CERTAIN : NAMES_ABSENT;
  const TextCells *head = &evidence->head;
  if (!evidence->layout.has_header) {
    TextCell start = head->at[0];
    bool is_name = !is_label(evidence, start) && !cell_is_empty(start) &&
                   !cell_is_joined(evidence->layout.notation, start);
    bool then_labels =
        are_labels(evidence->layout.notation, head, 1) || ends_joined(evidence, head);
    return is_name && then_labels ? NAMES_SEEN : NAMES_ABSENT;
  }
  if (row_cells < 2) return NAMES_ABSENT;
  if (cell_is_empty(head->at[0])) return NAMES_CERTAIN;
  if (head->count + 1 == row_cells) return NAMES_UNHEADED;
  if (heading_announces_names(head->at[0])) return NAMES_ANNOUNCED;
  TextCell start = evidence->sample.at[0];
  return is_label(evidence, start) || cell_is_empty(start) ? NAMES_ABSENT : NAMES_SEEN;
}

static Status check_header_width(const LayoutEvidence *evidence, size_t row_cells) {
  size_t cells = evidence->head.count;
  if (evidence->alone) return refuse_first(evidence, "is not a row, and no row follows it");
  if (evidence->options.header && (cells == row_cells || row_cells == 1)) return DIMSAT_OK;
  bool lacks_corner = cells + 1 == row_cells && evidence->layout.names;
  if (cells >= 2 && (cells == row_cells || lacks_corner)) return DIMSAT_OK;
  return run_fail(evidence->run, DIMSAT_INVALID,
                  "\"%s\" is not a row, nor a header for the next line's %zu cell%s; start "
                  "comments with \"#\"",
                  excerpt(evidence->first.text).text, row_cells, row_cells == 1 ? "" : "s");
}

static Status take_header(const LayoutEvidence *evidence, size_t row_cells, Arena *kept,
                          Points *points) {
  const TextCells *head = &evidence->head;
  TRY(check_header_width(evidence, row_cells));
  size_t first = evidence->layout.names && head->count == row_cells;
  /* One heading over joined labels names no point. */
  TextCell last = evidence->sample.at[evidence->sample.count - 1];
  if (head->count == first + 1 && cell_is_joined(evidence->layout.notation, last)) return DIMSAT_OK;
  if (!evidence->options.header && !cell_is_empty(head->at[0]) &&
      count_labels(NOTATION_NUMBERS, head, first) && !cells_count_up(head, first))
    return refuse_first(evidence, HEADER_OR_ROW);
  for (size_t i = first; i < head->count; i++) {
    if (!evidence->options.header && !strcmp(head->at[i].text, "Unnamed: 0"))
      return refuse_first(evidence, "has a second index, \"Unnamed: 0\"; save it with index=False");
    TRY(points_add(kept, points, head->at[i].text));
  }
  return DIMSAT_OK;
}

/* ---- The whole */

/* Sets `plain` if the first record is labels alone, as numbers, which needs no second opinion. */
static Status find_plain_row(LayoutEvidence *evidence, bool *plain) {
  TextCells *head = &evidence->head;
  Separator separator = separator_before_last(evidence->first);
  separator.blanks |= separator.mark == '\t';
  Status status = cells_split(head, evidence->first, separator);
  /* Under the second record's separator, a quotation mark may be in place. */
  if (status) return status == DIMSAT_INVALID ? DIMSAT_OK : status;
  *plain = are_labels(NOTATION_NUMBERS, head, 0) ||
           (head->count == 1 && is_joined_bits(head->at[0].text));
  evidence->layout.may_be_header = *plain && head->count == 2 && cells_count_up(head, 0) &&
                                   separator.mark && !evidence->first.bracketed &&
                                   !evidence->options.header && !evidence->alone;
  return DIMSAT_OK;
}

static Status weigh(LayoutEvidence *evidence, Record second, Arena *kept, Points *points) {
  bool plain = false;
  if (evidence->options.header != TABLE_YES && evidence->options.names != TABLE_YES)
    TRY(find_plain_row(evidence, &plain));
  if (plain) return DIMSAT_OK;
  TRY(split_sample(evidence, evidence->alone ? evidence->first : second));
  TRY(split_head(evidence));
  TRY(find_header(evidence));
  /* Empty cells at the end of the second record count if they have headings. */
  size_t row_cells =
      MAX(evidence->sample.count, MIN(evidence->sample.written, evidence->head.count));
  evidence->layout.names = find_names(evidence, row_cells);
  return evidence->layout.has_header ? take_header(evidence, row_cells, kept, points) : DIMSAT_OK;
}

Status layout_find(Arena *scratch, Record first, Record second, TableOptions options, Arena *kept,
                   Points *points, MatrixLayout *out) {
  LayoutEvidence evidence = {.run = scratch->run,
                             .options = options,
                             .first = first,
                             .head.arena = scratch,
                             .sample.arena = scratch,
                             .alone = !second.text};
  Status status = weigh(&evidence, second, kept, points);
  *out = evidence.layout;
  return status;
}
