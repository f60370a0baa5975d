/* Standard error and signals, of which a process has one set. */
#ifndef DIMSAT_CLI_TERMINAL_H
#define DIMSAT_CLI_TERMINAL_H

#include "dimsat.h"

/* Fills in the callbacks that write notes and the progress line. */
void terminal_open(DimsatSettings *settings, bool quiet);
/* Takes the progress line away, for good if `finally`. */
void terminal_clear(bool finally);
/* Makes Ctrl-C stop this run, or none if it is NULL, and a closed pipe a failed write. Ctrl-C and
 * --time also end any wait for input or output. */
void terminal_catch_signals(DimsatRun *run);
/* Lets a slow reader have all that follows, even after a stop. A further Ctrl-C ends that too. */
void terminal_allow_waiting(void);

#endif
