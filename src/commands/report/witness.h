/* Witnesses in a report. They are made from the parts of a Witness and the measure's legend, so
 * nothing here knows a measure. One that does not fit in memory is left out, and report_hand_over
 * then says so. */
#ifndef DIMSAT_COMMANDS_REPORT_WITNESS_H
#define DIMSAT_COMMANDS_REPORT_WITNESS_H

#include "commands/report/naming.h"
#include "measures/measure.h"

/* An object with a key for each part that is there, or JSON null. */
json_t *witness_data(Report *report, const Class *cls, const Result *result);
/* Explains the witness, in indented lines. Long ones are cut, with a pointer to the JSON. */
void report_witness(Report *report, const Class *cls, const Result *result);
/* For a cell of a table: its sample, points or sequence. Empty if it has none of them. */
const char *witness_line(Report *report, const Class *cls, const Witness *witness);

static inline const char *teaching_sets_title(const WitnessLegend *legend, TeachingSets sets) {
  bool is_single = sets.count == 1 && legend->one_teaching_set;
  return is_single ? legend->one_teaching_set : legend->teaching_sets;
}

#endif
