/* A sphere of size s has s targets, its witnesses, each of which differs from the centre on one
 * point of its own. So any j of them all agree on s - j points, and with each further witness about
 * half of those points are lost.
 *
 * Put the K targets on a circle. By the cycle lemma (Dvoretzky and Motzkin) some witness has, for
 * every j, its j-th successor within j K / s places. So from a first witness only a short arc need
 * be tried for the next. A larger sphere's arcs are shorter, so s is the best value plus one. */
#include "measures/consistency/witnesses.h"

#include "base/pool.h"
#include "base/random.h"
#include "search/row_filter.h"
#include <math.h>

enum { MOST_POINTS = 256, WORDS = MOST_POINTS / WORD_BITS, MOST_TARGETS = 20000 };
enum { PROBE_WORK = 1000000, FEWEST_PROBES = 32, POLL_WORK = 100000, NODE_WORK = 40 };
static const double HOPELESS = 1e13;

typedef struct {
  Word row[WORDS];        /* the witness chosen here */
  Word common[WORDS];     /* the points on which all so far agree */
  Word once[WORDS];       /* from the third on: those on which just one differs from the centre */
  ColumnMajor candidates; /* for the next; the last word of each is its place on the circle */
} Pick;

typedef struct {
  Arena arena;
  Quest *quest;
  const ColumnMajor *circle; /* twice round */
  size_t words, start;
  Pick *picks;
  Word centre[WORDS];
  bool probing; /* only one child is visited, and weighs for all */
  Random random;
  double estimate;
  uint64_t work, next_poll;
} Picker;

static Status spend(Picker *picker, uint64_t work, double weight) {
  picker->estimate += weight * (double)work;
  if ((picker->work += work) < picker->next_poll) return DIMSAT_OK;
  picker->next_poll = picker->work + POLL_WORK;
  return run_poll(picker->arena.run);
}

INLINE Word own_points(const Picker *picker, size_t witness, const Word *among, size_t w) {
  return (picker->picks[witness].row[w] ^ picker->centre[w]) & among[w];
}

/* Chooses one own point for each witness so that no hypothesis agrees. `allowed` holds the own
 * points of the witnesses that have none yet. */
static Status choose_points(Picker *picker, size_t count, Sample sample, const Word *allowed) {
  const Class *cls = picker->quest->cls;
  TRY(spend(picker, cls->hypotheses.count, 0));
  size_t agreeing = rows_fit(&cls->hypotheses, sample);
  Word left[WORDS] = {0}, rest[WORDS] = {0};
  bits_copy(left, allowed, cls->words);
  if (agreeing == NONE && sample_breadth(sample, cls->words) == count)
    return quest_offer(picker->quest, sample, sample);
  FOR_EACH_BIT (x, allowed, cls->words) {
    bool label = bit_get(picker->centre, x);
    if (count <= quest_best(picker->quest)) break;
    if (agreeing != NONE && bit_get(rows_at(&cls->hypotheses, agreeing), x) == label) continue;
    size_t owner = 0;
    while (bit_get(picker->picks[owner].row, x) == label) owner++;
    for (size_t w = 0; w < cls->words; w++) rest[w] = left[w] & ~own_points(picker, owner, left, w);
    sample_add(sample, example_of(x, label));
    TRY(choose_points(picker, count, sample, rest));
    sample_remove(sample, x);
    bit_clear(left, x);
  }
  return DIMSAT_OK;
}

/* On the sphere's points at most one witness is wrong, so three of them vote for the centre. */
INLINE void add_witness(Picker *picker, size_t index, const ColumnMajor *from, size_t place) {
  Pick *picks = picker->picks, *pick = picks + index;
  for (size_t w = 0; w < picker->words; w++) {
    Word row = pick->row[w] = *column_major_at(from, place, w);
    if (!index) continue;
    pick->common[w] = pick[-1].common[w] & ~(row ^ picks->row[w]);
    if (index == 2)
      picker->centre[w] = (picks->row[w] & pick[-1].common[w]) | (row & ~pick[-1].common[w]);
    pick->once[w] = index <= 2 ? picks->common[w] & ~pick->common[w]
                               : (pick[-1].once[w] & ~(row ^ picker->centre[w])) |
                                     (pick[-1].common[w] & ~pick->common[w]);
  }
}

/* A further witness agrees with the centre on an own point of each of those before it. */
INLINE void keep_compatible(Picker *picker, size_t count, ColumnMajor *candidates, size_t words) {
  const Word *once = picker->picks[count - 1].once;
  size_t kept = 0;
  for (size_t i = 0; i < candidates->count; i++) {
    bool compatible = true;
    for (size_t witness = 0; witness < count; witness++) {
      Word agreed = 0;
      for (size_t w = 0; w < words; w++)
        agreed |= own_points(picker, witness, once, w) &
                  ~(*column_major_at(candidates, i, w) ^ picker->centre[w]);
      compatible &= agreed != 0;
    }
    for (size_t w = 0; w <= words; w++)
      *column_major_at(candidates, kept, w) = *column_major_at(candidates, i, w);
    kept += compatible;
  }
  candidates->count = kept;
}

/* It also has its own point among the common ones, and agrees on one for each witness after it. */
HOT static uint64_t find_candidates(Picker *picker, size_t count, size_t missing,
                                    const ColumnMajor *from, size_t begin, size_t end) {
  Pick *pick = &picker->picks[count - 1];
  Word with[2][WORDS];
  for (size_t w = 0; w < picker->words; w++) {
    with[0][w] = pick->common[w] & ~pick->row[w];
    with[1][w] = pick->common[w] & pick->row[w];
  }
  size_t common = bits_count(pick->common, picker->words);
  pick->candidates.count = 0;
  if (common < missing) return NODE_WORK;
  RowFilter filter = {picker->words, NO_EXAMPLE, {with[0], with[1]}, missing - 1, common - 1,
                      {0},           0};
  size_t kept = filter_rows(&filter, from, begin, end, &pick->candidates);
  uint64_t work = NODE_WORK + (end - begin) * picker->words / 4;
  if (count < 3 || kept < missing) return work;
  BY_WIDTH(picker->words, keep_compatible, picker, count, &pick->candidates);
  return work + kept * count;
}

