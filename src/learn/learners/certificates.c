/* Two learners that look for a point on which the majority vote is wrong, since that halves the
 * version space (Hellerstein, Pillaipakkamnatt, Raghavan and Wilkins).
 *
 * `certificates` asks the majority if it is in H. Otherwise it asks about the points of a narrowest
 * certificate in the majority, one of which must be wrong. `teaching` has no equivalence queries,
 * so where the majority is a target it asks about a teaching set of that target.
 *
 * Both kinds of set only have to refute the targets that are left, so they are no wider than those
 * of the whole class. The plan is the part of the set that is still to be asked. */
#include "base/text.h"
#include "class/boolean.h"
#include "input/points.h"
#include "learn/learners/learner.h"
#include "search/hitting.h"

#include <stdlib.h>

typedef struct {
  const Class *cls;
  RowSet hypotheses;
  HittingSolver *hitting;
  Word *points; /* scratch */
} CertificateLearner;

static Status open_certificates(LearningContext *context, void **state) {
  Arena *arena = context->arena;
  const Class *cls = context->cls;
  CertificateLearner *learner = NEW(arena, CertificateLearner, 1);
  Word *points = NEW(arena, Word, cls->words);
  if (!learner || !points) return DIMSAT_NO_MEMORY;
  *learner = (CertificateLearner){.cls = cls, .points = points};
  *state = learner;
  TRY(rowset_over(arena, &cls->hypotheses, &learner->hypotheses));
  return hitting_new(arena, cls->points, &learner->hitting);
}

static bool contradict(Sample a, Sample b, size_t words) {
  for (size_t w = 0; w < words; w++)
    if ((a.labels[w] ^ b.labels[w]) & a.support[w] & b.support[w]) return true;
  return false;
}

/* Drops the points whose labels are known by now, and all of them once one has proved wrong.
 * Returns whether any is left. */
static bool update_plan(Sample plan, Sample known, size_t words) {
  if (contradict(plan, known, words)) bits_clear(plan.support, words);
  for (size_t w = 0; w < words; w++) {
    plan.support[w] &= ~known.support[w];
    plan.labels[w] &= plan.support[w];
  }
  return bits_any(plan.support, words);
}

/* Plans the fewest examples of the majority that refute every other target that is left. */
static Status make_plan(CertificateLearner *learner, const VotingSpace *space, const Word *majority,
                        Sample plan) {
  const Class *cls = learner->cls;
  Word *points = learner->points;
  hitting_clear(learner->hitting);
  FOR_EACH_BIT (member, space->members, space->columns->words) {
    const Word *row = rows_at(&cls->targets, member);
    for (size_t w = 0; w < cls->words; w++) points[w] = row[w] ^ majority[w];
    if (bits_any(points, cls->words)) TRY(hitting_add(learner->hitting, points));
  }
  size_t breadth;
  TRY(hitting_smallest(learner->hitting, 0, points, &breadth));
  sample_from_row(plan, majority, points, cls->words);
  return DIMSAT_OK;
}

/* A new plan is empty only if the majority is the one target left. */
static void ask_planned_point(const Class *cls, LearnerChoice *choice) {
  choice->point = bits_next(choice->plan.support, cls->words, 0);
  choice->kind = choice->point == NONE ? QUERY_NONE : QUERY_MEMBERSHIP;
}

static bool is_hypothesis(const CertificateLearner *learner, const Word *row) {
  return learner->cls->all_hypotheses || rowset_find(&learner->hypotheses, row) != NONE;
}

static Status ask_certificates(void *state, const VotingSpace *space, LearnerChoice *choice) {
  CertificateLearner *learner = state;
  if (!update_plan(choice->plan, space->known, learner->cls->words)) {
    majority_vote(space, choice->hypothesis);
    if (is_hypothesis(learner, choice->hypothesis)) return DIMSAT_OK;
    TRY(make_plan(learner, space, choice->hypothesis, choice->plan));
  }
  ask_planned_point(learner->cls, choice);
  return DIMSAT_OK;
}

const Learner CERTIFICATES_LEARNER = {.name = "certificates",
                                      .model = MODEL_EQMQ,
                                      .guarantee = GUARANTEE_OF_MODEL,
                                      .open = open_certificates,
                                      .ask = ask_certificates};

/* ---- With membership queries alone */

/* Whether the name is the point's number in binary, with so many digits. */
static bool is_word_of(const char *name, size_t point, size_t variables) {
  if (strlen(name) != variables || strspn(name, "01") != variables) return false;
  return strtoul(name, NULL, 2) == point;
}

static bool is_on_grid(const Class *cls, size_t point) {
  return cls->n > 0 && strcmp(cls->point_names[point], grid_name((size_t)cls->n, point).text) == 0;
}

/* The rows are truth tables on n variables if the 2^n points are the words in order, or a grid, or
 * have no names. Returns n, or else 0. */
static size_t count_variables(const Class *cls) {
  size_t variables = word_first(cls->points);
  if (cls->points != word_bit(variables)) return 0;
  for (size_t x = 0; cls->point_names && x < cls->points; x++)
    if (!is_word_of(cls->point_names[x], x, variables) && !is_on_grid(cls, x)) return 0;
  return variables;
}

static Status require_projection_closed(LearningContext *context) {
  Class functions = *context->cls;
  functions.variables = count_variables(&functions);
  if (!functions.variables)
    return run_fail(
        context->run, DIMSAT_INVALID,
        "the learner teaching needs a projection-closed class of Boolean functions, but "
        "the points are not the words of one length in order");
  Projection escape;
  TRY(class_escaping_projection(context->run, &functions, &escape));
  if (escape.target == NONE) return DIMSAT_OK;
  const char *name = class_concept_name(context->arena, &functions, escape.target);
  if (!name) return DIMSAT_NO_MEMORY;
  return run_fail(context->run, DIMSAT_INVALID,
                  "the learner teaching needs a projection-closed class, but the target %s with "
                  "x%zu set to %d is no target",
                  excerpt(name).text, escape.variable + 1, escape.value);
}

static Status open_teaching(LearningContext *context, void **state) {
  TRY(require_projection_closed(context));
  return open_certificates(context, state);
}

static Status ask_teaching(void *state, const VotingSpace *space, LearnerChoice *choice) {
  CertificateLearner *learner = state;
  if (!update_plan(choice->plan, space->known, learner->cls->words)) {
    majority_vote(space, choice->hypothesis);
    TRY(make_plan(learner, space, choice->hypothesis, choice->plan));
  }
  ask_planned_point(learner->cls, choice);
  return DIMSAT_OK;
}

const Learner TEACHING_LEARNER = {.name = "teaching",
                                  .model = MODEL_MQ,
                                  .guarantee = GUARANTEE_BY_TD,
                                  .open = open_teaching,
                                  .ask = ask_teaching};
