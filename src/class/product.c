/* Finds the finest product by halving, after Olteanu, Koch and Antova.
 *
 * Split the rows by their label at a point x. Every prime factor but that of x is a prime factor of
 * either side. So factor the smaller side, and divide out those of its factors that are factors of
 * all the rows. The points that still vary then form the factor of x.
 *
 * A set of points that splits C and one that splits H are unions of their prime factors, so the
 * finest product of both comes from joining the factors that overlap. */
#include "base/pace.h"
#include "class/parts.h"

typedef struct {
  Arena *arena;
  const Rows *rows;
  uint32_t *order; /* of the rows. Each step works on the first so many, and reorders them */
  Rows factors;    /* the prime factors of those, as sets of points. None is constant */
  Word *others;    /* the points that are not in the factor being tried */
  Word *mixed;     /* room for a row */
  Pace pace;
} Factoring;

INLINE const Word *row_in_order(const Factoring *factoring, size_t place) {
  return rows_at(factoring->rows, factoring->order[place]);
}

INLINE bool agree_on(const Word *a, const Word *b, const Word *points, size_t words) {
  for (size_t w = 0; w < words; w++)
    if ((a[w] ^ b[w]) & points[w]) return false;
  return true;
}

/* Moves the rows that agree with `pivot` on these points to the front, and counts them. */
static size_t gather(Factoring *factoring, size_t count, const Word *pivot, const Word *points) {
  size_t agreeing = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t index = factoring->order[i];
    factoring->order[i] = factoring->order[agreeing];
    factoring->order[agreeing] = index;
    agreeing += agree_on(rows_at(factoring->rows, index), pivot, points, factoring->rows->words);
  }
  return agreeing;
}

/* Whether the rows have at most `most` restrictions to these points. */
static Status has_few_restrictions(Factoring *factoring, size_t count, const Word *points,
                                   size_t most, bool *few) {
  size_t words = factoring->rows->words;
  Arena scratch = arena_open(factoring->arena->run);
  RowSet seen = rowset_empty(factoring->rows->width);
  Status status = DIMSAT_OK;
  for (size_t i = 0; i < count && seen.rows.count <= most && !status; i++) {
    const Word *row = row_in_order(factoring, i);
    for (size_t w = 0; w < words; w++) factoring->mixed[w] = row[w] & points[w];
    status = rowset_add(&scratch, &seen, factoring->mixed, NULL);
    if (!status) status = pace_spend(&factoring->pace, scratch.run, words + WORK_PER_LOOKUP);
  }
  *few = seen.rows.count <= most;
  arena_close(&scratch);
  return status;
}

/* If the points are a factor of the first `count` rows, cuts those down to the ones with the same
 * labels there. K rows with a restrictions to the points and b to the others are a product just if
 * ab = K. In a product, a rows agree with any one off the points, and b on them. */
static Status divide(Factoring *factoring, const Word *points, size_t *count, bool *divides) {
  size_t words = factoring->rows->words;
  TRY(pace_spend(&factoring->pace, factoring->arena->run, *count * words));
  for (size_t w = 0; w < words; w++) factoring->others[w] = ~points[w];
  const Word *pivot = row_in_order(factoring, 0);
  size_t a = gather(factoring, *count, pivot, factoring->others);
  *divides = a > 1 && *count % a == 0;
  if (!*divides) return DIMSAT_OK;
  size_t b = gather(factoring, *count, pivot, points);
  *divides = a * b == *count;
  if (*divides) TRY(has_few_restrictions(factoring, *count, points, a, divides));
  if (*divides) TRY(has_few_restrictions(factoring, *count, factoring->others, b, divides));
  if (*divides) *count = b;
  return DIMSAT_OK;
}

/* Moves the smaller side of some point to the front, and returns its size. */
static size_t split(Factoring *factoring, size_t count) {
  size_t words = factoring->rows->words;
  const Word *first = row_in_order(factoring, 0);
  const Word *second = row_in_order(factoring, 1);
  Word *point = factoring->mixed;
  for (size_t w = 0; w < words; w++) point[w] = first[w] ^ second[w];
  size_t x = bits_next(point, words, 0);
  bits_clear(point, words);
  bit_set(point, x);
  size_t side = gather(factoring, count, first, point);
  return 2 * side <= count ? side : gather(factoring, count, second, point);
}

/* Sets the factors to those of the first `count` rows. The depth is at most log2 of that. */
static Status factor_rows(Factoring *factoring, size_t count) {
  if (count == 1) return DIMSAT_OK;
  Rows *factors = &factoring->factors;
  TRY(factor_rows(factoring, split(factoring, count)));
  size_t kept = 0;
  for (size_t f = 0; f < factors->count; f++) {
    bool divides;
    TRY(divide(factoring, rows_at(factors, f), &count, &divides));
    if (divides) bits_copy(rows_at(factors, kept++), rows_at(factors, f), factors->words);
  }
  factors->count = kept;

  Word *varying = factoring->mixed;
  const Word *first = row_in_order(factoring, 0);
  bits_clear(varying, factors->words);
  for (size_t i = 1; i < count; i++)
    for (size_t w = 0; w < factors->words; w++)
      varying[w] |= row_in_order(factoring, i)[w] ^ first[w];
  return rows_push(factoring->arena, factors, varying);
}

static Status join_prime_factors(Arena *scratch, const Rows *rows, DisjointSets sets,
                                 size_t *factors) {
  Factoring factoring = {.arena = scratch,
                         .rows = rows,
                         .order = NEW(scratch, uint32_t, rows->count),
                         .factors = rows_empty(rows->width),
                         .others = NEW(scratch, Word, rows->words),
                         .mixed = NEW(scratch, Word, rows->words)};
  if (!factoring.order || !factoring.others || !factoring.mixed) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < rows->count; i++) factoring.order[i] = (uint32_t)i;
  TRY(factor_rows(&factoring, rows->count));
  *factors = factoring.factors.count;
  for (size_t f = 0; f < *factors; f++) {
    const Word *points = rows_at(&factoring.factors, f);
    size_t first = bits_next(points, rows->words, 0);
    FOR_EACH_BIT (x, points, rows->words) disjoint_sets_join(sets, first, x);
  }
  return DIMSAT_OK;
}

static Status find_product(Arena *arena, Arena *scratch, const Class *cls, Decomposition *out) {
  DisjointSets sets;
  TRY(disjoint_sets_new(scratch, cls->points, &sets));
  size_t factors;
  TRY(join_prime_factors(scratch, &cls->hypotheses, sets, &factors));
  if (factors < 2) return DIMSAT_OK;
  if (cls->targets.count < cls->hypotheses.count)
    TRY(join_prime_factors(scratch, &cls->targets, sets, &factors));
  Word *varying = NEW(scratch, Word, cls->words);
  if (!varying) return DIMSAT_NO_MEMORY;
  rows_varying_points(&cls->hypotheses, varying);
  return decomposition_from_sets(arena, cls, sets, varying, rows_at(&cls->targets, 0), out);
}

Status decompose_product(Arena *arena, const Class *cls, Decomposition *out) {
  *out = (Decomposition){0};
  Arena scratch = arena_open(arena->run);
  Status status = find_product(arena, &scratch, cls, out);
  arena_close(&scratch);
  return status;
}
