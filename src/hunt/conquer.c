/* Cube and conquer, in rounds. Each open cube gets a few conflicts in a round, and is halved if
 * that is not enough. So no hard cube keeps the threads from one that has a class, and none is left
 * to a single thread. A worker keeps its solver, and so what it has learnt, from cube to cube. */
#include "hunt/conquer.h"

#include "base/pool.h"
#include "base/tuning/hunt.h"
#include "base/tuning/unknown_class.h"
#include "hunt/examiner.h"
#include "search/splitting.h"

enum { ANY_CONFLICTS = -1 };

typedef struct {
  Word values;  /* bit i: leading variable i holds */
  size_t depth; /* how many it decides */
  Solved solved;
} LeadingCube;
typedef VECTOR(LeadingCube) LeadingCubes;

typedef struct {
  Solver *solver;
  const Literal *members; /* by row */
  size_t orbits;          /* of rows, which are the variables from 1 on */
  LeadingVariables leading;
  Rows found;
} ClassSolver;

typedef struct {
  const ClassQuestion *question;
  Run run; /* halted once a class is found */
  Worker *workers;
  Examiner *examiners;      /* by worker, for refinement */
  LeadingVariables leading; /* the same in every solver */
  int round_conflicts;
  LeadingCubes round;
  LeadingCubes halved; /* each before its halves */
} ClassConquest;

/* ---- One cube */

static Status open_solver(const ClassQuestion *question, Worker *worker) {
  if (worker->state) return DIMSAT_OK;
  ClassSolver *own = NEW(&worker->arena, ClassSolver, 1);
  if (!own) return DIMSAT_NO_MEMORY;
  TRY(solver_new(&worker->arena, &own->solver));
  solver_option(own->solver, "phase", 0); /* such classes are sparse, so try rows out before in */
  if (question->lemmas.clause) solver_report_lemmas(own->solver, question->lemmas);
  TRY(encode_unknown_class_to_split(solver_cnf(own->solver), question->unknown, &own->members,
                                    &own->leading));
  for (Word row = 0; row < word_bit(question->unknown->points); row++)
    own->orbits = MAX(own->orbits, (size_t)own->members[row]);
  worker->state = own;
  return DIMSAT_OK;
}

static Literal cube_literal(const ClassConquest *conquest, LeadingCube cube, size_t place) {
  return literal_if(conquest->leading.at[place], bit_get(&cube.values, place));
}

static Status report_refuted(const ClassConquest *conquest, LeadingCube cube) {
  const ClassQuestion *question = conquest->question;
  if (!question->lemmas.clause) return DIMSAT_OK;
  Literal lemma[WORD_BITS];
  for (size_t i = 0; i < cube.depth; i++) lemma[i] = -cube_literal(conquest, cube, i);
  return question->lemmas.clause(question->lemmas.target, lemma, cube.depth);
}

static void forbid_model(ClassSolver *own) {
  Cnf *cnf = solver_cnf(own->solver);
  for (Literal orbit = 1; (size_t)orbit <= own->orbits; orbit++)
    cnf_add(cnf, literal_if(orbit, !model_holds(solver_model(own->solver), orbit)));
  cnf_end(cnf);
}

/* Keeps the model's class as `found`, unless refinement forbids it. */
static Status take_model(ClassConquest *conquest, unsigned worker) {
  Arena *arena = &conquest->workers[worker].arena;
  ClassSolver *own = conquest->workers[worker].state;
  Rows rows;
  TRY(unknown_class_decode(arena, conquest->question->unknown, own->members,
                           solver_model(own->solver), &rows));
  DimsatVerdict verdict = DIMSAT_VERDICT_OPEN;
  Candidate candidate = {.rows = rows, .targets = rows.count};
  if (conquest->examiners) TRY(examine(&conquest->examiners[worker], candidate, &verdict, NULL));
  if (verdict == DIMSAT_VERDICT_TRUE) {
    forbid_model(own);
    arena_release(arena, rows.bits);
  } else {
    own->found = rows;
    run_halt(&conquest->run);
  }
  return DIMSAT_OK;
}

static Status solve_cube(ClassConquest *conquest, unsigned worker, LeadingCube *cube,
                         int conflicts) {
  TRY(open_solver(conquest->question, &conquest->workers[worker]));
  ClassSolver *own = conquest->workers[worker].state;
  do {
    for (size_t i = 0; i < cube->depth; i++)
      solver_assume(own->solver, cube_literal(conquest, *cube, i));
    solver_limit_conflicts(own->solver, conflicts);
    TRY(solver_solve(own->solver, &cube->solved));
    if (cube->solved == SOLVED_SAT) TRY(take_model(conquest, worker));
  } while (cube->solved == SOLVED_SAT && !own->found.count);
  return cube->solved == SOLVED_UNSAT ? report_refuted(conquest, *cube) : DIMSAT_OK;
}

/* ---- Rounds */

static Status solve_in_round(void *context, unsigned worker, size_t item) {
  ClassConquest *conquest = context;
  return solve_cube(conquest, worker, &conquest->round.at[item], conquest->round_conflicts);
}

/* Succeeds only if it finds no class: finding one halts the run. */
static Status solve_round(ClassConquest *conquest, int conflicts) {
  conquest->round_conflicts = conflicts;
  TRY(pool_each(&conquest->run, conquest->round.count, solve_in_round, conquest));
  return run_poll(&conquest->run);
}

