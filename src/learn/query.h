/* What passes between a learner and a teacher. An answer is an example, or "yes". */
#ifndef DIMSAT_LEARN_QUERY_H
#define DIMSAT_LEARN_QUERY_H

#include "learn/scenario.h"
#include "learn/space.h"

typedef enum {
  QUERY_EQUIVALENCE,
  QUERY_MEMBERSHIP,
  QUERY_EXAMPLE, /* for a random example; it is not counted */
  QUERY_NONE     /* a learner without equivalence queries knows the target */
} QueryKind;

typedef struct {
  QueryKind kind;
  size_t point; /* of a membership query */
  Word *row;    /* of an equivalence query */
} Query;

#define ANSWER_YES UINT32_MAX

/* A set of answers. Empty stands for "yes". */
typedef struct {
  Example *at;
  size_t count;
} Answers;

/* Room for the answers to any query. */
Status answers_new(Arena *arena, size_t points, Answers *out);
/* The answers other than "yes" that an adversary has: those that leave a target or, if a scenario
 * is given, those that are true in it. Then a counterexample may have weight 0, but only if another
 * has not. */
void answers_of_adversary(const Class *cls, const Space *space, const Scenario *scenario,
                          const Query *query, Answers *out);
/* The points that a D-teacher draws its answer from. False if there are none, which means "yes".
 * Not for membership queries. */
bool query_drawable(const Class *cls, const Scenario *scenario, const Query *query, Word *points);
/* A D-teacher's answer to any query. `scratch` has room for a row. */
Example query_draw(const Class *cls, const Scenario *scenario, const Query *query, Random *random,
                   Word *scratch);

INLINE Example scenario_example(const Class *cls, const Scenario *scenario, size_t point) {
  return example_of(point, bit_get(rows_at(&cls->targets, scenario->target), point));
}

#endif
