/* Branch and bound over the strategy's states. A state that has been searched keeps an upper bound
 * on the queries still to come, and is searched again only if that could beat the record. */
#include "learn/worst.h"

#include <stdlib.h>

typedef struct {
  Example answer;
  uint32_t left; /* targets */
} Branch;

typedef struct {
  State state;
  Example taken;
  size_t first; /* its untried branches are those from here on */
  size_t most;  /* the bound for the branches that are done */
} Frame;

struct WorstSearch {
  Arena *arena;
  Strategy *strategy;
  const Scenario *scenario;
  Answers answers;
  VECTOR(Frame) frames;
  VECTOR(Branch) branches;
  RowSet searched;
  VECTOR(size_t) bounds; /* by searched state */
  LongestRun record;
  size_t visits;
};

Status worst_new(Arena *arena, Strategy *strategy, const Scenario *scenario, WorstSearch **out) {
  WorstSearch *search = *out = NEW(arena, WorstSearch, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  *search = (WorstSearch){.arena = arena,
                          .strategy = strategy,
                          .scenario = scenario,
                          .searched = rowset_empty(WORD_BITS)};
  return answers_new(arena, strategy->room->cls->points, &search->answers);
}

/* Every answer removes a target, as the strategy checks, and one to a majority vote removes half.
 * Only a learner with equivalence queries spends a query on the last target. */
static size_t bound_by_count(const Strategy *strategy, size_t left) {
  if (strategy->learner->majority && !strategy->room->doubling) return halving_most(left);
  return left - (strategy->room->model == MODEL_MQ);
}

static int most_left_last(const void *left, const void *right) {
  const Branch *a = left, *b = right;
  if (a->left != b->left) return a->left < b->left ? -1 : 1;
  return a->answer > b->answer ? -1 : 1;
}

static Status note_end(WorstSearch *search, size_t queries) {
  LongestRun *record = &search->record;
  if (queries <= record->queries) return DIMSAT_OK;
  TRY(RESERVE(search->arena, record->answers, search->frames.count));
  record->queries = queries;
  record->answers.count = search->frames.count;
  for (size_t i = 0; i < search->frames.count; i++)
    record->answers.at[i] = search->frames.at[i].taken;
  if (!search->scenario) run_state(search->arena->run, "at least %zu queries", queries);
  return DIMSAT_OK;
}

static Status enter(WorstSearch *search, State state) {
  Strategy *strategy = search->strategy;
  Frame frame = {.state = state, .first = search->branches.count};
  Query query;
  if (search->visits++ % 16 == 0) TRY(run_poll(search->arena->run));
  TRY(strategy_ask(strategy, strategy->examples, state, &query));
  if (query.kind != QUERY_NONE) {
    const Space *space = strategy_space(strategy, state);
    answers_of_adversary(strategy->room->cls, space, search->scenario, &query, &search->answers);
    for (size_t i = 0; i < search->answers.count; i++) {
      Example answer = search->answers.at[i];
      TRY(PUSH(search->arena, search->branches,
               (Branch){answer, (uint32_t)space_votes(space, answer)}));
    }
    frame.most = 1;
  }
  size_t count = search->branches.count - frame.first;
  if (count)
    qsort(search->branches.at + frame.first, count, sizeof(Branch), most_left_last);
  else
    TRY(note_end(search, search->frames.count + frame.most));
  return PUSH(search->arena, search->frames, frame);
}

static void count_branch(WorstSearch *search, size_t bound) {
  Frame *frame = &search->frames.at[search->frames.count - 1];
  frame->most = MAX(frame->most, 1 + bound);
}

static Status leave(WorstSearch *search) {
  Frame frame = search->frames.at[--search->frames.count];
  size_t index;
  TRY(rowset_add(search->arena, &search->searched, &(Word){frame.state}, &index));
  if (index == search->bounds.count) TRY(PUSH(search->arena, search->bounds, frame.most));
  search->bounds.at[index] = MIN(search->bounds.at[index], frame.most);
  if (search->frames.count) count_branch(search, search->bounds.at[index]);
  return DIMSAT_OK;
}

static Status try_branch(WorstSearch *search, Frame *frame, Branch branch) {
  Strategy *strategy = search->strategy;
  size_t asked = search->frames.count, bound = bound_by_count(strategy, branch.left);
  if (asked + bound > search->record.queries) {
    State next;
    TRY(strategy_next(strategy, strategy->examples, frame->state, branch.answer, &next));
    size_t index = rowset_find(&search->searched, &(Word){next});
    if (index != NONE) bound = MIN(bound, search->bounds.at[index]);
    frame->taken = branch.answer;
    if (asked + bound > search->record.queries) return enter(search, next);
  }
  count_branch(search, bound);
  return DIMSAT_OK;
}

Status worst_search(WorstSearch *search, State state, size_t enough, const LongestRun **out) {
  *out = &search->record;
  search->record.queries = search->record.answers.count = 0;
  search->frames.count = search->branches.count = 0;
  TRY(enter(search, state));
  while (search->frames.count && search->record.queries < enough) {
    Frame *frame = &search->frames.at[search->frames.count - 1];
    if (search->branches.count == frame->first)
      TRY(leave(search));
    else
      TRY(try_branch(search, frame, search->branches.at[--search->branches.count]));
  }
  return DIMSAT_OK;
}
