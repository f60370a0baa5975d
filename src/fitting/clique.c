/* Local search, in passes over the words in random orders. A word joins the clique if it can, and
 * takes the place of a member if only that one is in its way. Every term that covers two words
 * covers the conjunction of the literals that they share, so that one term decides the pair. */
#include "fitting/clique.h"

#include "base/random.h"
#include "base/tuning/fitting.h"

typedef struct {
  Words candidates; /* those with the label; the clique is at the front */
  Words opposite;   /* those with the other label */
  bool monotone;
  size_t size, limit;
  size_t idle_passes, idle_steps; /* since the clique last grew */
  Random random;
} CliqueSearch;

static bool finished(const CliqueSearch *search) {
  if (search->size > search->limit) return true;
  return search->idle_passes > CLIQUE_IDLE_PASSES || search->idle_steps > CLIQUE_IDLE_STEPS;
}

/* Where the word may stand: after the members, in the place of the only one with which it can share
 * a term, or NONE. */
static size_t place_for(CliqueSearch *search, Word letters) {
  DnfTerm alone = term_of(letters, search->candidates.length, search->monotone);
  size_t place = search->size;
  for (size_t member = 0; member < search->size; member++) {
    DnfTerm both = term_widened(alone, search->candidates.at[member].letters);
    if (term_meets(both, search->opposite, &search->idle_steps)) continue;
    if (place < search->size) return NONE;
    place = member;
  }
  return place;
}

static Status pass(Run *run, CliqueSearch *search) {
  Labelled *words = search->candidates.at;
  size_t count = search->candidates.count;
  search->idle_passes++;
  for (size_t i = search->size; i < count && !finished(search); i++) {
    TRY(run_poll(run));
    labelled_swap(&words[i], &words[i + random_below(&search->random, count - i)]);
    size_t place = place_for(search, words[i].letters);
    if (place == NONE) continue;
    labelled_swap(&words[i], &words[place]);
    if (place < search->size) continue;
    search->size++;
    search->idle_passes = 0;
    search->idle_steps = 0;
  }
  return DIMSAT_OK;
}

Status clique_find(Run *run, FittingTask task, bool label, Words *out) {
  Words by_label[2];
  words_split_by_label(task.words, by_label);
  CliqueSearch search = {.candidates = by_label[label],
                         .opposite = by_label[!label],
                         .monotone = task.family->monotone,
                         .limit = task.limit};
  while (!finished(&search)) TRY(pass(run, &search));
  *out = words_slice(search.candidates, 0, search.size);
  return DIMSAT_OK;
}
