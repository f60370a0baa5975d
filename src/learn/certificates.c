/* Two learners that look for a point on which the majority vote is wrong, since that halves the
 * version space (Hellerstein, Pillaipakkamnatt, Raghavan and Wilkins).
 *
 * `certificates` asks the majority if it is in H. Otherwise it asks about the points of a narrowest
 * certificate in the majority, one of which must be wrong. `teaching` has no equivalence queries,
 * so where the majority is a target it asks about a teaching set of that target.
 *
 * Both kinds of set only have to refute the targets that are left, so they are no wider than those
 * of the whole class. The plan is the part of the set that is still to be asked. */
#include "base/names.h"
#include "class/boolean.h"
#include "learn/learner.h"
#include "search/hitting.h"

#include <stdlib.h>

typedef struct {
  const Class *cls;
  RowSet hypotheses;
  HittingSolver *hitting;
  Word *scratch;
} Prober;

static Status open_prober(Classroom *room, void **self) {
  Prober *prober = *self = NEW(room->arena, Prober, 1);
  if (!prober) return DIMSAT_NO_MEMORY;
  prober->cls = room->cls;
  prober->scratch = NEW(room->arena, Word, room->cls->words);
  if (!prober->scratch) return DIMSAT_NO_MEMORY;
  TRY(rowset_over(room->arena, &room->cls->hypotheses, &prober->hypotheses));
  return hitting_new(room->arena, room->cls->points, &prober->hitting);
}

/* Drops the points whose labels are known by now, and all of them once one has proved wrong. */
static bool plan_goes_on(Sample plan, Sample known, size_t words) {
  bool refuted = false;
  for (size_t w = 0; w < words; w++)
    refuted |= ((plan.labels[w] ^ known.labels[w]) & plan.support[w] & known.support[w]) != 0;
  for (size_t w = 0; w < words; w++) {
    plan.support[w] &= refuted ? 0 : ~known.support[w];
    plan.labels[w] &= plan.support[w];
  }
  return bits_any(plan.support, words);
}

/* Plans the fewest examples of the majority that refute every other target that is left. */
static Status plan_round(Prober *prober, const Space *space, const Word *majority, Sample plan) {
  const Class *cls = prober->cls;
  hitting_clear(prober->hitting);
  FOR_EACH_BIT (member, space->members, space->columns->words) {
    const Word *row = rows_at(&cls->targets, member);
    for (size_t w = 0; w < cls->words; w++) prober->scratch[w] = row[w] ^ majority[w];
    if (bits_any(prober->scratch, cls->words)) TRY(hitting_add(prober->hitting, prober->scratch));
  }
  size_t breadth;
  TRY(hitting_smallest(prober->hitting, 0, prober->scratch, &breadth));
  sample_from_row(plan, majority, prober->scratch, cls->words);
  return DIMSAT_OK;
}

static Status probe(Prober *prober, const Space *space, Sample plan, bool equivalence,
                    Query *query) {
  const Class *cls = prober->cls;
  if (!plan_goes_on(plan, space->known, cls->words)) {
    space_majority(space, query->row);
    if (equivalence &&
        (cls->all_hypotheses || rowset_find(&prober->hypotheses, query->row) != NONE))
      return DIMSAT_OK;
    TRY(plan_round(prober, space, query->row, plan));
  }
  query->point = bits_next(plan.support, cls->words, 0);
  query->kind = query->point == NONE ? QUERY_NONE : QUERY_MEMBERSHIP;
  return DIMSAT_OK;
}

static Status ask_certificates(void *self, const Space *space, Sample plan, Query *query) {
  return probe(self, space, plan, true, query);
}

/* A file's rows are truth tables if its 2^n points are the words in order, or have no names. */
static size_t count_variables(const Class *cls) {
  size_t variables = word_first(cls->points);
  if (cls->points != word_bit(variables)) return 0;
  for (size_t x = 0; cls->point_names && x < cls->points; x++) {
    const char *name = cls->point_names[x];
    if (strlen(name) != variables || name[strspn(name, "01")] || strtoul(name, NULL, 2) != x)
      return 0;
  }
  return variables;
}

static Status open_teaching(Classroom *room, void **self) {
  Class functions = *room->cls, *cls = &functions;
  cls->variables = count_variables(cls);
  Projection escape;
  if (!cls->variables)
    return run_fail(
        room->run, DIMSAT_INVALID,
        "the learner teaching needs a projection-closed class of Boolean functions, but "
        "the points are not the words of one length in order");
  TRY(class_escaping_projection(room->run, cls, &escape));
  if (escape.target != NONE) {
    const char *name = class_concept_name(room->arena, cls, escape.target);
    if (!name) return DIMSAT_NO_MEMORY;
    return run_fail(room->run, DIMSAT_INVALID,
                    "the learner teaching needs a projection-closed class, but the target %s with "
                    "x%zu set to %d is no target",
                    excerpt(name).text, escape.variable + 1, escape.value);
  }
  return open_prober(room, self);
}

static Status ask_teaching(void *self, const Space *space, Sample plan, Query *query) {
  return probe(self, space, plan, false, query);
}

const Learner CERTIFICATES = {"certificates", MODEL_EQMQ, false, open_prober, ask_certificates};
const Learner TEACHING = {"teaching", MODEL_MQ, false, open_teaching, ask_teaching};
