/* Options that may be given more than once. */
#ifndef DIMSAT_CLI_REPEATS_H
#define DIMSAT_CLI_REPEATS_H

#include "cli/cli.h"
#include <stdlib.h>

/* Every value of the option, for free(). NULL when out of memory. */
static inline const char **cli_option_values(Call *call, const char *name, size_t *count) {
  for (*count = 0; cli_option_at(call, name, *count);) ++*count;
  const char **values = calloc(*count + 1, sizeof *values);
  for (size_t i = 0; values && i < *count; i++) values[i] = cli_option_at(call, name, i);
  return values;
}

#endif
