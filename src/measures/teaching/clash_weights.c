/* Give each pair of targets a weight, and credit it to every point that would settle the pair, on
 * either side. An assignment without clashes collects each weight at least once. So there is none
 * if the best points of all the targets together fall short of the total. Pairs that those points
 * miss gain weight, and pairs that they settle twice lose it. Whole numbers keep the verdict exact.
 */
#include "measures/teaching/clash.h"

#include <math.h>

enum { TOP_WEIGHT = 1 << 30, FARTHEST = 12 };

typedef struct {
  Run *run;
  const Rows *targets;
  size_t limit;
  double *weights; /* by pair */
  double heaviest;
  uint64_t *credits; /* by target and point */
  Rows best;
} Scales;

/* Near pairs are the hardest to settle. */
static void weigh_by_distance(Scales *s) {
  const Rows *targets = s->targets;
  double *end = s->weights, nearest = INFINITY;
  for (size_t c = 0; c < targets->count; c++)
    for (size_t d = 0; d < c; d++, end++) {
      for (size_t w = 0; w < targets->words; w++)
        *end += (double)word_count(rows_at(targets, c)[w] ^ rows_at(targets, d)[w]);
      nearest = MIN(nearest, *end);
    }
  for (double *weight = s->weights; weight < end; weight++)
    *weight = ldexp(1, -2 * (int)MIN(*weight - nearest, FARTHEST));
  s->heaviest = 1;
}

static Status credit_points(Scales *s, uint64_t *total) {
  const Rows *targets = s->targets;
  double *weight = s->weights, scale = TOP_WEIGHT / s->heaviest;
  memset(s->credits, 0, targets->count * targets->width * sizeof *s->credits);
  *total = 0;
  for (size_t c = 0; c < targets->count; c++) {
    if (c * targets->width > 1024) TRY(run_poll(s->run));
    for (size_t d = 0; d < c; d++, weight++) {
      uint64_t whole = (uint64_t)(*weight *= scale);
      *total += whole;
      for (size_t w = 0; whole && w < targets->words; w++)
        for (Word rest = rows_at(targets, c)[w] ^ rows_at(targets, d)[w]; rest; rest &= rest - 1) {
          s->credits[c * targets->width + w * WORD_BITS + word_first(rest)] += whole;
          s->credits[d * targets->width + w * WORD_BITS + word_first(rest)] += whole;
        }
    }
  }
  return DIMSAT_OK;
}

/* The credit of the best points, which it marks. It stops adding at `enough`. */
static uint64_t collect(Scales *s, uint64_t enough) {
  size_t points = s->targets->width;
  uint64_t collected = 0;
  bits_clear(s->best.bits, s->best.count * s->best.words);
  for (size_t c = 0; c < s->best.count; c++)
    for (size_t i = 0; i < s->limit; i++) {
      uint64_t *credits = s->credits + c * points;
      size_t best = 0;
      for (size_t x = 1; x < points; x++)
        if (credits[x] > credits[best]) best = x;
      collected = MIN(enough, collected + credits[best]);
      credits[best] = 0;
      bit_set(rows_at(&s->best, c), best);
    }
  return collected;
}

HOT static void reweigh(Scales *s, size_t round) {
  const Rows *targets = s->targets;
  double step = exp(0.5 / sqrt((double)round + 1)), *weight = s->weights;
  const double factors[] = {step, 1, 1 / step, 1 / (step * step)};
  s->heaviest = 0;
  for (size_t c = 0; c < targets->count; c++)
    for (size_t d = 0; d < c; d++, weight++) {
      size_t settled = 0;
      for (size_t w = 0; w < targets->words; w++) {
        Word apart = rows_at(targets, c)[w] ^ rows_at(targets, d)[w];
        settled += word_count(apart & rows_at(&s->best, c)[w]) +
                   word_count(apart & rows_at(&s->best, d)[w]);
      }
      *weight = MAX(*weight * factors[MIN(settled, LENGTH(factors) - 1)], 0.5);
      s->heaviest = MAX(s->heaviest, *weight);
    }
}

static Status balance(Arena *arena, const Rows *targets, size_t limit, size_t rounds,
                      uint32_t *evidence, Clashes *out) {
  Scales s = {.run = arena->run,
              .targets = targets,
              .limit = limit,
              .weights = NEW(arena, double, targets->count * targets->count / 2),
              .credits = NEW(arena, uint64_t, targets->count * targets->width)};
  if (!s.weights || !s.credits) return DIMSAT_NO_MEMORY;
  TRY(rows_new(arena, targets->width, targets->count, &s.best));
  weigh_by_distance(&s);
  for (size_t round = 0; round < rounds; round++) {
    uint64_t total;
    TRY(credit_points(&s, &total));
    if (collect(&s, total) < total) {
      *out = CLASHES_CERTAIN;
      break;
    }
    reweigh(&s, round);
  }
  for (size_t pair = 0; *out && evidence && pair < targets->count * (targets->count - 1) / 2;
       pair++)
    evidence[pair] = (uint32_t)s.weights[pair];
  return DIMSAT_OK;
}

Status clashes_weigh(Run *run, const Rows *targets, size_t limit, size_t rounds, uint32_t *evidence,
                     Clashes *out) {
  *out = CLASHES_UNKNOWN;
  if (targets->count > MOST_WEIGHED) return DIMSAT_OK;
  Arena arena = arena_open(run);
  Status status = balance(&arena, targets, limit, rounds, evidence, out);
  arena_close(&arena);
  return status;
}
