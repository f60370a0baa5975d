/* Lists the minimal certificates up to a breadth, each once. A sample grows by one of the examples
 * that refute some target that still fits; the later branches leave out the earlier ones' examples.
 * Each example must remain the only one to refute some target, or no extension is minimal.
 *
 * Random descents of the same tree estimate its leaves and its cost first, so that a hopeless
 * formula is refused at once. */
#include "encodings/listed/narrow.h"

#include "base/pool.h"
#include "base/random.h"
#include "search/sparse.h"

enum { DEEPEST = 1000, CANDIDATES = 32, POLL_STEPS = 1 << 14 };
enum { PROBE_STEPS = 1 << 22, FEWEST_PROBES = 32, MOST_PROBES = 4096 };
static const double MOST_CLAUSES = 2e7, MOST_STEPS = 1e11;

/* A certificate is stored as the examples in which it differs from the one before. */
typedef struct {
  uint32_t example : 20, depth : 11, ends : 1;
} Entry;
typedef VECTOR(Entry) Entries;

struct Certificates {
  Entries *by_point; /* of the first example */
  size_t points;
};

typedef struct {
  Sparse fitting;  /* the targets that fit the sample */
  Sparse *needing; /* for each example: those that it alone refutes */
  bool stale;      /* `needing` is not filled in yet, and a leaf seldom asks for it */
  Word *open[2];   /* by label: the points that may still get it */
  Word *branches;
  Example added; /* on the way to the next level */
} Level;

typedef struct {
  Arena arena;
  const Rows *rows, *columns;
  size_t breadth;
  Level *levels;
  Entries *out;  /* NULL in a probe */
  size_t stored; /* so many examples of the sample are in `out` already */
  Random random;
  double certificates, steps;
  size_t unpolled;
} Lister;

static Status refuse(const Lister *lister, const char *roughly, double count, const char *unit,
                     double limit) {
  return run_fail(lister->arena.run, DIMSAT_TOO_LARGE,
                  "the CNF lists every minimal certificate of breadth at most %zu, which takes %s "
                  "%.4g %s, and the limit is %.4g; --format qdimacs lists none",
                  lister->breadth, roughly, count, unit, limit);
}

static Status open_level(Lister *lister, size_t depth) {
  if (depth > DEEPEST) return refuse(lister, "more than", DEEPEST, "examples in one", DEEPEST);
  Level *level = lister->levels + depth;
  if (level->branches) return DIMSAT_OK;
  Rows sets;
  TRY(rows_new(&lister->arena, lister->rows->width, 3, &sets));
  *level = (Level){.needing = NEW(&lister->arena, Sparse, depth),
                   .open = {rows_at(&sets, 0), rows_at(&sets, 1)},
                   .branches = rows_at(&sets, 2)};
  if (!level->needing) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < depth; i++)
    TRY(sparse_new(&lister->arena, lister->columns, &level->needing[i]));
  return sparse_new(&lister->arena, lister->columns, &level->fitting);
}

/* Sets the level's branches, and counts them. */
INLINE size_t find_refuters(const Lister *lister, Level *level, const Word *row) {
  for (size_t w = 0; w < lister->rows->words; w++)
    level->branches[w] = (row[w] & level->open[0][w]) | (~row[w] & level->open[1][w]);
  return bits_count(level->branches, lister->rows->words);
}

/* Branches on the refuters of a target that fits, and returns that target. Of a few, it is the one
 * with the fewest refuters. */
INLINE const Word *branch_on_tightest(const Lister *lister, Level *level) {
  const Word *best = rows_at(lister->rows, sparse_row(&level->fitting, 0));
  size_t fewest = NONE;
  for (size_t i = 0; i < level->fitting.count; i += level->fitting.count / CANDIDATES + 1) {
    const Word *row = rows_at(lister->rows, sparse_row(&level->fitting, i));
    size_t count = find_refuters(lister, level, row);
    if (count < fewest) fewest = count, best = row;
  }
  find_refuters(lister, level, best);
  return best;
}

