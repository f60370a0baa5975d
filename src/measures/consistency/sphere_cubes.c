/* In the cube of (c, x), a hypothesis h that differs from c at x must be refuted elsewhere: the
 * chosen points meet its difference, the set of the other points on which h differs from c. A
 * chosen point y has a flip if it is the only chosen one in some target's difference. Where one
 * difference lies within another, the smaller serves for both, so only the minimal ones count. */
#include "measures/consistency/sphere_cubes.h"

#include "base/counting_sort.h"
#include "base/tuning/sat.h"
#include "encodings/symmetry.h"
#include "measures/consistency/flip_orbits.h"
#include "measures/sat/conquest.h"

typedef struct {
  Rows sets;
  VECTOR(size_t) rows; /* by set: whose difference it is */
} FlipDifferences;

typedef struct {
  Arena *arena;
  const FlipOrbits *orbits;
  Flip flip;
  uint32_t number;
  Word *open; /* the points that may be chosen */
  FlipDifferences of_targets, of_hypotheses;
  Solver *solver;
  Literal *chosen; /* by point */
  Counter *breadth;
} FlipCube;

static const Word *own_target(const FlipCube *cube) {
  return rows_at(&cube->orbits->cls->targets, cube->flip.target);
}

static void open_later_examples(FlipCube *cube) {
  const Class *cls = cube->orbits->cls;
  Example own = flipped_example(cls, cube->flip);
  for (size_t y = 0; y < cls->points; y++) {
    Example example = example_of(y, bit_get(own_target(cube), y));
    bit_put(cube->open, y, y != cube->flip.point && cube->orbits->least[example] >= own);
  }
}

static void find_difference(const FlipCube *cube, const Word *row, Word *out) {
  const Word *target = own_target(cube);
  for (size_t w = 0; w < cube->orbits->cls->words; w++)
    out[w] = (row[w] ^ target[w]) & cube->open[w];
}

static bool has_subset(const Rows *sets, const Word *set) {
  for (size_t i = 0; i < sets->count; i++)
    if (bits_within(rows_at(sets, i), set, sets->words)) return true;
  return false;
}

/* Small sets come first, so each is tested only against those that were kept. */
static Status find_minimal_differences(FlipCube *cube, const Rows *rows, FlipDifferences *out) {
  size_t x = cube->flip.point;
  bool label = bit_get(own_target(cube), x);
  size_t *room = NEW(cube->arena, size_t, rows->width + 1);
  size_t *order = NEW(cube->arena, size_t, rows->count);
  Word *set = NEW(cube->arena, Word, rows->words);
  if (!room || !order || !set) return DIMSAT_NO_MEMORY;
  CountingSort sort = counting_sort_begin(room, rows->width + 1);
  for (size_t r = 0; r < rows->count; r++) {
    if (bit_get(rows_at(rows, r), x) == label) continue;
    find_difference(cube, rows_at(rows, r), set);
    counting_sort_count(sort, bits_count(set, rows->words));
  }
  size_t count = counting_sort_arrange(sort);
  for (size_t r = 0; r < rows->count; r++) {
    if (bit_get(rows_at(rows, r), x) == label) continue;
    find_difference(cube, rows_at(rows, r), set);
    order[counting_sort_place(sort, bits_count(set, rows->words))] = r;
  }
  *out = (FlipDifferences){.sets = rows_empty(rows->width)};
  Pace pace = {0};
  for (size_t i = 0; i < count; i++) {
    TRY(pace_spend(&pace, cube->arena->run, (out->sets.count + 1) * rows->words));
    find_difference(cube, rows_at(rows, order[i]), set);
    if (has_subset(&out->sets, set)) continue;
    TRY(rows_push(cube->arena, &out->sets, set));
    TRY(PUSH(cube->arena, out->rows, order[i]));
  }
  return DIMSAT_OK;
}

/* Whether the target of a difference, at this point, is a flip of an earlier cube. */
static bool is_earlier(const FlipCube *cube, size_t difference, size_t point) {
  Flip flip = {cube->of_targets.rows.at[difference], point};
  return *flip_orbit(cube->orbits, flip) < cube->number;
}

static void add_chosen(const FlipCube *cube, const Word *set, size_t except) {
  FOR_EACH_BIT (y, set, cube->orbits->cls->words)
    if (y != except) cnf_add(solver_cnf(cube->solver), cube->chosen[y]);
}

