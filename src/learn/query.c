/* Which answers the models allow, from their definitions. */
#include "learn/query.h"

Status answer_choices_new(Arena *arena, size_t points, AnswerChoices *out) {
  /* One for each point, or the two labels of one point. */
  *out = (AnswerChoices){.at = NEW(arena, Example, MAX(points, 2))};
  return out->at ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

INLINE bool is_possible(const Class *cls, const VotingSpace *space, const Scenario *scenario,
                        Example answer) {
  if (scenario) return answer == scenario_example(cls, scenario, example_point(answer));
  return votes_for(space, answer) > 0;
}

static bool some_has_weight(const Distribution *distribution, const AnswerChoices *choices) {
  for (size_t i = 0; i < choices->count; i++)
    if (bit_get(distribution->support, example_point(choices->at[i]))) return true;
  return false;
}

void adversary_choices(const Class *cls, const VotingSpace *space, const Scenario *scenario,
                       const Query *query, AnswerChoices *out) {
  out->count = 0;
  if (query->kind == QUERY_MEMBERSHIP) {
    for (size_t label = 0; label < 2; label++) {
      Example answer = example_of(query->point, label);
      if (is_possible(cls, space, scenario, answer)) out->at[out->count++] = answer;
    }
    return;
  }
  assert(query->kind == QUERY_EQUIVALENCE);
  for (size_t x = 0; x < cls->points; x++) {
    Example counterexample = example_of(x, !bit_get(query->hypothesis, x));
    if (is_possible(cls, space, scenario, counterexample)) out->at[out->count++] = counterexample;
  }
  if (scenario && !some_has_weight(scenario->distribution, out)) out->count = 0;
}

bool query_drawable(const Class *cls, const Scenario *scenario, const Query *query, Word *points) {
  ASSERT_HOT(query->kind == QUERY_EQUIVALENCE || query->kind == QUERY_EXAMPLE);
  const Word *target = rows_at(&cls->targets, scenario->target);
  bits_copy(points, scenario->distribution->support, cls->words);
  if (query->kind == QUERY_EQUIVALENCE)
    for (size_t w = 0; w < cls->words; w++) points[w] &= target[w] ^ query->hypothesis[w];
  return bits_any(points, cls->words);
}

Example query_draw(const Class *cls, const Scenario *scenario, const Query *query, Random *random,
                   Word *scratch) {
  if (query->kind == QUERY_MEMBERSHIP) return scenario_example(cls, scenario, query->point);
  if (!query_drawable(cls, scenario, query, scratch)) return TEACHER_YES;
  size_t point = distribution_draw(scenario->distribution, scratch, random);
  return scenario_example(cls, scenario, point);
}
