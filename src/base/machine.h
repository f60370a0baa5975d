/* What the machine offers this process. */
#ifndef DIMSAT_BASE_MACHINE_H
#define DIMSAT_BASE_MACHINE_H

#include <stdbool.h>
#include <stddef.h>

unsigned machine_cores(void);
/* The physical memory, or less if a container or a scheduler has set a limit. */
size_t machine_memory(void);
/* The least "memory.max" from the folder of a control group up to `root`; SIZE_MAX for none. */
size_t machine_group_limit(const char *root, const char *group);
/* Whether `bytes` more would keep the process within `limit` and its address-space limit. */
bool machine_has_room(size_t bytes, size_t limit);
/* Asks for large pages under a large block, which saves page faults and address translations. */
void machine_use_large_pages(void *block, size_t bytes);

#endif
