/* A scheme from a learner that changes its guess only after a mistake. To compress a sample, show
 * the learner the first example that its guess gets wrong, until there is none. The key is those
 * mistakes, and the output the last guess. Any sample between the key and the whole gives the same
 * run, so the key can be decoded, and the scheme is stable.
 *
 * An improper learner keeps its guess up to the mistake, and after it follows the majority of the
 * targets that fit its mistakes. Each mistake halves them, so there are at most log2 K. The labels
 * are not needed, as each is the opposite of the guess. A proper learner guesses the nearest of
 * those targets, and each mistake rules one out. */
#include "measures/compression/scheme.h"

#include "base/subsets.h"
#include "measures/narrowing.h"

typedef struct {
  Arena *arena;
  const SchemeProblem *problem;
  Word *targets; /* those that fit the mistakes so far come first */
  Decoder *decoder;
  Pace pace;
} MistakeWalk;

typedef struct {
  Word mistakes;  /* their points */
  size_t fitting; /* the targets that fit them */
  Word guess;
  Word absent[2]; /* by label: the points that cannot have it, or an earlier mistake had differed */
} MistakeRun;

Value learner_bound(const Class *cls, SchemeKind kind) {
  Result bounds = {.upper = VALUE_INFINITE};
  if (!kind.proper || cls->targets.count == 1)
    bound_by_halving(cls, &bounds);
  else if (kind.labelled)
    bound_by_examples(cls, &bounds);
  return bounds.upper;
}

static Word nearest_target(const MistakeWalk *walk, size_t fitting, Word row) {
  Word nearest = walk->targets[0];
  for (size_t c = 1; c < fitting; c++)
    if (word_count(walk->targets[c] ^ row) < word_count(nearest ^ row)) nearest = walk->targets[c];
  return nearest;
}

static void guess_from(const MistakeWalk *walk, size_t first_point, MistakeRun *run) {
  for (size_t x = first_point; x < walk->problem->cls->points; x++) {
    size_t ones = 0;
    for (size_t c = 0; c < run->fitting; c++) ones += bit_get(&walk->targets[c], x);
    bit_put(&run->guess, x, 2 * ones > run->fitting);
  }
  if (walk->problem->kind.proper) run->guess = nearest_target(walk, run->fitting, run->guess);
}

/* Moves the targets with this example to the front, and counts them. */
static size_t keep_fitting(Word *targets, size_t count, size_t point, bool label) {
  size_t kept = 0;
  for (size_t c = 0; c < count; c++) {
    if (bit_get(&targets[c], point) != label) continue;
    bits_swap(&targets[kept], &targets[c], 1);
    kept++;
  }
  return kept;
}

/* The samples whose run ends here choose the newest key. */
static Status record_choices(MistakeWalk *walk, const MistakeRun *run) {
  const SampleTable *samples = &walk->problem->samples;
  Word absent = (run->absent[0] & ~run->guess) | (run->absent[1] & run->guess);
  Word others = samples->domain & ~run->mistakes & ~absent;
  Word added = 0;
  do {
    KeyChoice choice = {small_sample(run->mistakes | added, run->guess),
                        walk->decoder->entries.count - 1};
    if (sample_is_fitted(samples, choice.sample))
      TRY(PUSH(walk->arena, walk->decoder->choices, choice));
  } while (subset_next_within(&added, others));
  return pace_spend(&walk->pace, walk->arena->run, word_bit(word_count(others)));
}

static Status follow(MistakeWalk *walk, MistakeRun run) {
  TRY(PUSH(walk->arena, walk->decoder->entries, (DecoderEntry){run.mistakes, run.guess}));
  if (walk->problem->kind.stable) TRY(record_choices(walk, &run));
  for (size_t x = 0; x < walk->problem->cls->points; x++) {
    bool label = !bit_get(&run.guess, x);
    if ((run.mistakes | run.absent[label]) & word_bit(x)) continue;
    MistakeRun next = run;
    next.mistakes |= word_bit(x);
    next.guess ^= word_bit(x);
    next.fitting = keep_fitting(walk->targets, run.fitting, x, label);
    TRY(pace_spend(&walk->pace, walk->arena->run, run.fitting));
    run.absent[label] |= word_bit(x);
    if (!next.fitting) continue;
    guess_from(walk, x + 1, &next);
    TRY(follow(walk, next));
  }
  return DIMSAT_OK;
}

Status scheme_from_learner(Arena *arena, const SchemeProblem *problem, Decoder *out) {
  const Rows *targets = &problem->cls->targets;
  *out = (Decoder){.labelled = problem->kind.labelled};
  MistakeWalk walk = {.arena = arena,
                      .problem = problem,
                      .targets = NEW(arena, Word, targets->count),
                      .decoder = out};
  if (!walk.targets) return DIMSAT_NO_MEMORY;
  bits_copy(walk.targets, targets->bits, targets->count);
  MistakeRun start = {.fitting = targets->count};
  guess_from(&walk, 0, &start);
  return follow(&walk, start);
}
