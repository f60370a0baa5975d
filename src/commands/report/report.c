/* Once an allocation has failed, no more text is added, and the report is never written. */
#include "commands/report/report.h"

#include "commands/report/table.h"
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { REAL_DIGITS = 15 }; /* as many as any double holds, so 0.1 is written as 0.1 */

struct DimsatReport {
  Arena arena;
  bool failed, lacks_witness;
  json_t *data;
  Characters prose;
  ReportTable table;
  size_t column; /* of the next cell */
};

Status report_new(Run *run, Report **out) {
  Report *report = malloc(sizeof *report);
  *out = report;
  if (!report) return run_no_memory(run);
  *report = (Report){.arena = arena_open(run), .data = json_object()};
  report->failed = !report->data;
  return DIMSAT_OK;
}

void dimsat_report_free(Report *report) {
  if (!report) return;
  json_decref(report->data);
  arena_close(&report->arena);
  free(report);
}

Status report_hand_over(Report *report, Status status, Report **out) {
  *out = NULL;
  if (!report) return status;
  Run *run = report->arena.run;
  bool has_result = !status || stopped_early(status);
  if (!has_result || report->failed) {
    dimsat_report_free(report);
    return has_result ? run_no_memory(run) : status;
  }
  *out = report;
  if (status || !report->lacks_witness) return status;
  return run_fail(run, DIMSAT_NO_MEMORY, "out of memory, so a witness is left out");
}

bool report_failed(const Report *report) { return report->failed; }

/* ---- Strings and prose */

Arena *report_arena(Report *report) { return &report->arena; }

const char *report_checked(Report *report, const char *text) {
  if (text) return text;
  report->failed = true;
  return "";
}

/* Leaves a NUL after the text, without counting it. */
PRINTF_LIKE(3, 0)
static bool append(Report *report, Characters *text, const char *format, va_list arguments) {
  if (report->failed) return false;
  va_list measured;
  va_copy(measured, arguments);
  int length = vsnprintf(NULL, 0, format, measured);
  va_end(measured);
  size_t bytes = (size_t)length + 1;
  report->failed = length < 0 || RESERVE(&report->arena, *text, text->count + bytes);
  if (report->failed) return false;
  vsnprintf(text->at + text->count, bytes, format, arguments);
  text->count += (size_t)length;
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

ReportMark report_mark(const Report *report) {
  return (ReportMark){.prose_length = report->prose.count, .had_failed = report->failed};
}

static void cut_prose(Report *report, ReportMark mark) {
  report->prose.count = mark.prose_length;
  if (report->prose.at) report->prose.at[mark.prose_length] = '\0';
}

const char *report_take_prose(Report *report, ReportMark mark) {
  const char *taken = report_text(report, "%s", report_prose(report) + mark.prose_length);
  cut_prose(report, mark);
  return taken;
}

bool report_drop_witness(Report *report, ReportMark mark) {
  if (!report->failed || mark.had_failed) return false;
  report->failed = false;
  report->lacks_witness = true;
  cut_prose(report, mark);
  return true;
}

/* ---- Data */

static void release_json(void *value) { json_decref(value); }

Status json_own(Arena *arena, json_t *value) { return arena_defer(arena, release_json, value); }

json_t *report_data(Report *report) { return report->data; }

static json_t *fail_data(Report *report) {
  report->failed = true;
  return NULL;
}

json_t *report_put(Report *report, json_t *object, const char *key, json_t *value) {
  return json_object_set_new(object, key, value) ? fail_data(report) : value;
}

json_t *report_append(Report *report, json_t *array, json_t *value) {
  return json_array_append_new(array, value) ? fail_data(report) : value;
}

json_t *report_replace_data(Report *report, json_t *value) {
  json_decref(report->data);
  report->data = value;
  return value ? value : fail_data(report);
}

const char *report_member_text(Report *report, const json_t *object, const char *key) {
  const json_t *member = json_object_get(object, key);
  if (!json_is_integer(member)) return json_string_value(member);
  return report_text(report, "%" JSON_INTEGER_FORMAT, json_integer_value(member));
}

/* ---- The table */

PRINTF_LIKE(3, 0)
static void add_cell(Report *report, bool is_number, const char *format, va_list arguments) {
  ReportTable *table = &report->table;
  ReportCell cell = {.start = table->text.count, .column = report->column, .is_number = is_number};
  report->column++;
  table->columns = MAX(table->columns, report->column);
  if (!append(report, &table->text, format, arguments)) return;
  table->text.count++; /* keeps the NUL */
  if (PUSH(&report->arena, table->cells, cell)) report->failed = true;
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

void report_cell_in_latex(Report *report, const char *latex) {
  ReportTable *table = &report->table;
  if (table->cells.count) table->cells.at[table->cells.count - 1].latex = latex;
}

void report_column_is_redundant(Report *report) {
  assert(report->column > 1);
  ReportTable *table = &report->table;
  if (table->cells.count) table->cells.at[table->cells.count - 1].is_redundant = true;
}

void report_end_row(Report *report) {
  ReportTable *table = &report->table;
  if (table->cells.count) table->cells.at[table->cells.count - 1].ends_row = true;
  report->column = 0;
}

void report_print_table(Report *report) {
  const ReportTable *table = &report->table;
  ReportColumn *columns = NEW(&report->arena, ReportColumn, table->columns);
  if (!columns) report->failed = true;
  if (report->failed) return;
  for (size_t i = 0; i < table->columns; i++) columns[i] = table_column(table, i);
  for (size_t i = 0; i < table->cells.count; i++) {
    const ReportCell *cell = &table->cells.at[i];
    ReportColumn column = columns[cell->column];
    const char *text = cell_text(table, cell);
    if (column.has_numbers)
      report_print(report, "%*s", (int)column.width, text);
    else
      report_print(report, "%-*s", cell->ends_row ? 0 : (int)column.width, text);
    report_print(report, "%s", cell->ends_row ? "\n" : "  ");
  }
}

/* ---- Writing */

/* Jansson allocates as it writes, and so may fail halfway. The text is therefore made whole first:
 * one pass measures it, and another fills a block of that size. */
static Status write_json(const Report *report, FILE *stream) {
  size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(REAL_DIGITS);
  size_t length = json_dumpb(report->data, NULL, 0, flags);
  char *text = length ? malloc(length) : NULL;
  bool is_whole = text && json_dumpb(report->data, text, length, flags) == length;
  if (is_whole) {
    fwrite(text, 1, length, stream);
    fputc('\n', stream);
  }
  free(text);
  return is_whole ? DIMSAT_OK : run_no_memory(report->arena.run);
}

Status dimsat_report_write(const Report *report, DimsatFormat format, FILE *stream) {
  if (!report) return DIMSAT_INVALID;
  Run *run = report->arena.run;
  REQUIRE(run, stream && (unsigned)format <= DIMSAT_LATEX);
  if (report->failed) return run_no_memory(run);
  switch (format) {
  case DIMSAT_TEXT: fputs(report_prose(report), stream); break;
  case DIMSAT_JSON: TRY(write_json(report, stream)); break;
  case DIMSAT_CSV: table_write_csv(&report->table, stream); break;
  case DIMSAT_LATEX: table_write_latex(&report->table, stream); break;
  }
  if (fflush(stream) || ferror(stream)) return run_io_fail(run, "write", "the result");
  return DIMSAT_OK;
}
