/* A symmetry permutes the points and flips the labels of some, and keeps the class. Testing one
 * against the rows is slow, so the checker remembers what it has tested: a product of symmetries
 * is a symmetry. Nothing enters the table but tested permutations and their products and inverses.
 */
#include "check.h"

enum { TABLE_BYTES = 1 << 28, PRODUCTS_PER_TEST = 24 };

struct Symmetries {
  size_t rows; /* how many of the first rows must be kept */
  /* undo[x][e] is NULL, or a symmetry that fixes the points before x and takes e to 2x. */
  uint32_t ***undo;
  uint32_t **stored;
  size_t count, capacity;
  uint32_t *given, *rest, *product;
  Word *image, *flips; /* `flips` is the image of the row of zeros under `given` */
};

Symmetries *no_symmetries_yet(Checker *k, bool keep_hypotheses) {
  Symmetries *known = obtain(k, 1, sizeof *known);
  known->rows = keep_hypotheses ? k->hypotheses : k->targets;
  known->undo = obtain(k, k->points, sizeof *known->undo);
  known->given = obtain(k, 2 * k->points, sizeof(uint32_t));
  known->rest = obtain(k, 2 * k->points, sizeof(uint32_t));
  known->product = obtain(k, 2 * k->points, sizeof(uint32_t));
  for (uint32_t e = 0; e < 2 * k->points; e++) known->product[e] = e;
  known->image = obtain(k, k->words, sizeof(Word));
  known->flips = obtain(k, k->words, sizeof(Word));
  return known;
}

size_t image_of_row(const Checker *k, Symmetries *known, size_t r) {
  Word *image = memcpy(known->image, known->flips, k->words * sizeof(Word));
  for (size_t w = 0; w < k->words; w++)
    for (Word rest = row_of(k, r)[w]; rest; rest &= rest - 1) {
      size_t x = known->given[2 * (64 * w + (size_t)__builtin_ctzll(rest))] / 2;
      image[x / 64] ^= (Word)1 << x % 64;
    }
  return number_of_row(k, image);
}

static void follow_with(const Checker *k, uint32_t *map, const uint32_t *next) {
  for (size_t e = 0; e < 2 * k->points; e++) map[e] = next[map[e]];
}

/* Multiplies `map` by known symmetries, into `rest`. Returns the first point that `rest` then
 * moves, or ABSENT if it is the identity, which makes `map` a symmetry. */
static size_t sift(const Checker *k, Symmetries *known, const uint32_t *map) {
  uint32_t *rest = memcpy(known->rest, map, 2 * k->points * sizeof *map);
  for (size_t x = 0; x < k->points; x++) {
    if (rest[2 * x] == 2 * x) continue;
    if (!known->undo[x] || !known->undo[x][rest[2 * x]]) return x;
    follow_with(k, rest, known->undo[x][rest[2 * x]]);
  }
  return ABSENT;
}

/* `map` must be a symmetry. */
static void remember(Checker *k, Symmetries *known, const uint32_t *map) {
  size_t x = sift(k, known, map), degree = 2 * k->points;
  if (x == ABSENT || known->count > TABLE_BYTES / sizeof *map / degree) return;
  uint32_t *inverse = obtain(k, degree, sizeof *inverse);
  for (uint32_t e = 0; e < degree; e++) inverse[known->rest[e]] = e;
  if (!known->undo[x]) known->undo[x] = obtain(k, degree, sizeof **known->undo);
  known->undo[x][known->rest[2 * x]] = inverse;
  known->stored = enlarge(k, known->stored, &known->capacity, known->count + 1, sizeof inverse);
  known->stored[known->count++] = inverse;
}

const uint32_t *take_symmetry(Checker *k, Symmetries *known) {
  uint32_t *map = known->given;
  Word *reached = memset(known->image, 0, k->words * sizeof(Word));
  memset(known->flips, 0, k->words * sizeof(Word));
  for (size_t x = 0; x < k->points; x++) {
    map[2 * x] = (uint32_t)take_number(k, 2 * k->points);
    map[2 * x + 1] = map[2 * x] ^ 1;
    REQUIRE(k, !has(reached, map[2 * x] / 2), "two points have the same image");
    put(reached, map[2 * x] / 2);
    if (map[2 * x] % 2) put(known->flips, map[2 * x] / 2);
  }
  if (sift(k, known, map) == ABSENT) return map;
  for (size_t r = 0; r < known->rows; r++)
    REQUIRE(k, image_of_row(k, known, r) < (r < k->targets ? k->targets : known->rows),
            "the permutation takes row %zu out of its class", r);
  remember(k, known, map);
  for (size_t i = 0; i < PRODUCTS_PER_TEST; i++) {
    follow_with(k, known->product, known->stored[(i * i + known->product[0]) % known->count]);
    remember(k, known, known->product);
  }
  return map;
}

void separate_all(uint32_t *parts, size_t count) {
  for (uint32_t i = 0; i < count; i++) parts[i] = i;
}

size_t part_of(uint32_t *parts, size_t member) {
  while (parts[member] != member) member = parts[member] = parts[parts[member]];
  return member;
}

void join_parts(uint32_t *parts, size_t a, size_t b) {
  a = part_of(parts, a), b = part_of(parts, b);
  parts[a < b ? b : a] = (uint32_t)(a < b ? a : b);
}
