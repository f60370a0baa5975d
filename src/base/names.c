/* The names lie in a pool, and a hash index leads to their numbers. */
#include "base/names.h"

typedef struct {
  const Names *names;
  const char *name;
} NameKey;

/* FNV-1a, whose low bits need mixing. */
static Word hash_name(const char *name) {
  const Word fnv_prime = 0x100000001b3;
  Word hash = 0;
  for (const char *c = name; *c; c++) hash = (hash ^ (unsigned char)*c) * fnv_prime;
  return word_mix(hash);
}

static bool is_name(const void *context, size_t item) {
  const NameKey *key = context;
  return !strcmp(key->names->list.at[item], key->name);
}

static HashSlot *slot_of(const Names *names, const char *name) {
  return hash_index_probe(&names->index, hash_name(name), is_name, &(NameKey){names, name});
}

size_t names_find(const Names *names, const char *name) {
  return names->index.slots ? hash_slot_item(slot_of(names, name)) : NONE;
}

static Status grow_index(Arena *arena, Names *names) {
  HashIndex larger;
  TRY(hash_index_new(arena, names->list.count, &larger));
  for (size_t i = 0; i < names->list.count; i++)
    hash_index_insert(&larger, hash_name(names->list.at[i]), i);
  arena_release(arena, names->index.slots);
  names->index = larger;
  return DIMSAT_OK;
}

Status names_add(Arena *arena, Names *names, const char *name, size_t *index) {
  if (hash_index_is_full(&names->index, names->list.count)) TRY(grow_index(arena, names));
  HashSlot *slot = slot_of(names, name);
  if (!*slot) {
    if (!*name) return run_fail(arena->run, DIMSAT_INVALID, "a name is empty");
    TRY(text_check(arena->run, name));
    const char *copy = text_keep(arena, &names->pool, name);
    if (!copy) return DIMSAT_NO_MEMORY;
    TRY(PUSH(arena, names->list, copy));
    hash_slot_fill(slot, names->list.count - 1);
  }
  *index = hash_slot_item(slot);
  return DIMSAT_OK;
}
