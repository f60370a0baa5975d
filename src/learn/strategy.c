/* A state is stored as the labels on which its version space agrees, which determine that space.
 * Only one space is loaded at a time, and a walk along a path updates it an example at a time. */
#include "learn/strategy.h"

/* No state is loaded. */
#define NO_STRATEGY_STATE UINT32_MAX

/* As a key of one Word. */
typedef union {
  struct {
    StrategyState state;
    Example answer;
  };
  Word key;
} EdgeStart;
_Static_assert(sizeof(StrategyState) + sizeof(Example) == sizeof(Word), "a key has no padding");

/* A sample in a row is its support and then its labels. */
static size_t sample_words(const Strategy *strategy) { return 2 * strategy->context->cls->words; }

static Sample known_in(const Strategy *strategy, Word *state_row) {
  return sample_in_row(state_row, strategy->context->cls->words);
}

static Word *plan_in(const Strategy *strategy, Word *state_row) {
  return state_row + sample_words(strategy);
}

static Word *row_of(const Strategy *strategy, StrategyState state) {
  return rows_at(&strategy->states.rows, state);
}

/* Finds or adds the state of the current version space and the draft's plan, as the loaded one. */
static Status add_state(Strategy *strategy) {
  Arena *arena = strategy->context->arena;
  sample_copy(known_in(strategy, strategy->draft), strategy->space.known,
              strategy->context->cls->words);
  size_t index;
  TRY(RESERVE(arena, strategy->moves, strategy->moves.count + 1));
  TRY(rowset_add(arena, &strategy->states, strategy->draft, &index));
  if (index == strategy->moves.count)
    strategy->moves.at[strategy->moves.count++] = (StrategyMove){0};
  strategy->loaded = (StrategyState)index;
  return DIMSAT_OK;
}

Status strategy_open(LearningContext *context, const Learner *learner, size_t examples,
                     Strategy *out) {
  Arena *arena = context->arena;
  const Class *cls = context->cls;
  *out = (Strategy){.context = context,
                    .learner = learner,
                    .examples = examples,
                    .after_query = {.starts = rowset_empty(WORD_BITS)},
                    .after_example = {.starts = rowset_empty(WORD_BITS)}};
  size_t state_words = 2 * sample_words(out);
  out->states = rowset_empty(state_words * WORD_BITS);
  out->draft = NEW(arena, Word, state_words);
  if (!out->draft) return DIMSAT_NO_MEMORY;
  TRY(rows_new(arena, cls->points, 2, &out->constants));
  bits_fill(rows_at(&out->constants, 1), cls->points);
  TRY(learner->open(context, &out->learner_state));
  TRY(voting_space_new(arena, &context->columns, &out->space));
  TRY(add_state(out));
  assert(out->loaded == STATE_START);
  return DIMSAT_OK;
}

Status strategy_check_convertible(const Strategy *strategy) {
  if (strategy->learner->improper) return DIMSAT_OK;
  const LearningContext *context = strategy->context;
  Word *all_points = rows_at(&strategy->constants, 1);
  for (size_t label = 0; label < 2; label++) {
    Sample constant = {.support = all_points, .labels = rows_at(&strategy->constants, label)};
    if (!class_h_fits(context->cls, constant))
      return run_fail(context->run, DIMSAT_INVALID,
                      "--convert asks the empty and the total concept, but the %s one is not among "
                      "the hypotheses",
                      label ? "total" : "empty");
  }
  return DIMSAT_OK;
}

size_t strategy_convert(Strategy *strategy, size_t queries) {
  assert(strategy->examples > 0);
  strategy->round_steps = strategy->examples + queries;
  size_t rounds = strategy->examples + 1;
  return rounds * strategy->round_steps;
}

const VotingSpace *strategy_space(Strategy *strategy, StrategyState state) {
  if (strategy->loaded != state)
    voting_space_set(&strategy->space, known_in(strategy, row_of(strategy, state)));
  strategy->loaded = state;
  return &strategy->space;
}

/* ---- Queries */

/* Whether every answer but "yes" removes a target. The searches count on this for their bounds, and
 * every run for its end. */
static bool makes_progress(const VotingSpace *space, const Query *query) {
  if (query->kind == QUERY_NONE) return space->count == 1;
  if (query->kind == QUERY_MEMBERSHIP) return !bit_get(space->known.support, query->point);
  return sample_agrees(space->known, query->hypothesis, words_for(space->points));
}

