/* Counting with weights. Give each pair of targets a weight, and credit it to both targets at every
 * point where they differ. Sets without a clash collect each weight at least once. So there are
 * none if the best points of all the targets together fall short of the total.
 *
 * In each round the pairs that those points miss gain weight, and the pairs that they tell apart
 * twice lose it. The count uses the weights rounded down to whole numbers, so it is exact. */
#include "measures/teaching/clash.h"

#include "base/pace.h"
#include "base/tuning/teaching.h"
#include <math.h>

typedef struct {
  Run *run;
  const Rows *targets;
  TeacherKind teacher;
  size_t limit;
  Pace pace;
  double *weights; /* by pair */
  double heaviest;
  uint64_t *credits; /* by target and point */
  Rows best;         /* by target: its `limit` points with the most credit */
} PairWeights;

/* Near pairs are the hardest to tell apart, so they start heaviest. */
static void weigh_by_distance(PairWeights *weighing) {
  const Rows *targets = weighing->targets;
  double *distances = weighing->weights;
  double nearest = INFINITY;
  size_t pairs = 0;
  for (size_t c = 0; c < targets->count; c++)
    for (size_t d = 0; d < c; d++) {
      distances[pairs] =
          (double)bits_distance(rows_at(targets, c), rows_at(targets, d), targets->words);
      nearest = MIN(nearest, distances[pairs]);
      pairs++;
    }
  for (size_t pair = 0; pair < pairs; pair++) {
    int farther = (int)MIN(distances[pair] - nearest, CLASH_WEIGHT_FARTHEST);
    weighing->weights[pair] = ldexp(1, -CLASH_WEIGHT_BITS_PER_POINT * farther);
  }
  weighing->heaviest = 1;
}

/* Scales the weights so that the heaviest is the top weight, and credits them. */
static Status credit_points(PairWeights *weighing, uint64_t *total_weight) {
  const Rows targets = *weighing->targets;
  double scale = CLASH_TOP_WEIGHT / weighing->heaviest;
  double *weight = weighing->weights;
  uint64_t total = 0;
  memset(weighing->credits, 0, targets.count * targets.width * sizeof *weighing->credits);
  for (size_t c = 0; c < targets.count; c++) {
    TRY(pace_spend(&weighing->pace, weighing->run, c * targets.width));
    uint64_t *credits_of_c = weighing->credits + c * targets.width;
    for (size_t d = 0; d < c; d++) {
      *weight *= scale;
      uint64_t whole = (uint64_t)*weight;
      weight++;
      if (!whole) continue;
      total += whole;
      uint64_t *credits_of_d = weighing->credits + d * targets.width;
      for (size_t w = 0; w < targets.words; w++) {
        Word differing = rows_at(&targets, c)[w] ^ rows_at(&targets, d)[w];
        for (Word rest = differing; rest; rest &= rest - 1) {
          size_t x = w * WORD_BITS + word_first(rest);
          credits_of_c[x] += whole;
          credits_of_d[x] += whole;
        }
      }
    }
  }
  *total_weight = total;
  return DIMSAT_OK;
}

static size_t point_with_most_credit(const uint64_t *credits, size_t points) {
  size_t best = 0;
  for (size_t x = 1; x < points; x++)
    if (credits[x] > credits[best]) best = x;
  return best;
}

/* Marks the best points, and returns their credit, or `enough` if that is less: the whole sum might
 * overflow. It uses up the credits. */
static uint64_t collect_best(PairWeights *weighing, uint64_t enough) {
  Rows *best = &weighing->best;
  uint64_t collected = 0;
  bits_clear(best->bits, best->count * best->words);
  for (size_t c = 0; c < best->count; c++) {
    uint64_t *credits = weighing->credits + c * best->width;
    for (size_t x = 0; x < best->width; x++)
      if (!teacher_may_give(weighing->teacher, rows_at(weighing->targets, c), x)) credits[x] = 0;
    for (size_t i = 0; i < weighing->limit; i++) {
      size_t x = point_with_most_credit(credits, best->width);
      if (!credits[x]) break;
      collected = MIN(enough, collected + credits[x]);
      credits[x] = 0;
      bit_set(rows_at(best, c), x);
    }
  }
  return collected;
}

/* A pair that the best points tell apart t times is multiplied by step^(1 - t), up to t = 3. */
HOT static void reweigh(PairWeights *weighing, size_t round) {
  const Rows *targets = weighing->targets;
  const Rows *best = &weighing->best;
  double step = exp(CLASH_WEIGHT_RATE / sqrt((double)round + 1));
  const double factors[] = {step, 1, 1 / step, 1 / (step * step)};
  double *weight = weighing->weights;
  double heaviest = 0;
  for (size_t c = 0; c < targets->count; c++)
    for (size_t d = 0; d < c; d++) {
      size_t times_told = 0;
      for (size_t w = 0; w < targets->words; w++) {
        Word differing = rows_at(targets, c)[w] ^ rows_at(targets, d)[w];
        times_told += word_count(differing & rows_at(best, c)[w]);
        times_told += word_count(differing & rows_at(best, d)[w]);
      }
      double factor = factors[MIN(times_told, LENGTH(factors) - 1)];
      *weight = MAX(*weight * factor, CLASH_LEAST_WEIGHT);
      heaviest = MAX(heaviest, *weight);
      weight++;
    }
  weighing->heaviest = heaviest;
}

static Status weigh(Arena *arena, const Rows *targets, TeacherKind teacher, size_t limit,
                    size_t rounds, uint32_t *evidence, Clashes *out) {
  size_t pairs = target_pairs(targets->count);
  PairWeights weighing = {.run = arena->run,
                          .targets = targets,
                          .teacher = teacher,
                          .limit = limit,
                          .weights = NEW(arena, double, pairs),
                          .credits = NEW(arena, uint64_t, targets->count * targets->width)};
  if (!weighing.weights || !weighing.credits) return DIMSAT_NO_MEMORY;
  TRY(rows_new(arena, targets->width, targets->count, &weighing.best));
  weigh_by_distance(&weighing);
  for (size_t round = 0; round < rounds; round++) {
    uint64_t total;
    TRY(credit_points(&weighing, &total));
    if (collect_best(&weighing, total) < total) {
      *out = CLASHES_CERTAIN;
      break;
    }
    reweigh(&weighing, round);
  }
  if (*out == CLASHES_CERTAIN && evidence)
    for (size_t pair = 0; pair < pairs; pair++) evidence[pair] = (uint32_t)weighing.weights[pair];
  return DIMSAT_OK;
}

Status clashes_weigh(Run *run, const Rows *targets, TeacherKind teacher, size_t limit,
                     size_t rounds, uint32_t *evidence, Clashes *out) {
  *out = CLASHES_UNKNOWN;
  if (targets->count > CLASH_WEIGH_MOST_TARGETS) return DIMSAT_OK;
  Arena arena = arena_open(run);
  Status status = weigh(&arena, targets, teacher, limit, rounds, evidence, out);
  arena_close(&arena);
  return status;
}
