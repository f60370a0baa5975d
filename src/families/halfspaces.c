/* Halfspaces on given points, in exact arithmetic and in any position.
 *
 * With v = (1, x) for the point x, a concept is the signs of <v, p> for a generic p: a region of
 * the arrangement of the hyperplanes <v, p> = 0. The k-th hyperplane splits as many regions of the
 * earlier ones as they make within it. So every region is reached from a generic p in the whole
 * space, or from a generic p within the k-th hyperplane, for each region of the earlier ones there,
 * by a small step to either side. That step decides the signs of the vectors parallel to the k-th.
 */
#include "families/counts.h"

/* The arrangement within the hyperplanes chosen so far. */
typedef struct {
  mpq_t *vectors; /* whole numbers, point by point; a vector is zero once its sign is decided */
  Word *undecided;
  Word *parallel; /* the points that the hyperplane chosen at this depth decides */
  Word *along;    /* those of them that are positive after a step to one side */
  Word *tried;    /* the points whose hyperplane has been chosen at this depth */
} Arrangement;

typedef struct {
  Listing *listing;
  size_t points, words;
  size_t rank;         /* the length of a vector */
  Arrangement *depths; /* rank + 1 of them */
  Word *row;
  Pace pace;
} HalfspaceWalk;

static mpz_ptr entry(const HalfspaceWalk *walk, size_t depth, size_t point, size_t axis) {
  return mpq_numref(walk->depths[depth].vectors[point * walk->rank + axis]);
}

/* The first axis on which the vector is not 0, or NONE. */
static size_t leading_axis(const HalfspaceWalk *walk, size_t depth, size_t point) {
  for (size_t axis = 0; axis < walk->rank; axis++)
    if (mpz_sgn(entry(walk, depth, point, axis))) return axis;
  return NONE;
}

/* The generic p is (1, e, e^2, ...) for a small e. The steps go through a Gray code. */
static Status add_regions(HalfspaceWalk *walk, size_t depth) {
  Word *row = walk->row;
  bits_clear(row, walk->words);
  FOR_EACH_BIT (x, walk->depths[depth].undecided, walk->words)
    bit_put(row, x, mpz_sgn(entry(walk, depth, x, leading_axis(walk, depth, x))) > 0);
  for (size_t outer = 0; outer < depth; outer++)
    for (size_t w = 0; w < walk->words; w++) row[w] |= walk->depths[outer].along[w];
  TRY(listing_queue(walk->listing, row));
  for (Word step = 1; step < word_bit(depth); step++) {
    const Word *flipped = walk->depths[word_first(step)].parallel;
    for (size_t w = 0; w < walk->words; w++) row[w] ^= flipped[w];
    TRY(listing_queue(walk->listing, row));
  }
  return DIMSAT_OK;
}

/* Where <v, p> = 0, <u, p> has the sign of <v[j] u - u[j] v, p> if v[j] > 0, and p[j] drops out. */
static void restrict_to_hyperplane(HalfspaceWalk *walk, size_t depth, size_t chosen) {
  Arrangement *outer = &walk->depths[depth];
  Word *undecided = walk->depths[depth + 1].undecided;
  size_t pivot = leading_axis(walk, depth, chosen);
  mpz_srcptr scale = entry(walk, depth, chosen, pivot);
  bits_clear(undecided, walk->words);
  bits_clear(outer->parallel, walk->words);
  bits_clear(outer->along, walk->words);
  FOR_EACH_BIT (x, outer->undecided, walk->words) {
    mpz_srcptr share = entry(walk, depth, x, pivot);
    for (size_t axis = 0; axis < walk->rank; axis++) {
      mpz_ptr result = entry(walk, depth + 1, x, axis);
      mpz_mul(result, scale, entry(walk, depth, x, axis));
      mpz_submul(result, share, entry(walk, depth, chosen, axis));
      if (mpz_sgn(scale) < 0) mpz_neg(result, result);
    }
    bool is_parallel = leading_axis(walk, depth + 1, x) == NONE;
    bit_set(is_parallel ? outer->parallel : undecided, x);
    if (is_parallel && mpz_sgn(share) > 0) bit_set(outer->along, x);
  }
}

