/* What the machine offers this process, and how much of it the process has taken. */
#ifndef DIMSAT_BASE_MACHINE_H
#define DIMSAT_BASE_MACHINE_H

#include <stdbool.h>
#include <stddef.h>

/* The cores that the process may run on, or fewer if Slurm or a control group grants fewer. */
unsigned machine_cores(void);
/* The bytes of physical memory, or fewer if Slurm or a control group grants fewer. */
size_t machine_memory(void);

/* The bytes of the whole process that are in physical memory; 0 if the system does not say. */
size_t machine_resident(void);
/* Whether `bytes` more fit under the limit on address space (`ulimit -v`), with some to spare. */
bool machine_address_space_has_room(size_t bytes);

/* Asks for large pages under a large block, which saves page faults and address translations. */
void machine_use_large_pages(void *block, size_t bytes);

/* ---- Grants, which are apart so that tests can give them a made-up system. SIZE_MAX: no limit. */

/* From the variables that Slurm sets in a job. */
size_t slurm_cores(void);
size_t slurm_memory(void);

/* From Linux's control groups, of either version. `root` stands in front of /proc and /sys. */
size_t cgroup_cores(const char *root);
size_t cgroup_memory(const char *root);

#endif
