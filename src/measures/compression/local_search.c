/* Weighted local search for a decoder. A step picks an uncovered sample, and among the keys within
 * it changes the output of the one that loses the least weight by covering it. A sample gains
 * weight each time it is picked, so the hard ones come to be kept covered. */
#include "measures/compression/cover.h"

#include "base/tuning/compression.h"

typedef struct {
  size_t key;  /* or NONE */
  Word points; /* on which its output changes */
  size_t loss;
} DecoderMove;

typedef struct {
  Cover cover;
  size_t step;
  SmallSample images[COMPRESSION_LARGEST_ORDER]; /* by element: of the picked sample */
  VECTOR(Word) hypotheses;                       /* if proper: some that fit it */
  DecoderMove best;
} DecoderSearch;

/* Of equal losses, the key that has been left alone for longest wins. */
INLINE void consider(DecoderSearch *search, size_t index, Word output) {
  Cover *cover = &search->cover;
  const CoverKey *key = &cover->keys.at[index];
  DecoderMove *best = &search->best;
  if (!cover_allows(cover, key, output)) return;
  Word points = key->entry.output ^ output;
  size_t loss = 0;
  size_t i = 0;
  for (; i < key->critical.count && loss <= best->loss; i++)
    loss += key->critical.at[i].support & points ? key->critical.at[i].weight : 0;
  cover->pace.work += i + COMPRESSION_WORK_PER_MOVE;
  if (loss > best->loss) return;
  if (loss == best->loss && key->changed >= cover->keys.at[best->key].changed) return;
  *best = (DecoderMove){.key = index, .points = points, .loss = loss};
}

/* The nearest output that fits the sample, changed alike wherever the key's stabiliser says. */
INLINE Word overwritten(const Cover *cover, const CoverKey *key, SmallSample sample) {
  Word wrong = (key->entry.output ^ sample.labels) & sample.support;
  Word points = wrong;
  for (Word rest = key->stabiliser; rest; rest &= rest - 1)
    points |= image_of_set(&cover->elements[word_first(rest)], wrong);
  return key->entry.output ^ points;
}

HOT static void find_best_move(DecoderSearch *search, SmallSample sample) {
  Cover *cover = &search->cover;
  search->best = (DecoderMove){.key = NONE, .loss = SIZE_MAX};
  for (size_t g = 0; g < cover->order; g++)
    search->images[g] = image_of_sample(&cover->elements[g], sample);
  Word points = 0;
  do {
    KeyImage image = cover->images[key_number(&cover->numbers, points, sample.labels)];
    cover->pace.work += COMPRESSION_WORK_PER_MOVE;
    if (image.key == UNUSED_KEY) continue;
    const CoverKey *key = &cover->keys.at[image.key];
    if (key->changed && search->step - key->changed <= COMPRESSION_TABU_STEPS) continue;
    Word nearest = overwritten(cover, key, search->images[image.element]);
    if (small_sample_agrees(search->images[image.element], nearest))
      consider(search, image.key, nearest);
    const SmallSymmetry *element = &cover->elements[image.element];
    for (size_t h = 0; h < search->hypotheses.count; h++)
      consider(search, image.key, image_of_row(element, search->hypotheses.at[h]));
  } while (subset_next_up_to(&points, sample.support, cover->numbers.size));
}

/* The first few from a random place on. */
static Status draw_hypotheses(DecoderSearch *search, SmallSample sample) {
  Cover *cover = &search->cover;
  const Rows *rows = &cover->problem->cls->hypotheses;
  size_t h = random_below(cover->random, rows->count);
  search->hypotheses.count = 0;
  for (size_t i = 0; i < rows->count && search->hypotheses.count < COMPRESSION_HYPOTHESES; i++) {
    if (small_sample_agrees(sample, rows->bits[h]))
      TRY(PUSH(cover->arena, search->hypotheses, rows->bits[h]));
    h = h + 1 < rows->count ? h + 1 : 0;
    cover->pace.work++;
  }
  return DIMSAT_OK;
}

static Status take_step(DecoderSearch *search) {
  Cover *cover = &search->cover;
  size_t picked = cover->uncovered.at[random_below(cover->random, cover->uncovered.count)];
  SampleOrbit *orbit = &cover->orbits.at[picked];
  SmallSample sample = {orbit->support, orbit->labels};
  search->step++;
  orbit->weight++;
  if (cover->problem->kind.proper) TRY(draw_hypotheses(search, sample));
  find_best_move(search, sample);
  TRY(pace_spend(&cover->pace, cover->arena->run, cover->order));
  if (search->best.key == NONE) return DIMSAT_OK;
  cover->keys.at[search->best.key].changed = search->step;
  return cover_change(cover, search->best.key, search->best.points);
}

Status scheme_by_local_search(const SchemeProblem *problem, const Group *symmetry, Random *random,
                              SchemeAttempt *attempt) {
  assert(!problem->kind.stable);
  DecoderSearch search = {0};
  Cover *cover = &search.cover;
  TRY(cover_open(attempt->arena, problem, symmetry, attempt->size, random, cover));
  size_t start = cover->pace.work;
  while (cover->uncovered.count && cover->pace.work - start < attempt->effort)
    TRY(take_step(&search));
  if (cover->uncovered.count) return DIMSAT_OK;
  attempt->outcome = SCHEME_FOUND;
  return cover_decoder(cover, &attempt->decoder);
}
