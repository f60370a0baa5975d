/* Lists the minimal certificates up to a breadth, each once. A sample grows by one of the examples
 * that refute some target that still fits; the later branches leave out the earlier ones' examples.
 * Each example must remain the only one to refute some target, or no extension is minimal.
 *
 * Random descents of the same tree estimate its leaves and its cost first, so that a hopeless
 * formula is refused at once. */
#include "base/random.h"
#include "encodings/consistency.h"

enum { DEEPEST = 1000, CANDIDATES = 32, POLL_STEPS = 1 << 16 };
enum { PROBE_STEPS = 1 << 22, FEWEST_PROBES = 32, MOST_PROBES = 4096 };
static const double MOST_CLAUSES = 2e7, MOST_STEPS = 1e11;

typedef struct {
  /* Sets of targets: those that fit, and then for each example those that it alone refutes. */
  Rows targets;
  Word *open[2]; /* by label: the points that may still get it */
  Word *branches;
  Example added; /* on the way to the next level */
} Level;

typedef struct {
  Arena *arena;
  const Formula *formula;
  const Rows *rows;
  Rows having[2]; /* by label and point: the targets with that example */
  size_t breadth;
  Level *levels;
  bool probing;
  Random random;
  double certificates, steps;
  size_t unpolled;
} Lister;

static Status refuse(const Lister *lister, const char *roughly, double count, const char *unit,
                     double limit) {
  return run_fail(lister->arena->run, DIMSAT_TOO_LARGE,
                  "the CNF lists every minimal certificate of breadth at most %zu, which takes %s "
                  "%.2g %s, and the limit is %.2g; --format qdimacs lists none",
                  lister->breadth, roughly, count, unit, limit);
}

static Status open_level(Lister *lister, size_t depth) {
  if (depth > DEEPEST) return refuse(lister, "more than", DEEPEST, "examples in one", DEEPEST);
  Level *level = lister->levels + depth;
  if (level->branches) return DIMSAT_OK;
  Rows sets;
  TRY(rows_new(lister->arena, lister->rows->width, 3, &sets));
  *level = (Level){.open = {rows_at(&sets, 0), rows_at(&sets, 1)}, .branches = rows_at(&sets, 2)};
  return rows_new(lister->arena, lister->rows->count, depth + 1, &level->targets);
}

INLINE const Word *targets_with(const Lister *lister, Example example) {
  return rows_at(&lister->having[example_label(example)], example_point(example));
}

/* Sets the level's branches, and counts them. */
INLINE size_t find_refuters(const Lister *lister, Level *level, const Word *row) {
  for (size_t w = 0; w < lister->rows->words; w++)
    level->branches[w] = (row[w] & level->open[0][w]) | (~row[w] & level->open[1][w]);
  return bits_count(level->branches, lister->rows->words);
}

/* Of the first few targets that fit, the one with the fewest open refuters. */
INLINE const Word *tightest_target(const Lister *lister, Level *level, size_t candidates) {
  const Word *best = NULL;
  size_t fewest = NONE;
  FOR_EACH_BIT (c, level->targets.bits, level->targets.words) {
    size_t count = find_refuters(lister, level, rows_at(lister->rows, c));
    if (count < fewest) fewest = count, best = rows_at(lister->rows, c);
    if (!--candidates) break;
  }
  return best;
}

INLINE bool keeps_all_needed(const Level *level, const Word *agreeing) {
  for (size_t i = 1; i < level->targets.count; i++)
    if (!bits_meet(rows_at(&level->targets, i), agreeing, level->targets.words)) return false;
  return true;
}

INLINE Status step_down(Lister *lister, size_t depth) {
  TRY(open_level(lister, depth + 1));
  Level *level = lister->levels + depth, *next = level + 1;
  size_t words = level->targets.words;
  for (size_t i = 0; i <= depth + 1; i++) {
    const Word *from = rows_at(&level->targets, i <= depth ? i : 0);
    const Word *mask = targets_with(lister, level->added ^ (i > depth));
    Word *to = rows_at(&next->targets, i);
    for (size_t w = 0; w < words; w++) to[w] = from[w] & mask[w];
  }
  for (int label = 0; label < 2; label++) {
    bits_copy(next->open[label], level->open[label], lister->rows->words);
    bit_clear(next->open[label], example_point(level->added));
  }
  return DIMSAT_OK;
}

