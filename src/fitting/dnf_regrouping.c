/* Small DNFs by Culberson's iterated greedy colouring. In a round, each positive word in turn joins
 * the first term that can take it. If the words come term by term from the last round, in any order
 * of the terms, then no more terms are needed than before, and often fewer. */
#include "base/random.h"
#include "fitting/method.h"

/* The words of a term form a linked list. */
typedef struct {
  Word letters;
  size_t next; /* or NONE */
} TermMember;

typedef struct {
  Words negatives;
  bool monotone;
  size_t positives;
  Word *queue;         /* the positive words, in the order for the next round */
  TermMember *members; /* by place in the queue */
  size_t *first;       /* by term: the head of its list */
  size_t *term_order;
  Random random;
} DnfRegrouping;

static Status open_regrouping(Arena *arena, FittingTask task, void **state) {
  Words by_label[2];
  words_split_by_label(task.words, by_label);
  size_t positives = by_label[1].count;
  DnfRegrouping *regrouping = NEW(arena, DnfRegrouping, 1);
  if (!regrouping) return DIMSAT_NO_MEMORY;
  *regrouping = (DnfRegrouping){.negatives = by_label[0],
                                .monotone = task.family->monotone,
                                .positives = positives,
                                .queue = NEW(arena, Word, positives),
                                .members = NEW(arena, TermMember, positives),
                                .first = NEW(arena, size_t, positives),
                                .term_order = NEW(arena, size_t, positives)};
  if (!regrouping->queue || !regrouping->members) return DIMSAT_NO_MEMORY;
  if (!regrouping->first || !regrouping->term_order) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < positives; i++) regrouping->queue[i] = by_label[1].at[i].letters;
  *state = regrouping;
  return DIMSAT_OK;
}

/* Widens the term to cover the letters, unless it would then cover a negative word. */
static bool try_join(const DnfRegrouping *regrouping, FittingTurn *turn, DnfTerm *term,
                     Word letters) {
  if (term_covers(*term, letters)) return true;
  DnfTerm wider = term_widened(*term, letters);
  if (term_meets(wider, regrouping->negatives, &turn->pace.work)) return false;
  *term = wider;
  return true;
}

static Status place_word(DnfRegrouping *regrouping, FittingTurn *turn, size_t index) {
  Representation *dnf = turn->draft;
  Word letters = regrouping->queue[index];
  size_t t = 0;
  while (t < dnf->size && !try_join(regrouping, turn, &dnf->terms.at[t], letters)) t++;
  if (t == dnf->size) {
    DnfTerm alone = term_of(letters, regrouping->negatives.length, regrouping->monotone);
    TRY(PUSH(turn->arena, dnf->terms, alone));
    dnf->size++;
    regrouping->first[t] = NONE;
  }
  regrouping->members[index] = (TermMember){.letters = letters, .next = regrouping->first[t]};
  regrouping->first[t] = index;
  return turn_spend(turn, 1);
}

static void queue_by_term(DnfRegrouping *regrouping, size_t terms) {
  const TermMember *members = regrouping->members;
  random_order(&regrouping->random, regrouping->term_order, terms);
  size_t queued = 0;
  for (size_t place = 0; place < terms; place++) {
    size_t term = regrouping->term_order[place];
    for (size_t i = regrouping->first[term]; i != NONE; i = members[i].next)
      regrouping->queue[queued++] = members[i].letters;
  }
  assert(queued == regrouping->positives);
}

/* One round. */
static Status advance(void *state, FittingTurn *turn) {
  DnfRegrouping *regrouping = state;
  representation_clear(turn->draft);
  for (size_t i = 0; i < regrouping->positives; i++) TRY(place_word(regrouping, turn, i));
  queue_by_term(regrouping, turn->draft->size);
  turn->found = turn->draft->size < turn->upper;
  return DIMSAT_OK;
}

const FittingMethod DNF_REGROUPING = {.open = open_regrouping, .advance = advance};
