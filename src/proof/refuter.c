/* Conflict-driven learning with two watched examples and a move-to-front queue. It never restarts:
 * the search for `cdim` must pass every hypothesis, and would meet the same ones again. */
#include "proof/refuter_state.h"

#include <stdlib.h>

enum { FIRST_SWEEP = 2000, ALWAYS_KEPT = 3 };
#define UNWRITTEN UINT32_MAX

/* ---- Writing */

uint32_t refuter_take_slot(Refuter *r) {
  return r->free_slots.count ? r->free_slots.at[--r->free_slots.count] : r->slots++;
}

static int by_value(const void *a, const void *b) {
  return (*(const Example *)a > *(const Example *)b) - (*(const Example *)a < *(const Example *)b);
}

/* An axiom is written when it is first used. */
static uint32_t slot_of(Refuter *r, Nogood *nogood) {
  nogood->used = true;
  if (nogood->slot != UNWRITTEN || !r->write) return nogood->slot;
  memcpy(r->sorted, nogood->at, nogood->size * sizeof(Example));
  qsort(r->sorted, nogood->size, sizeof(Example), by_value);
  write_step(r->prover, 'a');
  write_number(r->prover, nogood->slot = refuter_take_slot(r), ' ');
  write_list(r->prover, r->sorted, nogood->size, '\n');
  return nogood->slot;
}

uint32_t refuter_derive(Refuter *r, const Example *examples, size_t size, const uint32_t *hints,
                        size_t hint_count) {
  if (!r->write) return UNWRITTEN;
  uint32_t slot = refuter_take_slot(r);
  write_step(r->prover, 'd');
  write_number(r->prover, slot, ' ');
  write_list(r->prover, examples, size, ' ');
  write_list(r->prover, hints, hint_count, '\n');
  return slot;
}

/* The checker remembers what holds at level 0, so that needs no hints. */
static void conclude(Refuter *r, Nogood *conflict) {
  refuter_derive(r, NULL, 0, (uint32_t[]){slot_of(r, conflict)}, 1);
  r->refuted = true;
}

/* ---- The trail */

void refuter_assign(Refuter *r, Example example, Nogood *reason) {
  if (!r->level)
    variable_of(r, example)->unit =
        refuter_derive(r, (Example[]){example ^ 1}, 1, (uint32_t[]){slot_of(r, reason)}, 1);
  variable_of(r, example)->reason = r->level ? reason : NULL;
  variable_of(r, example)->level = r->level;
  r->holds[example] = true;
  bit_put(r->labels, example_point(example), example_label(example));
  r->trail[r->assigned++] = example;
}

static void backtrack(Refuter *r, size_t level) {
  if (level >= r->level) return;
  while (r->assigned > r->level_starts[level + 1]) {
    Example example = r->trail[--r->assigned];
    r->holds[example] = false;
    if (variable_of(r, example)->stamp > r->variables[r->cursor].stamp)
      r->cursor = example_point(example);
  }
  r->stabilised = MIN(r->stabilised, level + 1);
  r->level = level, r->propagated = MIN(r->propagated, r->assigned);
}

static void decide(Refuter *r) {
  while (r->holds[2 * r->cursor] || r->holds[2 * r->cursor + 1])
    r->cursor = r->variables[r->cursor].earlier;
  r->level_starts[++r->level] = r->assigned;
  refuter_assign(r, example_of(r->cursor, bit_get(r->labels, r->cursor)), NULL);
}

/* Only for an assigned variable, so the cursor may stay with it. */
static void move_to_front(Refuter *r, size_t index) {
  Variable *variable = r->variables + index;
  if (index == r->last) return;
  if (index == r->cursor) r->cursor = variable->later;
  if (variable->earlier != NONE) r->variables[variable->earlier].later = variable->later;
  r->variables[variable->later].earlier = variable->earlier;
  r->variables[r->last].later = index;
  variable->earlier = r->last, variable->stamp = r->stamps++;
  r->last = index;
}

static Status watch(Refuter *r, Nogood *nogood, size_t which) {
  return PUSH(r->arena, r->watches[nogood->at[which]], (Watch){nogood, nogood->at[!which] ^ 1});
}

