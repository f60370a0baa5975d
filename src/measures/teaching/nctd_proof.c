/* The evidence for nctd. Variable c * points + x says that x is in the set of target c. */
#include "measures/teaching/proofs.h"

#include "proof/refuter.h"

typedef struct {
  Prover *prover;
  size_t size;
  Rows sets;
  VECTOR(Example) axiom;
} Teachers;

static Status teachers_open(Prover *prover, size_t size, Teachers *teachers) {
  *teachers = (Teachers){.prover = prover, .size = size};
  return rows_new(prover->arena, prover->cls->points, prover->cls->targets.count, &teachers->sets);
}

static bool clash(const Teachers *teachers, size_t c, size_t d) {
  const Rows *targets = &teachers->prover->cls->targets, *sets = &teachers->sets;
  for (size_t w = 0; w < sets->words; w++)
    if ((rows_at(targets, c)[w] ^ rows_at(targets, d)[w]) &
        (rows_at(sets, c)[w] | rows_at(sets, d)[w]))
      return false;
  return true;
}

static Status forbid_clash(Teachers *teachers, Refuter *refuter, size_t c, size_t d) {
  const Class *cls = teachers->prover->cls;
  teachers->axiom.count = 0;
  for (size_t i = 0; i < 2; i++)
    for (size_t x = 0; x < cls->points; x++)
      if (bit_get(rows_at(&cls->targets, c), x) != bit_get(rows_at(&cls->targets, d), x))
        TRY(PUSH(teachers->prover->arena, teachers->axiom,
                 example_of((i ? d : c) * cls->points + x, 0)));
  return refuter_add(refuter, teachers->axiom.at, teachers->axiom.count, true);
}

static Status judge_teacher(void *context, Refuter *refuter, const Word *labelling) {
  Teachers *teachers = context;
  Rows *sets = &teachers->sets;
  for (size_t d = 0; d < sets->count; d++) {
    teachers->axiom.count = 0;
    for (size_t x = 0; x < sets->width; x++) {
      size_t variable = d * sets->width + x;
      bit_put(rows_at(sets, d), x, bit_get(labelling, variable));
      if (bit_get(labelling, variable))
        TRY(PUSH(teachers->prover->arena, teachers->axiom, example_of(variable, 1)));
    }
    if (teachers->axiom.count > teachers->size)
      TRY(refuter_add(refuter, teachers->axiom.at, teachers->size + 1, true));
    size_t c = 0;
    while (c < d && !clash(teachers, c, d)) c++;
    if (c < d) TRY(forbid_clash(teachers, refuter, c, d));
    TRY(prover_spend(teachers->prover, d + sets->width));
  }
  return DIMSAT_OK;
}

/* If there is a teacher, it is left in `sets`. */
static Status search_teacher(Teachers *teachers, bool write, bool *found) {
  *found = false;
  size_t variables = teachers->sets.count * teachers->sets.width;
  if (variables > INT32_MAX)
    return run_fail(teachers->prover->arena->run, DIMSAT_TOO_LARGE,
                    "a proof for nctd is limited to 2^31 labels (points times targets)");
  const Word *teacher;
  RefuterProblem problem = {
      .variables = variables, .judge = judge_teacher, .context = teachers, .write = write};
  TRY(refute(teachers->prover, &problem, &teacher));
  *found = teacher;
  return DIMSAT_OK;
}

static Status take_witness(Teachers *teachers, TeachingSets teaching_sets) {
  Prover *prover = teachers->prover;
  Rows *sets = &teachers->sets;
  for (size_t i = 0; i < teaching_sets.count; i++)
    bits_copy(rows_at(sets, teaching_sets.at[i].target), teaching_sets.at[i].sample.support,
              sets->words);
  for (size_t d = 0; d < sets->count; d++) {
    bool sound = bits_count(rows_at(sets, d), sets->words) <= teachers->size;
    for (size_t c = 0; c < d && sound; c++) sound = !clash(teachers, c, d);
    if (!sound) return prover_disagree(prover, "that the witness is no such teacher");
    TRY(prover_spend(prover, d));
  }
  return DIMSAT_OK;
}

Status prove_nctd_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  Teachers teachers;
  bool found = true;
  TRY(teachers_open(prover, bound, &teachers));
  TRY(result->witness.teaching_sets.count ? take_witness(&teachers, result->witness.teaching_sets)
                                          : search_teacher(&teachers, false, &found));
  if (!found) return prover_disagree(prover, "that there is no such teacher");
  for (size_t c = 0; c < teachers.sets.count; c++)
    write_set(prover, rows_at(&teachers.sets, c), teachers.sets.words);
  return DIMSAT_OK;
}

Status prove_nctd_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  (void)result;
  Teachers teachers;
  bool counted, found;
  TRY(prove_clash_by_counting(prover, bound - 1, &counted));
  if (counted) return DIMSAT_OK;
  TRY(teachers_open(prover, bound - 1, &teachers));
  TRY(search_teacher(&teachers, true, &found));
  return found ? prover_disagree(prover, "a teacher with fewer examples") : DIMSAT_OK;
}
