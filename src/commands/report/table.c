#include "commands/report/table.h"

#include <string.h>

const char *cell_text(const Table *table, const Cell *cell) { return table->text.at + cell->start; }

bool column_is_numeric(const Table *table, size_t column) {
  for (size_t i = 0; i < table->cells.count; i++)
    if (table->cells.at[i].column == column && table->cells.at[i].number) return true;
  return false;
}

static void write_csv_cell(const char *text, bool number, FILE *stream) {
  /* A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
  bool formula = !number && *text && strchr("=+-@\t\r", *text);
  if (!formula && !strpbrk(text, ",;\"\t\r\n")) {
    fputs(text, stream);
    return;
  }
  fputs(formula ? "\"'" : "\"", stream);
  for (; *text; text++) {
    if (*text == '"') fputc('"', stream);
    fputc(*text, stream);
  }
  fputc('"', stream);
}

void table_write_csv(const Table *table, FILE *stream) {
  for (size_t i = 0; i < table->cells.count; i++) {
    const Cell *cell = &table->cells.at[i];
    write_csv_cell(cell_text(table, cell), cell->number, stream);
    fputc(cell->last ? '\n' : ',', stream);
  }
}

static void write_latex_text(const char *text, FILE *stream) {
  /* After the \\ that ends a row, these would be read as its arguments. */
  const char *first = text + strspn(text, " \t\r\n");
  if (*first == '[' || *first == '*') fputs("{}", stream);
  for (; *text; text++) switch (*text) {
    case '\\': fputs("\\textbackslash{}", stream); break;
    case '^': fputs("\\textasciicircum{}", stream); break;
    case '~': fputs("\\textasciitilde{}", stream); break;
    case '<': fputs("\\textless{}", stream); break;
    case '>': fputs("\\textgreater{}", stream); break;
    case '|': fputs("\\textbar{}", stream); break;
    default:
      if (strchr("#$%&_{}", *text)) fputc('\\', stream);
      fputc((unsigned char)*text < ' ' ? ' ' : *text, stream);
    }
}

void table_write_latex(const Table *table, FILE *stream) {
  fputs("\\begin{tabular}{", stream);
  for (size_t column = 0; column < table->columns; column++)
    fputc(column_is_numeric(table, column) ? 'r' : 'l', stream);
  fputs("}\n\\hline\n", stream);
  size_t rows = 0;
  for (size_t i = 0; i < table->cells.count; i++) {
    const Cell *cell = &table->cells.at[i];
    const char *text = cell_text(table, cell);
    if (cell->number && *text)
      fprintf(stream, "$%s$", text);
    else
      write_latex_text(text, stream);
    fputs(cell->last ? " \\\\\n" : " & ", stream);
    if (cell->last && !rows++) fputs("\\hline\n", stream);
  }
  fputs("\\hline\n\\end{tabular}\n", stream);
}
