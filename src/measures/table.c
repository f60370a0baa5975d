#include "measures/table.h"

#pragma weak CDIM
#pragma weak SDIM
#pragma weak SPH
#pragma weak SING

const Measure *const MEASURES[] = {&CDIM, &SDIM, &SPH, &SING, NULL};
