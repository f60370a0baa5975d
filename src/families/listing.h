/* Concepts being gathered: distinct rows in the order in which they came, each with its least size
 * and its first name. Gathering polls the run and keeps to the limit on labels. */
#ifndef DIMSAT_FAMILIES_LISTING_H
#define DIMSAT_FAMILIES_LISTING_H

#include "class/class.h"
#include "class/group.h"

typedef struct {
  Arena *arena;
  RowSet set;
  bool sized;
  uint32_t size;              /* what the rows that come next get, if `sized` */
  VECTOR(uint32_t) sizes;     /* by row, if `sized` */
  VECTOR(const char *) names; /* by row; may end early, and an entry may be NULL */
  size_t effort;              /* words handled since the last poll */
} Listing;

static inline Listing listing_empty(Arena *arena, size_t points, bool sized) {
  return (Listing){.arena = arena, .set = rowset_empty(points), .sized = sized};
}
INLINE size_t listing_count(const Listing *listing) { return listing->set.rows.count; }
INLINE Word *listing_row(const Listing *listing, size_t i) {
  return rows_at(&listing->set.rows, i);
}

/* Adds the row unless it is there. It must not lie in the listing. `index` may be NULL. */
Status listing_add(Listing *listing, const Word *row, size_t *index);
/* Adds every image of every row under the group, with the same size. Sizes must be least first or
 * absent for this to be quick, but any order is right. */
Status listing_close(Listing *listing, const Group *group);

#endif
