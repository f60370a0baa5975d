/* Symmetry in refutations.
 *
 * If the decisions imply e, then they and the opposite of e are a nogood. Its image under a
 * symmetry g that fixes the decisions says that they imply g(e). So the whole orbit of e holds. */
#include "proof/refuter_state.h"

/* Derives the nogood of the decisions and the opposite of an implied example, which it leaves in
 * `learnt` in that order, and returns its slot. */
static ProofSlot derive_from_decisions(Refuter *refuter, Example implied) {
  size_t decisions = refuter->level;
  for (size_t i = 0; i < decisions; i++)
    refuter->learnt[i] = refuter->trail[refuter->level_starts[i + 1]];
  refuter->learnt[decisions] = implied ^ 1;
  const RefuterVariable *variable = variable_of(refuter, implied);
  if (!decisions) return variable->unit;

  /* The group moves it, so it is no decision; and each level completes its orbits before the next
   * decision, so it is not of level 0. */
  assert(variable->reason);
  for (size_t place = refuter->level_starts[1]; place < refuter->assigned; place++) {
    RefuterVariable *other = variable_of(refuter, refuter->trail[place]);
    if (other->reason && other != variable) other->mark = CAUSE_IMPLIED;
  }
  ProofHints hints = refuter_collect_hints(refuter, variable->reason);
  return refuter_derive(refuter, refuter->learnt, decisions + 1, hints);
}

static Status imply_orbit(Arena *scratch, Refuter *refuter, Example implied, Nogood **conflict) {
  const Group *group;
  TRY(stabiliser_chain_group(refuter->chain, refuter->level, &group));
  Transversal orbit;
  TRY(group_transversal(scratch, group, implied, &orbit));
  Example *symmetry = NEW(scratch, Example, group->degree);
  Example *spare = NEW(scratch, Example, group->degree);
  if (!symmetry || !spare) return DIMSAT_NO_MEMORY;

  size_t decisions = refuter->level;
  ProofSlot source = derive_from_decisions(refuter, implied);
  for (size_t i = 1; i < orbit.length && !*conflict; i++) {
    Example image = orbit.orbit[i];
    if (refuter->holds[image]) continue;
    refuter->learnt[decisions] = image ^ 1;
    Nogood *nogood;
    TRY(refuter_store(refuter, refuter->learnt, decisions + 1, false, &nogood));
    transversal_element(&orbit, image, symmetry, spare);
    nogood->slot = refuter_derive_image(refuter, source, symmetry);
    if (refuter->holds[image ^ 1])
      *conflict = nogood;
    else
      refuter_assign(refuter, image, nogood);
    TRY(prover_spend(refuter->prover, refuter->variable_count));
  }
  /* At level 0 the source is the variable's unit, which stays. */
  return decisions ? PUSH(refuter->arena, refuter->free_slots, source) : DIMSAT_OK;
}

Status refuter_complete_orbit(Refuter *refuter, Nogood **conflict) {
  const Example *least;
  TRY(stabiliser_chain_orbits(refuter->chain, refuter->level, &least));
  if (!least) return DIMSAT_OK;
  for (Example e = 0; e < 2 * refuter->variable_count; e++) {
    if (refuter->holds[e] == refuter->holds[least[e]]) continue;
    Example implied = refuter->holds[e] ? e : least[e];
    Arena scratch = arena_open(refuter->arena->run);
    Status status = imply_orbit(&scratch, refuter, implied, conflict);
    arena_close(&scratch);
    return status;
  }
  return DIMSAT_OK;
}
