/* The VC dimension of an unknown class. Subsets of a shattered set are shattered, so one size of
 * sets is enough for each bound.
 *
 *   vc >= k   some set of k points has one(s) for every labelling s
 *   vc <= k   every set of k + 1 points has a labelling s with not one(s) */
#include "encodings/unknown_class/quantity.h"

static Literal at_least(UnknownEncoder *encoder, size_t bound) {
  Cnf *cnf = encoder->cnf;
  Literal guard = cnf_fresh(cnf);
  Alternatives sets = {.cnf = cnf, .open = guard};
  Subcube subcube = subcube_first(&encoder->cls, bound);
  do {
    Literal shattered = cnf_fresh(cnf);
    do {
      Literal one = subcube_has_one(&encoder->cls, subcube);
      CLAUSE(cnf, -shattered, one);
    } while (subcube_next_labels(&subcube));
    alternatives_add(&sets, shattered);
  } while (subcube_next_support(&encoder->cls, &subcube));
  alternatives_end(&sets);
  return guard;
}

static Literal at_most(UnknownEncoder *encoder, size_t bound) {
  Cnf *cnf = encoder->cnf;
  Literal guard = cnf_fresh(cnf);
  size_t labellings = word_bit(bound + 1);
  Literal *clause = cnf_alloc(cnf, 1 + labellings, sizeof *clause);
  if (!clause) return guard;
  Subcube subcube = subcube_first(&encoder->cls, bound + 1);
  do {
    size_t length = 0;
    clause[length++] = -guard;
    do {
      clause[length++] = -subcube_has_one(&encoder->cls, subcube);
    } while (subcube_next_labels(&subcube));
    cnf_clause(cnf, clause, length);
  } while (subcube_next_support(&encoder->cls, &subcube));
  return guard;
}

static size_t fewest_targets(size_t vc) { return word_bit(vc); }

const UnknownQuantity UNKNOWN_VC = {.range = range_of_point_counts,
                                    .at_least = at_least,
                                    .at_most = at_most,
                                    .monotone = true,
                                    .fewest_targets = fewest_targets};
