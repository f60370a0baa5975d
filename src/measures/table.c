#include "measures/table.h"

const Measure *const MEASURES[] = {NULL};
