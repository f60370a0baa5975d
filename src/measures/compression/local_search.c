/* Weighted local search for a decoder. A step picks an uncovered sample, and covers it by changing
 * the output of a key within it. What a change loses is quick to read, and what it gains is not, so
 * only the few with the least loss are weighed in full. When none gains more than it loses, the
 * uncovered samples gain weight, so that the hard ones come to be kept covered. */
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
  DecoderMove moves[COMPRESSION_MOVES + 1]; /* those with the least loss, and room for another */
  size_t move_count;
} DecoderSearch;

/* Of equal losses, that of the key which has been left alone for longer is the lesser. */
INLINE bool loses_less(const Cover *cover, DecoderMove a, DecoderMove b) {
  if (a.loss != b.loss) return a.loss < b.loss;
  return cover->keys.at[a.key].changed < cover->keys.at[b.key].changed;
}

INLINE void consider(DecoderSearch *search, size_t index, Word output) {
  Cover *cover = &search->cover;
  const CoverKey *key = &cover->keys.at[index];
  if (!cover_allows(cover, key, output)) return;
  size_t place = search->move_count;
  size_t most = place == COMPRESSION_MOVES ? search->moves[place - 1].loss : SIZE_MAX;
  DecoderMove move = {.key = index, .points = key->entry.output ^ output};
  size_t i = 0;
  for (; i < key->critical.count && move.loss <= most; i++)
    move.loss += key->critical.at[i].support & move.points ? key->critical.at[i].weight : 0;
  cover->pace.work += i + COMPRESSION_WORK_PER_MOVE;
  for (; place && loses_less(cover, move, search->moves[place - 1]); place--)
    search->moves[place] = search->moves[place - 1];
  search->moves[place] = move;
  if (search->move_count < COMPRESSION_MOVES) search->move_count++;
}

/* The nearest output that fits the sample, changed alike wherever the key's stabiliser says. */
INLINE Word overwritten(const Cover *cover, const CoverKey *key, SmallSample sample) {
  Word wrong = (key->entry.output ^ sample.labels) & sample.support;
  Word points = wrong;
  for (Word rest = key->stabiliser; rest; rest &= rest - 1)
    points |= image_of_set(&cover->elements[word_first(rest)], wrong);
  return key->entry.output ^ points;
}

HOT static void find_moves(DecoderSearch *search, SmallSample sample) {
  Cover *cover = &search->cover;
  search->move_count = 0;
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

/* There must be a move. Gives its gain less its loss. */
static DecoderMove best_move(DecoderSearch *search, int64_t *profit) {
  DecoderMove best = search->moves[0];
  *profit = INT64_MIN;
  for (size_t i = 0; i < search->move_count; i++) {
    DecoderMove move = search->moves[i];
    int64_t own = (int64_t)cover_gain(&search->cover, move.key, move.points) - (int64_t)move.loss;
    if (own > *profit) best = move;
    *profit = MAX(*profit, own);
  }
  return best;
}

static void raise_weights(Cover *cover) {
  for (size_t i = 0; i < cover->uncovered.count; i++)
    cover->orbits.at[cover->uncovered.at[i]].weight++;
  cover->pace.work += cover->uncovered.count;
}

static Status take_step(DecoderSearch *search) {
  Cover *cover = &search->cover;
  size_t picked = cover->uncovered.at[random_below(cover->random, cover->uncovered.count)];
  SmallSample sample = {cover->orbits.at[picked].support, cover->orbits.at[picked].labels};
  search->step++;
  if (cover->problem->kind.proper) TRY(draw_hypotheses(search, sample));
  find_moves(search, sample);
  TRY(pace_spend(&cover->pace, cover->arena->run, cover->order));
  if (!search->move_count) return DIMSAT_OK;
  int64_t profit;
  DecoderMove move = best_move(search, &profit);
  if (profit <= 0) raise_weights(cover);
  if (profit <= 0 && random_below(cover->random, COMPRESSION_NOISE)) return DIMSAT_OK;
  cover->keys.at[move.key].changed = search->step;
  return cover_change(cover, move.key, move.points);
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
