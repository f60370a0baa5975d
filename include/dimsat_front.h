/* Whole commands, and what a command line needs besides. */
#ifndef DIMSAT_FRONT_H
#define DIMSAT_FRONT_H

#include "dimsat.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One of `count` fixed shares of a search. The index is from 0, and a count of 0 means it all. */
typedef struct {
  size_t index, count;
} DimsatShard;

/* The nearer to a misspelt word of `best` (which may be NULL) and `name`; NULL if neither is close.
 */
const char *dimsat_nearer(const char *typed, const char *best, const char *name);

#ifdef __cplusplus
}
#endif
#endif
