/* Linked into a copy of dimsat, this makes one thing go wrong, as the environment orders:
 *
 *   FAIL_ALLOCATION=n   the n-th allocation fails
 *   EXPIRE_CLOCK=n      from its n-th reading on, the clock is far ahead
 *   COUNT_CALLS=1       nothing; the number of allocations and of readings goes to standard error
 *
 * The allocations are dimsat's own and Jansson's. CaDiCaL, nauty and GMP abort instead of failing,
 * which is why dimsat asks for their memory ahead of them. */
#include <errno.h>
#include <jansson.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FAR_AHEAD_SECONDS = 1000000 };

static atomic_long allocations, readings;
static long failing_allocation, expiring_reading; /* from 1; 0 for none */

static bool allocation_fails(void) {
  if (++allocations != failing_allocation) return false;
  errno = ENOMEM;
  return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names */
#define WRAP_ALLOCATION(type, name, parameters, arguments)                                         \
  type __real_##name parameters;                                                                   \
  type __wrap_##name parameters;                                                                   \
  type __wrap_##name parameters { return allocation_fails() ? NULL : __real_##name arguments; }

// clang-format off
WRAP_ALLOCATION(void *, malloc, (size_t size), (size))
WRAP_ALLOCATION(void *, calloc, (size_t count, size_t size), (count, size))
WRAP_ALLOCATION(void *, realloc, (void *old, size_t size), (old, size))
WRAP_ALLOCATION(FILE *, fopen, (const char *path, const char *mode), (path, mode))
WRAP_ALLOCATION(FILE *, fdopen, (int descriptor, const char *mode), (descriptor, mode))
WRAP_ALLOCATION(FILE *, open_memstream, (char **text, size_t *size), (text, size))
// clang-format on

int __real_clock_gettime(clockid_t clock, struct timespec *now);
int __wrap_clock_gettime(clockid_t clock, struct timespec *now);
int __wrap_clock_gettime(clockid_t clock, struct timespec *now) {
  int failure = __real_clock_gettime(clock, now);
  if (clock != CLOCK_MONOTONIC) return failure;
  long reading = ++readings;
  if (expiring_reading && reading >= expiring_reading) now->tv_sec += FAR_AHEAD_SECONDS;
  return failure;
}
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses) */

static long ordered(const char *name) {
  const char *text = getenv(name);
  return text ? strtol(text, NULL, 10) : 0;
}

__attribute__((constructor)) static void read_orders(void) {
  failing_allocation = ordered("FAIL_ALLOCATION");
  expiring_reading = ordered("EXPIRE_CLOCK");
  json_set_alloc_funcs(__wrap_malloc, free);
}

__attribute__((destructor)) static void tell_counts(void) {
  if (ordered("COUNT_CALLS")) fprintf(stderr, "calls %ld %ld\n", (long)allocations, (long)readings);
}
