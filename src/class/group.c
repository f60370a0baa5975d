#include "class/group.h"

Status group_add(Arena *arena, Group *group, const Example *permutation) {
  size_t bytes = group->degree * sizeof *permutation;
  if (group->count == group->capacity)
    TRY(arena_grow(arena, &group->images, &group->capacity, group->count + 1, bytes));
  memcpy(group_at(group, group->count++), permutation, bytes);
  return DIMSAT_OK;
}

void permute_row(const Example *permutation, const Word *row, size_t points, Word *image) {
  bits_clear(image, words_for(points));
  for (size_t x = 0; x < points; x++) {
    Example example = permutation[example_of(x, bit_get(row, x))];
    size_t y = example_point(example);
    image[y / WORD_BITS] |= (Word)example_label(example) << y % WORD_BITS;
  }
}

void permute_sample(const Example *permutation, Sample sample, size_t points, Sample image) {
  size_t words = words_for(points);
  bits_clear(image.support, words);
  bits_clear(image.labels, words);
  FOR_EACH_BIT (x, sample.support, words) sample_add(image, permutation[sample_example(sample, x)]);
}
