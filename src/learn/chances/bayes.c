/* The scenarios that are left do not stay equally likely, so a position is their posterior p, and
 * not only the set of them. An average is linear, so the learner can be best after each answer a:
 *
 *   loss(p, q) = the least, over the hypotheses, of the sum of P(a) loss(p given a, q - 1). */
#include "learn/chances/bayes.h"

typedef struct {
  LiveScenarios live;
  Fractions *posterior; /* by place in `live`; adds up to 1 */
  size_t queries;       /* still to come */
} BayesPosition;

struct BayesSearch {
  Arena *arena;
  const OptimumProblem *problem;
  /* Solved positions, by their hash. One that collides with another is solved anew each time. */
  RowSet hashes;
  VECTOR(BayesPosition) solved;
  Fractions *losses;
};

/* ---- The solved positions */

static Word hash_position(const BayesPosition *position) {
  Word hash = position->queries;
  for (size_t i = 0; i < position->live.count; i++) {
    mpq_srcptr chance = position->posterior->at[i];
    Word parts[] = {hash, position->live.at[i], mpz_get_ui(mpq_numref(chance)),
                    mpz_get_ui(mpq_denref(chance))};
    hash = bits_hash(parts, LENGTH(parts));
  }
  return hash;
}

static bool same_position(const BayesPosition *a, const BayesPosition *b) {
  if (a->queries != b->queries || a->live.count != b->live.count) return false;
  for (size_t i = 0; i < a->live.count; i++) {
    if (a->live.at[i] != b->live.at[i]) return false;
    if (!mpq_equal(a->posterior->at[i], b->posterior->at[i])) return false;
  }
  return true;
}

/* NULL if it has not been solved. */
static mpq_srcptr known_loss(const BayesSearch *search, const BayesPosition *position, Word hash) {
  size_t index = rowset_find(&search->hashes, &hash);
  if (index == NONE || !same_position(position, &search->solved.at[index])) return NULL;
  return search->losses->at[index];
}

static Status remember(BayesSearch *search, const BayesPosition *position, Word hash,
                       mpq_srcptr loss) {
  if (rowset_find(&search->hashes, &hash) != NONE) return DIMSAT_OK;
  size_t count = position->live.count;
  BayesPosition copy = {.live = {.at = NEW(search->arena, size_t, count), .count = count},
                        .posterior = fractions_new(search->arena, count),
                        .queries = position->queries};
  if (!copy.live.at || !copy.posterior) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) {
    copy.live.at[i] = position->live.at[i];
    mpq_set(copy.posterior->at[i], position->posterior->at[i]);
  }
  TRY(PUSH(search->arena, search->solved, copy));
  TRY(fractions_push(search->losses, loss));
  return rowset_add(search->arena, &search->hashes, &hash, NULL);
}

/* ---- The recursion */

static Status solve(BayesSearch *search, const BayesPosition *position, mpq_ptr loss);

/* Bayes' rule. Sets `chance` to that of the answer and, unless that is 0, turns the answer's
 * chances in each scenario into the posterior. */
static void update(const BayesPosition *position, const PossibleAnswer *answer, mpq_ptr chance) {
  Fractions *posterior = answer->chances;
  for (size_t i = 0; i < posterior->count; i++)
    mpq_mul(posterior->at[i], posterior->at[i], position->posterior->at[answer->places[i]]);
  fractions_add_up(posterior, chance);
  if (!mpq_sgn(chance)) return;
  for (size_t i = 0; i < posterior->count; i++) mpq_div(posterior->at[i], posterior->at[i], chance);
}

/* Of a last query: 1 minus the chance of its "yes". */
static void last_loss(const BayesSearch *search, const BayesPosition *position,
                      const Word *hypothesis, mpq_ptr loss) {
  mpq_set_ui(loss, 0, 1);
  for (size_t i = 0; i < position->live.count; i++)
    if (optimum_accepts(search->problem, position->live.at[i], hypothesis))
      mpq_add(loss, loss, position->posterior->at[i]);
  fraction_complement(loss);
}

/* Lowers `best` to the loss of starting with this hypothesis, and gives up once it is no less. */
static Status try_hypothesis(Arena *scratch, BayesSearch *search, const BayesPosition *position,
                             const Word *hypothesis, mpq_ptr best) {
  TRY(run_poll(scratch->run));
  Fractions *numbers = fractions_new(scratch, 3);
  if (!numbers) return DIMSAT_NO_MEMORY;
  mpq_ptr loss = numbers->at[0];
  mpq_ptr chance = numbers->at[1];
  mpq_ptr loss_after = numbers->at[2];
  PossibleAnswers answers = {0};
  Query query = {.kind = QUERY_EQUIVALENCE, .hypothesis = hypothesis};
  if (position->queries == 1)
    last_loss(search, position, hypothesis, loss);
  else
    TRY(optimum_answers(scratch, search->problem, position->live, &query, &answers));

  for (size_t i = 0; i < answers.count && mpq_cmp(loss, best) < 0; i++) {
    const PossibleAnswer *answer = &answers.at[i];
    update(position, answer, chance);
    if (!mpq_sgn(chance)) continue;
    BayesPosition next = {
        .live = answer->live, .posterior = answer->chances, .queries = position->queries - 1};
    TRY(solve(search, &next, loss_after));
    mpq_mul(loss_after, loss_after, chance);
    mpq_add(loss, loss, loss_after);
  }
  if (mpq_cmp(loss, best) < 0) mpq_set(best, loss);
  return DIMSAT_OK;
}

static Status solve(BayesSearch *search, const BayesPosition *position, mpq_ptr loss) {
  bool certain;
  TRY(optimum_is_certain(search->problem, position->live, position->queries, &certain));
  mpq_set_ui(loss, certain ? 0 : 1, 1);
  if (certain || !position->queries) return DIMSAT_OK;

  Word hash = hash_position(position);
  mpq_srcptr known = known_loss(search, position, hash);
  if (known) {
    mpq_set(loss, known);
    return DIMSAT_OK;
  }

  const Rows *hypotheses = &search->problem->hypotheses;
  for (size_t h = 0; h < hypotheses->count && mpq_sgn(loss) > 0; h++) {
    Arena scratch = arena_open(search->arena->run);
    Status status = try_hypothesis(&scratch, search, position, rows_at(hypotheses, h), loss);
    arena_close(&scratch);
    TRY(status);
  }
  return remember(search, position, hash, loss);
}

Status bayes_new(Arena *arena, const OptimumProblem *problem, BayesSearch **out) {
  assert(!problem->d_samples);
  BayesSearch *search = NEW(arena, BayesSearch, 1);
  Fractions *losses = fractions_new(arena, 0);
  if (!search || !losses) return DIMSAT_NO_MEMORY;
  *search = (BayesSearch){
      .arena = arena, .problem = problem, .hashes = rowset_empty(WORD_BITS), .losses = losses};
  *out = search;
  return DIMSAT_OK;
}

Status bayes_loss(BayesSearch *search, size_t queries, mpq_ptr loss) {
  BayesPosition first = {.posterior = search->problem->scenarios.priors, .queries = queries};
  TRY(optimum_all_scenarios(search->arena, search->problem, &first.live));
  return solve(search, &first, loss);
}
