/* Sorts the words of a command line into options and arguments. Options may come anywhere, as
 * `--name value`, `--name=value`, `-n 4` or `-n4`; everything after `--` is an argument. */
#ifndef DIMSAT_CLI_PARSE_H
#define DIMSAT_CLI_PARSE_H

#include "cli/cli.h"

/* Fills in `call->given`, which has room for all the words. */
DimsatStatus parse_words(CliCall *call, int count, char **words);
/* Refuses a word, and suggests `nearest` unless that is NULL. */
DimsatStatus refuse_unknown(CliCall *call, const char *what, const char *typed,
                            const char *nearest);

#endif
