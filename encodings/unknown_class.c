/* Is there a class on N points within one of some boxes of bounds on vc, td_min, rtd and targets?
 *
 * Variables. A sample is a subcube of the 2^N rows. one(s) says that the subcube has a member, and
 * two(s) that it has two. For a total sample, one(s) is "this row is a member" and two(s) is false.
 * Samples that the invariance maps onto each other share their variables.
 *
 * Clauses. With s0 and s1 the halves of s along its first free point,
 *   one(s) <-> one(s0) or one(s1)          two(s) <-> two(s0) or two(s1) or one(s0) and one(s1).
 * Each bound has a literal that enforces it, and each box a literal that enforces its bounds.
 *   vc <= k       every set of k + 1 points has a labelling s with not one(s)
 *   vc >= k       some set of k points has one(s) for every labelling s
 *   td_min >= k   one(s) -> two(s) for every s of breadth k - 1
 *   td_min <= k   one(s) and not two(s) for some s of breadth k
 *   rtd >= k      a second class, within the first and not empty, has td_min >= k
 *   rtd <= k      rows have ranks, and each member has k points on which every other member that
 *                 agrees with it has a lower rank
 *   targets       a counter over the rows
 *
 * Why it is right. One breadth is enough for td_min, since a teaching set stays one when it grows.
 * The ranks are the rounds of the plan that removes, each round, every concept with a teaching set
 * of at most k. That plan is as invariant as the class. So is the largest subclass with td_min >=
 * k, because such subclasses are closed under union. Every quantity is unchanged by permuting
 * points and flipping labels, so lex-leader clauses for those maps leave one class of each orbit.
 *
 * Size. Subcubes are made only as they are needed: about 2^(N + k + 1) for breadth k, with nine
 * clauses each. rtd <= k adds C(N, k) * 2^(2N - k) clauses, and N for each pair of rows. */
#include "encodings/unknown_class.h"

#include "encodings/cardinality.h"
#include "encodings/symmetry.h"
#include <math.h>

enum { LEX_POSITIONS = 32 };
static const double MOST_CLAUSES = 3e7;

typedef struct {
  Word support, labels;
} Cube;

/* One class. Both tables are by cube_index, and hold 0 where no variable has been made yet. */
typedef struct {
  Literal *one, *two;
} Layer;

/* Binary ranks, with the most significant bit first, and a literal for each pair of them that is
 * compared. One box is enough, so all the bounds on rtd can share them. */
typedef struct {
  Block ranks;
  Literal *lower;
} Order;

typedef struct {
  Cnf *cnf;
  const Group *invariance;
  size_t points, rows, cubes;
  Layer layer;
  Literal *members; /* by row */
  Literal bounds[UNKNOWN_TARGETS][2][UNKNOWN_MAX_POINTS + 1];
  Counter *counter;
  Order order;
  VECTOR(Cube) pending;
} Encoder;

static const Word END = ~(Word)0;

/* The least set of `breadth` points that is at least `from`; END also after a failure. */
static Word support_from(const Encoder *encoder, size_t breadth, Word from) {
  while (from < encoder->rows && word_count(from) != breadth) from++;
  return from < encoder->rows && !encoder->cnf->status ? from : END;
}

static Word next_subset(Word part, Word whole) {
  return part == whole ? END : (part - whole) & whole;
}

static size_t cube_index(const Encoder *encoder, Cube cube) {
  size_t index = 0;
  for (size_t x = 0; x < encoder->points; x++)
    index = 3 * index + (cube.support >> x & 1) + (cube.labels >> x & 1);
  return index;
}

static Cube row_cube(const Encoder *encoder, Word row) { return (Cube){encoder->rows - 1, row}; }

static Cube cube_image(const Encoder *encoder, const Example *map, Cube cube) {
  Cube image;
  permute_sample(map, (Sample){&cube.support, &cube.labels}, encoder->points,
                 (Sample){&image.support, &image.labels});
  return image;
}

/* Gives the literal to the cube and its whole orbit. */
static Literal share_variable(Encoder *encoder, Literal *table, Cube cube, Literal literal) {
  Cnf *cnf = encoder->cnf;
  table[cube_index(encoder, cube)] = literal;
  for (;; cube = encoder->pending.at[--encoder->pending.count]) {
    for (size_t g = 0; g < encoder->invariance->count && !cnf->status; g++) {
      Cube image = cube_image(encoder, group_at(encoder->invariance, g), cube);
      Literal *slot = &table[cube_index(encoder, image)];
      if (!*slot) cnf->status = PUSH(cnf->arena, encoder->pending, image);
      *slot = literal;
    }
    if (!encoder->pending.count) return literal;
  }
}

