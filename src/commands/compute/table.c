/* The measures over ranges of n, m and M. Each class is a cell, with the whole time limit to
 * itself, and one that cannot be finished leaves the others their chance. */
#include "commands/compute/computation.h"

#include "base/text.h"
#include "commands/report/layout.h"

enum { MAX_TABLE_CELLS = 100000 }; /* more than anyone reads, so a longer range is a typo */

typedef struct {
  Computation *computation;
  Description *description;
  DimsatSettings settings; /* the caller's, whose callbacks are wrapped meanwhile */
  char cell[80];           /* "n=4 m=2 M=3" */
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

/* Into the cell's data, and into its name. */
static void put_parameter(ClassTable *table, json_t *data, const char *name, long value) {
  Report *report = table->computation->report;
  report_put(report, data, name, value == UNSET ? json_null() : json_integer(value));
  if (value == UNSET) return;
  size_t used = strlen(table->cell);
  snprintf(table->cell + used, sizeof table->cell - used, "%s%s=%ld", used ? " " : "", name, value);
}

static Status add_cell(ClassTable *table, long n, long m, long M) {
  Run *run = table->computation->run;
  Report *report = table->computation->report;
  json_t *data = report_append(report, report_data(report), json_object());
  table->cell[0] = '\0';
  put_parameter(table, data, "n", n);
  put_parameter(table, data, "m", m);
  put_parameter(table, data, "M", M == UNSET ? m : M);
  dimsat_run_restart(run);
  run_state(run, "listing");
  Status status = compute_class(table->computation, table->description, m, M, data);
  if (!status) return DIMSAT_OK;
  bool is_unfinished = status == DIMSAT_TOO_LARGE || stopped_early(status);
  if (!is_unfinished) return run_fail(run, status, "%s: %s", table->cell, dimsat_message(run));
  /* A message may quote a path that is not UTF-8. */
  json_t *message = json_string(dimsat_message(run));
  report_put(report, data, "error", message ? message : json_string("unfinished"));
  if (status == DIMSAT_INTERRUPTED) return status;
  run_note(run, "%s: %s", table->cell, dimsat_message(run));
  table->unfinished++;
  table->shortfall = status;
  return DIMSAT_OK;
}

static Status check_range(Run *run, DimsatRange range) {
  bool runs_upwards = 0 <= range.first && range.first <= range.last && range.last <= INT32_MAX;
  if (!range.varies || runs_upwards) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID, "the range %ld..%ld does not run upwards within 0..%d",
                  range.first, range.last, INT32_MAX);
}

static double range_length(DimsatRange range) {
  return range.varies ? (double)(range.last - range.first) + 1 : 1;
}

static Status check_ranges(Run *run, const DimsatComputation *asked) {
  TRY(check_range(run, asked->n));
  TRY(check_range(run, asked->m));
  TRY(check_range(run, asked->M));
  double cells = range_length(asked->n) * range_length(asked->m) * range_length(asked->M);
  if (cells <= MAX_TABLE_CELLS) return DIMSAT_OK;
  return run_fail(run, DIMSAT_TOO_LARGE, "the table is over the limit of %d cells",
                  MAX_TABLE_CELLS);
}

static DimsatRange range_or(DimsatRange range, long fixed) {
  return range.varies ? range : (DimsatRange){.first = fixed, .last = fixed};
}

static Status add_cells(ClassTable *table) {
  const DimsatComputation *asked = table->computation->asked;
  Description *description = table->description;
  const Parameters *parameters = &description->parameters;
  long given_n = parameters->given & PARAMETER_N ? (long)parameters->n : UNSET;
  DimsatRange of_n = range_or(asked->n, given_n);
  DimsatRange of_m = range_or(asked->m, description->m);
  DimsatRange of_M = range_or(asked->M, description->M);
  for (long n = of_n.first; n <= of_n.last; n++) {
    if (of_n.varies) TRY(dimsat_set(description, "n", numeral_of((uint64_t)n).text));
    for (long m = of_m.first; m <= of_m.last; m++)
      for (long M = of_M.first; M <= of_M.last; M++)
        if (M == UNSET || M >= m) TRY(add_cell(table, n, m, M));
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

Status compute_table(Computation *computation, Description *description, bool *is_whole) {
  Run *run = computation->run;
  Report *report = computation->report;
  TRY(check_ranges(run, computation->asked));
  json_t *cells = report_replace_data(report, json_array());
  ClassTable table = {.computation = computation, .description = description};
  Status status = add_cells_with_progress(&table);
  if (report_failed(report)) return status;
  if (!status && !json_array_size(cells))
    return run_fail(run, DIMSAT_INVALID, "the table is empty, because M is below m in every cell");
  layout_table(report, cells);
  report_print_table(report);
  *is_whole = !status;
  if (status || !table.unfinished) return status;
  return run_fail(run, table.shortfall, "unfinished cells: %zu of %zu", table.unfinished,
                  json_array_size(cells));
}
