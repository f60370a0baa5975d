#include "learn/contest.h"

enum { MAX_FREE_POINTS = 20 };

/* Equal distributions are noticed where they follow each other, as they do in every built-in set.
 */
static Status merge_scenarios(Arena *arena, const Scenarios *given, Contest *contest) {
  const Class *cls = contest->cls;
  Scenarios *kept = &contest->scenarios;
  RowSet seen = rowset_empty((cls->words + 1) * WORD_BITS);
  Word *key = NEW(arena, Word, cls->words + 1);
  Fractions *scratch = fractions_new(arena, 1);
  kept->priors = fractions_new(arena, 0);
  if (!key || !scratch || !kept->priors) return DIMSAT_NO_MEMORY;
  mpq_set_ui(scratch->at[0], 1, 1);
  for (size_t i = 0, index; i < given->count; i++) {
    const Scenario *scenario = &given->at[i];
    TRY(run_poll(arena->run));
    bits_copy(key, rows_at(&cls->targets, scenario->target), cls->words);
    for (size_t w = 0; w < cls->words && !contest->adversary; w++)
      key[w] &= scenario->weights->support[w];
    key[cls->words] += i && scenario->weights != given->at[i - 1].weights;
    TRY(rowset_add(arena, &seen, key, &index));
    if (index == kept->count) TRY(PUSH(arena, *kept, *scenario));
    TRY(fractions_resize(kept->priors, kept->count));
    mpq_add(kept->priors->at[index], kept->priors->at[index],
            given->priors ? given->priors->at[i] : scratch->at[0]);
  }
  fractions_add_up(kept->priors, scratch->at[0]);
  for (size_t i = 0; i < kept->count; i++)
    mpq_div(kept->priors->at[i], kept->priors->at[i], scratch->at[0]);
  return DIMSAT_OK;
}

/* Only the labels on the points that can be counterexamples matter. */
static Status list_hypotheses(Arena *arena, const Word *relevant, Contest *contest) {
  const Class *cls = contest->cls;
  size_t breadth = bits_count(relevant, cls->words), listed = cls->hypotheses.count;
  RowSet set = rowset_empty(cls->points);
  Word *row = NEW(arena, Word, cls->words);
  if (!row) return DIMSAT_NO_MEMORY;
  if (cls->all_hypotheses && breadth > MAX_FREE_POINTS)
    return run_fail(
        arena->run, DIMSAT_TOO_LARGE,
        "the optimum tries every hypothesis, so with `hypotheses: all` it has a limit of "
        "%d points that can be counterexamples",
        MAX_FREE_POINTS);
  for (size_t i = 0; i < listed + (cls->all_hypotheses ? word_bit(breadth) : 0); i++) {
    size_t place = 0;
    if (i % 64 == 0) TRY(run_poll(arena->run));
    FOR_EACH_BIT (x, relevant, cls->words)
      bit_put(row, x,
              i < listed ? bit_get(rows_at(&cls->hypotheses, i), x) : (i - listed) >> place++ & 1);
    TRY(rowset_add(arena, &set, row, NULL));
  }
  contest->hypotheses = set.rows;
  return DIMSAT_OK;
}

Status contest_open(Arena *arena, const Classroom *room, bool adversary, Contest *out) {
  const Class *cls = room->cls;
  Word *relevant = NEW(arena, Word, cls->words);
  *out = (Contest){cls, adversary, .targets = NEW(arena, Word, room->columns.words)};
  if (!relevant || !out->targets) return DIMSAT_NO_MEMORY;
  TRY(game_new(arena, cls, QUERIES_EQ, &out->game));
  TRY(merge_scenarios(arena, &room->scenarios, out));
  if (adversary) bits_fill(relevant, cls->points);
  for (size_t i = 0; i < out->scenarios.count; i++)
    for (size_t w = 0; w < cls->words; w++) relevant[w] |= out->scenarios.at[i].weights->support[w];
  return list_hypotheses(arena, relevant, out);
}

Status contest_everyone(Arena *arena, const Contest *contest, Alive *out) {
  *out = (Alive){NEW(arena, size_t, contest->scenarios.count), contest->scenarios.count};
  if (!out->at) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < out->count; i++) out->at[i] = i;
  return DIMSAT_OK;
}

Status contest_is_won(const Contest *contest, Alive alive, size_t queries, bool *won) {
  bits_clear(contest->targets, words_for(contest->cls->targets.count));
  for (size_t i = 0; i < alive.count; i++)
    bit_set(contest->targets, contest->scenarios.at[alive.at[i]].target);
  Outcome outcome;
  TRY(game_within(contest->game, contest->targets, queries, &outcome));
  *won = outcome == OUTCOME_WON;
  return DIMSAT_OK;
}

bool contest_accepts(const Contest *contest, size_t scenario, const Word *hypothesis) {
  const Scenario *at = &contest->scenarios.at[scenario];
  Sample weighty = {at->weights->support, rows_at(&contest->cls->targets, at->target)};
  return sample_agrees(weighty, hypothesis, contest->cls->words);
}

/* The answers of each scenario, as sets of examples, and the weights that they are drawn from. */
static void list_answers(const Contest *contest, Alive alive, const Word *hypothesis, Word *points,
                         Rows *answers, Fractions *totals) {
  const Class *cls = contest->cls;
  Query query = {hypothesis ? QUERY_EQUIVALENCE : QUERY_EXAMPLE, .row = (Word *)hypothesis};
  for (size_t i = 0; i < alive.count; i++) {
    const Scenario *scenario = &contest->scenarios.at[alive.at[i]];
    if (!query_drawable(cls, scenario, &query, points)) continue;
    weights_total(scenario->weights, points, mpq_numref(totals->at[i]));
    for (size_t w = 0; w < cls->words && hypothesis && contest->adversary; w++)
      points[w] = hypothesis[w] ^ rows_at(&cls->targets, scenario->target)[w];
    FOR_EACH_BIT (x, points, cls->words)
      bit_set(rows_at(answers, scenario_example(cls, scenario, x)), i);
  }
}

Status contest_replies(Arena *arena, const Contest *contest, Alive alive, const Word *hypothesis,
                       Replies *out) {
  bool drawn = !hypothesis || !contest->adversary;
  Word *points = NEW(arena, Word, contest->cls->words);
  Fractions *totals = fractions_new(arena, alive.count);
  Rows answers; /* for each example, the places of those that can give it */
  if (!points || !totals) return DIMSAT_NO_MEMORY;
  TRY(rows_new(arena, alive.count, 2 * contest->cls->points, &answers));
  list_answers(contest, alive, hypothesis, points, &answers, totals);
  *out = (Replies){0};
  for (Example answer = 0; answer < answers.count; answer++) {
    size_t count = bits_count(rows_at(&answers, answer), answers.words);
    if (!count) continue;
    TRY(run_poll(arena->run));
    size_t *both = NEW(arena, size_t, 2 * count);
    Fractions *chances = drawn ? fractions_new(arena, count) : NULL;
    if (!both || (drawn && !chances)) return DIMSAT_NO_MEMORY;
    Reply reply = {{both, 0}, both + count, chances};
    FOR_EACH_BIT (i, rows_at(&answers, answer), answers.words) {
      if (drawn)
        weights_chance(contest->scenarios.at[alive.at[i]].weights, example_point(answer),
                       mpq_numref(totals->at[i]), chances->at[reply.alive.count]);
      reply.places[reply.alive.count] = i;
      reply.alive.at[reply.alive.count++] = alive.at[i];
    }
    TRY(PUSH(arena, *out, reply));
  }
  return DIMSAT_OK;
}
