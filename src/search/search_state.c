/* Going down copies the open examples, and coming back restores the sample from the level's
 * support. Nothing else has to be undone. */
#include "search/search_state.h"

#include "base/tuning/tree_search.h"

static SearchLevel *current_level(const SearchState *state) {
  return &state->levels.at[state->depth];
}

static Status reach_depth(SearchState *state, size_t depth) {
  if (depth < state->levels.count) return DIMSAT_OK;
  assert(depth == state->levels.count);
  SearchLevel level = {.support = NEW(&state->arena, Word, state->words)};
  if (!level.support) return DIMSAT_NO_MEMORY;
  TRY(open_new(&state->arena, state->words, &level.open));
  return PUSH(&state->arena, state->levels, level);
}

Status search_open(Run *run, const SearchProblem *problem, SearchState *state) {
  *state = (SearchState){
      .arena = arena_open(run), .problem = problem, .words = words_for(problem->points)};
  TRY(sample_new(&state->arena, problem->points, &state->sample));
  TRY(reach_depth(state, 0));
  if (problem->group && problem->group->count)
    TRY(dominance_new(&state->arena, problem->group, problem->use_images, &state->dominance));
  return problem->rules.start(state);
}

void search_close(SearchState *state) {
  run_count_nodes(state->arena.run, state->nodes);
  arena_close(&state->arena);
}

static bool sample_contains(Sample sample, Example example) {
  size_t point = example_point(example);
  return bit_get(sample.support, point) && sample_example(sample, point) == example;
}

Status search_force(SearchState *state, Example example) {
  ASSERT_HOT(!bit_get(state->sample.support, example_point(example)));
  Open open = current_level(state)->open;
  sample_add(state->sample, example);
  open_close_point(open, example_point(example));
  return state->dominance ? dominance_include(state->dominance, example, open) : DIMSAT_OK;
}

/* Lets the rules choose the current level's branch. */
static Status apply_rules(SearchState *state) {
  const SearchProblem *problem = state->problem;
  TRY(pace_spend(&state->pace, state->arena.run, WORK_PER_NODE));
  SearchLevel *level = current_level(state);
  state->nodes++;
  level->branch = NO_BRANCH;
  if (!state->over) TRY(problem->rules.step(state, level));
  state->over = problem->is_over(problem->context);
  level->fresh = false;
  for (size_t w = 0; w < state->words; w++) level->support[w] = state->sample.support[w];
  return DIMSAT_OK;
}

/* Takes the current level's branch. */
static Status descend(SearchState *state) {
  TRY(reach_depth(state, state->depth + 1));
  SearchLevel *level = current_level(state);
  Example example = level->branch.example;
  level->path_length = state->path.count;
  TRY(PUSH(&state->arena, state->path, (CubeStep){.example = example, .taken = true}));

  SearchLevel *next = level + 1;
  bool takes_over_slot = level->branch.last && state->depth > 0;
  next->slot = takes_over_slot ? level->slot : level->slot + 1;
  next->fresh = true;
  open_copy(next->open, level->open, state->words);
  state->depth++;
  if (state->dominance) TRY(dominance_decide(state->dominance, example, next->open));
  /* On the way into a cube the rules may have forced the example already. */
  if (bit_get(state->sample.support, example_point(example))) return DIMSAT_OK;
  return search_force(state, example);
}

/* The branch on this example is accounted for, here or elsewhere. */
static Status exhaust(SearchState *state, Example example) {
  Open open = current_level(state)->open;
  open_close(open, example);
  TRY(PUSH(&state->arena, state->path, (CubeStep){.example = example, .taken = false}));
  return state->dominance ? dominance_exhaust(state->dominance, example, open) : DIMSAT_OK;
}

Status search_skip(SearchState *state) {
  ASSERT_HOT(state->alive);
  do {
    state->alive = state->depth > 0 && !state->over;
    if (!state->alive) return DIMSAT_OK;
    state->depth--;
    if (state->dominance) dominance_back(state->dominance);
  } while (current_level(state)->branch.last);
  const SearchLevel *level = current_level(state);
  sample_from_row(state->sample, state->sample.labels, level->support, state->words);
  state->path.count = level->path_length;
  return exhaust(state, level->branch.example);
}

Status search_advance(SearchState *state) {
  ASSERT_HOT(state->alive);
  TRY(apply_rules(state));
  bool dead_end = current_level(state)->branch.example == NO_EXAMPLE;
  return dead_end ? search_skip(state) : descend(state);
}

Status search_continue(SearchState *state, size_t work_limit) {
  while (state->alive && state->pace.work < work_limit) TRY(search_advance(state));
  return DIMSAT_OK;
}

static void go_to_root(SearchState *state) {
  state->alive = true;
  state->over = state->problem->is_over(state->problem->context);
  state->depth = 0;
  state->path.count = 0;
  bits_clear(state->sample.support, state->words);
  bits_clear(state->sample.labels, state->words);
  if (state->dominance) dominance_reset(state->dominance);
  SearchLevel *root = current_level(state);
  root->fresh = true;
  open_fill(root->open, state->problem->points);
}

/* The rules may know more now than when the cube was made, and so have closed an example that it
 * takes, or forced one that it closes. They exclude only samples that are not wanted, so then the
 * cube has none that is. */
static Status follow_step(SearchState *state, CubeStep step) {
  if (!step.taken) {
    state->alive = !sample_contains(state->sample, step.example);
    return state->alive ? exhaust(state, step.example) : DIMSAT_OK;
  }
  TRY(apply_rules(state));
  SearchLevel *level = current_level(state);
  bool possible =
      open_has(level->open, step.example) || sample_contains(state->sample, step.example);
  state->alive = possible && level->branch.example != NO_EXAMPLE;
  if (!state->alive) return DIMSAT_OK;
  /* The level's other branches lie outside the cube. */
  level->branch = (Branch){.example = step.example, .last = true};
  return descend(state);
}

Status search_enter(SearchState *state, Cube cube) {
  go_to_root(state);
  for (size_t i = 0; i < cube.count && state->alive; i++) TRY(follow_step(state, cube.at[i]));
  return DIMSAT_OK;
}

Status search_hand_over(SearchState *state, Arena *arena, Cube *cube) {
  assert(state->alive);
  *cube = (Cube){0};
  size_t depth = 0;
  while (depth < state->depth && state->levels.at[depth].branch.last) depth++;
  if (depth == state->depth) return DIMSAT_OK;
  SearchLevel *level = &state->levels.at[depth];
  for (size_t i = 0; i < level->path_length; i++) TRY(PUSH(arena, *cube, state->path.at[i]));
  TRY(PUSH(arena, *cube, (CubeStep){.example = level->branch.example, .taken = false}));
  level->branch.last = true;
  return DIMSAT_OK;
}
