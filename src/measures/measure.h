/* A measure narrows an interval and keeps a witness. A time limit, an interrupt, a claim that one
 * bound settles and a shard are then all the same case: an interval that is not yet a point. */
#ifndef DIMSAT_MEASURES_MEASURE_H
#define DIMSAT_MEASURES_MEASURE_H

#include "class/symmetry.h"
#include "measures/witness.h"

typedef DimsatAnalysis Analysis;
typedef DimsatValue Value;
typedef struct Measure Measure;

/* How much of the value matters: all values up to `floor` count alike, and so do all from `ceiling`
 * up. "Is it at least k?" is {k - 1, k}. */
typedef struct {
  int64_t floor, ceiling;
} Goal;
#define GOAL_EXACT ((Goal){-1, INT64_MAX})

typedef struct {
  const Measure *measure;
  Value lower, upper;
  Witness witness; /* allocated from the analysis */
  Word split_hash; /* with a shard: identifies the list of cubes, and is 0 until that is made */
} Result;

struct Measure {
  const char *name, *alias, *summary;
  bool shardable;
  /* Sets bounds that need no search, from [0, 0]. Quick, and works after the run has stopped. */
  void (*bound)(const Class *cls, Result *result);
  /* Narrows the result until it meets the goal. May be called again with another goal. */
  Status (*narrow)(Analysis *analysis, Goal goal, Result *result);
  /* Tests the witness against the class, from the definition. Quick, and ignores the run's limits.
   */
  bool (*check)(Arena *scratch, const Class *cls, const Result *result);
};

enum { MAX_MEASURES = 24 };
struct DimsatAnalysis {
  Run *run;
  const Class *cls;
  /* A shard's upper bound holds for its share only, so the class's is the largest over all the
   * shards. Its lower bound holds as it is. */
  DimsatShard shard;
  Arena arena;
  Result results[MAX_MEASURES]; /* in the order in which they were first asked for */
  Symmetry *symmetry[2];
  struct Shared *shared; /* work that several measures reuse; NULL until one needs it */
};

/* The table of measures, ended by NULL. */
extern const Measure *const MEASURES[];
/* By name or alias; an unknown name is refused with the nearest one. */
Status measure_find(Run *run, const char *name, const Measure **out);

/* Allocates nothing, so it is cheap enough for millions of small classes. */
Analysis analysis_open(Run *run, const Class *cls);
void analysis_close(Analysis *analysis);
/* What is known of the measure so far. */
Result *analysis_result(Analysis *analysis, const Measure *measure);
/* Narrows that result, and checks its witness, also when the run stops early. */
Status analysis_narrow(Analysis *analysis, const Measure *measure, Goal goal);
/* Symmetries of C alone, or of C and H: as many as are worth finding, so perhaps none. */
Status analysis_symmetry(Analysis *analysis, bool with_hypotheses, const Group **out);

static inline Value value_of(int64_t whole) { return (Value){whole, 1}; }
/* Negative, zero or positive. */
int value_compare(Value a, Value b);
bool result_exact(const Result *result);
bool result_meets(const Result *result, Goal goal);
/* Each keeps the better of the old and the new bound, and updates the progress line. Not for
 * several threads at once. */
void result_raise(Analysis *analysis, Result *result, Value lower);
void result_cap(Analysis *analysis, Result *result, Value upper);
/* Copies a sample into the result's witness, allocating it on first use. */
Status witness_keep(Analysis *analysis, Sample *part, Sample sample);

#endif
