/* Effort in telling the kinds of class. */
#ifndef DIMSAT_BASE_TUNING_KINDS_H
#define DIMSAT_BASE_TUNING_KINDS_H

/* The targets from which the quick test for ample classes starts. Each costs two passes over the
 * class, so together they cost less than its one-inclusion graph. */
enum { AMPLE_PATH_STARTS = 8 };

/* Without a time limit, a summary gives each kind this long, which nearly all classes never need.
 */
#define SUMMARY_KIND_SECONDS 2.0

#endif
