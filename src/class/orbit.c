/* Breadth-first search. In a closure the set is its own queue; a walk keeps one, because it also
 * passes through rows that were there before. */
#include "class/orbit.h"

Status orbits_close_counting(Arena *arena, const Group *group, GroupAction *action, RowSet *set,
                             size_t first, size_t limit, size_t *images) {
  if (!group->count) return DIMSAT_OK;
  Word *image = NEW(arena, Word, set->rows.words);
  if (!image) return DIMSAT_NO_MEMORY;
  size_t points = group_points(group);
  Pace pace = {0};
  for (size_t i = first; i < set->rows.count && set->rows.count < limit; i++)
    for (size_t g = 0; g < group->count && set->rows.count < limit; g++) {
      TRY(pace_spend(&pace, arena->run, points + WORK_PER_LOOKUP));
      action(group_at(group, g), rows_at(&set->rows, i), points, image);
      ++*images;
      TRY(rowset_add(arena, set, image, NULL));
    }
  arena_release(arena, image);
  return DIMSAT_OK;
}

Status orbits_close(Arena *arena, const Group *group, GroupAction *action, RowSet *set,
                    size_t first, size_t limit) {
  size_t images = 0;
  return orbits_close_counting(arena, group, action, set, first, limit, &images);
}

/* Lists a row as a member, unless some walk has reached it. */
static Status reach(OrbitWalk *walk, OrbitMember member) {
  while (walk->reached.count <= member.row) TRY(PUSH(walk->scratch, walk->reached, false));
  if (walk->reached.at[member.row]) return DIMSAT_OK;
  walk->reached.at[member.row] = true;
  return PUSH(walk->scratch, walk->members, member);
}

static Status locate_image(OrbitWalk *walk, size_t *row) {
  if (walk->set_arena) return rowset_add(walk->set_arena, walk->set, walk->image, row);
  *row = rowset_find(walk->set, walk->image);
  if (*row != NONE) return DIMSAT_OK;
  return run_fail(walk->scratch->run, DIMSAT_BUG, "internal error: a symmetry loses a concept");
}

Status orbit_walk(OrbitWalk *walk, size_t start) {
  const Rows *rows = &walk->set->rows;
  if (!walk->image) walk->image = NEW(walk->scratch, Word, rows->words);
  if (!walk->image) return DIMSAT_NO_MEMORY;
  walk->members.count = 0;
  TRY(reach(walk, (OrbitMember){.row = (uint32_t)start, .from = (uint32_t)start}));
  for (size_t i = 0; i < walk->members.count; i++) {
    uint32_t from = walk->members.at[i].row;
    for (uint32_t g = 0; g < walk->group->count; g++) {
      TRY(pace_spend(&walk->pace, walk->scratch->run, rows->width + WORK_PER_LOOKUP));
      permute_row(group_at(walk->group, g), rows_at(rows, from), rows->width, walk->image);
      size_t row;
      TRY(locate_image(walk, &row));
      TRY(reach(walk, (OrbitMember){.row = (uint32_t)row, .from = from, .generator = g}));
      if (walk->set_arena && rows->count > walk->limit) return DIMSAT_OK;
    }
  }
  return DIMSAT_OK;
}

static Status label_row_orbits(Arena *scratch, const Group *group, const Rows *rows,
                               size_t *least) {
  RowSet set;
  TRY(rowset_over(scratch, rows, &set));
  OrbitWalk walk = {.scratch = scratch, .group = group, .set = &set};
  for (size_t first = 0; first < rows->count; first++) {
    TRY(orbit_walk(&walk, first));
    for (size_t i = 0; i < walk.members.count; i++) least[walk.members.at[i].row] = first;
  }
  return DIMSAT_OK;
}

Status group_row_orbits(Run *run, const Group *group, const Rows *rows, size_t *least) {
  if (!group->count) {
    for (size_t i = 0; i < rows->count; i++) least[i] = i;
    return DIMSAT_OK;
  }
  Arena scratch = arena_open(run);
  Status status = label_row_orbits(&scratch, group, rows, least);
  arena_close(&scratch);
  return status;
}

/* A member comes after the one that it was reached from, so one pass backwards finds the way. */
void orbit_lead_back(const OrbitWalk *walk, size_t image, Example *element, Example *inverse) {
  size_t degree = walk->group->degree;
  for (size_t i = walk->members.count - 1; i > 0; i--) {
    OrbitMember member = walk->members.at[i];
    if (member.row != image) continue;
    permutation_inverse(group_at(walk->group, member.generator), degree, inverse);
    permutation_product(element, inverse, degree, element);
    image = member.from;
  }
  assert(image == walk->members.at[0].row);
}
