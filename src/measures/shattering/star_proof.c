/* A lower bound is a centre. Some target fits any centre, so an upper bound is a star tree for one
 * target of each orbit, with the symmetries that fix that target. */
#include "measures/shattering/star_proof.h"

#include "class/centre.h"
#include "class/row_stabiliser.h"
#include "measures/orbit_proof.h"
#include "proof/spheres.h"

Status prove_star_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  const Rows *targets = &prover->cls->targets;
  Sample centre = result->witness.sample;
  bool wide_enough = centre.support && sample_breadth(centre, targets->words) >= bound;
  if (!wide_enough || rows_fit(targets, centre) == NONE || rows_unfit_flip(targets, centre) != NONE)
    return prover_disagree(prover, "that the witness is no such centre");
  write_sample(prover, centre, '\n');
  return DIMSAT_OK;
}

static Status prove_target(Prover *prover, const OrbitProof *proof, size_t target) {
  const Rows *targets = &prover->cls->targets;
  Group stabiliser;
  TRY(row_stabiliser(prover->arena, proof->group, proof->targets, target, &stabiliser));
  Sample examples = {NEW(prover->arena, Word, targets->words), rows_at(targets, target)};
  if (!examples.support) return DIMSAT_NO_MEMORY;
  bits_fill(examples.support, targets->width);
  return prove_no_star(prover, &stabiliser, examples, proof->bound + 1);
}

Status prove_star_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  const Class *cls = prover->cls;
  if (bound >= MIN(cls->points, cls->targets.count - 1)) return DIMSAT_OK;
  OrbitProof proof = {.measure = result->measure, .bound = bound, .prove = prove_target};
  return prove_each_orbit(prover, analysis, proof);
}
