/* Passes over the words in random orders. A word joins the clique if it can, and takes the place of
 * a member if only that one is in its way. */
#include "fitting/clique.h"

#include "base/random.h"

/* The search ends after this many passes, or this many steps, without progress. */
enum { PASSES = 32, PATIENCE = 1 << 21 };

typedef struct {
  Words members; /* those with the label; the clique is at the front */
  Words others;
  bool monotone;
  size_t size, limit, idle_passes, idle_steps;
  Random random;
} Search;

static bool finished(const Search *search) {
  return search->idle_passes > PASSES || search->idle_steps > PATIENCE ||
         search->size > search->limit;
}

/* Returns where the word may stand in the clique, or NONE. */
static size_t place_for(Search *search, Word letters) {
  Term alone = term_of(letters, search->members.length, search->monotone);
  size_t place = search->size;
  for (size_t i = 0; i < search->size; i++) {
    Term both = term_widened(alone, search->members.at[i].letters);
    if (term_meets(both, search->others, &search->idle_steps)) continue;
    if (place < search->size) return NONE;
    place = i;
  }
  return place;
}

static Status pass(Run *run, Search *search) {
  Labelled *members = search->members.at;
  search->idle_passes++;
  for (size_t i = search->size; i < search->members.count && !finished(search); i++) {
    TRY(run_poll(run));
    labelled_swap(&members[i],
                  &members[i + random_below(&search->random, search->members.count - i)]);
    size_t place = place_for(search, members[i].letters);
    if (place != NONE) labelled_swap(&members[i], &members[place]);
    if (place != search->size) continue;
    search->size++;
    search->idle_passes = search->idle_steps = 0;
  }
  return DIMSAT_OK;
}

Status clique_find(Run *run, Task task, bool label, Words *out) {
  Words parts[2];
  words_split(task.words, BY_LABEL, parts);
  Search search = {.members = parts[label],
                   .others = parts[!label],
                   .monotone = task.scheme->monotone,
                   .limit = task.limit};
  while (!finished(&search)) TRY(pass(run, &search));
  *out = (Words){search.members.at, search.size, task.words.length};
  return DIMSAT_OK;
}
