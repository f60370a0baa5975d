/* Two transpositions and a counting sort, so it takes linear time. */
#include "measures/shattering/vc_incidence.h"

#include "base/counting_sort.h"
#include "base/pace.h"
#include "measures/targets.h"

/* The number of labels that are the rarer one of their point. */
HOT static size_t count_rare_labels(const Rows *columns) {
  size_t rare = 0;
  for (size_t x = 0; x < columns->count; x++) {
    size_t ones = bits_count(rows_at(columns, x), columns->words);
    rare += MIN(ones, columns->width - ones);
  }
  return rare;
}

Status incidence_pays(Analysis *analysis, bool *pays) {
  const Class *cls = analysis->cls;
  *pays = cls->sparse != NULL;
  if (cls->sparse || !lists_pay(cls->points, cls->targets.count, 0)) return DIMSAT_OK;
  const Rows *columns;
  TRY(targets_columns(analysis, &columns));
  *pays = lists_pay(cls->points, cls->targets.count, count_rare_labels(columns));
  return DIMSAT_OK;
}

static Status list_rare_labels(Arena *arena, const Rows *columns, IndexLists *out) {
  size_t targets = columns->width;
  TRY(index_lists_new(arena, targets, columns->count, count_rare_labels(columns), out));
  Word *rare = NEW(arena, Word, columns->words);
  if (!rare) return DIMSAT_NO_MEMORY;
  size_t next = 0;
  for (size_t x = 0; x < columns->count; x++) {
    const Word *column = rows_at(columns, x);
    bool rare_label = 2 * bits_count(column, columns->words) <= targets;
    for (size_t w = 0; w < columns->words; w++) rare[w] = word_with_label(column[w], rare_label);
    FOR_EACH_BIT (target, rare, columns->words)
      if (target < targets) out->members[next++] = (uint32_t)target;
    out->starts[x + 1] = next;
    TRY(pace_step(arena->run, x, columns->words));
  }
  return DIMSAT_OK;
}

static Status list_columns(Arena *arena, Analysis *analysis, IndexLists *out) {
  if (analysis->cls->sparse) return index_lists_transpose(arena, analysis->cls->sparse, NULL, out);
  const Rows *columns;
  TRY(targets_columns(analysis, &columns));
  return list_rare_labels(arena, columns, out);
}

static size_t longest_list(const IndexLists *lists) {
  size_t longest = 0;
  for (size_t i = 0; i < lists->count; i++) longest = MAX(longest, index_lists_at(lists, i).count);
  return longest;
}

static Status rank_columns(Arena *arena, Incidence *incidence) {
  const IndexLists *columns = &incidence->columns;
  size_t highest = longest_list(columns);
  size_t *room = NEW(arena, size_t, highest + 1);
  incidence->column_of = NEW(arena, uint32_t, columns->count);
  if (!room || !incidence->column_of) return DIMSAT_NO_MEMORY;
  CountingSort sort = counting_sort_begin(room, highest + 1);
  for (uint32_t i = 0; i < columns->count; i++)
    counting_sort_count(sort, highest - index_lists_at(columns, i).count);
  counting_sort_arrange(sort);
  for (uint32_t i = 0; i < columns->count; i++)
    incidence->column_of[counting_sort_place(sort, highest - index_lists_at(columns, i).count)] = i;
  return DIMSAT_OK;
}

Status incidence_new(Arena *arena, Analysis *analysis, Incidence *out) {
  out->point_of = NEW(arena, uint32_t, analysis->cls->points);
  if (!out->point_of) return DIMSAT_NO_MEMORY;
  TRY(list_columns(arena, analysis, &out->columns));
  TRY(index_lists_drop_repeats(arena->run, &out->columns, out->point_of));
  TRY(rank_columns(arena, out));
  return index_lists_transpose(arena, &out->columns, out->column_of, &out->ranks);
}

size_t incidence_bound(const Incidence *incidence) {
  size_t largest_target = longest_list(&incidence->ranks);
  size_t size = 0;
  while (size < largest_target && incidence_targets(incidence, size).count >= word_bit(size))
    size++;
  return size;
}
