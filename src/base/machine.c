/* The only file that asks the operating system for more than POSIX offers. A process can be
 * limited by its hardware, by Slurm and by control groups at once, and the least limit holds. */
/* NOLINTBEGIN(bugprone-reserved-identifier): for sched_getaffinity, madvise and _SC_PHYS_PAGES */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier) */
#include "base/machine.h"

#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach/mach.h>
#endif

#define NO_LIMIT SIZE_MAX

enum {
  MEBIBYTE = 1 << 20,
  SPARE_BYTES = 4 * MEBIBYTE, /* of address space, to write a result with */
  NUMBERS_BYTES = 128,        /* holds a line of a few numbers */
  MEMBERSHIP_BYTES = 8192,    /* holds a path for each of the dozen controllers of version 1 */
};

static size_t lesser(size_t a, size_t b) { return a < b ? a : b; }

static size_t page_bytes(void) { return (size_t)sysconf(_SC_PAGESIZE); }

/* Reads a small file of the kernel's, or leaves `text` empty. It allocates nothing, because it is
 * also called when memory is short. */
static void read_small_file(const char *folder, const char *name, char *text, size_t size) {
  text[0] = '\0';
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX) return;
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return;
  ssize_t length = read(file, text, size - 1);
  if (length > 0) text[length] = '\0';
  close(file);
}

/* The positive number that `text` starts with. Slurm writes 0 for no limit, and control groups
 * write "max" or -1. */
static size_t parse_limit(const char *text) {
  if (!text || !isdigit((unsigned char)text[0])) return NO_LIMIT;
  unsigned long long number = strtoull(text, NULL, 10);
  return number > 0 && number < NO_LIMIT ? (size_t)number : NO_LIMIT;
}

static size_t limit_product(size_t a, size_t b) {
  size_t product;
  return __builtin_mul_overflow(a, b, &product) ? NO_LIMIT : product;
}

/* ---- Slurm, which by default neither pins a job to its cores nor confines its memory */

size_t slurm_cores(void) {
  size_t per_task = parse_limit(getenv("SLURM_CPUS_PER_TASK"));
  return per_task != NO_LIMIT ? per_task : parse_limit(getenv("SLURM_CPUS_ON_NODE"));
}

size_t slurm_memory(void) {
  size_t per_node = parse_limit(getenv("SLURM_MEM_PER_NODE"));
  size_t per_core = parse_limit(getenv("SLURM_MEM_PER_CPU"));
  size_t mebibytes = lesser(per_node, limit_product(per_core, slurm_cores()));
  return limit_product(mebibytes, MEBIBYTE);
}

/* ---- Control groups */

/* Reads one limit from the folder of one group. */
typedef size_t CgroupLimit(const char *folder);

static size_t read_limit(const char *folder, const char *name) {
  char text[NUMBERS_BYTES];
  read_small_file(folder, name, text, sizeof text);
  return parse_limit(text);
}

/* A group may run for `quota` microseconds in every `period`, which keeps this many cores busy. */
static size_t cores_for_quota(size_t quota, size_t period) {
  if (quota == NO_LIMIT || period == NO_LIMIT) return NO_LIMIT;
  return (quota - 1) / period + 1;
}

static size_t cores_version_1(const char *folder) {
  size_t quota = read_limit(folder, "cpu.cfs_quota_us");
  return cores_for_quota(quota, read_limit(folder, "cpu.cfs_period_us"));
}

static size_t cores_version_2(const char *folder) {
  char text[NUMBERS_BYTES]; /* QUOTA PERIOD */
  read_small_file(folder, "cpu.max", text, sizeof text);
  const char *space = strchr(text, ' ');
  return space ? cores_for_quota(parse_limit(text), parse_limit(space + 1)) : NO_LIMIT;
}

static size_t memory_version_1(const char *folder) {
  return read_limit(folder, "memory.limit_in_bytes");
}

static size_t memory_version_2(const char *folder) { return read_limit(folder, "memory.max"); }

