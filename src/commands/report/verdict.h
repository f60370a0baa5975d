/* A verdict as JSON: true, false, or null if it is open. */
#ifndef DIMSAT_COMMANDS_REPORT_VERDICT_H
#define DIMSAT_COMMANDS_REPORT_VERDICT_H

#include "claims/verdict.h"
#include <jansson.h>

static inline json_t *verdict_data(DimsatVerdict verdict) {
  return verdict_is_open(verdict) ? json_null() : json_boolean(verdict == DIMSAT_VERDICT_TRUE);
}

/* A value that is missing is open too. */
static inline DimsatVerdict verdict_from_data(const json_t *data) {
  return json_is_boolean(data) ? verdict_of(json_is_true(data)) : DIMSAT_VERDICT_OPEN;
}

#endif
