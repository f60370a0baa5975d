/* The command line is read once, for the first formula. The others differ from it in numbers only.
 */
#include "cli/series.h"

#include "cli/classes.h"
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
  MAX_SERIES_FILES = 10000
}; /* more than any competition takes, so a longer range is a typo */

static const struct {
  const char *name;
  SeriesAxis axis;
} RANGE_OPTIONS[] = {{"-n", SERIES_N},
                     {"-m", SERIES_TARGET_SIZE},
                     {"-M", SERIES_HYPOTHESIS_SIZE},
                     {"--points", SERIES_POINTS},
                     {"--size", SERIES_BOUND},
                     {"--breadth", SERIES_BOUND},
                     {"--at-least", SERIES_BOUND},
                     {"--at-most", SERIES_BOUND}};

/* In the names of files, and for the first three also the keys of a description. */
static const char *const AXIS_NAMES[SERIES_AXES] = {"n", "m", "M", "points", "k"};

DimsatStatus cnf_request_write(CliCall *call, const CnfRequest *request, FILE *stream) {
  if (request->hunt.claim)
    return dimsat_hunt_cnf_with(call->run, &request->hunt, &request->options, stream);
  return dimsat_cnf_write(call->description, &request->question, &request->options, stream);
}

/* Unlike cli_option, it leaves the option to be refused if nothing else reads it. */
static CliWord *given_word(CliCall *call, const char *name) {
  for (size_t i = 0; i < call->given_count; i++)
    if (call->given[i].option && !strcmp(call->given[i].option->name, name)) return &call->given[i];
  return NULL;
}

bool series_is_asked(CliCall *call, bool incremental) {
  for (size_t i = 0; i < LENGTH(RANGE_OPTIONS); i++) {
    const CliWord *word = given_word(call, RANGE_OPTIONS[i].name);
    if (incremental && RANGE_OPTIONS[i].axis == SERIES_BOUND) continue;
    if (word && strstr(word->value, "..")) return true;
  }
  return false;
}

DimsatStatus series_read(CliCall *call, CnfSeries *series) {
  *series = (CnfSeries){0};
  for (size_t i = 0; i < LENGTH(RANGE_OPTIONS); i++) {
    CliWord *word = given_word(call, RANGE_OPTIONS[i].name);
    SeriesAxis axis = RANGE_OPTIONS[i].axis;
    if (!word) continue;
    DimsatRange *range = &series->ranges[axis];
    series->is_given[axis] = true;
    if (!strstr(word->value, "..")) {
      long only = strtol(word->value, NULL, 10); /* whoever reads the option checks it */
      *range = (DimsatRange){.first = only, .last = only};
      continue;
    }
    TRY(read_range(call, RANGE_OPTIONS[i].name, range));
    if (range->first < 0 || range->first > range->last || range->last > INT32_MAX)
      return cli_refuse(call, "the range %s does not run upwards within 0..%d", word->value,
                        INT32_MAX);
    snprintf(series->first[axis], sizeof series->first[axis], "%ld", range->first);
    word->value = series->first[axis];
    word->used = false;
  }
  return DIMSAT_OK;
}

/* ---- Writing */

typedef struct {
  CliCall *call;
  const CnfSeries *series;
  CnfRequest request;
  long values[SERIES_AXES];
  size_t written;
} SeriesWriter;

static const char *ending_of_formula(const DimsatCnfOptions *options) {
  if (options->incremental) return "icnf";
  return options->quantified ? "qdimacs" : "cnf";
}

/* "FOLDER/sph-dnf-n4-m1-k5.cnf". False if it is too long. */
static bool name_file(const SeriesWriter *writer, char *path, size_t room) {
  FILE *text = fmemopen(path, room, "w");
  if (!text) return false;
  const CnfRequest *request = &writer->request;
  const char *folder = cli_option(writer->call, "-o");
  fprintf(text, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
  if (request->hunt.claim) {
    fputs("hunt", text);
  } else {
    const char *label = writer->call->class_label;
    if (strrchr(label, '/')) label = strrchr(label, '/') + 1;
    fprintf(text, "%s-%.*s", request->question.name, (int)strcspn(label, "."), label);
  }
  for (SeriesAxis axis = 0; axis < SERIES_AXES; axis++)
    if (writer->series->is_given[axis])
      fprintf(text, "-%s%ld", AXIS_NAMES[axis], writer->values[axis]);
  fprintf(text, ".%s", ending_of_formula(&request->options));
  bool fits = !fflush(text) && ftell(text) < (long)room - 1;
  fclose(text);
  return fits;
}

static DimsatStatus write_file(SeriesWriter *writer) {
  CliCall *call = writer->call;
  bool has_sizes = writer->series->is_given[SERIES_HYPOTHESIS_SIZE];
  if (has_sizes && writer->values[SERIES_HYPOTHESIS_SIZE] < writer->values[SERIES_TARGET_SIZE])
    return DIMSAT_OK;
  char path[PATH_MAX];
  if (!name_file(writer, path, sizeof path)) return cli_refuse(call, "the path of -o is too long");
  DimsatOutput *output;
  TRY(dimsat_output_open(call->run, path, &output));
  DimsatStatus status = cnf_request_write(call, &writer->request, dimsat_output_stream(output));
  TRY(dimsat_output_close(output, status));
  writer->written++;
  fprintf(cli_stream(call), "%s\n", path);
  return DIMSAT_OK;
}

static DimsatStatus take_value(SeriesWriter *writer, SeriesAxis axis, long value) {
  char text[sizeof writer->series->first[axis]];
  snprintf(text, sizeof text, "%ld", value);
  writer->values[axis] = value;
  if (!writer->series->ranges[axis].varies) return DIMSAT_OK;
  if (axis == SERIES_POINTS)
    writer->request.hunt.points = (size_t)value;
  else if (axis == SERIES_BOUND)
    writer->request.question.bound = (size_t)value;
  else
    return dimsat_set(writer->call->description, AXIS_NAMES[axis], text);
  return DIMSAT_OK;
}

static DimsatStatus write_files(SeriesWriter *writer, SeriesAxis axis) {
  if (axis == SERIES_AXES) return write_file(writer);
  DimsatRange range = writer->series->ranges[axis];
  for (long value = range.first; value <= range.last; value++) {
    TRY(take_value(writer, axis, value));
    TRY(write_files(writer, axis + 1));
  }
  return DIMSAT_OK;
}

DimsatStatus series_write(CliCall *call, const CnfSeries *series, CnfRequest request) {
  double files = 1;
  for (SeriesAxis axis = 0; axis < SERIES_AXES; axis++)
    files *= (double)(series->ranges[axis].last - series->ranges[axis].first) + 1;
  if (files > MAX_SERIES_FILES)
    return cli_refuse(call, "the ranges are over the limit of %d files", MAX_SERIES_FILES);
  const char *folder = cli_option(call, "-o");
  if (!folder || !*folder || !strcmp(folder, "-"))
    return cli_refuse(call, "a range gives several formulas, so -o must name a folder for them");
  if (mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO) && errno != EEXIST) {
    cli_refuse(call, "cannot make the folder %s: %s", folder, strerror(errno));
    return DIMSAT_IO;
  }
  SeriesWriter writer = {.call = call, .series = series, .request = request};
  TRY(write_files(&writer, 0));
  return writer.written ? DIMSAT_OK : cli_refuse(call, "M is below m throughout the ranges");
}