/* Visits the nogoods that watch an example which has come to hold. */
static Status visit(Refuter *r, Example example, Nogood **conflict) {
  Watches *list = r->watches + example;
  const bool *holds = r->holds;
  size_t kept = 0, count = list->count;
  for (size_t i = 0; i < count; i++) {
    Watch entry = list->at[kept++] = list->at[i];
    if (holds[entry.excuse] || *conflict) continue;
    Example *at = entry.nogood->at, other = at[0] ^ at[1] ^ example;
    list->at[kept - 1].excuse = other ^ 1;
    if (holds[other ^ 1]) continue;
    size_t spare = 2;
    while (spare < entry.nogood->size && holds[at[spare]]) spare++;
    if (spare < entry.nogood->size) {
      at[0] = other, at[1] = at[spare], at[spare] = example;
      TRY(watch(r, entry.nogood, 1));
      kept--;
    } else if (holds[other])
      *conflict = entry.nogood;
    else
      refuter_assign(r, other ^ 1, entry.nogood);
  }
  list->count = kept;
  return prover_spend(r->prover, count + 1);
}

/* ---- Adding and forgetting */

INLINE size_t lateness(const Refuter *r, Example example) {
  return r->holds[example] ? variable_of(r, example)->level : NONE;
}

/* Puts first the two examples that came to hold last, or not at all. */
Status refuter_nogood(Refuter *r, const Example *examples, size_t size, bool keep, Nogood **out) {
  Nogood *nogood = *out = arena_alloc(r->arena, 1, sizeof *nogood + size * sizeof *examples);
  if (!nogood) return DIMSAT_NO_MEMORY;
  nogood->size = (uint32_t)size, nogood->slot = UNWRITTEN, nogood->used = true;
  Example *at = memcpy(nogood->at, examples, size * sizeof *examples);
  for (size_t first = 0; first < 2; first++)
    for (size_t i = first + 1; i < size; i++) {
      Example old = at[first];
      if (lateness(r, at[i]) > lateness(r, old)) at[first] = at[i], at[i] = old;
    }
  r->added++;
  if (!keep && size > ALWAYS_KEPT) TRY(PUSH(r->arena, r->forgettable, nogood));
  for (size_t which = 0; which < 2 && size > 1; which++) TRY(watch(r, nogood, which));
  return DIMSAT_OK;
}

Status refuter_add(Refuter *r, const Example *examples, size_t count, bool keep) {
  if (r->refuted) return DIMSAT_OK;
  Nogood *nogood;
  TRY(refuter_nogood(r, examples, count, keep, &nogood));
  Example first = nogood->at[0];
  size_t level = count > 1 ? lateness(r, nogood->at[1]) : 0;
  bool avoided = r->holds[first ^ 1] && variable_of(r, first)->level <= level;
  if (level != NONE && !avoided) {
    backtrack(r, level ? level - 1 : 0); /* so that neither watched example holds, if possible */
    if (!level && r->holds[first])
      conclude(r, nogood);
    else if (!level)
      refuter_assign(r, first ^ 1, nogood);
  }
  return prover_spend(r->prover, count);
}

/* Forgets what has not been used since the last sweep, and is no reason now. */
static Status sweep(Refuter *r) {
  for (size_t i = 0; i < r->assigned; i++)
    if (variable_of(r, r->trail[i])->reason) variable_of(r, r->trail[i])->reason->used = true;
  for (size_t i = 0; i < r->forgettable.count; i++)
    r->forgettable.at[i]->dead = !r->forgettable.at[i]->used;
  size_t watches = 0, kept = 0;
  for (Watches *list = r->watches; list < r->watches + 2 * r->count; list++) {
    size_t count = list->count;
    list->count = 0;
    for (size_t i = 0; i < count; i++)
      if (!list->at[i].nogood->dead) list->at[list->count++] = list->at[i];
    watches += list->count;
  }
  for (size_t i = 0; i < r->forgettable.count; i++) {
    Nogood *nogood = r->forgettable.at[i];
    nogood->used = false;
    if (!nogood->dead) {
      r->forgettable.at[kept++] = nogood;
      continue;
    }
    if (nogood->slot != UNWRITTEN) TRY(PUSH(r->arena, r->free_slots, nogood->slot));
    arena_release(r->arena, nogood);
  }
  r->forgettable.count = kept;
  r->sweep_at = r->added + FIRST_SWEEP + watches / 8;
  return DIMSAT_OK;
}

/* ---- Learning */

/* Marks the examples of the first unique implication point's nogood, and those resolved away. */
static void mark_causes(Refuter *r, const Nogood *nogood) {
  for (size_t pending = 0, top = r->assigned;; pending--) {
    for (size_t i = 0; i < nogood->size; i++) {
      Variable *variable = variable_of(r, nogood->at[i]);
      if (variable->mark || !variable->level) continue;
      variable->mark = IN_NOGOOD;
      pending += variable->level == r->level;
    }
    while (!variable_of(r, r->trail[--top])->mark) continue;
    if (pending == 1) return;
    variable_of(r, r->trail[top])->mark = IMPLIED;
    nogood = variable_of(r, r->trail[top])->reason;
  }
}

