/* Restriction to a subdomain. Concepts that become equal keep the first name and the least size. */
#include "class/class.h"

static Status copy_name(Arena *arena, const char *name, const char **out) {
  *out = name ? arena_print(arena, "%s", name) : NULL;
  return name && !*out ? DIMSAT_NO_MEMORY : DIMSAT_OK;
}

static Status name_points(Arena *arena, const Class *cls, const Word *subdomain, Class *part) {
  part->point_names = NEW(arena, const char *, part->points);
  if (!part->point_names) return DIMSAT_NO_MEMORY;
  size_t kept = 0;
  FOR_EACH_BIT (x, subdomain, cls->words) {
    const char *name = class_point_name(arena, cls, x);
    if (!name) return DIMSAT_NO_MEMORY;
    TRY(copy_name(arena, name, &part->point_names[kept++]));
  }
  return DIMSAT_OK;
}

static Status restrict_rows(Arena *arena, const Class *cls, const Word *subdomain, Class **out) {
  size_t count = cls->hypotheses.count, targets = 0;
  RowSet set = rowset_empty(bits_count(subdomain, cls->words));
  Word *row = NEW(arena, Word, set.rows.words);
  uint32_t *sizes = cls->sizes ? NEW(arena, uint32_t, count) : NULL;
  const char **names = cls->concept_names ? NEW(arena, const char *, count) : NULL;
  if (!row || (cls->sizes && !sizes) || (cls->concept_names && !names)) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) {
    if (i % 1024 == 1023) TRY(run_poll(arena->run));
    size_t kept = 0, before = set.rows.count, index;
    FOR_EACH_BIT (x, subdomain, cls->words)
      bit_put(row, kept++, bit_get(rows_at(&cls->hypotheses, i), x));
    TRY(rowset_add(arena, &set, row, &index));
    if (sizes && (index == before || cls->sizes[i] < sizes[index])) sizes[index] = cls->sizes[i];
    if (names && !names[index]) TRY(copy_name(arena, cls->concept_names[i], &names[index]));
    if (i < cls->targets.count) targets = set.rows.count;
  }
  arena_release(arena, set.slots);
  TRY(class_adopt(arena, &set.rows, targets, out));
  Class *part = *out;
  part->all_hypotheses = cls->all_hypotheses;
  part->sizes = sizes;
  part->concept_names = names;
  part->variables = part->points == cls->points ? cls->variables : 0;
  part->n = cls->n, part->m = cls->m, part->M = cls->M;
  TRY(copy_name(&part->arena, cls->name, &part->name));
  return name_points(&part->arena, cls, subdomain, part);
}

Status class_restrict(Run *run, const Class *cls, const Word *subdomain, Class **out) {
  Arena arena = arena_open(run);
  *out = NULL;
  Status status = restrict_rows(&arena, cls, subdomain, out);
  arena_close(&arena);
  if (status) {
    dimsat_class_free(*out);
    *out = NULL;
  }
  return status;
}
