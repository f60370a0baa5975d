/* From below, a greedy choice of private sets, in the terms of star_search.h.
 *
 * From above, a colouring. A part of a star is a star, so if no two examples of one colour form a
 * star, then a star has at most one example of each colour. */
#include "measures/shattering/star_bounds.h"

#include "base/pace.h"
#include "measures/shattering/star_centres.h"
#include <stdlib.h>

static size_t count_having(const Rows *columns, Example example) {
  size_t ones = bits_count(rows_at(columns, example_point(example)), columns->words);
  return example_label(example) ? ones : columns->width - ones;
}

/* ---- From below */

/* The point of `set`, outside `barred`, that lies in fewest sets. There must be one. */
static size_t rarest_point(const Word *set, const Word *barred, const size_t *sets_with,
                           size_t words) {
  size_t rarest = NONE;
  FOR_EACH_BIT (x, set, words) {
    if (bit_get(barred, x)) continue;
    if (rarest == NONE || sets_with[x] < sets_with[rarest]) rarest = x;
  }
  assert(rarest != NONE);
  return rarest;
}

/* Each set that holds no chosen point becomes private to its rarest point. All its points are then
 * barred, so it stays private. */
static Status offer_greedy(Arena *scratch, Incumbent *incumbent, bool nearest_first) {
  const Rows *targets = &incumbent->analysis->cls->targets;
  const Rows *columns;
  size_t hub, words = targets->words;
  TRY(targets_columns(incumbent->analysis, &columns));
  TRY(targets_hub(incumbent->analysis, &hub));
  const Word *centre = rows_at(targets, hub);
  const uint32_t *order = targets_by_distance(scratch, targets, centre);
  Word *chosen = NEW(scratch, Word, words);
  Word *barred = NEW(scratch, Word, words);
  Word *set = NEW(scratch, Word, words);
  size_t *sets_with = NEW(scratch, size_t, targets->width); /* by point */
  if (!order || !chosen || !barred || !set || !sets_with) return DIMSAT_NO_MEMORY;
  for (size_t x = 0; x < targets->width; x++)
    sets_with[x] = count_having(columns, example_of(x, !bit_get(centre, x)));

  for (size_t i = 0; i < targets->count; i++) {
    const Word *row = rows_at(targets, order[nearest_first ? i : targets->count - 1 - i]);
    for (size_t w = 0; w < words; w++) set[w] = row[w] ^ centre[w];
    if (bits_meet(set, chosen, words) || bits_within(set, barred, words)) continue;
    bit_set(chosen, rarest_point(set, barred, sets_with, words));
    for (size_t w = 0; w < words; w++) barred[w] |= set[w];
  }
  return incumbent_offer(incumbent, centre, chosen);
}

/* Small sets bar few points. But where sets are nested, as the paths of a tree, the large ones
 * have the rarest points. */
Status star_offer_greedy(Arena *scratch, Incumbent *incumbent) {
  TRY(offer_greedy(scratch, incumbent, true));
  return incumbent_reached(incumbent) ? DIMSAT_OK : offer_greedy(scratch, incumbent, false);
}

/* ---- From above */

static bool some_target_has_both(const Rows *columns, Example a, Example b) {
  const Word *column_a = rows_at(columns, example_point(a));
  const Word *column_b = rows_at(columns, example_point(b));
  for (size_t w = 0; w < columns->words; w++) {
    Word with_a = word_with_label(column_a[w], example_label(a));
    Word with_b = word_with_label(column_b[w], example_label(b));
    /* The bits past the last target look like targets that label everything 0. */
    if (with_a & with_b) return w * WORD_BITS + word_first(with_a & with_b) < columns->width;
  }
  return false;
}

static bool form_a_star(const Rows *columns, Example a, Example b) {
  if (!some_target_has_both(columns, a ^ 1, b)) return false;
  if (!some_target_has_both(columns, a, b ^ 1)) return false;
  return some_target_has_both(columns, a, b);
}

typedef struct ColouredExample ColouredExample;
struct ColouredExample {
  Example example;
  uint32_t targets;               /* that have it */
  const ColouredExample *earlier; /* the one before it with the same colour, or NULL */
};

static int commoner_first(const void *left, const void *right) {
  const ColouredExample *a = left, *b = right;
  if (a->targets != b->targets) return a->targets > b->targets ? -1 : 1;
  return a->example < b->example ? -1 : 1;
}

/* Returns how many examples the points have. */
static size_t list_by_frequency(const Rows *columns, const Word *points, ColouredExample *list) {
  size_t count = 0;
  for (Example e = 0; e < 2 * columns->count; e++) {
    if (!bit_get(points, example_point(e))) continue;
    list[count++] = (ColouredExample){.example = e, .targets = (uint32_t)count_having(columns, e)};
  }
  qsort(list, count, sizeof *list, commoner_first);
  return count;
}

/* Each example, from the commonest on, takes the first colour that it can. More colours than the
 * incumbent has examples would not end the search, so then it gives up. */
Status star_cap_by_colouring(Arena *scratch, Incumbent *incumbent) {
  Analysis *analysis = incumbent->analysis;
  const Rows *columns;
  const Word *distinct;
  TRY(targets_columns(analysis, &columns));
  TRY(targets_distinct_points(analysis, &distinct));
  size_t colours = 0, most_colours = incumbent->best;
  ColouredExample *list = NEW(scratch, ColouredExample, 2 * columns->count);
  const ColouredExample **latest = NEW(scratch, const ColouredExample *, most_colours + 1);
  if (!list || !latest) return DIMSAT_NO_MEMORY;
  size_t count = list_by_frequency(columns, distinct, list);

  Pace pace = {0};
  for (ColouredExample *next = list; next < list + count; next++) {
    size_t colour = 0;
    for (const ColouredExample *other = latest[0]; other;) {
      TRY(pace_spend(&pace, analysis->run, columns->words));
      if (form_a_star(columns, next->example, other->example))
        other = latest[++colour];
      else
        other = other->earlier;
    }
    if (colour == most_colours) return DIMSAT_OK;
    next->earlier = latest[colour];
    latest[colour] = next;
    colours = MAX(colours, colour + 1);
  }
  result_cap(analysis, incumbent->result, value_of((int64_t)colours));
  incumbent->ceiling = MIN(incumbent->ceiling, colours);
  return DIMSAT_OK;
}
