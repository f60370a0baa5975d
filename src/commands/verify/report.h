/* The report of `verify`: each verdict, the sides of its comparisons, and the witnesses. */
#ifndef DIMSAT_COMMANDS_VERIFY_REPORT_H
#define DIMSAT_COMMANDS_VERIFY_REPORT_H

#include "commands/report/report.h"
#include "commands/verify/verifier.h"

void report_verdicts(Report *report, DimsatVerifier *verifier);

#endif
