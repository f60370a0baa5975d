#include "commands/report/report.h"

#include "commands/report/table.h"
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct DimsatReport {
  Arena arena;
  bool failed;
  json_t *data;
  Characters prose;
  Table table;
  size_t column; /* of the next cell */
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
static bool append(Report *report, Characters *text, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(NULL, 0, format, again);
  va_end(again);
  report->failed |= length < 0 || RESERVE(&report->arena, *text, text->count + (size_t)length + 1);
  if (report->failed) return false;
  text->count += (size_t)vsnprintf(text->at + text->count, (size_t)length + 1, format, arguments);
  return true;
}

const char *report_text(Report *report, const char *format, ...) {
  Characters text = {0};
  va_list arguments;
  va_start(arguments, format);
  bool made = append(report, &text, format, arguments);
  va_end(arguments);
  return made ? text.at : "";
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

const char *report_member_text(Report *report, const json_t *object, const char *key) {
  const json_t *member = json_object_get(object, key);
  if (!json_is_integer(member)) return json_string_value(member);
  return report_text(report, "%" JSON_INTEGER_FORMAT, json_integer_value(member));
}

/* ---- The table */

PRINTF_LIKE(3, 0)
static void add_cell(Report *report, bool number, const char *format, va_list arguments) {
  Cell cell = {.start = report->table.text.count, .column = report->column++, .number = number};
  report->table.columns = MAX(report->table.columns, report->column);
  if (!append(report, &report->table.text, format, arguments)) return;
  report->table.text.count++;
  if (PUSH(&report->arena, report->table.cells, cell)) report->failed = true;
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
  if (report->table.cells.count) report->table.cells.at[report->table.cells.count - 1].last = true;
  report->column = 0;
}

void report_print_table(Report *report) {
  int *widths = NEW(&report->arena, int, report->table.columns);
  report->failed |= !widths;
  if (report->failed) return;
  for (size_t i = 0; i < report->table.cells.count; i++) {
    const Cell *cell = &report->table.cells.at[i];
    widths[cell->column] = MAX(widths[cell->column], (int)strlen(cell_text(&report->table, cell)));
  }
  /* To printf, a negative width means flush left. */
  for (size_t column = 0; column < report->table.columns; column++)
    if (!column_is_numeric(&report->table, column)) widths[column] *= -1;
  for (size_t i = 0; i < report->table.cells.count; i++) {
    const Cell *cell = &report->table.cells.at[i];
    int width = cell->last ? MAX(widths[cell->column], 0) : widths[cell->column];
    report_print(report, "%*s%s", width, cell_text(&report->table, cell), cell->last ? "\n" : "  ");
  }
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
  case DIMSAT_CSV: table_write_csv(&report->table, stream); break;
  case DIMSAT_LATEX: table_write_latex(&report->table, stream); break;
  }
  if (fflush(stream) || ferror(stream)) return run_io_fail(run, "write", "the result");
  return failed ? run_no_memory(run) : DIMSAT_OK;
}
