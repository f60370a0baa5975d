/* The scenario is fixed before the draws, so a learner that is best for the worst case after each
 * answer need not be best overall. A position therefore has a front: the vectors of losses, one
 * entry for each live scenario, that no other learner's vector beats in every entry. The front of a
 * query combines one vector from each of its answers. Combining and scoring are monotone, so a
 * vector that is beaten can be dropped at once. */
#include "learn/chances/pareto.h"

#include "learn/chances/front.h"

struct ParetoSearch {
  Arena *arena;
  const OptimumProblem *problem;
  RowSet positions;                 /* see position_key */
  VECTOR(const LossFront *) fronts; /* by position; NULL until it is solved */
  Word *key;
  mpq_ptr product, score; /* scratch */
};

typedef struct {
  LiveScenarios live;
  size_t examples, queries; /* still to come */
  /* At the first position, the least score so far. Only that matters there, so no front is kept.
   * Elsewhere it is NULL. */
  mpq_ptr incumbent;
  OptimumCriterion criterion; /* for the score */
} ParetoPosition;

/* ---- Vectors of losses */

/* Leaves the score in `search->score`. Losses only grow as answers are added, so a vector that
 * cannot beat the incumbent now never will. */
static bool beats_incumbent(ParetoSearch *search, const ParetoPosition *first, mpq_t *losses) {
  const Fractions *priors = search->problem->scenarios.priors;
  mpq_ptr score = search->score;
  mpq_set_ui(score, 0, 1);
  for (size_t i = 0; i < first->live.count; i++) {
    if (first->criterion == ON_AVERAGE) {
      mpq_mul(search->product, losses[i], priors->at[i]);
      mpq_add(score, score, search->product);
    } else if (mpq_cmp(losses[i], score) > 0) {
      mpq_set(score, losses[i]);
    }
  }
  return mpq_cmp(score, first->incumbent) < 0;
}

/* Adds the losses after an answer to those of its query. A D-teacher's answers add up by their
 * chances, and an adversary takes the worst. */
static void add_losses(ParetoSearch *search, const PossibleAnswer *answer, mpq_t *after,
                       mpq_t *sums) {
  for (size_t i = 0; i < answer->live.count; i++) {
    if (!mpq_sgn(after[i])) continue;
    mpq_ptr sum = sums[answer->places[i]];
    if (answer->chances) {
      mpq_mul(search->product, after[i], answer->chances->at[i]);
      mpq_add(sum, sum, search->product);
    } else if (mpq_cmp(after[i], sum) > 0) {
      mpq_set(sum, after[i]);
    }
  }
}

/* The front's draft is the losses of a whole learner from this position. */
static void offer_learner(ParetoSearch *search, const ParetoPosition *position, LossFront *front) {
  if (!position->incumbent)
    front_offer_draft(front);
  else if (beats_incumbent(search, position, front_vector(front, front->count)))
    mpq_set(position->incumbent, search->score);
}

/* ---- The recursion */

static Status solve(ParetoSearch *search, const ParetoPosition *position, const LossFront **out);

static ParetoPosition position_after(const ParetoPosition *position, const PossibleAnswer *answer) {
  ParetoPosition next = {
      .live = answer->live, .examples = position->examples, .queries = position->queries};
  if (next.examples)
    next.examples--;
  else
    next.queries--;
  return next;
}

/* Fills `extended` with each of the sums over the earlier answers, plus each way to go on from
 * this. */
static Status add_answer(ParetoSearch *search, const ParetoPosition *position,
                         const PossibleAnswer *answer, const LossFront *sums, LossFront *extended) {
  ParetoPosition next = position_after(position, answer);
  const LossFront *following;
  TRY(solve(search, &next, &following));
  extended->count = 0;
  for (size_t sum = 0; sum < sums->count; sum++)
    for (size_t way = 0; way < following->count; way++) {
      mpq_t *draft;
      TRY(front_draft(extended, front_vector(sums, sum), &draft));
      add_losses(search, answer, front_vector(following, way), draft);
      bool hopeless = position->incumbent && !beats_incumbent(search, position, draft);
      if (!hopeless) front_offer_draft(extended);
    }
  return DIMSAT_OK;
}

/* Each scenario loses 0 or 1. */
static Status try_last_query(ParetoSearch *search, const ParetoPosition *position,
                             const Word *hypothesis, LossFront *front) {
  bool must_win_all = position->incumbent && position->criterion == IN_WORST_SCENARIO;
  mpq_t *draft;
  TRY(front_draft(front, NULL, &draft));
  for (size_t i = 0; i < front->width; i++) {
    bool lost = !optimum_accepts(search->problem, position->live.at[i], hypothesis);
    if (lost && must_win_all) return DIMSAT_OK;
    mpq_set_ui(draft[i], lost, 1);
  }
  offer_learner(search, position, front);
  return DIMSAT_OK;
}

