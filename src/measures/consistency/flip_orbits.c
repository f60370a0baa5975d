/* Orbits are closed under the generators. A stabiliser comes from Schreier's lemma: a random
 * element, followed by the way back from the target's image, fixes the target. */
#include "measures/consistency/flip_orbits.h"

#include "base/tuning/sat.h"
#include "class/orbit.h"

typedef struct {
  Arena *arena;
  FlipOrbits *orbits;
  uint32_t *images; /* by generator and target */
  VECTOR(Flip) waiting;
  Pace pace;
} FlipWalk;

static Status find_target_images(FlipWalk *walk) {
  const Rows *targets = &walk->orbits->cls->targets;
  const Group *group = walk->orbits->group;
  Word *image = NEW(walk->arena, Word, targets->words);
  walk->images = NEW(walk->arena, uint32_t, group->count * targets->count);
  if (!image || !walk->images) return DIMSAT_NO_MEMORY;
  for (size_t g = 0; g < group->count; g++)
    for (size_t c = 0; c < targets->count; c++) {
      TRY(pace_spend(&walk->pace, walk->arena->run, targets->width + WORK_PER_LOOKUP));
      permute_row(group_at(group, g), rows_at(targets, c), targets->width, image);
      walk->images[g * targets->count + c] = (uint32_t)rowset_find(&walk->orbits->targets, image);
    }
  return DIMSAT_OK;
}

static Status reach(FlipWalk *walk, Flip flip) {
  uint32_t *number = flip_orbit(walk->orbits, flip);
  if (*number) return DIMSAT_OK;
  *number = (uint32_t)walk->orbits->firsts.count;
  return PUSH(walk->arena, walk->waiting, flip);
}

static Status add_orbit(FlipWalk *walk, Flip first) {
  const Group *group = walk->orbits->group;
  size_t targets = walk->orbits->cls->targets.count;
  TRY(PUSH(walk->arena, walk->orbits->firsts, first));
  TRY(reach(walk, first));
  while (walk->waiting.count) {
    TRY(pace_spend(&walk->pace, walk->arena->run, (group->count + 1) * WORK_PER_LOOKUP));
    Flip flip = walk->waiting.at[--walk->waiting.count];
    for (size_t g = 0; g < group->count; g++) {
      size_t point = example_point(group_at(group, g)[example_of(flip.point, false)]);
      TRY(reach(walk, (Flip){walk->images[g * targets + flip.target], point}));
    }
  }
  return DIMSAT_OK;
}

Status flip_orbits_find(Arena *arena, const Class *cls, const Group *group, FlipOrbits *out) {
  *out = (FlipOrbits){.cls = cls,
                      .group = group,
                      .numbers = NEW(arena, uint32_t, cls->targets.count * cls->points),
                      .least = NEW(arena, Example, 2 * cls->points)};
  if (!out->numbers || !out->least) return DIMSAT_NO_MEMORY;
  group_orbits(group, out->least);
  TRY(rowset_over(arena, &cls->targets, &out->targets));
  FlipWalk walk = {.arena = arena, .orbits = out};
  TRY(find_target_images(&walk));
  for (Example e = 0; e < 2 * cls->points; e++) {
    if (out->least[e] != e) continue;
    TRY(pace_spend(&walk.pace, arena->run, cls->targets.count));
    for (size_t c = 0; c < cls->targets.count; c++) {
      Flip flip = {c, example_point(e)};
      if (flipped_example(cls, flip) == e && !*flip_orbit(out, flip)) TRY(add_orbit(&walk, flip));
    }
  }
  return DIMSAT_OK;
}

Status flip_stabiliser(Arena *arena, const FlipOrbits *orbits, Flip flip, Group *out) {
  const Class *cls = orbits->cls;
  RowSet targets = orbits->targets;
  OrbitWalk walk = {.scratch = arena, .group = orbits->group, .set = &targets};
  TRY(orbit_walk(&walk, flip.target));
  Group elements;
  TRY(group_random_elements(arena, orbits->group, FLIP_STABILISER_ELEMENTS, 1, &elements));
  Word *image = NEW(arena, Word, cls->words);
  Example *inverse = NEW(arena, Example, elements.degree);
  if (!image || !inverse) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < elements.count; i++) {
    permute_row(group_at(&elements, i), rows_at(&cls->targets, flip.target), cls->points, image);
    orbit_lead_back(&walk, rowset_find(&targets, image), group_at(&elements, i), inverse);
  }
  return group_stabiliser(arena, &elements, flipped_example(cls, flip), false, out);
}
