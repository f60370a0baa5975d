/* An "or" is as true as its truer side, except that two true sides both have to change, so their
 * margins add up. The other connectives follow by De Morgan's laws. */
#include "claims/margin.h"

#include <math.h>

/* Equal sides still have a verdict, so their margin must have a sign. */
static const double MARGIN_OF_EQUAL_SIDES = 0.5;

static Status comparison_margin(Evaluator *evaluator, const ClaimNode *node, double *out) {
  Status status = evaluator_compute(evaluator, node, NULL);
  if (stopped_early(status) || status == DIMSAT_BUG) return status;
  const Interval *difference = calculator_value(&evaluator->calculator, node);
  *out = NAN;
  if (status || !difference->known) return DIMSAT_OK;
  double distance = fabs(extended_to_double(&difference->lower)) + MARGIN_OF_EQUAL_SIDES;
  bool holds = calculator_verdict(&evaluator->calculator, node) == DIMSAT_VERDICT_TRUE;
  *out = holds ? distance : -distance;
  return DIMSAT_OK;
}

/* fmax passes over a side that is NaN. */
static double margin_of_or(double left, double right) {
  return left > 0 && right > 0 ? left + right : fmax(left, right);
}

static Status margin_of(Evaluator *evaluator, const ClaimNode *node, double *out) {
  if (op_is_comparison(node->op)) return comparison_margin(evaluator, node, out);
  double left = NAN;
  double right = NAN;
  TRY(margin_of(evaluator, node->left, &left));
  if (node->right) TRY(margin_of(evaluator, node->right, &right));
  switch (node->op) {
  case OP_NOT: *out = -left; break;
  case OP_AND: *out = -margin_of_or(-left, -right); break;
  case OP_OR: *out = margin_of_or(left, right); break;
  case OP_IFF: /* (left implies right) and (right implies left) */
    *out = -margin_of_or(-margin_of_or(-left, right), -margin_of_or(-right, left));
    break;
  default: *out = margin_of_or(-left, right); break;
  }
  return DIMSAT_OK;
}

Status claim_margin(Evaluator *evaluator, double *out) {
  return margin_of(evaluator, evaluator->claim->root, out);
}
