/* The measures of an unknown class that are values of games. Every version space is a subcube, so
 * "the value at s is at least k" is a recursion over subcubes. s0 and s1 are the halves of s along
 * a free point x, and with k = 0 each line just says one(s).
 *
 *   ldim            for some x, both halves have k - 1
 *   eluder          for some x, both halves have a member, and one has k - 1
 *   lc_mq           two(s), and for each x a half has k - 1
 *   self_directed   two(s), and for each x that splits s, a half has k or both have k - 1
 *   lc_eq           one(s) if k = 1. Otherwise two(s), and for each member h of s, the half without
 *                   h has k - 1 for some x
 *   lc_eqmq         likewise, with the condition of lc_mq too
 *
 * A query that does not split s leaves a half with the value of s, so it changes no line. Nor does
 * a hypothesis outside s, since H is C and the teacher can repeat an example. */
#include "encodings/unknown_class/quantity.h"

#include "base/subsets.h"

typedef struct {
  Literal zero, one;
} HalfLiterals;

static Literal value_reaches(UnknownEncoder *encoder, SubcubeRule *game, Subcube subcube,
                             size_t bound) {
  if (!bound) return subcube_has_one(&encoder->cls, subcube);
  return recursion_literal(encoder, game, subcube, bound);
}

static HalfLiterals halves_reach(UnknownEncoder *encoder, SubcubeRule *game, Subcube subcube,
                                 size_t point, size_t bound) {
  HalfLiterals halves;
  halves.zero = value_reaches(encoder, game, subcube_half(subcube, point, false), bound);
  halves.one = value_reaches(encoder, game, subcube_half(subcube, point, true), bound);
  return halves;
}

static Literal both(UnknownEncoder *encoder, HalfLiterals halves) {
  return gate_both(encoder->cnf, halves.zero, halves.one);
}

static Literal either(UnknownEncoder *encoder, HalfLiterals halves) {
  return gate_either(encoder->cnf, halves.zero, halves.one);
}

static Literal ldim_reaches(UnknownEncoder *encoder, Subcube subcube, size_t bound) {
  Word free_points = subcube_free_points(&encoder->cls, subcube);
  Gate roots = gate_open(encoder->cnf);
  FOR_EACH_BIT (x, &free_points, 1)
    gate_add(&roots, both(encoder, halves_reach(encoder, ldim_reaches, subcube, x, bound - 1)));
  return gate_any(&roots);
}

static Literal eluder_reaches(UnknownEncoder *encoder, Subcube subcube, size_t bound) {
  Word free_points = subcube_free_points(&encoder->cls, subcube);
  Gate starts = gate_open(encoder->cnf);
  FOR_EACH_BIT (x, &free_points, 1) {
    Literal splits = both(encoder, halves_reach(encoder, eluder_reaches, subcube, x, 0));
    Literal goes_on = either(encoder, halves_reach(encoder, eluder_reaches, subcube, x, bound - 1));
    gate_add(&starts, gate_both(encoder->cnf, splits, goes_on));
  }
  return gate_any(&starts);
}

static Literal self_directed_reaches(UnknownEncoder *encoder, Subcube subcube, size_t bound) {
  SubcubeRule *game = self_directed_reaches;
  Word free_points = subcube_free_points(&encoder->cls, subcube);
  Gate conditions = gate_open(encoder->cnf);
  gate_add(&conditions, subcube_has_two(&encoder->cls, subcube));
  FOR_EACH_BIT (x, &free_points, 1) {
    Gate ways = gate_open(encoder->cnf);
    gate_add(&ways, -both(encoder, halves_reach(encoder, game, subcube, x, 0)));
    gate_add(&ways, either(encoder, halves_reach(encoder, game, subcube, x, bound)));
    gate_add(&ways, both(encoder, halves_reach(encoder, game, subcube, x, bound - 1)));
    gate_add(&conditions, gate_any(&ways));
  }
  return gate_all(&conditions);
}

/* ---- Queries */

/* Whether two targets are left, and each membership query has an answer that leaves k - 1. */
static Literal memberships_leave(UnknownEncoder *encoder, SubcubeRule *game, Subcube subcube,
                                 size_t bound) {
  Word free_points = subcube_free_points(&encoder->cls, subcube);
  Gate queries = gate_open(encoder->cnf);
  gate_add(&queries, subcube_has_two(&encoder->cls, subcube));
  FOR_EACH_BIT (x, &free_points, 1)
    gate_add(&queries, either(encoder, halves_reach(encoder, game, subcube, x, bound - 1)));
  return gate_all(&queries);
}

