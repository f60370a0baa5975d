/* The choices are those of the search for a star, so that the tree is about as small. */
#include "proof/star_steps.h"

Status star_steps_new(Arena *arena, size_t points, StarSteps *out) {
  out->open_points = NEW(arena, Word, words_for(points));
  out->choices = NEW(arena, Word, words_for(points));
  if (!out->open_points || !out->choices) return DIMSAT_NO_MEMORY;
  return conflicts_new(arena, points, &out->conflicts);
}

/* An earlier target that fits the sample and has the fewest refuters, or NONE. */
INLINE size_t hardest_row(const SphereNode *node, size_t *fewest) {
  size_t hardest = NONE;
  *fewest = NONE;
  for (size_t row = node->others.begin; row < node->others.end && *fewest; row++) {
    size_t refuters = 0;
    for (size_t w = 0; w < node->rows.words; w++)
      refuters += word_count(open_refuters(node->open, &node->rows, row, w));
    if (refuters >= *fewest) continue;
    *fewest = refuters;
    hardest = row;
  }
  return hardest;
}

/* Adds the open examples that none of those rows of the span has which have `example` and agree
 * with `least` open ones. */
INLINE void add_unseen(Prover *prover, const SphereRules *rules, const SphereNode *node,
                       RowSpan span, Example example, size_t least, Word *points) {
  const Open open = node->open, seen = rules->seen;
  RowFilter filter = open_agreement_filter(open, example, least, seen, node->rows.words);
  filter_span(&prover->pace, &filter, &node->rows, span, NULL);
  for (size_t w = 0; w < node->rows.words; w++)
    points[w] |= (open.with[0][w] & ~seen.with[0][w]) | (open.with[1][w] & ~seen.with[1][w]);
}

INLINE void find_conflicts(Prover *prover, StarSteps *steps, const SphereRules *rules,
                           const SphereNode *node) {
  size_t words = node->rows.words, needed = rules->least - node->depth;
  FOR_EACH_BIT (x, steps->open_points, words) {
    Example example = sample_example(rules->within, x);
    Word *excluded = conflicts_of(&steps->conflicts, x, words);
    bits_clear(excluded, words);
    add_unseen(prover, rules, node, node->newcomers, example ^ 1, needed - 1, excluded);
    RowSpan candidates = {0, 0};
    for (size_t i = 0; i < node->depth; i++) {
      candidates = (RowSpan){candidates.end, node->candidate_ends[i]};
      add_unseen(prover, rules, node, candidates, example, needed, excluded);
    }
  }
  conflicts_mirror(&steps->conflicts, steps->open_points, words);
}

static Example end_by_cliques(Prover *prover, Conflicts *conflicts, const SphereRules *rules,
                              SphereNode *node) {
  for (size_t i = 0; i < conflicts->covered; i++)
    conflicts->order[i] = sample_example(rules->within, conflicts->order[i]);
  write_step(prover, 'h');
  write_list(prover, conflicts->order, conflicts->covered, '\n');
  node->done = true;
  return NO_EXAMPLE;
}

static Example end_by_row(Prover *prover, SphereNode *node, size_t row) {
  write_step(prover, 'r');
  write_number(prover, row - node->newcomers.begin, '\n');
  node->done = true;
  return NO_EXAMPLE;
}

HOT Example star_step(Prover *prover, StarSteps *steps, const SphereRules *rules,
                      SphereNode *node) {
  assert(node->depth < rules->least);
  size_t words = node->rows.words, fewest;
  size_t hardest = hardest_row(node, &fewest);
  if (!fewest) return end_by_row(prover, node, hardest);
  for (size_t w = 0; w < words; w++) {
    steps->open_points[w] = node->open.with[0][w] | node->open.with[1][w];
    if (hardest != NONE) steps->choices[w] = open_refuters(node->open, &node->rows, hardest, w);
  }
  if (fewest == 1) return sample_example(rules->within, bits_next(steps->choices, words, 0));

  Conflicts *conflicts = &steps->conflicts;
  find_conflicts(prover, steps, rules, node);
  if (conflicts_cover(conflicts, steps->open_points, rules->least - node->depth - 1, words))
    return end_by_cliques(prover, conflicts, rules, node);
  bool by_row = fewest < bits_count(conflicts->uncovered, words);
  const Word *choices = by_row ? steps->choices : conflicts->uncovered;
  return sample_example(rules->within,
                        conflicts_worst(conflicts, choices, steps->open_points, words));
}
