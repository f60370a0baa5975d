/* Merges scenarios and hypotheses that act alike, which changes no loss, and lists the answers. */
#include "learn/chances/optimum_problem.h"

#include "base/pace.h"
#include "base/tuning/learn.h"

/* With every labelling as a hypothesis, each position tries 2^points of them. */
enum { MAX_FREE_POINTS = 20 };

/* The labels of a scenario's target that an answer can show. */
static void visible_labels(const OptimumProblem *problem, const Scenario *scenario, Word *labels) {
  const Class *cls = problem->cls;
  bits_copy(labels, rows_at(&cls->targets, scenario->target), cls->words);
  if (problem->d_samples) return;
  for (size_t w = 0; w < cls->words; w++) labels[w] &= scenario->distribution->support[w];
}

/* Scenarios act alike if they have the same visible labels and the same distribution. The latter is
 * noticed where they follow each other, as they do in every built-in set. */
static Status merge_scenarios(Arena *arena, const Scenarios *given, OptimumProblem *problem) {
  size_t words = problem->cls->words;
  Scenarios *kept = &problem->scenarios;
  RowSet seen = rowset_empty((words + 1) * WORD_BITS);
  Word *key = NEW(arena, Word, words + 1); /* the labels, and a number for the distribution */
  mpq_ptr equal_prior = fraction_new(arena);
  kept->priors = fractions_new(arena, 0);
  if (!key || !equal_prior || !kept->priors) return DIMSAT_NO_MEMORY;
  Word *distribution_number = &key[words];
  mpq_set_ui(equal_prior, 1, 1);
  for (size_t i = 0; i < given->count; i++) {
    TRY(run_poll(arena->run));
    const Scenario *scenario = &given->at[i];
    visible_labels(problem, scenario, key);
    if (i > 0 && scenario->distribution != given->at[i - 1].distribution) ++*distribution_number;
    size_t index;
    TRY(rowset_add(arena, &seen, key, &index));
    if (index == kept->count) TRY(PUSH(arena, *kept, *scenario));
    TRY(fractions_resize(kept->priors, kept->count));
    mpq_ptr merged = kept->priors->at[index];
    mpq_add(merged, merged, given->priors ? given->priors->at[i] : equal_prior);
  }
  return DIMSAT_OK;
}

static Status normalise(Arena *arena, Fractions *priors) {
  mpq_ptr total = fraction_new(arena);
  if (!total) return DIMSAT_NO_MEMORY;
  fractions_add_up(priors, total);
  assert(mpq_sgn(total) > 0);
  for (size_t i = 0; i < priors->count; i++) mpq_div(priors->at[i], priors->at[i], total);
  return DIMSAT_OK;
}

/* The points that can be counterexamples. */
static void find_relevant(const OptimumProblem *problem, Word *relevant) {
  const Class *cls = problem->cls;
  if (problem->d_samples) bits_fill(relevant, cls->points);
  for (size_t i = 0; i < problem->scenarios.count; i++) {
    const Word *support = problem->scenarios.at[i].distribution->support;
    for (size_t w = 0; w < cls->words; w++) relevant[w] |= support[w];
  }
}

/* Adds every labelling of the relevant points. `row` is 0 on the others. */
static Status add_all_labellings(Arena *arena, const Word *relevant, Word *row,
                                 RowSet *hypotheses) {
  size_t words = hypotheses->rows.words;
  size_t free_points = bits_count(relevant, words);
  if (free_points > MAX_FREE_POINTS)
    return run_fail(
        arena->run, DIMSAT_TOO_LARGE,
        "the optimum tries every hypothesis, so with `hypotheses: all` it has a limit of "
        "%d points that can be counterexamples",
        MAX_FREE_POINTS);
  for (Word labels = 0; labels < word_bit(free_points); labels++) {
    TRY(pace_step(arena->run, labels, LEARN_STEP_WORK));
    size_t place = 0;
    FOR_EACH_BIT (x, relevant, words) {
      bit_put(row, x, bit_get(&labels, place));
      place++;
    }
    TRY(rowset_add(arena, hypotheses, row, NULL));
  }
  return DIMSAT_OK;
}

/* Only the labels on the relevant points matter. The listed hypotheses come first even if all are
 * allowed, since the targets among them are the likeliest to end a search. */
static Status list_hypotheses(Arena *arena, OptimumProblem *problem) {
  const Class *cls = problem->cls;
  Word *relevant = NEW(arena, Word, cls->words);
  Word *row = NEW(arena, Word, cls->words);
  if (!relevant || !row) return DIMSAT_NO_MEMORY;
  find_relevant(problem, relevant);
  RowSet distinct = rowset_empty(cls->points);
  for (size_t i = 0; i < cls->hypotheses.count; i++) {
    TRY(pace_step(arena->run, i, LEARN_STEP_WORK));
    const Word *hypothesis = rows_at(&cls->hypotheses, i);
    for (size_t w = 0; w < cls->words; w++) row[w] = hypothesis[w] & relevant[w];
    TRY(rowset_add(arena, &distinct, row, NULL));
  }
  if (cls->all_hypotheses) TRY(add_all_labellings(arena, relevant, row, &distinct));
  problem->hypotheses = distinct.rows;
  return DIMSAT_OK;
}