/* Replaces the round by the halves of its open cubes. */
static Status halve_open_cubes(Arena *arena, ClassConquest *conquest) {
  LeadingCubes next = {0};
  for (size_t i = 0; i < conquest->round.count; i++) {
    LeadingCube cube = conquest->round.at[i];
    if (cube.solved == SOLVED_UNSAT) continue;
    assert(cube.depth < conquest->leading.count);
    TRY(PUSH(arena, conquest->halved, cube));
    LeadingCube half = {.values = cube.values, .depth = cube.depth + 1};
    TRY(PUSH(arena, next, half));
    half.values |= word_bit(cube.depth);
    TRY(PUSH(arena, next, half));
  }
  arena_release(arena, conquest->round.at);
  conquest->round = next;
  return DIMSAT_OK;
}

/* Makes the round this shard's cubes, less some that are plainly empty. Refinement would go through
 * the classes of a cube that is not its own, so it prunes nothing. */
static Status make_first_round(Arena *arena, ClassConquest *conquest, size_t *depth) {
  const ClassQuestion *question = conquest->question;
  bool has_samples = unknown_class_leading_breadth(question->unknown) < question->unknown->points;
  bool prunes = has_samples && !question->refined_for;
  size_t shared_depth = prunes ? UNKNOWN_SHARED_DEPTH_OF_SAMPLES : UNKNOWN_SHARED_DEPTH_OF_ROWS;
  LeadingCubes *round = &conquest->round;
  TRY(PUSH(arena, *round, (LeadingCube){0}));
  for (*depth = 0; *depth < MIN(conquest->leading.count, shared_depth); ++*depth) {
    if (prunes) TRY(solve_round(conquest, UNKNOWN_PRUNING_CONFLICTS));
    TRY(halve_open_cubes(arena, conquest));
  }
  size_t kept = 0;
  /* The values are mixed, because those of cubes with much in common follow a pattern. */
  for (size_t i = 0; i < round->count; i++)
    if (shard_takes(question->shard, word_mix(round->at[i].values)))
      round->at[kept++] = round->at[i];
  round->count = kept;
  return DIMSAT_OK;
}

static Status refute_in_rounds(Arena *arena, ClassConquest *conquest) {
  size_t depth;
  TRY(make_first_round(arena, conquest, &depth));
  for (; conquest->round.count; depth++) {
    run_state(arena->run, "solving for a class on %zu points, %zu cubes open",
              conquest->question->unknown->points, conquest->round.count);
    bool is_last = depth == conquest->leading.count;
    TRY(solve_round(conquest, is_last ? ANY_CONFLICTS : UNKNOWN_CUBE_CONFLICTS));
    TRY(halve_open_cubes(arena, conquest));
  }
  for (size_t i = conquest->halved.count; i-- > 0;)
    TRY(report_refuted(conquest, conquest->halved.at[i]));
  return DIMSAT_OK;
}

/* ---- The whole */

/* Most formulas need only a brief try, and one thread is quicker without cubes. */
static Status conquer_class(Arena *arena, ClassConquest *conquest, Solved *solved) {
  const ClassQuestion *question = conquest->question;
  TRY(open_solver(question, &conquest->workers[0]));
  ClassSolver *first = conquest->workers[0].state;
  conquest->leading = first->leading;
  /* Each thread has its own copy of the formula. */
  size_t copies = UNKNOWN_MOST_CLAUSES / (solver_cnf(first->solver)->clauses + 1);
  unsigned *threads = &conquest->run.settings.threads;
  *threads = (unsigned)MIN(*threads, MAX(copies, 1));

  bool stays_whole = question->briefly || (*threads == 1 && !question->shard.count);
  bool starts_whole = stays_whole || !(question->shard.count || question->refined_for);
  if (starts_whole) {
    LeadingCube whole = {0};
    bool to_the_end = stays_whole && !question->briefly;
    TRY(solve_cube(conquest, 0, &whole, to_the_end ? ANY_CONFLICTS : HUNT_BRIEF_CONFLICTS));
    *solved = whole.solved;
    if (stays_whole || whole.solved != SOLVED_UNKNOWN) return DIMSAT_OK;
  }
  TRY(refute_in_rounds(arena, conquest));
  *solved = SOLVED_UNSAT;
  return DIMSAT_OK;
}

Status class_question_solve(Arena *arena, const ClassQuestion *question, Solved *solved,
                            Rows *found) {
  assert(!question->briefly || !question->shard.count);
  assert(!question->lemmas.clause || !(question->shard.count || question->refined_for));
  *solved = SOLVED_UNKNOWN;
  unsigned threads = arena->run->settings.threads;
  ClassConquest *conquest = NEW(arena, ClassConquest, 1);
  if (!conquest) return DIMSAT_NO_MEMORY;
  *conquest = (ClassConquest){.question = question, .run = run_child(arena->run, 0)};
  TRY(workers_new(arena, &conquest->workers));
  for (size_t i = 0; i < threads; i++) conquest->workers[i].arena = arena_open(&conquest->run);
  Hunt *hunt = question->refined_for;
  if (hunt) TRY(examiners_new(arena, &conquest->run, hunt->problem.claim, &conquest->examiners));

  Status status = conquer_class(arena, conquest, solved);
  if (hunt) hunt_collect(hunt, conquest->examiners, threads);
  if (status && !stopped_early(status)) return status;
  for (size_t i = 0; i < threads; i++) {
    const ClassSolver *own = conquest->workers[i].state;
    if (!own || !own->found.count) continue;
    *solved = SOLVED_SAT;
    *found = own->found;
    return DIMSAT_OK;
  }
  return status;
}
