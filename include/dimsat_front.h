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

/* The values from `first` to `last`, for a parameter that varies. */
typedef struct {
  bool varies;
  long first, last;
} DimsatRange;

/* All zeros are the defaults. */
typedef struct {
  const char *measures; /* names joined by commas, or "all"; NULL: cdim, sdim and sph */
  DimsatRange n, m, M;  /* if any varies, the result is a table, and the time limit is per cell */
  DimsatShard shard;
  const char *proof; /* the path of a proof file to write */
} DimsatComputation;

/* In the calls below, a run that stops early still gives a report, and any other failure none. */

/* Computes measures with their witnesses. `description` is NULL if reading it stopped early, and
 * is left with the last `n` of a table. A table with a cell past the limits is DIMSAT_NO_MEMORY.
 * A shard that stops before its class is listed gives no report. */
DimsatStatus dimsat_compute(DimsatRun *run, DimsatDescription *description,
                            const DimsatComputation *computation, DimsatReport **out);

/* Joins the JSON files of shards. Missing or unfinished shards give bounds, and DIMSAT_TIMEOUT.
 * Sets `refuted` if a hunt found a counterexample. */
DimsatStatus dimsat_merge(DimsatRun *run, const char *const *paths, size_t count, bool *refuted,
                          DimsatReport **out);

/* Counts, the majority concept, the number of symmetries and whether C is projection-closed. */
DimsatStatus dimsat_summary(DimsatRun *run, const DimsatClass *cls, DimsatReport **out);

typedef enum { DIMSAT_ROWS, DIMSAT_YAML } DimsatClassFormat;

/* Writes the targets as a matrix file, or the class as a class file. As with dimsat_draw, checking
 * the stream for errors is left to the caller. */
DimsatStatus dimsat_class_write(DimsatRun *run, const DimsatClass *cls, DimsatClassFormat format,
                                FILE *stream);
/* Draws the class as SVG, with the witness of `measure` highlighted unless that is NULL. A run
 * that stops early may still have drawn it, with bounds; `drawn` tells. */
DimsatStatus dimsat_draw(DimsatRun *run, const DimsatClass *cls, const char *measure, FILE *stream,
                         bool *drawn);

/* The nearer to a misspelt word of `best` (which may be NULL) and `name`; NULL if neither is close.
 */
const char *dimsat_nearer(const char *typed, const char *best, const char *name);

#ifdef __cplusplus
}
#endif
#endif
