/* Small DNFs by Culberson's iterated greedy colouring. Each positive word in turn joins the first
 * term that can take it. If the words come term by term from the last round, in any order of the
 * terms, then no more terms are needed than before, and often fewer. */
#include "base/random.h"
#include "fitting/method.h"

typedef struct {
  Word letters;
  size_t next; /* in its term, or NONE */
} Member;

typedef struct {
  Words negatives;
  bool monotone;
  size_t count, terms;
  Word *queue;
  Member *members;
  size_t *first, *order; /* by term */
  Random random;
} Search;

static Status open_search(Arena *arena, Task task, void **out) {
  Search *search = *out = NEW(arena, Search, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  Words parts[2];
  words_split(task.words, BY_LABEL, parts);
  size_t count = parts[1].count;
  *search = (Search){.negatives = parts[0],
                     .monotone = task.scheme->monotone,
                     .count = count,
                     .queue = NEW(arena, Word, count),
                     .members = NEW(arena, Member, count),
                     .first = NEW(arena, size_t, count),
                     .order = NEW(arena, size_t, count)};
  if (!search->queue || !search->members || !search->first || !search->order)
    return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) search->queue[i] = parts[1].at[i].letters;
  return DIMSAT_OK;
}

static bool try_join(Search *search, Turn *turn, Term *term, Word letters) {
  Term wider = term_widened(*term, letters);
  if (wider.tested != term->tested && term_meets(wider, search->negatives, &turn->steps))
    return false;
  *term = wider;
  return true;
}

static Status place(Search *search, Turn *turn, size_t index) {
  Form *form = turn->form;
  Word letters = search->queue[index];
  size_t t = 0;
  while (t < form->size && !try_join(search, turn, &form->terms.at[t], letters)) t++;
  if (t == form->size) {
    TRY(PUSH(turn->arena, form->terms,
             term_of(letters, search->negatives.length, search->monotone)));
    search->first[form->size++] = NONE;
  }
  search->members[index] = (Member){letters, search->first[t]};
  search->first[t] = index;
  turn->steps++;
  return turn_poll(turn);
}

static Status advance(void *context, Turn *turn) {
  Search *search = context;
  Form *form = turn->form;
  form->size = form->terms.count = 0;
  for (size_t i = 0; i < search->count; i++) TRY(place(search, turn, i));
  random_order(&search->random, search->order, form->size);
  for (size_t t = 0, queued = 0; t < form->size; t++)
    for (size_t i = search->first[search->order[t]]; i != NONE; i = search->members[i].next)
      search->queue[queued++] = search->members[i].letters;
  turn->found = form->size < turn->upper;
  return DIMSAT_OK;
}

const Method REGROUPING = {open_search, advance};
