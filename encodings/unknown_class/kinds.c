/* The kinds of an unknown class, and its plain counts other than that of the targets. A kind is a
 * quantity that is 1 or 0. Two theorems stand in for counting shattered sets and targets exactly:
 *
 *   - A class is ample exactly if each set that it shatters is the set of free points of a subcube
 *     within it (Bollobas and Radcliffe; Bandelt, Chepoi, Dress and Koolen).
 *   - No class has more targets than a maximum one of its VC dimension (Sauer, and Shelah). */
#include "encodings/unknown_class/quantity.h"

#include "base/subsets.h"

static QuantityRange range_of_kind(size_t points) {
  (void)points;
  return (QuantityRange){.least = 0, .most = 1};
}

/* ---- Weights */

static Literal has_weight_between(UnknownEncoder *encoder, size_t least, size_t most) {
  Gate rows = gate_open(encoder->cnf);
  for (Word row = 0; row < encoder->cls.rows; row++)
    if (least <= word_count(row) && word_count(row) <= most) gate_add(&rows, encoder->members[row]);
  return gate_any(&rows);
}

static Literal weight_at_least(UnknownEncoder *encoder, size_t bound) {
  return has_weight_between(encoder, bound, encoder->cls.points);
}

static Literal is_uniform(UnknownEncoder *encoder, size_t bound) {
  assert(bound == 1);
  Gate mixtures = gate_open(encoder->cnf);
  for (size_t weight = 0; weight < encoder->cls.points; weight++) {
    Literal has_this = has_weight_between(encoder, weight, weight);
    Literal has_more = weight_at_least(encoder, weight + 1);
    gate_add(&mixtures, gate_both(encoder->cnf, has_this, has_more));
  }
  return -gate_any(&mixtures);
}

const UnknownQuantity UNKNOWN_WEIGHT = {.range = range_of_point_counts,
                                        .at_least = weight_at_least,
                                        .has_proofs = true,
                                        .monotone = true};

const UnknownQuantity UNKNOWN_UNIFORM = {
    .range = range_of_kind, .at_least = is_uniform, .has_proofs = true};

/* ---- Closed under intersection */

static Literal is_intersection_closed(UnknownEncoder *encoder, size_t bound) {
  assert(bound == 1);
  const Literal *members = encoder->members;
  Gate failures = gate_open(encoder->cnf);
  for (Word row = 0; row < encoder->cls.rows && !encoder->cnf->status; row++)
    for (Word other = 0; other < row; other++) {
      if ((row & other) == other) continue;
      Gate failure = gate_open(encoder->cnf);
      gate_add(&failure, members[row]);
      gate_add(&failure, members[other]);
      gate_add(&failure, -members[row & other]);
      gate_add(&failures, gate_all(&failure));
    }
  return -gate_any(&failures);
}

const UnknownQuantity UNKNOWN_INTERSECTION_CLOSED = {.range = range_of_kind,
                                                     .at_least = is_intersection_closed,
                                                     .clauses = clauses_for_all_pairs,
                                                     .is_hard = true};

/* ---- Ample classes, and corners */

/* Whether every row of the subcube is a member. */
static Literal is_full(UnknownEncoder *encoder, Subcube subcube, size_t unused) {
  Word free_points = subcube_free_points(&encoder->cls, subcube);
  if (!free_points) return encoder->members[subcube.labels];
  size_t x = word_first(free_points);
  Literal zero = recursion_literal(encoder, is_full, subcube_half(subcube, x, false), unused);
  Literal one = recursion_literal(encoder, is_full, subcube_half(subcube, x, true), unused);
  return gate_both(encoder->cnf, zero, one);
}

static Literal is_ample(UnknownEncoder *encoder, size_t bound) {
  assert(bound == 1);
  SubcubeVariables *cls = &encoder->cls;
  Gate sets = gate_open(cls->cnf);
  for (Word set = 0; set < cls->rows && !cls->cnf->status; set++) {
    Gate ways = gate_open(cls->cnf);
    gate_add(&ways, -subcubes_shatter(cls, set));
    Subcube subcube = {.support = ~set & (cls->rows - 1)};
    do {
      gate_add(&ways, recursion_literal(encoder, is_full, subcube, 0));
    } while (subcube_next_labels(&subcube));
    gate_add(&sets, gate_any(&ways));
  }
  return gate_all(&sets);
}

