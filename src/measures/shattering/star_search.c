/* Depth first, with the branch that leaves a point out first. The stack is explicit, because it can
 * be as deep as there are points. The threads share out the targets. */
#include "measures/shattering/star_search.h"

#include "base/pace.h"
#include "base/pool.h"
#include "base/tuning/analysis.h"
#include "base/tuning/shattering.h"
#include "class/stabiliser_chain.h"
#include "measures/targets.h"
#include "search/chains.h"

typedef struct {
  Incumbent *incumbent;
  const Rows *targets;
  const Word *distinct; /* the only points that are used */
  const TargetOrbits *orbits;
  bool symmetric; /* some target has an image other than itself */
  Worker *workers;
} StarProblem;

typedef struct {
  Word *chosen, *open; /* points; the others are left out */
  size_t set_count;    /* the sets that may become private are the state's first so many */
  size_t newest; /* the point chosen last; NONE if the stabilisers have it, or there is none */
} StarNode;

typedef struct {
  StarProblem *problem;
  Arena *arena;
  const Word *centre; /* the target */
  Rows sets;          /* a node only reorders its own, so those of the nodes below stay in front */
  VECTOR(StarNode) stack; /* the nodes past `height` only keep their memory */
  size_t height;
  StabiliserChain *stabilisers; /* of the chosen points; NULL while symmetry is not used */

  /* What survey_sets finds out about a node. */
  Word *served;    /* the chosen points that lie in a set that is kept */
  Word *reachable; /* the points in a kept set that has no chosen point */
  Word *safe;      /* the points that have a private set even if all the open ones are chosen */
  Rows common;     /* by served point: the points that lie in all its kept sets */

  /* What survey_open_points finds out. */
  uint32_t *scores; /* by point: the kept sets that hold it */
  ChainCover chains;

  Pace pace;
} StarState;

/* ---- One node */

/* Records a kept set that holds exactly one chosen point. */
INLINE void note_owned_set(StarState *state, const Word *set, const Word *chosen, size_t words) {
  size_t at = 0;
  while (!(set[at] & chosen[at])) at++;
  size_t owner = at * WORD_BITS + word_first(set[at] & chosen[at]);
  Word *common = state->common.bits + owner * words;
  Word all_if_first = (Word)bit_get(state->served, owner) - 1;
  for (size_t w = 0; w < words; w++) common[w] = (common[w] | all_if_first) & set[w];
  bit_set(state->served, owner);
}

/* Keeps the sets that can be private if at most `slack` more open points are left out, and fills in
 * the survey. Returns how many of them have no chosen point. */
INLINE size_t survey_sets(StarState *state, StarNode *node, size_t slack, size_t words) {
  const Word *chosen = node->chosen, *open = node->open;
  Word *sets = state->sets.bits;
  size_t count = node->set_count, kept = 0, unowned = 0;
  for (size_t w = 0; w < words; w++) state->served[w] = state->reachable[w] = state->safe[w] = 0;
  for (size_t i = 0; i < count; i++) {
    Word *set = sets + i * words;
    size_t owners = bits_count_common(set, chosen, words);
    size_t members = owners + bits_count_common(set, open, words);
    /* All its members but one must be left out. With no members, this wraps round and drops it. */
    size_t to_leave_out = members - 1;
    if (owners > 1 || to_leave_out > slack) continue;
    if (!to_leave_out)
      for (size_t w = 0; w < words; w++) state->safe[w] |= set[w] & (chosen[w] | open[w]);
    if (owners) {
      note_owned_set(state, set, chosen, words);
    } else {
      unowned++;
      for (size_t w = 0; w < words; w++) state->reachable[w] |= set[w];
    }
    bits_swap(sets + kept * words, set, words);
    kept++;
  }
  state->pace.work += count * words;
  node->set_count = kept;
  return unowned;
}

/* An open point can be chosen only if a set without an owner holds it, and if it would not spoil
 * every set of a chosen point. Leaves the others out, and returns whether there were any. */
INLINE bool leave_out_hopeless(StarState *state, StarNode *node, size_t words) {
  Word *possible = state->reachable;
  FOR_EACH_BIT (x, node->chosen, words)
    for (size_t w = 0; w < words; w++) possible[w] &= ~state->common.bits[x * words + w];
  bool any = !bits_within(node->open, possible, words);
  for (size_t w = 0; w < words; w++) node->open[w] &= possible[w];
  return any;
}

/* Drops sets and points until none is left to drop. `alive` says whether a star wider than the
 * incumbent may still lie below the node, and then it has an open point. */