static void write_at_most_one(Cnf *cnf, Literal guard, const Literal *literals, size_t count) {
  if (count <= FLIP_CUBE_MOST_PAIRWISE) {
    for (size_t i = 0; i < count; i++)
      for (size_t j = 0; j < i; j++) CLAUSE(cnf, -guard, -literals[i], -literals[j]);
    return;
  }
  Literal seen = LITERAL_FALSE;
  for (size_t i = 0; i < count; i++) {
    CLAUSE(cnf, -guard, -seen, -literals[i]);
    Literal next = cnf_fresh(cnf);
    CLAUSE(cnf, -seen, next);
    CLAUSE(cnf, -literals[i], next);
    seen = next;
  }
}

/* `single` says that at most one point of a target's difference is chosen. A point that would then
 * have an earlier flip is never the only one. `room` holds a literal for each point. */
static void write_single(const FlipCube *cube, size_t difference, Literal single, Literal *room) {
  Cnf *cnf = solver_cnf(cube->solver);
  const Word *set = rows_at(&cube->of_targets.sets, difference);
  size_t count = 0;
  FOR_EACH_BIT (y, set, cube->orbits->cls->words) {
    if (!is_earlier(cube, difference, y)) {
      room[count++] = cube->chosen[y];
      continue;
    }
    cnf_add(cnf, -cube->chosen[y]);
    add_chosen(cube, set, y);
    cnf_end(cnf);
    CLAUSE(cnf, -single, -cube->chosen[y]);
  }
  write_at_most_one(cnf, single, room, count);
}

static Status write_formula(FlipCube *cube) {
  const Class *cls = cube->orbits->cls;
  TRY(solver_new(cube->arena, &cube->solver));
  solver_expect_short_calls(cube->solver);
  Cnf *cnf = solver_cnf(cube->solver);
  const Rows *sets = &cube->of_targets.sets;
  cube->chosen = NEW(cube->arena, Literal, cls->points);
  Literal *room = NEW(cube->arena, Literal, cls->points);
  if (!cube->chosen || !room) return DIMSAT_NO_MEMORY;
  size_t count = 0;
  for (size_t y = 0; y < cls->points; y++) {
    cube->chosen[y] = bit_get(cube->open, y) ? cnf_fresh(cnf) : LITERAL_FALSE;
    if (bit_get(cube->open, y)) room[count++] = cube->chosen[y];
  }
  cube->breadth = counter_new(cnf, room, count);
  for (size_t i = 0; i < cube->of_hypotheses.sets.count; i++) {
    add_chosen(cube, rows_at(&cube->of_hypotheses.sets, i), NONE);
    cnf_end(cnf);
  }
  Block single = cnf_block(cnf, sets->count, "one point of difference i is chosen");
  for (size_t i = 0; i < sets->count && !cnf->status; i++)
    write_single(cube, i, block_at(single, i), room);
  FOR_EACH_BIT (y, cube->open, cls->words) {
    cnf_add(cnf, -cube->chosen[y]);
    for (size_t i = 0; i < sets->count; i++)
      if (bit_get(rows_at(sets, i), y) && !is_earlier(cube, i, y))
        cnf_add(cnf, block_at(single, i));
    cnf_end(cnf);
  }
  return cnf->status;
}

/* Closes the points that can have no flip, for as long as that shrinks the differences. Sets
 * `widest` to a bound on the breadth of a centre. */
static Status find_differences(FlipCube *cube, size_t bound, size_t *widest) {
  const Class *cls = cube->orbits->cls;
  Word *flippable = NEW(cube->arena, Word, cls->words);
  if (!flippable) return DIMSAT_NO_MEMORY;
  *widest = bits_count(cube->open, cls->words) + 1;
  while (*widest >= bound) {
    TRY(find_minimal_differences(cube, &cls->targets, &cube->of_targets));
    bits_clear(flippable, cls->words);
    size_t useful = 0;
    for (size_t i = 0; i < cube->of_targets.sets.count; i++) {
      bool is_useful = false;
      FOR_EACH_BIT (y, rows_at(&cube->of_targets.sets, i), cls->words) {
        if (is_earlier(cube, i, y)) continue;
        bit_set(flippable, y);
        is_useful = true;
      }
      useful += is_useful;
    }
    *widest = MIN(useful, bits_count(flippable, cls->words)) + 1;
    if (bits_equal(flippable, cube->open, cls->words)) break;
    bits_copy(cube->open, flippable, cls->words);
  }
  cube->of_hypotheses = cube->of_targets;
  if (*widest < bound || class_h_is_c(cls)) return DIMSAT_OK;
  return find_minimal_differences(cube, &cls->hypotheses, &cube->of_hypotheses);
}

