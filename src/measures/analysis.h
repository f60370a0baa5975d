/* An analysis is what is known of the measures of one class. It keeps each result, so that a later
 * goal or another measure starts from there, and it checks each witness before anyone sees it. */
#ifndef DIMSAT_MEASURES_ANALYSIS_H
#define DIMSAT_MEASURES_ANALYSIS_H

#include "class/symmetry.h"
#include "measures/table.h"

typedef struct NarrowCall NarrowCall;

struct DimsatAnalysis {
  Run *run;
  const Class *cls;
  /* A shard's upper bound holds for its share only, so the class's is the largest over all the
   * shards. Its lower bound holds as it is. */
  DimsatShard shard;
  bool assumes_inequalities; /* see analysis_borrow; false at first */
  Arena arena;
  SymmetryGroup *symmetry[2][2];    /* by whether it keeps H, and whether it has flips; or NULL */
  struct TargetCache *target_cache; /* see targets.h; NULL until a measure needs it */
  NarrowCall *call;                 /* the innermost that is under way (steps.h); or NULL */
  struct LawCache *law_cache;       /* see laws/laws.h; likewise */
  Analysis *dual;                   /* see dual.h; or NULL */
  size_t result_count;
  Result results[MEASURE_COUNT]; /* in the order in which they were asked for; it must come last */
};

/* Allocates nothing, so it is cheap enough for millions of small classes. */
Analysis analysis_open(Run *run, const Class *cls);
void analysis_close(Analysis *analysis);
/* What the measure's own searches have found so far. */
Result *analysis_result(Analysis *analysis, const Measure *measure);
/* Narrows that result, and checks its witness, also when the run stops early. */
Status analysis_narrow(Analysis *analysis, const Measure *measure, Goal goal);

/* The symmetries that keep a measure: as many as are worth finding, so perhaps none. */
Status analysis_symmetry(Analysis *analysis, const Measure *measure, const Group **out);
/* Those that keep C and so any measure that ignores H and flips. */
Status analysis_target_symmetry(Analysis *analysis, const Group **out);
/* The same as analysis_symmetry, sought afresh for `seconds`, as in symmetry_find. */
Status measure_symmetry(Arena *arena, const Class *cls, const Measure *measure, double seconds,
                        SymmetryGroup *out);

/* Each keeps the better of the old and the new bound, and updates the progress line. Not for
 * several threads at once. */
void result_raise(Analysis *analysis, Result *result, Value lower);
void result_cap(Analysis *analysis, Result *result, Value upper);
/* Copies a sample into a part of a witness, which it allocates on first use. */
Status witness_keep(Analysis *analysis, Sample *part, Sample sample);

#endif
