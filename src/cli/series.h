/* Ranges on the command line of `cnf`, which then writes a folder of formulas. */
#ifndef DIMSAT_CLI_SERIES_H
#define DIMSAT_CLI_SERIES_H

#include "cli/cli.h"

/* What one formula is about: the call's class and a question, or else a hunt. */
typedef struct {
  DimsatQuestion question;
  DimsatHunt hunt; /* if it has a claim */
  DimsatCnfOptions options;
} CnfRequest;

DimsatStatus cnf_request_write(CliCall *call, const CnfRequest *request, FILE *stream);

typedef enum {
  SERIES_N,
  SERIES_TARGET_SIZE,
  SERIES_HYPOTHESIS_SIZE,
  SERIES_POINTS,
  SERIES_BOUND,
  SERIES_AXES
} SeriesAxis;

typedef struct {
  DimsatRange ranges[SERIES_AXES];
  bool is_given[SERIES_AXES]; /* as a range or as one number */
  char first[SERIES_AXES][24];
} CnfSeries;

/* Whether the command line asks for several formulas. An incremental one holds a range of bounds.
 */
bool series_is_asked(CliCall *call, bool incremental);
/* Reads the ranges, after which each of their options reads as its first number. The series must
 * last as long as they are read. */
DimsatStatus series_read(CliCall *call, CnfSeries *series);
/* Writes a file for each choice of numbers into the folder of -o. Their paths are the result. */
DimsatStatus series_write(CliCall *call, const CnfSeries *series, CnfRequest request);

#endif
