/* Many targets are shared out among the threads. A few go one after another, so that the evidence
 * for each can use them all. */
#include "measures/orbit_proof.h"

#include "base/tuning/proof.h"
#include "proof/relay.h"

Status orbit_proof_begin(Prover *prover, Analysis *analysis, OrbitProof *proof) {
  RowSet *targets = NEW(prover->arena, RowSet, 1);
  if (!targets) return DIMSAT_NO_MEMORY;
  TRY(rowset_over(prover->arena, &prover->cls->targets, targets));
  proof->targets = targets;
  TRY(analysis_symmetry(analysis, proof->measure, &proof->group));
  TRY(targets_orbits_for(analysis, proof->measure, &proof->orbits));
  fprintf(prover->out, "symmetries %zu\n", proof->group->count);
  write_symmetries(prover, proof->group);
  return DIMSAT_OK;
}

typedef struct {
  const OrbitProof *proof;
  const size_t *targets;
  size_t count;
} CoveredTargets;

static Status prove_with_scratch(Prover *prover, const OrbitProof *proof, size_t target) {
  Arena *arena = prover->arena;
  Arena scratch = arena_open(arena->run);
  prover->arena = &scratch;
  Status status = proof->prove(prover, proof, target);
  prover->arena = arena;
  arena_close(&scratch);
  return status;
}

static Status write_targets(Prover *own, const void *context) {
  const CoveredTargets *covered = context;
  for (size_t i = 0; i < covered->count; i++) {
    bool is_mine;
    TRY(relay_next_leg(own, &is_mine));
    if (is_mine) TRY(prove_with_scratch(own, covered->proof, covered->targets[i]));
  }
  return DIMSAT_OK;
}

Status orbit_proof_cover(Prover *prover, const OrbitProof *proof, const size_t *targets,
                         size_t count) {
  CoveredTargets covered = {.proof = proof, .targets = targets, .count = count};
  bool are_few = count < RELAY_LEGS_PER_THREAD * (size_t)prover->arena->run->settings.threads;
  return are_few ? write_targets(prover, &covered) : relay_write(prover, write_targets, &covered);
}

Status prove_each_orbit(Prover *prover, Analysis *analysis, OrbitProof proof) {
  TRY(orbit_proof_begin(prover, analysis, &proof));
  size_t *leaders = NEW(prover->arena, size_t, proof.orbits->count);
  if (!leaders) return DIMSAT_NO_MEMORY;
  size_t count = 0;
  for (size_t c = 0; c < prover->cls->targets.count; c++)
    if (proof.orbits->leader[c] == c) leaders[count++] = c;
  return orbit_proof_cover(prover, &proof, leaders, count);
}