/* The same for a last example, which has to refute every one of those few. */
INLINE const Word *branch_on_all(const Lister *lister, Level *level) {
  const Word *first = rows_at(lister->rows, sparse_row(&level->fitting, 0));
  Word left = find_refuters(lister, level, first);
  for (size_t i = 1; left && i < level->fitting.count; i += level->fitting.count / CANDIDATES + 1) {
    const Word *row = rows_at(lister->rows, sparse_row(&level->fitting, i));
    left = 0;
    for (size_t w = 0; w < lister->rows->words; w++)
      left |= level->branches[w] &= ~(row[w] ^ first[w]);
  }
  return first;
}

INLINE bool keeps_all_needed(Lister *lister, size_t depth) {
  Level *level = lister->levels + depth;
  if (level->stale) {
    const Level *above = level - 1;
    for (size_t i = 0; i + 1 < depth; i++)
      sparse_keep(above->needing[i], lister->columns, above->added, &level->needing[i]);
    sparse_keep(above->fitting, lister->columns, above->added ^ 1, &level->needing[depth - 1]);
    level->stale = false;
  }
  for (size_t i = 0; i < depth; i++)
    if (!sparse_fits(&level->needing[i], lister->columns, level->added)) return false;
  return true;
}

INLINE Status step_down(Lister *lister, size_t depth) {
  TRY(open_level(lister, depth + 1));
  Level *level = lister->levels + depth, *next = level + 1;
  sparse_keep(level->fitting, lister->columns, level->added, &next->fitting);
  next->stale = true;
  for (int label = 0; label < 2; label++) {
    bits_copy(next->open[label], level->open[label], lister->rows->words);
    bit_clear(next->open[label], example_point(level->added));
  }
  return DIMSAT_OK;
}

static Status take_certificate(Lister *lister, size_t last, double weight) {
  lister->certificates += weight;
  if (!lister->out) return DIMSAT_OK;
  if (lister->certificates > MOST_CLAUSES)
    return refuse(lister, "more than", MOST_CLAUSES, "clauses", MOST_CLAUSES);
  for (size_t i = lister->stored; i <= last; i++)
    TRY(PUSH(&lister->arena, *lister->out,
             (Entry){lister->levels[i].added & 0xfffff, i & 0x7ff, i == last}));
  lister->stored = last;
  return DIMSAT_OK;
}

INLINE Status spend(Lister *lister, size_t steps, double weight) {
  lister->steps += weight * (double)steps;
  if ((lister->unpolled += steps) < POLL_STEPS) return DIMSAT_OK;
  lister->unpolled = 0;
  return run_poll(lister->arena.run);
}

static Status grow(Lister *lister, size_t depth, double weight);

/* Adds an example. The branch below it stands for `below` branches, and is left out if that is 0.
 */
INLINE Status try_example(Lister *lister, size_t depth, Example example, double weight,
                          double below) {
  Level *level = lister->levels + depth;
  level->added = example;
  lister->stored = MIN(lister->stored, depth);
  bool fitted = sparse_fits(&level->fitting, lister->columns, example);
  if (fitted && (below == 0 || depth + 1 == lister->breadth)) return DIMSAT_OK;
  if (!keeps_all_needed(lister, depth)) return DIMSAT_OK;
  if (!fitted) return take_certificate(lister, depth, weight);
  TRY(step_down(lister, depth));
  return grow(lister, depth + 1, weight * below);
}

/* Some target still fits. A probe follows one branch, which stands for `weight` nodes. */
HOT static Status grow(Lister *lister, size_t depth, double weight) {
  Level *level = lister->levels + depth;
  const Word *row = depth + 1 == lister->breadth ? branch_on_all(lister, level)
                                                 : branch_on_tightest(lister, level);
  size_t count = bits_count(level->branches, lister->rows->words), branch = 0;
  size_t followed = !lister->out && count ? random_below(&lister->random, count) : NONE;
  TRY(spend(lister, (depth + 1) * level->fitting.count + count + lister->rows->words, weight));
  FOR_EACH_BIT (x, level->branches, lister->rows->words) {
    double below = lister->out ? 1 : followed == branch++ ? (double)count : 0;
    TRY(try_example(lister, depth, example_of(x, !bit_get(row, x)), weight, below));
    bit_clear(level->open[!bit_get(row, x)], x);
  }
  return DIMSAT_OK;
}

