#include "class/group.h"

#include "base/random.h"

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

void permute_sample_row(const Example *permutation, const Word *row, size_t points, Word *image) {
  size_t words = words_for(points);
  permute_sample(permutation, sample_in_row((Word *)row, words), points,
                 sample_in_row(image, words));
}

void permute_examples(const Example *permutation, const Word *row, size_t points, Word *image) {
  size_t words = words_for(points);
  bits_clear(image, 2 * words);
  for (size_t label = 0; label < 2; label++)
    for (size_t w = 0; w < words; w++)
      for (Word rest = row[label * words + w]; rest; rest &= rest - 1) {
        Example moved = permutation[example_of(w * WORD_BITS + word_first(rest), label)];
        bit_set(image + example_label(moved) * words, example_point(moved));
      }
}

void permutation_product(const Example *first, const Example *then, size_t degree, Example *out) {
  for (size_t e = 0; e < degree; e++) out[e] = then[first[e]];
}

void permutation_identity(Example *permutation, size_t degree) {
  for (Example e = 0; e < degree; e++) permutation[e] = e;
}

static bool is_identity(const Example *permutation, size_t degree) {
  for (Example e = 0; e < degree; e++)
    if (permutation[e] != e) return false;
  return true;
}

static Example find_root(Example *parent, Example e) {
  while (parent[e] != e) e = parent[e] = parent[parent[e]];
  return e;
}

void group_orbits(const Group *group, Example *least) {
  permutation_identity(least, group->degree);
  for (size_t g = 0; g < group->count; g++)
    for (Example e = 0; e < group->degree; e++) {
      Example a = find_root(least, e), b = find_root(least, group_at(group, g)[e]);
      least[MAX(a, b)] = MIN(a, b);
    }
  for (Example e = 0; e < group->degree; e++) least[e] = least[least[e]];
}

void points_remove_orbit(const Example *least, size_t point, Word *points, size_t words) {
  size_t orbit = point_orbit(least, point);
  FOR_EACH_BIT (x, points, words)
    if (point_orbit(least, x) == orbit) bit_clear(points, x);
}

static Status list_elements(Arena *scratch, Arena *arena, const Group *group, size_t limit,
                            Group *out) {
  /* A row of this set is a permutation, two examples to the word. */
  RowSet seen = rowset_empty(group->degree / 2 * WORD_BITS);
  Word *key = NEW(scratch, Word, seen.rows.words);
  Example *product = NEW(scratch, Example, group->degree);
  if (!key || !product) return DIMSAT_NO_MEMORY;
  permutation_identity(product, group->degree);
  memcpy(key, product, group->degree * sizeof *product);
  TRY(rowset_add(scratch, &seen, key, NULL));
  for (size_t done = 0; done < seen.rows.count; done++)
    for (size_t g = 0; g < group->count; g++) {
      if (out->count == limit) return DIMSAT_OK;
      if (done % 64 == 63) TRY(run_poll(arena->run));
      memcpy(product, rows_at(&seen.rows, done), group->degree * sizeof *product);
      permutation_product(product, group_at(group, g), group->degree, product);
      memcpy(key, product, group->degree * sizeof *product);
      TRY(rowset_add(scratch, &seen, key, NULL));
      if (seen.rows.count > out->count + 1) TRY(group_add(arena, out, product));
    }
  return DIMSAT_OK;
}

Status group_elements(Arena *arena, const Group *group, size_t limit, Group *out) {
  *out = group_trivial(group->degree / 2);
  Arena scratch = arena_open(arena->run);
  Status status = list_elements(&scratch, arena, group, limit, out);
  arena_close(&scratch);
  return status;
}

/* Product replacement (Celler, Leedham-Green, Murray, Niemeyer and O'Brien), with an accumulator.
 */
typedef struct {
  Group slots;
  Example *element;
  Random random;
} Shaker;

enum { FEWEST_SLOTS = 6, MOST_SLOTS = 24, WARM_UP_ROUNDS = 4 };

static const Example *shake(Shaker *shaker) {
  size_t count = shaker->slots.count, degree = shaker->slots.degree;
  size_t i = random_below(&shaker->random, count);
  size_t j = (i + 1 + random_below(&shaker->random, count - 1)) % count;
  Example *slot = group_at(&shaker->slots, i);
  permutation_product(slot, group_at(&shaker->slots, j), degree, slot);
  permutation_product(shaker->element, slot, degree, shaker->element);
  return shaker->element;
}

