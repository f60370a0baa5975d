/* A symmetry permutes the points and flips the labels of some, and keeps the class. Testing one
 * against the rows is slow, so the checker remembers what it has tested: a product of symmetries
 * is a symmetry. Nothing enters the table but tested permutations and their products and inverses.
 */
#include "symmetries.h"

/* These decide only speed. The table stops growing at 256 MiB, and what it lacks is tested against
 * the rows. A few products after each test fill it, as in the random Schreier-Sims method. */
enum { TABLE_BYTES = 1 << 28, PRODUCTS_PER_TEST = 24 };

/* A permutation is the image of each example. */
struct TestedSymmetries {
  size_t rows; /* how many of the first rows must be kept */
  /* undo[x][e] is NULL, or a symmetry that fixes the points before x and takes e to 2x. */
  uint32_t ***undo;
  uint32_t **stored; /* the entries of `undo` */
  size_t count, capacity;
  uint32_t *given;   /* the symmetry taken last */
  Word *flips;       /* the image of the row of zeros under `given` */
  uint32_t *rest;    /* what `sift` leaves */
  uint32_t *product; /* a walk through the group */
  Word *image;       /* scratch */
};

TestedSymmetries *no_symmetries_yet(Checker *checker, bool keep_hypotheses) {
  TestedSymmetries *known = obtain(checker, 1, sizeof *known);
  known->rows = keep_hypotheses ? checker->hypotheses : checker->targets;
  known->undo = obtain(checker, checker->points, sizeof *known->undo);
  known->given = obtain(checker, 2 * checker->points, sizeof(uint32_t));
  known->rest = obtain(checker, 2 * checker->points, sizeof(uint32_t));
  known->product = obtain(checker, 2 * checker->points, sizeof(uint32_t));
  for (uint32_t e = 0; e < 2 * checker->points; e++) known->product[e] = e;
  known->image = obtain(checker, checker->words, sizeof(Word));
  known->flips = obtain(checker, checker->words, sizeof(Word));
  return known;
}

size_t image_of_row(const Checker *checker, TestedSymmetries *known, size_t row) {
  Word *image = memcpy(known->image, known->flips, checker->words * sizeof(Word));
  for (size_t w = 0; w < checker->words; w++)
    for (Word rest = row_of(checker, row)[w]; rest; rest &= rest - 1) {
      size_t example = example_of(least_member(w, rest), false);
      toggle(image, point_of(known->given[example]));
    }
  return number_of_row(checker, image);
}

static void follow_with(const Checker *checker, uint32_t *map, const uint32_t *next) {
  for (size_t e = 0; e < 2 * checker->points; e++) map[e] = next[map[e]];
}

/* Multiplies `map` by known symmetries, into `rest`. Returns the first point that `rest` then
 * moves, or ABSENT if it is the identity, which makes `map` a symmetry. */
static size_t sift(const Checker *checker, TestedSymmetries *known, const uint32_t *map) {
  uint32_t *rest = memcpy(known->rest, map, 2 * checker->points * sizeof *map);
  for (size_t x = 0; x < checker->points; x++) {
    if (rest[2 * x] == 2 * x) continue;
    if (!known->undo[x] || !known->undo[x][rest[2 * x]]) return x;
    follow_with(checker, rest, known->undo[x][rest[2 * x]]);
  }
  return ABSENT;
}

/* `map` must be a symmetry. */
static void remember(Checker *checker, TestedSymmetries *known, const uint32_t *map) {
  size_t x = sift(checker, known, map);
  if (x == ABSENT) return;
  size_t degree = 2 * checker->points;
  if (known->count > TABLE_BYTES / sizeof *map / degree) return;
  uint32_t *inverse = obtain(checker, degree, sizeof *inverse);
  for (uint32_t e = 0; e < degree; e++) inverse[known->rest[e]] = e;
  if (!known->undo[x]) known->undo[x] = obtain(checker, degree, sizeof **known->undo);
  known->undo[x][known->rest[2 * x]] = inverse;
  known->stored =
      enlarge(checker, known->stored, &known->capacity, known->count + 1, sizeof inverse);
  known->stored[known->count++] = inverse;
}

/* Sets `given` and `flips`. */
static void take_permutation(Checker *checker, TestedSymmetries *known) {
  Word *reached = memset(known->image, 0, checker->words * sizeof(Word));
  memset(known->flips, 0, checker->words * sizeof(Word));
  for (size_t x = 0; x < checker->points; x++) {
    size_t image = take_number(checker, 2 * checker->points);
    REQUIRE(checker, !has(reached, point_of(image)), "two points have the same image");
    put(reached, point_of(image));
    put_if(known->flips, point_of(image), label_of(image));
    known->given[example_of(x, false)] = (uint32_t)image;
    known->given[example_of(x, true)] = (uint32_t)opposite_of(image);
  }
}

const uint32_t *take_symmetry(Checker *checker, TestedSymmetries *known) {
  take_permutation(checker, known);
  if (sift(checker, known, known->given) == ABSENT) return known->given;
  for (size_t r = 0; r < known->rows; r++) {
    size_t class_size = r < checker->targets ? checker->targets : known->rows;
    REQUIRE(checker, image_of_row(checker, known, r) < class_size,
            "the permutation takes row %zu out of its class", r);
  }
  remember(checker, known, known->given);
  for (size_t i = 0; i < PRODUCTS_PER_TEST; i++) {
    size_t factor = (i * i + known->product[0]) % known->count; /* any choice is sound */
    follow_with(checker, known->product, known->stored[factor]);
    remember(checker, known, known->product);
  }
  return known->given;
}

uint32_t *take_target_orbits(Checker *checker, bool may_flip) {
  TestedSymmetries *known = no_symmetries_yet(checker, false);
  uint32_t *orbits = obtain(checker, checker->targets, sizeof *orbits);
  separate_all(orbits, checker->targets);
  take_keyword(checker, "symmetries");
  for (size_t left = take_number(checker, NUMBER_LIMIT); left; left--) {
    take_keyword(checker, "s");
    take_symmetry(checker, known);
    REQUIRE(checker, may_flip || !size_of_set(known->flips, checker->words),
            "the symmetry flips a label");
    for (size_t r = 0; r < checker->targets; r++)
      join_parts(orbits, r, image_of_row(checker, known, r));
  }
  return orbits;
}

void separate_all(uint32_t *parts, size_t count) {
  for (uint32_t i = 0; i < count; i++) parts[i] = i;
}

size_t part_of(uint32_t *parts, size_t member) {
  while (parts[member] != member) {
    parts[member] = parts[parts[member]]; /* halves the path */
    member = parts[member];
  }
  return member;
}

void join_parts(uint32_t *parts, size_t a, size_t b) {
  size_t root_a = part_of(parts, a);
  size_t root_b = part_of(parts, b);
  if (root_a < root_b)
    parts[root_b] = (uint32_t)root_a;
  else
    parts[root_a] = (uint32_t)root_b;
}
