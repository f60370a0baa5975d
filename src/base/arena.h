/* An arena owns allocations and other resources, and releases them together. It belongs to one
 * thread. A failed allocation returns NULL and records "out of memory" in the run.
 *
 *   Arena arena = arena_open(run);
 *   Status status = work(&arena);   // free to return early
 *   arena_close(&arena); */
#ifndef DIMSAT_BASE_ARENA_H
#define DIMSAT_BASE_ARENA_H

#include "base/run.h"

typedef struct Allocation Allocation;
typedef struct {
  Run *run;
  Allocation *newest;
  size_t held, billed; /* bytes, and how many of them the run has been told of */
  Journal *journal;    /* that was told: it outlasts `run`, which may be a child */
  bool exhausted;      /* an allocation has failed */
} Arena;

static inline Arena arena_open(Run *run) { return (Arena){.run = run}; }
/* Releases everything, newest first. The arena can be used again. */
void arena_close(Arena *arena);

/* Zeroed. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
#define NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))
/* As realloc: `memory` may be NULL, stays valid on failure, and the new part is not zeroed. */
void *arena_resize(Arena *arena, void *memory, size_t count, size_t size);
/* Frees one allocation early. Accepts NULL. */
void arena_release(Arena *arena, void *memory);
/* Calls release(resource) when the arena closes, or at once if that cannot be arranged. */
Status arena_defer(Arena *arena, void (*release)(void *), void *resource);
/* Counts memory that another library holds against the run's limit, until the arena closes. */
Status arena_charge(Arena *arena, size_t bytes);
char *arena_print(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* A growing array. All zeros is empty. RESERVE and PUSH evaluate to a status. */
#define VECTOR(type)                                                                               \
  struct {                                                                                         \
    type *at; /* NOLINT(bugprone-macro-parentheses) */                                             \
    size_t count, capacity;                                                                        \
  }
#define RESERVE(arena, vector, needed)                                                             \
  ((needed) <= (vector).capacity                                                                   \
       ? DIMSAT_OK                                                                                 \
       : arena_grow(arena, &(vector).at, &(vector).capacity, needed, sizeof *(vector).at))
#define PUSH(arena, vector, ...)                                                                   \
  (RESERVE(arena, vector, (vector).count + 1)                                                      \
       ? DIMSAT_NO_MEMORY                                                                          \
       : ((vector).at[(vector).count++] = (__VA_ARGS__), DIMSAT_OK))
/* `array` is the address of the pointer to the items. */
Status arena_grow(Arena *arena, void *array, size_t *capacity, size_t needed, size_t size);

#endif
