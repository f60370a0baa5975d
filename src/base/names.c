#include "base/names.h"

static uint32_t *slot_of(const Names *names, const char *name) {
  Word hash = 0;
  for (const char *c = name; *c; c++) hash = (hash ^ (unsigned char)*c) * 0x100000001b3;
  size_t mask = names->slot_count - 1, at = word_mix(hash) & mask;
  while (names->slots[at] && strcmp(names->list.at[names->slots[at] - 1], name) != 0)
    at = (at + 1) & mask;
  return &names->slots[at];
}

size_t names_find(const Names *names, const char *name) {
  return names->slots ? (size_t)*slot_of(names, name) - 1 : NONE;
}

static Status grow_index(Arena *arena, Names *names) {
  size_t slot_count = MAX(16, 2 * names->slot_count);
  uint32_t *slots = NEW(arena, uint32_t, slot_count);
  if (!slots) return DIMSAT_NO_MEMORY;
  arena_release(arena, names->slots);
  names->slots = slots;
  names->slot_count = slot_count;
  for (size_t i = 0; i < names->list.count; i++)
    *slot_of(names, names->list.at[i]) = (uint32_t)i + 1;
  return DIMSAT_OK;
}

Status names_add(Arena *arena, Names *names, const char *name, size_t *index) {
  if (2 * names->list.count >= names->slot_count) TRY(grow_index(arena, names));
  uint32_t *slot = slot_of(names, name);
  if (!*slot) {
    if (!*name) return run_fail(arena->run, DIMSAT_INVALID, "a name is empty");
    TRY(text_check(arena->run, name));
    const char *copy = text_keep(arena, &names->pool, name);
    if (!copy) return DIMSAT_NO_MEMORY;
    TRY(PUSH(arena, names->list, copy));
    *slot = (uint32_t)names->list.count;
  }
  *index = *slot - 1;
  return DIMSAT_OK;
}
