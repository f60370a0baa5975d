/* Reading sets into a description: member by member, from a text with a set in each record, or from
 * a PACE hypergraph. Members are indices of mentions until set_reader_finish. */
#ifndef DIMSAT_INPUT_SET_READER_H
#define DIMSAT_INPUT_SET_READER_H

#include "input/problem_line.h"

/* Start with {.description = description, .points.arena = scratch}. */
typedef struct {
  Description *description;
  Mentions points;
  Declaration declaration;
} SetReader;

Status set_reader_add(SetReader *reader, const char *member, size_t line);
/* `name` may be NULL, and `size` UNSET. */
Status set_reader_end(SetReader *reader, const char *name, long size);

/* These two blame the file themselves. The source starts after `lines_before` of its lines. */
Status set_reader_read(SetReader *reader, Source *source, size_t lines_before);
Status set_reader_finish(SetReader *reader, const char *path);

#endif