static Cube half(Cube cube, bool label) {
  Word point = ~cube.support & (cube.support + 1);
  return (Cube){cube.support | point, cube.labels | (label ? point : 0)};
}

static Literal has_one(Encoder *encoder, Layer layer, Cube cube) {
  Cnf *cnf = encoder->cnf;
  Literal known = cnf->status ? LITERAL_TRUE : layer.one[cube_index(encoder, cube)];
  if (known) return known;
  Literal one = share_variable(encoder, layer.one, cube, cnf_fresh(cnf));
  if (cube.support == encoder->rows - 1) return one;
  Literal low = has_one(encoder, layer, half(cube, 0)),
          high = has_one(encoder, layer, half(cube, 1));
  CLAUSE(cnf, -one, low, high);
  CLAUSE(cnf, one, -low);
  CLAUSE(cnf, one, -high);
  return one;
}

static Literal has_two(Encoder *encoder, Layer layer, Cube cube) {
  Cnf *cnf = encoder->cnf;
  if (cnf->status || cube.support == encoder->rows - 1) return LITERAL_FALSE;
  Literal known = layer.two[cube_index(encoder, cube)];
  if (known) return known;
  Literal two = share_variable(encoder, layer.two, cube, cnf_fresh(cnf));
  Cube low = half(cube, 0), high = half(cube, 1);
  Literal one_low = has_one(encoder, layer, low), one_high = has_one(encoder, layer, high);
  Literal two_low = has_two(encoder, layer, low), two_high = has_two(encoder, layer, high);
  CLAUSE(cnf, -two, has_one(encoder, layer, cube));
  CLAUSE(cnf, -two, two_low, one_high);
  CLAUSE(cnf, -two, two_high, one_low);
  CLAUSE(cnf, two, -two_low);
  CLAUSE(cnf, two, -two_high);
  CLAUSE(cnf, two, -one_low, -one_high);
  return two;
}

static Layer new_layer(Encoder *encoder) {
  return (Layer){cnf_alloc(encoder->cnf, encoder->cubes, sizeof(Literal)),
                 cnf_alloc(encoder->cnf, encoder->cubes, sizeof(Literal))};
}

/* Extends a chain of alternatives: if `open` holds, then `choice` or the literal returned does. */
static Literal offer(Cnf *cnf, Literal open, Literal choice) {
  Literal rest = cnf_fresh(cnf);
  CLAUSE(cnf, -open, choice, rest);
  return rest;
}

static void vc_at_most(Encoder *encoder, Literal guard, size_t k) {
  Literal *clause = cnf_alloc(encoder->cnf, word_bit(k + 1) + 1, sizeof *clause);
  for (Word support = 0; (support = support_from(encoder, k + 1, support)) != END; support++) {
    size_t count = 0;
    clause[count++] = -guard;
    for (Word labels = 0; labels != END; labels = next_subset(labels, support))
      clause[count++] = -has_one(encoder, encoder->layer, (Cube){support, labels});
    cnf_clause(encoder->cnf, clause, count);
  }
}

static void vc_at_least(Encoder *encoder, Literal guard, size_t k) {
  Cnf *cnf = encoder->cnf;
  for (Word support = 0; (support = support_from(encoder, k, support)) != END; support++) {
    Literal shattered = cnf_fresh(cnf);
    for (Word labels = 0; labels != END; labels = next_subset(labels, support))
      CLAUSE(cnf, -shattered, has_one(encoder, encoder->layer, (Cube){support, labels}));
    guard = offer(cnf, guard, shattered);
  }
  CLAUSE(cnf, -guard);
}

static void no_teaching_set(Encoder *encoder, Layer layer, Literal guard, size_t breadth) {
  for (Word support = 0; (support = support_from(encoder, breadth, support)) != END; support++)
    for (Word labels = 0; labels != END; labels = next_subset(labels, support)) {
      Literal one = has_one(encoder, layer, (Cube){support, labels});
      CLAUSE(encoder->cnf, -guard, -one, has_two(encoder, layer, (Cube){support, labels}));
    }
}

static void td_min_at_least(Encoder *encoder, Literal guard, size_t k) {
  no_teaching_set(encoder, encoder->layer, guard, k - 1);
}

