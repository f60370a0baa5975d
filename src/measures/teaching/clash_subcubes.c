/* Counting with weights on samples. Of the targets that fit a sample, at most one can have its
 * whole set among the sample's points, since two would clash. So let a target pay the weight of
 * each sample that it fits and that holds its set. Without a clash no weight is paid twice, and a
 * clash is certain if the cheapest sets of all the targets together cost more than the total.
 *
 * The weights come from a game, in which each target mixes its sets. In each round a set loses
 * share by its cost and a sample gains weight by its load, which is how often it is paid for. Both
 * count the latest change twice (optimistic multiplicative weights, after Rakhlin and Sridharan).
 * Costs are sums of whole numbers below 2^53, and so exact.
 *
 * A set of points is a number here, and indexes tables. */
#include "measures/teaching/clash.h"

#include "base/pace.h"
#include "base/tuning/teaching.h"
#include "proof/prover.h"
#include <math.h>

/* One choice in the game. */
typedef struct {
  double share;
  double last_gain;
} MixedChoice;

/* Only a sample that has all the points on which its two or more targets agree is worth a weight.
 */
typedef struct {
  Word support, labels;
  MixedChoice choice;
  double weight, load;
} WeightedSample;

typedef struct {
  Arena *arena;
  Pace pace;
  const Rows *targets;
  size_t subsets;
  VECTOR(WeightedSample) samples; /* the first stands for none, and has no weight */
  uint32_t *sample_of;            /* by target and subset of the points */
  VECTOR(Word) sets;              /* of `limit` points */
  MixedChoice *mixes;             /* by target and set */
  double *sums;                   /* by subset */
} SampleGame;

/* ---- The samples */

/* The targets with some labels on the current support. */
typedef struct {
  Word support; /* for which the rest holds */
  Word first, differing;
  uint32_t sample;
} SupportCell;

static Status list_samples_on(SampleGame *game, Word support, SupportCell *cells) {
  const Word *rows = game->targets->bits;
  for (size_t c = 0; c < game->targets->count; c++) {
    SupportCell *cell = &cells[rows[c] & support];
    if (cell->support != support) *cell = (SupportCell){.support = support, .first = rows[c]};
    cell->differing |= cell->first ^ rows[c];
  }
  for (size_t c = 0; c < game->targets->count; c++) {
    SupportCell *cell = &cells[rows[c] & support];
    bool is_worthwhile = cell->differing && (cell->differing | support) == game->subsets - 1;
    if (is_worthwhile && !cell->sample) {
      cell->sample = (uint32_t)game->samples.count;
      WeightedSample sample = {.support = support, .labels = rows[c] & support, .choice = {1, 1}};
      TRY(PUSH(game->arena, game->samples, sample));
    }
    game->sample_of[c * game->subsets + support] = cell->sample;
  }
  return pace_spend(&game->pace, game->arena->run, game->targets->count);
}

static Status open_game(Arena *arena, const Rows *targets, size_t limit, SampleGame *game) {
  size_t subsets = word_bit(targets->width);
  *game = (SampleGame){.arena = arena,
                       .targets = targets,
                       .subsets = subsets,
                       .sample_of = NEW(arena, uint32_t, targets->count * subsets),
                       .sums = NEW(arena, double, subsets)};
  SupportCell *cells = NEW(arena, SupportCell, subsets);
  if (!game->sample_of || !game->sums || !cells) return DIMSAT_NO_MEMORY;
  TRY(PUSH(arena, game->samples, (WeightedSample){0}));
  for (Word subset = 1; subset < subsets; subset++) {
    if (word_count(subset) == limit) TRY(PUSH(arena, game->sets, subset));
    if (word_count(subset) >= limit) TRY(list_samples_on(game, subset, cells));
  }
  size_t choices = targets->count * game->sets.count;
  game->mixes = NEW(arena, MixedChoice, choices);
  if (!game->mixes) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < choices; i++) game->mixes[i] = (MixedChoice){1, -1};
  return DIMSAT_OK;
}

/* ---- A round */

/* Gains are about 1 or -1. Larger ones are cut, which keeps the first rounds calm. */
INLINE void reward(MixedChoice *choice, double gain, double rate) {
  gain = MIN(MAX(gain, -2), 2);
  choice->share *= exp(rate * (2 * gain - choice->last_gain));
  choice->share = MAX(choice->share, CLASH_LEAST_SHARE);
  choice->last_gain = gain;
}

