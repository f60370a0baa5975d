#include "report/report.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef VECTOR(char) Text;

typedef struct {
  size_t start, column; /* `start` is an offset in the text of the cells */
  bool number, last;
} Cell;

struct DimsatReport {
  Arena arena;
  bool failed;
  json_t *data;
  Text prose, cell_text;
  VECTOR(Cell) cells;
  size_t column, columns;
};

Status report_new(Run *run, Report **out) {
  *out = NULL;
  Report *report = malloc(sizeof *report);
  if (!report) return run_no_memory(run);
  *report = (Report){.arena = arena_open(run), .data = json_object()};
  report->failed = !report->data;
  *out = report;
  return DIMSAT_OK;
}

void dimsat_report_free(Report *report) {
  if (!report) return;
  json_decref(report->data);
  arena_close(&report->arena);
  free(report);
}

Status report_hand_over(Report *report, Status status, Report **out) {
  *out = !status || stopped_early(status) ? report : NULL;
  if (!*out) dimsat_report_free(report);
  return status;
}

Arena *report_arena(Report *report) { return &report->arena; }

const char *report_checked(Report *report, const char *text) {
  report->failed |= !text;
  return text ? text : "";
}

/* Leaves a NUL after the text, without counting it. */
PRINTF_LIKE(3, 0)
static bool append(Report *report, Text *text, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(NULL, 0, format, again);
  va_end(again);
  report->failed |= length < 0 || RESERVE(&report->arena, *text, text->count + (size_t)length + 1);
  if (report->failed) return false;
  text->count += (size_t)vsnprintf(text->at + text->count, (size_t)length + 1, format, arguments);
  return true;
}

void report_print(Report *report, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  append(report, &report->prose, format, arguments);
  va_end(arguments);
}

const char *report_prose(const Report *report) { return report->prose.at ? report->prose.at : ""; }

/* ---- Data */

static void release_json(void *value) { json_decref(value); }

Status json_own(Arena *arena, json_t *value) { return arena_defer(arena, release_json, value); }

json_t *report_data(Report *report) { return report->data; }

static json_t *kept_unless(Report *report, bool failed, json_t *value) {
  report->failed |= failed;
  return failed ? NULL : value;
}

json_t *report_put(Report *report, json_t *object, const char *key, json_t *value) {
  return kept_unless(report, json_object_set_new(object, key, value), value);
}

json_t *report_append(Report *report, json_t *array, json_t *value) {
  return kept_unless(report, json_array_append_new(array, value), value);
}

json_t *report_replace_data(Report *report, json_t *value) {
  json_decref(report->data);
  report->data = value;
  return kept_unless(report, !value, value);
}

/* ---- The table */

PRINTF_LIKE(3, 0)
static void add_cell(Report *report, bool number, const char *format, va_list arguments) {
  Cell cell = {.start = report->cell_text.count, .column = report->column++, .number = number};
  report->columns = MAX(report->columns, report->column);
  if (!append(report, &report->cell_text, format, arguments)) return;
  report->cell_text.count++;
  if (PUSH(&report->arena, report->cells, cell)) report->failed = true;
}

void report_text_cell(Report *report, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_cell(report, false, format, arguments);
  va_end(arguments);
}

void report_number_cell(Report *report, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_cell(report, true, format, arguments);
  va_end(arguments);
}

void report_end_row(Report *report) {
  if (report->cells.count) report->cells.at[report->cells.count - 1].last = true;
  report->column = 0;
}

static const char *cell_text(const Report *report, const Cell *cell) {
  return report->cell_text.at + cell->start;
}

static bool column_is_numeric(const Report *report, size_t column) {
  for (size_t i = 0; i < report->cells.count; i++)
    if (report->cells.at[i].column == column && report->cells.at[i].number) return true;
  return false;
}

void report_print_table(Report *report) {
  int *widths = NEW(&report->arena, int, report->columns);
  report->failed |= !widths;
  if (report->failed) return;
  for (size_t i = 0; i < report->cells.count; i++) {
    const Cell *cell = &report->cells.at[i];
    widths[cell->column] = MAX(widths[cell->column], (int)strlen(cell_text(report, cell)));
  }
  /* To printf, a negative width means flush left. */
  for (size_t column = 0; column < report->columns; column++)
    if (!column_is_numeric(report, column)) widths[column] *= -1;
  for (size_t i = 0; i < report->cells.count; i++) {
    const Cell *cell = &report->cells.at[i];
    int width = cell->last ? MAX(widths[cell->column], 0) : widths[cell->column];
    report_print(report, "%*s%s", width, cell_text(report, cell), cell->last ? "\n" : "  ");
  }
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

static void write_csv(const Report *report, FILE *stream) {
  for (size_t i = 0; i < report->cells.count; i++) {
    const Cell *cell = &report->cells.at[i];
    write_csv_cell(cell_text(report, cell), cell->number, stream);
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

static void write_latex(const Report *report, FILE *stream) {
  fputs("\\begin{tabular}{", stream);
  for (size_t column = 0; column < report->columns; column++)
    fputc(column_is_numeric(report, column) ? 'r' : 'l', stream);
  fputs("}\n\\hline\n", stream);
  size_t rows = 0;
  for (size_t i = 0; i < report->cells.count; i++) {
    const Cell *cell = &report->cells.at[i];
    const char *text = cell_text(report, cell);
    if (cell->number && *text)
      fprintf(stream, "$%s$", text);
    else
      write_latex_text(text, stream);
    fputs(cell->last ? " \\\\\n" : " & ", stream);
    if (cell->last && !rows++) fputs("\\hline\n", stream);
  }
  fputs("\\hline\n\\end{tabular}\n", stream);
}

Status dimsat_report_write(const Report *report, DimsatFormat format, FILE *stream) {
  Run *run = report->arena.run;
  bool failed = report->failed;
  if (failed) return run_no_memory(run);
  switch (format) {
  case DIMSAT_TEXT:
    if (report->prose.count) fwrite(report->prose.at, 1, report->prose.count, stream);
    break;
  case DIMSAT_JSON:
    failed = json_dumpf(report->data, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', stream);
    break;
  case DIMSAT_CSV: write_csv(report, stream); break;
  case DIMSAT_LATEX: write_latex(report, stream); break;
  }
  if (fflush(stream) || ferror(stream)) return run_io_fail(run, "write", "the result");
  return failed ? run_no_memory(run) : DIMSAT_OK;
}
