/* Lists the minimal certificates up to a breadth, each once.
 *
 * A sample grows by one of the examples that refute some target that still fits, so none is missed.
 * The later branches leave out the earlier ones' examples, so none is repeated. Each example must
 * keep a *witness*, a target that it alone refutes, or no extension is minimal.
 *
 * Random descents of the same tree estimate its leaves and its cost first (Knuth), so that a
 * hopeless formula is refused at once. */
#include "encodings/listed/small_certificates.h"

#include "base/pace.h"
#include "base/pool.h"
#include "base/random.h"
#include "base/tuning/small_certificates.h"
#include "class/sparse.h"
#include "search/open.h"

/* Stated limits: a file of some hundred megabytes, some minutes of listing, and a depth of
 * recursion that any stack has. */
static const double MOST_CLAUSES = 2e7, MOST_STEPS = 1e11;
enum { MOST_EXAMPLES = 1000 };

/* Consecutive certificates mostly begin alike, so each is stored from its first new example on. */
enum { EXAMPLE_BITS = 20, POSITION_BITS = 11 };
_Static_assert(2 * MAX_POINTS <= 1 << EXAMPLE_BITS, "an example fits its field");
_Static_assert(MOST_EXAMPLES < 1 << POSITION_BITS, "a position fits its field");
typedef struct {
  uint32_t example : EXAMPLE_BITS;
  uint32_t position : POSITION_BITS; /* in the certificate */
  uint32_t is_last : 1;
} StoredExample;
typedef VECTOR(StoredExample) StoredExamples;

struct SmallCertificates {
  StoredExamples *by_point; /* of the first example */
  size_t points;
};

typedef struct {
  SparseSpace fitting;    /* the targets that fit the sample */
  SparseSpace *witnesses; /* for each of its examples */
  bool has_witnesses;     /* they are filled in when first needed, which at a leaf is seldom */
  Open open;
  Word *branches; /* the points of the examples to try */
  Example added;  /* on the way to the next level */
} ListerLevel;

/* One thread's. */
typedef struct {
  Arena *arena;
  const Rows *targets, *columns;
  size_t breadth;
  ListerLevel *levels; /* by the breadth of the sample */
  Pace pace;

  StoredExamples *out; /* NULL in a probe */
  size_t stored;       /* so many examples of the sample are in `out` already */
  Random random;
  double certificates, steps; /* counted, or in a probe estimated */
} CertificateLister;

static Status refuse(const CertificateLister *lister, const char *roughly, double count,
                     const char *unit, double limit) {
  return run_fail(lister->arena->run, DIMSAT_TOO_LARGE,
                  "the CNF lists every minimal certificate of breadth at most %zu, which takes %s "
                  "%.4g %s, and the limit is %.4g; --format qdimacs lists none",
                  lister->breadth, roughly, count, unit, limit);
}

static Status refuse_too_many(const CertificateLister *lister) {
  return refuse(lister, "more than", MOST_CLAUSES, "clauses", MOST_CLAUSES);
}

static Status reach_level(CertificateLister *lister, size_t depth) {
  if (depth > MOST_EXAMPLES)
    return refuse(lister, "more than", MOST_EXAMPLES, "examples in one", MOST_EXAMPLES);
  if (lister->levels[depth].branches) return DIMSAT_OK;
  Arena *arena = lister->arena;
  ListerLevel level = {.witnesses = NEW(arena, SparseSpace, depth),
                       .has_witnesses = depth == 0,
                       .branches = NEW(arena, Word, lister->targets->words)};
  if (!level.witnesses || !level.branches) return DIMSAT_NO_MEMORY;
  TRY(open_new(arena, lister->targets->words, &level.open));
  TRY(sparse_new(arena, lister->columns, &level.fitting));
  for (size_t i = 0; i < depth; i++) TRY(sparse_new(arena, lister->columns, &level.witnesses[i]));
  lister->levels[depth] = level;
  return DIMSAT_OK;
}

/* ---- Branching */

INLINE const Word *fitting_target(const CertificateLister *lister, const ListerLevel *level,
                                  size_t word) {
  return rows_at(lister->targets, sparse_row(&level->fitting, word));
}

/* Targets are compared from every so-manyth word of the version space. */
INLINE size_t comparing_stride(const ListerLevel *level) {
  return level->fitting.count / LISTING_COMPARED_TARGETS + 1;
}

/* Makes the open examples that refute the target the level's branches, and counts them. */
INLINE size_t branch_on(const CertificateLister *lister, ListerLevel *level, const Word *target) {
  size_t words = lister->targets->words;
  for (size_t w = 0; w < words; w++)
    level->branches[w] =
        (target[w] & level->open.with[0][w]) | (~target[w] & level->open.with[1][w]);
  return bits_count(level->branches, words);
}

