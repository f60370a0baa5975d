/* Counting by orbits. An option is a target with `limit` points. Of the targets that agree on some
 * points, at most one can have its whole set among those, since two would clash. So such options
 * are a clique, of which a teacher takes at most one.
 *
 * The same holds for each image of a clique Q under the symmetries. If the teacher takes n(O)
 * options from the orbit O, the average over those images is
 *
 *   sum over O of n(O) |Q and O| / |O|  <=  1.
 *
 * A very symmetric class has so few orbits that all whole numbers n(O) can be tried. It has few
 * kinds of clique too, so random ones soon show them all. */
#include "measures/teaching/clash.h"

#include "base/disjoint_sets.h"
#include "base/pace.h"
#include "base/random.h"
#include "base/subsets.h"
#include "base/tuning/teaching.h"

/* A sum above this is above 1, as its rounding errors are a million times smaller. */
#define OVERLOAD (1 + 1e-9)

typedef struct {
  size_t size;    /* its options */
  size_t leader;  /* the first target that has one */
  size_t targets; /* that have one: an orbit of targets */
} OptionOrbit;

typedef struct {
  Arena *arena;
  Pace pace;
  const Rows *targets;
  RowSet sets;                /* of `limit` points. Option c * sets + i is target c with set i */
  uint8_t *orbit_of;          /* by option */
  VECTOR(OptionOrbit) orbits; /* those of one orbit of targets follow one another */
  RowSet cliques;             /* each as a word for every orbit: its options there */
  double *loads;              /* by orbit and clique: the sum for the orbits before that one */
  size_t last_work;           /* at which the search gives up */
} OrbitCount;
_Static_assert(CLASH_MOST_OPTION_ORBITS <= UINT8_MAX, "a byte must hold any orbit");

/* ---- The orbits */

static Status list_sets(OrbitCount *count, size_t limit) {
  size_t points = count->targets->width;
  Word *set = NEW(count->arena, Word, count->targets->words);
  if (!set) return DIMSAT_NO_MEMORY;
  count->sets = rowset_empty(points);
  bits_fill(set, limit);
  do TRY(rowset_add(count->arena, &count->sets, set, NULL));
  while (subset_next_of_size(set, points));
  return DIMSAT_OK;
}

static Status join_options(OrbitCount *count, const Group *group, DisjointSets options) {
  const Rows *targets = count->targets, *sets = &count->sets.rows;
  RowSet target_set;
  TRY(rowset_over(count->arena, targets, &target_set));
  size_t *set_images = NEW(count->arena, size_t, sets->count);
  Word *image = NEW(count->arena, Word, targets->words);
  if (!set_images || !image) return DIMSAT_NO_MEMORY;
  for (size_t g = 0; g < group->count; g++) {
    const Example *permutation = group_at(group, g);
    for (size_t i = 0; i < sets->count; i++) {
      bits_clear(image, sets->words);
      FOR_EACH_BIT (x, rows_at(sets, i), sets->words)
        bit_set(image, example_point(permutation[example_of(x, false)]));
      set_images[i] = rowset_find(&count->sets, image);
    }
    for (size_t c = 0; c < targets->count; c++) {
      TRY(pace_spend(&count->pace, count->arena->run, sets->count + targets->width));
      permute_row(permutation, rows_at(targets, c), targets->width, image);
      size_t d = rowset_find(&target_set, image);
      for (size_t i = 0; i < sets->count; i++)
        disjoint_sets_join(options, c * sets->count + i, d * sets->count + set_images[i]);
    }
  }
  return DIMSAT_OK;
}

/* It stops once there are too many. An orbit's first option is one of its leader's. */
static Status number_orbits(OrbitCount *count, DisjointSets options) {
  size_t sets = count->sets.rows.count;
  for (size_t c = 0; c < count->targets->count; c++) {
    Word met[(CLASH_MOST_OPTION_ORBITS + WORD_BITS) / WORD_BITS] = {0};
    for (size_t option = c * sets; option < (c + 1) * sets; option++) {
      size_t root = disjoint_sets_root(options, option);
      size_t orbit = root == option ? count->orbits.count : count->orbit_of[root];
      if (root == option) TRY(PUSH(count->arena, count->orbits, (OptionOrbit){.leader = c}));
      if (count->orbits.count > CLASH_MOST_OPTION_ORBITS) return DIMSAT_OK;
      count->orbit_of[option] = (uint8_t)orbit;
      count->orbits.at[orbit].size++;
      count->orbits.at[orbit].targets += !bit_get(met, orbit);
      bit_set(met, orbit);
    }
  }
  return DIMSAT_OK;
}

/* ---- The cliques */

typedef struct {
  size_t *targets;
  size_t count;
  Word *agreed; /* the points on which they all agree */
  Word *clique;
} AgreeingTargets;

static Status add_clique(OrbitCount *count, AgreeingTargets *cell) {
  const Rows *targets = count->targets, *sets = &count->sets.rows;
  const Word *first = rows_at(targets, cell->targets[0]);
  bits_fill(cell->agreed, targets->width);
  for (size_t j = 1; j < cell->count; j++)
    for (size_t w = 0; w < targets->words; w++)
      cell->agreed[w] &= ~(first[w] ^ rows_at(targets, cell->targets[j])[w]);
  bits_clear(cell->clique, count->orbits.count);
  for (size_t i = 0; i < sets->count; i++) {
    if (!bits_within(rows_at(sets, i), cell->agreed, sets->words)) continue;
    for (size_t j = 0; j < cell->count; j++)
      cell->clique[count->orbit_of[cell->targets[j] * sets->count + i]]++;
    count->pace.work += cell->count;
  }
  TRY(pace_spend(&count->pace, count->arena->run, (sets->count + cell->count) * sets->words));
  return rowset_add(count->arena, &count->cliques, cell->clique, NULL);
}

