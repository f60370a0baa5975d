#include "measures/shattering/star_bounds.h"

#include "base/pace.h"
#include "measures/targets.h"
#include <stdlib.h>

Status star_offer_greedy(Arena *scratch, Incumbent *incumbent) {
  const Rows *targets = &incumbent->analysis->cls->targets;
  const Rows *columns;
  size_t hub, words = targets->words;
  TRY(targets_columns(incumbent->analysis, &columns));
  TRY(targets_hub(incumbent->analysis, &hub));
  const Word *centre = rows_at(targets, hub);
  Word *chosen = NEW(scratch, Word, 3 * words), *barred = chosen + words, *set = barred + words;
  /* A list of the targets at each distance; 0 ends it, so targets count from 1. */
  uint32_t *first = NEW(scratch, uint32_t, targets->width + 1);
  uint32_t *next = NEW(scratch, uint32_t, targets->count);
  size_t *in_sets = NEW(scratch, size_t, targets->width);
  if (!chosen || !first || !next || !in_sets) return DIMSAT_NO_MEMORY;
  for (size_t x = 0; x < targets->width; x++) {
    size_t ones = bits_count(rows_at(columns, x), columns->words);
    in_sets[x] = bit_get(centre, x) ? targets->count - ones : ones;
  }
  for (size_t c = 0; c < targets->count; c++) {
    size_t distance = 0;
    for (size_t w = 0; w < words; w++) distance += word_count(rows_at(targets, c)[w] ^ centre[w]);
    next[c] = first[distance];
    first[distance] = (uint32_t)c + 1;
  }
  for (size_t distance = 1; distance <= targets->width; distance++)
    for (size_t c = first[distance]; c--; c = next[c]) {
      for (size_t w = 0; w < words; w++) set[w] = rows_at(targets, c)[w] ^ centre[w];
      if (bits_meet(set, chosen, words) || bits_within(set, barred, words)) continue;
      size_t rarest = NONE;
      FOR_EACH_BIT (x, set, words) {
        if (!bit_get(barred, x) && (rarest == NONE || in_sets[x] < in_sets[rarest])) rarest = x;
        bit_set(barred, x);
      }
      bit_set(chosen, rarest);
    }
  return incumbent_offer(incumbent, centre, chosen);
}

/* Whether some target has both examples. */
static bool go_together(const Rows *columns, Example a, Example b) {
  const Word *first = rows_at(columns, example_point(a)),
             *second = rows_at(columns, example_point(b));
  Word flip_a = example_label(a) - (Word)1, flip_b = example_label(b) - (Word)1;
  for (size_t w = 0; w < columns->words; w++) {
    Word both = (first[w] ^ flip_a) & (second[w] ^ flip_b);
    if (both) return w * WORD_BITS + word_first(both) < columns->width;
  }
  return false;
}

static bool form_a_star(const Rows *columns, Example a, Example b) {
  return go_together(columns, a ^ 1, b) && go_together(columns, a, b ^ 1) &&
         go_together(columns, a, b);
}

typedef struct {
  Example example;
  uint32_t targets; /* that have it */
} Tallied;

static int commoner_first(const void *left, const void *right) {
  const Tallied *a = left, *b = right;
  if (a->targets != b->targets) return a->targets > b->targets ? -1 : 1;
  return a->example < b->example ? -1 : 1;
}

/* NULL when out of memory. */
static Tallied *examples_by_frequency(Arena *arena, const Rows *columns) {
  Tallied *order = NEW(arena, Tallied, 2 * columns->count);
  if (!order) return NULL;
  for (Example e = 0; e < 2 * columns->count; e++) {
    size_t ones = bits_count(rows_at(columns, example_point(e)), columns->words);
    order[e] = (Tallied){e, (uint32_t)(example_label(e) ? ones : columns->width - ones)};
  }
  qsort(order, 2 * columns->count, sizeof *order, commoner_first);
  return order;
}

/* A part of a star is a star. So colour the examples such that no two of one colour form a star:
 * then a star has at most one of each. Each, from the commonest on, takes the first colour that it
 * can. */
Status star_cap_by_colouring(Arena *scratch, Incumbent *incumbent) {
  Analysis *analysis = incumbent->analysis;
  const Rows *columns;
  const Word *distinct;
  TRY(targets_columns(analysis, &columns));
  TRY(targets_distinct_points(analysis, &distinct));
  /* A list of the examples of each colour; 0 ends it, so examples count from 1. */
  size_t colours = 0, most = incumbent->best;
  Example *first = NEW(scratch, Example, most + 1),
          *next = NEW(scratch, Example, 2 * columns->count);
  const Tallied *order = examples_by_frequency(scratch, columns);
  if (!first || !next || !order) return DIMSAT_NO_MEMORY;
  Pace pace = {0};
  for (size_t i = 0; i < 2 * columns->count; i++) {
    Example e = order[i].example;
    if (!bit_get(distinct, example_point(e))) continue;
    size_t colour = 0;
    for (Example other = *first; other--;) {
      TRY(pace_spend(&pace, analysis->run, columns->words));
      other = form_a_star(columns, e, other) ? first[++colour] : next[other];
    }
    if (colour == most) return DIMSAT_OK;
    next[e] = first[colour];
    first[colour] = e + 1;
    colours = MAX(colours, colour + 1);
  }
  result_cap(analysis, incumbent->result, value_of((int64_t)colours));
  incumbent->ceiling = MIN(incumbent->ceiling, colours);
  return DIMSAT_OK;
}
