/* Where a command's result goes. A file never gets contents that its ending belies. */
#ifndef DIMSAT_CLI_OUTPUT_H
#define DIMSAT_CLI_OUTPUT_H

#include "cli/cli.h"

/* Opens the file of -o, or standard output. Call it first, so that a wrong path costs no work. */
DimsatStatus cli_output_open(CliCall *call);
/* Keeps the file if it is whole. Returns `status`, or the failure to write. */
DimsatStatus cli_output_close(CliCall *call, DimsatStatus status);

#endif
