/* Teaching sets, sought by several threads for one target of each orbit. */
#ifndef DIMSAT_MEASURES_TEACHING_TEACHING_H
#define DIMSAT_MEASURES_TEACHING_TEACHING_H

#include "measures/teaching/teaching_sets.h"
#include "search/hitting.h"

typedef struct {
  Analysis *analysis;
  const TargetOrbits *orbits;
  Rows sets; /* by target: its teaching set, once found */
  Word *all_points;
  Worker *workers;
} Teaching;

Status teaching_open(Arena *scratch, Analysis *analysis, Teaching *out);
/* This worker's solver, set to tell the row with this index from the other rows. */
Status teaching_pose(Teaching *teaching, unsigned worker, const Rows *rows, size_t index,
                     HittingSolver **out);

#endif
