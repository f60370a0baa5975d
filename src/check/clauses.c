/* Reverse unit propagation (Goldberg and Novikov): a lemma follows if its opposite propagates to a
 * contradiction. All that soundness needs is in `assign_last_literal`, which reads the whole
 * clause. The watches only choose which clauses it reads. No lemma is ever deleted. */
#include "clauses.h"

typedef struct {
  uint32_t count;
  ProofLiteral literals[]; /* the first two are watched */
} StoredClause;

typedef struct {
  StoredClause *clause;
  ProofLiteral blocker; /* one of its literals: while this holds, the clause is passed over */
} ClauseWatch;

typedef struct {
  ClauseWatch *items;
  size_t count, capacity;
} ClauseWatches;

struct ClauseStore {
  Checker *checker;
  size_t literals;
  bool *holds;            /* by literal */
  ClauseWatches *watches; /* by literal */
  size_t holds_capacity, watches_capacity;
  NumberList trail;  /* the literals that hold */
  size_t propagated; /* so many of them */
  bool is_refuted;
};

static bool fails(const ClauseStore *store, ProofLiteral literal) {
  return store->holds[negation(literal)];
}

static void assign(ClauseStore *store, ProofLiteral literal) {
  if (!store->holds[literal]) append(store->checker, &store->trail, literal);
  store->holds[literal] = true;
}

ProofLiteral new_variable(ClauseStore *store) {
  Checker *checker = store->checker;
  size_t first = store->literals;
  store->literals += 2;
  store->holds =
      enlarge(checker, store->holds, &store->holds_capacity, store->literals, sizeof *store->holds);
  store->watches = enlarge(checker, store->watches, &store->watches_capacity, store->literals,
                           sizeof *store->watches);
  memset(store->holds + first, 0, 2 * sizeof *store->holds);
  memset(store->watches + first, 0, 2 * sizeof *store->watches);
  return (ProofLiteral)first;
}

ClauseStore *open_clauses(Checker *checker) {
  ClauseStore *store = obtain(checker, 1, sizeof *store);
  store->checker = checker;
  assign(store, new_variable(store));
  return store;
}

/* Watches the literal at place 0 or 1. */
static void watch(ClauseStore *store, StoredClause *clause, size_t place) {
  ClauseWatches *list = &store->watches[clause->literals[place]];
  if (list->count == list->capacity)
    list->items =
        enlarge(store->checker, list->items, &list->capacity, list->count + 2, sizeof *list->items);
  list->items[list->count++] =
      (ClauseWatch){.clause = clause, .blocker = clause->literals[1 - place]};
}

static void exchange(ProofLiteral *literals, size_t i, size_t j) {
  ProofLiteral kept = literals[i];
  literals[i] = literals[j];
  literals[j] = kept;
}

/* If all literals but the first fail, that one must hold. Otherwise this moves one that does not
 * fail to place 1, and returns false. */
static bool assign_last_literal(ClauseStore *store, StoredClause *clause) {
  for (size_t i = 1; i < clause->count; i++) {
    if (fails(store, clause->literals[i])) continue;
    exchange(clause->literals, 1, i);
    return false;
  }
  assign(store, clause->literals[0]);
  return true;
}

/* Reads the clauses that watch a literal that has failed. True at a contradiction. */
static bool visit_watches(ClauseStore *store, ProofLiteral failed) {
  ClauseWatches *list = &store->watches[failed];
  for (size_t i = list->count; i-- > 0;) {
    if (store->holds[list->items[i].blocker]) continue;
    StoredClause *clause = list->items[i].clause;
    if (clause->literals[0] == failed) exchange(clause->literals, 0, 1);
    ProofLiteral first = clause->literals[0];
    list->items[i].blocker = first;
    if (store->holds[first]) continue;
    if (assign_last_literal(store, clause)) {
      if (fails(store, first)) return true;
      continue;
    }
    list->items[i] = list->items[--list->count];
    watch(store, clause, 1);
  }
  return false;
}

/* True if it finds a literal that both holds and fails. */
static bool propagates_to_contradiction(ClauseStore *store) {
  while (store->propagated < store->trail.count) {
    ProofLiteral literal = store->trail.items[store->propagated++];
    if (fails(store, literal) || visit_watches(store, negation(literal))) return true;
  }
  return false;
}

/* Nothing is assumed here, so what holds does so for good. */
void add_clause(ClauseStore *store, const ProofLiteral *literals, size_t count) {
  if (store->is_refuted) return;
  for (size_t i = 0; i < count; i++)
    if (store->holds[literals[i]]) return;
  StoredClause *clause = obtain(store->checker, 1, sizeof *clause + count * sizeof *literals);
  for (size_t i = 0; i < count; i++)
    if (!fails(store, literals[i])) clause->literals[clause->count++] = literals[i];
  if (clause->count < 2) {
    assign(store, clause->count ? clause->literals[0] : NEVER);
    store->is_refuted = propagates_to_contradiction(store);
    return;
  }
  for (size_t place = 0; place < 2; place++) watch(store, clause, place);
}

static bool follows(ClauseStore *store, const NumberList *lemma) {
  if (store->is_refuted) return true;
  size_t lasting = store->trail.count;
  for (size_t i = 0; i < lemma->count; i++) assign(store, negation(lemma->items[i]));
  bool is_contradictory = propagates_to_contradiction(store);
  while (store->trail.count > lasting)
    store->holds[store->trail.items[--store->trail.count]] = false;
  store->propagated = lasting;
  return is_contradictory;
}

void check_unsatisfiable(ClauseStore *store) {
  NumberList lemma = {0};
  for (;;) {
    take_list(store->checker, &lemma, store->literals);
    REQUIRE(store->checker, follows(store, &lemma), "the lemma does not follow by propagation");
    if (!lemma.count) return;
    add_clause(store, lemma.items, lemma.count);
  }
}
