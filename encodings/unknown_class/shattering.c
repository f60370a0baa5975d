/* The measures of an unknown class that ask for a pattern of samples that it fits. A part of such a
 * pattern is one too, so one size is enough for each bound.
 *
 *   vc >= k       some set of k points has one(s) for every labelling s
 *   star >= k     some s of breadth k has one(s), and so has each of its flips
 *   ladder >= k   some sequence of k points has one(s) for each s = 1..10..0 */
#include "encodings/unknown_class/quantity.h"

static Literal vc_at_least(UnknownEncoder *encoder, size_t bound) {
  SubcubeVariables *cls = &encoder->cls;
  Gate sets = gate_open(cls->cnf);
  Subcube subcube = subcube_first(cls, bound);
  do {
    gate_add(&sets, subcubes_shatter(cls, subcube.support));
  } while (subcube_next_support(cls, &subcube));
  return gate_any(&sets);
}

static size_t fewest_targets(size_t vc) { return word_bit(vc); }

const UnknownQuantity UNKNOWN_VC = {.range = range_of_point_counts,
                                    .at_least = vc_at_least,
                                    .has_proofs = true,
                                    .monotone = true,
                                    .fewest_targets = fewest_targets};

static Literal star_at_least(UnknownEncoder *encoder, size_t bound) {
  SubcubeVariables *cls = &encoder->cls;
  Gate centres = gate_open(cls->cnf);
  Subcube subcube = subcube_first(cls, bound);
  do {
    gate_add(&centres, subcube_is_centre(cls, subcube, true));
  } while (subcube_next(cls, &subcube));
  return gate_any(&centres);
}

const UnknownQuantity UNKNOWN_STAR = {.range = range_of_point_counts,
                                      .at_least = star_at_least,
                                      .clauses = clauses_for_all_subcubes,
                                      .is_hard = true,
                                      .has_proofs = true,
                                      .monotone = true};

/* Whether the class shows the pattern, and still does as its zeros turn to ones in some order. */
static Literal ladder_goes_on(UnknownEncoder *encoder, Subcube pattern, size_t points_left) {
  Literal is_shown = subcube_has_one(&encoder->cls, pattern);
  if (!points_left) return is_shown;
  Gate next_points = gate_open(encoder->cnf);
  Word zeros = pattern.support & ~pattern.labels;
  FOR_EACH_BIT (x, &zeros, 1) {
    Subcube next = subcube_flip(pattern, x);
    gate_add(&next_points, recursion_literal(encoder, ladder_goes_on, next, points_left - 1));
  }
  Literal has_next = gate_any(&next_points);
  return gate_both(encoder->cnf, is_shown, has_next);
}

static Literal ladder_at_least(UnknownEncoder *encoder, size_t bound) {
  Gate sets = gate_open(encoder->cnf);
  Subcube zeros = subcube_first(&encoder->cls, bound);
  do {
    gate_add(&sets, ladder_goes_on(encoder, zeros, bound));
  } while (subcube_next_support(&encoder->cls, &zeros));
  return gate_any(&sets);
}

const UnknownQuantity UNKNOWN_LADDER = {.range = range_of_point_counts,
                                        .at_least = ladder_at_least,
                                        .clauses = clauses_for_all_subcubes,
                                        .is_hard = true,
                                        .monotone = true};
