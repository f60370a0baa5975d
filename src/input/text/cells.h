/* The second half of the tokeniser: it cuts a record into cells. Cells lose their outer blanks, and
 * may be quoted as in CSV or Python. One that starts with a bracket, such as (0, 1), goes on at
 * least to the closing bracket. */
#ifndef DIMSAT_INPUT_TEXT_CELLS_H
#define DIMSAT_INPUT_TEXT_CELLS_H

#include "input/text/records.h"

/* Each mark ends a cell, so two in a row enclose an empty one. A run of blanks counts once. */
typedef struct {
  char mark;   /* a tab, one of ,;&| or none */
  bool blanks; /* whether blanks end a cell too; true if there is no mark */
} Separator;

/* For a record that ends in a label, which cannot hide a separator: what stands before that. */
Separator separator_before_last(Record record);
/* For a record of names: a tab, a semicolon or a comma if there is one between them. */
Separator separator_among_names(Record record);

typedef struct {
  const char *text;
  size_t length;
  bool quoted;
} TextCell;

/* Start with {.arena = arena}. The cells last until the next split. */
typedef struct {
  Arena *arena;
  TextCell *at;
  size_t count;   /* without the empty cells at the end, which spreadsheets add */
  size_t written; /* with them */
  VECTOR(TextCell) all;
  VECTOR(char) copy; /* of the record */
} TextCells;

Status cells_split(TextCells *cells, Record record, Separator separator);
/* Drops the first `count` cells, or all if there are fewer. */
void cells_drop(TextCells *cells, size_t count);

static inline bool cell_is_empty(TextCell cell) { return !cell.length; }
/* Whether the cell is one of the words, in any case. The list ends with NULL. */
bool cell_is_one_of(TextCell cell, const char *const *words);
/* Whether the cell is decimal digits alone, with a value that fits. */
bool cell_to_number(TextCell cell, uint64_t *out);

#endif
