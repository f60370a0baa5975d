/* What the methods for nctd and pnctd share: the interval of limits that are still open. */
#ifndef DIMSAT_MEASURES_TEACHING_NCTD_INTERVAL_H
#define DIMSAT_MEASURES_TEACHING_NCTD_INTERVAL_H

#include "measures/teaching/clash.h"
#include "measures/teaching/teaching_sets.h"

typedef struct {
  Analysis *analysis;
  Result *result;
  Goal goal;
  const Rows *targets;
  TeacherKind teacher;
} NctdInterval;

/* The limits on the breadth that are still worth trying run from the first to before the second. */
static inline size_t first_limit(const NctdInterval *open) {
  return least_open(open->result, open->goal);
}
static inline size_t past_limits(const NctdInterval *open) {
  return most_open(open->result, open->goal);
}
static inline bool limits_remain(const NctdInterval *open) {
  return first_limit(open) < past_limits(open);
}

/* Keeps what a method has found out about a limit, unless better is known. */
static inline Status limit_record(const NctdInterval *open, size_t limit, Clashes clashes,
                                  const Rows *sets) {
  Result *result = open->result;
  if (clashes == CLASHES_CERTAIN)
    result_raise(open->analysis, result, value_of((int64_t)limit + 1));
  if (clashes != CLASHES_AVOIDED || (int64_t)limit > result->upper.numerator) return DIMSAT_OK;
  TRY(teaching_sets_keep_all(open->analysis, result, NULL, sets));
  result_cap(open->analysis, result, value_of((int64_t)limit));
  return DIMSAT_OK;
}

/* ---- nctd_turns.c. Both go on until no limit remains. */

Status nctd_take_turns(Arena *scratch, const NctdInterval *open);
Status nctd_by_sat(Arena *scratch, const NctdInterval *open);

#endif
