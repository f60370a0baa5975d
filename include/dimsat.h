/* dimsat: exact combinatorial dimensions of finite concept classes.
 *
 * A description (a file, or a family with its parameters) is listed into a class, and an analysis
 * of the class narrows its measures. Everything happens within a run, which holds the limits and
 * the message of the last failure, and must outlive whatever was made with it.
 *
 * The library never prints or exits. Separate runs may be used from separate threads. Every
 * `_free` accepts NULL. */
#ifndef DIMSAT_H
#define DIMSAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIMSAT_VERSION "0.1.0"

typedef enum {
  DIMSAT_OK,
  DIMSAT_INVALID,   /* bad input */
  DIMSAT_TOO_LARGE, /* past a stated limit */
  DIMSAT_IO,        /* a read or write failed */
  DIMSAT_BUG,       /* a self-check failed, so there is no result */
  /* The rest stop a computation early. The bounds found so far are valid. */
  DIMSAT_TIMEOUT,
  DIMSAT_INTERRUPTED,
  DIMSAT_NO_MEMORY
} DimsatStatus;

/* ---- Runs */

typedef struct DimsatRun DimsatRun;
typedef enum { DIMSAT_ENGINE_AUTO, DIMSAT_ENGINE_SAT } DimsatEngine;

/* All zeros are the defaults. The callbacks may come from any of the run's threads, one at a time.
 */
typedef struct {
  double seconds;   /* 0: no limit */
  size_t memory;    /* bytes for the whole process; 0: most of the machine's */
  unsigned threads; /* 0: one a core */
  DimsatEngine engine;
  void (*note)(void *user, const char *text);                      /* remarks on the input */
  void (*progress)(void *user, double seconds, const char *state); /* a few times a second */
  void *user;
} DimsatSettings;

/* `settings` may be NULL. Returns NULL when out of memory. */
DimsatRun *dimsat_run_new(const DimsatSettings *settings);
void dimsat_run_free(DimsatRun *run);
/* Grants the time limit anew, and forgets running out of time or memory, but not an interrupt. */
void dimsat_run_restart(DimsatRun *run);
/* Stops the run soon. Safe in a signal handler. */
void dimsat_interrupt(DimsatRun *run);
/* Why the last call failed or stopped. */
const char *dimsat_message(const DimsatRun *run);

/* ---- Descriptions and classes */

typedef struct DimsatDescription DimsatDescription;
typedef struct DimsatClass DimsatClass;

/* Reads a class file or a matrix file; "-" is YAML on standard input. */
DimsatStatus dimsat_read(DimsatRun *run, const char *path, DimsatDescription **out);
DimsatStatus dimsat_family(DimsatRun *run, const char *name, DimsatDescription **out);
/* Overrides "n", "m", "M", "count", "density", "seed" or "subdomain" (names joined by commas). */
DimsatStatus dimsat_set(DimsatDescription *description, const char *key, const char *value);
void dimsat_description_free(DimsatDescription *description);
/* The name and summary of the family with this index; false past the last. */
bool dimsat_family_info(size_t index, const char **name, const char **summary);

DimsatStatus dimsat_list(const DimsatDescription *description, DimsatClass **out);
/* `labels` holds `hypotheses` rows of `points` bytes, each 0 or 1. The first `targets` are C. */
DimsatStatus dimsat_class_new(DimsatRun *run, size_t points, size_t targets, size_t hypotheses,
                              const uint8_t *labels, DimsatClass **out);
void dimsat_class_free(DimsatClass *cls);
size_t dimsat_points(const DimsatClass *cls);
size_t dimsat_targets(const DimsatClass *cls);

/* ---- Measures */

typedef struct DimsatAnalysis DimsatAnalysis;
typedef struct {
  int64_t numerator, denominator; /* in lowest terms; only `afp` has a denominator above 1 */
} DimsatValue;
typedef struct {
  DimsatValue lower, upper;
  bool exact;
} DimsatBounds;

/* An analysis keeps what it has found, so measures share work. The class must outlive it. */
DimsatStatus dimsat_analysis_new(DimsatRun *run, const DimsatClass *cls, DimsatAnalysis **out);
void dimsat_analysis_free(DimsatAnalysis *analysis);
/* Computes a measure by name or alias. A run that stops early still fills in `bounds`. */
DimsatStatus dimsat_measure(DimsatAnalysis *analysis, const char *name, DimsatBounds *bounds);
/* The name and summary of the measure with this index; false past the last. */
bool dimsat_measure_info(size_t index, const char **name, const char **summary);

/* ---- Reports: what the commands print */

typedef struct DimsatReport DimsatReport;
typedef enum { DIMSAT_TEXT, DIMSAT_JSON, DIMSAT_CSV, DIMSAT_LATEX } DimsatFormat;

DimsatStatus dimsat_report_write(const DimsatReport *report, DimsatFormat format, FILE *stream);
void dimsat_report_free(DimsatReport *report);

/* ---- Output files that appear whole or not at all */

typedef struct DimsatOutput DimsatOutput;

DimsatStatus dimsat_output_open(DimsatRun *run, const char *path, DimsatOutput **out);
FILE *dimsat_output_stream(DimsatOutput *output);
/* Puts the file in place if `status` is DIMSAT_OK and every write succeeded, and discards it
 * otherwise. Frees `output`, and returns `status` or the failure. */
DimsatStatus dimsat_output_close(DimsatOutput *output, DimsatStatus status);

#ifdef __cplusplus
}
#endif
#endif
