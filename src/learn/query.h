/* What passes between a learner and a teacher. An answer is an example, or "yes". */
#ifndef DIMSAT_LEARN_QUERY_H
#define DIMSAT_LEARN_QUERY_H

#include "learn/scenario.h"
#include "learn/voting_space.h"

typedef enum {
  QUERY_EQUIVALENCE,
  QUERY_MEMBERSHIP,
  QUERY_EXAMPLE, /* for a random example; it is not counted */
  QUERY_NONE     /* a learner without equivalence queries knows the target */
} QueryKind;

typedef struct {
  QueryKind kind;
  size_t point;           /* of a membership query */
  const Word *hypothesis; /* of an equivalence query */
} Query;

/* In place of an example. */
#define TEACHER_YES UINT32_MAX

/* The answers other than "yes" among which an adversary may choose. If none, it must say "yes". */
typedef struct {
  Example *at;
  size_t count;
} AnswerChoices;

/* Room for the answers to any query. */
Status answer_choices_new(Arena *arena, size_t points, AnswerChoices *out);
/* The answers that leave a target or, if a scenario is given, those that are true in it. Then a
 * counterexample may have weight 0, but only if another has not. */
void adversary_choices(const Class *cls, const VotingSpace *space, const Scenario *scenario,
                       const Query *query, AnswerChoices *out);

/* The points that a D-teacher draws its answer from. False if there are none, which means "yes".
 * Not for membership queries. */
bool query_drawable(const Class *cls, const Scenario *scenario, const Query *query, Word *points);
/* A D-teacher's answer to any query. `scratch` has room for a row. */
Example query_draw(const Class *cls, const Scenario *scenario, const Query *query, Random *random,
                   Word *scratch);

#endif
