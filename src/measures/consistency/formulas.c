/* A plain formula has a clause against each small certificate, and a quantified one says "for all
 * small subsamples". */
#include "measures/consistency/formulas.h"

#include "encodings/listed/consistency.h"
#include "encodings/listed/small_certificates.h"
#include "measures/consistency/by_sat.h"
#include "measures/consistency/outside.h"

static Status forbid_small_certificates(BoundFormula *formula) {
  const Class *cls = formula->cls;
  /* With H everything there is no sample, so no certificate matters. */
  size_t breadth = class_h_is_everything(cls) ? 0 : formula->bound - 1;
  if (formula->prefix)
    return quantify_small_certificates(&formula->formula, breadth, formula->prefix);
  const SmallCertificates *certificates = formula->kept;
  if (!certificates)
    TRY(list_small_certificates(formula->arena, &cls->targets, breadth, &certificates));
  formula->kept = certificates;
  return ban_certificates(&formula->formula, certificates);
}

static Status decode_with_certificate(BoundFormula *formula, Model model, Result *result) {
  const Class *cls = formula->cls;
  Sample sample, certificate;
  HittingSolver *hitting;
  size_t breadth;
  TRY(bound_formula_sample(formula, model, 0, &sample));
  TRY(sample_new(formula->arena, cls->points, &certificate));
  TRY(hitting_new(formula->arena, cls->points, &hitting));
  TRY(find_narrowest_certificate(hitting, cls, sample, 0, certificate, &breadth));
  result->witness.sample = sample;
  /* A false model has no certificate, and then fails the witness's check. */
  if (breadth == NONE) return DIMSAT_OK;
  result->witness.certificate = certificate;
  result->lower = value_of((int64_t)breadth);
  return DIMSAT_OK;
}

const MeasureCnf CDIM_CNF = {.quantifiable = true,
                             .encoding = encode_labelling_outside,
                             .write_bound = forbid_small_certificates,
                             .decode = decode_with_certificate,
                             .lazy = &LAZY_LABELLING_OUTSIDE,
                             .splits = true,
                             .narrow_picks_engine = true};

const MeasureCnf SDIM_CNF = {.quantifiable = true,
                             .encoding = encode_sample_outside,
                             .write_bound = forbid_small_certificates,
                             .decode = decode_with_certificate,
                             .lazy = &LAZY_SAMPLE_OUTSIDE,
                             .narrow_picks_engine = true};