/* The same for equivalence queries. */
static Literal equivalences_leave(UnknownEncoder *encoder, SubcubeRule *game, Subcube subcube,
                                  size_t bound) {
  Word free_points = subcube_free_points(&encoder->cls, subcube);
  Gate queries = gate_open(encoder->cnf);
  gate_add(&queries, subcube_has_two(&encoder->cls, subcube));
  Word free_labels = 0;
  do {
    Word hypothesis = subcube.labels | free_labels;
    Gate answers = gate_open(encoder->cnf);
    gate_add(&answers, -encoder->members[hypothesis]);
    FOR_EACH_BIT (x, &free_points, 1) {
      Subcube left = subcube_half(subcube, x, !bit_get(&hypothesis, x));
      gate_add(&answers, value_reaches(encoder, game, left, bound - 1));
    }
    gate_add(&queries, gate_any(&answers));
  } while (subset_next_within(&free_labels, free_points));
  return gate_all(&queries);
}

static Literal lc_mq_reaches(UnknownEncoder *encoder, Subcube subcube, size_t bound) {
  return memberships_leave(encoder, lc_mq_reaches, subcube, bound);
}

static Literal lc_eq_reaches(UnknownEncoder *encoder, Subcube subcube, size_t bound) {
  if (bound == 1) return subcube_has_one(&encoder->cls, subcube);
  return equivalences_leave(encoder, lc_eq_reaches, subcube, bound);
}

static Literal lc_eqmq_reaches(UnknownEncoder *encoder, Subcube subcube, size_t bound) {
  if (bound == 1) return subcube_has_one(&encoder->cls, subcube);
  Literal memberships = memberships_leave(encoder, lc_eqmq_reaches, subcube, bound);
  Literal equivalences = equivalences_leave(encoder, lc_eqmq_reaches, subcube, bound);
  return gate_both(encoder->cnf, memberships, equivalences);
}

/* ---- The quantities */

static Literal ldim_at_least(UnknownEncoder *encoder, size_t bound) {
  return ldim_reaches(encoder, WHOLE_CUBE, bound);
}

static Literal eluder_at_least(UnknownEncoder *encoder, size_t bound) {
  return eluder_reaches(encoder, WHOLE_CUBE, bound);
}

static Literal self_directed_at_least(UnknownEncoder *encoder, size_t bound) {
  return self_directed_reaches(encoder, WHOLE_CUBE, bound);
}

static Literal lc_mq_at_least(UnknownEncoder *encoder, size_t bound) {
  return lc_mq_reaches(encoder, WHOLE_CUBE, bound);
}

static Literal lc_eq_at_least(UnknownEncoder *encoder, size_t bound) {
  return lc_eq_reaches(encoder, WHOLE_CUBE, bound);
}

static Literal lc_eqmq_at_least(UnknownEncoder *encoder, size_t bound) {
  return lc_eqmq_reaches(encoder, WHOLE_CUBE, bound);
}

/* Each counterexample labels a new point, and then comes the "yes". */
static QuantityRange range_with_a_yes(size_t points) {
  return (QuantityRange){.least = 1, .most = points + 1};
}

static double clauses_at_every_level(size_t points, bool upper, size_t bound) {
  return (double)(bound + 1) * clauses_for_all_subcubes(points, upper, bound);
}

const UnknownQuantity UNKNOWN_LDIM = {.range = range_of_point_counts,
                                      .at_least = ldim_at_least,
                                      .clauses = clauses_for_all_subcubes,
                                      .is_hard = true,
                                      .monotone = true};

const UnknownQuantity UNKNOWN_ELUDER = {.range = range_of_point_counts,
                                        .at_least = eluder_at_least,
                                        .clauses = clauses_for_all_subcubes,
                                        .is_hard = true,
                                        .monotone = true};

const UnknownQuantity UNKNOWN_SELF_DIRECTED = {.range = range_of_point_counts,
                                               .at_least = self_directed_at_least,
                                               .clauses = clauses_at_every_level,
                                               .is_hard = true,
                                               .monotone = true};

const UnknownQuantity UNKNOWN_LC_MQ = {.range = range_of_point_counts,
                                       .at_least = lc_mq_at_least,
                                       .clauses = clauses_for_all_subcubes,
                                       .is_hard = true,
                                       .monotone = true};

const UnknownQuantity UNKNOWN_LC_EQ = {.range = range_with_a_yes,
                                       .at_least = lc_eq_at_least,
                                       .clauses = clauses_for_all_pairs,
                                       .is_hard = true};

const UnknownQuantity UNKNOWN_LC_EQMQ = {.range = range_with_a_yes,
                                         .at_least = lc_eqmq_at_least,
                                         .clauses = clauses_for_all_pairs,
                                         .is_hard = true};
