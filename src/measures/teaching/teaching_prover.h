/* The pieces of the evidence for td, td_min, rtd and prtd. Each says that a member of a subclass
 * has a small teaching set against the other members, or that it has none. The sets are found
 * afresh. */
#ifndef DIMSAT_MEASURES_TEACHING_TEACHING_PROVER_H
#define DIMSAT_MEASURES_TEACHING_TEACHING_PROVER_H

#include "measures/orbit_proof.h"
#include "measures/teaching/teacher.h"
#include "search/hitting.h"

typedef struct {
  Prover *prover;
  TeacherKind teacher;
  Rows members; /* the targets, unless the caller puts other rows here */
  HittingSolver *hitting;
  Word *all_points;
  Word *points; /* of the teaching set last found */
} TeachingProver;

Status teaching_prover_open(Prover *prover, TeacherKind teacher, TeachingProver *out);

/* Looks for a teaching set of at most `bound` examples. */
Status teaching_prover_find(TeachingProver *teaching, size_t member, size_t bound, bool *found);
/* Writes this index of a target, and the points that were found. */
void teaching_prover_write(TeachingProver *teaching, size_t target);

/* For an OrbitProof: the target needs at most its bound of examples. */
Status prove_easy_target(Prover *prover, const OrbitProof *proof, size_t target);

typedef struct {
  const Word *subclass; /* NULL: all the targets */
  Rows translations;    /* that keep it */
} HardSubclass;

Status hard_subclass_open(Prover *prover, const Word *subclass, HardSubclass *out);
/* For an OrbitProof whose context is a HardSubclass: against the other members, the target needs at
 * least its bound of examples. */
Status prove_hard_target(Prover *prover, const OrbitProof *proof, size_t target);

/* The target of the result's first teaching set, or else the first target. */
static inline size_t first_taught_target(const Result *result) {
  TeachingSets sets = result->witness.teaching_sets;
  return sets.count ? sets.at[0].target : 0;
}

#endif
