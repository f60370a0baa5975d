/* The report of a hunt, whether from one run or merged from shards. Its prose is a class file. */
#ifndef DIMSAT_COMMANDS_REPORT_HUNT_H
#define DIMSAT_COMMANDS_REPORT_HUNT_H

#include "commands/report/hunt_scope.h"

typedef struct {
  HuntScope scope;     /* as it was asked for; the report names only what was covered */
  DimsatShard shard;   /* if there is one, the rest speaks of its share */
  const char *covered; /* what was covered, if the scope cannot say it; or NULL */
  size_t classes;
  bool exhaustive; /* the scope was searched to its end, or to a counterexample */
  size_t settled_points;
  bool has_premise;
  DimsatVerdict premise_met;
  json_t *counterexample; /* taken over: a class as class_file_data gives it, or JSON null */
} HuntSummary;

/* A shard's data also gets "share", with what merge needs: the whole hunt's "scope", the share's
 * own "settled_points", and "has_premise". */
void report_hunt(Report *report, HuntSummary summary);
/* The summary has no counterexample. */
void report_optimum(Report *report, HuntSummary summary, const HuntObjective *objective,
                    const HuntOutcome *outcome);

/* ---- What the two have in common */

/* What was covered, in words. */
const char *hunt_searched_text(Report *report, const HuntSummary *summary);
/* The first lines of the prose, and the first keys of the data. */
void hunt_print_search(Report *report, const HuntSummary *summary, const char *outcome,
                       const char *searched);
void hunt_put_search(Report *report, const HuntSummary *summary, const char *searched);
/* A cell with the rows under a key of a class's data. It is empty if there are none. */
void hunt_rows_cell(Report *report, const json_t *cls, const char *key);

#endif
