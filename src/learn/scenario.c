/* The built-in sets of scenarios. Those with one distribution follow each other, and share it. */
#include "learn/scenario.h"

/* Each is summed on its own, so four million already take minutes. */
enum { LOG_MAX_SUBDOMAIN_SCENARIOS = 22 };

Status scenarios_add(Arena *arena, const Class *cls, size_t target,
                     const Distribution *distribution, Scenarios *scenarios) {
  size_t first = target == NONE ? 0 : target;
  size_t end = target == NONE ? cls->targets.count : target + 1;
  assert(end <= cls->targets.count);
  for (size_t each = first; each < end; each++)
    TRY(PUSH(arena, *scenarios, (Scenario){.target = each, .distribution = distribution}));
  return DIMSAT_OK;
}

Status scenarios_add_subdomains(Arena *arena, const Class *cls, size_t target,
                                Scenarios *scenarios) {
  size_t targets = target == NONE ? cls->targets.count : 1;
  if (cls->points > LOG_MAX_SUBDOMAIN_SCENARIOS ||
      targets > word_bit(LOG_MAX_SUBDOMAIN_SCENARIOS - cls->points))
    return run_fail(arena->run, DIMSAT_TOO_LARGE,
                    "the targets times the subdomains are over the limit of 2^%d scenarios",
                    LOG_MAX_SUBDOMAIN_SCENARIOS);
  for (Word subdomain = 1; subdomain < word_bit(cls->points); subdomain++) {
    TRY(run_poll(arena->run));
    Distribution *distribution = distribution_uniform(arena, cls->points);
    if (!distribution) return DIMSAT_NO_MEMORY;
    distribution->support[0] = subdomain;
    TRY(scenarios_add(arena, cls, target, distribution, scenarios));
  }
  return DIMSAT_OK;
}

Status scenarios_add_sphere(Arena *arena, const Class *cls, Sample centre, Scenarios *scenarios) {
  assert(sample_breadth(centre, cls->words) >= 2);
  Sample flipped;
  TRY(sample_new(arena, cls->points, &flipped));
  FOR_EACH_BIT (x, centre.support, cls->words) {
    TRY(run_poll(arena->run));
    Distribution *distribution = distribution_uniform(arena, cls->points);
    if (!distribution) return DIMSAT_NO_MEMORY;
    bits_copy(distribution->support, centre.support, cls->words);
    bit_clear(distribution->support, x);
    sample_copy(flipped, centre, cls->words);
    bit_flip(flipped.labels, x);
    size_t target = rows_fit(&cls->targets, flipped);
    assert(target != NONE);
    TRY(scenarios_add(arena, cls, target, distribution, scenarios));
  }
  return DIMSAT_OK;
}

Status scenarios_keep(Run *run, size_t target, Scenarios *scenarios) {
  Fractions *priors = scenarios->priors;
  size_t kept = 0;
  for (size_t i = 0; i < scenarios->count; i++) {
    if (scenarios->at[i].target != target) continue;
    if (priors) mpq_swap(priors->at[kept], priors->at[i]);
    scenarios->at[kept++] = scenarios->at[i];
  }
  scenarios->count = kept;
  if (!kept) return run_fail(run, DIMSAT_INVALID, "no scenario has this target");
  return priors ? fractions_resize(priors, kept) : DIMSAT_OK;
}

const Distribution *scenarios_common(const Scenarios *scenarios) {
  assert(scenarios->count > 0);
  const Scenario *at = scenarios->at;
  for (size_t i = 1; i < scenarios->count; i++)
    if (!distributions_equal(at[i - 1].distribution, at[i].distribution)) return NULL;
  return at[0].distribution;
}