/* The least limit of a group and of those above it. In a container, only the top may be visible. */
static size_t least_on_path(const char *root, const char *hierarchy, const char *group,
                            CgroupLimit *limit_of) {
  size_t least = NO_LIMIT;
  for (int length = (int)strlen(group); length >= 0; length--) {
    bool ends_a_name = group[length] == '/' || (!group[length] && length > 1);
    if (!ends_a_name) continue;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%.*s", root, hierarchy, length, group);
    least = lesser(least, limit_of(folder));
  }
  return least;
}

static bool list_has(char *commas, const char *wanted) {
  char *rest;
  for (char *item = strtok_r(commas, ",", &rest); item; item = strtok_r(NULL, ",", &rest))
    if (!strcmp(item, wanted)) return true;
  return false;
}

/* Each line of /proc/self/cgroup is NUMBER:CONTROLLERS:GROUP. Version 1 has a hierarchy for each
 * controller. Version 2 has one for all, whose line names none. A system may use both. */
static size_t cgroup_limit(const char *root, const char *controller, CgroupLimit *version_1,
                           CgroupLimit *version_2) {
  char lines[MEMBERSHIP_BYTES];
  read_small_file(root, "proc/self/cgroup", lines, sizeof lines);
  size_t least = NO_LIMIT;
  char *rest;
  for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
    char *first_colon = strchr(line, ':');
    char *second_colon = first_colon ? strchr(first_colon + 1, ':') : NULL;
    if (!second_colon) continue;
    *second_colon = '\0';
    char *controllers = first_colon + 1;
    const char *group = second_colon + 1;
    if (!controllers[0])
      least = lesser(least, least_on_path(root, ".", group, version_2));
    else if (list_has(controllers, controller))
      least = lesser(least, least_on_path(root, controller, group, version_1));
  }
  return least;
}

size_t cgroup_cores(const char *root) {
  return cgroup_limit(root, "cpu", cores_version_1, cores_version_2);
}

size_t cgroup_memory(const char *root) {
  return cgroup_limit(root, "memory", memory_version_1, memory_version_2);
}

/* ---- What is offered */

static size_t allowed_cores(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (!sched_getaffinity(0, sizeof allowed, &allowed)) return (size_t)CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (size_t)online : 1;
}

unsigned machine_cores(void) {
  size_t granted = lesser(slurm_cores(), cgroup_cores(""));
  return (unsigned)lesser(allowed_cores(), granted);
}

size_t machine_memory(void) {
  size_t physical = limit_product((size_t)sysconf(_SC_PHYS_PAGES), page_bytes());
  size_t granted = lesser(slurm_memory(), cgroup_memory(""));
  return lesser(physical, granted);
}

/* ---- What is taken */

/* In bytes, and 0 if the system does not say. */
typedef struct {
  size_t mapped;
  size_t resident;
} ProcessSize;

static ProcessSize process_size(void) {
#ifdef __APPLE__
  mach_task_basic_info_data_t task;
  mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
  if (task_info(mach_task_self(), MACH_TASK_BASIC_INFO, (task_info_t)&task, &count))
    return (ProcessSize){0};
  return (ProcessSize){.mapped = task.virtual_size, .resident = task.resident_size};
#else
  char pages[NUMBERS_BYTES]; /* MAPPED RESIDENT ... */
  read_small_file("/proc/self", "statm", pages, sizeof pages);
  char *rest;
  size_t mapped = strtoul(pages, &rest, 10);
  size_t resident = strtoul(rest, NULL, 10);
  return (ProcessSize){.mapped = mapped * page_bytes(), .resident = resident * page_bytes()};
#endif
}

size_t machine_resident(void) { return process_size().resident; }

/* CaDiCaL, nauty and GMP abort when an allocation fails. So an eighth of the limit is kept free for
 * them, and room to grow what is resident by half, as when a vector is enlarged. */
bool machine_address_space_has_room(size_t bytes) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) || limit.rlim_cur == RLIM_INFINITY) return true;
  ProcessSize size = process_size();
  size_t usable = (size_t)limit.rlim_cur / 8 * 7;
  size_t spoken_for = size.mapped + size.resident / 2 + SPARE_BYTES;
  return spoken_for <= usable && bytes <= usable - spoken_for;
}

void machine_use_large_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
  size_t offset = (uintptr_t)block % page_bytes();
  madvise((char *)block - offset, offset + bytes, MADV_HUGEPAGE);
#else
  (void)block;
  (void)bytes;
#endif
}
