/* The teaching measures of an unknown class. A subcube with one member and not two is a teaching
 * set.
 *
 *   td_min >= k   no s of breadth k - 1 has one(s) and not two(s)
 *   xtd >= k      some row has two(s) for each of its subsamples s of breadth k - 1
 *   td >= k       some member has
 *   rtd >= k      a second class, within the first and not empty, has td_min >= k
 *   rtd <= k      rows have ranks, and each member has k points on which every other member that
 *                 agrees with it has a lower rank
 *
 * Why it is right. One breadth is enough, since a teaching set stays one when it grows. The ranks
 * are the rounds, from the last, of the plan that removes each round every concept with a teaching
 * set of at most k. That plan is as invariant as the class. So is the largest subclass with
 * td_min >= k, because such subclasses are closed under union.
 *
 * Size. rtd <= k takes C(N, k) * 2^(2N - k) clauses, and O(N) for each pair of rows. */
#include "encodings/unknown_class/quantity.h"

#include "base/subsets.h"
#include "encodings/symmetry.h"

static Literal has_teaching_set(SubcubeVariables *cls, size_t breadth) {
  Gate samples = gate_open(cls->cnf);
  Subcube subcube = subcube_first(cls, breadth);
  do {
    Literal one = subcube_has_one(cls, subcube);
    Literal two = subcube_has_two(cls, subcube);
    gate_add(&samples, gate_both(cls->cnf, one, -two));
  } while (subcube_next(cls, &subcube));
  return gate_any(&samples);
}

static Literal td_min_at_least(UnknownEncoder *encoder, size_t bound) {
  return -has_teaching_set(&encoder->cls, bound - 1);
}

const UnknownQuantity UNKNOWN_TD_MIN = {
    .range = range_of_point_counts, .at_least = td_min_at_least, .has_proofs = true};

static Literal some_row_is_unspecified(UnknownEncoder *encoder, size_t breadth, bool is_member) {
  SubcubeVariables *cls = &encoder->cls;
  Gate rows = gate_open(cls->cnf);
  for (Word row = 0; row < cls->rows && !cls->cnf->status; row++) {
    Gate conditions = gate_open(cls->cnf);
    if (is_member) gate_add(&conditions, encoder->members[row]);
    Subcube set = subcube_first(cls, breadth);
    do {
      Subcube subsample = {.support = set.support, .labels = row & set.support};
      gate_add(&conditions, subcube_has_two(cls, subsample));
    } while (subcube_next_support(cls, &set));
    gate_add(&rows, gate_all(&conditions));
  }
  return gate_any(&rows);
}

static Literal td_at_least(UnknownEncoder *encoder, size_t bound) {
  return some_row_is_unspecified(encoder, bound - 1, true);
}

static Literal xtd_at_least(UnknownEncoder *encoder, size_t bound) {
  return some_row_is_unspecified(encoder, bound - 1, false);
}

const UnknownQuantity UNKNOWN_TD = {.range = range_of_point_counts,
                                    .at_least = td_at_least,
                                    .clauses = clauses_for_all_pairs,
                                    .is_hard = true,
                                    .monotone = true};

const UnknownQuantity UNKNOWN_XTD = {.range = range_of_point_counts,
                                     .at_least = xtd_at_least,
                                     .clauses = clauses_for_all_pairs,
                                     .is_hard = true,
                                     .monotone = true};

/* ---- rtd */

static Literal rtd_at_least(UnknownEncoder *encoder, size_t bound) {
  Cnf *cnf = encoder->cnf;
  SubcubeVariables subclass = subcubes_open(cnf, encoder->cls.points, encoder->cls.invariance);
  for (Word row = 0; row < subclass.rows; row++) {
    Literal in_subclass = subcube_has_one(&subclass, subcube_of_row(&subclass, row));
    CLAUSE(cnf, -in_subclass, encoder->members[row]);
  }
  Literal not_empty = subcube_has_one(&subclass, WHOLE_CUBE);
  Literal is_teachable = has_teaching_set(&subclass, bound - 1);
  return gate_both(cnf, not_empty, -is_teachable);
}

/* Only one box has to hold, so all the upper bounds on rtd can share the ranks. */
struct RowRanks {
  Block bits;     /* by orbit of rows: its rank in binary, the most significant bit first */
  Literal *below; /* by pair of orbits: the first has the lower rank; 0 until it is made */
};

