/* Failure and memory. A failure jumps out of the whole check, so no caller can overlook one. Every
 * allocation is on one list, so the jump loses none. */
#include "check.h"

#include <stdarg.h>
#include <stdlib.h>

/* Most lists are short, and then need one allocation. */
enum { LIST_GROWTH = 8 };

void give_up(Checker *checker, Verdict verdict, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(checker->errors, "%s %s",
          verdict == REJECTED ? "REJECTED" : "dimsat-check:", checker->name);
  if (checker->line) fprintf(checker->errors, ":%zu", checker->line);
  fputs(": ", checker->errors);
  vfprintf(checker->errors, format, arguments); /* NOLINT(clang-analyzer-valist.Uninitialized) */
  fputc('\n', checker->errors);
  va_end(arguments);
  longjmp(checker->escape, (int)verdict);
}

/* In the order of their making, which resizing does not change. */
struct CheckerAllocation {
  CheckerAllocation *older, *newer;
  size_t serial;
  Word data[];
};

/* Makes an allocation if `memory` is NULL. */
static void *resize(Checker *checker, void *memory, size_t count, size_t size) {
  CheckerAllocation *old = memory ? (CheckerAllocation *)memory - 1 : NULL;
  bool is_representable =
      count < SIZE_MAX / 2 / size; /* the other half leaves room for the links */
  CheckerAllocation *allocation =
      is_representable ? realloc(old, sizeof *allocation + count * size) : NULL;
  if (!allocation) give_up(checker, EXHAUSTED, "out of memory");
  if (!memory)
    *allocation =
        (CheckerAllocation){.older = checker->newest, .serial = checker->allocations_made++};
  if (allocation->older) allocation->older->newer = allocation;
  if (allocation->newer)
    allocation->newer->older = allocation;
  else
    checker->newest = allocation;
  return allocation->data;
}

void *obtain(Checker *checker, size_t count, size_t size) {
  return memset(resize(checker, NULL, count, size), 0, count * size);
}

void *enlarge(Checker *checker, void *memory, size_t *capacity, size_t needed, size_t size) {
  if (memory && needed <= *capacity) return memory;
  *capacity = needed + *capacity / 2; /* geometric growth keeps the copying linear */
  return resize(checker, memory, *capacity, size);
}

void forget_since(Checker *checker, size_t allocations_made) {
  while (checker->newest && checker->newest->serial >= allocations_made) {
    CheckerAllocation *allocation = checker->newest;
    checker->newest = allocation->older;
    free(allocation);
  }
  if (checker->newest) checker->newest->newer = NULL;
}

void append(Checker *checker, NumberList *list, size_t item) {
  if (list->count == list->capacity)
    list->items = enlarge(checker, list->items, &list->capacity, list->count + LIST_GROWTH,
                          sizeof *list->items);
  list->items[list->count++] = (uint32_t)item;
}
