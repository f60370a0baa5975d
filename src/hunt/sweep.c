/* Point i + a j is (i, j) of the grid, and the points behind the grid stay where they are. */
#include "hunt/sweep.h"

#include "base/tuning/hunt.h"

typedef enum {
  FLIP_NONE,
  FLIP_LAST_COLUMN,
  FLIP_LAST_ROW,
  FLIP_ODD_COLUMNS,
  FLIP_ODD_ROWS,
  FLIP_ALL,
  FLIP_RULES
} FlipRule;

/* (i, j) goes to (scale_i i + shear j + shift_i, scale_j j + shift_j). */
typedef struct {
  size_t a, b;
  size_t scale_i, shear, shift_i, scale_j, shift_j;
  FlipRule flips;
} GridMap;

static bool flips_at(GridMap map, size_t i, size_t j) {
  switch (map.flips) {
  case FLIP_LAST_COLUMN: return i == map.a - 1;
  case FLIP_LAST_ROW: return j == map.b - 1;
  case FLIP_ODD_COLUMNS: return i % 2;
  case FLIP_ODD_ROWS: return j % 2;
  default: return map.flips == FLIP_ALL;
  }
}

static Status add_map(Arena *arena, Group *group, GridMap map) {
  Example *images = NEW(arena, Example, group->degree);
  if (!images) return DIMSAT_NO_MEMORY;
  permutation_identity(images, group->degree);
  for (size_t x = 0; x < map.a * map.b; x++) {
    size_t i = x % map.a;
    size_t j = x / map.a;
    size_t y = (map.scale_i * i + map.shear * j + map.shift_i) % map.a +
               map.a * ((map.scale_j * j + map.shift_j) % map.b);
    images[example_of(x, false)] = example_of(y, flips_at(map, i, j));
    images[example_of(x, true)] = example_of(y, !flips_at(map, i, j));
  }
  return group_add(arena, group, images);
}

static size_t draw_unit(Random *random, size_t modulus) {
  for (;;) {
    size_t unit = 1 + random_below(random, modulus);
    size_t divisor = 2;
    while (divisor <= unit && (unit % divisor || modulus % divisor)) divisor++;
    if (divisor > unit) return unit;
  }
}

static Status draw_group(Arena *scratch, GroupMaker *maker, Group *group) {
  Random *random = &maker->random;
  size_t fixed_counts = maker->points / SWEEP_POINTS_PER_FIXED + 1;
  size_t draw = maker->draws++;
  if (draw < 2 * fixed_counts) {
    GridMap rotation = {.a = maker->points - draw / 2,
                        .b = 1,
                        .scale_i = 1,
                        .shift_i = 1,
                        .flips = draw % 2 ? FLIP_LAST_COLUMN : FLIP_NONE};
    return add_map(scratch, group, rotation);
  }
  size_t moved = maker->points - (random_below(random, 2) ? random_below(random, fixed_counts) : 0);
  GridMap map = {.a = moved};
  do map.a = 1 + random_below(random, moved);
  while (moved % map.a);
  map.b = moved / map.a;
  for (size_t maps = 2 + random_below(random, 2); maps > 0; maps--) {
    map.scale_i = draw_unit(random, map.a);
    map.scale_j = draw_unit(random, map.b);
    map.shear = random_below(random, 2) ? random_below(random, map.a) : 0;
    map.shift_i = random_below(random, map.a);
    map.shift_j = random_below(random, map.b);
    map.flips = random_below(random, 2) ? (FlipRule)random_below(random, FLIP_RULES) : FLIP_NONE;
    TRY(add_map(scratch, group, map));
  }
  return DIMSAT_OK;
}

/* "1,2,~0; 0,2,1". NULL when out of memory. */
static const char *group_text(Arena *scratch, const Group *group) {
  const char *text = "";
  for (size_t g = 0; g < group->count; g++)
    for (size_t x = 0; x < group_points(group) && text; x++) {
      Example image = group_at(group, g)[example_of(x, false)];
      size_t y = example_point(image);
      const char *before_map = g ? "; " : "";
      text = arena_print(scratch, "%s%s%s%zu", text, x ? "," : before_map,
                         image == example_of(y, false) ? "" : "~", y);
    }
  return text;
}

static Word elements_hash(const Group *elements) {
  Word sum = 0;
  for (size_t g = 0; g < elements->count; g++) {
    Word hash = 0;
    for (size_t e = 0; e < elements->degree; e++) hash = word_mix(hash + group_at(elements, g)[e]);
    sum += hash;
  }
  return sum;
}

static Status offer_group(Arena *scratch, GroupMaker *maker, HuntGroups *groups) {
  Group drawn = group_trivial(maker->points);
  Group elements; /* without the identity */
  size_t most = maker->points * SWEEP_MOST_ORDER_PER_POINT;
  TRY(draw_group(scratch, maker, &drawn));
  TRY(group_elements(scratch, &drawn, most, &elements));
  size_t least = maker->points - maker->points / SWEEP_POINTS_PER_FIXED;
  if (elements.count + 1 < least || elements.count == most) return DIMSAT_OK;
  Word hash = elements_hash(&elements);
  if (rowset_find(&maker->made, &hash) != NONE) return DIMSAT_OK;
  TRY(rowset_add(maker->arena, &maker->made, &hash, NULL));

  const char *text = group_text(scratch, &drawn);
  HuntGroup group = {.group = group_trivial(maker->points),
                     .text = text ? arena_print(maker->arena, "%s", text) : NULL};
  if (!group.text) return DIMSAT_NO_MEMORY;
  for (size_t g = 0; g < drawn.count; g++)
    TRY(group_add(maker->arena, &group.group, group_at(&drawn, g)));
  return PUSH(maker->arena, groups->list, group);
}

Status group_maker_extend(GroupMaker *maker, Run *run, size_t wanted, HuntGroups *groups) {
  for (size_t misses = 0; groups->list.count < wanted && misses < SWEEP_MOST_MISSES;) {
    TRY(run_poll(run));
    size_t before = groups->list.count;
    Arena scratch = arena_open(run);
    Status status = offer_group(&scratch, maker, groups);
    arena_close(&scratch);
    TRY(status);
    misses = groups->list.count > before ? 0 : misses + 1;
  }
  return DIMSAT_OK;
}