/* There are at most 2^N rounds, so a rank has N bits. */
static RowRanks *ranks_new(const SubcubeVariables *cls) {
  RowRanks *ranks = cnf_alloc(cls->cnf, 1, sizeof *ranks);
  if (!ranks) return NULL;
  ranks->bits = cnf_table(cls->cnf, cls->rows, cls->points, "the rank of an orbit of rows");
  ranks->below = cnf_alloc(cls->cnf, cls->rows * cls->rows, sizeof *ranks->below);
  return ranks;
}

static size_t orbit_of_row(const UnknownEncoder *encoder, Word row) {
  return (size_t)encoder->members[row] - 1;
}

static Literal ranks_below(UnknownEncoder *encoder, Word row, Word other_row) {
  const RowRanks *ranks = encoder->ranks;
  size_t orbit = orbit_of_row(encoder, row);
  size_t other_orbit = orbit_of_row(encoder, other_row);
  Literal *below = &ranks->below[orbit * encoder->cls.rows + other_orbit];
  if (*below) return *below;

  Literal rank[WORD_BITS], other_rank[WORD_BITS];
  size_t bits = ranks->bits.columns;
  for (size_t bit = 0; bit < bits; bit++) {
    rank[bit] = block_cell(ranks->bits, orbit, bit);
    other_rank[bit] = block_cell(ranks->bits, other_orbit, bit);
  }
  /* a < b exactly if 2a + 1 <= 2b. */
  rank[bits] = LITERAL_TRUE;
  other_rank[bits] = LITERAL_FALSE;
  *below = cnf_fresh(encoder->cnf);
  lex_at_most(encoder->cnf, *below, rank, other_rank, bits + 1);
  return *below;
}

/* A literal that says: every other member that agrees with the row on `support` ranks below it. */
static Literal teaches_in_its_round(UnknownEncoder *encoder, Word row, Word support) {
  Literal teaches = cnf_fresh(encoder->cnf);
  Word free_points = ~support & (encoder->cls.rows - 1);
  for (Word flips = 0; subset_next_within(&flips, free_points);) {
    Word rival = row ^ flips;
    Literal rival_is_below = ranks_below(encoder, rival, row);
    CLAUSE(encoder->cnf, -teaches, -encoder->members[rival], rival_is_below);
  }
  return teaches;
}

static void require_a_round(UnknownEncoder *encoder, Literal guard, Word row, size_t breadth) {
  Gate ways = gate_open(encoder->cnf);
  Subcube subcube = subcube_first(&encoder->cls, breadth);
  do {
    gate_add(&ways, teaches_in_its_round(encoder, row, subcube.support));
  } while (subcube_next_support(&encoder->cls, &subcube));
  Literal is_taught = gate_any(&ways);
  CLAUSE(encoder->cnf, -guard, -encoder->members[row], is_taught);
}

static Literal rtd_at_most(UnknownEncoder *encoder, size_t bound) {
  Cnf *cnf = encoder->cnf;
  Literal guard = cnf_fresh(cnf);
  if (!encoder->ranks) encoder->ranks = ranks_new(&encoder->cls);
  /* The orbits are numbered in the order of their least rows, each of which stands for its own. */
  size_t next_orbit = 0;
  for (Word row = 0; row < encoder->cls.rows && !cnf->status; row++) {
    if (orbit_of_row(encoder, row) != next_orbit) continue;
    require_a_round(encoder, guard, row, bound);
    next_orbit++;
  }
  Literal has_first_round = has_teaching_set(&encoder->cls, bound);
  CLAUSE(cnf, -guard, has_first_round); /* implied, but hard to derive from ranks */
  return guard;
}

/* The comparisons of ranks take up to about 8 clauses a bit, for each pair of rows. */
static double rtd_clauses(size_t points, bool upper, size_t bound) {
  (void)bound;
  double rows = (double)word_bit(points);
  return upper ? 8 * (double)points * rows * rows : 0;
}

const UnknownQuantity UNKNOWN_RTD = {.range = range_of_point_counts,
                                     .at_least = rtd_at_least,
                                     .at_most = rtd_at_most,
                                     .clauses = rtd_clauses,
                                     .upper_bound_is_hard = true,
                                     .monotone = true,
                                     .largest_of = &UNKNOWN_TD_MIN};
