#include "learn/scenario.h"

enum { LOG_MAX_SUBDOMAIN_SCENARIOS = 22 };

Status scenarios_add(Arena *arena, const Class *cls, size_t target, const Weights *weights,
                     Scenarios *scenarios) {
  if (target != NONE) return PUSH(arena, *scenarios, (Scenario){target, weights});
  for (size_t each = 0; each < cls->targets.count; each++)
    TRY(PUSH(arena, *scenarios, (Scenario){each, weights}));
  return DIMSAT_OK;
}

Status scenarios_of_subdomains(Arena *arena, const Class *cls, size_t target, Scenarios *out) {
  size_t targets = target == NONE ? cls->targets.count : 1;
  if (cls->points > LOG_MAX_SUBDOMAIN_SCENARIOS ||
      targets > word_bit(LOG_MAX_SUBDOMAIN_SCENARIOS - cls->points))
    return run_fail(arena->run, DIMSAT_TOO_LARGE,
                    "the targets times the subdomains are over the limit of 2^%d scenarios",
                    LOG_MAX_SUBDOMAIN_SCENARIOS);
  for (Word subdomain = 1; subdomain < word_bit(cls->points); subdomain++) {
    TRY(run_poll(arena->run));
    Weights *weights = weights_uniform(arena, cls->points);
    if (!weights) return DIMSAT_NO_MEMORY;
    *weights->support = subdomain;
    TRY(scenarios_add(arena, cls, target, weights, out));
  }
  return DIMSAT_OK;
}

Status scenarios_of_sphere(Arena *arena, const Class *cls, Sample centre, Scenarios *out) {
  Sample flipped;
  TRY(sample_new(arena, cls->points, &flipped));
  FOR_EACH_BIT (x, centre.support, cls->words) {
    TRY(run_poll(arena->run));
    Weights *weights = weights_uniform(arena, cls->points);
    if (!weights) return DIMSAT_NO_MEMORY;
    bits_copy(weights->support, centre.support, cls->words);
    bit_clear(weights->support, x);
    sample_copy(flipped, centre, cls->words);
    bit_flip(flipped.labels, x);
    TRY(scenarios_add(arena, cls, rows_fit(&cls->targets, flipped), weights, out));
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

static bool same_weights(const Weights *a, const Weights *b) {
  if (a == b) return true;
  if (!bits_equal(a->support, b->support, a->words) || !a->shares != !b->shares) return false;
  for (size_t x = 0; a->shares && x < a->shares->count; x++)
    if (!mpq_equal(a->shares->at[x], b->shares->at[x])) return false;
  return true;
}

const Weights *scenarios_common(const Scenarios *scenarios) {
  for (size_t i = 1; i < scenarios->count; i++)
    if (!same_weights(scenarios->at[i - 1].weights, scenarios->at[i].weights)) return NULL;
  return scenarios->at[0].weights;
}