/* Each entry becomes the sum over the supersets of its index, or over the subsets. */
INLINE void sum_over(double *sums, size_t subsets, bool supersets) {
  for (size_t point = 1; point < subsets; point *= 2)
    for (size_t block = 0; block < subsets; block += 2 * point) {
      double *restrict to = sums + block + (supersets ? 0 : point);
      const double *restrict from = sums + block + (supersets ? point : 0);
      for (size_t i = 0; i < point; i++) to[i] += from[i];
    }
}

/* Returns the total weight. */
static double set_weights(SampleGame *game) {
  double shares = 0, total = 0;
  for (size_t q = 1; q < game->samples.count; q++) shares += game->samples.at[q].choice.share;
  for (size_t q = 1; q < game->samples.count; q++) {
    WeightedSample *sample = &game->samples.at[q];
    sample->choice.share /= shares;
    sample->weight = floor(sample->choice.share * CLASH_TOP_WEIGHT);
    sample->load = 0;
    total += sample->weight;
  }
  return total;
}

/* Adds the target's mix to the loads, and moves it. Returns the cost of its cheapest set. */
HOT static double play_target(SampleGame *game, size_t c, double rate) {
  const uint32_t *sample_of = game->sample_of + c * game->subsets;
  MixedChoice *mix = game->mixes + c * game->sets.count;
  WeightedSample *samples = game->samples.at;
  double *sums = game->sums;
  double shares = 0, cheapest = INFINITY;
  for (size_t i = 0; i < game->sets.count; i++) shares += mix[i].share;
  memset(sums, 0, game->subsets * sizeof *sums);
  for (size_t i = 0; i < game->sets.count; i++) {
    mix[i].share /= shares;
    sums[game->sets.at[i]] = mix[i].share;
  }
  sum_over(sums, game->subsets, false);
  for (size_t subset = 0; subset < game->subsets; subset++) {
    WeightedSample *sample = &samples[sample_of[subset]];
    if (sample_of[subset]) sample->load += sums[subset];
    sums[subset] = sample->weight;
  }
  sum_over(sums, game->subsets, true);
  double fair_cost = (double)CLASH_TOP_WEIGHT / (double)game->targets->count;
  for (size_t i = 0; i < game->sets.count; i++) {
    double cost = sums[game->sets.at[i]];
    cheapest = MIN(cheapest, cost);
    reward(&mix[i], -cost / fair_cost, rate);
  }
  return cheapest;
}

/* It also stops at mixes that overload no sample, since then no weights will do. */
static Status play(SampleGame *game, size_t rounds, Clashes *out) {
  const Rows *targets = game->targets;
  for (size_t round = 0; round < rounds; round++) {
    double rate = 1 / sqrt(1 + (double)round / CLASH_FULL_RATE_ROUNDS);
    double total = set_weights(game), paid = 0, heaviest_load = 0;
    for (size_t c = 0; c < targets->count; c++) {
      TRY(pace_spend(&game->pace, game->arena->run, game->subsets * targets->width));
      paid += play_target(game, c, rate * CLASH_SET_RATE);
    }
    if (paid > total) {
      *out = CLASHES_CERTAIN;
      break;
    }
    for (size_t q = 1; q < game->samples.count; q++) {
      WeightedSample *sample = &game->samples.at[q];
      heaviest_load = MAX(heaviest_load, sample->load);
      reward(&sample->choice, sample->load, rate * CLASH_SAMPLE_RATE);
    }
    if (heaviest_load <= 1) break;
  }
  return DIMSAT_OK;
}

static void write_weights(Prover *prover, SampleGame *game) {
  size_t count = 0;
  for (size_t q = 0; q < game->samples.count; q++) count += game->samples.at[q].weight > 0;
  write_step(prover, 'v');
  write_number(prover, count, '\n');
  for (size_t q = 0; q < game->samples.count; q++) {
    WeightedSample *sample = &game->samples.at[q];
    if (sample->weight <= 0) continue;
    write_sample(prover, (Sample){&sample->support, &sample->labels}, ' ');
    write_number(prover, (size_t)sample->weight, '\n');
  }
}

Status clashes_weigh_samples(Run *run, const Rows *targets, size_t limit, size_t rounds,
                             Prover *prover, Clashes *out) {
  *out = CLASHES_UNKNOWN;
  if (!limit || limit >= targets->width || targets->words > 1) return DIMSAT_OK;
  if (ldexp((double)targets->count, (int)targets->width) > CLASH_MOST_SUBSETS) return DIMSAT_OK;
  Arena arena = arena_open(run);
  SampleGame game;
  Status status = open_game(&arena, targets, limit, &game);
  if (!status) status = play(&game, rounds, out);
  if (*out == CLASHES_CERTAIN && prover) write_weights(prover, &game);
  arena_close(&arena);
  return status;
}
