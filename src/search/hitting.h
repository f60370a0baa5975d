/* The hitting-set solver. Certificates, teaching sets and specifying sets all come down to it.
 * Sets may be added between calls. One solver serves many problems, on one thread. */
#ifndef DIMSAT_SEARCH_HITTING_H
#define DIMSAT_SEARCH_HITTING_H

#include "class/sample.h"

typedef struct Hitter Hitter;

/* For sets of points below `points`. Lives as long as the arena, and stops with its run. */
Status hitter_new(Arena *arena, size_t points, Hitter **out);
void hitter_clear(Hitter *hitter);
Status hitter_add(Hitter *hitter, const Word *set);
/* Adds, for each row but the one with index `except` (or NONE), the points where it disagrees with
 * the sample. */
Status hitter_add_disagreements(Hitter *hitter, const Rows *rows, Sample sample, size_t except);

/* Looks for at most `limit` points that meet every set. `chosen` changes only if they are found. */
Status hitter_within(Hitter *hitter, size_t limit, Word *chosen, bool *found);
/* A smallest hitting set, except that any of at most `enough` points will do. `size` is its size,
 * or NONE if a set is empty. When the run stops early they hold the best so far, or NONE. */
Status hitter_smallest(Hitter *hitter, size_t enough, Word *chosen, size_t *size);

#endif
