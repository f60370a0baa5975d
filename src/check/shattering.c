/* The VC dimension: the size of the largest set of points on which C has every labelling. A lower
 * bound is such a set. An upper bound is a tree that tries every way to grow one, up to symmetry:
 * each subset of a shattered set is shattered, so none is missed. */
#include "measures.h"
#include "selection.h"
#include "symmetries.h"

/* No class has 2^32 rows, so none shatters this many points. */
enum { TOO_MANY = 32 };

/* Whether rows >= 2^size, which they must be to shatter `size` points. */
static bool enough_rows(size_t rows, size_t size) { return size < TOO_MANY && (rows >> size) > 0; }

static bool is_shattered(Checker *checker, const NumberList *set) {
  if (!enough_rows(checker->targets, set->count)) return false;
  size_t labellings = (size_t)1 << set->count;
  Word *found = obtain(checker, words_of(labellings), sizeof(Word));
  for (size_t r = 0; r < checker->targets; r++) {
    size_t labelling = 0;
    for (size_t i = 0; i < set->count; i++)
      labelling = 2 * labelling + has(row_of(checker, r), set->items[i]);
    put(found, labelling);
  }
  return size_of_set(found, words_of(labellings)) == labellings;
}

void check_vc_lower(Checker *checker, size_t bound) {
  NumberList set = {0};
  take_list(checker, &set, checker->points);
  REQUIRE(checker, set.count == bound, "expected %zu points", bound);
  REQUIRE(checker, is_shattered(checker, &set), "the points are not shattered");
}

/* A node holds a shattered set S, and shows that no shattered set of `size` points contains it. A
 * point x is closed once that is known of S + x. */
typedef struct {
  Word *rows;       /* the targets, in one cell for each labelling of S */
  size_t *ends;     /* cell j is rows ends[j] to ends[j + 1] */
  Word *open;       /* a set of points */
  uint32_t *orbits; /* of the points, under the symmetries given at this node */
} CellLevel;

typedef struct {
  size_t size;
  CellLevel levels[TOO_MANY]; /* the path from the root */
  Word *chosen;               /* S at the current node */
  Word *seen;                 /* the examples that the last cell gives */
  TestedSymmetries *symmetries;
} CellTree;

static bool enough_points(const Checker *checker, const CellTree *tree, size_t depth) {
  return depth + size_of_set(tree->levels[depth].open, checker->words) >= tree->size;
}

/* A further point must split every cell. */
static void close_constant(const Checker *checker, const CellTree *tree, CellLevel *level) {
  for (size_t w = 0; w < checker->words; w++)
    level->open[w] &= tree->seen[w] & tree->seen[checker->words + w];
}

/* Fills in the next level for S + x. Returns false if counting shows that it cannot be extended. */
static bool split_cells(const Checker *checker, CellTree *tree, size_t depth, size_t x) {
  const CellLevel *from = tree->levels + depth;
  CellLevel *to = tree->levels + depth + 1;
  memcpy(to->open, from->open, checker->words * sizeof(Word));
  for (size_t cell = 0; cell < (size_t)2 << depth; cell++) {
    size_t begin = from->ends[cell / 2];
    size_t end = from->ends[cell / 2 + 1];
    RowTest test = {.example = example_of(x, cell % 2)};
    Word *half = to->rows + to->ends[cell] * checker->words;
    size_t count = select_rows(checker, from->rows + begin * checker->words, end - begin, test,
                               half, tree->seen);
    to->ends[cell + 1] = to->ends[cell] + count;
    close_constant(checker, tree, to);
    if (!enough_rows(count, tree->size - depth - 1)) return false;
    if (!enough_points(checker, tree, depth + 1)) return false;
  }
  return true;
}

static void take_point_orbits(Checker *checker, CellTree *tree, uint32_t *orbits) {
  separate_all(orbits, checker->points);
  while (take_step(checker, 's')) {
    const uint32_t *map = take_symmetry(checker, tree->symmetries);
    for (size_t x = 0; x < checker->points; x++) {
      size_t image = point_of(map[example_of(x, false)]);
      REQUIRE(checker, has(tree->chosen, x) == has(tree->chosen, image),
              "the symmetry moves the set");
      join_parts(orbits, x, image);
    }
  }
}

static void check_level(Checker *checker, CellTree *tree, size_t depth) {
  CellLevel *level = tree->levels + depth;
  REQUIRE(checker, depth < tree->size, "the tree has reached a shattered set");
  take_point_orbits(checker, tree, level->orbits);
  while (enough_points(checker, tree, depth)) {
    size_t x = take_number(checker, checker->points);
    size_t orbit = part_of(level->orbits, x);
    REQUIRE(checker, has(level->open, x), "point %zu is closed already", x);
    put(tree->chosen, x);
    if (split_cells(checker, tree, depth, x)) check_level(checker, tree, depth + 1);
    drop(tree->chosen, x);
    for (size_t y = orbit; y < checker->points; y++)
      if (part_of(level->orbits, y) == orbit) drop(level->open, y);
  }
}

void check_vc_upper(Checker *checker, size_t bound) {
  CellTree tree = {.size = bound + 1, .symmetries = no_symmetries_yet(checker, false)};
  if (!enough_rows(checker->targets, tree.size)) return;
  tree.chosen = obtain(checker, checker->words, sizeof(Word));
  tree.seen = obtain(checker, 2 * checker->words, sizeof(Word));
  for (size_t depth = 0; depth <= tree.size; depth++)
    tree.levels[depth] = (CellLevel){
        .rows = depth ? obtain(checker, checker->targets + 1, checker->words * sizeof(Word))
                      : checker->rows,
        .ends = obtain(checker, ((size_t)1 << depth) + 1, sizeof(size_t)),
        .open = obtain(checker, checker->words, sizeof(Word)),
        .orbits = obtain(checker, checker->points, sizeof(uint32_t))};
  tree.levels[0].ends[1] = checker->targets;
  for (size_t x = 0; x < checker->points; x++) put(tree.levels[0].open, x);
  select_rows(checker, checker->rows, checker->targets, (RowTest){.example = ABSENT}, NULL,
              tree.seen);
  close_constant(checker, &tree, tree.levels);
  if (enough_points(checker, &tree, 0)) check_level(checker, &tree, 0);
}
