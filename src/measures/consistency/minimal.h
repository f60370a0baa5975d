/* The tree of minimal samples outside H, for sph and sdim. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_MINIMAL_H
#define DIMSAT_MEASURES_CONSISTENCY_MINIMAL_H

#include "measures/consistency/walker.h"

typedef enum {
  SEEK_SPHERE,       /* a target witnesses each example; the value is the breadth */
  SEEK_EXACT_SPHERE, /* the same, of the quest's ceiling and no other breadth */
  SEEK_WIDE          /* any hypothesis may witness; the value is the narrowest certificate's */
} Seek;

Status minimal_rules(Arena *arena, const Class *cls, Seek seek, Rules *out);

#endif
