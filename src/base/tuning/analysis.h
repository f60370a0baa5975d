/* Effort that an analysis spends around the measures' own searches. */
#ifndef DIMSAT_BASE_TUNING_ANALYSIS_H
#define DIMSAT_BASE_TUNING_ANALYSIS_H

/* The search for symmetries gets a fixed time, and more for each label that it has to read. */
#define SYMMETRY_BASE_SECONDS 1.0
#define SYMMETRY_SECONDS_PER_LABEL 2e-7

/* Under a time limit, the measures' first turns take at most this part of it together. A search
 * that is cut off starts again, so that much of the time may be lost. */
#define FIRST_TURNS_SHARE 0.125

/* ---- This decides how shards split */

/* Below this many labels a search is over before its symmetries would be found. */
enum { FEWEST_LABELS_FOR_SYMMETRY = 200 };

#endif
