/* Davis, Putnam, Logemann and Loveland's search, with the blocked certificates as its clauses. A
 * leaf is either in H or yields another certificate. H is never written as clauses: symmetry leaves
 * few of its members to visit, and each costs one look-up. */
#include "measures/consistency/labellings.h"

#include "class/boolean.h"
#include "measures/consistency/blocked.h"

typedef struct {
  Blocked *blocked;
  RowSet hypotheses;
  Word *majority; /* tends to have wide certificates, so it is the first guess */
} Shared;

typedef struct {
  Watch *watch;
  uint32_t *scores; /* by example */

} Labeller;

static Status start(Walker *walker) {
  Labeller *labeller = walker->state = NEW(&walker->arena, Labeller, 1);
  if (!labeller) return DIMSAT_NO_MEMORY;
  labeller->scores = NEW(&walker->arena, uint32_t, 2 * walker->quest->cls->points);
  if (!labeller->scores) return DIMSAT_NO_MEMORY;
  return watch_new(walker, ((Shared *)walker->rules->shared)->blocked, &labeller->watch);
}

/* Every point gets a label, so one with a single open example takes it. */
static Status force_labels(Walker *walker, Open open, bool *forced, bool *alive) {
  *forced = false;
  for (size_t w = 0; w < walker->words;) {
    Word single = open.with[0][w] ^ open.with[1][w];
    if (!single) {
      w++;
      continue;
    }
    size_t point = w * WORD_BITS + word_first(single);
    TRY(walker_force(walker, example_of(point, bit_get(open.with[1], point))));
    *forced = true;
    if (walker->dominance) w = 0; /* it may have closed examples anywhere */
  }
  *alive = open_points(open, walker->words) + sample_breadth(walker->sample, walker->words) ==
           walker->quest->cls->points;
  return DIMSAT_OK;
}

INLINE void score_examples(const Walker *walker, const ColumnMajor *nearest, uint32_t *scores,
                           size_t words) {
  const Word *support = walker->sample.support;
  for (size_t i = 0; i < nearest->count; i++) {
    size_t lacking = 0;
    for (size_t w = 0; w < words; w++)
      lacking +=
          word_count((*column_major_at(nearest, i, w) | *column_major_at(nearest, i, words + w)) &
                     ~support[w]);
    uint32_t weight = 1U << 16 >> MIN(lacking * 3 / 2, 16);
    for (size_t label = 0; label < 2; label++)
      for (size_t w = 0; w < words; w++)
        for (Word rest = *column_major_at(nearest, i, label * words + w) & ~support[w]; rest;
             rest &= rest - 1)
          scores[example_of(w * WORD_BITS + word_first(rest), label)] += weight;
  }
}

/* The point whose two labels both bring certificates nearest to completion. The label that does
 * more goes first: its branch is the smaller, and once exhausted it prunes the other by symmetry.
 */
HOT static Example choose(Walker *walker, const Level *level, const ColumnMajor *nearest) {
  Labeller *labeller = walker->state;
  const Shared *shared = walker->rules->shared;
  uint32_t *scores = labeller->scores;
  memset(scores, 0, 2 * walker->quest->cls->points * sizeof *scores);
  BY_WIDTH(walker->words, score_examples, walker, nearest, scores);
  size_t best = 0;
  uint64_t most = 0;
  FOR_EACH_BIT (x, level->open.with[0], walker->words) {
    uint64_t score = ((uint64_t)scores[2 * x] + 1) * (scores[2 * x + 1] + 1);
    if (score > most) most = score, best = x;
  }
  walker->work += 8 * nearest->count + walker->quest->cls->points;
  uint32_t zero = scores[2 * best], one = scores[2 * best + 1];
  return example_of(best, zero == one ? bit_get(shared->majority, best) : one > zero);
}

static Status step(Walker *walker, Level *level) {
  Labeller *labeller = walker->state;
  const Shared *shared = walker->rules->shared;
  for (size_t round = 0;; round++) {
    bool forced, alive;
    TRY(force_labels(walker, level->open, &forced, &alive));
    if (!alive) return DIMSAT_OK;
    if (round && !forced) break;
    TRY(watch_close(labeller->watch, level, level->fresh && !round, &alive));
    if (!alive) return DIMSAT_OK;
  }
  if (!bits_any(level->open.with[0], walker->words))
    return rowset_find(&shared->hypotheses, walker->sample.labels) == NONE
               ? watch_refute(labeller->watch)
               : DIMSAT_OK;
  const ColumnMajor *nearest;
  TRY(watch_nearest(labeller->watch, level, &nearest));
  level->branch = choose(walker, level, nearest);
  return DIMSAT_OK;
}

Status labelling_rules(Arena *arena, const Class *cls, Rules *out) {
  Shared *shared = NEW(arena, Shared, 1);
  if (!shared) return DIMSAT_NO_MEMORY;
  *out = (Rules){start, step, shared};
  shared->majority = NEW(arena, Word, cls->words);
  if (!shared->majority) return DIMSAT_NO_MEMORY;
  TRY(rows_majority(arena->run, &cls->targets, shared->majority));
  TRY(blocked_new(arena, cls, &shared->blocked));
  return rowset_over(arena, &cls->hypotheses, &shared->hypotheses);
}
