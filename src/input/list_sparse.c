/* From a graph or sets to a sparse class, in time and memory in proportion to the file. */
#include "base/tuning/input.h"
#include "input/description.h"
#include "input/row.h"

static Status copy_sets(Arena *arena, const SetList *sets, size_t points, IndexLists *out) {
  TRY(index_lists_new(arena, points, sets->ends.count, sets->members.count, out));
  for (size_t i = 0; i < sets->members.count; i++) out->members[i] = sets->members.at[i];
  for (size_t i = 0; i < sets->ends.count; i++) out->starts[i + 1] = sets->ends.at[i].end;
  return DIMSAT_OK;
}

static Status make_lists(Arena *arena, const Description *description, IndexLists *out) {
  if (!description->family)
    return copy_sets(arena, &description->sets, description_points(description), out);
  Request request = description_request(description, UNSET);
  return description->family->list_sparse(arena, &request, out);
}

static Status copy_point_names(const Points *domain, Class *cls) {
  Arena *arena = &cls->arena;
  if (domain->numbers) {
    cls->point_numbers = NEW(arena, uint32_t, cls->points);
    if (!cls->point_numbers) return DIMSAT_NO_MEMORY;
    memcpy(cls->point_numbers, domain->numbers, cls->points * sizeof *domain->numbers);
  }
  if (!domain->names.list.count) return DIMSAT_OK;
  cls->point_names = NEW(arena, const char *, cls->points);
  if (!cls->point_names) return DIMSAT_NO_MEMORY;
  TextPool pool = {0};
  for (size_t x = 0; x < cls->points; x++) {
    cls->point_names[x] = text_keep(arena, &pool, domain->names.list.at[x]);
    if (!cls->point_names[x]) return DIMSAT_NO_MEMORY;
    TRY(pace_step(arena->run, x, WORK_PER_NAME));
  }
  return DIMSAT_OK;
}

static Status copy_concept_names(const SetList *sets, const uint32_t *origins, Class *cls) {
  TextPool pool = {0};
  for (size_t target = 0; target < cls->targets.count; target++) {
    const char *name = sets->ends.at[origins[target]].name;
    if (!name) continue;
    if (!cls->concept_names)
      cls->concept_names = NEW(&cls->arena, const char *, cls->targets.count);
    if (!cls->concept_names) return DIMSAT_NO_MEMORY;
    cls->concept_names[target] = text_keep(&cls->arena, &pool, name);
    if (!cls->concept_names[target]) return DIMSAT_NO_MEMORY;
  }
  return DIMSAT_OK;
}

/* Leaves `out` as it is if rows would serve better. */
static Status build_class(Arena *arena, const Description *description, Class **out) {
  Run *run = arena->run;
  IndexLists *lists = NEW(arena, IndexLists, 1);
  const char *name = description->name ? arena_print(arena, "%s", description->name) : NULL;
  if (!lists || (description->name && !name)) return DIMSAT_NO_MEMORY;
  TRY(make_lists(arena, description, lists));
  size_t given = lists->count;
  bool rows_fit = class_within_limits((double)lists->width, (double)given);
  if (rows_fit && !lists_pay(lists->width, given, index_lists_members(lists))) return DIMSAT_OK;
  uint32_t *origins = NEW(arena, uint32_t, given);
  if (!origins) return DIMSAT_NO_MEMORY;
  TRY(index_lists_drop_repeats(run, lists, origins));

  TRY(class_adopt_sparse(arena, lists, out));
  Class *cls = *out;
  cls->name = name;
  cls->all_hypotheses = description->all_hypotheses;
  if (description->family) {
    cls->n = (long)cls->points;
  } else {
    note_repeats(run, description->path, given - lists->count);
    TRY(copy_concept_names(&description->sets, origins, cls));
  }
  arena_release(&cls->arena, origins);
  return copy_point_names(&description->domain, cls);
}

static Status list_sparse(Run *run, const Description *description, Class **out) {
  TRY(description_check_domain(description));
  Arena arena = arena_open(run);
  Status status = build_class(&arena, description, out);
  arena_close(&arena);
  if (!status) return DIMSAT_OK;
  dimsat_class_free(*out);
  *out = NULL;
  return status;
}

Status description_list_for(Run *run, const Description *description, long m, long M,
                            bool sparse_will_do, Class **out) {
  *out = NULL;
  bool is_unbounded = m == UNSET && M == UNSET;
  bool needs_formula = run->settings.engine == DIMSAT_ENGINE_SAT;
  if (sparse_will_do && is_unbounded && !needs_formula && description_may_be_sparse(description))
    TRY(list_sparse(run, description, out));
  return *out ? DIMSAT_OK : description_list(run, description, m, M, out);
}
