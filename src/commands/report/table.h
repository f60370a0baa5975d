/* A report's table, and how it is written as CSV and as LaTeX. In both, text stays text. */
#ifndef DIMSAT_COMMANDS_REPORT_TABLE_H
#define DIMSAT_COMMANDS_REPORT_TABLE_H

#include "base/arena.h"

typedef VECTOR(char) Characters;

typedef struct {
  size_t start; /* an offset in the table's text */
  size_t column;
  bool is_number, ends_row;
  bool is_redundant; /* in the header: LaTeX leaves the column out */
  const char *latex; /* what LaTeX has in place of the text, or NULL */
} ReportCell;

typedef struct {
  Characters text; /* of the cells, each with a NUL */
  VECTOR(ReportCell) cells;
  size_t columns;
} ReportTable;

typedef struct {
  size_t width;     /* of its longest cell, in bytes */
  bool has_numbers; /* then it is set flush right */
} ReportColumn;

static inline const char *cell_text(const ReportTable *table, const ReportCell *cell) {
  return table->text.at + cell->start;
}
ReportColumn table_column(const ReportTable *table, size_t index);

void table_write_csv(const ReportTable *table, FILE *stream);
/* A tabular that pdflatex compiles with no package. */
void table_write_latex(const ReportTable *table, FILE *stream);

#endif