static bool is_implied(const Refuter *r, const Variable *variable) {
  for (size_t i = 0; variable->reason && i < variable->reason->size; i++) {
    const Variable *cause = variable_of(r, variable->reason->at[i]);
    if (cause != variable && cause->level && !cause->mark) return false;
  }
  return variable->reason;
}

/* Collects the marked examples that the others do not imply. */
static size_t minimise(Refuter *r) {
  size_t size = 0;
  for (size_t i = r->level_starts[1]; i < r->assigned; i++) {
    Variable *variable = variable_of(r, r->trail[i]);
    if (variable->mark) move_to_front(r, example_point(r->trail[i]));
    if (variable->level < r->level && is_implied(r, variable)) variable->mark = IMPLIED;
    if (variable->mark == IN_NOGOOD) r->learnt[size++] = r->trail[i];
  }
  return size;
}

static uint32_t use_as_hint(Refuter *r, Nogood *nogood) {
  for (size_t i = 0; i < nogood->size; i++) variable_of(r, nogood->at[i])->needed = true;
  return slot_of(r, nogood);
}

const uint32_t *refuter_hints(Refuter *r, Nogood *conflict, size_t *count) {
  uint32_t *end = r->hints + r->count + 1, *hints = end;
  *--hints = use_as_hint(r, conflict);
  for (size_t i = r->assigned; i-- > r->level_starts[1];) {
    Variable *variable = variable_of(r, r->trail[i]);
    if (variable->needed && variable->mark == IMPLIED) *--hints = use_as_hint(r, variable->reason);
    variable->mark = UNMARKED, variable->needed = false;
  }
  *count = (size_t)(end - hints);
  return hints;
}

static Status learn(Refuter *r, Nogood *conflict) {
  mark_causes(r, conflict);
  size_t size = minimise(r), hint_count;
  const uint32_t *hints = refuter_hints(r, conflict, &hint_count);
  Nogood *nogood;
  TRY(refuter_nogood(r, r->learnt, size, false, &nogood));
  nogood->slot = refuter_derive(r, r->learnt, size, hints, hint_count);
  TRY(prover_spend(r->prover, r->assigned));
  backtrack(r, size > 1 ? lateness(r, nogood->at[1]) : 0);
  refuter_assign(r, nogood->at[0] ^ 1, nogood);
  return r->added < r->sweep_at ? DIMSAT_OK : sweep(r);
}

static Status refuter_open(Refuter *r, const Group *group) {
  Arena *arena = r->arena;
  size_t count = r->count;
  if (!(r->variables = NEW(arena, Variable, count)) || !(r->holds = NEW(arena, bool, 2 * count)) ||
      !(r->labels = NEW(arena, Word, words_for(count))) ||
      !(r->watches = NEW(arena, Watches, 2 * count)) || !(r->trail = NEW(arena, Example, count)) ||
      !(r->level_starts = NEW(arena, size_t, count + 1)) ||
      !(r->learnt = NEW(arena, Example, count)) || !(r->sorted = NEW(arena, Example, count)) ||
      !(r->hints = NEW(arena, uint32_t, count + 1)))
    return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++)
    r->variables[i] = (Variable){.earlier = i ? i - 1 : NONE, .later = i + 1, .stamp = r->stamps++};
  r->last = r->cursor = count - 1;
  return refuter_open_group(r, group);
}

Status refute(Prover *prover, const RefuterProblem *problem, const Word **found) {
  size_t variables = problem->variables;
  Refuter r = {.prover = prover,
               .arena = prover->arena,
               .count = variables,
               .write = problem->write,
               .sweep_at = FIRST_SWEEP};
  TRY(refuter_open(&r, problem->group));
  Word *labelling = NEW(r.arena, Word, words_for(variables));
  if (!labelling) return DIMSAT_NO_MEMORY;
  for (*found = NULL; !r.refuted && !*found;) {
    Nogood *conflict = NULL;
    while (!conflict && r.propagated < r.assigned)
      TRY(visit(&r, r.trail[r.propagated++], &conflict));
    if (!conflict) TRY(refuter_complete_orbit(&r, &conflict));
    if (!conflict && r.propagated < r.assigned) continue;
    if (conflict && !r.level)
      conclude(&r, conflict);
    else if (conflict)
      TRY(learn(&r, conflict));
    else if (r.assigned < variables)
      decide(&r);
    else {
      size_t before = r.added;
      bits_copy(labelling, r.labels, words_for(variables));
      TRY(problem->judge(problem->context, &r, labelling));
      if (r.added == before) *found = labelling;
    }
  }
  return DIMSAT_OK;
}