static Status take_certificate(Lister *lister, size_t breadth, double weight) {
  lister->certificates += weight;
  if (lister->probing) return DIMSAT_OK;
  if (lister->certificates > MOST_CLAUSES)
    return refuse(lister, "more than", MOST_CLAUSES, "clauses", MOST_CLAUSES);
  Cnf *cnf = lister->formula->cnf;
  for (size_t i = 0; i < breadth; i++)
    cnf_add(cnf, -lister->formula->examples[lister->levels[i].added]);
  cnf_end(cnf);
  return cnf->status;
}

static Status spend(Lister *lister, size_t steps, double weight) {
  lister->steps += weight * (double)steps;
  if ((lister->unpolled += steps) < POLL_STEPS) return DIMSAT_OK;
  lister->unpolled = 0;
  return run_poll(lister->arena->run);
}

/* Some target still fits. A probe follows one branch, which stands for `weight` nodes. */
HOT static Status grow(Lister *lister, size_t depth, double weight) {
  Level *level = lister->levels + depth;
  bool last = depth + 1 == lister->breadth;
  const Word *row = tightest_target(lister, level, last ? 1 : CANDIDATES);
  size_t count = find_refuters(lister, level, row), branch = 0;
  size_t followed = lister->probing && count ? random_below(&lister->random, count) : NONE;
  TRY(spend(lister, (depth + 1) * level->targets.words + count, weight));
  FOR_EACH_BIT (x, level->branches, lister->rows->words) {
    level->added = example_of(x, !bit_get(row, x));
    const Word *agreeing = targets_with(lister, level->added);
    bool fitted = bits_meet(level->targets.bits, agreeing, level->targets.words);
    bool followable = !last && (followed == NONE || followed == branch++);
    if ((!fitted || followable) && keeps_all_needed(level, agreeing)) {
      TRY(fitted ? step_down(lister, depth) : take_certificate(lister, depth + 1, weight));
      if (fitted) TRY(grow(lister, depth + 1, weight * (double)(lister->probing ? count : 1)));
    }
    bit_clear(level->open[example_label(level->added)], x);
  }
  return DIMSAT_OK;
}

static Status grow_from_root(Lister *lister, double weight) {
  for (int label = 0; label < 2; label++)
    bits_fill(lister->levels->open[label], lister->rows->width);
  return grow(lister, 0, weight);
}

static Status prepare(Lister *lister) {
  const Rows *rows = lister->rows;
  Rows *zeros = &lister->having[0], *ones = &lister->having[1];
  lister->levels = NEW(lister->arena, Level, DEEPEST + 1);
  if (!lister->levels) return DIMSAT_NO_MEMORY;
  TRY(open_level(lister, 0));
  TRY(rows_transpose(lister->arena, rows, ones));
  TRY(rows_new(lister->arena, rows->count, rows->width, zeros));
  Word *all = lister->levels->targets.bits;
  bits_fill(all, rows->count);
  for (size_t x = 0; x < rows->width; x++)
    for (size_t w = 0; w < ones->words; w++) rows_at(zeros, x)[w] = all[w] & ~rows_at(ones, x)[w];
  return DIMSAT_OK;
}

static Status list_certificates(Lister *lister) {
  TRY(prepare(lister));
  size_t probes = PROBE_STEPS / (lister->rows->count * lister->rows->words);
  probes = MIN(MAX(probes, (size_t)FEWEST_PROBES), (size_t)MOST_PROBES);
  lister->probing = true;
  for (size_t i = 0; i < probes; i++) TRY(grow_from_root(lister, 1 / (double)probes));
  /* An estimate near the limit is left to the count. */
  if (lister->certificates > 4 * MOST_CLAUSES)
    return refuse(lister, "about", lister->certificates, "clauses", MOST_CLAUSES);
  if (lister->steps > MOST_STEPS)
    return refuse(lister, "about", lister->steps, "steps", MOST_STEPS);
  lister->probing = false;
  lister->certificates = 0;
  return grow_from_root(lister, 1);
}

Status ban_narrow_certificates(const Formula *formula, size_t breadth) {
  if (!breadth) return formula->cnf->status;
  Arena arena = arena_open(formula->cnf->arena->run);
  Status status = list_certificates(&(Lister){
      .arena = &arena, .formula = formula, .rows = &formula->cls->targets, .breadth = breadth});
  arena_close(&arena);
  return status;
}
