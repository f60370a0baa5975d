/* Effort spent on finding and using the structure of a class: products, sums and narrow diagrams.
 */
#ifndef DIMSAT_BASE_TUNING_STRUCTURE_H
#define DIMSAT_BASE_TUNING_STRUCTURE_H

/* ---- These decide how shards split */

/* The most word operations for ordering the points: about a second. */
#define ORDER_MOST_WORK 2e9

#endif
