/* Depth first, with the branch that leaves a point out first. The stack is explicit, because it can
 * be as deep as there are points. The threads share out the targets. */
#include "measures/shattering/star_search.h"

#include "base/pace.h"
#include "base/pool.h"
#include "base/tuning/analysis.h"
#include "base/tuning/shattering.h"
#include "class/stabiliser_chain.h"
#include "measures/shattering/star_centres.h"
#include "search/conflicts.h"

typedef struct {
  Incumbent *incumbent;
  const Rows *targets;
  const Word *distinct; /* the only points that are used */
  StarCentres centres;
  bool symmetric; /* some target has an image other than itself */
  Worker *workers;
} StarProblem;

typedef struct {
  Word *chosen, *open;  /* points; the others are left out */
  size_t set_count;     /* the sets that may become private are the state's first so many */
  size_t earlier_count; /* likewise for the earlier sets that no chosen point hits */
  size_t newest; /* the point chosen last; NONE if the stabilisers have it, or there is none */
} StarNode;

typedef struct {
  StarProblem *problem;
  Arena *arena;
  const Word *centre; /* the target */
  Rows sets;          /* a node only reorders its own, so those of the nodes below stay in front */
  Rows earlier;       /* the same for the sets of earlier orbits */
  VECTOR(StarNode) stack; /* the nodes past `height` only keep their memory */
  size_t height;
  StabiliserChain *stabilisers; /* of the chosen points; NULL while symmetry is not used */

  /* What survey_sets finds out about a node. */
  Word *served;    /* the chosen points that lie in a set that is kept */
  Word *reachable; /* the points in a kept set that has no chosen point */
  Word *safe;      /* the points that have a private set even if all the open ones are chosen */
  Rows common;     /* by served point: the points that lie in all its kept sets */
  uint32_t *last_owned;     /* by served point: the last of its kept sets */
  uint32_t *previous_owned; /* by set: the one before it, or itself */

  const Word *hardest; /* what survey_earlier finds: a set with the fewest open points; or NULL */
  Conflicts conflicts;
  Word *spare; /* a set of points */
  Pace pace;
} StarState;

/* ---- One node */

