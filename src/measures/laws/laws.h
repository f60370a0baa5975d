/* A *law* gives a measure of a product or a sum (class/decomposition.h) from what is known of its
 * parts. A measure opts in by naming its laws, and the analysis tries them before the measure's own
 * search. Each part has an analysis of its own, so it may decompose in turn, and what is found
 * there is kept for later goals and other measures. */
#ifndef DIMSAT_MEASURES_LAWS_LAWS_H
#define DIMSAT_MEASURES_LAWS_LAWS_H

#include "class/decomposition.h"
#include "measures/analysis.h"

struct AnalysedParts {
  Analysis *whole;
  Decomposition decomposition;
  Analysis *analyses; /* by part */
};

/* Narrows the result as far as the measure's laws take it, which is not at all if the class does
 * not decompose. */
Status laws_narrow(Analysis *analysis, Goal goal, Result *result);

/* ---- For the laws */

/* Makes an analysis for each part. They last as long as the whole one. */
Status parts_analyse(Analysis *whole, Decomposition decomposition, AnalysedParts **out);
/* Narrows a measure of one part, within the limits of the whole. */
Status part_narrow(AnalysedParts *parts, size_t part, const Measure *measure, Goal goal);

static inline const Result *part_result(AnalysedParts *parts, size_t part, const Measure *measure) {
  return analysis_result(&parts->analyses[part], measure);
}

/* Bounds on a sum of whole numbers. */
typedef struct {
  int64_t lower, upper;
} TotalBounds;

/* What one term has to meet for the total to meet the goal, unless other terms are narrowed too. */
Goal goal_for_term(Goal goal, TotalBounds total, const Result *term);

#endif
