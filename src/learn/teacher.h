/* Teachers, and a run of a strategy against one. To add a teacher, define it and list it in
 * teacher.c. */
#ifndef DIMSAT_LEARN_TEACHER_H
#define DIMSAT_LEARN_TEACHER_H

#include "learn/strategy.h"

typedef struct {
  Query query;
  Example answer;
  size_t left; /* the targets that agree with the answers so far; a "yes" removes none */
} Turn;

typedef struct {
  Strategy *strategy;
  State state;
  VECTOR(Turn) turns;
  size_t queries;
  const Scenario *scenario; /* if the teacher is bound to one */
  Status cut_short;         /* why the teacher's search for a longer run stopped, if it did */
  size_t target;            /* NONE until the run is over */
} Play;

typedef struct {
  const char *name;
  /* `self` lives in the classroom's arena. */
  Status (*open)(Play *play, void **self);
  /* The answer must leave a target. */
  Status (*answer)(void *self, Play *play, const Query *query, Example *answer);
} Teacher;

extern const Teacher WORST, TARGET, SAMPLE, FINGERPRINT, DISTRIBUTION;
/* Ended by NULL. */
extern const Teacher *const TEACHERS[];

/* Runs until the learner gets its "yes" or, without equivalence queries, knows the target. The
 * strategy is not converted. `out` holds the turns so far if the run stops early. */
Status play_run(Strategy *strategy, const Teacher *teacher, Play *out);

#endif
