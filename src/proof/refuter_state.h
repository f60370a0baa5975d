/* What refuter.c shares with refuter_orbits.c. */
#ifndef DIMSAT_PROOF_REFUTER_STATE_H
#define DIMSAT_PROOF_REFUTER_STATE_H

#include "proof/refuter.h"

typedef struct {
  uint32_t size, slot;
  bool used, dead;
  Example at[]; /* the first two are watched */
} Nogood;

typedef struct {
  Nogood *nogood;
  Example excuse; /* while this holds, the nogood is avoided */
} Watch;
typedef VECTOR(Watch) Watches;

typedef enum { UNMARKED, IN_NOGOOD, IMPLIED } Mark;
typedef struct {
  Nogood *reason;
  size_t level;
  size_t earlier, later, stamp; /* in the queue */
  uint32_t unit;                /* at level 0, the slot of the nogood that says so */
  Mark mark;
  bool needed;
} Variable;

typedef struct Stabiliser Stabiliser;

struct Refuter {
  Prover *prover;
  Arena *arena;
  size_t count;
  bool write, refuted;
  Variable *variables;
  bool *holds;      /* by example */
  Word *labels;     /* the last that each variable had */
  Watches *watches; /* by example */
  Example *trail;
  size_t assigned, propagated, level, *level_starts;
  size_t last, cursor, stamps; /* no unassigned variable is later than `cursor` */
  VECTOR(Nogood *) forgettable;
  size_t added, sweep_at;
  VECTOR(uint32_t) free_slots;
  uint32_t slots;
  Example *learnt, *sorted;
  uint32_t *hints;
  Stabiliser *stabilisers; /* by level */
  size_t stabilised;       /* the levels whose stabiliser is up to date */
};

INLINE Variable *variable_of(const Refuter *r, Example example) {
  return r->variables + example_point(example);
}

/* ---- refuter.c */

uint32_t refuter_take_slot(Refuter *r);
/* Writes a derived nogood, and returns its slot. */
uint32_t refuter_derive(Refuter *r, const Example *examples, size_t size, const uint32_t *hints,
                        size_t hint_count);
/* `reason` is NULL for a decision. */
void refuter_assign(Refuter *r, Example example, Nogood *reason);
Status refuter_nogood(Refuter *r, const Example *examples, size_t size, bool keep, Nogood **out);
/* The reasons of the variables marked IMPLIED that lead to the conflict. Clears the marks. */
const uint32_t *refuter_hints(Refuter *r, Nogood *conflict, size_t *count);

/* ---- refuter_orbits.c */

Status refuter_open_group(Refuter *r, const Group *group);
/* Completes one orbit that holds only in part, if there is one, or finds a conflict in trying. */
Status refuter_complete_orbit(Refuter *r, Nogood **conflict);

#endif