/* Branches on the one with the fewest refuters of a few fitting targets, and returns it. */
INLINE const Word *branch_on_tightest(const CertificateLister *lister, ListerLevel *level) {
  const Word *tightest = fitting_target(lister, level, 0);
  size_t fewest = NONE;
  for (size_t i = 0; i < level->fitting.count; i += comparing_stride(level)) {
    const Word *target = fitting_target(lister, level, i);
    size_t refuters = branch_on(lister, level, target);
    if (refuters >= fewest) continue;
    fewest = refuters;
    tightest = target;
  }
  branch_on(lister, level, tightest);
  return tightest;
}

/* The same for a last example, which has to refute every one of those few. */
INLINE const Word *branch_on_all(const CertificateLister *lister, ListerLevel *level) {
  const Word *first = fitting_target(lister, level, 0);
  bool any_left = branch_on(lister, level, first) > 0;
  for (size_t i = 1; any_left && i < level->fitting.count; i += comparing_stride(level)) {
    const Word *target = fitting_target(lister, level, i);
    Word left = 0;
    for (size_t w = 0; w < lister->targets->words; w++) {
      level->branches[w] &= ~(target[w] ^ first[w]);
      left |= level->branches[w];
    }
    any_left = left != 0;
  }
  return first;
}

/* ---- The tree. In a probe a node stands for `weight` nodes, and otherwise for 1. */

/* Whether each example of the sample keeps a witness when the level's example is added. */
INLINE bool keeps_witnesses(CertificateLister *lister, size_t depth) {
  ListerLevel *level = &lister->levels[depth];
  const Rows *columns = lister->columns;
  if (!level->has_witnesses) {
    const ListerLevel *above = level - 1;
    ASSERT_HOT(above->has_witnesses);
    for (size_t i = 0; i + 1 < depth; i++)
      sparse_keep(&above->witnesses[i], columns, above->added, &level->witnesses[i]);
    sparse_keep(&above->fitting, columns, above->added ^ 1, &level->witnesses[depth - 1]);
    level->has_witnesses = true;
  }
  for (size_t i = 0; i < depth; i++)
    if (!sparse_fits(&level->witnesses[i], columns, level->added)) return false;
  return true;
}

INLINE Status prepare_next_level(CertificateLister *lister, size_t depth) {
  TRY(reach_level(lister, depth + 1));
  const ListerLevel *level = &lister->levels[depth];
  ListerLevel *next = &lister->levels[depth + 1];
  sparse_keep(&level->fitting, lister->columns, level->added, &next->fitting);
  next->has_witnesses = false;
  open_copy(next->open, level->open, lister->targets->words);
  open_close_point(next->open, example_point(level->added));
  return DIMSAT_OK;
}

/* The examples added at the levels up to `last` are a minimal certificate. */
static Status take_certificate(CertificateLister *lister, size_t last, double weight) {
  lister->certificates += weight;
  if (!lister->out) return DIMSAT_OK;
  if (lister->certificates > MOST_CLAUSES) return refuse_too_many(lister);
  for (size_t i = lister->stored; i <= last; i++) {
    /* The masks change nothing, and tell the compiler so. */
    StoredExample stored = {.example = lister->levels[i].added & ((1U << EXAMPLE_BITS) - 1),
                            .position = i & ((1U << POSITION_BITS) - 1),
                            .is_last = i == last};
    TRY(PUSH(lister->arena, *lister->out, stored));
  }
  lister->stored = last;
  return DIMSAT_OK;
}

static Status grow(CertificateLister *lister, size_t depth, double weight);

/* Adds an example. The node below it has `child_weight`, and is left out if that is 0. */
INLINE Status try_example(CertificateLister *lister, size_t depth, Example example, double weight,
                          double child_weight) {
  ListerLevel *level = &lister->levels[depth];
  level->added = example;
  lister->stored = MIN(lister->stored, depth);
  bool still_fitted = sparse_fits(&level->fitting, lister->columns, example);
  bool may_grow = child_weight > 0 && depth + 1 < lister->breadth;
  if (still_fitted && !may_grow) return DIMSAT_OK;
  if (!keeps_witnesses(lister, depth)) return DIMSAT_OK;
  if (!still_fitted) return take_certificate(lister, depth, weight);
  TRY(prepare_next_level(lister, depth));
  return grow(lister, depth + 1, child_weight);
}

/* Some target still fits. A probe goes on below only one branch, which stands for all. */
HOT static Status grow(CertificateLister *lister, size_t depth, double weight) {
  ListerLevel *level = &lister->levels[depth];
  size_t words = lister->targets->words;
  bool is_last = depth + 1 == lister->breadth;
  const Word *target = is_last ? branch_on_all(lister, level) : branch_on_tightest(lister, level);
  size_t branches = bits_count(level->branches, words);

  size_t steps = (depth + 1) * level->fitting.count + branches + words;
  lister->steps += weight * (double)steps;
  TRY(pace_spend(&lister->pace, lister->arena->run, steps));
  if (!branches) return DIMSAT_OK;

  bool probing = !lister->out;
  size_t followed = probing ? random_below(&lister->random, branches) : NONE;
  size_t branch = 0;
  FOR_EACH_BIT (x, level->branches, words) {
    double child_weight = 1;
    if (probing) child_weight = branch == followed ? weight * (double)branches : 0;
    Example example = example_of(x, !bit_get(target, x));
    TRY(try_example(lister, depth, example, weight, child_weight));
    open_close(level->open, example);
    branch++;
  }
  return DIMSAT_OK;
}

