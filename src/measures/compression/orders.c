/* Local search for a stable scheme, over the orders of H. A sample gets the first hypothesis that
 * fits it, and its key is a subsample that gets the same. The first hypothesis only moves back as a
 * sample grows, so every sample between the two gets it too: the scheme is stable, and proper.
 *
 * An order fails on a sample that has no such key that is small enough and, without labels, still
 * free. A step moves one hypothesis, and is kept unless more samples then fail. */
#include "measures/compression/scheme.h"

#include "base/subsets.h"
#include "base/tuning/compression.h"
#include <limits.h>
#include <stdlib.h>

typedef struct {
  Word row;
  double distance; /* decides the order at the start */
} OrderedRow;

typedef struct {
  Arena *arena;
  const SchemeProblem *problem;
  Random *random;
  KeyNumbers keys;
  OrderedRow *order;
  size_t rows;

  /* What the order gave when it was last tried. */
  uint32_t *first;    /* by place: the position of the first hypothesis that fits */
  uint32_t *entry_of; /* by place: that of the sample's key, from 1; or 0 */
  bool *taken;        /* by key */
  Decoder *decoder;
  size_t failures;
  size_t culprit; /* the position of the hypothesis that a random failed sample gets */
  Pace pace;
} OrderSearch;

/* As in class/sample_table.c, with the least position in place of a mark. */
static void pass_first_down(uint32_t *first, size_t size) {
  size_t third = size / 3;
  if (third > 1) {
    pass_first_down(first + third, third);
    pass_first_down(first + 2 * third, third);
  }
  for (size_t i = 0; i < third; i++) first[i] = MIN(first[third + i], first[2 * third + i]);
}

/* The subsamples must have been tried. A sample can take over the key of one that gets the same
 * hypothesis, so it is enough to count the failures of those that have none. */
static Status find_key(OrderSearch *search, SmallSample sample, size_t place) {
  const SampleTable *samples = &search->problem->samples;
  bool is_minimal = true;
  for (Word rest = sample.support; rest; rest &= rest - 1) {
    size_t smaller = place - sample_place(samples, small_sample(rest & -rest, sample.labels));
    if (search->first[smaller] != search->first[place]) continue;
    is_minimal = false;
    search->entry_of[place] = search->entry_of[smaller];
    if (search->entry_of[place]) return DIMSAT_OK;
  }
  search->entry_of[place] = 0;
  bool is_small = word_count(sample.support) <= search->keys.size;
  size_t key = is_small ? key_number(&search->keys, sample.support, sample.labels) : NONE;
  if (key == NONE || search->taken[key]) {
    search->failures += is_minimal;
    if (is_minimal && !random_below(search->random, search->failures))
      search->culprit = search->first[place];
    return DIMSAT_OK;
  }
  search->taken[key] = true;
  DecoderEntry entry = {sample.support, search->order[search->first[place]].row};
  TRY(PUSH(search->arena, search->decoder->entries, entry));
  search->entry_of[place] = (uint32_t)search->decoder->entries.count;
  return DIMSAT_OK;
}

static Status record_choice(OrderSearch *search, SmallSample sample, size_t place) {
  assert(search->entry_of[place]);
  KeyChoice choice = {sample, search->entry_of[place] - 1};
  return PUSH(search->arena, search->decoder->choices, choice);
}

/* Subsamples first. */
INLINE Status visit_samples(OrderSearch *search,
                            Status (*visit)(OrderSearch *, SmallSample, size_t place)) {
  const SampleTable *samples = &search->problem->samples;
  for (Word support = 0; support <= samples->domain; support++) {
    SmallSample sample = {.support = support};
    do {
      size_t place = sample_place(samples, sample);
      if (samples->fitted[place]) TRY(visit(search, sample, place));
    } while (subset_next_within(&sample.labels, support));
    size_t work = COMPRESSION_WORK_PER_ORDERED * word_bit(word_count(support));
    TRY(pace_spend(&search->pace, search->arena->run, work));
  }
  return DIMSAT_OK;
}

static Status try_order(OrderSearch *search) {
  const SampleTable *samples = &search->problem->samples;
  for (size_t i = 0; i < search->rows; i++) {
    SmallSample total = {samples->domain, search->order[i].row};
    search->first[sample_place(samples, total)] = (uint32_t)i;
  }
  pass_first_down(search->first, samples->size);
  memset(search->taken, 0, search->keys.count * sizeof(bool));
  search->decoder->entries.count = 0;
  search->failures = 0;
  return visit_samples(search, find_key);
}

