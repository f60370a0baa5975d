#include "base/arena.h"

#include "base/machine.h"
#include <stdalign.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Smaller allocations are left to the periodic check in run_poll. */
enum { LARGE = 4 << 20 };

struct Allocation {
  alignas(max_align_t) Allocation *older;
  Allocation *newer;
  void (*release)(void *);
  void *resource;
};

static void relink(Arena *arena, Allocation *block) {
  if (block->older) block->older->newer = block;
  *(block->newer ? &block->newer->older : &arena->newest) = block;
}

static void *obtain(Arena *arena, Allocation *old, size_t count, size_t size, bool zeroed) {
  Allocation *block = NULL;
  if (!size || count <= PTRDIFF_MAX / 2 / size) {
    size_t bytes = sizeof *block + count * size;
    if (bytes < LARGE || !run_afford(arena->run, bytes))
      block = zeroed ? calloc(1, bytes) : realloc(old, bytes);
    if (block && bytes >= LARGE) machine_use_large_pages(block, bytes);
  }
  if (!block) {
    arena->exhausted = true;
    run_no_memory(arena->run);
    return NULL;
  }
  if (!old) *block = (Allocation){.older = arena->newest};
  relink(arena, block);
  return block + 1;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
  return obtain(arena, NULL, count, size, true);
}

void *arena_resize(Arena *arena, void *memory, size_t count, size_t size) {
  return obtain(arena, memory ? (Allocation *)memory - 1 : NULL, count, size, false);
}

void arena_release(Arena *arena, void *memory) {
  if (!memory) return;
  Allocation *block = (Allocation *)memory - 1;
  if (block->older) block->older->newer = block->newer;
  *(block->newer ? &block->newer->older : &arena->newest) = block->older;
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

Status arena_grow(Arena *arena, void *array, size_t *capacity, size_t needed, size_t size) {
  void *items;
  memcpy(&items, array, sizeof items);
  size_t roomy = MAX(needed, *capacity + *capacity / 2 + 8);
  items = arena_resize(arena, items, roomy, size);
  if (!items) return DIMSAT_NO_MEMORY;
  memcpy(array, &items, sizeof items);
  *capacity = roomy;
  return DIMSAT_OK;
}
