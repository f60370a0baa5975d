#include "learn/given.h"

#include "base/spelling.h"
#include "measures/analysis.h"

static size_t find_row(const Rows *rows, const char *text, Word *row) {
  if (strlen(text) != rows->width || text[strspn(text, "01")]) return NONE;
  for (size_t x = 0; x < rows->width; x++) bit_put(row, x, text[x] == '1');
  for (size_t i = 0; i < rows->count; i++)
    if (bits_equal(rows_at(rows, i), row, rows->words)) return i;
  return NONE;
}

Status given_target(Arena *arena, const Class *cls, const char *text, size_t *target) {
  Spelling spelling = {.typed = text};
  const char **names = cls->concept_names;
  Word *row = NEW(arena, Word, cls->words);
  if (!row) return DIMSAT_NO_MEMORY;
  TRY(run_poll(arena->run));
  *target = NONE;
  for (size_t i = 0; names && i < cls->hypotheses.count && *target == NONE; i++)
    if (names[i] && !strcmp(names[i], text)) *target = i;
  if (*target == NONE) *target = find_row(&cls->hypotheses, text, row);
  if (*target < cls->targets.count) return DIMSAT_OK;
  if (*target != NONE)
    return run_fail(arena->run, DIMSAT_INVALID, "\"%s\" is a hypothesis, but not a target",
                    excerpt(text).text);
  for (size_t i = 0; names && i < cls->targets.count; i++)
    if (names[i]) spelling_offer(&spelling, names[i]);
  return run_fail(arena->run, DIMSAT_INVALID,
                  "\"%s\" is neither the name of a target nor the row of one, with %zu labels%s",
                  excerpt(text).text, cls->points, spelling.hint);
}

/* Items such as "a=1/3". The points that are not named weigh 0. */
static Status read_named(Arena *arena, const Class *cls, const Texts *items, Fractions *shares) {
  Points points;
  Word *named = NEW(arena, Word, cls->words);
  if (!named) return DIMSAT_NO_MEMORY;
  TRY(points_new(arena, cls->points, cls->point_names, &points));
  for (size_t i = 0; i < items->count; i++) {
    const char *text = items->at[i].text, *equals = strrchr(text, '=');
    if (!equals)
      return run_fail(arena->run, DIMSAT_INVALID, "the weight \"%s\" names no point, but others do",
                      excerpt(text).text);
    int length = (int)(equals - text);
    while (length && text[length - 1] == ' ') length--;
    const char *name = arena_print(arena, "%.*s", length, text);
    size_t point;
    if (!name) return DIMSAT_NO_MEMORY;
    TRY(points_find(arena->run, &points, name, &point));
    if (bit_get(named, point))
      return run_fail(arena->run, DIMSAT_INVALID, "the point \"%s\" has two weights",
                      excerpt(name).text);
    bit_set(named, point);
    TRY(fraction_parse(arena->run, "a weight", equals + 1, shares->at[point]));
  }
  return DIMSAT_OK;
}

static Status read_weights(Arena *arena, const Class *cls, const Texts *items,
                           const Weights **out) {
  Fractions *shares = fractions_new(arena, cls->points);
  if (!shares) return DIMSAT_NO_MEMORY;
  if (items->count && strchr(items->at[0].text, '='))
    TRY(read_named(arena, cls, items, shares));
  else if (items->count != cls->points)
    return run_fail(arena->run, DIMSAT_INVALID,
                    "there are %zu weights for %zu points: give one for each, or POINT=WEIGHT",
                    items->count, cls->points);
  else
    for (size_t x = 0; x < cls->points; x++)
      TRY(fraction_parse(arena->run, "a weight", items->at[x].text, shares->at[x]));
  return weights_from(arena, shares, out);
}

