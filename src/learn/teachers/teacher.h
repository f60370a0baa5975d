/* Teachers, and the dialogue between a strategy and one of them. To add a teacher, define it and
 * list it in dialogue.c. */
#ifndef DIMSAT_LEARN_TEACHERS_TEACHER_H
#define DIMSAT_LEARN_TEACHERS_TEACHER_H

#include "learn/strategy.h"

typedef struct {
  Query query;
  Example answer;
  size_t left; /* the targets that agree with the answers so far; a "yes" removes none */
} QueryExchange;

typedef struct {
  Strategy *strategy;
  StrategyState state;
  VECTOR(QueryExchange) transcript;
  size_t queries;           /* the exchanges that are no random examples */
  const Scenario *scenario; /* if the teacher is bound to one */
  Status cut_short;         /* why the teacher's search for a longer run stopped, if it did */
  size_t target;            /* NONE until the dialogue is over */
} Dialogue;

typedef struct {
  const char *name;
  bool picks_target; /* as it goes, so it cannot be given one */
  /* `state` lives in the context's arena. */
  Status (*open)(Dialogue *dialogue, void **state);
  /* The answer must leave a target. */
  Status (*answer)(void *state, Dialogue *dialogue, const Query *query, Example *answer);
} Teacher;

extern const Teacher WORST_TEACHER, TARGET_TEACHER, SAMPLE_TEACHER, FINGERPRINT_TEACHER,
    DISTRIBUTION_TEACHER;
/* Ended by NULL. */
extern const Teacher *const TEACHERS[];

/* Runs until the learner gets its "yes" or, without equivalence queries, knows the target. The
 * strategy is not converted. `out` holds the transcript so far if the run stops early. */
Status dialogue_run(Strategy *strategy, const Teacher *teacher, Dialogue *out);

/* Theorem 8: a scenario in which a D-teacher repeats a finished dialogue of equivalence queries
 * with a chance above `delta`. */
Status dialogue_as_scenario(const Dialogue *dialogue, mpq_srcptr delta, Scenario *out);

#endif
