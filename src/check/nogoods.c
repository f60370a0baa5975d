/* Refutations by unit propagation. A nogood is a set of examples that no counterexample has all of.
 * Each is an axiom, which the claim tests against the rows, or follows from earlier ones that the
 * step names, or is the image of an earlier one. The empty nogood says that there is no
 * counterexample. */
#include "nogoods.h"

typedef struct {
  NumberList *slots; /* a step overwrites one or adds one, so memory does not grow with the proof */
  size_t count, capacity;
  bool *holds;        /* by example: every counterexample with the examples assumed has it too */
  NumberList assumed; /* the examples that hold only during the current step */
  NumberList nogood;  /* what the step adds */
  NumberList hints;   /* the slots that it names */
} NogoodStore;

static void assume(Checker *checker, NogoodStore *store, size_t example) {
  if (!store->holds[example]) append(checker, &store->assumed, example);
  store->holds[example] = true;
}

/* Whether all of the hint holds. If all but one example does, the opposite of that one follows. */
static bool propagate(Checker *checker, NogoodStore *store, size_t slot) {
  const NumberList *hint = store->slots + slot;
  size_t missing = 0;
  size_t last_missing = 0;
  for (size_t i = 0; i < hint->count; i++) {
    if (store->holds[hint->items[i]]) continue;
    missing++;
    last_missing = hint->items[i];
  }
  REQUIRE(checker, missing < 2, "nothing follows from nogood %zu", slot);
  if (missing) assume(checker, store, opposite_of(last_missing));
  return !missing;
}

static void check_derivation(Checker *checker, NogoodStore *store) {
  take_list(checker, &store->hints, store->count);
  for (size_t i = 0; i < store->nogood.count; i++) assume(checker, store, store->nogood.items[i]);
  size_t used = 0;
  while (used < store->hints.count && !propagate(checker, store, store->hints.items[used])) used++;
  REQUIRE(checker, used < store->hints.count, "the hints reach no contradiction");
  for (size_t i = 0; i < store->assumed.count; i++) store->holds[store->assumed.items[i]] = false;
  store->assumed.count = 0;
}

static void take_image(Checker *checker, NogoodStore *store, TestedSymmetries *symmetries) {
  REQUIRE(checker, symmetries, "this refutation allows no symmetry");
  size_t source = take_number(checker, store->count);
  take_keyword(checker, "s");
  const uint32_t *map = take_symmetry(checker, symmetries);
  store->nogood.count = 0;
  for (size_t i = 0; i < store->slots[source].count; i++)
    append(checker, &store->nogood, map[store->slots[source].items[i]]);
}

static void keep_nogood(Checker *checker, NogoodStore *store, size_t slot) {
  if (slot == store->count) {
    store->slots =
        enlarge(checker, store->slots, &store->capacity, store->count + 1, sizeof *store->slots);
    store->slots[store->count++] = (NumberList){0};
  }
  NumberList *kept = store->slots + slot;
  kept->count = store->nogood.count;
  kept->items = enlarge(checker, kept->items, &kept->capacity, kept->count, sizeof *kept->items);
  memcpy(kept->items, store->nogood.items, kept->count * sizeof *kept->items);
  /* This holds for good, since nothing is assumed between steps. */
  if (kept->count == 1) store->holds[opposite_of(kept->items[0])] = true;
}

void check_refutation(Checker *checker, size_t variables, AxiomTest *axiom, const void *context,
                      TestedSymmetries *symmetries) {
  NogoodStore store = {.holds = obtain(checker, variables, 2 * sizeof(bool))};
  store.slots = enlarge(checker, NULL, &store.capacity, 1, sizeof *store.slots);
  for (;;) {
    size_t slot;
    if (take_step(checker, 'a')) {
      slot = take_number(checker, store.count + 1);
      take_list(checker, &store.nogood, 2 * variables);
      REQUIRE(checker, store.nogood.count && axiom(checker, &store.nogood, context),
              "the nogood is no axiom");
    } else if (take_step(checker, 'i')) {
      slot = take_number(checker, store.count + 1);
      take_image(checker, &store, symmetries);
    } else {
      take_keyword(checker, "d");
      slot = take_number(checker, store.count + 1);
      take_list(checker, &store.nogood, 2 * variables);
      check_derivation(checker, &store);
    }
    if (!store.nogood.count) return;
    keep_nogood(checker, &store, slot);
  }
}
