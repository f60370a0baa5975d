/* The checker as one more object of the tests' support, so that they can call it thousands of
 * times without starting a process. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "check/claims.c"
#include "check/clashes.c"
#include "check/confirm.c"
#include "check/input.c"
#include "check/nogoods.c"
#include "check/rows.c"
#include "check/shattering.c"
#include "check/spheres.c"
#include "check/symmetries.c"
#include "check/teaching.c"
/* NOLINTEND(bugprone-suspicious-include) */
