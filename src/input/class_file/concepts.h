/* The values of `concepts`, `generators`, `sets` and `edges` that are written as lists and
 * mappings, and rows in a block of text. */
#ifndef DIMSAT_INPUT_CLASS_FILE_CONCEPTS_H
#define DIMSAT_INPUT_CLASS_FILE_CONCEPTS_H

#include "input/class_file/events.h"
#include "input/edges.h"
#include "input/row.h"
#include "input/set_reader.h"

Status concepts_read_rows(Events *events, RowBuilder *rows);
Status concepts_read_sets(Events *events, SetReader *sets);
Status concepts_read_edges(Events *events, EdgeReader *edges);

/* Calls `take` with each name in a list, or in a mapping without values such as {3, 5}. */
typedef Status NameTaker(void *context, const char *name);
Status read_names(Events *events, NameTaker *take, void *context);

#endif
