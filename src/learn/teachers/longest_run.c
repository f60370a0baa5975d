/* Branch and bound over the strategy's states, with the answers that leave the most targets first.
 * A state that has been searched keeps an upper bound on the queries still to come, and is searched
 * again only if that could beat the incumbent. The bound depends on the state alone, so it also
 * holds in later searches. The path is a stack of its own, since a run can be as long as the class
 * is large. */
#include "learn/teachers/longest_run.h"

#include "base/pace.h"
#include "base/tuning/learn.h"
#include <stdlib.h>

typedef struct {
  Example answer;
  uint32_t left; /* targets */
} UntriedAnswer;

/* A state on the path. */
typedef struct {
  StrategyState state;
  Example taken;        /* the answer that leads to the next */
  size_t first_untried; /* its untried answers are those from here on */
  size_t most;          /* queries from here, over the answers that are done */
} RunStep;

struct LongestRunSearch {
  Arena *arena;
  Strategy *strategy;
  const Scenario *scenario;
  AnswerChoices choices;
  VECTOR(RunStep) path;
  VECTOR(UntriedAnswer) untried; /* a stack */
  RowSet searched;               /* states */
  VECTOR(size_t) most_from;      /* by index in `searched` */
  LongestRun incumbent;
  Pace pace;
};

Status longest_run_new(Arena *arena, Strategy *strategy, const Scenario *scenario,
                       LongestRunSearch **out) {
  assert(!strategy->round_steps);
  LongestRunSearch *search = NEW(arena, LongestRunSearch, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  *search = (LongestRunSearch){.arena = arena,
                               .strategy = strategy,
                               .scenario = scenario,
                               .searched = rowset_empty(WORD_BITS)};
  *out = search;
  return answer_choices_new(arena, strategy->context->cls->points, &search->choices);
}

/* Every answer removes a target, as the strategy checks, and one to a majority vote removes half.
 * Only a learner with equivalence queries spends a query on the last target. */
static size_t most_for_targets(const Strategy *strategy, size_t targets) {
  const LearningContext *context = strategy->context;
  bool halves = strategy->learner->guarantee == GUARANTEE_BY_HALVING && !context->doubling;
  if (halves) return halving_most(targets);
  return context->model == MODEL_MQ ? targets - 1 : targets;
}

static int most_left_last(const void *left, const void *right) {
  const UntriedAnswer *a = left;
  const UntriedAnswer *b = right;
  if (a->left != b->left) return a->left < b->left ? -1 : 1;
  return a->answer > b->answer ? -1 : 1;
}

/* The answers along the path make a whole run of this many queries. */
static Status offer_run(LongestRunSearch *search, size_t queries) {
  LongestRun *incumbent = &search->incumbent;
  if (queries <= incumbent->queries) return DIMSAT_OK;
  TRY(RESERVE(search->arena, incumbent->answers, search->path.count));
  incumbent->queries = queries;
  incumbent->answers.count = search->path.count;
  for (size_t i = 0; i < search->path.count; i++)
    incumbent->answers.at[i] = search->path.at[i].taken;
  if (!search->scenario) run_state(search->arena->run, "at least %zu queries", queries);
  return DIMSAT_OK;
}

static Status push_answers(LongestRunSearch *search, StrategyState state, const Query *query) {
  const VotingSpace *space = strategy_space(search->strategy, state);
  AnswerChoices *choices = &search->choices;
  adversary_choices(search->strategy->context->cls, space, search->scenario, query, choices);
  if (!choices->count) return DIMSAT_OK;
  TRY(RESERVE(search->arena, search->untried, search->untried.count + choices->count));
  UntriedAnswer *pushed = search->untried.at + search->untried.count;
  for (size_t i = 0; i < choices->count; i++) {
    Example answer = choices->at[i];
    pushed[i] = (UntriedAnswer){.answer = answer, .left = (uint32_t)votes_for(space, answer)};
  }
  search->untried.count += choices->count;
  qsort(pushed, choices->count, sizeof *pushed, most_left_last);
  return DIMSAT_OK;
}

static Status enter(LongestRunSearch *search, StrategyState state) {
  Strategy *strategy = search->strategy;
  TRY(pace_spend(&search->pace, search->arena->run, LEARN_STEP_WORK));
  RunStep step = {.state = state, .first_untried = search->untried.count};
  Query query;
  TRY(strategy_ask(strategy, strategy->examples, state, &query));
  if (query.kind != QUERY_NONE) {
    step.most = 1;
    TRY(push_answers(search, state, &query));
  }
  bool run_ends = search->untried.count == step.first_untried;
  if (run_ends) TRY(offer_run(search, search->path.count + step.most));
  return PUSH(search->arena, search->path, step);
}

static RunStep *last_step(const LongestRunSearch *search) {
  return &search->path.at[search->path.count - 1];
}

/* An answer at the last step is done, and at most so many queries follow it. */
static void finish_answer(LongestRunSearch *search, size_t most_after) {
  RunStep *step = last_step(search);
  step->most = MAX(step->most, 1 + most_after);
}

static Status leave(LongestRunSearch *search) {
  RunStep step = *last_step(search);
  search->path.count--;
  Word key = step.state;
  size_t index;
  TRY(rowset_add(search->arena, &search->searched, &key, &index));
  if (index == search->most_from.count) TRY(PUSH(search->arena, search->most_from, step.most));
  size_t most = MIN(search->most_from.at[index], step.most);
  search->most_from.at[index] = most;
  if (search->path.count) finish_answer(search, most);
  return DIMSAT_OK;
}

static bool may_beat_incumbent(const LongestRunSearch *search, size_t most_after) {
  return search->path.count + most_after > search->incumbent.queries;
}

static Status try_answer(LongestRunSearch *search, UntriedAnswer untried) {
  Strategy *strategy = search->strategy;
  RunStep *step = last_step(search);
  size_t most_after = most_for_targets(strategy, untried.left);
  if (may_beat_incumbent(search, most_after)) {
    StrategyState next;
    TRY(strategy_next(strategy, strategy->examples, step->state, untried.answer, &next));
    Word key = next;
    size_t index = rowset_find(&search->searched, &key);
    if (index != NONE) most_after = MIN(most_after, search->most_from.at[index]);
    step->taken = untried.answer;
    if (may_beat_incumbent(search, most_after)) return enter(search, next);
  }
  finish_answer(search, most_after);
  return DIMSAT_OK;
}

Status longest_run_find(LongestRunSearch *search, StrategyState state, size_t enough,
                        const LongestRun **out) {
  *out = &search->incumbent;
  search->incumbent.queries = 0;
  search->incumbent.answers.count = 0;
  search->path.count = 0;
  search->untried.count = 0;
  TRY(enter(search, state));
  while (search->path.count && search->incumbent.queries < enough) {
    if (search->untried.count == last_step(search)->first_untried) {
      TRY(leave(search));
      continue;
    }
    search->untried.count--;
    TRY(try_answer(search, search->untried.at[search->untried.count]));
  }
  return DIMSAT_OK;
}
