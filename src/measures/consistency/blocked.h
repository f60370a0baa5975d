/* Narrow certificates, for cdim and sdim. A sample that contains a certificate no wider than the
 * best value cannot beat it. So each one found is kept with its orbit, and an example that would
 * complete one is closed. They stay valid as the best value grows, and all threads share them. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_BLOCKED_H
#define DIMSAT_MEASURES_CONSISTENCY_BLOCKED_H

#include "measures/consistency/walker.h"

/* A certificate is a row of twice the words: the points labelled 0, then those labelled 1. */
typedef struct Blocked Blocked;
/* One thread's lists of those that the sample could still come to contain, level by level. */
typedef struct Watch Watch;

Status blocked_new(Arena *arena, const Class *cls, Blocked **out);
Status watch_new(Walker *walker, Blocked *blocked, Watch **out);

/* Brings the level's list up to date and closes examples. `alive` is false if the sample contains
 * a certificate. `first` says that the level has no list yet. */
Status watch_close(Watch *watch, const Level *level, bool first, bool *alive);
/* Sets `nearest` to some of the certificates that the sample is closest to completing. */
Status watch_nearest(Watch *watch, const Level *level, const ColumnMajor **nearest);
/* For a sample outside H: finds and blocks a certificate, raising the best value if it must. */
Status watch_refute(Watch *watch);

#endif
