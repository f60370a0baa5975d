/* Effort that `ask` and `show` spend around their searches. */
#ifndef DIMSAT_BASE_TUNING_QUESTIONS_H
#define DIMSAT_BASE_TUNING_QUESTIONS_H

/* A family is listed rather than encoded up to this many variables and labels, where listing takes
 * a few hundredths of a second. */
enum { MOST_LISTED_VARIABLES = 8, MOST_LISTED_LABELS = 1 << 23 };

/* Breaking symmetries only helps the solver, so finding them must not take long. */
#define FORMULA_SYMMETRY_SECONDS 2.0

/* Without a time limit, a summary should still not hang on counting the symmetries. */
#define SUMMARY_SYMMETRY_SECONDS 10.0

#endif
