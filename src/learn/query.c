#include "learn/query.h"

Status answers_new(Arena *arena, size_t points, Answers *out) {
  *out = (Answers){.at = NEW(arena, Example, points + 1)};
  return out->at ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static void offer(const Class *cls, const Space *space, const Scenario *scenario, Example example,
                  Answers *out) {
  if (scenario ? example == scenario_example(cls, scenario, example_point(example))
               : space_votes(space, example) > 0)
    out->at[out->count++] = example;
}

void answers_of_adversary(const Class *cls, const Space *space, const Scenario *scenario,
                          const Query *query, Answers *out) {
  out->count = 0;
  if (query->kind == QUERY_MEMBERSHIP) {
    offer(cls, space, scenario, example_of(query->point, false), out);
    offer(cls, space, scenario, example_of(query->point, true), out);
    return;
  }
  for (size_t x = 0; x < cls->points; x++)
    offer(cls, space, scenario, example_of(x, !bit_get(query->row, x)), out);
  bool weighty = !scenario;
  for (size_t i = 0; i < out->count && !weighty; i++)
    weighty = bit_get(scenario->weights->support, example_point(out->at[i]));
  if (!weighty) out->count = 0;
}

bool query_drawable(const Class *cls, const Scenario *scenario, const Query *query, Word *points) {
  const Word *target = rows_at(&cls->targets, scenario->target);
  bits_copy(points, scenario->weights->support, cls->words);
  if (query->kind == QUERY_EQUIVALENCE)
    for (size_t w = 0; w < cls->words; w++) points[w] &= target[w] ^ query->row[w];
  return bits_any(points, cls->words);
}

Example query_draw(const Class *cls, const Scenario *scenario, const Query *query, Random *random,
                   Word *scratch) {
  if (query->kind == QUERY_MEMBERSHIP) return scenario_example(cls, scenario, query->point);
  if (!query_drawable(cls, scenario, query, scratch)) return ANSWER_YES;
  return scenario_example(cls, scenario, weights_draw(scenario->weights, scratch, random));
}
