/* Greedy passes over the words in random orders. */
#include "symbolic/clique.h"

#include "base/random.h"

/* The search ends after this many passes, or this many comparisons without progress. */
enum { PASSES = 64, PATIENCE = 1 << 23 };

typedef struct {
  Labelled *members; /* those with the label; a pass gathers its clique at the front */
  Labelled *others;
  size_t member_count, other_count;
  bool monotone;
  Word *best;
  size_t best_count, wasted;
} Search;

/* Every term that covers both words contains the one of all the literals that they share. */
static bool incompatible(Search *search, Word a, Word b) {
  Word shared = search->monotone ? a & b : ~(a ^ b);
  size_t i = 0;
  while (i < search->other_count && (search->others[i].letters ^ a) & shared) i++;
  search->wasted += i + 1;
  return i < search->other_count;
}

static bool finished(const Search *search, size_t limit) {
  return search->wasted > PATIENCE || search->best_count > limit;
}

static Status pass(Run *run, Search *search, Random *random, size_t limit) {
  Labelled *members = search->members;
  size_t size = 0;
  for (size_t i = 0; i < search->member_count && !finished(search, limit); i++) {
    TRY(run_poll(run));
    labelled_swap(&members[i], &members[i + random_below(random, search->member_count - i)]);
    size_t j = 0;
    while (j < size && incompatible(search, members[i].letters, members[j].letters)) j++;
    if (j < size) continue;
    labelled_swap(&members[i], &members[size++]);
    if (size <= search->best_count) continue;
    for (j = 0; j < size; j++) search->best[j] = members[j].letters;
    search->best_count = size;
    search->wasted = 0;
  }
  return DIMSAT_OK;
}

Status clique_find(Arena *scratch, Task task, bool label, size_t *size) {
  Labelled *words = task.words.at;
  size_t members = 0;
  for (size_t i = 0; i < task.words.count; i++)
    if (words[i].label == label) labelled_swap(&words[i], &words[members++]);
  Search search = {.members = words,
                   .others = words + members,
                   .member_count = members,
                   .other_count = task.words.count - members,
                   .monotone = task.scheme->monotone,
                   .best = NEW(scratch, Word, members)};
  if (!search.best) return DIMSAT_NO_MEMORY;
  Random random = {0};
  for (size_t i = 0; i < PASSES; i++) TRY(pass(scratch->run, &search, &random, task.limit));
  for (size_t i = 0; i < search.best_count; i++) {
    size_t j = i;
    while (words[j].letters != search.best[i]) j++;
    labelled_swap(&words[i], &words[j]);
  }
  *size = search.best_count;
  return DIMSAT_OK;
}