static Status decode_centre(const FlipCube *cube, Result *found) {
  const Class *cls = cube->orbits->cls;
  Sample *centre = &found->witness.sample;
  TRY(sample_new(cube->arena, cls->points, centre));
  sample_add(*centre, flipped_example(cls, cube->flip));
  FOR_EACH_BIT (y, cube->open, cls->words)
    if (model_holds(solver_model(cube->solver), cube->chosen[y]))
      sample_add(*centre, example_of(y, bit_get(own_target(cube), y)));
  found->lower = value_of((int64_t)sample_breadth(*centre, cls->words));
  return DIMSAT_OK;
}

/* What fixes the cube's flip permutes its centres. */
static Status break_own_symmetry(FlipCube *cube) {
  const Class *cls = cube->orbits->cls;
  Group stabiliser;
  TRY(flip_stabiliser(cube->arena, cube->orbits, cube->flip, &stabiliser));
  Literal *examples = NEW(cube->arena, Literal, 2 * cls->points);
  if (!examples) return DIMSAT_NO_MEMORY;
  for (Example e = 0; e < 2 * cls->points; e++) {
    bool is_own = bit_get(own_target(cube), example_point(e)) == example_label(e);
    examples[e] = is_own ? cube->chosen[example_point(e)] : LITERAL_FALSE;
  }
  break_symmetry(solver_cnf(cube->solver), &stabiliser, examples);
  return DIMSAT_OK;
}

static Status search_cube(Conquest *conquest, FlipCube *cube) {
  cube->open = NEW(cube->arena, Word, cube->orbits->cls->words);
  if (!cube->open) return DIMSAT_NO_MEMORY;
  open_later_examples(cube);
  size_t widest;
  TRY(find_differences(cube, conquest_question(conquest).bound, &widest));
  bool has_symmetry = cube->orbits->group->count > 0;
  while (!conquest_is_over(conquest)) {
    Step question = conquest_question(conquest);
    if (question.bound > widest) break;
    if (!cube->solver) TRY(write_formula(cube));
    Cnf *cnf = solver_cnf(cube->solver);
    CLAUSE(cnf, counter_at_least(cnf, cube->breadth, question.bound - 1));
    if (has_symmetry) solver_limit_conflicts(cube->solver, FLIP_CUBE_CONFLICTS_BEFORE_SYMMETRY);
    Result found = {0};
    Status status = sat_call(cube->solver, &question);
    if (question.answer == DIMSAT_VERDICT_TRUE) status = decode_centre(cube, &found);
    TRY(conquest_report(conquest, status, question, &found));
    if (question.answer == DIMSAT_VERDICT_FALSE) break;
    if (question.answer == DIMSAT_VERDICT_TRUE) continue;
    TRY(break_own_symmetry(cube));
    has_symmetry = false;
  }
  return DIMSAT_OK;
}

static Status solve_cube(Conquest *conquest, Worker *worker, size_t index) {
  const FlipOrbits *orbits = conquest->context;
  FlipCube cube = {.arena = &worker->arena,
                   .orbits = orbits,
                   .flip = orbits->firsts.at[index],
                   .number = (uint32_t)index + 1};
  Status status = search_cube(conquest, &cube);
  arena_close(&worker->arena);
  return status;
}

Status sph_by_cubes(Analysis *analysis, Goal goal, Result *result) {
  const Group *group;
  TRY(analysis_symmetry(analysis, result->measure, &group));
  Arena scratch = arena_open(analysis->run);
  FlipOrbits orbits;
  Conquest conquest = {.analysis = analysis,
                       .goal = goal,
                       .symmetry = analysis->call->symmetry,
                       .solve = solve_cube,
                       .context = &orbits};
  Status status = flip_orbits_find(&scratch, analysis->cls, group, &orbits);
  if (!status) status = conquest_open(&scratch, &conquest);
  if (!status) status = conquer(&conquest, orbits.firsts.count);
  arena_close(&scratch);
  return status;
}
