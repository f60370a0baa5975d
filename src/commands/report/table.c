/* The columns of a table, and its CSV, which is quoted as in RFC 4180. */
#include "commands/report/table.h"

#include <string.h>

ReportColumn table_column(const ReportTable *table, size_t index) {
  ReportColumn column = {0};
  for (size_t i = 0; i < table->cells.count; i++) {
    const ReportCell *cell = &table->cells.at[i];
    if (cell->column != index) continue;
    column.width = MAX(column.width, strlen(cell_text(table, cell)));
    column.has_numbers |= cell->is_number;
  }
  return column;
}

static void write_csv_cell(const char *text, bool is_number, FILE *stream) {
  /* A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
  bool is_like_formula = !is_number && *text && strchr("=+-@\t\r", *text);
  bool needs_quotes = is_like_formula || strpbrk(text, ",;\"\t\r\n");
  if (!needs_quotes) {
    fputs(text, stream);
    return;
  }
  fputc('"', stream);
  if (is_like_formula) fputc('\'', stream);
  for (; *text; text++) {
    if (*text == '"') fputc('"', stream);
    fputc(*text, stream);
  }
  fputc('"', stream);
}

void table_write_csv(const ReportTable *table, FILE *stream) {
  for (size_t i = 0; i < table->cells.count; i++) {
    const ReportCell *cell = &table->cells.at[i];
    write_csv_cell(cell_text(table, cell), cell->is_number, stream);
    fputc(cell->ends_row ? '\n' : ',', stream);
  }
}
