/* The choices are those of the search for a star, so that the tree is about as small. */
#include "proof/star_steps.h"

Status star_steps_new(Arena *arena, size_t points, StarSteps *out) {
  out->open_points = NEW(arena, Word, words_for(points));
  if (!out->open_points) return DIMSAT_NO_MEMORY;
  return chain_cover_new(arena, points, &out->cover);
}

/* Counts the rows of the span that disagree at x, and agree with `least` open examples. */
static size_t count_disagreeing(Prover *prover, const SphereRules *rules, const SphereNode *node,
                                RowSpan span, size_t x, size_t least) {
  Example opposite = sample_example(rules->within, x) ^ 1;
  RowFilter filter =
      open_agreement_filter(node->open, opposite, least, rules->seen, node->rows.words);
  return filter_span(&prover->pace, &filter, &node->rows, span, NULL);
}

/* Sets `above` and `open_points`, and returns the open point at which most rows disagree. */
static size_t survey_points(Prover *prover, StarSteps *steps, const SphereRules *rules,
                            const SphereNode *node) {
  size_t words = node->rows.words, needed = rules->least - node->depth;
  const Open open = node->open, seen = rules->seen;
  RowSpan candidates = {0, node->depth ? node->candidate_ends[node->depth - 1] : 0};
  for (size_t w = 0; w < words; w++) steps->open_points[w] = open.with[0][w] | open.with[1][w];
  size_t best = NONE, most_rows = 0;
  FOR_EACH_BIT (x, steps->open_points, words) {
    size_t rows = count_disagreeing(prover, rules, node, candidates, x, needed);
    rows += count_disagreeing(prover, rules, node, node->newcomers, x, needed - 1);
    Word *above = rows_at(&steps->cover.above, x);
    for (size_t w = 0; w < words; w++)
      above[w] = (open.with[0][w] & ~seen.with[0][w]) | (open.with[1][w] & ~seen.with[1][w]);
    if (best != NONE && rows <= most_rows) continue;
    best = x;
    most_rows = rows;
  }
  return best;
}

HOT Example star_step(Prover *prover, StarSteps *steps, const SphereRules *rules,
                      SphereNode *node) {
  assert(node->depth < rules->least);
  size_t words = node->rows.words, needed = rules->least - node->depth;
  size_t best = survey_points(prover, steps, rules, node);
  if (!chains_cover(&steps->cover, steps->open_points, needed - 1, words))
    return sample_example(rules->within, best);
  size_t count = bits_count(steps->open_points, words);
  write_step(prover, 'h');
  write_number(prover, count, ' ');
  for (size_t i = 0; i < count; i++) {
    Example example = sample_example(rules->within, steps->cover.order[i]);
    write_number(prover, example, i + 1 < count ? ' ' : '\n');
  }
  node->done = true;
  return NO_EXAMPLE;
}