Status optimum_problem_open(Arena *arena, const LearningContext *context, bool d_samples,
                            OptimumProblem *out) {
  *out = (OptimumProblem){.cls = context->cls,
                          .d_samples = d_samples,
                          .targets = NEW(arena, Word, context->columns.words)};
  if (!out->targets) return DIMSAT_NO_MEMORY;
  TRY(game_new(arena, context->cls, QUERIES_EQ, &out->game));
  TRY(merge_scenarios(arena, &context->scenarios, out));
  TRY(normalise(arena, out->scenarios.priors));
  return list_hypotheses(arena, out);
}

Status optimum_all_scenarios(Arena *arena, const OptimumProblem *problem, LiveScenarios *out) {
  size_t count = problem->scenarios.count;
  *out = (LiveScenarios){.at = NEW(arena, size_t, count), .count = count};
  if (!out->at) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) out->at[i] = i;
  return DIMSAT_OK;
}

static const Scenario *live_scenario(const OptimumProblem *problem, LiveScenarios live,
                                     size_t place) {
  return &problem->scenarios.at[live.at[place]];
}

Status optimum_is_certain(const OptimumProblem *problem, LiveScenarios live, size_t queries,
                          bool *certain) {
  bits_clear(problem->targets, words_for(problem->cls->targets.count));
  for (size_t place = 0; place < live.count; place++)
    bit_set(problem->targets, live_scenario(problem, live, place)->target);
  Outcome outcome;
  TRY(game_within(problem->game, problem->targets, queries, &outcome));
  *certain = outcome == OUTCOME_WON;
  return DIMSAT_OK;
}

bool optimum_accepts(const OptimumProblem *problem, size_t scenario, const Word *hypothesis) {
  const Scenario *asked = &problem->scenarios.at[scenario];
  Sample with_weight = {.support = asked->distribution->support,
                        .labels = rows_at(&problem->cls->targets, asked->target)};
  return sample_agrees(with_weight, hypothesis, problem->cls->words);
}

/* ---- Answers */

typedef struct {
  const OptimumProblem *problem;
  LiveScenarios live;
  bool drawn;         /* the answer is random */
  Rows givers;        /* by example: the places of the live scenarios that can give it */
  Fractions *weights; /* by place: that of the points which the answer is drawn from */
} AnswerTable;

/* `points` is scratch. */
static void fill_table(AnswerTable *table, const Query *query, Word *points) {
  const Class *cls = table->problem->cls;
  for (size_t place = 0; place < table->live.count; place++) {
    const Scenario *scenario = live_scenario(table->problem, table->live, place);
    if (!query_drawable(cls, scenario, query, points)) continue;
    if (table->drawn) {
      distribution_weight(scenario->distribution, points, mpq_numref(table->weights->at[place]));
    } else {
      /* An adversary may also give a wrong point of weight 0. */
      const Word *target = rows_at(&cls->targets, scenario->target);
      for (size_t w = 0; w < cls->words; w++) points[w] = query->hypothesis[w] ^ target[w];
    }
    FOR_EACH_BIT (x, points, cls->words)
      bit_set(rows_at(&table->givers, scenario_example(cls, scenario, x)), place);
  }
}

static Status read_answer(Arena *arena, const AnswerTable *table, Example example,
                          PossibleAnswer *out) {
  const Word *givers = rows_at(&table->givers, example);
  size_t count = bits_count(givers, table->givers.words);
  size_t *indices = NEW(arena, size_t, 2 * count); /* one allocation for two lists */
  if (!indices) return DIMSAT_NO_MEMORY;
  *out = (PossibleAnswer){.live = {.at = indices, .count = count}, .places = indices + count};
  size_t i = 0;
  FOR_EACH_BIT (place, givers, table->givers.words) {
    out->places[i] = place;
    out->live.at[i] = table->live.at[place];
    i++;
  }
  if (!table->drawn) return DIMSAT_OK;

  out->chances = fractions_new(arena, count);
  if (!out->chances) return DIMSAT_NO_MEMORY;
  for (i = 0; i < count; i++) {
    const Distribution *distribution = live_scenario(table->problem, out->live, i)->distribution;
    mpz_srcptr weight = mpq_numref(table->weights->at[out->places[i]]);
    distribution_chance(distribution, example_point(example), weight, out->chances->at[i]);
  }
  return DIMSAT_OK;
}

Status optimum_answers(Arena *arena, const OptimumProblem *problem, LiveScenarios live,
                       const Query *query, PossibleAnswers *out) {
  AnswerTable table = {.problem = problem,
                       .live = live,
                       .drawn = query->kind == QUERY_EXAMPLE || !problem->d_samples,
                       .weights = fractions_new(arena, live.count)};
  Word *points = NEW(arena, Word, problem->cls->words);
  if (!table.weights || !points) return DIMSAT_NO_MEMORY;
  TRY(rows_new(arena, live.count, 2 * problem->cls->points, &table.givers));
  fill_table(&table, query, points);

  *out = (PossibleAnswers){0};
  for (Example example = 0; example < table.givers.count; example++) {
    if (!bits_any(rows_at(&table.givers, example), table.givers.words)) continue;
    TRY(run_poll(arena->run));
    PossibleAnswer answer;
    TRY(read_answer(arena, &table, example, &answer));
    TRY(PUSH(arena, *out, answer));
  }
  return DIMSAT_OK;
}
