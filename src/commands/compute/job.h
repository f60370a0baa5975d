/* One call of dimsat_compute. */
#ifndef DIMSAT_COMMANDS_COMPUTE_JOB_H
#define DIMSAT_COMMANDS_COMPUTE_JOB_H

#include "commands/report/result.h"
#include "input/description.h"

typedef struct {
  Run *run;
  const DimsatComputation *asked;
  const Measure *measures[MEASURE_COUNT];
  size_t count;
  Report *report;
} Job;

/* Lists the class with these bounds and puts its counts and measures into `data`, also if the run
 * stops early or the class is too large. With `explain`, it writes the prose too. */
Status compute_class(Job *job, const Description *description, long m, long M, bool explain,
                     json_t *data);

Status compute_table(Job *job, Description *description);
void add_shard_results(Job *job, Analysis *analysis, bool finished);

#endif
