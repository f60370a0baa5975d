/* An arena is a doubly linked list of blocks from malloc, each behind a small header. */
#include "base/arena.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/tuning/runs.h"
#include <stdalign.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct Allocation {
  alignas(max_align_t) Allocation *older;
  Allocation *newer;
  size_t bytes; /* with this header */
  void (*release)(void *);
  void *resource;
};

static Allocation *header_of(void *memory) { return (Allocation *)memory - 1; }

Status arena_charge(Arena *arena, size_t bytes) {
  size_t held = arena->held + bytes;
  if (held > arena->billed + BILLING_STEP_BYTES) {
    TRY(memory_charge(arena->run, held - arena->billed));
    arena->journal = arena->run->journal;
    arena->billed = held;
  }
  arena->held = held;
  return DIMSAT_OK;
}

static void refund(Arena *arena, size_t bytes) {
  assert(bytes <= arena->held);
  arena->held -= bytes;
  size_t tolerance = arena->held ? BILLING_STEP_BYTES : 0;
  if (arena->billed <= arena->held + tolerance) return;
  memory_refund(arena->journal, arena->billed - arena->held);
  arena->billed = arena->held;
}

/* Points the block's neighbours at it, after it was made or moved. */
static void link_block(Arena *arena, Allocation *block) {
  if (block->older) block->older->newer = block;
  if (block->newer)
    block->newer->older = block;
  else
    arena->newest = block;
}

static void unlink_block(Arena *arena, const Allocation *block) {
  if (block->older) block->older->newer = block->newer;
  if (block->newer)
    block->newer->older = block->older;
  else
    arena->newest = block->older;
}

static void *run_out(Arena *arena) {
  arena->exhausted = true;
  run_no_memory(arena->run);
  return NULL;
}

static void *obtain(Arena *arena, Allocation *old, size_t count, size_t size, bool zeroed) {
  if (size && count > PTRDIFF_MAX / 2 / size) return run_out(arena);
  size_t bytes = sizeof(Allocation) + count * size;
  size_t old_bytes = old ? old->bytes : 0;
  size_t growth = bytes - MIN(bytes, old_bytes);
  bool large = bytes >= LARGE_BLOCK_BYTES;
  if (large && !machine_address_space_has_room(growth)) return run_out(arena);
  if (arena_charge(arena, growth)) return run_out(arena);

  Allocation *block = zeroed ? calloc(1, bytes) : realloc(old, bytes);
  if (!block) {
    refund(arena, growth);
    return run_out(arena);
  }
  if (bytes < old_bytes) refund(arena, old_bytes - bytes);
  if (large) machine_use_large_pages(block, bytes);
  if (!old_bytes) *block = (Allocation){.older = arena->newest};
  block->bytes = bytes;
  link_block(arena, block);
  return block + 1;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
  return obtain(arena, NULL, count, size, true);
}

void *arena_resize(Arena *arena, void *memory, size_t count, size_t size) {
  return obtain(arena, memory ? header_of(memory) : NULL, count, size, false);
}

void arena_release(Arena *arena, void *memory) {
  if (!memory) return;
  Allocation *block = header_of(memory);
  unlink_block(arena, block);
  refund(arena, block->bytes);
  free(block);
}

void arena_close(Arena *arena) {
  Allocation *block = arena->newest;
  arena->newest = NULL;
  while (block) {
    Allocation *older = block->older;
    if (block->release) block->release(block->resource);
    free(block);
    block = older;
  }
  refund(arena, arena->held);
}

Status arena_defer(Arena *arena, void (*release)(void *), void *resource) {
  if (!arena_alloc(arena, 0, 0)) {
    release(resource);
    return DIMSAT_NO_MEMORY;
  }
  arena->newest->release = release;
  arena->newest->resource = resource;
  return DIMSAT_OK;
}

char *arena_print(Arena *arena, const char *format, ...) {
  char empty[1];
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(empty, sizeof empty, format, arguments) + 1;
  va_end(arguments);
  char *text = NEW(arena, char, size);
  if (!text) return NULL;
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

/* Growing by half keeps the copying linear in all, and wastes at most a third. */
Status arena_grow(Arena *arena, void *array, size_t *capacity, size_t needed, size_t size) {
  enum { FIRST_CAPACITY = 8 };
  void *items;
  memcpy(&items, array, sizeof items);
  size_t roomy = MAX(needed, *capacity + *capacity / 2 + FIRST_CAPACITY);
  items = arena_resize(arena, items, roomy, size);
  if (!items) return DIMSAT_NO_MEMORY;
  memcpy(array, &items, sizeof items);
  *capacity = roomy;
  return DIMSAT_OK;
}
