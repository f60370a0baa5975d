/* Refutations by unit propagation. A nogood is a set of examples that no counterexample has all of.
 * Each is an axiom, which the claim tests against the rows, or follows from earlier ones that the
 * step names, or is the image of an earlier one. The empty nogood says that there is no
 * counterexample. */
#include "check.h"

typedef struct {
  List *slots; /* a step overwrites one or adds one, so memory does not grow with the proof */
  size_t count, capacity;
  bool *holds; /* by example: every counterexample with the examples assumed has it too */
  List assumed, nogood, hints;
} Refutation;

static void assume(Checker *k, Refutation *r, size_t example) {
  if (!r->holds[example]) append(k, &r->assumed, example);
  r->holds[example] = true;
}

/* Whether all of the hint holds. If all but one example does, the opposite of that one follows. */
static bool propagate(Checker *k, Refutation *r, size_t slot) {
  const List *hint = r->slots + slot;
  size_t missing = 0, last = 0;
  for (size_t i = 0; i < hint->count; i++)
    if (!r->holds[hint->at[i]]) missing++, last = hint->at[i];
  REQUIRE(k, missing < 2, "nothing follows from nogood %zu", slot);
  if (missing) assume(k, r, last ^ 1);
  return !missing;
}

static void check_derivation(Checker *k, Refutation *r) {
  take_list(k, &r->hints, r->count);
  for (size_t i = 0; i < r->nogood.count; i++) assume(k, r, r->nogood.at[i]);
  size_t used = 0;
  while (used < r->hints.count && !propagate(k, r, r->hints.at[used])) used++;
  REQUIRE(k, used < r->hints.count, "the hints reach no contradiction");
  while (r->assumed.count) r->holds[r->assumed.at[--r->assumed.count]] = false;
}

static void take_image(Checker *k, Refutation *r, Symmetries *symmetries) {
  REQUIRE(k, symmetries, "this refutation allows no symmetry");
  size_t source = take_number(k, r->count);
  take_keyword(k, "s");
  const uint32_t *map = take_symmetry(k, symmetries);
  r->nogood.count = 0;
  for (size_t i = 0; i < r->slots[source].count; i++)
    append(k, &r->nogood, map[r->slots[source].at[i]]);
}

static void store(Checker *k, Refutation *r, size_t slot) {
  if (slot == r->count) {
    r->slots = enlarge(k, r->slots, &r->capacity, r->count + 1, sizeof *r->slots);
    r->slots[r->count++] = (List){0};
  }
  List *kept = r->slots + slot;
  kept->count = r->nogood.count;
  kept->at = enlarge(k, kept->at, &kept->capacity, kept->count, sizeof *kept->at);
  memcpy(kept->at, r->nogood.at, kept->count * sizeof *kept->at);
  if (kept->count == 1) r->holds[kept->at[0] ^ 1] = true; /* for good: nothing was assumed */
}

void check_refutation(Checker *k, size_t variables, Axiom *axiom, const void *context,
                      Symmetries *symmetries) {
  Refutation r = {.holds = obtain(k, variables, 2 * sizeof(bool))};
  r.slots = enlarge(k, NULL, &r.capacity, 1, sizeof *r.slots);
  for (;;) {
    bool is_axiom = take_step(k, 'a'), is_image = !is_axiom && take_step(k, 'i');
    if (!is_axiom && !is_image) take_keyword(k, "d");
    size_t slot = take_number(k, r.count + 1);
    if (is_image)
      take_image(k, &r, symmetries);
    else
      take_list(k, &r.nogood, 2 * variables);
    if (is_axiom)
      REQUIRE(k, r.nogood.count && axiom(k, &r.nogood, context), "the nogood is no axiom");
    else if (!is_image)
      check_derivation(k, &r);
    if (!r.nogood.count) return;
    store(k, &r, slot);
  }
}
