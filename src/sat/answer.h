/* The output of another solver: the competition format, MiniSat's result file, or QDIMACS. */
#ifndef DIMSAT_SAT_ANSWER_H
#define DIMSAT_SAT_ANSWER_H

#include "sat/solver.h"

/* Sets values[v] for each variable v that the file assigns. "-" is standard input. */
Status answer_read(Run *run, const char *path, size_t variables, bool *values, Solved *solved);

#endif
