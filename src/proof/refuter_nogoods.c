/* Storing, propagating and forgetting nogoods.
 *
 * A nogood implies nothing while two of its examples do not hold. So it is visited only when one of
 * two watched examples comes to hold, and then watches another if it can (Moskewicz and others). */
#include "proof/refuter_state.h"

#include "base/tuning/proof.h"

static void swap_examples(Example *a, Example *b) {
  Example old = *a;
  *a = *b;
  *b = old;
}

/* `which` is 0 or 1. The other watched example gives the blocking literal. */
static Status watch(Refuter *refuter, Nogood *nogood, size_t which) {
  NogoodWatch entry = {.nogood = nogood, .blocking_literal = nogood->at[1 - which] ^ 1};
  return PUSH(refuter->arena, refuter->watches[nogood->at[which]], entry);
}

Status refuter_store(Refuter *refuter, const Example *examples, size_t size, bool keep,
                     Nogood **out) {
  assert(size > 0);
  Nogood *nogood = arena_alloc(refuter->arena, 1, sizeof *nogood + size * sizeof *examples);
  if (!nogood) return DIMSAT_NO_MEMORY;
  *out = nogood;
  nogood->size = (uint32_t)size;
  nogood->slot = UNWRITTEN;
  nogood->used = true;
  Example *at = nogood->at;
  memcpy(at, examples, size * sizeof *examples);
  for (size_t watched = 0; watched < 2; watched++)
    for (size_t i = watched + 1; i < size; i++)
      if (holding_level(refuter, at[i]) > holding_level(refuter, at[watched]))
        swap_examples(&at[watched], &at[i]);

  refuter->added++;
  if (!keep && size > REFUTER_ALWAYS_KEPT_SIZE)
    TRY(PUSH(refuter->arena, refuter->forgettable, nogood));
  if (size == 1) return DIMSAT_OK;
  TRY(watch(refuter, nogood, 0));
  return watch(refuter, nogood, 1);
}

/* A nogood of one example is not watched, so what it says must hold from level 0 on. */
static void impose_unit(Refuter *refuter, Nogood *nogood) {
  Example example = nogood->at[0];
  if (holding_level(refuter, example ^ 1) == 0) return;
  refuter_backtrack(refuter, 0);
  if (refuter->holds[example])
    refuter_conclude(refuter, nogood);
  else
    refuter_assign(refuter, example ^ 1, nogood);
}

Status refuter_add(Refuter *refuter, const Example *examples, size_t count, bool keep) {
  if (refuter->refuted) return DIMSAT_OK;
  Nogood *nogood;
  TRY(refuter_store(refuter, examples, count, keep, &nogood));
  /* The level since which all its examples but the first hold, or NONE. */
  size_t level = count > 1 ? holding_level(refuter, nogood->at[1]) : 0;
  if (level == 0) {
    impose_unit(refuter, nogood);
  } else if (level != NONE) {
    /* Unless it was avoided by then, go back to where neither watched example holds. */
    bool avoided = holding_level(refuter, nogood->at[0] ^ 1) <= level;
    if (!avoided) refuter_backtrack(refuter, level - 1);
  }
  return prover_spend(refuter->prover, count);
}

/* The place of an unwatched example that does not hold, or NONE. */
INLINE size_t find_replacement(const bool *holds, const Nogood *nogood) {
  for (size_t i = 2; i < nogood->size; i++)
    if (!holds[nogood->at[i]]) return i;
  return NONE;
}

/* Visits the nogoods that watch an example which has come to hold. */
static Status visit_watches(Refuter *refuter, Example example, Nogood **conflict) {
  NogoodWatches *list = &refuter->watches[example];
  const bool *holds = refuter->holds;
  size_t count = list->count;
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    NogoodWatch entry = list->at[i];
    list->at[kept++] = entry;
    if (holds[entry.blocking_literal] || *conflict) continue;

    Nogood *nogood = entry.nogood;
    ASSERT_HOT(nogood->at[0] == example || nogood->at[1] == example);
    Example other = nogood->at[0] ^ nogood->at[1] ^ example; /* the other watched one */
    list->at[kept - 1].blocking_literal = other ^ 1;
    if (holds[other ^ 1]) continue;

    size_t replacement = find_replacement(holds, nogood);
    if (replacement != NONE) {
      nogood->at[0] = other;
      nogood->at[1] = nogood->at[replacement];
      nogood->at[replacement] = example;
      TRY(watch(refuter, nogood, 1));
      kept--;
    } else if (holds[other]) {
      *conflict = nogood;
    } else {
      refuter_assign(refuter, other ^ 1, nogood);
    }
  }
  list->count = kept;
  return prover_spend(refuter->prover, count + 1);
}

Status refuter_propagate(Refuter *refuter, Nogood **conflict) {
  *conflict = NULL;
  while (!*conflict && refuter->propagated < refuter->assigned) {
    Example example = refuter->trail[refuter->propagated++];
    TRY(visit_watches(refuter, example, conflict));
  }
  return DIMSAT_OK;
}

/* Marks what has not been used since the last sweep, and is no reason now. */
static void mark_forgotten(Refuter *refuter) {
  for (size_t i = 0; i < refuter->assigned; i++) {
    Nogood *reason = variable_of(refuter, refuter->trail[i])->reason;
    if (reason) reason->used = true;
  }
  for (size_t i = 0; i < refuter->forgettable.count; i++) {
    Nogood *nogood = refuter->forgettable.at[i];
    nogood->forgotten = !nogood->used;
    nogood->used = false;
  }
}

/* Returns the number of watches that are left. */
static size_t unwatch_forgotten(Refuter *refuter) {
  size_t left = 0;
  for (Example e = 0; e < 2 * refuter->variable_count; e++) {
    NogoodWatches *list = &refuter->watches[e];
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
      if (!list->at[i].nogood->forgotten) list->at[kept++] = list->at[i];
    list->count = kept;
    left += kept;
  }
  return left;
}

static Status release_forgotten(Refuter *refuter) {
  size_t kept = 0;
  for (size_t i = 0; i < refuter->forgettable.count; i++) {
    Nogood *nogood = refuter->forgettable.at[i];
    if (!nogood->forgotten) {
      refuter->forgettable.at[kept++] = nogood;
      continue;
    }
    if (nogood->slot != UNWRITTEN) TRY(PUSH(refuter->arena, refuter->free_slots, nogood->slot));
    arena_release(refuter->arena, nogood);
  }
  refuter->forgettable.count = kept;
  return DIMSAT_OK;
}

Status refuter_sweep_if_due(Refuter *refuter) {
  if (refuter->added < refuter->next_sweep) return DIMSAT_OK;
  mark_forgotten(refuter);
  size_t watches = unwatch_forgotten(refuter);
  refuter->next_sweep =
      refuter->added + REFUTER_SWEEP_INTERVAL + watches / REFUTER_WATCHES_PER_NOGOOD;
  return release_forgotten(refuter);
}
