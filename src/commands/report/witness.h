/* What the writers of results and witnesses share. */
#ifndef DIMSAT_COMMANDS_REPORT_WITNESS_H
#define DIMSAT_COMMANDS_REPORT_WITNESS_H

#include "commands/report/result.h"

/* "a, c", or with `labels` "a=0, c=1". After `limit` points (or NONE) it ends in "...". */
const char *points_text(Report *report, const Class *cls, const Word *points, const Word *labels,
                        size_t limit);

#endif
