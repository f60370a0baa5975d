/* Points, rows and samples in the user's names. Strings live as long as the report. */
#ifndef DIMSAT_COMMANDS_REPORT_NAMING_H
#define DIMSAT_COMMANDS_REPORT_NAMING_H

#include "class/class.h"
#include "commands/report/report.h"

/* Past this many points a row of digits is unreadable, so prose names the points instead. */
enum { WIDEST_SHOWN_ROW = 128 };

/* Its name, or else its number. */
const char *point_text(Report *report, const Class *cls, size_t point);
/* "a, c", or with `labels` "a=0, c=1". After `limit` points (or NONE) it ends in "...". */
const char *points_text(Report *report, const Class *cls, const Word *points, const Word *labels,
                        size_t limit);
/* Prints "  title: 0*1 (a=0, c=1)", with at most `limit` names. Returns whether it left any out. */
bool report_sample(Report *report, const Class *cls, const char *title, Sample sample,
                   size_t limit);

#endif
