/* Lists the minimal certificates up to a breadth, each once, as Murakami and Uno list minimal
 * hitting sets. A sample grows by one of the examples that refute some target that still fits; the
 * later branches leave out the earlier ones' examples. Each example must remain the only one to
 * refute some target, or no extension is minimal.
 *
 * Random descents of the same tree estimate its leaves first (Knuth's method), so that a hopeless
 * formula is refused at once. */
#include "base/random.h"
#include "encodings/consistency.h"

enum { MOST_CLAUSES = 20000000, DEEPEST = 2000, PROBE_WORK = 1 << 22, FEWEST_PROBES = 32 };
enum { MOST_PROBES = 4096 };

/* The targets that the sample refutes at most once, in lists end to end: those that it does not
 * refute, and then for each example those that it alone refutes. */
typedef struct {
  VECTOR(uint32_t) targets;
  size_t *ends;
  Word *open[2]; /* by label: the points that may still get it */
  Word *branches;
  Example added; /* on the way to the next level */
} Level;

typedef struct {
  Arena *arena;
  const Formula *formula;
  const Rows *rows;
  size_t breadth;
  Level *levels;
  Word *any, *all;
  bool probing;
  Random random;
  double certificates;
  size_t work; /* since the last poll */
} Lister;

static Status refuse(const Lister *lister, const char *roughly, double count) {
  return run_fail(lister->arena->run, DIMSAT_TOO_LARGE,
                  "the CNF needs a clause for each minimal certificate of breadth at most %zu: %s "
                  "%.2g of them, and the limit is %.2g; --format qdimacs needs none",
                  lister->breadth, roughly, count, (double)MOST_CLAUSES);
}

static Status open_level(Lister *lister, size_t depth, size_t targets) {
  if (depth > DEEPEST)
    return run_fail(lister->arena->run, DIMSAT_TOO_LARGE,
                    "the CNF would list certificates wider than the limit of %d; --format qdimacs "
                    "lists none",
                    DEEPEST);
  Level *level = lister->levels + depth;
  if (!level->ends) {
    Rows sets;
    TRY(rows_new(lister->arena, lister->rows->width, 3, &sets));
    *level = (Level){.ends = NEW(lister->arena, size_t, depth + 1),
                     .open = {rows_at(&sets, 0), rows_at(&sets, 1)},
                     .branches = rows_at(&sets, 2)};
    if (!level->ends) return DIMSAT_NO_MEMORY;
  }
  return RESERVE(lister->arena, level->targets, targets + 1);
}

/* Sets `any` and `all` to the points that some and that all of a list's targets label 1. */
static void survey_list(Lister *lister, const Level *level, size_t list) {
  size_t first = list ? level->ends[list - 1] : 0;
  for (size_t w = 0; w < lister->rows->words; w++) {
    Word any = 0, all = ~(Word)0;
    for (size_t i = first; i < level->ends[list]; i++) {
      Word word = rows_at(lister->rows, level->targets.at[i])[w];
      any |= word, all &= word;
    }
    lister->any[w] = any, lister->all[w] = all;
  }
}

/* Closes each example that would refute a whole list, and the last place to all but those. */
static void close_examples(Lister *lister, size_t depth) {
  Level *level = lister->levels + depth;
  for (size_t list = depth + 1 < lister->breadth; list <= depth; list++) {
    survey_list(lister, level, list);
    for (size_t w = 0; w < lister->rows->words; w++) {
      level->open[0][w] &= list ? ~lister->all[w] : lister->all[w];
      level->open[1][w] &= list ? lister->any[w] : ~lister->any[w];
    }
  }
}

static size_t open_refuters(const Lister *lister, Level *level, const Word *row) {
  for (size_t w = 0; w < lister->rows->words; w++)
    level->branches[w] = (row[w] & level->open[0][w]) | (~row[w] & level->open[1][w]);
  return bits_count(level->branches, lister->rows->words);
}