static Status ask_learner(Strategy *strategy, StrategyState state) {
  LearningContext *context = strategy->context;
  size_t words = context->cls->words;
  /* One allocation for both, since there may be millions of states. */
  Word *hypothesis = NEW(context->arena, Word, words + sample_words(strategy));
  if (!hypothesis) return DIMSAT_NO_MEMORY;
  Word *plan = hypothesis + words;
  bits_copy(plan, plan_in(strategy, row_of(strategy, state)), sample_words(strategy));

  const VotingSpace *space = strategy_space(strategy, state);
  TRY(run_poll(context->run));
  LearnerChoice choice = {
      .kind = QUERY_EQUIVALENCE, .hypothesis = hypothesis, .plan = sample_in_row(plan, words)};
  TRY(strategy->learner->ask(strategy->learner_state, space, &choice));
  Query query = {.kind = choice.kind, .point = choice.point, .hypothesis = hypothesis};
  if (!makes_progress(space, &query))
    return run_fail(context->run, DIMSAT_BUG, "internal error: the learner %s wasted a query",
                    strategy->learner->name);
  strategy->moves.at[state] = (StrategyMove){.query = query, .plan = plan};
  return DIMSAT_OK;
}

static size_t place_in_round(const Strategy *strategy, size_t step) {
  return strategy->round_steps ? step % strategy->round_steps : step;
}

Status strategy_ask(Strategy *strategy, size_t step, StrategyState state, Query *out) {
  size_t place = place_in_round(strategy, step);
  if (place >= strategy->examples) {
    if (!strategy->moves.at[state].plan) TRY(ask_learner(strategy, state));
    *out = strategy->moves.at[state].query;
  } else if (strategy->round_steps) {
    size_t round = step / strategy->round_steps;
    bool total = place >= round;
    *out = (Query){.kind = QUERY_EQUIVALENCE, .hypothesis = rows_at(&strategy->constants, total)};
  } else {
    *out = (Query){.kind = QUERY_EXAMPLE};
  }
  return DIMSAT_OK;
}

/* ---- Answers */

/* Loads the state that has one more example, and this plan. */
static Status load_successor(Strategy *strategy, StrategyState state, Example answer,
                             const Word *plan) {
  TRY(run_poll(strategy->context->run));
  bits_copy(plan_in(strategy, strategy->draft), plan, sample_words(strategy));
  if (strategy->loaded == state) {
    voting_space_keep(&strategy->space, answer);
  } else {
    bits_copy(strategy->draft, row_of(strategy, state), sample_words(strategy));
    Sample known = known_in(strategy, strategy->draft);
    sample_add(known, answer);
    voting_space_set(&strategy->space, known);
  }
  assert(strategy->space.count > 0);
  strategy->loaded = NO_STRATEGY_STATE; /* in case the next call fails */
  return add_state(strategy);
}

static Status add_edge(Arena *arena, StrategyEdges *edges, EdgeStart start, StrategyState end) {
  TRY(RESERVE(arena, edges->ends, edges->ends.count + 1));
  TRY(rowset_add(arena, &edges->starts, &start.key, NULL));
  edges->ends.at[edges->ends.count++] = end;
  return DIMSAT_OK;
}

Status strategy_next(Strategy *strategy, size_t step, StrategyState state, Example answer,
                     StrategyState *out) {
  ASSERT_HOT(answer != TEACHER_YES);
  size_t place = place_in_round(strategy, step);
  bool ends_round = place + 1 == strategy->round_steps;
  if (ends_round) {
    *out = STATE_START;
    return DIMSAT_OK;
  }

  bool learner_asked = place >= strategy->examples;
  StrategyEdges *edges = learner_asked ? &strategy->after_query : &strategy->after_example;
  EdgeStart start = {.state = state, .answer = answer};
  size_t index = rowset_find(&edges->starts, &start.key);
  if (index != NONE) {
    *out = edges->ends.at[index];
    return DIMSAT_OK;
  }

  const Word *plan =
      learner_asked ? strategy->moves.at[state].plan : plan_in(strategy, row_of(strategy, state));
  assert(plan);
  TRY(load_successor(strategy, state, answer, plan));
  TRY(add_edge(strategy->context->arena, edges, start, strategy->loaded));
  *out = strategy->loaded;
  return DIMSAT_OK;
}
