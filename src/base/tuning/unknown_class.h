/* Tuning of the solver's search for an unknown class. */
#ifndef DIMSAT_BASE_TUNING_UNKNOWN_CLASS_H
#define DIMSAT_BASE_TUNING_UNKNOWN_CLASS_H

enum {
  /* Beyond this a hard formula is used only if asked for: it has 3^N subcubes or more. */
  UNKNOWN_HARD_MOST_POINTS = 9
};

#endif
