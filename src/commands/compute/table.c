/* The measures over ranges of n, m and M. */
#include "commands/compute/job.h"
#include "commands/report/layout.h"

enum { MAX_CELLS = 100000 };

typedef struct {
  Job *job;
  Description *description;
  DimsatSettings settings; /* the caller's, whose progress callback is wrapped meanwhile */
  char cell[80];           /* "n=4 m=2 M=3" */
  size_t unfinished;
  Status shortfall; /* why the last of those is unfinished */
} Table;

static void show_progress(void *user, double seconds, const char *state) {
  Table *table = user;
  char line[256];
  snprintf(line, sizeof line, "%s  %s", table->cell, state);
  table->settings.progress(table->settings.user, seconds, line);
}

static void show_note(void *user, const char *text) {
  Table *table = user;
  if (table->settings.note) table->settings.note(table->settings.user, text);
}

static void put_parameter(Table *table, json_t *data, const char *name, long value) {
  report_put(table->job->report, data, name, value == UNSET ? json_null() : json_integer(value));
  size_t length = strlen(table->cell);
  if (value != UNSET)
    snprintf(table->cell + length, sizeof table->cell - length, "%s%s=%ld", length ? " " : "", name,
             value);
}

static Status add_cell(Table *table, long n, long m, long M) {
  Run *run = table->job->run;
  Report *report = table->job->report;
  json_t *data = report_append(report, report_data(report), json_object());
  table->cell[0] = '\0';
  put_parameter(table, data, "n", n);
  put_parameter(table, data, "m", m);
  put_parameter(table, data, "M", M == UNSET ? m : M);
  dimsat_run_restart(run);
  run_state(run, "listing");
  Status status = compute_class(table->job, table->description, m, M, false, data);
  if (!status) return DIMSAT_OK;
  if (status != DIMSAT_TOO_LARGE && !stopped_early(status))
    return run_fail(run, status, "%s: %s", table->cell, dimsat_message(run));
  /* A message may quote a path that is not UTF-8. */
  json_t *message = json_string(dimsat_message(run));
  report_put(report, data, "error", message ? message : json_string("too large"));
  if (status == DIMSAT_INTERRUPTED) return status;
  run_note(run, "%s: %s", table->cell, dimsat_message(run));
  table->unfinished++;
  table->shortfall = status == DIMSAT_TOO_LARGE ? DIMSAT_NO_MEMORY : status;
  return DIMSAT_OK;
}

static DimsatRange range_or(DimsatRange range, long fixed) {
  return range.varies ? range : (DimsatRange){false, fixed, fixed};
}

static Status set_n(Description *description, long n) {
  char text[24];
  snprintf(text, sizeof text, "%ld", n);
  return dimsat_set(description, "n", text);
}

static Status add_cells(Table *table) {
  const DimsatComputation *asked = table->job->asked;
  Description *description = table->description;
  const Parameters *parameters = &description->parameters;
  long given_n = parameters->given & PARAMETER_N ? (long)parameters->n : UNSET;
  DimsatRange ranges[] = {range_or(asked->n, given_n), range_or(asked->m, description->m),
                          range_or(asked->M, description->M)};
  double cells = 1;
  for (size_t i = 0; i < LENGTH(ranges); i++) {
    if (ranges[i].varies &&
        (ranges[i].first < 0 || ranges[i].last < ranges[i].first || ranges[i].last > INT32_MAX))
      return run_fail(table->job->run, DIMSAT_INVALID,
                      "the range %ld..%ld does not run upwards within 0..%d", ranges[i].first,
                      ranges[i].last, INT32_MAX);
    cells *= (double)(ranges[i].last - ranges[i].first) + 1;
  }
  if (cells > MAX_CELLS)
    return run_fail(table->job->run, DIMSAT_TOO_LARGE, "the table is over the limit of %d cells",
                    MAX_CELLS);
  for (long n = ranges[0].first; n <= ranges[0].last; n++) {
    if (ranges[0].varies) TRY(set_n(description, n));
    for (long m = ranges[1].first; m <= ranges[1].last; m++)
      for (long M = ranges[2].first; M <= ranges[2].last; M++)
        if (M == UNSET || M >= m) TRY(add_cell(table, n, m, M));
  }
  return DIMSAT_OK;
}

Status compute_table(Job *job, Description *description) {
  Run *run = job->run;
  Table table = {.job = job, .description = description, .settings = run->settings};
  json_t *cells = report_replace_data(job->report, json_array());
  if (!cells) return run_no_memory(run);
  run->settings.user = &table;
  run->settings.note = show_note;
  if (run->settings.progress) run->settings.progress = show_progress;
  Status status = add_cells(&table);
  run->settings = table.settings;
  if (!status && !json_array_size(cells))
    return run_fail(run, DIMSAT_INVALID, "the table is empty, because M is below m in every cell");
  layout_table(job->report, cells);
  report_print_table(job->report);
  if (status || !table.unfinished) return status;
  return run_fail(run, table.shortfall, "unfinished cells: %zu of %zu", table.unfinished,
                  json_array_size(cells));
}
