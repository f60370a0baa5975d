/* The groups of a hunt: read from a file, and listed in its report. */
#ifndef DIMSAT_COMMANDS_HUNT_GROUPS_H
#define DIMSAT_COMMANDS_HUNT_GROUPS_H

#include "commands/report/report.h"
#include "hunt/groups.h"

/* A group is a line of maps with ";" between them, and each map lists the images of all its points.
 * Takes those on `points` points, or all if that is 0. */
Status groups_read(Arena *arena, const char *path, size_t points, HuntGroups *out);

/* The whole report of a hunt under groups. It takes over the counterexample's data. */
void report_groups(Report *report, const HuntProblem *problem, const HuntGroups *groups,
                   const HuntOutcome *outcome, json_t *counterexample);

#endif
