/* The star number (Hanneke and Yang): the greatest breadth of a sample that C fits, and still fits
 * after any one flip. The witness is that sample, the star's centre. Each flip needs a target of
 * its own, so star <= min(n, K - 1). Any labelling of a shattered set will do, so vc <= star. */
#include "encodings/listed/star.h"
#include "class/centre.h"
#include "encodings/unknown_class/quantity.h"
#include "measures/cnf.h"
#include "measures/laws/additive.h"
#include "measures/narrowing.h"
#include "measures/shattering/star_bounds.h"
#include "measures/shattering/star_proof.h"
#include "measures/shattering/star_search.h"

static Status bound_and_search(Arena *scratch, Incumbent *incumbent) {
  TRY(star_offer_greedy(scratch, incumbent));
  if (!incumbent_reached(incumbent)) TRY(star_cap_by_colouring(scratch, incumbent));
  if (!incumbent_reached(incumbent)) TRY(star_search(scratch, incumbent));
  return DIMSAT_OK;
}

static Status find_star(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  Incumbent incumbent;
  incumbent_open(&incumbent, analysis, goal, result, &result->witness.sample);
  TRY(bound_and_search(scratch, &incumbent));
  incumbent_finish(&incumbent);
  return DIMSAT_OK;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_star, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  (void)scratch;
  Sample centre = result->witness.sample;
  if (!centre.support) return result->lower.numerator == 0;
  if ((int64_t)sample_breadth(centre, cls->words) != result->lower.numerator) return false;
  if (rows_fit(&cls->targets, centre) == NONE) return false;
  return rows_unfit_flip(&cls->targets, centre) == NONE;
}

static const MeasureCnf STAR_CNF = {
    .encoding = encode_star, .decode = decode_sample_witness, .splits = true};

static const Inequality STAR_INEQUALITIES[] = {{.lesser = &VC, .greater = &STAR}, {0}};

const Measure STAR = {
    .name = "star",
    .summary = "star number",
    .group = MEASURES_OF_SHATTERING,
    .cost = 25,
    .inequalities = STAR_INEQUALITIES,
    .bound = bound_by_examples,
    .narrow = narrow,
    .product_law = adds_with_examples,
    .legend = {.sample = "centre", .sample_is_centre = true},
    .check = check,
    .cnf = &STAR_CNF,
    .unknown_class = &UNKNOWN_STAR,
    .prove_lower = prove_star_lower,
    .prove_upper = prove_star_upper,
};
