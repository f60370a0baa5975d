/* The hash mixes in each step, and complements itself to mark the end of a cube. */
#include "search/cube.h"

Status cubes_add(Arena *arena, Cubes *cubes, Cube cube) {
  Cube copy = {0};
  for (size_t i = 0; i < cube.count; i++) TRY(PUSH(arena, copy, cube.at[i]));
  return PUSH(arena, *cubes, copy);
}

Word cubes_hash(Cubes cubes) {
  Word hash = 1;
  for (size_t i = 0; i < cubes.count; i++) {
    Cube cube = cubes.at[i];
    for (size_t j = 0; j < cube.count; j++)
      hash = word_mix(hash + 2 * (Word)cube.at[j].example + cube.at[j].taken);
    hash = word_mix(~hash);
  }
  return hash;
}
