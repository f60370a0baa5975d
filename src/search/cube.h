/* A cube is a path from the root of a search tree, and stands for the subtree below it. It names
 * only examples, so it means the same to every thread and to every machine. */
#ifndef DIMSAT_SEARCH_CUBE_H
#define DIMSAT_SEARCH_CUBE_H

#include "class/sample.h"

typedef struct {
  Example example;
  bool taken; /* it joins the sample; or else its branch is someone else's, and it is closed */
} CubeStep;

/* All zeros is the root. */
typedef VECTOR(CubeStep) Cube;
typedef VECTOR(Cube) Cubes;

/* Appends a copy of the cube. */
Status cubes_add(Arena *arena, Cubes *cubes, Cube cube);
/* Identifies a list of cubes. Shard files store it. */
Word cubes_hash(Cubes cubes);

#endif
