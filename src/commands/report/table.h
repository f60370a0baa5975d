/* A report's table, and how it is written as CSV and as LaTeX. */
#ifndef DIMSAT_COMMANDS_REPORT_TABLE_H
#define DIMSAT_COMMANDS_REPORT_TABLE_H

#include "base/arena.h"

typedef VECTOR(char) Characters;

typedef struct {
  size_t start, column; /* `start` is an offset in the table's text */
  bool number, last;
} Cell;

typedef struct {
  Characters text; /* of the cells, each with a NUL */
  VECTOR(Cell) cells;
  size_t columns;
} Table;

const char *cell_text(const Table *table, const Cell *cell);
bool column_is_numeric(const Table *table, size_t column);
void table_write_csv(const Table *table, FILE *stream);
void table_write_latex(const Table *table, FILE *stream);

#endif
