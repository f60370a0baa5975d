/* Evidence in which one target stands for its orbit. */
#ifndef DIMSAT_MEASURES_ORBIT_PROOF_H
#define DIMSAT_MEASURES_ORBIT_PROOF_H

#include "measures/targets.h"
#include "proof/prover.h"

typedef struct OrbitProof OrbitProof;
struct OrbitProof {
  const Measure *measure;
  size_t bound;
  /* Writes the evidence for one target, on any thread. The prover's arena ends with the call. */
  Status (*prove)(Prover *prover, const OrbitProof *proof, size_t target);
  const void *context; /* for `prove` */

  /* Set by orbit_proof_begin. */
  const Group *group;
  const TargetOrbits *orbits;
  const RowSet *targets;
};

/* Writes the symmetries that keep the measure. */
Status orbit_proof_begin(Prover *prover, Analysis *analysis, OrbitProof *proof);
/* Writes the evidence for each of a list of targets. */
Status orbit_proof_cover(Prover *prover, const OrbitProof *proof, const size_t *targets,
                         size_t count);
/* Both, for the first target of each orbit. */
Status prove_each_orbit(Prover *prover, Analysis *analysis, OrbitProof proof);

#endif
