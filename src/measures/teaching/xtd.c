/* The extended teaching dimension: over all labellings of the domain, the greatest breadth of a
 * narrowest specifying set, which is a part of the labelling that at most one target fits.
 * The witness is such a labelling, with such a part. */
#include "measures/teaching/xtd.h"

#include "encodings/unknown_class/quantity.h"
#include "measures/narrowing.h"

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(xtd_search, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  (void)scratch;
  Sample labelling = result->witness.sample;
  Sample part = result->witness.certificate;
  if (!labelling.support) return result->lower.numerator == 0;
  if (sample_breadth(labelling, cls->words) != cls->points) return false;
  if (!sample_within(part, labelling, cls->words)) return false;
  if ((int64_t)sample_breadth(part, cls->words) != result->lower.numerator) return false;
  size_t fitting = 0;
  for (size_t c = 0; c < cls->targets.count; c++)
    fitting += sample_agrees(part, rows_at(&cls->targets, c), cls->words);
  return fitting <= 1;
}

static const Inequality XTD_INEQUALITIES[] = {
    {.lesser = &XTD, .greater = &LC_MQ}, {.lesser = &XTD, .greater = &STAR}, {0}};

const Measure XTD = {
    .name = "xtd",
    .summary = "extended teaching dimension",
    .group = MEASURES_OF_TEACHING,
    .cost = 60,
    .inequalities = XTD_INEQUALITIES,
    .bound = bound_by_examples,
    .narrow = narrow,
    .legend = {.sample = "labelling", .certificate = "narrowest part that at most one target fits"},
    .check = check,
    .unknown_class = &UNKNOWN_XTD,
    .prove_lower = prove_xtd_lower,
    .prove_upper = prove_xtd_upper,
};
