/* The first two records give the layout, and the rows are then read as they come. Doubts that only
 * the whole file can settle are raised at its end. */
#include "input/matrix.h"

#include "input/layout.h"
#include "input/row.h"

typedef struct {
  Run *run;
  Records records;
  TextCells cells;
  MatrixLayout layout;
  Points *points;
  RowBuilder rows;
  size_t blamed_line; /* 0 for that of the current record */

  Record hashed_row;          /* the first comment that could be a row with a name such as #2 */
  Record name_like_label;     /* the first row whose name could be a label */
  unsigned names_like_labels; /* the set of Label that names have looked like */
  bool has_sure_name;         /* some name is no label */
  Numbering numbering;        /* of the names */
} MatrixReader;

/* ---- Comments that could be rows */

static bool ends_in_labels(const TextCells *cells) {
  if (cells->count < 2) return false;
  Notation notation = notation_of(cells->at[cells->count - 1]);
  if (cells->count == 2 && cell_is_joined(notation, cells->at[1])) return true;
  for (size_t i = 1; i < cells->count; i++)
    if (cell_label(notation, cells->at[i]) == NOT_A_LABEL) return false;
  return true;
}

/* Whether a record that starts with "#" is not a comment: it starts with a spreadsheet's error, or
 * is a header whose first heading is "#" alone. */
static bool is_hashed_content(const MatrixReader *reader, const char *text) {
  bool is_first = !reader->rows.count && !reader->layout.has_header;
  size_t marks = strspn(text + 1, ",;");
  return is_error_cell(text) || (is_first && marks == 1 && text[2]);
}

static Status next_record(MatrixReader *reader) {
  for (;;) {
    TRY(records_next(&reader->records));
    Record record = reader->records.current;
    if (!record.text || *record.text != '#') return DIMSAT_OK;
    if (is_hashed_content(reader, record.text)) return DIMSAT_OK;
    if (reader->hashed_row.text) continue;
    Status split = cells_split(&reader->cells, record, separator_before_last(record));
    if (split != DIMSAT_INVALID) TRY(split);
    if (!split && ends_in_labels(&reader->cells))
      TRY(records_keep(&reader->records, &reader->hashed_row));
  }
}

/* ---- Names that could be labels */

static Status refuse_name(MatrixReader *reader, Record record) {
  reader->blamed_line = record.line;
  return run_fail(reader->run, DIMSAT_INVALID,
                  "does \"%s\" start with a name or a label? Say --names yes if the first column "
                  "holds names, and --names no if it is a point",
                  excerpt(record.text).text);
}

static Status weigh_name(MatrixReader *reader, TextCell name, Record record) {
  NameColumn column = reader->layout.names;
  if (column == NAMES_CERTAIN) return DIMSAT_OK;
  numbering_see(&reader->numbering, name);
  Label label = cell_label(reader->layout.notation, name);
  if (label == NOT_A_LABEL) {
    reader->has_sure_name = true;
    return DIMSAT_OK;
  }
  /* In the other notations, a name such as F is no surprise. */
  bool is_number = cell_label(NOTATION_DECIMAL_COMMAS, name) != NOT_A_LABEL;
  bool repeated = reader->names_like_labels >> label & 1;
  const char *first_name = listing_name(reader->rows.listing, 0);
  if (column == NAMES_SEEN && is_number && first_name)
    return run_fail(reader->run, DIMSAT_INVALID,
                    "does \"%s\" start with a name or a label? The first row starts with \"%s\", "
                    "which is no label; for names, say --names yes",
                    excerpt(record.text).text, excerpt(first_name).text);
  if (repeated) return refuse_name(reader, record);
  reader->names_like_labels |= 1U << label;
  if (reader->name_like_label.text) return DIMSAT_OK;
  return records_keep(&reader->records, &reader->name_like_label);
}

/* ---- Rows */

static Status split_row(MatrixReader *reader, Record record) {
  const MatrixLayout *layout = &reader->layout;
  TextCells *cells = &reader->cells;
  /* Without names or decimal commas, each row may have its own separator. */
  if (layout->names || layout->notation == NOTATION_DECIMAL_COMMAS)
    TRY(cells_split(cells, record, layout->separator));
  else
    TRY(row_split(cells, record));
  for (size_t i = 0; i < MIN(layout->margin, cells->count); i++)
    if (!cell_is_empty(cells->at[i]))
      return run_fail(
          reader->run, DIMSAT_INVALID,
          "\"%s\" fills cell %zu, which is empty in the first lines; write 0 for a blank",
          excerpt(record.text).text, i + 1);
  cells_drop(cells, layout->margin);
  return DIMSAT_OK;
}

