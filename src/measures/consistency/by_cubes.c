/* A small certificate that one cube meets is kept for all, with its images. The bound never falls,
 * so it stays small. */
#include "measures/consistency/by_cubes.h"

#include "base/tuning/sat.h"
#include "class/orbit.h"
#include "measures/consistency/flip_cube.h"
#include "measures/consistency/outside.h"
#include "measures/sat/conquest.h"
#include "measures/sat/turns.h"

/* What all threads share. */
typedef struct {
  FlipOrbits orbits;
  bool by_certificates; /* a centre's value is the breadth of a narrowest one, and not its own */

  pthread_mutex_t lock; /* guards the rest */
  Arena arena;
  RowSet banned; /* as in sample_in_row */
} FlipProblem;

typedef struct {
  Conquest *conquest;
  FlipProblem *problem;
  FlipCube cube;
  size_t bans_read;
  HittingSolver *hitting;
  Word *certificate; /* as in sample_in_row */
  Result found;
} FlipSearch;

static Status share_ban(FlipProblem *problem, const Word *certificate) {
  pthread_mutex_lock(&problem->lock);
  size_t first = problem->banned.rows.count;
  Status status = rowset_add(&problem->arena, &problem->banned, certificate, NULL);
  if (!status)
    status = orbits_close(&problem->arena, problem->orbits.group, permute_sample_row,
                          &problem->banned, first, first + SAT_MOST_IMAGES);
  pthread_mutex_unlock(&problem->lock);
  return status;
}

static void read_bans(FlipSearch *search) {
  FlipProblem *problem = search->problem;
  const Rows *banned = &problem->banned.rows;
  pthread_mutex_lock(&problem->lock);
  for (; search->bans_read < banned->count; search->bans_read++)
    flip_cube_ban(&search->cube,
                  sample_in_row(rows_at(banned, search->bans_read), problem->orbits.cls->words));
  pthread_mutex_unlock(&problem->lock);
}

/* Takes the answer back if the model has a small certificate. */
static Status examine_model(FlipSearch *search, Step *question) {
  const Class *cls = search->conquest->analysis->cls;
  Witness *witness = &search->found.witness;
  flip_cube_decode(&search->cube, witness->sample);
  size_t value = sample_breadth(witness->sample, cls->words);
  if (search->problem->by_certificates)
    TRY(find_narrowest_certificate(search->hitting, cls, witness->sample, 0, witness->certificate,
                                   &value));
  search->found.lower = value_of((int64_t)value);
  if (value >= question->bound) return DIMSAT_OK;
  question->answer = DIMSAT_VERDICT_OPEN;
  return share_ban(search->problem, search->certificate);
}

static Status prepare(FlipSearch *search) {
  const Class *cls = search->conquest->analysis->cls;
  Arena *arena = search->cube.arena;
  TRY(flip_cube_write(&search->cube));
  TRY(sample_new(arena, cls->points, &search->found.witness.sample));
  if (!search->problem->by_certificates) return DIMSAT_OK;
  search->certificate = NEW(arena, Word, 2 * cls->words);
  if (!search->certificate) return DIMSAT_NO_MEMORY;
  search->found.witness.certificate = sample_in_row(search->certificate, cls->words);
  return hitting_new(arena, cls->points, &search->hitting);
}

static Status search_cube(FlipSearch *search) {
  Conquest *conquest = search->conquest;
  FlipCube *cube = &search->cube;
  TRY(flip_cube_open(cube, conquest_question(conquest).bound));
  bool has_symmetry = cube->orbits->group->count > 0; /* that is not broken yet */
  while (!conquest_is_over(conquest)) {
    Step question = conquest_question(conquest);
    if (question.bound > cube->widest) break;
    if (!cube->solver) TRY(prepare(search));
    flip_cube_require_breadth(cube, question.bound);
    if (search->problem->by_certificates) read_bans(search);
    if (has_symmetry) solver_limit_conflicts(cube->solver, FLIP_CUBE_CONFLICTS_BEFORE_SYMMETRY);
    Status status = sat_call(cube->solver, &question);
    DimsatVerdict solved = question.answer;
    if (solved == DIMSAT_VERDICT_TRUE) status = examine_model(search, &question);
    TRY(conquest_report(conquest, status, question, &search->found));
    if (solved == DIMSAT_VERDICT_FALSE) break;
    if (solved == DIMSAT_VERDICT_TRUE) continue;
    TRY(flip_cube_break_symmetry(cube));
    has_symmetry = false;
  }
  return DIMSAT_OK;
}

static Status solve_cube(Conquest *conquest, Worker *worker, size_t index) {
  FlipProblem *problem = conquest->context;
  FlipSearch search = {.conquest = conquest,
                       .problem = problem,
                       .cube = {.arena = &worker->arena,
                                .orbits = &problem->orbits,
                                .index = index,
                                .merges_twins = !problem->by_certificates}};
  Status status = search_cube(&search);
  arena_close(&worker->arena);
  return status;
}

static Status conquer_flips(Analysis *analysis, Goal goal, const Class *flipped,
                            bool by_certificates) {
  const Group *group;
  TRY(analysis_symmetry(analysis, analysis->call->result->measure, &group));
  Arena scratch = arena_open(analysis->run);
  FlipProblem problem = {.by_certificates = by_certificates,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .arena = arena_open(analysis->run),
                         .banned = rowset_empty(2 * flipped->words * WORD_BITS)};
  Conquest conquest = {.analysis = analysis,
                       .goal = goal,
                       .symmetry = analysis->call->symmetry,
                       .solve = solve_cube,
                       .context = &problem};
  Status status = flip_orbits_find(&scratch, flipped, group, &problem.orbits);
  if (!status) status = conquest_open(&scratch, &conquest);
  if (!status) status = conquer(&conquest, problem.orbits.firsts.count);
  arena_close(&problem.arena);
  arena_close(&scratch);
  return status;
}

static Status conquer_centres(Analysis *analysis, Goal goal, Result *result) {
  (void)result;
  return conquer_flips(analysis, goal, analysis->cls, false);
}

static Status conquer_minimal_samples(Analysis *analysis, Goal goal, Result *result) {
  (void)result;
  const Rows *hypotheses = &analysis->cls->hypotheses;
  Class all_targets = class_view(hypotheses, hypotheses->count, false);
  return conquer_flips(analysis, goal, &all_targets, true);
}

Status sph_by_cubes(Analysis *analysis, Goal goal, Result *result) {
  return narrow_in_turns(conquer_centres, analysis, goal, result);
}

Status sdim_by_cubes(Analysis *analysis, Goal goal, Result *result) {
  return narrow_in_turns(conquer_minimal_samples, analysis, goal, result);
}
