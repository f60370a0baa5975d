/* The best deterministic learner. The scenario is fixed before the draws, so a learner that is best
 * for the worst case after each answer need not be best overall. A position therefore has a front:
 * the vectors of losses, one entry for each scenario alive, that no other learner's vector beats in
 * every entry. The front of a query combines one vector from each of its replies. */
#include "learn/contest.h"

typedef struct {
  size_t width, count;
  Fractions *exact;
  VECTOR(double) rough; /* rounded down, so these never contradict the order of `exact` */
} Front;

struct Pareto {
  Arena *arena;
  const Contest *contest;
  RowSet positions; /* the scenarios alive, and then the examples and queries to come */
  VECTOR(const Front *) fronts;
  Word *key;
  mpq_ptr scratch, score;
};

typedef struct {
  Alive alive;
  size_t examples, queries;
  /* At the first position only the best score matters. Else `record` is NULL. */
  mpq_ptr record;
  bool average;
} Position;

static Front *front_new(Arena *arena, size_t width) {
  Front *front = NEW(arena, Front, 1);
  Fractions *exact = fractions_new(arena, 0);
  if (!front || !exact) return NULL;
  *front = (Front){.width = width, .exact = exact};
  return front;
}

static mpq_t *front_vector(const Front *front, size_t index) {
  return front->exact->at + index * front->width;
}

/* Whether vector `a` is nowhere above vector `b`. */
static bool covers(const Front *front, size_t a, size_t b) {
  size_t width = front->width;
  for (size_t i = 0; i < width; i++)
    if (front->rough.at[a * width + i] > front->rough.at[b * width + i]) return false;
  for (size_t i = 0; i < width; i++)
    if (mpq_cmp(front_vector(front, a)[i], front_vector(front, b)[i]) > 0) return false;
  return true;
}

static void move_vector(Front *front, size_t to, size_t from) {
  for (size_t i = 0; i < front->width && to != from; i++) {
    mpq_swap(front_vector(front, to)[i], front_vector(front, from)[i]);
    front->rough.at[to * front->width + i] = front->rough.at[from * front->width + i];
  }
}

/* Makes room for a draft after the last vector, and copies `start` there unless it is NULL. */
static Status front_draft(Front *front, mpq_t *start, mpq_t **draft) {
  size_t needed = (front->count + 1) * front->width;
  TRY(run_poll(front->exact->arena->run));
  if (needed > front->exact->count) TRY(fractions_resize(front->exact, needed));
  TRY(RESERVE(front->exact->arena, front->rough, needed));
  *draft = front_vector(front, front->count);
  for (size_t i = 0; i < front->width && start; i++) mpq_set((*draft)[i], start[i]);
  return DIMSAT_OK;
}

/* Keeps the draft unless a vector covers it, and drops those that it covers. */
static void front_offer(Front *front) {
  size_t draft = front->count, kept = 0;
  for (size_t i = 0; i < front->width; i++)
    front->rough.at[draft * front->width + i] = mpq_get_d(front_vector(front, draft)[i]);
  for (size_t other = 0; other < draft; other++)
    if (covers(front, other, draft)) return;
  for (size_t other = 0; other < draft; other++)
    if (!covers(front, draft, other)) move_vector(front, kept++, other);
  move_vector(front, kept, draft);
  front->count = kept + 1;
}

static Status front_add_constant(Front *front, unsigned long loss) {
  mpq_t *draft;
  TRY(front_draft(front, NULL, &draft));
  for (size_t i = 0; i < front->width; i++) mpq_set_ui(draft[i], loss, 1);
  front_offer(front);
  return DIMSAT_OK;
}

static bool front_is_perfect(const Front *front) {
  for (size_t i = 0; i < front->width && front->count == 1; i++)
    if (mpq_sgn(front->exact->at[i])) return false;
  return front->count == 1;
}

/* Leaves the score in `pareto->score`. Losses only grow as replies are added, so a vector that
 * cannot beat the record now never will. */
static bool beats_record(Pareto *pareto, const Position *position, mpq_t *vector) {
  mpq_set_ui(pareto->score, 0, 1);
  for (size_t i = 0; i < position->alive.count; i++)
    if (position->average) {
      mpq_mul(pareto->scratch, vector[i], pareto->contest->scenarios.priors->at[i]);
      mpq_add(pareto->score, pareto->score, pareto->scratch);
    } else if (mpq_cmp(vector[i], pareto->score) > 0) {
      mpq_set(pareto->score, vector[i]);
    }
  return mpq_cmp(pareto->score, position->record) < 0;
}

/* A D-teacher's answers add up by their chances, and an adversary takes the worst. */
static void add_losses(Pareto *pareto, const Reply *reply, mpq_t *losses, mpq_t *sum) {
  for (size_t i = 0; i < reply->alive.count; i++) {
    mpq_ptr entry = sum[reply->places[i]];
    if (!mpq_sgn(losses[i])) continue;
    if (reply->chances) {
      mpq_mul(pareto->scratch, losses[i], reply->chances->at[i]);
      mpq_add(entry, entry, pareto->scratch);
    } else if (mpq_cmp(losses[i], entry) > 0) {
      mpq_set(entry, losses[i]);
    }
  }
}

static Status solve(Pareto *pareto, Position position, const Front **out);

