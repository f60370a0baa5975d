#include "learn/strategy.h"

static Sample sample_at(Word *bits, size_t words) { return (Sample){bits, bits + words}; }

/* Adds the state of the loaded version space and the plan in the key. */
static Status add_state(Strategy *strategy, State *out) {
  Arena *arena = strategy->room->arena;
  size_t words = strategy->room->cls->words, index;
  sample_copy(sample_at(strategy->key, words), strategy->space.known, words);
  TRY(RESERVE(arena, strategy->queries, strategy->queries.count + 1));
  TRY(rowset_add(arena, &strategy->states, strategy->key, &index));
  if (index == strategy->queries.count) TRY(PUSH(arena, strategy->queries, (Query){0}));
  *out = strategy->loaded = (State)index;
  return DIMSAT_OK;
}

Status strategy_open(Classroom *room, const Learner *learner, size_t examples, Strategy *out) {
  const Class *cls = room->cls;
  *out = (Strategy){.room = room,
                    .learner = learner,
                    .examples = examples,
                    .states = rowset_empty(4 * cls->words * WORD_BITS),
                    .edges = rowset_empty(WORD_BITS),
                    .key = NEW(room->arena, Word, 4 * cls->words)};
  if (!out->key) return DIMSAT_NO_MEMORY;
  TRY(rows_new(room->arena, cls->points, 2, &out->constants));
  bits_fill(rows_at(&out->constants, 1), cls->points);
  TRY(learner->open(room, &out->self));
  TRY(space_new(room->arena, &room->columns, &out->space));
  return add_state(out, &out->loaded);
}

Status strategy_check_convertible(const Strategy *strategy) {
  const Class *cls = strategy->room->cls;
  Word *total = rows_at(&strategy->constants, 1);
  for (size_t label = 0; label < 2 && !strategy->learner->majority; label++)
    if (!class_h_fits(cls, (Sample){total, rows_at(&strategy->constants, label)}))
      return run_fail(strategy->room->run, DIMSAT_INVALID,
                      "--convert asks the empty and the total concept, but the %s one is not among "
                      "the hypotheses",
                      label ? "total" : "empty");
  return DIMSAT_OK;
}

const Space *strategy_space(Strategy *strategy, State state) {
  size_t words = strategy->room->cls->words;
  if (strategy->loaded != state)
    space_set(&strategy->space, sample_at(rows_at(&strategy->states.rows, state), words));
  strategy->loaded = state;
  return &strategy->space;
}

/* The searches count on this for their bounds, and every run for its end. */
static bool makes_progress(const Space *space, const Query *query) {
  if (query->kind == QUERY_NONE) return space->count == 1;
  if (query->kind == QUERY_MEMBERSHIP) return !bit_get(space->known.support, query->point);
  return sample_agrees(space->known, query->row, words_for(space->points));
}

static Status ask_learner(Strategy *strategy, State state) {
  Classroom *room = strategy->room;
  size_t words = room->cls->words;
  Query query = {.kind = QUERY_EQUIVALENCE, .row = NEW(room->arena, Word, 3 * words)};
  if (!query.row) return DIMSAT_NO_MEMORY;
  bits_copy(query.row + words, rows_at(&strategy->states.rows, state) + 2 * words, 2 * words);
  const Space *space = strategy_space(strategy, state);
  TRY(run_poll(room->run));
  TRY(strategy->learner->ask(strategy->self, space, sample_at(query.row + words, words), &query));
  if (!makes_progress(space, &query))
    return run_fail(room->run, DIMSAT_BUG, "internal error: the learner %s wasted a query",
                    strategy->learner->name);
  strategy->queries.at[state] = query;
  return DIMSAT_OK;
}

static size_t place_in_round(const Strategy *strategy, size_t step) {
  return strategy->round ? step % strategy->round : step;
}

Status strategy_ask(Strategy *strategy, size_t step, State state, Query *out) {
  size_t place = place_in_round(strategy, step);
  if (place >= strategy->examples) {
    if (!strategy->queries.at[state].row) TRY(ask_learner(strategy, state));
    *out = strategy->queries.at[state];
  } else if (strategy->round) {
    *out = (Query){.row = rows_at(&strategy->constants, place >= step / strategy->round)};
  } else {
    *out = (Query){.kind = QUERY_EXAMPLE};
  }
  return DIMSAT_OK;
}

static Status follow(Strategy *strategy, State state, Example answer, bool asked, State *out) {
  size_t words = strategy->room->cls->words;
  TRY(run_poll(strategy->room->run));
  bits_copy(strategy->key, rows_at(&strategy->states.rows, state), 4 * words);
  if (asked)
    bits_copy(strategy->key + 2 * words, strategy->queries.at[state].row + words, 2 * words);
  sample_add(sample_at(strategy->key, words), answer);
  if (strategy->loaded == state)
    space_keep(&strategy->space, answer);
  else
    space_set(&strategy->space, sample_at(strategy->key, words));
  return add_state(strategy, out);
}

Status strategy_next(Strategy *strategy, size_t step, State state, Example answer, State *out) {
  Arena *arena = strategy->room->arena;
  size_t place = place_in_round(strategy, step);
  if (place + 1 == strategy->round) {
    *out = STATE_START;
    return DIMSAT_OK;
  }
  bool asked = place >= strategy->examples;
  Word edge = (Word)state << 32 | answer << 1 | asked;
  size_t index = rowset_find(&strategy->edges, &edge);
  if (index != NONE) {
    *out = strategy->ends.at[index];
    return DIMSAT_OK;
  }
  TRY(follow(strategy, state, answer, asked, out));
  TRY(PUSH(arena, strategy->ends, *out));
  return rowset_add(arena, &strategy->edges, &edge, NULL);
}
