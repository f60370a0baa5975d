/* Symmetry in refutations. What follows from the decisions also follows for its orbit under the
 * symmetries that fix them. */
#include "proof/refuter_state.h"

enum { SYMMETRIC_LEVELS = 32 };

/* The symmetries that fix the decisions up to a level. */
struct Stabiliser {
  Arena arena;
  Group group;
  Example *orbits;
};

static Status stabilise(Refuter *r) {
  Stabiliser *next = r->stabilisers + r->stabilised;
  arena_close(&next->arena);
  if (r->stabilised)
    TRY(group_stabiliser(&next->arena, &next[-1].group, r->trail[r->level_starts[r->stabilised]],
                         false, &next->group));
  if (!(next->orbits = NEW(&next->arena, Example, 2 * r->count))) return DIMSAT_NO_MEMORY;
  group_orbits(&next->group, next->orbits);
  r->stabilised++;
  return DIMSAT_OK;
}

/* Puts into `learnt` the decisions and the opposite of an implied example, and returns the slot of
 * that nogood. */
static uint32_t blame_decisions(Refuter *r, Example implied) {
  for (size_t level = 1; level <= r->level; level++)
    r->learnt[level - 1] = r->trail[r->level_starts[level]];
  r->learnt[r->level] = implied ^ 1;
  Variable *variable = variable_of(r, implied);
  if (!r->level) return variable->unit;
  for (size_t i = r->level_starts[1]; i < r->assigned; i++)
    if (variable_of(r, r->trail[i])->reason && r->trail[i] != implied)
      variable_of(r, r->trail[i])->mark = IMPLIED;
  size_t count;
  const uint32_t *hints = refuter_hints(r, variable->reason, &count);
  return refuter_derive(r, r->learnt, r->level + 1, hints, count);
}

static Status imply_orbit(Refuter *r, Arena *arena, Example implied, Nogood **conflict) {
  Transversal orbit;
  Example *map = NEW(arena, Example, 4 * r->count);
  if (!map) return DIMSAT_NO_MEMORY;
  TRY(group_transversal(arena, &r->stabilisers[r->level].group, implied, &orbit));
  uint32_t source = blame_decisions(r, implied);
  for (size_t i = 1; i < orbit.length && !*conflict; i++) {
    Example image = orbit.orbit[i];
    if (r->holds[image]) continue;
    Nogood *nogood;
    r->learnt[r->level] = image ^ 1;
    TRY(refuter_nogood(r, r->learnt, r->level + 1, false, &nogood));
    transversal_element(&orbit, image, map, map + 2 * r->count);
    write_step(r->prover, 'i');
    write_number(r->prover, nogood->slot = refuter_take_slot(r), ' ');
    write_number(r->prover, source, ' ');
    write_symmetry(r->prover, map);
    if (r->holds[image ^ 1])
      *conflict = nogood;
    else
      refuter_assign(r, image, nogood);
    TRY(prover_spend(r->prover, r->count));
  }
  return r->level ? PUSH(r->arena, r->free_slots, source) : DIMSAT_OK;
}

/* Each level completes its orbits before the next decision, so an example found here has a reason.
 */
Status refuter_complete_orbit(Refuter *r, Nogood **conflict) {
  if (r->level >= SYMMETRIC_LEVELS || r->level > r->stabilised) return DIMSAT_OK;
  Stabiliser *here = r->stabilisers + r->level;
  if (!here[r->level ? -1 : 0].group.count) return DIMSAT_OK;
  if (r->level == r->stabilised) TRY(stabilise(r));
  for (Example e = 0; e < 2 * r->count; e++) {
    if (r->holds[e] == r->holds[here->orbits[e]]) continue;
    Arena arena = arena_open(r->arena->run);
    Status status = imply_orbit(r, &arena, r->holds[e] ? e : here->orbits[e], conflict);
    arena_close(&arena);
    return status;
  }
  return DIMSAT_OK;
}

static void close_stabilisers(void *stabilisers) {
  for (size_t i = 0; i < SYMMETRIC_LEVELS; i++) arena_close(&((Stabiliser *)stabilisers)[i].arena);
}

Status refuter_open_group(Refuter *r, const Group *group) {
  Arena *arena = r->arena;
  if (!(r->stabilisers = NEW(arena, Stabiliser, SYMMETRIC_LEVELS))) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < SYMMETRIC_LEVELS; i++) r->stabilisers[i].arena = arena_open(arena->run);
  if (group) r->stabilisers[0].group = *group;
  return arena_defer(arena, close_stabilisers, r->stabilisers);
}