static Status add_row(MatrixReader *reader, Record record) {
  const MatrixLayout *layout = &reader->layout;
  const char *name = NULL;
  if (layout->names || layout->margin || !row_from_digits(&reader->rows, record)) {
    const TextCells *cells = &reader->cells;
    TRY(split_row(reader, record));
    bool named = layout->names && cells->count;
    if (named) TRY(weigh_name(reader, cells->at[0], record));
    if (named && !cell_is_empty(cells->at[0])) name = cells->at[0].text;
    TRY(row_from_cells(&reader->rows, cells, named, record));
  }
  if (reader->points->count && reader->rows.labels != reader->points->count)
    return run_fail(reader->run, DIMSAT_INVALID,
                    "\"%s\" has %zu labels, but the header names %zu points",
                    excerpt(record.text).text, reader->rows.labels, reader->points->count);
  return row_end(&reader->rows, name, UNSET);
}

static Status raise_doubts(MatrixReader *reader, Record first) {
  const MatrixLayout *layout = &reader->layout;
  if (reader->hashed_row.text && (layout->names || !first.text)) {
    reader->blamed_line = reader->hashed_row.line;
    return run_fail(reader->run, DIMSAT_INVALID,
                    "is \"%s\" a concept or a comment? Quote the name, or put a space after \"#\"",
                    excerpt(reader->hashed_row.text).text);
  }
  reader->blamed_line = MAX(first.line, 1);
  if (!first.text) return run_fail(reader->run, DIMSAT_INVALID, "the file has no concepts");
  if (layout->may_be_header)
    return run_fail(reader->run, DIMSAT_INVALID,
                    "is \"%s\" a concept, or a header that numbers the points? Say --header no or "
                    "--header yes",
                    excerpt(first.text).text);
  if (!reader->name_like_label.text || reader->has_sure_name) return DIMSAT_OK;
  if (layout->names == NAMES_ANNOUNCED && !reader->numbering.broken) return DIMSAT_OK;
  return refuse_name(reader, reader->name_like_label);
}

static Status read_rows(MatrixReader *reader, TableOptions options) {
  Records *records = &reader->records;
  Record first = {0};
  TRY(next_record(reader));
  if (!records->current.text) return raise_doubts(reader, first);
  TRY(records_keep(records, &first));
  TRY(next_record(reader));
  /* A fault in the quoting of the second record must not be laid on the first. */
  if (records->current.text) TRY(row_split(&reader->cells, records->current));

  reader->blamed_line = first.line;
  Listing *listing = reader->rows.listing;
  TRY(layout_find(reader->cells.arena, first, records->current, options, listing->arena,
                  reader->points, &reader->layout));
  reader->rows.notation = reader->layout.notation;
  *listing = listing_empty(listing->arena, reader->points->count, false);
  if (!reader->layout.has_header) TRY(add_row(reader, first));
  reader->blamed_line = 0;
  while (records->current.text) {
    TRY(add_row(reader, records->current));
    TRY(next_record(reader));
  }
  TRY(raise_doubts(reader, first));
  return row_finish(&reader->rows, records->source->name);
}

/* What the file may be, if the last record that was split starts with a number that is no label. */
static const char *hint_at_numbers(const TextCells *cells) {
  uint64_t first, second;
  if (cells->count < 2 || !cell_to_number(cells->at[0], &first)) return "";
  if (cells->count > 3 || !cell_to_number(cells->at[1], &second))
    return first > 1 ? "; if the first column holds names, say --names yes" : "";
  if (is_joined_bits(cells->at[0].text) && is_joined_bits(cells->at[1].text)) return "";
  return "; for an edge list, write --family neighbourhoods --edges FILE, and if the first column "
         "holds names, --names yes";
}

Status matrix_read(Source *source, TableOptions options, Listing *listing, Points *points) {
  MatrixReader reader = {.run = source->arena->run,
                         .records = {.source = source, .keeps_hashed = true},
                         .cells.arena = source->arena,
                         .points = points,
                         .rows.listing = listing};
  Status status = read_rows(&reader, options);
  points->count = listing->set.rows.width;
  if (status == DIMSAT_INVALID && reader.layout.names <= NAMES_SEEN)
    run_fail(reader.run, status, "%s%s", dimsat_message(reader.run),
             hint_at_numbers(&reader.cells));
  size_t line = reader.blamed_line ? reader.blamed_line : reader.records.current.line;
  return blame(reader.run, source->name, line, status);
}
