/* Tuning constants of the readers. None changes what a file means. */
#ifndef DIMSAT_BASE_TUNING_INPUT_H
#define DIMSAT_BASE_TUNING_INPUT_H

enum {
  /* Bytes read from a file at once: few system calls, and still within the second-level cache. */
  SOURCE_CHUNK_BYTES = 1 << 16,
  /* A pool's blocks double between these sizes, so a few names take little room, and many take few
   * allocations. */
  TEXT_POOL_FIRST_BLOCK = 256,
  TEXT_POOL_LARGEST_BLOCK = 1 << 16,
  /* Points numbered below this are found in an array, not by hashing. It covers the public graphs
   * of tens of millions of vertices, and the array takes at most 256 MB. */
  DIRECTLY_INDEXED_NUMBERS = 1 << 26,
  /* The work of handling one name or line, for pace_spend. */
  WORK_PER_NAME = 32,
};

#endif
