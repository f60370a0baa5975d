/* Every question is one for the hitting-set solver. */
#include "measures/teaching/xtd_specifier.h"

Status specifier_open(Arena *arena, const Rows *targets, Specifier *out) {
  *out = (Specifier){.run = arena->run,
                     .targets = targets,
                     .points = NEW(arena, Word, targets->words),
                     .misses = NEW(arena, size_t, targets->count)};
  if (!out->points || !out->misses) return DIMSAT_NO_MEMORY;
  return hitting_new(arena, targets->width, &out->hitting);
}

HOT void specifier_survey(Specifier *specifier, Sample sample) {
  const Rows targets = *specifier->targets;
  size_t nearest = 0;
  size_t fewest = NONE;
  size_t second_fewest = NONE;
  for (size_t c = 0; c < targets.count; c++) {
    const Word *row = rows_at(&targets, c);
    size_t misses = 0;
    for (size_t w = 0; w < targets.words; w++)
      misses += word_count(sample_disagreements(sample, row, w));
    specifier->misses[c] = misses;
    second_fewest = MIN(second_fewest, MAX(misses, fewest));
    if (misses < fewest) {
      fewest = misses;
      nearest = c;
    }
  }
  specifier->sample = sample;
  specifier->nearest = nearest;
  specifier->runner_up_misses = second_fewest;
}

static Status pose(Specifier *specifier, Sample sample, size_t spared) {
  hitting_clear(specifier->hitting);
  return hitting_add_disagreements(specifier->hitting, specifier->targets, sample, spared);
}

Status specifier_within(Specifier *specifier, size_t spared, size_t limit, Word *points,
                        bool *found) {
  TRY(pose(specifier, specifier->sample, spared));
  return hitting_within(specifier->hitting, limit, points, found);
}

Sample specifier_agreement(Specifier *specifier, size_t target) {
  Sample sample = specifier->sample;
  const Word *row = rows_at(specifier->targets, target);
  for (size_t w = 0; w < specifier->targets->words; w++)
    specifier->points[w] = sample.support[w] & ~sample_disagreements(sample, row, w);
  return (Sample){specifier->points, sample.labels};
}

/* Looks for `limit` points that some target fits and no other. None spare the nearest target. */
static Status spare_another(Specifier *specifier, size_t limit, Word *points, bool *found) {
  const Rows *targets = specifier->targets;
  /* If there are any, their target is not the labelling, so one more point rules it out too. */
  bool possible;
  *found = false;
  TRY(specifier_within(specifier, NONE, limit + 1, specifier->points, &possible));
  if (!possible) return DIMSAT_OK;
  for (size_t c = 0; c < targets->count && !*found; c++) {
    TRY(pace_spend(&specifier->pace, specifier->run, targets->count * targets->width));
    TRY(pose(specifier, specifier_agreement(specifier, c), c));
    TRY(hitting_within(specifier->hitting, limit, points, found));
  }
  return DIMSAT_OK;
}

Status specifier_narrowest(Specifier *specifier, size_t enough, Word *points, size_t *breadth) {
  TRY(pose(specifier, specifier->sample, specifier->nearest));
  TRY(hitting_smallest(specifier->hitting, enough, points, breadth));
  assert(*breadth != NONE);
  if (*breadth <= enough) return DIMSAT_OK;
  bool saves_a_point;
  TRY(spare_another(specifier, *breadth - 1, points, &saves_a_point));
  *breadth -= saves_a_point;
  return DIMSAT_OK;
}
