/* The tree of total labellings that contain no narrow certificate, for cdim. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_LABELLINGS_H
#define DIMSAT_MEASURES_CONSISTENCY_LABELLINGS_H

#include "measures/consistency/walker.h"

Status labelling_rules(Arena *arena, const Class *cls, Rules *out);

#endif
