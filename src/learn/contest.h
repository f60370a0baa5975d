/* What the two searches for the best learner share. Both work with losses, the chances of no "yes",
 * and try every hypothesis, since one that contradicts a counterexample can be the best. */
#ifndef DIMSAT_LEARN_CONTEST_H
#define DIMSAT_LEARN_CONTEST_H

#include "learn/learner.h"

typedef struct {
  const Class *cls;
  bool adversary;      /* the teacher of D-samples, in place of a D-teacher */
  Scenarios scenarios; /* without those that no answer tells from an earlier one; with priors */
  Rows hypotheses;     /* without those that act like an earlier one */
  Word *marks;         /* scratch: a set of targets */
} Contest;

Status contest_open(Classroom *room, bool adversary, Contest *out);

/* The scenarios that agree with the answers so far, in order. */
typedef struct {
  size_t *at, count;
} Alive;

Status contest_everyone(Arena *arena, const Contest *contest, Alive *out);
/* Whether there are queries enough to try each of their targets. */
bool contest_is_won(const Contest *contest, Alive alive, size_t queries);
/* Whether the scenario says "yes" to the hypothesis. */
bool contest_accepts(const Contest *contest, size_t scenario, const Word *hypothesis);

/* Those that can give one answer. */
typedef struct {
  Alive alive;
  size_t *places;     /* of each among those before the answer */
  Fractions *chances; /* of the answer, in each; NULL if an adversary picks it */
} Outcome;

typedef VECTOR(Outcome) Outcomes;

/* The answers other than "yes" to a hypothesis or, if that is NULL, a random example. */
Status contest_outcomes(Arena *arena, const Contest *contest, Alive alive, const Word *hypothesis,
                        Outcomes *out);

/* ---- The searches. Each keeps what it has solved, and lives as long as its arena. */

typedef struct Pareto Pareto;
Status pareto_new(Arena *arena, const Contest *contest, Pareto **out);
/* The least loss of a deterministic learner, in its worst scenario or else on `average`. */
Status pareto_loss(Pareto *pareto, size_t examples, size_t queries, bool average, mpq_ptr loss);

typedef struct Bayes Bayes;
Status bayes_new(Arena *arena, const Contest *contest, Bayes **out);
/* The same on average, and much sooner, but for D-teachers only. */
Status bayes_loss(Bayes *bayes, size_t queries, mpq_ptr loss);

#endif
