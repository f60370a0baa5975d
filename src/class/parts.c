/* Cuts a class into its parts, in one pass over the rows. In a product and in a sum alike, a part's
 * rows are the base and the rows that differ from the base within that part alone. */
#include "class/parts.h"

#include "base/pace.h"

typedef struct {
  size_t part, index;
} PointInPart;

void rows_varying_points(const Rows *rows, Word *out) {
  bits_clear(out, rows->words);
  for (size_t i = 1; i < rows->count; i++)
    for (size_t w = 0; w < rows->words; w++) out[w] |= rows_at(rows, i)[w] ^ rows->bits[w];
}

/* Gives each point its part, and returns the number of parts. */
static size_t number_parts(const Class *cls, DisjointSets sets, const Word *anchors,
                           PointInPart *places) {
  size_t count = 0;
  for (size_t x = 0; x < cls->points; x++) places[x].part = NONE;
  FOR_EACH_BIT (x, anchors, cls->words) {
    PointInPart *root = &places[disjoint_sets_root(sets, x)];
    if (root->part == NONE) root->part = count++;
  }
  for (size_t x = 0; x < cls->points; x++) {
    size_t part = places[disjoint_sets_root(sets, x)].part;
    places[x].part = part == NONE ? 0 : part;
  }
  return count;
}

/* Gives each part its points, and the base as its only row. */
static Status start_parts(Arena *arena, const Class *cls, PointInPart *places,
                          const Decomposition *decomposition) {
  ClassPart *parts = decomposition->parts;
  for (size_t x = 0; x < cls->points; x++) places[x].index = parts[places[x].part].cls.points++;
  for (size_t p = 0; p < decomposition->count; p++) {
    Rows rows;
    TRY(rows_new(arena, parts[p].cls.points, 1, &rows));
    parts[p].cls.hypotheses = rows;
    parts[p].cls.targets.count = 1;
    parts[p].points = NEW(arena, size_t, rows.width);
    if (!parts[p].points) return DIMSAT_NO_MEMORY;
  }
  for (size_t x = 0; x < cls->points; x++) {
    ClassPart *part = &parts[places[x].part];
    part->points[places[x].index] = x;
    bit_put(part->cls.hypotheses.bits, places[x].index, bit_get(decomposition->base, x));
  }
  return DIMSAT_OK;
}

/* The one part that these points lie in, or NONE. */
static size_t only_part(const PointInPart *places, const Word *points, size_t words) {
  size_t part = NONE;
  FOR_EACH_BIT (x, points, words) {
    if (part != NONE && places[x].part != part) return NONE;
    part = places[x].part;
  }
  return part;
}

static Status deal_rows(Arena *arena, const Class *cls, const PointInPart *places,
                        const Decomposition *decomposition) {
  Word *differences = NEW(arena, Word, cls->words);
  Word *restricted = NEW(arena, Word, cls->words);
  if (!differences || !restricted) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < cls->hypotheses.count; i++) {
    TRY(pace_step(arena->run, i, cls->points));
    const Word *row = rows_at(&cls->hypotheses, i);
    for (size_t w = 0; w < cls->words; w++) differences[w] = row[w] ^ decomposition->base[w];
    size_t p = only_part(places, differences, cls->words);
    if (p == NONE) continue;
    Class *part = &decomposition->parts[p].cls;
    bits_copy(restricted, rows_at(&part->hypotheses, 0), part->hypotheses.words);
    FOR_EACH_BIT (x, differences, cls->words) bit_flip(restricted, places[x].index);
    TRY(rows_push(arena, &part->hypotheses, restricted));
    if (i < cls->targets.count) part->targets.count++;
  }
  return DIMSAT_OK;
}

Status decomposition_from_sets(Arena *arena, const Class *cls, DisjointSets sets,
                               const Word *anchors, const Word *base, Decomposition *out) {
  PointInPart *places = NEW(arena, PointInPart, cls->points);
  if (!places) return DIMSAT_NO_MEMORY;
  size_t count = number_parts(cls, sets, anchors, places);
  if (count < 2) return DIMSAT_OK;
  Decomposition found = {.parts = NEW(arena, ClassPart, count), .count = count, .base = base};
  if (!found.parts) return DIMSAT_NO_MEMORY;
  TRY(start_parts(arena, cls, places, &found));
  TRY(deal_rows(arena, cls, places, &found));
  for (size_t p = 0; p < count; p++) {
    Class *part = &found.parts[p].cls;
    *part = class_view(&part->hypotheses, part->targets.count, cls->all_hypotheses);
  }
  *out = found;
  return DIMSAT_OK;
}

void part_lift_sample(const ClassPart *part, Sample sample, Sample whole) {
  FOR_EACH_BIT (x, sample.support, part->cls.words)
    sample_add(whole, example_of(part->points[x], bit_get(sample.labels, x)));
}

void part_lift_row(const ClassPart *part, const Word *row, Word *whole) {
  for (size_t x = 0; x < part->cls.points; x++) bit_put(whole, part->points[x], bit_get(row, x));
}