static Status combine_answers(Arena *scratch, ParetoSearch *search, const ParetoPosition *position,
                              const Query *query, LossFront *front) {
  LossFront *sums = front_new(scratch, front->width);
  LossFront *spare = front_new(scratch, front->width);
  if (!sums || !spare) return DIMSAT_NO_MEMORY;
  PossibleAnswers answers;
  TRY(optimum_answers(scratch, search->problem, position->live, query, &answers));
  TRY(front_offer_constant(sums, 0));
  for (size_t i = 0; i < answers.count && sums->count; i++) {
    LossFront *extended = spare;
    TRY(add_answer(search, position, &answers.at[i], sums, extended));
    spare = sums;
    sums = extended;
  }
  for (size_t i = 0; i < sums->count; i++) {
    mpq_t *draft;
    TRY(front_draft(front, front_vector(sums, i), &draft));
    offer_learner(search, position, front);
  }
  return DIMSAT_OK;
}

/* Offers the learners that start with this query. */
static Status try_query(ParetoSearch *search, const ParetoPosition *position, Query query,
                        LossFront *front) {
  if (query.kind == QUERY_EQUIVALENCE && position->queries == 1)
    return try_last_query(search, position, query.hypothesis, front);
  Arena scratch = arena_open(search->arena->run);
  Status status = combine_answers(&scratch, search, position, &query, front);
  arena_close(&scratch);
  return status;
}

static bool cannot_improve(const ParetoPosition *position, const LossFront *front) {
  return position->incumbent ? !mpq_sgn(position->incumbent) : front_is_lossless(front);
}

static Status fill_front(ParetoSearch *search, const ParetoPosition *position, LossFront *front) {
  bool certain;
  TRY(optimum_is_certain(search->problem, position->live, position->queries, &certain));
  if (certain) return front_offer_constant(front, 0);
  if (!position->queries) return front_offer_constant(front, 1);
  if (position->examples) return try_query(search, position, (Query){.kind = QUERY_EXAMPLE}, front);

  const Rows *hypotheses = &search->problem->hypotheses;
  for (size_t h = 0; h < hypotheses->count && !cannot_improve(position, front); h++) {
    Query query = {.kind = QUERY_EQUIVALENCE, .hypothesis = rows_at(hypotheses, h)};
    TRY(try_query(search, position, query, front));
  }
  return DIMSAT_OK;
}

/* A key has a word for the examples, one for the queries, and then the set of live scenarios. */
enum { KEY_EXAMPLES, KEY_QUERIES, KEY_SCENARIOS };

static const Word *position_key(ParetoSearch *search, const ParetoPosition *position) {
  Word *key = search->key;
  bits_clear(key, search->positions.rows.words);
  key[KEY_EXAMPLES] = position->examples;
  key[KEY_QUERIES] = position->queries;
  for (size_t i = 0; i < position->live.count; i++)
    bit_set(key + KEY_SCENARIOS, position->live.at[i]);
  return key;
}

static Status solve(ParetoSearch *search, const ParetoPosition *position, const LossFront **out) {
  assert(!position->incumbent);
  size_t index;
  TRY(rowset_add(search->arena, &search->positions, position_key(search, position), &index));
  if (index == search->fronts.count) TRY(PUSH(search->arena, search->fronts, NULL));
  if (!search->fronts.at[index]) {
    LossFront *front = front_new(search->arena, position->live.count);
    if (!front) return DIMSAT_NO_MEMORY;
    TRY(fill_front(search, position, front));
    TRY(front_trim(front));
    assert(front->count > 0);
    search->fronts.at[index] = front;
  }
  *out = search->fronts.at[index];
  return DIMSAT_OK;
}

Status pareto_new(Arena *arena, const OptimumProblem *problem, ParetoSearch **out) {
  size_t key_words = KEY_SCENARIOS + words_for(problem->scenarios.count);
  ParetoSearch *search = NEW(arena, ParetoSearch, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  *search = (ParetoSearch){.arena = arena,
                           .problem = problem,
                           .positions = rowset_empty(key_words * WORD_BITS),
                           .key = NEW(arena, Word, key_words),
                           .product = fraction_new(arena),
                           .score = fraction_new(arena)};
  if (!search->key || !search->product || !search->score) return DIMSAT_NO_MEMORY;
  *out = search;
  return DIMSAT_OK;
}

Status pareto_loss(ParetoSearch *search, size_t examples, size_t queries,
                   OptimumCriterion criterion, mpq_ptr loss) {
  ParetoPosition first = {
      .examples = examples, .queries = queries, .incumbent = loss, .criterion = criterion};
  TRY(optimum_all_scenarios(search->arena, search->problem, &first.live));
  LossFront *front = front_new(search->arena, first.live.count);
  if (!front) return DIMSAT_NO_MEMORY;
  mpq_set_ui(loss, 1, 1);
  TRY(fill_front(search, &first, front));
  /* A position that needs no search gets a front, and no score. */
  if (front_is_lossless(front)) mpq_set_ui(loss, 0, 1);
  return DIMSAT_OK;
}
