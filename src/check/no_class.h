/* The claim that no class on so many points meets some bounds. */
#ifndef DIMSAT_CHECK_NO_CLASS_H
#define DIMSAT_CHECK_NO_CLASS_H

#include "check.h"

/* Returns the statement that it has checked, in words. */
const char *check_no_class(Checker *checker);

#endif
