#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity and madvise */
#include "base/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SPARE_BYTES = 4 << 20 };

unsigned machine_cores(void) {
#ifdef __linux__
  cpu_set_t allowed; /* a scheduler may have granted only some of the cores */
  if (!sched_getaffinity(0, sizeof allowed, &allowed)) return (unsigned)CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (unsigned)online : 1;
}

size_t machine_group_limit(const char *root, const char *group) {
  size_t least = SIZE_MAX, limit;
  for (int length = (int)strlen(group); length >= 0; length--) {
    if (group[length] && group[length] != '/') continue;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%.*s/memory.max", root, length, group);
    FILE *file = fopen(path, "r");
    if (!file) continue;
    if (fscanf(file, "%zu", &limit) == 1 && limit < least) least = limit;
    fclose(file);
  }
  return least;
}

size_t machine_memory(void) {
  size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
  char group[1024] = "";
  FILE *file = fopen("/proc/self/cgroup", "r");
  if (file) {
    if (fscanf(file, "0::%1023[^\n]", group) != 1) *group = '\0';
    fclose(file);
  }
  size_t limit = machine_group_limit("/sys/fs/cgroup", group);
  return limit < physical ? limit : physical;
}

bool machine_has_room(size_t bytes, size_t limit) {
  size_t mapped = 0, resident = 0, page = (size_t)sysconf(_SC_PAGESIZE);
  FILE *usage = fopen("/proc/self/statm", "r");
  if (usage) {
    if (fscanf(usage, "%zu %zu", &mapped, &resident) != 2) mapped = resident = 0;
    fclose(usage);
  }
  if (bytes > limit || resident * page > limit - bytes) return false;
  /* CaDiCaL, nauty and GMP abort when an allocation fails, so leave them room. */
  struct rlimit space;
  return getrlimit(RLIMIT_AS, &space) || space.rlim_cur == RLIM_INFINITY ||
         mapped * page + resident * page / 2 + SPARE_BYTES + bytes <= space.rlim_cur / 8 * 7;
}

void machine_use_large_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
  size_t offset = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
  madvise((char *)block - offset, offset + bytes, MADV_HUGEPAGE);
#else
  (void)block, (void)bytes;
#endif
}
