/* The symmetries that fix one concept. */
#ifndef DIMSAT_CLASS_ROW_STABILISER_H
#define DIMSAT_CLASS_ROW_STABILISER_H

#include "class/group.h"

/* A few elements of the group that fix the row with this index. They nearly always generate all
 * that do. The group must keep the set. */
Status row_stabiliser(Arena *arena, const Group *group, const RowSet *set, size_t row, Group *out);

#endif
