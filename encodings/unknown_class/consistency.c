/* The consistency measures of an unknown class, with H = C. They are then nearly equal, but each is
 * written from its own definition, so that a hunt can test that.
 *
 *   sph >= k    some s of breadth >= k lacks one(s), and each of its flips has it
 *   sing >= k   some s of breadth >= k lacks one(s), and has it without any one of its examples
 *   sdim >= k   some s lacks one(s), and each of its subsamples of breadth k - 1 has it
 *   cdim >= k   the same with a total s
 *
 * A minimal sample outside C is its own narrowest certificate, which gives the line for sing. */
#include "encodings/unknown_class/quantity.h"

/* Whether the test holds of some sample of breadth `least` or more. */
static Literal some_sample(UnknownEncoder *encoder, size_t least, SubcubeRule *test, size_t bound) {
  SubcubeVariables *cls = &encoder->cls;
  Gate samples = gate_open(cls->cnf);
  for (size_t breadth = least; breadth <= cls->points; breadth++) {
    Subcube subcube = subcube_first(cls, breadth);
    do {
      gate_add(&samples, test(encoder, subcube, bound));
    } while (subcube_next(cls, &subcube));
  }
  return gate_any(&samples);
}

static Literal is_centre_of_sphere(UnknownEncoder *encoder, Subcube subcube, size_t bound) {
  (void)bound;
  return subcube_is_centre(&encoder->cls, subcube, false);
}

/* Whether C fits each subsample of this breadth, which is at most the sample's. */
static Literal subsamples_fit(UnknownEncoder *encoder, Subcube subcube, size_t breadth) {
  if (word_count(subcube.support) == breadth) return subcube_has_one(&encoder->cls, subcube);
  Gate parts = gate_open(encoder->cnf);
  FOR_EACH_BIT (x, &subcube.support, 1)
    gate_add(&parts, recursion_literal(encoder, subsamples_fit, subcube_free(subcube, x), breadth));
  return gate_all(&parts);
}

static Literal needs_certificate_of(UnknownEncoder *encoder, Subcube subcube, size_t breadth) {
  Literal fits = subcube_has_one(&encoder->cls, subcube);
  Literal has_no_narrower = recursion_literal(encoder, subsamples_fit, subcube, breadth - 1);
  return gate_both(encoder->cnf, -fits, has_no_narrower);
}

static Literal is_minimal_outside(UnknownEncoder *encoder, Subcube subcube, size_t bound) {
  (void)bound;
  return needs_certificate_of(encoder, subcube, word_count(subcube.support));
}

static Literal sph_at_least(UnknownEncoder *encoder, size_t bound) {
  return some_sample(encoder, bound, is_centre_of_sphere, bound);
}

static Literal sing_at_least(UnknownEncoder *encoder, size_t bound) {
  return some_sample(encoder, bound, is_minimal_outside, bound);
}

static Literal sdim_at_least(UnknownEncoder *encoder, size_t bound) {
  return some_sample(encoder, bound, needs_certificate_of, bound);
}

static Literal cdim_at_least(UnknownEncoder *encoder, size_t bound) {
  return some_sample(encoder, encoder->cls.points, needs_certificate_of, bound);
}

static QuantityRange range_from_one(size_t points) {
  return (QuantityRange){.least = 1, .most = points};
}

const UnknownQuantity UNKNOWN_SPH = {.range = range_of_point_counts,
                                     .at_least = sph_at_least,
                                     .clauses = clauses_for_all_subcubes,
                                     .is_hard = true,
                                     .has_proofs = true};

const UnknownQuantity UNKNOWN_SING = {.range = range_of_point_counts,
                                      .at_least = sing_at_least,
                                      .clauses = clauses_for_all_subcubes,
                                      .is_hard = true};

const UnknownQuantity UNKNOWN_SDIM = {.range = range_from_one,
                                      .at_least = sdim_at_least,
                                      .clauses = clauses_for_all_subcubes,
                                      .is_hard = true};

const UnknownQuantity UNKNOWN_CDIM = {.range = range_from_one,
                                      .at_least = cdim_at_least,
                                      .clauses = clauses_for_all_subcubes,
                                      .is_hard = true};