/* Takes row `place` of `from` as witness number `index`, with the rest up to `end` to follow. */
static Status pick_witness(Picker *picker, size_t index, const ColumnMajor *from, size_t place,
                           size_t end, double weight) {
  size_t count = index + 1, targets = picker->quest->cls->targets.count;
  add_witness(picker, index, from, place);
  if (count > quest_best(picker->quest) && picker->probing) {
    picker->estimate += weight * (double)(count * targets);
  } else if (count > quest_best(picker->quest)) {
    Word support[WORDS] = {0}, labels[WORDS] = {0};
    TRY(choose_points(picker, count, (Sample){support, labels}, picker->picks[index].once));
  }
  size_t size = MAX(quest_best(picker->quest), count) + 1, missing = size - count, choices = 0;
  ColumnMajor *candidates = &picker->picks[index].candidates;
  *candidates = (ColumnMajor){candidates->bits, picker->words + 1, 0, candidates->capacity};
  TRY(column_major_reserve(&picker->arena, candidates, end - place));
  TRY(spend(picker, find_candidates(picker, count, missing, from, place + 1, end), weight));
  size_t reach = picker->start + count * targets / size;
  while (choices + missing <= candidates->count &&
         *column_major_at(candidates, choices, picker->words) <= reach)
    choices++;
  if (picker->probing && choices)
    return pick_witness(picker, count, candidates, random_below(&picker->random, choices),
                        candidates->count, weight * (double)choices);
  for (size_t i = 0; i < choices && !quest_over(picker->quest); i++)
    TRY(pick_witness(picker, count, candidates, i, candidates->count, weight));
  return DIMSAT_OK;
}

static Status start_at(Picker *picker, size_t start) {
  const Class *cls = picker->quest->cls;
  if (!picker->picks) picker->picks = NEW(&picker->arena, Pick, cls->points + 1);
  if (!picker->picks) return DIMSAT_NO_MEMORY;
  bits_fill(picker->picks->common, cls->points);
  picker->start = start;
  return pick_witness(picker, 0, picker->circle, start, start + cls->targets.count, 1);
}

typedef struct {
  Arena arena;
  ColumnMajor circle;
  Picker *pickers; /* by thread */
  unsigned threads;
} Circle;

static Status circle_open(Run *run, Quest *quest, unsigned threads, Circle *out) {
  const Rows *targets = &quest->cls->targets;
  *out = (Circle){.arena = arena_open(run), .circle = {.words = targets->words + 1}};
  size_t *order = NEW(&out->arena, size_t, targets->count);
  out->pickers = NEW(&out->arena, Picker, threads);
  if (!order || !out->pickers) return DIMSAT_NO_MEMORY;
  for (; out->threads < threads; out->threads++)
    out->pickers[out->threads] = (Picker){
        .arena = arena_open(run), .quest = quest, .circle = &out->circle, .words = targets->words};
  random_order(&(Random){1}, order, targets->count);
  TRY(column_major_reserve(&out->arena, &out->circle, 2 * targets->count));
  for (size_t i = 0; i < 2 * targets->count; i++)
    for (size_t w = 0; w <= targets->words; w++)
      *column_major_at(&out->circle, i, w) =
          w < targets->words ? rows_at(targets, order[i % targets->count])[w] : i;
  return DIMSAT_OK;
}

static void circle_close(Circle *circle) {
  for (unsigned i = 0; i < circle->threads; i++) arena_close(&circle->pickers[i].arena);
  arena_close(&circle->arena);
}

/* Knuth's estimate of a tree's size. */
static Status probe(Picker *picker, double *work) {
  size_t targets = picker->quest->cls->targets.count;
  picker->probing = true;
  for (size_t probes = 1;
       probes <= FEWEST_PROBES || (picker->work < PROBE_WORK && *work < HOPELESS); probes++) {
    TRY(start_at(picker, random_below(&picker->random, targets)));
    *work = picker->estimate / (double)probes * (double)targets;
  }
  if (*work >= HOPELESS) *work = INFINITY;
  return DIMSAT_OK;
}

Status witnesses_estimate(Run *run, Quest *quest, double *work) {
  *work = INFINITY;
  if (quest->cls->points > MOST_POINTS || quest->cls->targets.count > MOST_TARGETS)
    return DIMSAT_OK;
  Circle circle;
  Status status = circle_open(run, quest, 1, &circle);
  if (!status) status = probe(circle.pickers, work);
  circle_close(&circle);
  return status;
}

static Status search_from(void *context, unsigned worker, size_t start) {
  Picker *picker = &((Circle *)context)->pickers[worker];
  const Quest *quest = picker->quest;
  bool ours = !quest->shards || start % quest->shards == quest->shard;
  if (!ours || quest_over(quest)) return DIMSAT_OK;
  /* On the stack, so that the threads' counters do not share a cache line. */
  Picker local = *picker;
  Status status = start_at(&local, start);
  *picker = local;
  return status;
}

Status witnesses_search(Run *run, Quest *quest) {
  Circle circle;
  Status status = circle_open(run, quest, run->settings.threads, &circle);
  if (!status) status = pool_each(run, quest->cls->targets.count, search_from, &circle);
  circle_close(&circle);
  return status;
}
