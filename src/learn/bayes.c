/* The Bayes optimum: the least loss on average over the prior. No randomized learner does better in
 * its worst scenario. The scenarios that are left do not stay equally likely, so a position is
 * their posterior, and not only the set of them. */
#include "learn/contest.h"

typedef struct {
  Alive alive;
  Fractions *posterior; /* adds up to 1 */
  size_t queries;
} Belief;

struct Bayes {
  Arena *arena;
  const Contest *contest;
  /* Solved beliefs by their hash. One that collides with another is solved anew each time. */
  RowSet hashes;
  VECTOR(Belief) beliefs;
  Fractions *losses;
};

static Word hash_belief(const Belief *belief) {
  Word hash = belief->queries;
  for (size_t i = 0; i < belief->alive.count; i++) {
    mpq_srcptr chance = belief->posterior->at[i];
    Word parts[] = {hash, belief->alive.at[i], mpz_get_ui(mpq_numref(chance)),
                    mpz_get_ui(mpq_denref(chance))};
    hash = bits_hash(parts, LENGTH(parts));
  }
  return hash;
}

static bool same_belief(const Belief *a, const Belief *b) {
  if (a->queries != b->queries || a->alive.count != b->alive.count) return false;
  for (size_t i = 0; i < a->alive.count; i++)
    if (a->alive.at[i] != b->alive.at[i] || !mpq_equal(a->posterior->at[i], b->posterior->at[i]))
      return false;
  return true;
}

static Status remember(Bayes *bayes, const Belief *belief, Word hash, mpq_srcptr loss) {
  if (rowset_find(&bayes->hashes, &hash) != NONE) return DIMSAT_OK;
  size_t count = belief->alive.count;
  Belief copy = {{NEW(bayes->arena, size_t, count), count},
                 fractions_new(bayes->arena, count),
                 belief->queries};
  if (!copy.alive.at || !copy.posterior) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) {
    copy.alive.at[i] = belief->alive.at[i];
    mpq_set(copy.posterior->at[i], belief->posterior->at[i]);
  }
  TRY(PUSH(bayes->arena, bayes->beliefs, copy));
  TRY(fractions_push(bayes->losses, loss));
  return rowset_add(bayes->arena, &bayes->hashes, &hash, NULL);
}

static Status solve(Bayes *bayes, const Belief *belief, mpq_ptr loss);

/* Adds the reply's part of the loss to `sum`. Its chances become the new posterior. */
static Status add_reply(Bayes *bayes, const Belief *belief, const Reply *reply, mpq_ptr mass,
                        mpq_ptr loss, mpq_ptr sum) {
  Fractions *posterior = reply->chances;
  for (size_t i = 0; i < posterior->count; i++)
    mpq_mul(posterior->at[i], posterior->at[i], belief->posterior->at[reply->places[i]]);
  fractions_add_up(posterior, mass);
  if (!mpq_sgn(mass)) return DIMSAT_OK;
  for (size_t i = 0; i < posterior->count; i++) mpq_div(posterior->at[i], posterior->at[i], mass);
  TRY(solve(bayes, &(Belief){reply->alive, posterior, belief->queries - 1}, loss));
  mpq_mul(loss, loss, mass);
  mpq_add(sum, sum, loss);
  return DIMSAT_OK;
}

/* Lowers `best` to the loss of starting with this hypothesis, and gives up once it is no less. */
static Status try_query(Arena *arena, Bayes *bayes, const Belief *belief, const Word *hypothesis,
                        mpq_ptr best) {
  Fractions *scratch = fractions_new(arena, 3);
  if (!scratch) return DIMSAT_NO_MEMORY;
  mpq_ptr sum = scratch->at[0];
  TRY(run_poll(arena->run));
  if (belief->queries == 1) {
    for (size_t i = 0; i < belief->alive.count; i++)
      if (contest_accepts(bayes->contest, belief->alive.at[i], hypothesis))
        mpq_add(sum, sum, belief->posterior->at[i]);
    fraction_complement(sum);
  } else {
    Replies replies;
    TRY(contest_replies(arena, bayes->contest, belief->alive, hypothesis, &replies));
    for (size_t i = 0; i < replies.count && mpq_cmp(sum, best) < 0; i++)
      TRY(add_reply(bayes, belief, &replies.at[i], scratch->at[1], scratch->at[2], sum));
  }
  if (mpq_cmp(sum, best) < 0) mpq_set(best, sum);
  return DIMSAT_OK;
}

/* The caller limits the queries, and with them the depth. */
static Status solve(Bayes *bayes, const Belief *belief, mpq_ptr loss) {
  const Rows *hypotheses = &bayes->contest->hypotheses;
  bool won;
  TRY(contest_is_won(bayes->contest, belief->alive, belief->queries, &won));
  mpq_set_ui(loss, !won, 1);
  if (won || !belief->queries) return DIMSAT_OK;
  Word hash = hash_belief(belief);
  size_t index = rowset_find(&bayes->hashes, &hash);
  if (index != NONE && same_belief(belief, &bayes->beliefs.at[index])) {
    mpq_set(loss, bayes->losses->at[index]);
    return DIMSAT_OK;
  }
  for (size_t h = 0; h < hypotheses->count && mpq_sgn(loss); h++) {
    Arena arena = arena_open(bayes->arena->run);
    Status status = try_query(&arena, bayes, belief, rows_at(hypotheses, h), loss);
    arena_close(&arena);
    TRY(status);
  }
  return remember(bayes, belief, hash, loss);
}

Status bayes_new(Arena *arena, const Contest *contest, Bayes **out) {
  Fractions *losses = fractions_new(arena, 0);
  *out = NEW(arena, Bayes, 1);
  if (!losses || !*out) return DIMSAT_NO_MEMORY;
  **out = (Bayes){arena, contest, rowset_empty(WORD_BITS), .losses = losses};
  return DIMSAT_OK;
}

Status bayes_loss(Bayes *bayes, size_t queries, mpq_ptr loss) {
  Belief prior = {.posterior = bayes->contest->scenarios.priors, .queries = queries};
  TRY(contest_everyone(bayes->arena, bayes->contest, &prior.alive));
  return solve(bayes, &prior, loss);
}