static Status shaker_new(Arena *arena, const Group *group, Word seed, Shaker *shaker) {
  size_t degree = group->degree, count = MIN(MAX(group->count, FEWEST_SLOTS), MOST_SLOTS);
  Example *images = NEW(arena, Example, (count + 1) * degree);
  if (!images) return DIMSAT_NO_MEMORY;
  *shaker = (Shaker){{degree, count, count, images}, images + count * degree, {seed}};
  permutation_identity(shaker->element, degree);
  for (size_t i = 0; i < count; i++) {
    Example *slot = group_at(&shaker->slots, i);
    memcpy(slot, group_at(group, i % group->count), degree * sizeof *slot);
    for (size_t g = count; g < group->count; g++)
      if (random_below(&shaker->random, 2))
        permutation_product(slot, group_at(group, g), degree, slot);
  }
  for (size_t i = 0; i < WARM_UP_ROUNDS * count; i++) shake(shaker);
  return DIMSAT_OK;
}

Status group_random_elements(Arena *arena, const Group *group, size_t count, Word seed,
                             Group *out) {
  *out = group_trivial(group->degree / 2);
  if (!group->count) return DIMSAT_OK;
  Shaker shaker;
  TRY(shaker_new(arena, group, seed, &shaker));
  for (size_t i = 0; i < count; i++) {
    shake(&shaker);
    TRY(group_add(arena, out, shake(&shaker)));
  }
  arena_release(arena, shaker.slots.images);
  return DIMSAT_OK;
}

Status group_transversal(Arena *arena, const Group *group, Example root, Transversal *out) {
  size_t degree = group->degree;
  Example *memory = NEW(arena, Example, 3 * degree);
  if (!memory) return DIMSAT_NO_MEMORY;
  *out = (Transversal){group, memory, 0, memory + degree, memory + 2 * degree};
  memset(out->from, 0xff, degree * sizeof *out->from);
  out->orbit[out->length++] = out->from[root] = root;
  for (size_t done = 0; done < out->length; done++)
    for (uint32_t g = 0; g < group->count; g++) {
      Example image = group_at(group, g)[out->orbit[done]];
      if (transversal_reaches(out, image)) continue;
      out->from[image] = out->orbit[done];
      out->generator[image] = g;
      out->orbit[out->length++] = image;
    }
  return DIMSAT_OK;
}

void transversal_element(const Transversal *tree, Example target, Example *out, Example *spare) {
  size_t degree = tree->group->degree;
  permutation_identity(out, degree);
  for (; target != tree->orbit[0]; target = tree->from[target]) {
    permutation_product(group_at(tree->group, tree->generator[target]), out, degree, spare);
    memcpy(out, spare, degree * sizeof *out);
  }
}

enum { STABILISER_TRIES = 10 };

/* A random element, followed by the way back from where it takes the example, is a random element
 * of the stabiliser. */
static Status sift_elements(Arena *scratch, Arena *arena, const Group *group, Example example,
                            bool either_label, Group *out) {
  size_t degree = group->degree;
  Shaker shaker;
  Transversal tree;
  TRY(shaker_new(scratch, group, example, &shaker));
  TRY(group_transversal(scratch, group, example, &tree));
  Example *forth = NEW(scratch, Example, 2 * degree);
  if (!forth) return DIMSAT_NO_MEMORY;
  Example *back = forth + degree;
  for (size_t i = 0; i < MAX(STABILISER_TRIES, shaker.slots.count); i++) {
    shake(&shaker);
    const Example *element = shake(&shaker);
    transversal_element(&tree, element[example], forth, back);
    for (Example e = 0; e < degree; e++) back[forth[e]] = e;
    permutation_product(element, back, degree, forth);
    bool known = is_identity(forth, degree);
    for (size_t g = 0; g < out->count && !known; g++)
      known = !memcmp(forth, group_at(out, g), degree * sizeof *forth);
    if (!known) TRY(group_add(arena, out, forth));
  }
  if (!either_label || !transversal_reaches(&tree, example ^ 1)) return DIMSAT_OK;
  transversal_element(&tree, example ^ 1, forth, back);
  return group_add(arena, out, forth);
}

Status group_stabiliser(Arena *arena, const Group *group, Example example, bool either_label,
                        Group *out) {
  *out = group_trivial(group->degree / 2);
  if (!group->count) return DIMSAT_OK;
  Arena scratch = arena_open(arena->run);
  Status status = sift_elements(&scratch, arena, group, example, either_label, out);
  arena_close(&scratch);
  return status;
}
