/* How runs and chances appear in a report. */
#ifndef DIMSAT_COMMANDS_LEARN_REPORT_H
#define DIMSAT_COMMANDS_LEARN_REPORT_H

#include "commands/report/report.h"
#include "learn/chance.h"
#include "learn/teacher.h"

/* The transcript and the count, also of a run that has stopped early. */
Status tell_play(Report *report, const Play *play);
/* Puts the target and the weights into `object`, and describes them after `label`. */
Status tell_scenario(Report *report, json_t *object, const char *label, const Class *cls,
                     const Scenario *scenario);
/* Puts the answer to the horizon's question into `object`, as far as it is known. Only the
 * report's own object gets the table. */
Status tell_chances(Report *report, json_t *object, const Classroom *room, Horizon horizon,
                    const Chances *chances);

/* What the dimensions say about the learner's worst case. Each gets a moment, and is shown as an
 * interval if that is too short. */
Status tell_bounds(Report *report, const Strategy *strategy, const Teacher *teacher);
/* Theorem 16 for the learner `sorted`, and Theorem 17 if the scenarios include those of a sphere.
 */
Status tell_delta_bounds(Report *report, Classroom *room, mpq_srcptr goal, bool sorted,
                         bool sphere);

#endif
