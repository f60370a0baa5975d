/* A member needs at least k examples just if its rivals fit every k - 1 of them, which a sphere
 * tree shows. */
#include "measures/teaching/teaching_prover.h"

#include "measures/targets.h"
#include "proof/spheres.h"

Status teaching_prover_open(Prover *prover, TeacherKind teacher, const Word *subclass,
                            TeachingProver *out) {
  const Class *cls = prover->cls;
  *out = (TeachingProver){.prover = prover,
                          .teacher = teacher,
                          .members = rows_empty(cls->points),
                          .all_points = NEW(prover->arena, Word, cls->words),
                          .points = NEW(prover->arena, Word, cls->words)};
  if (!out->all_points || !out->points) return DIMSAT_NO_MEMORY;
  bits_fill(out->all_points, cls->points);
  for (size_t c = 0; c < cls->targets.count; c++) {
    if (subclass && !bit_get(subclass, c)) continue;
    TRY(rows_push(prover->arena, &out->members, rows_at(&cls->targets, c)));
  }
  return hitting_new(prover->arena, cls->points, &out->hitting);
}

static Sample examples_of(const TeachingProver *teaching, size_t member) {
  return teacher_examples(teaching->teacher, teaching->all_points,
                          rows_at(&teaching->members, member));
}

Status teaching_prover_find(TeachingProver *teaching, size_t member, size_t bound, bool *found) {
  Sample examples = examples_of(teaching, member);
  hitting_clear(teaching->hitting);
  TRY(hitting_add_disagreements(teaching->hitting, &teaching->members, examples, member));
  TRY(hitting_within(teaching->hitting, bound, teaching->points, found));
  return prover_spend(teaching->prover, teaching->members.count);
}

void teaching_prover_write(TeachingProver *teaching, size_t target) {
  write_number(teaching->prover, target, ' ');
  write_set(teaching->prover, teaching->points, teaching->members.words);
}

Status prove_member_at_most(TeachingProver *teaching, size_t member, size_t bound) {
  bool found;
  TRY(teaching_prover_find(teaching, member, bound, &found));
  if (!found) return prover_disagree(teaching->prover, "a target that needs more examples");
  write_set(teaching->prover, teaching->points, teaching->members.words);
  return DIMSAT_OK;
}

static Status prove_rivals_fit(Arena *scratch, TeachingProver *teaching, size_t member,
                               size_t breadth) {
  const Rows *members = &teaching->members;
  size_t later = members->count - 1 - member;
  Rows rivals;
  TRY(rows_new(scratch, members->width, members->count - 1, &rivals));
  bits_copy(rivals.bits, members->bits, member * members->words);
  bits_copy(rows_at(&rivals, member), rows_at(members, member + 1), later * members->words);
  return prove_subsamples_fit(teaching->prover, &rivals, examples_of(teaching, member), breadth);
}

Status prove_member_at_least(TeachingProver *teaching, size_t member, size_t bound) {
  assert(bound > 0);
  Arena scratch = arena_open(teaching->prover->arena->run);
  Status status = prove_rivals_fit(&scratch, teaching, member, bound - 1);
  arena_close(&scratch);
  return status;
}

Status prove_each_orbit(Prover *prover, Analysis *analysis, const Measure *measure,
                        MemberProof *prove, size_t bound) {
  TeachingProver teaching;
  const Group *group;
  const TargetOrbits *orbits;
  TRY(teaching_prover_open(prover, teacher_of(measure), NULL, &teaching));
  TRY(analysis_symmetry(analysis, measure, &group));
  TRY(targets_orbits_for(analysis, measure, &orbits));
  fprintf(prover->out, "symmetries %zu\n", group->count);
  write_symmetries(prover, group);
  for (size_t c = 0; c < prover->cls->targets.count; c++)
    if (orbits->leader[c] == c) TRY(prove(&teaching, c, bound));
  return DIMSAT_OK;
}
