/* The measures of several classes, or over ranges of n, m and M. Each class is a cell, with the
 * whole time limit to itself, and one that cannot be finished leaves the others their chance. */
#include "commands/compute/computation.h"

#include "commands/report/layout.h"

typedef struct {
  Computation *computation;
  Description *description;
  const char *label;       /* of the description, if there are several; or NULL */
  DimsatSettings settings; /* the caller's, whose callbacks are wrapped meanwhile */
  const char *cell;        /* "a.yaml n=4 m=2 M=3" */
  size_t unfinished;
  Status shortfall; /* why the last of those is unfinished */
} ClassTable;

static void show_progress(void *user, double seconds, const char *state) {
  ClassTable *table = user;
  char line[256];
  snprintf(line, sizeof line, "%s  %s", table->cell, state);
  table->settings.progress(table->settings.user, seconds, line);
}

static void show_note(void *user, const char *text) {
  ClassTable *table = user;
  table->settings.note(table->settings.user, text);
}

static void put_size(Report *report, json_t *data, const char *name, long value) {
  report_put(report, data, name, value == UNSET ? json_null() : json_integer(value));
}

/* A path need not be UTF-8, as a JSON string must. */
static json_t *string_or(const char *text, const char *instead) {
  json_t *string = json_string(text);
  return string ? string : json_string(instead);
}

static json_t *open_cell(ClassTable *table, const char *sizes_name) {
  Report *report = table->computation->report;
  json_t *data = report_append(report, report_data(report), json_object());
  table->cell = report_text(report, "%s%s%s", table->label ? table->label : "",
                            table->label && *sizes_name ? " " : "", sizes_name);
  if (table->label) report_put(report, data, "class", string_or(table->label, "?"));
  ClassSizes sizes = description_sizes(table->description);
  put_size(report, data, "n", sizes.n);
  put_size(report, data, "m", sizes.m);
  put_size(report, data, "M", sizes.M);
  return data;
}

static Status add_cell(void *user, const char *sizes_name) {
  ClassTable *table = user;
  Run *run = table->computation->run;
  Report *report = table->computation->report;
  json_t *data = open_cell(table, sizes_name);
  dimsat_run_restart(run);
  run_state(run, "listing");
  Status status = compute_class(table->computation, table->description, data);
  if (!status) return DIMSAT_OK;
  bool is_unfinished = status == DIMSAT_TOO_LARGE || stopped_early(status);
  if (!is_unfinished) return run_fail(run, status, "%s: %s", table->cell, dimsat_message(run));
  report_put(report, data, "error", string_or(dimsat_message(run), "unfinished"));
  if (status == DIMSAT_INTERRUPTED) return status;
  run_note(run, "%s: %s", table->cell, dimsat_message(run));
  table->unfinished++;
  table->shortfall = status;
  return DIMSAT_OK;
}

static const char *label_of(const Description *description) {
  if (description->path) return description->path;
  return description->family ? description->family->name : "class";
}

static Status add_cells(ClassTable *table) {
  const Computation *computation = table->computation;
  for (size_t i = 0; i < computation->class_count; i++) {
    table->description = computation->classes[i];
    if (computation->class_count > 1) table->label = label_of(table->description);
    TRY(dimsat_each_size(table->description, &computation->ranges, add_cell, table));
  }
  return DIMSAT_OK;
}

/* Meanwhile the progress line starts with the cell's name. */
static Status add_cells_with_progress(ClassTable *table) {
  DimsatSettings *settings = &table->computation->run->settings;
  table->settings = *settings;
  settings->user = table;
  if (settings->note) settings->note = show_note;
  if (settings->progress) settings->progress = show_progress;
  Status status = add_cells(table);
  *settings = table->settings;
  return status;
}

Status compute_table(Computation *computation, bool *is_whole) {
  Run *run = computation->run;
  Report *report = computation->report;
  json_t *cells = report_replace_data(report, json_array());
  ClassTable table = {.computation = computation};
  Status status = add_cells_with_progress(&table);
  if (report_failed(report) || !json_array_size(cells)) return status;
  layout_table(report, cells);
  report_print_table(report);
  *is_whole = !status;
  if (status || !table.unfinished) return status;
  return run_fail(run, table.shortfall, "unfinished cells: %zu of %zu", table.unfinished,
                  json_array_size(cells));
}