static Status start_at_root(CertificateLister *lister) {
  if (!lister->levels) lister->levels = NEW(lister->arena, ListerLevel, MOST_EXAMPLES + 1);
  if (!lister->levels) return DIMSAT_NO_MEMORY;
  TRY(reach_level(lister, 0));
  sparse_fill(&lister->levels[0].fitting, lister->columns);
  open_fill(lister->levels[0].open, lister->targets->width);
  return DIMSAT_OK;
}

static Status refuse_if_hopeless(CertificateLister *lister) {
  size_t affordable = LISTING_PROBE_WORK / (lister->targets->count * lister->targets->words);
  size_t probes = MAX(affordable, (size_t)LISTING_FEWEST_PROBES);
  probes = MIN(probes, (size_t)LISTING_MOST_PROBES);
  for (size_t i = 0; i < probes; i++) {
    TRY(start_at_root(lister));
    TRY(grow(lister, 0, 1 / (double)probes));
  }
  if (lister->certificates > LISTING_ESTIMATE_MARGIN * MOST_CLAUSES)
    return refuse(lister, "about", lister->certificates, "clauses", MOST_CLAUSES);
  if (lister->steps > MOST_STEPS)
    return refuse(lister, "about", lister->steps, "steps", MOST_STEPS);
  lister->certificates = 0;
  return DIMSAT_OK;
}

/* ---- The threads share out the root, which branches on the first target */

typedef struct {
  CertificateLister *listers; /* by worker */
  SmallCertificates *out;
} CertificateListing;

static Status list_branch(void *context, unsigned worker, size_t point) {
  const CertificateListing *listing = context;
  CertificateLister *lister = &listing->listers[worker];
  const Word *target = rows_at(lister->targets, 0);
  TRY(start_at_root(lister));
  Open open = lister->levels[0].open;
  for (size_t w = 0; w <= point / WORD_BITS; w++) {
    Word earlier = w < point / WORD_BITS ? ~(Word)0 : word_bit(point) - 1;
    open.with[0][w] &= ~(target[w] & earlier);
    open.with[1][w] &= ~(~target[w] & earlier);
  }
  lister->out = &listing->out->by_point[point];
  return try_example(lister, 0, example_of(point, !bit_get(target, point)), 1, 1);
}

Status list_small_certificates(Arena *arena, const Rows *targets, size_t breadth,
                               const SmallCertificates **out) {
  SmallCertificates *certificates = NEW(arena, SmallCertificates, 1);
  StoredExamples *by_point = NEW(arena, StoredExamples, targets->width);
  if (!certificates || !by_point) return DIMSAT_NO_MEMORY;
  *certificates = (SmallCertificates){.by_point = by_point, .points = targets->width};
  *out = certificates;
  if (!breadth) return DIMSAT_OK;

  Rows columns;
  TRY(rows_transpose(arena, targets, &columns));
  Worker *workers;
  TRY(workers_new(arena, &workers));
  unsigned threads = arena->run->settings.threads;
  CertificateLister *listers = NEW(arena, CertificateLister, threads);
  if (!listers) return DIMSAT_NO_MEMORY;
  for (unsigned i = 0; i < threads; i++)
    listers[i] = (CertificateLister){
        .arena = &workers[i].arena, .targets = targets, .columns = &columns, .breadth = breadth};

  TRY(refuse_if_hopeless(&listers[0]));
  CertificateListing listing = {.listers = listers, .out = certificates};
  TRY(pool_each(arena->run, targets->width, list_branch, &listing));
  double count = 0;
  for (unsigned i = 0; i < threads; i++) count += listers[i].certificates;
  return count > MOST_CLAUSES ? refuse_too_many(&listers[0]) : DIMSAT_OK;
}

Status ban_certificates(const Formula *formula, const SmallCertificates *certificates) {
  Cnf *cnf = formula->cnf;
  Literal clause[MOST_EXAMPLES + 1];
  for (size_t x = 0; x < certificates->points; x++) {
    const StoredExamples *list = &certificates->by_point[x];
    for (size_t i = 0; i < list->count && !cnf->status; i++) {
      StoredExample stored = list->at[i];
      clause[stored.position] = -formula->examples[stored.example];
      if (stored.is_last) cnf_clause(cnf, clause, stored.position + 1U);
    }
  }
  return cnf->status;
}
