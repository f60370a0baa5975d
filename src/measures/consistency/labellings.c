/* Davis, Putnam, Logemann and Loveland's search, with the blocked certificates as its clauses.
 *
 * A leaf is either in H, or is evaluated and yields another certificate. Any other labelling
 * contains a blocked certificate or is the image of one that is accounted for, and so cannot beat
 * the incumbent. H is never written as clauses: symmetry leaves few of its members to visit, and
 * each costs one look-up. */
#include "measures/consistency/labellings.h"

#include "base/tuning/consistency.h"
#include "class/boolean.h"
#include "measures/consistency/blocked.h"

typedef struct {
  const ConsistencyTask *task;
  CertificateStore *store;
  RowSet hypotheses;
  Word *majority; /* of the targets. It tends to have wide certificates, so it is the first guess */
} LabellingTree;

/* One thread's. */
typedef struct {
  const LabellingTree *tree;
  SearchState *state;
  Blocker *blocker;
  uint32_t *scores; /* by example */
} LabellingSearch;

static Status start(SearchState *state) {
  const LabellingTree *tree = state->problem->rules.shared;
  LabellingSearch *search = NEW(&state->arena, LabellingSearch, 1);
  uint32_t *scores = NEW(&state->arena, uint32_t, 2 * state->problem->points);
  if (!search || !scores) return DIMSAT_NO_MEMORY;
  *search = (LabellingSearch){.tree = tree, .state = state, .scores = scores};
  state->own = search;
  return blocker_new(tree->task, tree->store, state, &search->blocker);
}

/* Every point gets a label, so one with a single open example takes it. */
static Status force_labels(SearchState *state, Open open, bool *forced) {
  *forced = false;
  size_t w = 0;
  while (w < state->words) {
    Word single = open.with[0][w] ^ open.with[1][w];
    if (!single) {
      w++;
      continue;
    }
    size_t point = w * WORD_BITS + word_first(single);
    TRY(search_force(state, example_of(point, bit_get(open.with[1], point))));
    *forced = true;
    if (state->dominance) w = 0; /* it may have closed examples anywhere */
  }
  return DIMSAT_OK;
}

static bool can_label_every_point(const SearchState *state, Open open) {
  size_t labelled = sample_breadth(state->sample, state->words);
  return labelled + open_points(open, state->words) == state->problem->points;
}

/* Unit propagation. Unless it ends in a conflict, both examples of each unlabelled point are open
 * afterwards. */
static Status propagate(LabellingSearch *search, const SearchLevel *level, bool *alive) {
  for (bool first_round = true;; first_round = false) {
    bool forced;
    TRY(force_labels(search->state, level->open, &forced));
    *alive = can_label_every_point(search->state, level->open);
    if (!*alive || (!first_round && !forced)) return DIMSAT_OK;
    TRY(blocker_close(search->blocker, level, level->fresh && first_round, alive));
    if (!*alive) return DIMSAT_OK;
  }
}

INLINE uint32_t certificate_weight(size_t lacking) {
  size_t halvings = lacking * CERTIFICATE_WEIGHT_HALVINGS_PER_TWO / 2;
  return (1U << CERTIFICATE_WEIGHT_BITS) >> MIN(halvings, CERTIFICATE_WEIGHT_BITS);
}

/* Adds the weight of each certificate to the scores of the examples that it lacks. */
INLINE void score_examples(const Word *labelled, const ColumnMajor *certificates, uint32_t *scores,
                           size_t words) {
  for (size_t i = 0; i < certificates->count; i++) {
    size_t lacking = 0;
    for (size_t w = 0; w < words; w++) {
      Word zeros = *column_major_at(certificates, i, w);
      Word ones = *column_major_at(certificates, i, words + w);
      lacking += word_count((zeros | ones) & ~labelled[w]);
    }
    uint32_t weight = certificate_weight(lacking);
    for (size_t label = 0; label < 2; label++)
      for (size_t w = 0; w < words; w++) {
        Word points = *column_major_at(certificates, i, label * words + w);
        for (Word rest = points & ~labelled[w]; rest; rest &= rest - 1)
          scores[example_of(w * WORD_BITS + word_first(rest), label)] += weight;
      }
  }
}

/* The point with the greatest (1 + score of label 0)(1 + score of label 1), so that both branches
 * bring certificates nearer to completion. The label with the higher score goes first: its branch
 * is the smaller, and once exhausted it prunes the other by symmetry. */
HOT static Example choose_example(LabellingSearch *search, Open open, const ColumnMajor *nearest) {
  SearchState *state = search->state;
  size_t points = state->problem->points;
  uint32_t *scores = search->scores;
  memset(scores, 0, 2 * points * sizeof *scores);
  BY_WIDTH(state->words, score_examples, state->sample.support, nearest, scores);
  state->pace.work += WORK_PER_NEAREST_CERTIFICATE * nearest->count + points;

  size_t point = 0;
  uint64_t greatest = 0;
  FOR_EACH_BIT (x, open.with[0], state->words) {
    const uint32_t *by_label = scores + example_of(x, false);
    uint64_t product = (1 + (uint64_t)by_label[0]) * (1 + (uint64_t)by_label[1]);
    if (product <= greatest) continue;
    greatest = product;
    point = x;
  }
  const uint32_t *by_label = scores + example_of(point, false);
  if (by_label[0] == by_label[1]) return example_of(point, bit_get(search->tree->majority, point));
  return example_of(point, by_label[1] > by_label[0]);
}

static Status step(SearchState *state, SearchLevel *level) {
  LabellingSearch *search = state->own;
  bool alive;
  TRY(propagate(search, level, &alive));
  if (!alive) return DIMSAT_OK;
  ASSERT_HOT(bits_equal(level->open.with[0], level->open.with[1], state->words));

  bool is_total = !bits_any(level->open.with[0], state->words);
  if (is_total) {
    bool in_h = rowset_find(&search->tree->hypotheses, state->sample.labels) != NONE;
    return in_h ? DIMSAT_OK : blocker_evaluate_sample(search->blocker);
  }
  const ColumnMajor *nearest;
  TRY(blocker_nearest(search->blocker, level, &nearest));
  level->branch = (Branch){.example = choose_example(search, level->open, nearest)};
  return DIMSAT_OK;
}

Status labelling_rules(Arena *arena, const ConsistencyTask *task, SearchRules *out) {
  const Class *cls = task->cls;
  LabellingTree *tree = NEW(arena, LabellingTree, 1);
  Word *majority = NEW(arena, Word, cls->words);
  if (!tree || !majority) return DIMSAT_NO_MEMORY;
  *tree = (LabellingTree){.task = task, .majority = majority};
  *out = (SearchRules){.start = start, .step = step, .shared = tree};
  TRY(rows_majority(arena->run, &cls->targets, majority));
  TRY(certificate_store_new(arena, cls, &tree->store));
  return rowset_over(arena, &cls->hypotheses, &tree->hypotheses);
}