static void move_row(OrderedRow *order, size_t from, size_t to) {
  OrderedRow moved = order[from];
  for (; from < to; from++) order[from] = order[from + 1];
  for (; from > to; from--) order[from] = order[from - 1];
  order[to] = moved;
}

/* A hypothesis that comes earlier has fewer to rule out. But it may be another that is in the way.
 */
static Status take_step(OrderSearch *search) {
  size_t failures = search->failures;
  size_t culprit = search->culprit;
  size_t from = random_below(search->random, culprit + 1);
  size_t to = culprit;
  if (random_below(search->random, 2)) {
    to = from;
    from = culprit;
  }
  move_row(search->order, from, to);
  TRY(try_order(search));
  if (search->failures <= failures) return DIMSAT_OK;
  move_row(search->order, to, from);
  search->failures = failures;
  search->culprit = random_below(search->random, 2) ? culprit : search->culprit;
  return DIMSAT_OK;
}

static int nearest_first(const void *left, const void *right) {
  const OrderedRow *a = left;
  const OrderedRow *b = right;
  return (a->distance > b->distance) - (a->distance < b->distance);
}

/* By the distance from a random target, and at random among equals. */
static void order_by_distance(OrderSearch *search) {
  const Class *cls = search->problem->cls;
  Word centre = cls->targets.bits[random_below(search->random, cls->targets.count)];
  for (size_t h = 0; h < search->rows; h++) {
    Word row = cls->hypotheses.bits[h];
    double distance = (double)word_count(row ^ centre) + random_unit(search->random);
    search->order[h] = (OrderedRow){row, distance};
  }
  qsort(search->order, search->rows, sizeof(OrderedRow), nearest_first);
}

/* A hypothesis needs a point in its key for each earlier neighbour. So from the end, each position
 * goes to the last one with the fewest neighbours left: the peeling of Kuzmin and Warmuth. */
static Status order_by_peeling(OrderSearch *search) {
  const SampleTable *samples = &search->problem->samples;
  OrderedRow *order = search->order;
  uint8_t *neighbours = NEW(search->arena, uint8_t, samples->domain + 1); /* by row */
  if (!neighbours) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < search->rows; i++)
    for (size_t x = 0; x < samples->points; x++) neighbours[order[i].row ^ word_bit(x)]++;
  for (size_t last = search->rows - 1; last > 0; last--) {
    size_t peeled = 0;
    for (size_t i = 1; i <= last; i++)
      if (neighbours[order[i].row] <= neighbours[order[peeled].row]) peeled = i;
    move_row(order, peeled, last);
    for (size_t x = 0; x < samples->points; x++) neighbours[order[last].row ^ word_bit(x)]--;
    TRY(pace_spend(&search->pace, search->arena->run, last));
  }
  return DIMSAT_OK;
}

Status scheme_by_order(const SchemeProblem *problem, Random *random, SchemeAttempt *attempt) {
  Arena *arena = attempt->arena;
  size_t places = problem->samples.size;
  size_t rows = problem->cls->hypotheses.count;
  OrderSearch search = {.arena = arena,
                        .problem = problem,
                        .random = random,
                        .order = NEW(arena, OrderedRow, rows),
                        .rows = rows,
                        .first = NEW(arena, uint32_t, places),
                        .entry_of = NEW(arena, uint32_t, places),
                        .decoder = &attempt->decoder};
  bool labelled = problem->kind.labelled;
  TRY(key_numbers_new(arena, problem->cls->points, labelled, attempt->size, &search.keys));
  search.taken = NEW(arena, bool, search.keys.count);
  if (!search.order || !search.first || !search.entry_of || !search.taken) return DIMSAT_NO_MEMORY;
  memset(search.first, UCHAR_MAX, places * sizeof(uint32_t)); /* past every position */
  attempt->decoder.labelled = labelled;
  order_by_distance(&search);
  if (random_below(random, COMPRESSION_STARTS)) TRY(order_by_peeling(&search));
  TRY(try_order(&search));
  while (search.failures && search.pace.work < attempt->effort) TRY(take_step(&search));
  if (search.failures) return DIMSAT_OK;
  attempt->outcome = SCHEME_FOUND;
  return problem->kind.stable ? visit_samples(&search, record_choice) : DIMSAT_OK;
}
