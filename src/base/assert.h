/* Invariants. `assert` is always on, because a wrong value is worse than no value, so it is for
 * checks that cost nothing noticeable. ASSERT_HOT is for inner loops and costly checks: it runs
 * only where DIMSAT_ASSERT_HOT is defined, as in the builds that the tests make with sanitizers. */
#ifndef DIMSAT_BASE_ASSERT_H
#define DIMSAT_BASE_ASSERT_H

#include <assert.h>

#ifdef DIMSAT_ASSERT_HOT
#define ASSERT_HOT(condition) assert(condition)
#else
#define ASSERT_HOT(condition) ((void)sizeof(!(condition)))
#endif

#endif
