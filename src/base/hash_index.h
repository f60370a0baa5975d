/* A hash index over items that are numbered from 0 and stored elsewhere: open addressing with
 * linear probing. At most half of the slots are used, so every probe ends at an empty one. Items
 * are never removed. To grow, make a new index and insert the items again. */
#ifndef DIMSAT_BASE_HASH_INDEX_H
#define DIMSAT_BASE_HASH_INDEX_H

#include "base/arena.h"
#include "base/bits.h"
#include "base/tuning/base.h"

/* An item's number plus 1, or 0 for an empty slot. */
typedef uint32_t HashSlot;

/* All zeros is an index with no slots, which is full and must not be probed. */
typedef struct {
  HashSlot *slots;
  size_t slot_count; /* a power of two */
} HashIndex;

/* Whether the item with this number is the one that `key` describes. */
typedef bool HashMatch(const void *key, size_t item);

/* An empty index with room for more than `items` items. */
static inline Status hash_index_new(Arena *arena, size_t items, HashIndex *out) {
  *out = (HashIndex){0};
  if (items >= UINT32_MAX / 2) return run_no_memory(arena->run);
  size_t slot_count = HASH_INDEX_FEWEST_SLOTS;
  while (slot_count <= 2 * items) slot_count *= 2;
  *out = (HashIndex){NEW(arena, HashSlot, slot_count), slot_count};
  return out->slots ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

INLINE bool hash_index_is_full(const HashIndex *index, size_t items) {
  return 2 * items >= index->slot_count;
}

/* The item in a slot, or NONE. */
INLINE size_t hash_slot_item(const HashSlot *slot) { return (size_t)*slot - 1; }
INLINE void hash_slot_fill(HashSlot *slot, size_t item) { *slot = (HashSlot)(item + 1); }

/* The slot where the probe for this hash starts. The probe goes on with hash + 1. */
INLINE HashSlot *hash_index_home(const HashIndex *index, Word hash) {
  return &index->slots[hash & (index->slot_count - 1)];
}

/* The slot of the item that matches, or else the empty slot where it belongs. */
INLINE HashSlot *hash_index_probe(const HashIndex *index, Word hash, HashMatch *matches,
                                  const void *key) {
  for (;; hash++) {
    HashSlot *slot = hash_index_home(index, hash);
    if (!*slot || matches(key, hash_slot_item(slot))) return slot;
  }
}

/* Adds an item that is known to be new. */
INLINE void hash_index_insert(HashIndex *index, Word hash, size_t item) {
  while (*hash_index_home(index, hash)) hash++;
  hash_slot_fill(hash_index_home(index, hash), item);
}

#endif
