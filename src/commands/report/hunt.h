/* The outcome of a hunt, whether from one run or merged from shards. Its prose is a class file. */
#ifndef DIMSAT_COMMANDS_REPORT_HUNT_H
#define DIMSAT_COMMANDS_REPORT_HUNT_H

#include "commands/report/report.h"

typedef struct {
  const char *scope;
  size_t classes;
  bool exhaustive;        /* the scope was searched to its end, or to a counterexample */
  json_t *counterexample; /* taken over: a class as class_file_data gives it, or JSON null */
} HuntOutcome;

void report_hunt_outcome(Report *report, HuntOutcome outcome);

#endif
