/* What the two searches for the best learner share. Both work with losses, the chances of no "yes",
 * and try every hypothesis, since one that contradicts a counterexample can be the best. */
#ifndef DIMSAT_LEARN_CONTEST_H
#define DIMSAT_LEARN_CONTEST_H

#include "learn/learner.h"
#include "measures/queries/game.h"

typedef struct {
  const Class *cls;
  bool adversary;      /* the teacher of D-samples, in place of a D-teacher */
  Scenarios scenarios; /* without those that no answer tells from an earlier one; with priors */
  Rows hypotheses;     /* without those that act like an earlier one */
  Game *game;
  Word *targets; /* scratch */
} Contest;

Status contest_open(Arena *arena, const Classroom *room, bool adversary, Contest *out);

/* The scenarios that agree with the answers so far, in order. */
typedef struct {
  size_t *at, count;
} Alive;

Status contest_everyone(Arena *arena, const Contest *contest, Alive *out);
/* Whether the queries are enough for their targets even against the worst teacher, so that there is
 * no loss. */
Status contest_is_won(const Contest *contest, Alive alive, size_t queries, bool *won);
/* Whether the scenario says "yes" to the hypothesis. */
bool contest_accepts(const Contest *contest, size_t scenario, const Word *hypothesis);

/* Those that can give one answer. */
typedef struct {
  Alive alive;
  size_t *places;     /* of each among those before the answer */
  Fractions *chances; /* of the answer, in each; NULL if an adversary picks it */
} Reply;

typedef VECTOR(Reply) Replies;

/* The answers other than "yes" to a hypothesis or, if that is NULL, a random example. */
Status contest_replies(Arena *arena, const Contest *contest, Alive alive, const Word *hypothesis,
                       Replies *out);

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
