/* The values of `concepts`, `generators`, `sets` and `edges`. */
#ifndef DIMSAT_INPUT_CONCEPTS_H
#define DIMSAT_INPUT_CONCEPTS_H

#include "input/events.h"
#include "input/row.h"
#include "input/sets.h"

Status concepts_read_rows(Events *events, RowReader *rows);
Status concepts_read_sets(Events *events, Sets *sets);
/* Each edge becomes a set with two entries. */
Status concepts_read_edges(Events *events, Sets *sets);

/* Calls `take` with each name in a list, or in a mapping without values such as {3, 5}. */
Status read_names(Events *events, Status (*take)(void *context, const char *name), void *context);

#endif
