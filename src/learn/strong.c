/* The learner of Theorem 2 asks a hypothesis that follows the vote wherever the minority is under
 * 1/d of the targets that are left, for d = max(2, sdim). A counterexample then removes at least
 * 1/d of them.
 *
 * It need not know d. It takes the points from the most lopsided vote to the closest, and follows
 * each vote that some hypothesis still allows. The points of the theorem come first, and H fits
 * them, so it follows them all. */
#include "learn/learner.h"

#include <stdlib.h>

typedef struct {
  size_t minority;
  Example majority;
} Vote;

typedef struct {
  const Class *cls;
  Rows columns; /* of the hypotheses */
  Sparse candidates;
  Vote *votes;
} Strong;

static Status open_strong(Classroom *room, void **self) {
  const Class *cls = room->cls;
  Strong *strong = *self = NEW(room->arena, Strong, 1);
  Vote *votes = NEW(room->arena, Vote, cls->points);
  if (!strong || !votes) return DIMSAT_NO_MEMORY;
  *strong = (Strong){.cls = cls, .columns = room->columns, .votes = votes};
  if (cls->hypotheses.count > cls->targets.count)
    TRY(rows_transpose(room->arena, &cls->hypotheses, &strong->columns));
  return sparse_new(room->arena, &strong->columns, &strong->candidates);
}

static int most_lopsided_first(const void *left, const void *right) {
  const Vote *a = left, *b = right;
  if (a->minority != b->minority) return a->minority < b->minority ? -1 : 1;
  return a->majority < b->majority ? -1 : 1;
}

static size_t follow_votes(Strong *strong, size_t count) {
  Sparse *candidates = &strong->candidates;
  sparse_fill(candidates, &strong->columns);
  for (const Vote *vote = strong->votes; vote < strong->votes + count; vote++)
    if (sparse_fits(candidates, &strong->columns, vote->majority))
      sparse_keep(*candidates, &strong->columns, vote->majority, candidates);
  return sparse_row(candidates, 0);
}

static Status ask_strong(void *self, const Space *space, Sample plan, Query *query) {
  Strong *strong = self;
  const Class *cls = strong->cls;
  (void)plan;
  space_majority(space, query->row);
  if (cls->all_hypotheses) return DIMSAT_OK;
  size_t count = 0;
  for (size_t x = 0; x < cls->points; x++) {
    Example majority = example_of(x, bit_get(query->row, x));
    size_t minority = space_votes(space, majority ^ 1);
    if (2 * minority < space->count) strong->votes[count++] = (Vote){minority, majority};
  }
  qsort(strong->votes, count, sizeof *strong->votes, most_lopsided_first);
  bits_copy(query->row, rows_at(&cls->hypotheses, follow_votes(strong, count)), cls->words);
  return DIMSAT_OK;
}

const Learner STRONG = {"strong", MODEL_EQ, false, open_strong, ask_strong};
