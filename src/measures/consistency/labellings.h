/* The tree of total labellings that contain no small certificate, for cdim. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_LABELLINGS_H
#define DIMSAT_MEASURES_CONSISTENCY_LABELLINGS_H

#include "measures/consistency/task.h"
#include "search/search_state.h"

Status labelling_rules(Arena *arena, const ConsistencyTask *task, SearchRules *out);

#endif