/* Keeps those that agree with one of them at a point where they differ, both chosen at random. */
static void split_at_random(const Rows *targets, Random *random, AgreeingTargets *cell) {
  size_t x = random_below(random, targets->width);
  while (bit_get(cell->agreed, x)) x = random_below(random, targets->width);
  bool label = bit_get(rows_at(targets, cell->targets[random_below(random, cell->count)]), x);
  size_t kept = 0;
  for (size_t j = 0; j < cell->count; j++)
    if (bit_get(rows_at(targets, cell->targets[j]), x) == label)
      cell->targets[kept++] = cell->targets[j];
  cell->count = kept;
}

static Status draw_cliques(OrbitCount *count) {
  const Rows *targets = count->targets;
  AgreeingTargets cell = {.targets = NEW(count->arena, size_t, targets->count),
                          .agreed = NEW(count->arena, Word, targets->words),
                          .clique = NEW(count->arena, Word, count->orbits.count)};
  if (!cell.targets || !cell.agreed || !cell.clique) return DIMSAT_NO_MEMORY;
  count->cliques = rowset_empty(count->orbits.count * WORD_BITS);
  Random random = {1};
  for (size_t draw = 0; draw < CLASH_CLIQUE_DRAWS; draw++) {
    for (cell.count = 0; cell.count < targets->count; cell.count++)
      cell.targets[cell.count] = cell.count;
    while (cell.count > 1) {
      TRY(add_clique(count, &cell));
      split_at_random(targets, &random, &cell);
    }
  }
  return DIMSAT_OK;
}

/* ---- The numbers */

static bool is_last_of_its_targets(const OrbitCount *count, size_t orbit) {
  if (orbit + 1 == count->orbits.count) return true;
  return count->orbits.at[orbit + 1].leader != count->orbits.at[orbit].leader;
}

/* Sets the loads of the next orbit, and returns whether all are within 1. */
static bool take_options(OrbitCount *count, size_t orbit, size_t taken) {
  const Rows *cliques = &count->cliques.rows;
  double *before = count->loads + orbit * cliques->count, *after = before + cliques->count;
  double share = (double)taken / (double)count->orbits.at[orbit].size;
  for (size_t q = 0; q < cliques->count; q++) {
    after[q] = before[q] + share * (double)rows_at(cliques, q)[orbit];
    if (after[q] > OVERLOAD) return false;
  }
  return true;
}

/* Whether numbers for this orbit and the later ones exist, or the effort has run out. `served` of
 * this orbit's targets have an option already. */
static Status numbers_may_exist(OrbitCount *count, size_t orbit, size_t served, bool *may) {
  *may = orbit == count->orbits.count || count->pace.work > count->last_work;
  if (*may) return DIMSAT_OK;
  size_t left = count->orbits.at[orbit].targets - served;
  bool is_last = is_last_of_its_targets(count, orbit);
  for (size_t taken = is_last ? left : 0; taken <= left && !*may; taken++) {
    TRY(pace_spend(&count->pace, count->arena->run, count->cliques.rows.count));
    if (!take_options(count, orbit, taken)) break;
    TRY(numbers_may_exist(count, orbit + 1, is_last ? 0 : served + taken, may));
  }
  return DIMSAT_OK;
}

static Status count_by_orbits(Arena *arena, const Rows *targets, const Group *group, size_t limit,
                              Clashes *out) {
  OrbitCount count = {.arena = arena, .targets = targets};
  TRY(list_sets(&count, limit));
  size_t option_count = targets->count * count.sets.rows.count;
  DisjointSets options;
  TRY(disjoint_sets_new(arena, option_count, &options));
  count.orbit_of = NEW(arena, uint8_t, option_count);
  if (!count.orbit_of) return DIMSAT_NO_MEMORY;
  TRY(join_options(&count, group, options));
  TRY(number_orbits(&count, options));
  if (count.orbits.count > CLASH_MOST_OPTION_ORBITS) return DIMSAT_OK;

  TRY(draw_cliques(&count));
  count.loads = NEW(arena, double, (count.orbits.count + 1) * count.cliques.rows.count);
  if (!count.loads) return DIMSAT_NO_MEMORY;
  count.last_work = count.pace.work + CLASH_ORBIT_EFFORT;
  bool may_exist;
  TRY(numbers_may_exist(&count, 0, 0, &may_exist));
  if (!may_exist) *out = CLASHES_CERTAIN;
  return DIMSAT_OK;
}

Status clashes_count_orbits(Run *run, const Rows *targets, const Group *group, size_t limit,
                            Clashes *out) {
  *out = CLASHES_UNKNOWN;
  if (!limit || limit >= targets->width) return DIMSAT_OK;
  double options = (double)targets->count;
  for (size_t i = 0; i < limit; i++) options *= (double)(targets->width - i) / (double)(i + 1);
  if (options * (double)targets->words > CLASH_MOST_ORBIT_OPTIONS) return DIMSAT_OK;
  Arena arena = arena_open(run);
  Status status = count_by_orbits(&arena, targets, group, limit, out);
  arena_close(&arena);
  return status;
}