INLINE Status propagate(StarState *state, StarNode *node, bool *alive, size_t words) {
  Incumbent *incumbent = state->problem->incumbent;
  *alive = false;
  for (bool changed = true; changed;) {
    TRY(pace_spend(&state->pace, state->arena->run, words));
    size_t best = incumbent->best;
    size_t chosen = bits_count(node->chosen, words);
    size_t widest = chosen + bits_count(node->open, words);
    if (widest <= best) return DIMSAT_OK;
    size_t unowned = survey_sets(state, node, widest - (best + 1), words);

    /* The safe points are a star. */
    changed = bits_count(state->safe, words) > best;
    if (changed) TRY(incumbent_offer(incumbent, state->centre, state->safe));

    if (!bits_equal(state->served, node->chosen, words)) return DIMSAT_OK;
    if (chosen + unowned <= best) return DIMSAT_OK;
    changed |= leave_out_hopeless(state, node, words);
  }
  *alive = true;
  return DIMSAT_OK;
}

INLINE void survey_open_points(StarState *state, const StarNode *node, size_t words) {
  const Word *open = node->open;
  uint32_t *scores = state->scores;
  Word *above = state->chains.above.bits;
  FOR_EACH_BIT (x, open, words) {
    scores[x] = 0;
    bits_copy(above + x * words, open, words);
  }
  for (size_t i = 0; i < node->set_count; i++) {
    const Word *set = state->sets.bits + i * words;
    Word all_if_owned = bits_meet(set, node->chosen, words) ? ~(Word)0 : 0;
    for (size_t w = 0; w < words; w++)
      for (Word rest = set[w] & open[w]; rest; rest &= rest - 1) {
        size_t x = w * WORD_BITS + word_first(rest);
        scores[x]++;
        for (size_t v = 0; v < words; v++) above[x * words + v] &= set[v] | all_if_owned;
      }
  }
}

/* The point that is in the way of most sets. */
INLINE size_t branching_point(const StarState *state, const StarNode *node, size_t words) {
  size_t best = bits_next(node->open, words, 0);
  ASSERT_HOT(best != NONE);
  FOR_EACH_BIT (x, node->open, words)
    if (state->scores[x] > state->scores[best]) best = x;
  return best;
}

/* Whether one point from each chain could beat the incumbent. */
INLINE bool chains_leave_room(StarState *state, const StarNode *node, size_t words) {
  size_t best = incumbent_best(state->problem->incumbent);
  size_t chosen = bits_count(node->chosen, words);
  return chosen > best || !chains_cover(&state->chains, node->open, best - chosen, words);
}

/* ---- One target */

/* Makes sure that there is memory for a node on top of the stack. */
static Status reserve_node(StarState *state) {
  if (state->height < state->stack.count) return DIMSAT_OK;
  size_t words = state->sets.words;
  Word *points = NEW(state->arena, Word, 2 * words);
  if (!points) return DIMSAT_NO_MEMORY;
  return PUSH(state->arena, state->stack, (StarNode){.chosen = points, .open = points + words});
}

/* A node's newest point is reported only now, because the branch that left that point out has run
 * in between, and has made its own decisions at that depth. */
static Status leave_out_orbit(StarState *state, const StarNode *node, size_t point, Word *open) {
  size_t words = state->sets.words, depth = bits_count(node->chosen, words);
  if (node->newest != NONE)
    stabiliser_chain_decide(state->stabilisers, depth - 1, example_of(node->newest, false));
  const Example *least;
  TRY(stabiliser_chain_orbits(state->stabilisers, depth, &least));
  if (least) points_remove_orbit(least, point, open, words);
  return DIMSAT_OK;
}

/* The top node becomes the branch that chooses a point, under a new one that leaves it out. */
INLINE Status branch(StarState *state, size_t words) {
  TRY(reserve_node(state));
  StarNode *with = &state->stack.at[state->height - 1];
  StarNode *without = &state->stack.at[state->height];
  state->height++;
  size_t point = branching_point(state, with, words);
  bit_clear(with->open, point);
  bits_copy(without->chosen, with->chosen, words);
  bits_copy(without->open, with->open, words);
  without->set_count = with->set_count;
  without->newest = NONE;
  if (state->stabilisers) TRY(leave_out_orbit(state, with, point, without->open));
  bit_set(with->chosen, point);
  with->newest = point;
  return DIMSAT_OK;
}

INLINE Status empty_stack(StarState *state, size_t patience, size_t words) {
  const Incumbent *incumbent = state->problem->incumbent;
  while (state->height && state->pace.work < patience && !incumbent_reached(incumbent)) {
    bool alive;
    StarNode *node = &state->stack.at[state->height - 1];
    TRY(propagate(state, node, &alive, words));
    if (alive) {
      survey_open_points(state, node, words);
      alive = chains_leave_room(state, node, words);
    }
    if (alive)
      TRY(branch(state, words));
    else
      state->height--;
  }
  return DIMSAT_OK;
}

