/* Closing a listing under intersections, unions and a group together. A concept's size becomes the
 * least s such that the closure of the concepts of size at most s holds it. */
#ifndef DIMSAT_CLASS_CLOSURE_H
#define DIMSAT_CLASS_CLOSURE_H

#include "class/listing.h"

typedef struct {
  Group group;
  bool intersections, unions;
} Closure;

static inline bool closure_is_trivial(const Closure *closure) {
  return !closure->group.count && !closure->intersections && !closure->unions;
}

/* The rows before `first` must be closed already. They keep their places. */
Status listing_close_under(Listing *listing, const Closure *closure, size_t first);

#endif
