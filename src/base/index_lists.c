/* The lists lie in one array, as in the compressed rows of a sparse matrix. */
#include "base/index_lists.h"

#include "base/counting_sort.h"
#include "base/hash_index.h"
#include "base/pace.h"

Status index_lists_new(Arena *arena, size_t width, size_t count, size_t members, IndexLists *out) {
  *out = (IndexLists){.members = NEW(arena, uint32_t, members),
                      .starts = NEW(arena, size_t, count + 1),
                      .count = count,
                      .width = width};
  return out->members && out->starts ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

Status index_lists_transpose(Arena *arena, const IndexLists *lists, const uint32_t *order,
                             IndexLists *out) {
  size_t members = index_lists_members(lists);
  TRY(index_lists_new(arena, lists->count, lists->width, members, out));
  CountingSort by_member = counting_sort_begin(out->starts + 1, lists->width);
  for (size_t i = 0; i < members; i++) counting_sort_count(by_member, lists->members[i]);
  counting_sort_arrange(by_member);
  Pace pace = {0};
  for (uint32_t i = 0; i < lists->count; i++) {
    IndexList list = index_lists_at(lists, order ? order[i] : i);
    for (size_t j = 0; j < list.count; j++)
      out->members[counting_sort_place(by_member, list.at[j])] = i;
    TRY(pace_spend(&pace, arena->run, list.count));
  }
  return DIMSAT_OK;
}

/* The members of the list in hand are marked, so lists are compared without being sorted. */
typedef struct {
  const IndexLists *kept;
  Word *members;
  size_t size;
} MarkedList;

static bool is_marked_list(const void *key, size_t item) {
  const MarkedList *marked = key;
  IndexList list = index_lists_at(marked->kept, item);
  if (list.count != marked->size) return false;
  for (size_t i = 0; i < list.count; i++)
    if (!bit_get(marked->members, list.at[i])) return false;
  return true;
}

/* Marks the members and copies each once, and returns a hash that ignores their order. */
static Word mark_list(MarkedList *marked, IndexList list, uint32_t *copy) {
  Word hash = 0;
  marked->size = 0;
  for (size_t i = 0; i < list.count; i++) {
    uint32_t member = list.at[i];
    if (bit_get(marked->members, member)) continue;
    bit_set(marked->members, member);
    copy[marked->size++] = member;
    hash += word_mix(member + SPLITMIX_STEP);
  }
  return hash;
}

static Status drop_repeats(Arena *scratch, IndexLists *lists, uint32_t *origins) {
  MarkedList marked = {.kept = lists, .members = NEW(scratch, Word, words_for(lists->width))};
  if (!marked.members) return DIMSAT_NO_MEMORY;
  HashIndex index;
  TRY(hash_index_new(scratch, lists->count, &index));
  Pace pace = {0};
  size_t kept = 0, old_start = 0;
  for (size_t i = 0; i < lists->count; i++) {
    IndexList list = {lists->members + old_start, lists->starts[i + 1] - old_start};
    old_start += list.count;
    uint32_t *copy = lists->members + lists->starts[kept];
    Word hash = mark_list(&marked, list, copy);
    HashSlot *slot = hash_index_probe(&index, hash, is_marked_list, &marked);
    for (size_t j = 0; j < marked.size; j++) bit_clear(marked.members, copy[j]);
    TRY(pace_spend(&pace, scratch->run, list.count + WORK_PER_LOOKUP));
    if (*slot) continue;
    hash_slot_fill(slot, kept);
    origins[kept] = (uint32_t)i;
    lists->starts[kept + 1] = lists->starts[kept] + marked.size;
    kept++;
  }
  lists->count = kept;
  return DIMSAT_OK;
}

Status index_lists_drop_repeats(Run *run, IndexLists *lists, uint32_t *origins) {
  Arena scratch = arena_open(run);
  Status status = drop_repeats(&scratch, lists, origins);
  arena_close(&scratch);
  return status;
}
