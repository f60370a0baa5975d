/* The points of a domain by name, and maps between them as users write them. */
#ifndef DIMSAT_INPUT_POINTS_H
#define DIMSAT_INPUT_POINTS_H

#include "base/names.h"
#include "class/class.h"
#include "class/group.h"

typedef struct {
  size_t count;
  Names names; /* empty if the points go by numbers */
  /* What a file of edges or sets calls each point, in rising order; NULL for 0, 1, 2, ... Millions
   * of vertices would be slow to name, so description_domain does that for a listing. */
  const uint32_t *numbers;
  size_t grid_side; /* if not 0, the point named rRcC is also found as R * grid_side + C */
} Points;

/* "r0c1" is in row 0 and column 1 of a square grid, whose points go row by row. */
typedef struct {
  char text[sizeof "r18446744073709551615c18446744073709551615"];
} GridName;
GridName grid_name(size_t side, size_t point);

/* `names` may be NULL. */
Status points_new(Arena *arena, size_t count, const char *const *names, Points *out);
Status points_of_grid(Arena *arena, size_t side, Points *out);
Status points_of_class(Arena *arena, const Class *cls, Points *out);
/* Adds a named point, and refuses a repeat or one too many. */
Status points_add(Arena *arena, Points *points, const char *name);
/* Fails with a message that suggests the nearest name. */
Status points_find(Run *run, const Points *points, const char *name, size_t *point);

/* Of two domains of one size, refuses names that differ. A grid takes any names for its points but
 * its own in another order. */
Status points_agree(Run *run, const Points *points, const Points *other);

/* An entry of `close_under`, before the domain is known. */
typedef struct {
  Text text;  /* as for permutation_parse; only the line is set if the map is given below */
  Texts from; /* the points that move, or none for "every point, in order" */
  Texts to;   /* their images */
} MapText;

/* Adds to `group`, which starts as group_trivial(points->count), the map that `text` names:
 * "rotation", "complement", cycles such as "(a b c)(d e)", or the images of all points in order,
 * such as "b,c,a". */
Status permutation_parse(Arena *arena, const Points *points, const char *text, Group *group);
Status permutation_resolve(Arena *arena, const Points *points, const MapText *map, Group *group);

#endif
