/* The VC dimension: the size of a largest set of points on which the targets show every pattern.
 * That takes 2^k targets for k points, so vc <= floor(log2 K). The witness is the set. */
#include "encodings/listed/vc.h"
#include "encodings/unknown_class/quantity.h"
#include "measures/cnf.h"
#include "measures/laws/additive.h"
#include "measures/narrowing.h"
#include "measures/shattering/shattered.h"
#include "measures/shattering/vc_incidence.h"
#include "measures/shattering/vc_proof.h"
#include "measures/shattering/vc_search.h"
#include "measures/shattering/vc_sparse.h"

static Status search(Arena *scratch, Incumbent *incumbent) {
  bool is_sparse;
  TRY(incidence_pays(incumbent->analysis, &is_sparse));
  return is_sparse ? vc_sparse_search(scratch, incumbent) : vc_search(scratch, incumbent);
}

static Status find_shattered(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  Incumbent incumbent;
  Sample largest = {0}; /* only its points matter */
  incumbent_open(&incumbent, analysis, goal, result, &largest);
  Status status = search(scratch, &incumbent);
  if (largest.support) result->witness.points = largest.support;
  if (!status) incumbent_finish(&incumbent);
  return status;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_shattered, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  const Word *points = result->witness.points;
  if (!points) return result->lower.numerator == 0;
  size_t size = bits_count(points, cls->words);
  if ((int64_t)size != result->lower.numerator) return false;
  bool shattered;
  if (cls->sparse) return !lists_shatter(scratch, cls->sparse, points, &shattered) && shattered;
  uint32_t listed[SHATTERED_LIMIT];
  return !rows_shatter(scratch, &cls->targets, points, size, listed, &shattered) && shattered;
}

static Status decode_shattered(BoundFormula *formula, Model model, Result *result) {
  TRY(decode_sample_witness(formula, model, result));
  result->witness = (Witness){.points = result->witness.sample.support};
  return DIMSAT_OK;
}

static const MeasureCnf VC_CNF = {.encoding = encode_vc, .decode = decode_shattered};

const Measure VC = {
    .name = "vc",
    .known_as = "vcd vcdim",
    .summary = "VC dimension",
    .group = MEASURES_OF_SHATTERING,
    .cost = 5,
    .bound = bound_by_halving,
    .narrow = narrow,
    .product_law = adds_with_examples,
    .takes_sparse = true,
    .legend = {.points = "shattered"},
    .check = check,
    .cnf = &VC_CNF,
    .unknown_class = &UNKNOWN_VC,
    .prove_lower = prove_vc_lower,
    .prove_upper = prove_vc_upper,
};