/* One without a target stands for all of them, which share its prior. */
static Status read_scenario(Classroom *room, const ScenarioText *text, const Weights *weights) {
  Fractions *priors = room->scenarios.priors;
  size_t target = NONE, first = room->scenarios.count;
  if (!text->prior.text != !priors)
    return run_fail(room->run, DIMSAT_INVALID, "give every scenario a prior, or none");
  if (text->target.text) TRY(given_target(room->arena, room->cls, text->target.text, &target));
  if (text->weights.count) TRY(read_weights(room->arena, room->cls, &text->weights, &weights));
  TRY(scenarios_add(room->arena, room->cls, target, weights, &room->scenarios));
  if (!priors) return DIMSAT_OK;
  TRY(fractions_resize(priors, room->scenarios.count));
  mpq_ptr share = priors->at[first];
  TRY(fraction_parse(room->run, "a prior", text->prior.text, share));
  fraction_divide(share, priors->count - first);
  for (size_t i = first + 1; i < priors->count; i++) mpq_set(priors->at[i], share);
  return DIMSAT_OK;
}

static Status from_file(Classroom *room, const Description *file, const Weights *weights) {
  if (file->weights.count)
    TRY(description_blame(file, file->weights.at[0].line,
                          read_weights(room->arena, room->cls, &file->weights, &weights)));
  if (!file->scenarios.count)
    return scenarios_add(room->arena, room->cls, room->target, weights, &room->scenarios);
  if (file->scenarios.at[0].prior.text) {
    room->scenarios.priors = fractions_new(room->arena, 0);
    if (!room->scenarios.priors) return DIMSAT_NO_MEMORY;
  }
  for (size_t i = 0; i < file->scenarios.count; i++) {
    const ScenarioText *text = &file->scenarios.at[i];
    TRY(description_blame(file, text->line, read_scenario(room, text, weights)));
  }
  return DIMSAT_OK;
}

static Status from_sphere(Classroom *room) {
  TRY(analysis_narrow(room->analysis, &SPH, GOAL_EXACT));
  const Result *sph = analysis_result(room->analysis, &SPH);
  if (sph->lower.numerator < 2)
    return run_fail(room->run, DIMSAT_INVALID,
                    "--weights sphere needs a 1-sphere of size 2 or more, but sph is %d",
                    (int)sph->lower.numerator);
  return scenarios_of_sphere(room->arena, room->cls, sph->witness.sample, &room->scenarios);
}

static Status gather(Classroom *room, const Description *description, const char *text) {
  const Weights *weights = weights_uniform(room->arena, room->cls->points);
  if (!weights) return DIMSAT_NO_MEMORY;
  if (!text && description) return from_file(room, description, weights);
  if (text && !strcmp(text, "sphere")) return from_sphere(room);
  if (text && !strcmp(text, "subdomains"))
    return scenarios_of_subdomains(room->arena, room->cls, room->target, &room->scenarios);
  if (text && strcmp(text, "uniform") != 0) {
    Texts items = {0};
    if (!strpbrk(text, "0123456789="))
      return run_fail(
          room->run, DIMSAT_INVALID,
          "--weights takes numbers, uniform, subdomains, sphere or adversary, not \"%s\"",
          excerpt(text).text);
    TRY(texts_split(room->arena, (Text){text, 0}, strpbrk(text, ",=") ? "," : " \t", &items));
    TRY(read_weights(room->arena, room->cls, &items, &weights));
  }
  return scenarios_add(room->arena, room->cls, room->target, weights, &room->scenarios);
}

Status given_scenarios(Classroom *room, const Description *description, const char *weights) {
  TRY(gather(room, description, weights));
  if (room->target != NONE) TRY(scenarios_keep(room->run, room->target, &room->scenarios));
  const Fractions *priors = room->scenarios.priors;
  for (size_t i = 0; priors && i < priors->count; i++)
    if (mpq_sgn(priors->at[i])) return DIMSAT_OK;
  return priors ? run_fail(room->run, DIMSAT_INVALID, "the priors are all zero") : DIMSAT_OK;
}