static const Word *tightest_target(const Lister *lister, Level *level, size_t among) {
  const Word *best = rows_at(lister->rows, level->targets.at[0]);
  for (size_t i = 0, fewest = NONE; i < among && fewest; i++) {
    const Word *row = rows_at(lister->rows, level->targets.at[i]);
    size_t count = open_refuters(lister, level, row);
    if (count < fewest) fewest = count, best = row;
  }
  return best;
}

static Status step_down(Lister *lister, size_t depth) {
  const Level *level = lister->levels + depth;
  TRY(open_level(lister, depth + 1, level->ends[depth]));
  Level *next = lister->levels + depth + 1;
  size_t point = example_point(level->added), kept = 0;
  for (size_t list = 0; list <= depth + 1; list++) {
    size_t from = list % (depth + 1);
    bool wanted = example_label(level->added) == (list <= depth);
    for (size_t i = from ? level->ends[from - 1] : 0; i < level->ends[from]; i++) {
      next->targets.at[kept] = level->targets.at[i];
      kept += bit_get(rows_at(lister->rows, level->targets.at[i]), point) == wanted;
    }
    next->ends[list] = kept;
  }
  for (int label = 0; label < 2; label++) {
    bits_copy(next->open[label], level->open[label], lister->rows->words);
    bit_clear(next->open[label], point);
  }
  return DIMSAT_OK;
}

static Status take_certificate(Lister *lister, size_t breadth, double weight) {
  lister->certificates += weight;
  if (lister->probing) return DIMSAT_OK;
  if (lister->certificates > MOST_CLAUSES) return refuse(lister, "more than", MOST_CLAUSES);
  Cnf *cnf = lister->formula->cnf;
  for (size_t i = 0; i < breadth; i++)
    cnf_add(cnf, -lister->formula->examples[lister->levels[i].added]);
  cnf_end(cnf);
  return cnf->status;
}

/* A probe follows one branch, which stands for `weight` nodes of its depth. */
static Status grow(Lister *lister, size_t depth, double weight) {
  Level *level = lister->levels + depth;
  if (!level->ends[0]) return take_certificate(lister, depth, weight);
  if ((lister->work += (level->ends[depth] + 1) * lister->rows->words) > 1 << 14) {
    lister->work = 0;
    TRY(run_poll(lister->arena->run));
  }
  bool last = depth + 1 == lister->breadth;
  close_examples(lister, depth);
  const Word *row = tightest_target(lister, level, last ? 0 : level->ends[0]);
  size_t count = open_refuters(lister, level, row), branch = 0, followed = NONE;
  if (lister->probing && count) {
    followed = random_below(&lister->random, count);
    weight *= (double)count;
  }
  FOR_EACH_BIT (x, level->branches, lister->rows->words) {
    level->added = example_of(x, !bit_get(row, x));
    if (followed == NONE || followed == branch++) {
      if (!last) TRY(step_down(lister, depth));
      TRY((last ? take_certificate : grow)(lister, depth + 1, weight));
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

static Status list_certificates(Lister *lister) {
  const Rows *rows = lister->rows;
  lister->levels = NEW(lister->arena, Level, DEEPEST + 1);
  lister->any = NEW(lister->arena, Word, rows->words);
  lister->all = NEW(lister->arena, Word, rows->words);
  if (!lister->levels || !lister->any || !lister->all) return DIMSAT_NO_MEMORY;
  TRY(open_level(lister, 0, rows->count));
  for (size_t r = 0; r < rows->count; r++) lister->levels->targets.at[r] = (uint32_t)r;
  lister->levels->ends[0] = rows->count;

  size_t probes = PROBE_WORK / (rows->count * rows->words);
  probes = MIN(MAX(probes, (size_t)FEWEST_PROBES), (size_t)MOST_PROBES);
  lister->probing = true;
  for (size_t i = 0; i < probes; i++) TRY(grow_from_root(lister, 1 / (double)probes));
  /* An estimate near the limit is left to the count. */
  if (lister->certificates > 4.0 * MOST_CLAUSES)
    return refuse(lister, "about", lister->certificates);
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