/* Records a set that holds exactly one chosen point, and is to be kept with this index. */
INLINE void note_owned_set(StarState *state, const Word *set, size_t index, const Word *chosen,
                           size_t words) {
  size_t at = 0;
  while (!(set[at] & chosen[at])) at++;
  size_t owner = at * WORD_BITS + word_first(set[at] & chosen[at]);
  Word *common = state->common.bits + owner * words;
  Word all_if_first = (Word)bit_get(state->served, owner) - 1;
  for (size_t w = 0; w < words; w++) common[w] = (common[w] | all_if_first) & set[w];
  state->previous_owned[index] = all_if_first ? (uint32_t)index : state->last_owned[owner];
  state->last_owned[owner] = (uint32_t)index;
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
      note_owned_set(state, set, kept, chosen, words);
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

/* Drops the earlier sets that are hit. Returns the open points of the hardest, or NONE. */
INLINE size_t survey_earlier(StarState *state, StarNode *node, size_t words) {
  Word *sets = state->earlier.bits;
  size_t kept = 0, fewest = NONE;
  state->hardest = NULL;
  state->pace.work += node->earlier_count * words;
  for (size_t i = 0; i < node->earlier_count; i++) {
    Word *set = sets + i * words;
    if (bits_meet(set, node->chosen, words)) continue;
    size_t open = bits_count_common(set, node->open, words);
    if (!open) return 0;
    bits_swap(sets + kept * words, set, words);
    if (open < fewest) {
      fewest = open;
      state->hardest = sets + kept * words;
    }
    kept++;
  }
  node->earlier_count = kept;
  return fewest;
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

/* ---- Conflicts between open points */

/* A point excludes those that lie in every set that could be private to it. */
INLINE void find_own_conflicts(StarState *state, const StarNode *node, size_t words) {
  const Word *open = node->open;
  Word *conflicts = state->conflicts.with.bits;
  FOR_EACH_BIT (x, open, words) bits_copy(conflicts + x * words, open, words);
  for (size_t i = 0; i < node->set_count; i++) {
    const Word *set = state->sets.bits + i * words;
    if (bits_meet(set, node->chosen, words)) continue;
    for (size_t w = 0; w < words; w++)
      for (Word rest = set[w] & open[w]; rest; rest &= rest - 1) {
        size_t x = w * WORD_BITS + word_first(rest);
        for (size_t v = 0; v < words; v++) conflicts[x * words + v] &= set[v];
        state->pace.work += words;
      }
  }
}

/* The open points that lie in all those sets of a chosen point that do not hold x. */
INLINE void add_spoiling(StarState *state, const StarNode *node, size_t owner, size_t x,
                         size_t words) {
  Word *spoiling = state->spare;
  bits_copy(spoiling, node->open, words);
  for (size_t i = state->last_owned[owner];; i = state->previous_owned[i]) {
    const Word *set = state->sets.bits + i * words;
    Word all_if_spoilt = -(Word)bit_get(set, x);
    for (size_t w = 0; w < words; w++) spoiling[w] &= set[w] | all_if_spoilt;
    state->pace.work += words;
    if (!bits_any(spoiling, words)) return;
    if (state->previous_owned[i] == i) break;
  }
  for (size_t w = 0; w < words; w++) conflicts_of(&state->conflicts, x, words)[w] |= spoiling[w];
}

/* Two points that together spoil every set of a chosen point exclude each other. One of them lies
 * in its smallest set. */
INLINE void find_shared_conflicts(StarState *state, const StarNode *node, size_t owner,
                                  size_t words) {
  const Word *smallest = state->sets.bits + state->last_owned[owner] * words;
  size_t fewest = NONE;
  for (size_t i = state->last_owned[owner];; i = state->previous_owned[i]) {
    const Word *set = state->sets.bits + i * words;
    size_t open = bits_count_common(set, node->open, words);
    if (open < fewest) {
      fewest = open;
      smallest = set;
    }
    if (state->previous_owned[i] == i) break;
  }
  for (size_t w = 0; w < words; w++)
    for (Word rest = smallest[w] & node->open[w]; rest; rest &= rest - 1)
      add_spoiling(state, node, owner, w * WORD_BITS + word_first(rest), words);
}

/* The open point to branch on, or NONE if no wider star lies below the node. A wider star has a
 * point that the cliques do not cover, and one of each earlier set. */
INLINE size_t branching_point(StarState *state, StarNode *node, size_t words) {
  Conflicts *conflicts = &state->conflicts;
  Word *choices = state->spare;
  size_t fewest = survey_earlier(state, node, words);
  if (fewest <= 1) {
    if (!fewest) return NONE;
    for (size_t w = 0; w < words; w++) choices[w] = state->hardest[w] & node->open[w];
    return bits_next(choices, words, 0);
  }
  find_own_conflicts(state, node, words);
  FOR_EACH_BIT (owner, node->chosen, words) find_shared_conflicts(state, node, owner, words);
  conflicts_mirror(conflicts, node->open, words);

  size_t best = incumbent_best(state->problem->incumbent);
  size_t chosen = bits_count(node->chosen, words);
  if (conflicts_cover(conflicts, node->open, best - MIN(best, chosen), words)) return NONE;
  bool by_earlier = fewest < bits_count(conflicts->uncovered, words);
  const Word *needed = by_earlier ? state->hardest : conflicts->uncovered;
  for (size_t w = 0; w < words; w++) choices[w] = needed[w] & node->open[w];
  return conflicts_worst(conflicts, choices, node->open, words);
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
INLINE Status branch(StarState *state, size_t point, size_t words) {
  TRY(reserve_node(state));
  StarNode *with = &state->stack.at[state->height - 1];
  StarNode *without = &state->stack.at[state->height];
  state->height++;
  bit_clear(with->open, point);
  bits_copy(without->chosen, with->chosen, words);
  bits_copy(without->open, with->open, words);
  without->set_count = with->set_count;
  without->earlier_count = with->earlier_count;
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
    size_t point = alive ? branching_point(state, node, words) : NONE;
    if (point != NONE)
      TRY(branch(state, point, words));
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
  root->earlier_count = state->earlier.count;
  root->newest = NONE;
  state->height = 1;
  state->pace = (Pace){0};
  return BY_WIDTH(words, empty_stack, state, patience);
}

/* The sets as seen from a target, with its own, the empty set, first. */
static void load_sets(StarState *state, size_t centre) {
  const Rows *targets = state->problem->targets;
  const Word *distinct = state->problem->distinct;
  const size_t *ranks = state->problem->centres.ranks;
  Rows *earlier = &state->earlier;
  earlier->count = 0;
  state->centre = rows_at(targets, centre);
  for (size_t c = 0; c < targets->count; c++) {
    const Word *row = rows_at(targets, c);
    Word *set = rows_at(&state->sets, c);
    for (size_t w = 0; w < targets->words; w++) set[w] = (row[w] ^ state->centre[w]) & distinct[w];
    if (ranks[c] < ranks[centre])
      bits_copy(rows_at(earlier, earlier->count++), set, targets->words);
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
                       .last_owned = NEW(arena, uint32_t, targets->width),
                       .previous_owned = NEW(arena, uint32_t, targets->count),
                       .spare = NEW(arena, Word, targets->words)};
  if (arena->exhausted) return DIMSAT_NO_MEMORY;
  TRY(rows_new(arena, targets->width, targets->count, &state->sets));
  TRY(rows_new(arena, targets->width, targets->width, &state->common));
  TRY(conflicts_new(arena, targets->width, &state->conflicts));
  TRY(rows_new(arena, targets->width, targets->count, &state->earlier));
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
  size_t centre = problem->centres.leaders[orbit];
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
  TRY(star_centres(scratch, analysis, &problem.centres));
  TRY(workers_new(scratch, &problem.workers));
  problem.symmetric = problem.centres.count < problem.targets->count;
  return pool_each(analysis->run, problem.centres.count, try_centre, &problem);
}
