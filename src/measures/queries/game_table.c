/* The hash picks one of several parts, each with its own lock. A part that is full starts again
 * from nothing, which costs only time. */
#include "measures/queries/game_table.h"

#include "base/hash_index.h"
#include "base/tuning/queries.h"

typedef struct {
  uint32_t least_open; /* every smaller budget loses */
  uint32_t least_won;
  size_t length;
  Word key[];
} GameEntry;

enum { GAME_ENTRY_WORDS = sizeof(GameEntry) / sizeof(Word) };

typedef struct {
  pthread_mutex_t lock;
  Arena arena;
  VECTOR(Word) entries; /* end to end. The index knows each by its first word */
  size_t count;
  HashIndex index;
} GameTablePart;

struct GameTable {
  size_t part_count; /* a power of two. With 1 there is one thread, and no locking */
  size_t most_words; /* of a part's entries */
  GameTablePart parts[];
};

static void close_parts(void *resource) {
  GameTable *table = resource;
  for (size_t i = 0; i < table->part_count; i++) {
    arena_close(&table->parts[i].arena);
    pthread_mutex_destroy(&table->parts[i].lock);
  }
}

Status game_table_new(Arena *arena, size_t threads, GameTable **out) {
  size_t parts = 1;
  while (parts < (threads - 1) * GAME_TABLE_PARTS_PER_THREAD) parts *= 2;
  GameTable *table = arena_alloc(arena, 1, sizeof *table + parts * sizeof *table->parts);
  if (!table) return DIMSAT_NO_MEMORY;
  size_t bytes = arena->run->settings.memory / GAME_TABLE_MEMORY_DIVISOR / parts;
  table->part_count = parts;
  table->most_words = MIN(bytes / sizeof(Word), UINT32_MAX / 2);
  for (size_t i = 0; i < parts; i++) {
    table->parts[i].arena = arena_open(arena->run);
    pthread_mutex_init(&table->parts[i].lock, NULL);
  }
  *out = table;
  return arena_defer(arena, close_parts, table);
}

/* The index of a part uses the low half of the hash. */
INLINE GameTablePart *lock_part(GameTable *table, GameKey key) {
  GameTablePart *part = &table->parts[key.hash >> (WORD_BITS / 2) & (table->part_count - 1)];
  if (table->part_count > 1) pthread_mutex_lock(&part->lock);
  return part;
}

INLINE void unlock_part(const GameTable *table, GameTablePart *part) {
  if (table->part_count > 1) pthread_mutex_unlock(&part->lock);
}

INLINE GameEntry *entry_at(const GameTablePart *part, size_t word) {
  return (GameEntry *)(part->entries.at + word);
}

INLINE GameEntry *find_entry(const GameTablePart *part, GameKey key) {
  if (!part->count) return NULL;
  for (Word hash = key.hash;; hash++) {
    size_t word = hash_slot_item(hash_index_home(&part->index, hash));
    if (word == NONE) return NULL;
    GameEntry *entry = entry_at(part, word);
    if (entry->length == key.length && bits_equal(entry->key, key.words, key.length)) return entry;
  }
}

Outcome game_table_find(GameTable *table, GameKey key, size_t budget) {
  GameTablePart *part = lock_part(table, key);
  const GameEntry *entry = find_entry(part, key);
  Outcome outcome = OUTCOME_OPEN;
  if (entry && budget < entry->least_open) outcome = OUTCOME_LOST;
  if (entry && budget >= entry->least_won) outcome = OUTCOME_WON;
  unlock_part(table, part);
  return outcome;
}

static Status grow_index(GameTablePart *part) {
  HashIndex larger;
  TRY(hash_index_new(&part->arena, part->count + 1, &larger));
  arena_release(&part->arena, part->index.slots);
  part->index = larger;
  for (size_t word = 0; word < part->entries.count;) {
    const GameEntry *entry = entry_at(part, word);
    hash_index_insert(&part->index, bits_hash(entry->key, entry->length), word);
    word += GAME_ENTRY_WORDS + entry->length;
  }
  return DIMSAT_OK;
}

static Status add_entry(const GameTable *table, GameTablePart *part, GameKey key, GameEntry **out) {
  if (part->entries.count > table->most_words) {
    part->entries.count = 0;
    part->count = 0;
    memset(part->index.slots, 0, part->index.slot_count * sizeof *part->index.slots);
  }
  size_t word = part->entries.count;
  TRY(RESERVE(&part->arena, part->entries, word + GAME_ENTRY_WORDS + key.length));
  if (hash_index_is_full(&part->index, part->count)) TRY(grow_index(part));
  GameEntry *entry = entry_at(part, word);
  *entry = (GameEntry){.least_won = UINT32_MAX, .length = key.length};
  bits_copy(entry->key, key.words, key.length);
  hash_index_insert(&part->index, key.hash, word);
  part->entries.count += GAME_ENTRY_WORDS + key.length;
  part->count++;
  *out = entry;
  return DIMSAT_OK;
}

Status game_table_add(GameTable *table, GameKey key, size_t budget, Outcome outcome) {
  ASSERT_HOT(budget < UINT32_MAX && outcome != OUTCOME_OPEN);
  GameTablePart *part = lock_part(table, key);
  GameEntry *entry = find_entry(part, key);
  Status status = entry ? DIMSAT_OK : add_entry(table, part, key, &entry);
  if (!status && outcome == OUTCOME_LOST)
    entry->least_open = MAX(entry->least_open, (uint32_t)budget + 1);
  if (!status && outcome == OUTCOME_WON) entry->least_won = MIN(entry->least_won, (uint32_t)budget);
  ASSERT_HOT(status || entry->least_open <= entry->least_won);
  unlock_part(table, part);
  return status;
}
