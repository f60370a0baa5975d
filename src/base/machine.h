/* What the machine offers this process. */
#ifndef DIMSAT_BASE_MACHINE_H
#define DIMSAT_BASE_MACHINE_H

#include <stdbool.h>
#include <stddef.h>

unsigned machine_cores(void);
size_t machine_memory(void);
/* Whether `bytes` more would keep the process within `limit` and its address-space limit. */
bool machine_has_room(size_t bytes, size_t limit);
/* Asks for large pages under a large block, which saves page faults and address translations. */
void machine_use_large_pages(void *block, size_t bytes);

#endif
