#include "measures/table.h"

const Measure *const MEASURES[] = {&CDIM, &SDIM, &SPH,   &SING,  &TD,      &TD_MIN,
                                   &XTD,  &AFP,  &LC_EQ, &LC_MQ, &LC_EQMQ, &VC,
                                   &LDIM, &STAR, &RTD,   &NCTD,  NULL};
