/* What the searches for a sample compression scheme share. class/decoder.h has the terms. */
#ifndef DIMSAT_MEASURES_COMPRESSION_SCHEME_H
#define DIMSAT_MEASURES_COMPRESSION_SCHEME_H

#include "base/pace.h"
#include "base/random.h"
#include "class/decoder.h"
#include "measures/analysis.h"

typedef struct {
  const Class *cls;
  SchemeKind kind;
  SampleTable samples; /* marks those that C fits */
} SchemeProblem;

typedef enum { SCHEME_UNKNOWN, SCHEME_FOUND, SCHEME_REFUTED } SchemeOutcome;

/* One try at a scheme. The decoder and the search's own memory come from `arena`. */
typedef struct {
  Arena *arena;
  size_t size;   /* the most points that a key may have */
  size_t effort; /* the work after which to give up, as a Pace counts it; or NONE */

  SchemeOutcome outcome;
  Decoder decoder; /* if found */
  Step solving;    /* by SAT: the size of the formula, and the calls */
} SchemeAttempt;

typedef VECTOR(SmallSample) SmallSamples;

/* ---- scheme.c */

/* A measure's switches, except that every scheme is proper if H is everything. */
SchemeKind scheme_kind(const Measure *measure, const Class *cls);
/* The most points on which a scheme is sought. */
size_t scheme_most_points(SchemeKind kind);
/* For a class with more: `status`, with a message that names the limit. */
Status scheme_refuse(Run *run, Status status, const Measure *measure, const Class *cls);
Status scheme_problem_open(Arena *arena, const Class *cls, SchemeKind kind, SchemeProblem *out);
/* Whether the decoder is a scheme of this kind, by trying it on every sample. */
bool scheme_is_valid(Arena *scratch, const Class *cls, SchemeKind kind, const Decoder *decoder);

/* ---- counting.c */

/* Every scheme has a key of `size` points or more, since C has too many patterns on `points`. */
typedef struct {
  size_t size;
  bool by_edges; /* or rather, too many pairs of patterns that differ on one point */
  Word *points;
} CountedBound;

/* The best over all sets of points. */
Status count_on_all_subdomains(Arena *arena, const SchemeProblem *problem, CountedBound *out);
/* For a class of any width: the best along a greedy chain of sets. Its member of
 * COMPRESSION_PART_POINTS points, or else its last, goes to `part`. */
Status count_on_chain(Arena *arena, const Class *cls, SchemeKind kind, CountedBound *out,
                      Word **part);

/* ---- learner.c */

/* The size that the scheme below never exceeds. Infinite for a proper one without labels. */
Value learner_bound(const Class *cls, SchemeKind kind);
/* A stable scheme whose keys are the mistakes of a learner. The bound must be finite. */
Status scheme_from_learner(Arena *arena, const SchemeProblem *problem, Decoder *out);

/* ---- by_sat.c */

/* `needed` may be NULL. After a refutation, it lists samples that have no scheme together. */
Status scheme_by_sat(const SchemeProblem *problem, SchemeAttempt *attempt, SmallSamples *needed);

/* ---- local_search.c */

/* Looks for a scheme that some subgroup of `symmetry` keeps. Not for stable ones. */
Status scheme_by_local_search(const SchemeProblem *problem, const Group *symmetry, Random *random,
                              SchemeAttempt *attempt);

/* ---- orders.c */

/* Looks for a stable scheme in which a sample gets the first hypothesis that fits, in some order.
 */
Status scheme_by_order(const SchemeProblem *problem, Random *random, SchemeAttempt *attempt);

/* ---- subgroup.c */

/* All the elements of a small subgroup that suits these keys, the identity first. */
Status choose_subgroup(Arena *arena, const Group *symmetry, const KeyNumbers *keys, Random *random,
                       Group *out);

/* ---- narrow.c and proof.c */

Status narrow_compression(Analysis *analysis, Goal goal, Result *result);
BoundProof prove_compression_lower, prove_compression_upper;

#endif
