/* A member needs at least k examples just if its rivals fit every k - 1 of them, which a sphere
 * tree shows. Where k independent translations keep the members, those show it at once. */
#include "measures/teaching/teaching_prover.h"

#include "class/translations.h"
#include "proof/spheres.h"

static Status copy_members(Prover *prover, const Word *subclass, Rows *out) {
  const Rows *targets = &prover->cls->targets;
  *out = rows_empty(targets->width);
  TRY(rows_reserve(prover->arena, out, targets->count));
  for (size_t c = 0; c < targets->count; c++)
    if (!subclass || bit_get(subclass, c)) TRY(rows_push(prover->arena, out, rows_at(targets, c)));
  return DIMSAT_OK;
}

Status teaching_prover_open(Prover *prover, TeacherKind teacher, TeachingProver *out) {
  const Class *cls = prover->cls;
  *out = (TeachingProver){.prover = prover,
                          .teacher = teacher,
                          .members = rows_slice(&cls->targets, 0, cls->targets.count),
                          .all_points = NEW(prover->arena, Word, cls->words),
                          .points = NEW(prover->arena, Word, cls->words)};
  if (!out->all_points || !out->points) return DIMSAT_NO_MEMORY;
  bits_fill(out->all_points, cls->points);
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

Status prove_easy_target(Prover *prover, const OrbitProof *proof, size_t target) {
  TeachingProver teaching;
  bool found;
  TRY(teaching_prover_open(prover, teacher_of(proof->measure), &teaching));
  TRY(teaching_prover_find(&teaching, target, proof->bound, &found));
  if (!found) return prover_disagree(prover, "a target that needs more examples");
  write_set(prover, teaching.points, teaching.members.words);
  return DIMSAT_OK;
}

/* ---- Lower bounds */

Status hard_subclass_open(Prover *prover, const Word *subclass, HardSubclass *out) {
  out->subclass = subclass;
  Rows members;
  TRY(copy_members(prover, subclass, &members));
  return translations_basis(prover->arena, &members, &out->translations);
}

static Status write_translates(Prover *prover, const OrbitProof *proof, const Rows *translations,
                               size_t target) {
  const Rows *targets = &prover->cls->targets;
  Word *row = NEW(prover->arena, Word, targets->words);
  uint32_t *translates = NEW(prover->arena, uint32_t, proof->bound);
  if (!row || !translates) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < proof->bound; i++) {
    for (size_t w = 0; w < targets->words; w++)
      row[w] = rows_at(targets, target)[w] ^ rows_at(translations, i)[w];
    translates[i] = (uint32_t)rowset_find(proof->targets, row);
  }
  write_step(prover, 'l');
  write_list(prover, translates, proof->bound, '\n');
  return prover_spend(prover, proof->bound * WORK_PER_LOOKUP);
}

Status prove_hard_target(Prover *prover, const OrbitProof *proof, size_t target) {
  const HardSubclass *hard = proof->context;
  assert(proof->bound > 0);
  if (hard->translations.count >= proof->bound)
    return write_translates(prover, proof, &hard->translations, target);
  const Rows *targets = &prover->cls->targets;
  Word *others = NEW(prover->arena, Word, words_for(targets->count));
  Word *all_points = NEW(prover->arena, Word, targets->words);
  if (!others || !all_points) return DIMSAT_NO_MEMORY;
  bits_fill(all_points, targets->width);
  bits_fill(others, targets->count);
  if (hard->subclass) bits_copy(others, hard->subclass, words_for(targets->count));
  bit_clear(others, target);
  Rows rivals;
  TRY(copy_members(prover, others, &rivals));
  Sample examples =
      teacher_examples(teacher_of(proof->measure), all_points, rows_at(targets, target));
  return prove_subsamples_fit(prover, &rivals, examples, proof->bound - 1);
}
