/* What the readers of tables have in common: the options that settle a file with two readings, and
 * the signs by which a first column shows that it holds names. */
#ifndef DIMSAT_INPUT_TEXT_TABLE_H
#define DIMSAT_INPUT_TEXT_TABLE_H

#include "input/text/cells.h"

typedef enum { TABLE_UNSAID, TABLE_YES, TABLE_NO } TableSetting;

typedef struct {
  TableSetting header; /* whether the first line is one */
  TableSetting names;  /* whether the first column holds them */
} TableOptions;

/* Reads "yes" or "no", or YAML's "true" or "false", as the value of `key`. */
Status table_setting_parse(Run *run, const char *key, const char *text, TableSetting *out);

/* Whether the heading is empty or is a word such as "id". */
bool heading_announces_names(TextCell heading);

/* Watches for 0, 1, 2, ... or 1, 2, 3, ..., as programs number rows and columns. Starts as zeros.
 */
typedef struct {
  uint64_t seen, start;
  bool broken;
} Numbering;

void numbering_see(Numbering *numbering, TextCell cell);
/* Whether the cells from `first` on are such a numbering. */
bool cells_count_up(const TextCells *cells, size_t first);

#endif
