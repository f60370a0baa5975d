/* cdim, sdim and sph by dynamic programming over a narrow decision diagram (class/diagram.h). The
 * time is polynomial in the number of points if the width is bounded. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_SWEEP_H
#define DIMSAT_MEASURES_CONSISTENCY_SWEEP_H

#include "measures/consistency/task.h"

typedef enum {
  SWEEP_CENTRES,   /* for sph */
  SWEEP_SAMPLES,   /* for sdim */
  SWEEP_LABELLINGS /* for cdim */
} SweepKind;

/* `finished` says that the best sample has been offered to the incumbent, whatever the shard. It is
 * false if the diagram is wide or the states are too many, which depends on no clock. */
Status sweep_diagram(Run *run, const ConsistencyTask *task, SweepKind kind, bool *finished);

#endif
