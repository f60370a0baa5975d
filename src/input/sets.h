/* Sets of point names, kept until the domain is known, which a file may give after them. */
#ifndef DIMSAT_INPUT_SETS_H
#define DIMSAT_INPUT_SETS_H

#include "input/description.h"
#include "input/row.h"

typedef struct {
  size_t end; /* in `members` */
  size_t line;
  const char *name;
  long size;
} SetEnd;

typedef struct {
  Arena *arena;
  Names mentioned;
  VECTOR(size_t) lines;     /* where each of those first stands */
  VECTOR(uint16_t) members; /* of all the sets, as indices of those */
  VECTOR(SetEnd) ends;
  TextPool names;
} Sets;

Status sets_add_member(Sets *sets, const char *name, size_t line);
/* `name` may be NULL, and `size` UNSET. */
Status sets_end(Sets *sets, const char *name, long size, size_t line);

/* These two blame the description's file themselves. */
Status sets_to_rows(const Sets *sets, const Description *description, const Points *points,
                    RowReader *rows);
Status sets_to_edges(const Sets *sets, Description *description, const Points *points);
/* The points that were mentioned: by value if all are numbers, and otherwise as they came. */
Status sets_to_points(const Sets *sets, Arena *arena, Points *out);

#endif
