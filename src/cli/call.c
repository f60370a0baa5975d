/* Reading a parsed command line. Each word that is read is marked, so that cli_ready can refuse
 * those that would have had no effect. */
#include "cli/cli.h"

#include "cli/options.h"
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

DimsatStatus cli_refuse(CliCall *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(call->message, sizeof call->message, format, arguments);
  va_end(arguments);
  return DIMSAT_INVALID;
}

/* ---- Options */

const char *cli_option_at(CliCall *call, const char *name, size_t index) {
  const char *value = NULL;
  size_t seen = 0;
  for (size_t i = 0; i < call->given_count; i++) {
    CliWord *given = &call->given[i];
    if (!given->option || strcmp(given->option->name, name) != 0) continue;
    given->used = true;
    if (seen == index) value = given->value;
    seen++;
  }
  return value;
}

const char *cli_option(CliCall *call, const char *name) { return cli_option_at(call, name, 0); }

const char **cli_option_values(CliCall *call, const char *name, size_t *count) {
  *count = 0;
  while (cli_option_at(call, name, *count)) ++*count;
  const char **values = calloc(*count + 1, sizeof *values);
  for (size_t i = 0; values && i < *count; i++) values[i] = cli_option_at(call, name, i);
  return values;
}

size_t cli_choice(CliCall *call, const char *name) {
  const char *value = cli_option(call, name);
  size_t place = 0;
  if (value) option_offers(option_named(call->command, name), value, &place);
  return place;
}

DimsatStatus cli_number(CliCall *call, const char *name, long least, long most, long *out) {
  const char *text = cli_option(call, name);
  if (!text) return DIMSAT_OK;
  char *end;
  errno = 0;
  long number = strtol(text, &end, 10);
  if (*end || errno || number < least || number > most)
    return cli_refuse(call, "%s takes a whole number from %ld to %ld, not \"%s\"", name, least,
                      most, text);
  *out = number;
  return DIMSAT_OK;
}

DimsatStatus cli_real(CliCall *call, const char *name, double *out) {
  const char *text = cli_option(call, name);
  if (!text) return DIMSAT_OK;
  char *end;
  double number = strtod(text, &end);
  if (*end || !isfinite(number) || number <= 0)
    return cli_refuse(call, "%s takes a number above 0, not \"%s\"", name, text);
  *out = number;
  return DIMSAT_OK;
}

/* "M", "MB" and "MiB" are all 2^20, as they are to Slurm. 0 for what is no unit. */
static double bytes_in_unit(const char *unit) {
  static const char PREFIXES[] = "KMGT";
  const char *prefix = *unit ? strchr(PREFIXES, toupper((unsigned char)*unit)) : NULL;
  if (!prefix) return 0;
  const char *rest = unit + 1;
  if (*rest && strcasecmp(rest, "B") != 0 && strcasecmp(rest, "iB") != 0) return 0;
  return pow(1024, (double)(prefix - PREFIXES + 1));
}

/* The unit is required, since a bare number means bytes, kilobytes or megabytes by the program. */
DimsatStatus cli_size(CliCall *call, const char *name, size_t *out) {
  const char *text = cli_option(call, name);
  if (!text) return DIMSAT_OK;
  char *unit;
  double number = strtod(text, &unit);
  double bytes = number * bytes_in_unit(unit);
  bool in_range = bytes >= 1 && bytes < (double)SIZE_MAX;
  if (!in_range)
    return cli_refuse(call, "%s takes a size with K, M, G or T, such as 500M or 4G, not \"%s\"",
                      name, text);
  *out = (size_t)bytes;
  return DIMSAT_OK;
}

/* ---- Arguments */

static bool is_argument_left(const CliWord *word) { return !word->option && !word->used; }

static CliWord *next_argument(const CliCall *call) {
  for (size_t i = 0; i < call->given_count; i++)
    if (is_argument_left(&call->given[i])) return &call->given[i];
  return NULL;
}

const char *cli_argument(CliCall *call) {
  CliWord *given = next_argument(call);
  if (!given) return NULL;
  given->used = true;
  return given->value;
}

const char *cli_peek(const CliCall *call) {
  const CliWord *given = next_argument(call);
  return given ? given->value : NULL;
}

size_t cli_arguments_left(const CliCall *call) {
  size_t count = 0;
  for (size_t i = 0; i < call->given_count; i++) count += is_argument_left(&call->given[i]);
  return count;
}

DimsatStatus cli_ready(CliCall *call) {
  for (size_t i = 0; i < call->given_count; i++) {
    const CliWord *given = &call->given[i];
    if (given->used) continue;
    if (!given->option) return cli_refuse(call, "unexpected argument \"%s\"", given->value);
    return cli_refuse(call, "%s does not apply here", given->option->name);
  }
  return DIMSAT_OK;
}