static Status add_reply(Pareto *pareto, const Position *position, const Reply *reply,
                        const Front *before, Front *after) {
  Position next = {reply->alive, position->examples, position->queries, NULL, false};
  const Front *following;
  --*(next.examples ? &next.examples : &next.queries);
  TRY(solve(pareto, next, &following));
  after->count = 0;
  for (size_t a = 0; a < before->count; a++)
    for (size_t b = 0; b < following->count; b++) {
      mpq_t *draft;
      TRY(front_draft(after, front_vector(before, a), &draft));
      add_losses(pareto, reply, front_vector(following, b), draft);
      if (!position->record || beats_record(pareto, position, draft)) front_offer(after);
    }
  return DIMSAT_OK;
}

/* The draft is the losses of a whole learner. */
static void offer_learner(Pareto *pareto, const Position *position, Front *front) {
  if (!position->record)
    front_offer(front);
  else if (beats_record(pareto, position, front_vector(front, front->count)))
    mpq_set(position->record, pareto->score);
}

static Status try_last_query(Pareto *pareto, const Position *position, const Word *hypothesis,
                             Front *front) {
  mpq_t *draft;
  TRY(front_draft(front, NULL, &draft));
  for (size_t i = 0; i < front->width; i++) {
    bool lost = !contest_accepts(pareto->contest, position->alive.at[i], hypothesis);
    if (lost && position->record && !position->average) return DIMSAT_OK;
    mpq_set_ui(draft[i], lost, 1);
  }
  offer_learner(pareto, position, front);
  return DIMSAT_OK;
}

static Status try_query(Arena *arena, Pareto *pareto, const Position *position,
                        const Word *hypothesis, Front *front) {
  if (hypothesis && position->queries == 1)
    return try_last_query(pareto, position, hypothesis, front);
  Front *sums = front_new(arena, front->width), *spare = front_new(arena, front->width);
  Replies replies;
  if (!sums || !spare) return DIMSAT_NO_MEMORY;
  TRY(contest_replies(arena, pareto->contest, position->alive, hypothesis, &replies));
  TRY(front_add_constant(sums, 0));
  for (size_t i = 0; i < replies.count && sums->count; i++) {
    Front *before = sums;
    TRY(add_reply(pareto, position, &replies.at[i], before, spare));
    sums = spare;
    spare = before;
  }
  for (size_t i = 0; i < sums->count; i++) {
    mpq_t *draft;
    TRY(front_draft(front, front_vector(sums, i), &draft));
    offer_learner(pareto, position, front);
  }
  return DIMSAT_OK;
}

static Status fill_front(Pareto *pareto, const Position *position, Front *front) {
  const Rows *hypotheses = &pareto->contest->hypotheses;
  bool won;
  TRY(contest_is_won(pareto->contest, position->alive, position->queries, &won));
  if (won || !position->queries) return front_add_constant(front, !won);
  for (size_t h = 0; h < (position->examples ? 1 : hypotheses->count); h++) {
    Arena arena = arena_open(pareto->arena->run);
    const Word *hypothesis = position->examples ? NULL : rows_at(hypotheses, h);
    Status status = try_query(&arena, pareto, position, hypothesis, front);
    arena_close(&arena);
    TRY(status);
    if (position->record ? !mpq_sgn(position->record) : front_is_perfect(front)) break;
  }
  return DIMSAT_OK;
}

/* The caller limits the examples and queries, and with them the depth. */
static Status solve(Pareto *pareto, Position position, const Front **out) {
  size_t words = pareto->positions.rows.words, index;
  bits_clear(pareto->key, words);
  for (size_t i = 0; i < position.alive.count; i++) bit_set(pareto->key, position.alive.at[i]);
  pareto->key[words - 1] = (Word)position.examples << 32 | position.queries;
  TRY(rowset_add(pareto->arena, &pareto->positions, pareto->key, &index));
  if (index == pareto->fronts.count) TRY(PUSH(pareto->arena, pareto->fronts, NULL));
  if (!pareto->fronts.at[index]) {
    Front *front = front_new(pareto->arena, position.alive.count);
    if (!front) return DIMSAT_NO_MEMORY;
    TRY(fill_front(pareto, &position, front));
    TRY(fractions_resize(front->exact, front->count * front->width));
    pareto->fronts.at[index] = front;
  }
  *out = pareto->fronts.at[index];
  return DIMSAT_OK;
}

Status pareto_new(Arena *arena, const Contest *contest, Pareto **out) {
  size_t words = words_for(contest->scenarios.count) + 1;
  Fractions *scratch = fractions_new(arena, 2);
  Word *key = NEW(arena, Word, words);
  *out = NEW(arena, Pareto, 1);
  if (!scratch || !key || !*out) return DIMSAT_NO_MEMORY;
  **out = (Pareto){arena,      contest,        rowset_empty(words * WORD_BITS),
                   .key = key, scratch->at[0], scratch->at[1]};
  return DIMSAT_OK;
}

Status pareto_loss(Pareto *pareto, size_t examples, size_t queries, bool average, mpq_ptr loss) {
  Position first = {.examples = examples, .queries = queries, .record = loss, .average = average};
  TRY(contest_everyone(pareto->arena, pareto->contest, &first.alive));
  Front *front = front_new(pareto->arena, first.alive.count);
  if (!front) return DIMSAT_NO_MEMORY;
  mpq_set_ui(loss, 1, 1);
  TRY(fill_front(pareto, &first, front));
  if (front_is_perfect(front)) mpq_set_ui(loss, 0, 1);
  return DIMSAT_OK;
}
