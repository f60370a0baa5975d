/* A shattered set of k points, as k positions that each hold a point.
 *
 * Variables: chosen(x), the set; for each position i, holds(i, x), earlier(i, x) for "it holds a
 * point before x", and label(i, c), the label that target c has there; and for each pattern p of at
 * most k bits, shows(p, c) for "c has these labels at the first positions".
 *
 * Clauses: a position holds at most one point, which is chosen and comes after that of the position
 * before. label(i, c) needs a held point where c has a 1, and its negation, in a position that is
 * in use, one where c has a 0. shows(pb, c) needs shows(p, c) and the label b. The bound k puts k
 * positions in use, asks for a target that shows each pattern of k bits, and lets only held points
 * be chosen. A shattered set, in rising order, satisfies all this; and in a model the chosen points
 * show every pattern. Subsets of shattered sets are shattered, so "exactly k" is "at least k".
 *
 * Size: O(K 2^k) short clauses and O(kKn) literals for K targets on n points. A bound with 2^k > K
 * is false outright. */
#include "encodings/listed/vc.h"

#include "encodings/symmetry.h"

/* A class has fewer than 2^32 targets, so it shatters fewer points than this. */
enum { MOST_POSITIONS = 32 };

typedef struct {
  Literal used;
  Block holds; /* by point */
  Block shows; /* by pattern on the positions up to this one, and target */
} VcPosition;

/* A position is written when a bound first needs it. */
typedef struct {
  Block chosen;
  VcPosition positions[MOST_POSITIONS];
  size_t count;
} VcVariables;

/* A held point needs an earlier one that is held by the position before. */
static void keep_in_order(Cnf *cnf, Block before, Block holds) {
  Literal earlier = LITERAL_FALSE;
  for (size_t x = 0; x < holds.count; x++) {
    CLAUSE(cnf, -block_at(holds, x), earlier);
    Literal next = cnf_fresh(cnf);
    CLAUSE(cnf, -next, earlier, block_at(before, x));
    earlier = next;
  }
}

static void define_labels(Cnf *cnf, const Rows *targets, const VcPosition *position, Block labels) {
  for (size_t c = 0; c < targets->count && !cnf->status; c++)
    for (int label = 0; label < 2; label++) {
      cnf_add(cnf, -position->used);
      cnf_add(cnf, -literal_if(block_at(labels, c), label));
      for (size_t x = 0; x < targets->width; x++)
        if (bit_get(rows_at(targets, c), x) == label) cnf_add(cnf, block_at(position->holds, x));
      cnf_end(cnf);
    }
}

/* The last bit of a pattern is the label at this position. `before` is NULL at the first. */
static void define_shows(Cnf *cnf, const VcPosition *before, const VcPosition *position,
                         size_t patterns, Block labels) {
  for (size_t pattern = 0; pattern < patterns && !cnf->status; pattern++)
    for (size_t c = 0; c < labels.count; c++) {
      Literal shows = block_cell(position->shows, pattern, c);
      CLAUSE(cnf, -shows, literal_if(block_at(labels, c), pattern % 2));
      if (before) CLAUSE(cnf, -shows, block_cell(before->shows, pattern / 2, c));
    }
}

static void add_position(Cnf *cnf, const Rows *targets, VcVariables *variables) {
  VcPosition *position = &variables->positions[variables->count];
  const VcPosition *before = variables->count ? position - 1 : NULL;
  variables->count++;
  size_t patterns = word_bit(variables->count);
  position->used = cnf_fresh(cnf);
  position->holds = cnf_block(cnf, targets->width, "the next position holds point i");
  Block labels = cnf_block(cnf, targets->count, "target i has the label 1 at that position");
  position->shows = cnf_table(cnf, patterns, targets->count, "pattern i is shown by target j");
  Literal *holds = cnf_alloc(cnf, targets->width, sizeof *holds);
  if (cnf->status) return;
  for (size_t x = 0; x < targets->width; x++) {
    holds[x] = block_at(position->holds, x);
    CLAUSE(cnf, -holds[x], block_at(variables->chosen, x));
  }
  at_most_one(cnf, holds, targets->width);
  if (before) keep_in_order(cnf, before->holds, position->holds);
  define_labels(cnf, targets, position, labels);
  define_shows(cnf, before, position, patterns, labels);
}

/* Under `bound`, each chosen point is held by one of the first k positions. */
static void choose_only_held(Cnf *cnf, Literal bound, const VcVariables *variables, size_t k) {
  for (size_t x = 0; x < variables->chosen.count; x++) {
    cnf_add(cnf, -bound);
    cnf_add(cnf, -block_at(variables->chosen, x));
    for (size_t i = 0; i < k; i++) cnf_add(cnf, block_at(variables->positions[i].holds, x));
    cnf_end(cnf);
  }
}

/* Under `bound`, some target shows each pattern. */
static void show_every_pattern(Cnf *cnf, Literal bound, Block shows, size_t patterns) {
  for (size_t pattern = 0; pattern < patterns && !cnf->status; pattern++) {
    cnf_add(cnf, -bound);
    for (size_t c = 0; c < shows.columns; c++) cnf_add(cnf, block_cell(shows, pattern, c));
    cnf_end(cnf);
  }
}

static Literal shatters(Formula *formula, size_t k) {
  Cnf *cnf = formula->cnf;
  const Rows *targets = &formula->cls->targets;
  VcVariables *variables = formula->state;
  if (k > targets->width) return LITERAL_FALSE;
  if (k >= MOST_POSITIONS || word_bit(k) > targets->count) return LITERAL_FALSE;
  while (variables->count < k && !cnf->status) add_position(cnf, targets, variables);
  if (cnf->status) return LITERAL_FALSE;
  Literal bound = cnf_fresh(cnf);
  for (size_t i = 0; i < k; i++) CLAUSE(cnf, -bound, variables->positions[i].used);
  choose_only_held(cnf, bound, variables, k);
  if (k) show_every_pattern(cnf, bound, variables->positions[k - 1].shows, word_bit(k));
  return bound;
}

Status encode_vc(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  VcVariables *variables = cnf_alloc(cnf, 1, sizeof *variables);
  Literal *examples = cnf_alloc(cnf, 2 * cls->points, sizeof *examples);
  if (!variables || !examples) return cnf->status;
  variables->chosen = cnf_block(cnf, cls->points, "point i is in the shattered set");
  /* For symmetry the set has both examples of its points, so that flips do not move it. */
  for (Example e = 0; e < 2 * cls->points; e++)
    examples[e] = block_at(variables->chosen, example_point(e));
  break_symmetry(cnf, symmetry, examples);
  /* As a sample it labels them with ones. */
  for (size_t x = 0; x < cls->points; x++) examples[example_of(x, false)] = LITERAL_FALSE;
  *out = (Formula){
      .cnf = cnf, .cls = cls, .examples = examples, .bound = shatters, .state = variables};
  return cnf->status;
}
