/* The CLASS argument, for a command that needs more than cli_description. */
#ifndef DIMSAT_CLI_CLASSES_H
#define DIMSAT_CLI_CLASSES_H

#include "cli/cli.h"

/* As cli_description, but leaves out -n, -m and -M, for a command that reads them as ranges. */
DimsatStatus describe_without_sizes(CliCall *call);
/* Applies one of the options of a class, if it was given. */
DimsatStatus override_class(CliCall *call, const char *name);
void forget_class(CliCall *call);

#define ENCODING_OPTION                                                                            \
  {                                                                                                \
    .name = "--encoding", .value = "listed|symbolic",                                              \
    .help = "list a family's H, or fit its representations"                                        \
  }
/* Applies that option to the description. */
DimsatStatus override_encoding(CliCall *call);

#endif
