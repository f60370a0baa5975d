/* In the order in which help lists them. */
#include "cli/commands.h"

#include <string.h>

extern const CliCommand COMPUTE, ASK, CNF, VERIFY, HUNT, LEARN, SHOW, MERGE;
const CliCommand *const COMMANDS[] = {&COMPUTE, &ASK,  &CNF,   &VERIFY, &HUNT,
                                      &LEARN,   &SHOW, &MERGE, NULL};

const CliCommand *command_named(const char *name) {
  const CliCommand *const *command = COMMANDS;
  while (*command && strcmp((*command)->name, name) != 0) command++;
  return *command;
}
