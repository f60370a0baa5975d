/* The pieces of the evidence for td, td_min, rtd and prtd. Each says that a member of a subclass
 * has a small teaching set against the other members, or that it has none. The sets are found
 * afresh. */
#ifndef DIMSAT_MEASURES_TEACHING_TEACHING_PROVER_H
#define DIMSAT_MEASURES_TEACHING_TEACHING_PROVER_H

#include "measures/analysis.h"
#include "measures/teaching/teacher.h"
#include "proof/prover.h"
#include "search/hitting.h"

typedef struct {
  Prover *prover;
  TeacherKind teacher;
  Rows members; /* a copy of some targets, which the caller may reorder and remove */
  HittingSolver *hitting;
  Word *all_points;
  Word *points; /* of the teaching set last found */
} TeachingProver;

/* Starts with the targets in `subclass`, or with all of them if that is NULL. */
Status teaching_prover_open(Prover *prover, TeacherKind teacher, const Word *subclass,
                            TeachingProver *out);

/* Looks for a teaching set of at most `bound` examples. */
Status teaching_prover_find(TeachingProver *teaching, size_t member, size_t bound, bool *found);
/* Writes this index of a target, and the points that were found. */
void teaching_prover_write(TeachingProver *teaching, size_t target);

/* Writes the evidence that a member needs at most, or at least, `bound` examples. */
typedef Status MemberProof(TeachingProver *teaching, size_t member, size_t bound);
MemberProof prove_member_at_most, prove_member_at_least;

/* Writes the symmetries of C, and then the evidence for the first target of each orbit. */
Status prove_each_orbit(Prover *prover, Analysis *analysis, const Measure *measure,
                        MemberProof *prove, size_t bound);

/* The target of the result's first teaching set, or else the first target. */
static inline size_t first_taught_target(const Result *result) {
  TeachingSets sets = result->witness.teaching_sets;
  return sets.count ? sets.at[0].target : 0;
}

#endif
