/* The classes that a hunt is about, in words. The words of an enumeration are part of shard format
 * 1, so they must not change. */
#ifndef DIMSAT_COMMANDS_REPORT_HUNT_SCOPE_H
#define DIMSAT_COMMANDS_REPORT_HUNT_SCOPE_H

#include "commands/report/report.h"
#include "hunt/problem.h"

typedef struct {
  HuntMethod method;
  size_t points;
  bool exact_points; /* always, under an invariance */
  bool pairs;
  bool up_to_flips;       /* for a census */
  const char *invariance; /* "rotation and (0 1)", or NULL */
  uint64_t seed;          /* for a local search */
} HuntScope;

/* "classes with H = C on at most 5 points". Strings live as long as the report. */
const char *scope_classes_text(Report *report, HuntScope scope);
/* ", by SAT", or nothing. */
const char *scope_method_text(Report *report, HuntScope scope);
/* "all ", and the two together. */
const char *scope_text(Report *report, HuntScope scope);
/* The inverse of scope_text for an enumeration. False for any other text. `out` borrows from it. */
bool scope_parse(const char *text, HuntScope *out);

#endif
