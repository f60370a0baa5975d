/* The VC dimension: the size of the largest set of points on which C has every labelling. */
#include "check.h"

/* No class has 2^32 rows, so none shatters this many points. */
enum { TOO_MANY = 32 };

void check_vc_lower(Checker *k, size_t bound) {
  List set = {0};
  take_list(k, &set, k->points);
  REQUIRE(k, set.count == bound, "expected %zu points", bound);
  size_t missing = 1;
  if (bound < TOO_MANY && k->targets >> bound) {
    missing <<= bound;
    Word *found = obtain(k, words_of(missing), sizeof(Word));
    for (size_t r = 0; r < k->targets; r++) {
      size_t pattern = 0;
      for (size_t i = 0; i < bound; i++) pattern = 2 * pattern + has(row_of(k, r), set.at[i]);
      missing -= !has(found, pattern);
      put(found, pattern);
    }
  }
  REQUIRE(k, !missing, "the points are not shattered");
}

/* A node holds a shattered set S, and shows that no shattered set of `size` points contains it. A
 * point x is closed once that is known of S + x. */
typedef struct {
  Word *rows;   /* the targets, in one cell for each labelling of S */
  size_t *ends; /* cell j is rows ends[j] to ends[j + 1] */
  Word *open;
  uint32_t *orbits;
} Level;

typedef struct {
  size_t size;
  Level levels[TOO_MANY];
  Word *chosen, *labels;
  Symmetries *symmetries;
} Shattering;

static bool enough_points(const Checker *k, const Shattering *s, size_t depth) {
  size_t reach = depth;
  for (size_t w = 0; w < k->words; w++) reach += ones(s->levels[depth].open[w]);
  return reach >= s->size;
}

/* A further point must split every cell. */
static void close_constant(const Checker *k, const Shattering *s, Level *level) {
  for (size_t w = 0; w < k->words; w++) level->open[w] &= s->labels[w] & s->labels[k->words + w];
}

/* Fills in the next level for S + x. Returns false if counting shows that it cannot be extended. */
static bool split_cells(const Checker *k, Shattering *s, size_t depth, size_t x) {
  Level *from = s->levels + depth, *to = from + 1;
  memcpy(to->open, from->open, k->words * sizeof(Word));
  for (size_t cell = 0; cell < (size_t)2 << depth; cell++) {
    const size_t *ends = from->ends + cell / 2;
    size_t count = select_rows(k, from->rows + ends[0] * k->words, ends[1] - ends[0],
                               (Filter){.example = 2 * x + cell % 2},
                               to->rows + to->ends[cell] * k->words, s->labels);
    to->ends[cell + 1] = to->ends[cell] + count;
    close_constant(k, s, to);
    if (!(count >> (s->size - depth - 1)) || !enough_points(k, s, depth + 1)) return false;
  }
  return true;
}

static void take_point_orbits(Checker *k, Shattering *s, uint32_t *orbits) {
  separate_all(orbits, k->points);
  while (take_step(k, 's')) {
    const uint32_t *map = take_symmetry(k, s->symmetries);
    for (size_t x = 0; x < k->points; x++) {
      REQUIRE(k, has(s->chosen, x) == has(s->chosen, map[2 * x] / 2), "the symmetry moves the set");
      join_parts(orbits, x, map[2 * x] / 2);
    }
  }
}

static void check_level(Checker *k, Shattering *s, size_t depth) {
  Level *level = s->levels + depth;
  REQUIRE(k, depth < s->size, "the tree has reached a shattered set");
  take_point_orbits(k, s, level->orbits);
  while (enough_points(k, s, depth)) {
    size_t x = take_number(k, k->points), orbit = part_of(level->orbits, x);
    REQUIRE(k, has(level->open, x), "point %zu is closed already", x);
    put(s->chosen, x);
    if (split_cells(k, s, depth, x)) check_level(k, s, depth + 1);
    drop(s->chosen, x);
    for (size_t y = orbit; y < k->points; y++)
      if (part_of(level->orbits, y) == orbit) drop(level->open, y);
  }
}

void check_vc_upper(Checker *k, size_t bound) {
  Shattering s = {.size = bound + 1, .symmetries = no_symmetries_yet(k, false)};
  if (s.size >= TOO_MANY || !(k->targets >> s.size)) return;
  s.chosen = obtain(k, k->words, sizeof(Word));
  s.labels = obtain(k, 2 * k->words, sizeof(Word));
  for (size_t depth = 0; depth <= s.size; depth++)
    s.levels[depth] =
        (Level){.rows = depth ? obtain(k, k->targets + 1, k->words * sizeof(Word)) : k->rows,
                .ends = obtain(k, ((size_t)1 << depth) + 1, sizeof(size_t)),
                .open = obtain(k, k->words, sizeof(Word)),
                .orbits = obtain(k, k->points, sizeof(uint32_t))};
  s.levels[0].ends[1] = k->targets;
  for (size_t x = 0; x < k->points; x++) put(s.levels[0].open, x);
  select_rows(k, k->rows, k->targets, (Filter){.example = ABSENT}, NULL, s.labels);
  close_constant(k, &s, s.levels);
  if (enough_points(k, &s, 0)) check_level(k, &s, 0);
}