static Status start_at_root(Lister *lister) {
  if (!lister->levels) lister->levels = NEW(&lister->arena, Level, DEEPEST + 1);
  if (!lister->levels) return DIMSAT_NO_MEMORY;
  TRY(open_level(lister, 0));
  sparse_fill(&lister->levels->fitting, lister->columns);
  for (int label = 0; label < 2; label++)
    bits_fill(lister->levels->open[label], lister->rows->width);
  return DIMSAT_OK;
}

static Status refuse_if_hopeless(Lister *lister) {
  size_t probes = PROBE_STEPS / (lister->rows->count * lister->rows->words);
  probes = MIN(MAX(probes, (size_t)FEWEST_PROBES), (size_t)MOST_PROBES);
  for (size_t i = 0; i < probes; i++) {
    TRY(start_at_root(lister));
    TRY(grow(lister, 0, 1 / (double)probes));
  }
  /* An estimate near the limit is left to the count. */
  if (lister->certificates > 4 * MOST_CLAUSES)
    return refuse(lister, "about", lister->certificates, "clauses", MOST_CLAUSES);
  if (lister->steps > MOST_STEPS)
    return refuse(lister, "about", lister->steps, "steps", MOST_STEPS);
  lister->certificates = 0;
  return DIMSAT_OK;
}

typedef struct {
  Lister *listers; /* by worker */
  Certificates *out;
} Team;

/* The branch of the root in which x is the first point to refute the first target. */
static Status list_branch(void *context, unsigned worker, size_t x) {
  Team *team = context;
  Lister *lister = &team->listers[worker];
  const Word *row = rows_at(lister->rows, 0);
  TRY(start_at_root(lister));
  for (size_t w = 0; w <= x / WORD_BITS; w++) {
    Word earlier = w < x / WORD_BITS ? ~(Word)0 : word_bit(x % WORD_BITS) - 1;
    lister->levels->open[0][w] &= ~(row[w] & earlier);
    lister->levels->open[1][w] &= ~(~row[w] & earlier);
  }
  lister->out = &team->out->by_point[x];
  return try_example(lister, 0, example_of(x, !bit_get(row, x)), 1, 1);
}

static void close_lister(void *lister) { arena_close(&((Lister *)lister)->arena); }

Status list_narrow_certificates(Arena *arena, const Rows *targets, size_t breadth,
                                const Certificates **out) {
  unsigned threads = arena->run->settings.threads;
  Team team = {NEW(arena, Lister, threads), NEW(arena, Certificates, 1)};
  Entries *by_point = NEW(arena, Entries, targets->width);
  if (!team.listers || !team.out || !by_point) return DIMSAT_NO_MEMORY;
  *out = team.out;
  if (!breadth) return DIMSAT_OK;
  *team.out = (Certificates){by_point, targets->width};
  Rows columns;
  TRY(rows_transpose(arena, targets, &columns));
  for (Lister *lister = team.listers; lister < team.listers + threads; lister++) {
    *lister = (Lister){arena_open(arena->run), targets, &columns, .breadth = breadth};
    TRY(arena_defer(arena, close_lister, lister));
  }
  TRY(refuse_if_hopeless(team.listers));
  TRY(pool_each(arena->run, targets->width, list_branch, &team));
  double count = 0;
  for (unsigned i = 0; i < threads; i++) count += team.listers[i].certificates;
  if (count <= MOST_CLAUSES) return DIMSAT_OK;
  return refuse(team.listers, "more than", MOST_CLAUSES, "clauses", MOST_CLAUSES);
}

Status ban_certificates(const Formula *formula, const Certificates *certificates) {
  Literal clause[DEEPEST + 1];
  for (size_t x = 0; x < certificates->points; x++)
    for (size_t i = 0; i < certificates->by_point[x].count && !formula->cnf->status; i++) {
      Entry entry = certificates->by_point[x].at[i];
      clause[entry.depth] = -formula->examples[entry.example];
      if (entry.ends) cnf_clause(formula->cnf, clause, entry.depth + 1U);
    }
  return formula->cnf->status;
}
