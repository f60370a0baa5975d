/* Restriction to a subdomain. Concepts that become equal keep the first name and the least size. */
#include "class/class.h"

#include "base/pace.h"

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

/* The distinct restrictions of the hypotheses, those of the targets first. */
typedef struct {
  RowSet set;
  size_t targets;
  uint32_t *sizes;    /* NULL if the class has none */
  const char **names; /* likewise */
} RestrictedRows;

/* Adds the restriction of one hypothesis. */
static Status add_restricted(Arena *arena, const Class *cls, size_t hypothesis, const Word *row,
                             RestrictedRows *out) {
  size_t known = out->set.rows.count, index;
  TRY(rowset_add(arena, &out->set, row, &index));
  if (hypothesis < cls->targets.count) out->targets = out->set.rows.count;
  if (cls->sizes) {
    uint32_t size = cls->sizes[hypothesis];
    if (index == known || size < out->sizes[index]) out->sizes[index] = size;
  }
  if (cls->concept_names && !out->names[index])
    TRY(copy_name(arena, cls->concept_names[hypothesis], &out->names[index]));
  return DIMSAT_OK;
}

static Status restrict_rows(Arena *arena, const Class *cls, const Word *subdomain,
                            RestrictedRows *out) {
  size_t count = cls->hypotheses.count, points = bits_count(subdomain, cls->words);
  assert(points > 0);
  *out = (RestrictedRows){.set = rowset_empty(points)};
  Word *row = NEW(arena, Word, words_for(points));
  if (!row) return DIMSAT_NO_MEMORY;
  if (cls->sizes) out->sizes = NEW(arena, uint32_t, count);
  if (cls->concept_names) out->names = NEW(arena, const char *, count);
  if (cls->sizes && !out->sizes) return DIMSAT_NO_MEMORY;
  if (cls->concept_names && !out->names) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) {
    TRY(pace_step(arena->run, i, points + WORK_PER_LOOKUP));
    const Word *whole = rows_at(&cls->hypotheses, i);
    size_t kept = 0;
    FOR_EACH_BIT (x, subdomain, cls->words) bit_put(row, kept++, bit_get(whole, x));
    TRY(add_restricted(arena, cls, i, row, out));
  }
  rowset_drop_index(arena, &out->set);
  return DIMSAT_OK;
}

static Status restrict_class(Arena *arena, const Class *cls, const Word *subdomain, Class **out) {
  RestrictedRows rows;
  TRY(restrict_rows(arena, cls, subdomain, &rows));
  TRY(class_adopt(arena, &rows.set.rows, rows.targets, out));
  Class *part = *out;
  part->all_hypotheses = cls->all_hypotheses;
  part->sizes = rows.sizes;
  part->concept_names = rows.names;
  part->variables = part->points == cls->points ? cls->variables : 0;
  part->n = cls->n;
  part->m = cls->m;
  part->M = cls->M;
  TRY(copy_name(&part->arena, cls->name, &part->name));
  return name_points(&part->arena, cls, subdomain, part);
}

Status class_restrict(Run *run, const Class *cls, const Word *subdomain, Class **out) {
  assert(!cls->oracle);
  Arena arena = arena_open(run);
  *out = NULL;
  Status status = restrict_class(&arena, cls, subdomain, out);
  arena_close(&arena);
  if (status) {
    dimsat_class_free(*out);
    *out = NULL;
  }
  return status;
}