static void td_min_at_most(Encoder *encoder, Literal guard, size_t k) {
  Cnf *cnf = encoder->cnf;
  for (Word support = 0; (support = support_from(encoder, k, support)) != END; support++)
    for (Word labels = 0; labels != END; labels = next_subset(labels, support)) {
      Literal teaches = cnf_fresh(cnf);
      CLAUSE(cnf, -teaches, has_one(encoder, encoder->layer, (Cube){support, labels}));
      CLAUSE(cnf, -teaches, -has_two(encoder, encoder->layer, (Cube){support, labels}));
      guard = offer(cnf, guard, teaches);
    }
  CLAUSE(cnf, -guard);
}

static void rtd_at_least(Encoder *encoder, Literal guard, size_t k) {
  Layer part = new_layer(encoder);
  for (Word row = 0; row < encoder->rows; row++)
    CLAUSE(encoder->cnf, -has_one(encoder, part, row_cube(encoder, row)), encoder->members[row]);
  CLAUSE(encoder->cnf, -guard, has_one(encoder, part, (Cube){0, 0}));
  no_teaching_set(encoder, part, guard, k - 1);
}

/* Orbits of rows are numbered by their member variables, which are the first. */
static Literal ranks_below(Encoder *encoder, size_t a, size_t b) {
  Order order = encoder->order;
  Literal *literal = &order.lower[a * encoder->rows + b];
  if (*literal) return *literal;
  Literal first[UNKNOWN_MAX_POINTS + 1], second[UNKNOWN_MAX_POINTS + 1];
  size_t bits = order.ranks.columns;
  for (size_t bit = 0; bit < bits; bit++) {
    first[bit] = block_cell(order.ranks, a, bit);
    second[bit] = block_cell(order.ranks, b, bit);
  }
  first[bits] = LITERAL_TRUE, second[bits] = LITERAL_FALSE; /* makes the comparison strict */
  *literal = cnf_fresh(encoder->cnf);
  lex_at_most(encoder->cnf, *literal, first, second, bits + 1);
  return *literal;
}

static void rtd_at_most(Encoder *encoder, Literal guard, size_t k) {
  Cnf *cnf = encoder->cnf;
  const Literal *members = encoder->members;
  if (!encoder->order.lower)
    encoder->order =
        (Order){cnf_table(cnf, encoder->rows, encoder->points, "the rank of an orbit of rows"),
                cnf_alloc(encoder->cnf, encoder->rows * encoder->rows, sizeof(Literal))};
  Literal done = 0;
  for (Word row = 0; row < encoder->rows && !cnf->status; row++) {
    if (members[row] <= done) continue; /* an earlier row of its orbit stands for it */
    done = members[row];
    Literal open = offer(cnf, guard, -members[row]);
    for (Word support = 0; (support = support_from(encoder, k, support)) != END; support++) {
      Literal teaches = cnf_fresh(cnf);
      Word rest = ~support & (encoder->rows - 1);
      for (Word change = 0; (change = next_subset(change, rest)) != END;) {
        Literal other = members[row ^ change];
        CLAUSE(cnf, -teaches, -other, ranks_below(encoder, (size_t)other - 1, (size_t)done - 1));
      }
      open = offer(cnf, open, teaches);
    }
    CLAUSE(cnf, -open);
  }
  td_min_at_most(encoder, guard, k); /* implied, but hard to derive from the ranks */
}

static Literal bound(Encoder *encoder, size_t quantity, bool upper, size_t k) {
  static void (*const WRITERS[][2])(Encoder *, Literal,
                                    size_t) = {[UNKNOWN_VC] = {vc_at_least, vc_at_most},
                                               [UNKNOWN_TD_MIN] = {td_min_at_least, td_min_at_most},
                                               [UNKNOWN_RTD] = {rtd_at_least, rtd_at_most}};
  Cnf *cnf = encoder->cnf;
  if (quantity == UNKNOWN_TARGETS) {
    if (!encoder->counter) encoder->counter = counter_new(cnf, encoder->members, encoder->rows);
    return (upper ? counter_at_most : counter_at_least)(cnf, encoder->counter, k);
  }
  Literal *guard = &encoder->bounds[quantity][upper][k];
  if (!*guard) WRITERS[quantity][upper](encoder, *guard = cnf_fresh(cnf), k);
  return *guard;
}

Box unknown_class_whole(size_t points) {
  return (Box){.least = {[UNKNOWN_TARGETS] = 1},
               .most = {points, points, points, word_bit(points)}};
}

