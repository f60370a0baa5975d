/* Concepts as lists of their points, which take room in proportion to the file until the class is
 * listed. */
#ifndef DIMSAT_INPUT_SETS_H
#define DIMSAT_INPUT_SETS_H

#include "base/text.h"
#include "class/listing.h"

typedef struct {
  size_t end;       /* in `members` */
  const char *name; /* or NULL */
  long size;        /* or UNSET */
} SetEnd;

/* All zeros is empty. Sets may repeat, and so may the members of one. */
typedef struct {
  VECTOR(uint32_t) members; /* the points of one set after another */
  VECTOR(SetEnd) ends;
  bool sized; /* all have a size, or none has */
  TextPool names;
} SetList;

/* Makes a set of the members since the last one. Copies the name. */
Status sets_end(Arena *arena, SetList *sets, const char *name, long size);
/* Fills a listing that has only its arena. Notes repeats as the file's, as row_finish does. */
Status sets_list(const SetList *sets, size_t points, const char *path, Listing *listing);

#endif