const UnknownQuantity UNKNOWN_AMPLE = {.range = range_of_kind,
                                       .at_least = is_ample,
                                       .clauses = clauses_for_all_subcubes,
                                       .is_hard = true};

/* A member, which stays one when any set of points is flipped that each lead to a neighbour. */
static Literal is_corner(UnknownEncoder *encoder, Word row) {
  const Literal *members = encoder->members;
  Gate conditions = gate_open(encoder->cnf);
  gate_add(&conditions, members[row]);
  for (Word flips = 0; flips < encoder->cls.rows; flips++) {
    if (word_count(flips) < 2) continue;
    Gate ways = gate_open(encoder->cnf);
    gate_add(&ways, members[row ^ flips]);
    FOR_EACH_BIT (x, &flips, 1) gate_add(&ways, -members[row ^ word_bit(x)]);
    gate_add(&conditions, gate_any(&ways));
  }
  return gate_all(&conditions);
}

static Counter *corner_counter(UnknownEncoder *encoder) {
  if (encoder->corner_counter) return encoder->corner_counter;
  Cnf *cnf = encoder->cnf;
  Literal *corners = cnf_alloc(cnf, encoder->cls.rows, sizeof *corners);
  if (!corners) return NULL;
  for (Word row = 0; row < encoder->cls.rows && !cnf->status; row++)
    corners[row] = is_corner(encoder, row);
  encoder->corner_counter = counter_new(cnf, corners, encoder->cls.rows);
  return encoder->corner_counter;
}

static Literal corners_at_least(UnknownEncoder *encoder, size_t bound) {
  return counter_at_least(encoder->cnf, corner_counter(encoder), bound);
}

static Literal corners_at_most(UnknownEncoder *encoder, size_t bound) {
  return counter_at_most(encoder->cnf, corner_counter(encoder), bound);
}

static QuantityRange range_of_corners(size_t points) {
  return (QuantityRange){.least = 0, .most = word_bit(points)};
}

const UnknownQuantity UNKNOWN_CORNERS = {.range = range_of_corners,
                                         .at_least = corners_at_least,
                                         .at_most = corners_at_most,
                                         .clauses = clauses_for_all_pairs,
                                         .is_hard = true};

/* ---- Maximum classes */

/* The rows with at most so many ones: the targets of a maximum class of that VC dimension. */
static size_t maximum_targets(const UnknownEncoder *encoder, size_t vc) {
  size_t count = 0;
  for (Word row = 0; row < encoder->cls.rows; row++) count += word_count(row) <= vc;
  return count;
}

/* For some d, vc <= d with as many targets as that allows. */
static Literal is_maximum(UnknownEncoder *encoder, size_t bound) {
  assert(bound == 1);
  Gate dimensions = gate_open(encoder->cnf);
  for (size_t vc = 0; vc <= encoder->cls.points; vc++) {
    Literal within = quantity_at_most(encoder, &UNKNOWN_VC, vc);
    Literal enough = quantity_at_least(encoder, &UNKNOWN_TARGETS, maximum_targets(encoder, vc));
    gate_add(&dimensions, gate_both(encoder->cnf, within, enough));
  }
  return gate_any(&dimensions);
}

/* For some d, vc >= d with fewer targets than d allows. */
static Literal is_not_maximum(UnknownEncoder *encoder, size_t bound) {
  assert(bound == 0);
  Gate dimensions = gate_open(encoder->cnf);
  for (size_t vc = 1; vc <= encoder->cls.points; vc++) {
    Literal reached = quantity_at_least(encoder, &UNKNOWN_VC, vc);
    Literal too_few = quantity_at_most(encoder, &UNKNOWN_TARGETS, maximum_targets(encoder, vc) - 1);
    gate_add(&dimensions, gate_both(encoder->cnf, reached, too_few));
  }
  return gate_any(&dimensions);
}

const UnknownQuantity UNKNOWN_MAXIMUM = {.range = range_of_kind,
                                         .at_least = is_maximum,
                                         .at_most = is_not_maximum,
                                         .clauses = clauses_for_all_pairs,
                                         .is_hard = true};
