/* Sets of names, such as those of points, with a look-up in constant time. */
#ifndef DIMSAT_BASE_NAMES_H
#define DIMSAT_BASE_NAMES_H

#include "base/hash_index.h"
#include "base/text.h"

/* Distinct names, numbered in the order in which they came. All zeros is empty. */
typedef struct {
  VECTOR(const char *) list;
  HashIndex index;
  TextPool pool;
} Names;

/* The name's index, or NONE. */
size_t names_find(const Names *names, const char *name);
/* Adds a copy unless the name is there; a new name gets the old count. Refuses a name that is
 * empty or that text_check refuses. */
Status names_add(Arena *arena, Names *names, const char *name, size_t *index);

#endif
