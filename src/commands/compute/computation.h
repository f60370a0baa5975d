/* One call of dimsat_compute, which is for one class, one shard of one, or a table of classes. */
#ifndef DIMSAT_COMMANDS_COMPUTE_COMPUTATION_H
#define DIMSAT_COMMANDS_COMPUTE_COMPUTATION_H

#include "commands/report/result.h"
#include "input/ranges.h"

typedef struct {
  Run *run;
  const DimsatComputation *asked;
  Description *const *classes;
  size_t class_count; /* 0 if reading the class stopped early */
  DimsatRanges ranges;
  MeasureList measures;
  DimsatOutput *proof; /* open until the proof is in place; or NULL */
  Report *report;
} Computation;

static inline bool computes_table(const Computation *computation) {
  return computation->class_count > 1 || ranges_vary(&computation->ranges);
}

/* Lists the class and puts its counts and measures into `data`, also if the
 * run stops early or the class is too large. Outside a table it writes the prose too. */
Status compute_class(Computation *computation, const Description *description, json_t *data);
/* The same for a class of which nothing is known. */
void put_unknown_class(Computation *computation, json_t *data);

/* Makes the report that of a shard. */
void put_shard(Computation *computation, Analysis *analysis, bool finished);

/* Sets `is_whole` if every cell has its row. The status is then that of an unfinished one. */
Status compute_table(Computation *computation, bool *is_whole);

#endif
