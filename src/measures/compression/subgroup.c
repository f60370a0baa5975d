/* Asking that a group keep the decoder divides the keys and the samples by about its order. But a
 * key that an element fixes must have an output that it fixes too, and so is of little use. Hence
 * the best group is large, and fixes few keys. Candidates are grown from random elements. */
#include "measures/compression/scheme.h"

#include "base/tuning/compression.h"

/* The keys other than the empty one that a permutation fixes. Their points are a union of cycles,
 * and a cycle has two labellings that are fixed, or none if it comes back flipped. */
static double count_fixed_keys(const Example *permutation, size_t points, const KeyNumbers *keys) {
  double of_size[SAMPLE_TABLE_POINTS + 1] = {1};
  Word seen = 0;
  for (size_t x = 0; x < points; x++) {
    size_t length = 0;
    Example at = example_of(x, false);
    for (; !bit_get(&seen, example_point(at)); at = permutation[at]) {
      bit_set(&seen, example_point(at));
      length++;
    }
    if (!length || (keys->labelled && example_label(at))) continue;
    for (size_t size = keys->size; size >= length; size--)
      of_size[size] += of_size[size - length] * (keys->labelled ? 2 : 1);
  }
  double fixed = 0;
  for (size_t size = 1; size <= keys->size; size++) fixed += of_size[size];
  return fixed;
}

/* The elements do not include the identity. */
static double merit_of(const Group *elements, const KeyNumbers *keys) {
  if (elements->count >= COMPRESSION_LARGEST_ORDER) return 0;
  double fixed = 0;
  for (size_t g = 0; g < elements->count; g++)
    fixed += count_fixed_keys(group_at(elements, g), group_points(elements), keys);
  double penalty = 1 + COMPRESSION_FIXED_KEY_PENALTY * fixed / (double)keys->count;
  return (double)(elements->count + 1) / (penalty * penalty);
}

typedef struct {
  Group generators, elements;
  double merit;
} SubgroupCandidate;

/* Takes the group that a permutation generates, alone or with the best so far, if it is better. */
static Status try_generator(Arena *arena, const KeyNumbers *keys, const Example *permutation,
                            bool alone, SubgroupCandidate *best) {
  SubgroupCandidate candidate = {.generators = group_trivial(group_points(&best->generators))};
  for (size_t g = 0; !alone && g < best->generators.count; g++)
    TRY(group_add(arena, &candidate.generators, group_at(&best->generators, g)));
  TRY(group_add(arena, &candidate.generators, permutation));
  TRY(group_elements(arena, &candidate.generators, COMPRESSION_LARGEST_ORDER, &candidate.elements));
  candidate.merit = merit_of(&candidate.elements, keys);
  if (candidate.merit > best->merit) *best = candidate;
  return DIMSAT_OK;
}

Status choose_subgroup(Arena *arena, const Group *symmetry, const KeyNumbers *keys, Random *random,
                       Group *out) {
  Group trivial = group_trivial(group_points(symmetry));
  SubgroupCandidate best = {.generators = trivial, .elements = trivial, .merit = 1};
  /* The best group may have no scheme, so the choice is sometimes among few or none. */
  size_t draws = word_bit(random_below(random, COMPRESSION_DRAW_DOUBLINGS)) - 1;
  Group drawn = trivial;
  if (draws) TRY(group_random_elements(arena, symmetry, draws, random_word(random), &drawn));
  for (size_t g = 0; g < drawn.count; g++) {
    if (best.generators.count) TRY(try_generator(arena, keys, group_at(&drawn, g), false, &best));
    TRY(try_generator(arena, keys, group_at(&drawn, g), true, &best));
  }
  Example identity[2 * SAMPLE_TABLE_POINTS];
  permutation_identity(identity, trivial.degree);
  *out = trivial;
  TRY(group_add(arena, out, identity));
  for (size_t g = 0; g < best.elements.count; g++)
    TRY(group_add(arena, out, group_at(&best.elements, g)));
  return DIMSAT_OK;
}