/* Reaches every region that the hyperplanes of the points before `end` make at this depth. */
static Status walk_regions(HalfspaceWalk *walk, size_t depth, size_t end) {
  Arrangement *arrangement = &walk->depths[depth];
  TRY(add_regions(walk, depth));
  bits_clear(arrangement->tried, walk->words);
  for (size_t x = 0; x < end; x++) {
    if (!bit_get(arrangement->undecided, x) || bit_get(arrangement->tried, x)) continue;
    assert(depth < walk->rank);
    size_t work = walk->points * walk->rank * WORK_PER_LOOKUP;
    TRY(pace_spend(&walk->pace, walk->listing->arena->run, work));
    restrict_to_hyperplane(walk, depth, x);
    for (size_t w = 0; w < walk->words; w++) arrangement->tried[w] |= arrangement->parallel[w];
    TRY(walk_regions(walk, depth + 1, x));
  }
  return DIMSAT_OK;
}

static Status open_arrangement(Arena *scratch, const HalfspaceWalk *walk, Arrangement *out) {
  Fractions *vectors = fractions_new(scratch, walk->points * walk->rank);
  if (!vectors) return DIMSAT_NO_MEMORY;
  *out = (Arrangement){.vectors = vectors->at,
                       .undecided = NEW(scratch, Word, walk->words),
                       .parallel = NEW(scratch, Word, walk->words),
                       .along = NEW(scratch, Word, walk->words),
                       .tried = NEW(scratch, Word, walk->words)};
  return scratch->exhausted ? DIMSAT_NO_MEMORY : DIMSAT_OK;
}

/* (1, x) times the least common denominator of x. */
static void set_vector(HalfspaceWalk *walk, const Fractions *coordinates, size_t point) {
  size_t dimension = walk->rank - 1;
  mpq_t *x = coordinates->at + point * dimension;
  mpz_ptr common = entry(walk, 0, point, 0);
  mpz_set_ui(common, 1);
  for (size_t axis = 0; axis < dimension; axis++) mpz_lcm(common, common, mpq_denref(x[axis]));
  for (size_t axis = 0; axis < dimension; axis++) {
    mpz_ptr whole = entry(walk, 0, point, axis + 1);
    mpz_divexact(whole, common, mpq_denref(x[axis]));
    mpz_mul(whole, whole, mpq_numref(x[axis]));
  }
}

static Status list_halfspaces(Arena *scratch, const Request *request, Listing *listing) {
  HalfspaceWalk walk = {.listing = listing,
                        .points = request->points,
                        .words = words_for(request->points),
                        .rank = request->parameters->dimension + 1};
  walk.depths = NEW(scratch, Arrangement, walk.rank + 1);
  walk.row = NEW(scratch, Word, walk.words);
  if (!walk.depths || !walk.row) return DIMSAT_NO_MEMORY;
  for (size_t depth = 0; depth <= walk.rank; depth++)
    TRY(open_arrangement(scratch, &walk, &walk.depths[depth]));
  for (size_t x = 0; x < walk.points; x++) set_vector(&walk, request->parameters->coordinates, x);
  bits_fill(walk.depths[0].undecided, walk.points);
  return walk_regions(&walk, 0, walk.points);
}

/* Cover's count, which points in general position attain. */
static Census census_halfspaces(const Request *request) {
  double others = (double)request->points - 1;
  return (Census){.least = 2, .most = 2 * binomial_sum(others, request->parameters->dimension)};
}

const Family family_halfspaces = {
    .name = "halfspaces",
    .summary = "the sides of hyperplanes, on points with rational coordinates",
    .shape = SHAPE_LINE,
    .needs = PARAMETER_COORDINATES,
    .census = census_halfspaces,
    .list = list_halfspaces,
};
