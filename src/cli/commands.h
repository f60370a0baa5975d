/* The table of commands. Help, the man page and completion are made from it. */
#ifndef DIMSAT_CLI_COMMANDS_H
#define DIMSAT_CLI_COMMANDS_H

#include "cli/cli.h"

/* Ended by NULL. */
extern const CliCommand *const COMMANDS[];
/* NULL if there is none. */
const CliCommand *command_named(const char *name);

#endif
