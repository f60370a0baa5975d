/* The evidence for td, td_min and rtd. Witnesses only say where to look. */
#include "measures/teaching/proofs.h"

#include "proof/spheres.h"
#include "search/hitting.h"

typedef struct {
  Prover *prover;
  Rows members; /* a copy of some targets */
  HittingSolver *hitting;
  Word *everywhere, *set;
} Teacher;

/* Starts with the targets in `subclass`, or with all of them if that is NULL. */
static Status teacher_open(Prover *prover, const Word *subclass, Teacher *teacher) {
  const Class *cls = prover->cls;
  *teacher = (Teacher){.prover = prover,
                       .members = rows_empty(cls->points),
                       .everywhere = NEW(prover->arena, Word, cls->words),
                       .set = NEW(prover->arena, Word, cls->words)};
  if (!teacher->everywhere || !teacher->set) return DIMSAT_NO_MEMORY;
  bits_fill(teacher->everywhere, cls->points);
  for (size_t r = 0; r < cls->targets.count; r++)
    if (!subclass || bit_get(subclass, r))
      TRY(rows_push(prover->arena, &teacher->members, rows_at(&cls->targets, r)));
  return hitting_new(prover->arena, cls->points, &teacher->hitting);
}

/* Looks for a teaching set of a member against the others, and leaves it in `set`. */
static Status teach(Teacher *teacher, size_t member, size_t bound, bool *found) {
  Sample total = {teacher->everywhere, rows_at(&teacher->members, member)};
  hitting_clear(teacher->hitting);
  TRY(hitting_add_disagreements(teacher->hitting, &teacher->members, total, member));
  TRY(hitting_within(teacher->hitting, bound, teacher->set, found));
  return prover_spend(teacher->prover, teacher->members.count);
}

static void write_lesson(Teacher *teacher, size_t target) {
  write_number(teacher->prover, target, ' ');
  write_set(teacher->prover, teacher->set, teacher->members.words);
}

static Status prove_hard_to_teach(Teacher *teacher, size_t member, size_t bound) {
  const Rows *members = &teacher->members;
  Arena arena = arena_open(teacher->prover->arena->run);
  Rows rivals;
  Status status = rows_new(&arena, members->width, members->count, &rivals);
  if (!status) {
    bits_copy(rivals.bits, members->bits, member * members->words);
    bits_copy(rows_at(&rivals, member), rows_at(members, member + 1),
              (--rivals.count - member) * members->words);
    status =
        prove_subsamples_fit(teacher->prover, &rivals,
                             (Sample){teacher->everywhere, rows_at(members, member)}, bound - 1);
  }
  arena_close(&arena);
  return status;
}

/* Writes the symmetries of C, and then the evidence for the first target of each orbit. */
static Status for_each_orbit(Prover *prover, Analysis *analysis, size_t bound,
                             Status (*prove)(Teacher *teacher, size_t member, size_t bound)) {
  const Rows *targets = &prover->cls->targets;
  Teacher teacher;
  const Group *group;
  TRY(teacher_open(prover, NULL, &teacher));
  TRY(analysis_target_symmetry(analysis, &group));
  size_t *least = NEW(prover->arena, size_t, targets->count);
  if (!least) return DIMSAT_NO_MEMORY;
  TRY(group_row_orbits(prover->arena->run, group, targets, least));
  fprintf(prover->out, "symmetries %zu\n", group->count);
  write_symmetries(prover, group);
  for (size_t r = 0; r < targets->count; r++)
    if (least[r] == r) TRY(prove(&teacher, r, bound));
  return DIMSAT_OK;
}

static Status prove_easy_to_teach(Teacher *teacher, size_t member, size_t bound) {
  bool found;
  TRY(teach(teacher, member, bound, &found));
  if (!found) return prover_disagree(teacher->prover, "a target that needs more examples");
  write_set(teacher->prover, teacher->set, teacher->members.words);
  return DIMSAT_OK;
}

static size_t witness_target(const Result *result) {
  return result->witness.teaching_sets.count ? result->witness.teaching_sets.at->target : 0;
}

Status prove_td_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  Teacher teacher;
  TRY(teacher_open(prover, NULL, &teacher));
  write_number(prover, witness_target(result), '\n');
  return prove_hard_to_teach(&teacher, witness_target(result), bound);
}

Status prove_td_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)result;
  return for_each_orbit(prover, analysis, bound, prove_easy_to_teach);
}

Status prove_td_min_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)result;
  return for_each_orbit(prover, analysis, bound, prove_hard_to_teach);
}

Status prove_td_min_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  Teacher teacher;
  TRY(teacher_open(prover, NULL, &teacher));
  for (size_t i = 0; i < teacher.members.count; i++) {
    size_t target = (witness_target(result) + i) % teacher.members.count;
    bool found;
    TRY(teach(&teacher, target, bound, &found));
    if (!found) continue;
    write_lesson(&teacher, target);
    return DIMSAT_OK;
  }
  return prover_disagree(prover, "that every target needs more examples");
}

Status prove_rtd_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  size_t targets = prover->cls->targets.count, words = words_for(targets);
  Word *subclass = NEW(prover->arena, Word, words);
  if (!subclass) return DIMSAT_NO_MEMORY;
  if (result->witness.subclass) bits_copy(subclass, result->witness.subclass, words);
  if (!bits_any(subclass, words)) bits_fill(subclass, targets);
  Teacher teacher;
  TRY(teacher_open(prover, subclass, &teacher));
  write_set(prover, subclass, words);
  for (size_t i = 0; i < teacher.members.count; i++) TRY(prove_hard_to_teach(&teacher, i, bound));
  return DIMSAT_OK;
}

/* Takes away any target that can be taught against the rest, which only makes the rest easier.
 * Going from the last member down, a witness's plan needs one round. */
Status prove_rtd_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  Teacher teacher;
  TRY(teacher_open(prover, NULL, &teacher));
  Rows *members = &teacher.members;
  TeachingSets plan = result->witness.teaching_sets;
  size_t *targets = NEW(prover->arena, size_t, members->count);
  if (!targets) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < members->count; i++) {
    targets[i] = plan.count == members->count ? plan.at[plan.count - 1 - i].target : i;
    bits_copy(rows_at(members, i), rows_at(&prover->cls->targets, targets[i]), members->words);
  }
  for (size_t before = NONE; members->count;) {
    if (before == members->count) return prover_disagree(prover, "a subclass that needs more");
    for (size_t i = before = members->count; i--;) {
      bool found;
      TRY(teach(&teacher, i, bound, &found));
      if (!found) continue;
      write_lesson(&teacher, targets[i]);
      targets[i] = targets[--members->count];
      bits_copy(rows_at(members, i), rows_at(members, members->count), members->words);
    }
  }
  return DIMSAT_OK;
}
