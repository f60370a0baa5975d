/* The questions that `ask` answers and `cnf` writes as formulas. A few are about samples and
 * spheres, and every measure gives two more: is it at least k, and is it at most k? */
#ifndef DIMSAT_COMMANDS_ASK_QUESTION_H
#define DIMSAT_COMMANDS_ASK_QUESTION_H

#include "commands/ask/method.h"

typedef struct {
  const char *name;
  DimsatBoundKind bound_kind;
  bool has_sample, has_target;
  /* What each answer says. A bound goes at the end; without `no`, the question is for a value. */
  const char *yes, *no;
  const AskMethod *listed;
  const AskMethod *symbolic; /* may be NULL */
  const Measure *measure;    /* for a bound on one */
} AskQuestion;

/* Refuses a name that is unknown, or options that do not go with it. */
Status question_find(Arena *arena, const DimsatQuestion *asked, AskQuestion *out);

static inline bool question_is_for_value(const AskQuestion *question) { return !question->no; }

#endif