/* Leaves nodes on the stack if the work passes `patience`. */
HOT static Status search_sets(StarState *state, size_t patience) {
  size_t words = state->sets.words;
  StarNode *root = &state->stack.at[0];
  bits_clear(root->chosen, words);
  bits_copy(root->open, state->problem->distinct, words);
  root->set_count = state->sets.count;
  root->newest = NONE;
  state->height = 1;
  state->pace = (Pace){0};
  return BY_WIDTH(words, empty_stack, state, patience);
}

/* The sets as seen from a target, with its own, the empty set, first. */
static void load_sets(StarState *state, size_t centre) {
  const Rows *targets = state->problem->targets;
  const Word *distinct = state->problem->distinct;
  state->centre = rows_at(targets, centre);
  for (size_t c = 0; c < targets->count; c++) {
    const Word *row = rows_at(targets, c);
    Word *set = rows_at(&state->sets, c);
    for (size_t w = 0; w < targets->words; w++) set[w] = (row[w] ^ state->centre[w]) & distinct[w];
  }
  bits_swap(rows_at(&state->sets, 0), rows_at(&state->sets, centre), targets->words);
}

/* With the empty set as its only target, a class of the sets has just the symmetries that fix the
 * centre. */
static Status search_with_symmetry(Arena *scratch, StarState *state) {
  Class sets = class_view(&state->sets, 1, false);
  double labels = (double)(state->sets.count * state->sets.width);
  double seconds = SYMMETRY_BASE_SECONDS + SYMMETRY_SECONDS_PER_LABEL * labels;
  SymmetryGroup symmetry;
  TRY(symmetry_find(scratch, &sets, seconds, &symmetry));
  if (symmetry.group.count)
    TRY(stabiliser_chain_new(scratch, &symmetry.group, FIX_POINTS,
                             state->problem->incumbent->ceiling, &state->stabilisers));
  return search_sets(state, NONE);
}

static Status open_state(StarProblem *problem, Worker *worker) {
  Arena *arena = &worker->arena;
  const Rows *targets = problem->targets;
  StarState *state = NEW(arena, StarState, 1);
  if (!state) return DIMSAT_NO_MEMORY;
  *state = (StarState){.problem = problem,
                       .arena = arena,
                       .served = NEW(arena, Word, targets->words),
                       .reachable = NEW(arena, Word, targets->words),
                       .safe = NEW(arena, Word, targets->words),
                       .scores = NEW(arena, uint32_t, targets->width)};
  if (arena->exhausted) return DIMSAT_NO_MEMORY;
  TRY(rows_new(arena, targets->width, targets->count, &state->sets));
  TRY(rows_new(arena, targets->width, targets->width, &state->common));
  TRY(chain_cover_new(arena, targets->width, &state->chains));
  TRY(reserve_node(state));
  worker->state = state;
  return DIMSAT_OK;
}

static Status try_centre(void *context, unsigned thread, size_t orbit) {
  StarProblem *problem = context;
  if (incumbent_reached(problem->incumbent)) return DIMSAT_OK;
  Worker *worker = &problem->workers[thread];
  if (!worker->state) TRY(open_state(problem, worker));
  StarState *state = worker->state;
  size_t centre = problem->orbits->leaders[orbit];
  size_t labels = state->sets.count * state->sets.width;
  size_t patience = STAR_PLAIN_WORK + STAR_PLAIN_WORK_PER_LABEL * labels;

  load_sets(state, centre);
  TRY(search_sets(state, problem->symmetric ? patience : NONE));
  if (!state->height || incumbent_reached(problem->incumbent)) return DIMSAT_OK;

  load_sets(state, centre);
  Arena scratch = arena_open(state->arena->run);
  Status status = search_with_symmetry(&scratch, state);
  state->stabilisers = NULL;
  arena_close(&scratch);
  return status;
}

Status star_search(Arena *scratch, Incumbent *incumbent) {
  Analysis *analysis = incumbent->analysis;
  StarProblem problem = {.incumbent = incumbent, .targets = &analysis->cls->targets};
  TRY(targets_distinct_points(analysis, &problem.distinct));
  TRY(targets_orbits(analysis, &problem.orbits));
  TRY(workers_new(scratch, &problem.workers));
  problem.symmetric = problem.orbits->count < problem.targets->count;
  return pool_each(analysis->run, problem.orbits->count, try_centre, &problem);
}
