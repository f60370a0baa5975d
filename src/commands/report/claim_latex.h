/* A claim as mathematics in LaTeX, such as $\mathrm{rtd} \le \mathrm{vc}$. */
#ifndef DIMSAT_COMMANDS_REPORT_CLAIM_LATEX_H
#define DIMSAT_COMMANDS_REPORT_CLAIM_LATEX_H

#include "claims/claim.h"
#include "commands/report/report.h"

/* It needs no package, and lives as long as the report. */
const char *claim_latex(Report *report, const Claim *claim);

#endif
