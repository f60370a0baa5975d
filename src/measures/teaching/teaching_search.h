/* The search for teaching sets, on several threads.
 *
 * Some points teach a target just if they meet its disagreement with each rival, so this is a
 * hitting-set problem. A symmetry that keeps the measure maps the teaching sets of a target to
 * those of its image, so only the leader of each orbit is searched. */
#ifndef DIMSAT_MEASURES_TEACHING_TEACHING_SEARCH_H
#define DIMSAT_MEASURES_TEACHING_TEACHING_SEARCH_H

#include "base/pool.h"
#include "measures/targets.h"
#include "measures/teaching/teacher.h"
#include "search/hitting.h"

typedef struct {
  Analysis *analysis;
  const Measure *measure;
  const TargetOrbits *orbits;
  Rows points;  /* by target: those of its teaching set, and none until that is found */
  size_t least; /* no target has a smaller teaching set */
  Word *all_points;
  Worker *workers; /* the state of each is its hitting-set solver */
} TeachingSearch;

Status teaching_search_open(Arena *scratch, Analysis *analysis, const Measure *measure,
                            TeachingSearch *out);
/* This worker's solver, set to tell the row with this index from the other rows. */
Status teaching_search_pose(TeachingSearch *search, unsigned worker, const Rows *rows, size_t index,
                            HittingSolver **out);
/* Once every leader has its points, gives each other target their image. */
Status teaching_search_spread(Arena *scratch, TeachingSearch *search);

#endif