/* If no bound stands against taking a subclass, ask for the one that attains rtd directly. */
static Box simplified(Box box, Box whole) {
  if (box.least[UNKNOWN_VC] || box.least[UNKNOWN_TARGETS] > 1 ||
      box.most[UNKNOWN_TD_MIN] < whole.most[UNKNOWN_TD_MIN])
    return box;
  box.least[UNKNOWN_TD_MIN] = MAX(box.least[UNKNOWN_TD_MIN], box.least[UNKNOWN_RTD]);
  box.least[UNKNOWN_RTD] = 0;
  return box;
}

static void require_a_box(Encoder *encoder, const UnknownClass *unknown) {
  Cnf *cnf = encoder->cnf;
  Box whole = unknown_class_whole(unknown->points);
  Literal open = LITERAL_TRUE;
  for (size_t i = 0; i < unknown->box_count && !cnf->status; i++) {
    Box box = simplified(unknown->boxes[i], whole);
    Literal inside = cnf_fresh(cnf);
    for (size_t q = 0; q < UNKNOWN_QUANTITIES; q++) {
      if (box.least[q] > whole.least[q])
        CLAUSE(cnf, -inside, bound(encoder, q, false, box.least[q]));
      if (box.most[q] < whole.most[q]) CLAUSE(cnf, -inside, bound(encoder, q, true, box.most[q]));
    }
    open = offer(cnf, open, inside);
  }
  CLAUSE(cnf, -open);
}

/* The class is at least its image under "swap points x and y, then flip those in `flips`". */
static void lead(Encoder *encoder, size_t x, size_t y, Word flips) {
  Literal own[LEX_POSITIONS], image[LEX_POSITIONS];
  size_t count = 0;
  for (Word row = 0; row < encoder->rows && count < LEX_POSITIONS; row++) {
    Word other = ((row >> x ^ row >> y) & 1 ? row ^ word_bit(x) ^ word_bit(y) : row) ^ flips;
    if (other == row) continue;
    own[count] = encoder->members[row];
    image[count++] = encoder->members[other];
  }
  lex_at_most(encoder->cnf, LITERAL_TRUE, image, own, count);
}

/* For the maps that touch at most two points. Flips can take any member to row 0. */
static void break_cube_symmetry(Encoder *encoder) {
  CLAUSE(encoder->cnf, encoder->members[0]);
  for (Word flips = 1; flips < encoder->rows; flips++)
    if (word_count(flips) <= 2) lead(encoder, 0, 0, flips);
  for (size_t x = 0; x < encoder->points; x++)
    for (size_t y = 0; y < x; y++) {
      lead(encoder, x, y, 0);
      lead(encoder, x, y, word_bit(x) | word_bit(y));
    }
}

bool unknown_class_within_reach(const UnknownClass *unknown) {
  if (unknown->points > UNKNOWN_MAX_POINTS) return false;
  Box whole = unknown_class_whole(unknown->points);
  double rows = (double)whole.most[UNKNOWN_TARGETS];
  for (size_t i = 0; i < unknown->box_count; i++) {
    const Box *box = &unknown->boxes[i];
    size_t counted = box->most[UNKNOWN_TARGETS] < whole.most[UNKNOWN_TARGETS]
                         ? box->most[UNKNOWN_TARGETS]
                         : box->least[UNKNOWN_TARGETS];
    if (rows * (double)counted > MOST_CLAUSES) return false;
  }
  return !unknown_class_needs_plan(unknown) ||
         8 * rows * rows * (double)unknown->points <= MOST_CLAUSES;
}

bool unknown_class_needs_plan(const UnknownClass *unknown) {
  for (size_t i = 0; i < unknown->box_count; i++)
    if (unknown->boxes[i].most[UNKNOWN_RTD] < unknown->points) return true;
  return false;
}

Status encode_unknown_class(Cnf *cnf, const UnknownClass *unknown, const Literal **members) {
  Encoder encoder = {.cnf = cnf,
                     .invariance = unknown->invariance,
                     .points = unknown->points,
                     .rows = word_bit(unknown->points),
                     .cubes = (size_t)pow(3, (double)unknown->points)};
  encoder.layer = new_layer(&encoder);
  *members = encoder.members = cnf_alloc(cnf, encoder.rows, sizeof(Literal));
  TRY(cnf->status);
  for (Word row = 0; row < encoder.rows; row++)
    encoder.members[row] = has_one(&encoder, encoder.layer, row_cube(&encoder, row));
  CLAUSE(cnf, has_one(&encoder, encoder.layer, (Cube){0, 0}));
  require_a_box(&encoder, unknown);
  if (!unknown->invariance->count) break_cube_symmetry(&encoder);
  return cnf->status;
}
