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

enum { MOST_POSITIONS = 32 };

typedef struct {
  Literal used;
  Block holds, shows;
} Position;

typedef struct {
  Block chosen;
  Position positions[MOST_POSITIONS];
  size_t count;
} Shattering;

static void keep_in_order(Cnf *cnf, Block before, Block holds) {
  Literal earlier = LITERAL_FALSE;
  for (size_t x = 0; x < holds.count; x++) {
    CLAUSE(cnf, -block_at(holds, x), earlier);
    Literal next = cnf_fresh(cnf);
    CLAUSE(cnf, -next, earlier, block_at(before, x));
    earlier = next;
  }
}

static void define_labels(Cnf *cnf, const Rows *targets, const Position *position, Block labels) {
  for (size_t c = 0; c < targets->count && !cnf->status; c++)
    for (int label = 0; label < 2; label++) {
      cnf_add(cnf, -position->used);
      cnf_add(cnf, -literal_if(block_at(labels, c), label));
      for (size_t x = 0; x < targets->width; x++)
        if (bit_get(rows_at(targets, c), x) == label) cnf_add(cnf, block_at(position->holds, x));
      cnf_end(cnf);
    }
}

static void add_position(Cnf *cnf, const Rows *targets, Shattering *state) {
  size_t index = state->count++, patterns = (size_t)2 << index;
  Position *position = &state->positions[index];
  position->used = cnf_fresh(cnf);
  position->holds = cnf_block(cnf, targets->width, "the next position holds point i");
  Block labels = cnf_block(cnf, targets->count, "target i has the label 1 at that position");
  position->shows = cnf_table(cnf, patterns, targets->count, "pattern i is shown by target j");
  Literal *holds = cnf_alloc(cnf, targets->width, sizeof *holds);
  if (cnf->status) return;
  for (size_t x = 0; x < targets->width; x++) {
    holds[x] = block_at(position->holds, x);
    CLAUSE(cnf, -holds[x], block_at(state->chosen, x));
  }
  at_most_one(cnf, holds, targets->width);
  if (index) keep_in_order(cnf, position[-1].holds, position->holds);
  define_labels(cnf, targets, position, labels);
  for (size_t p = 0; p < patterns && !cnf->status; p++)
    for (size_t c = 0; c < targets->count; c++) {
      Literal shows = block_cell(position->shows, p, c);
      CLAUSE(cnf, -shows, literal_if(block_at(labels, c), p % 2));
      if (index) CLAUSE(cnf, -shows, block_cell(position[-1].shows, p / 2, c));
    }
}

static Literal shatters(Formula *formula, size_t k) {
  Cnf *cnf = formula->cnf;
  const Rows *targets = &formula->cls->targets;
  Shattering *state = formula->state;
  if (k > targets->width || k >= MOST_POSITIONS || word_bit(k) > targets->count)
    return LITERAL_FALSE;
  while (state->count < k && !cnf->status) add_position(cnf, targets, state);
  if (cnf->status) return LITERAL_FALSE;
  Literal bound = cnf_fresh(cnf);
  for (size_t i = 0; i < k; i++) CLAUSE(cnf, -bound, state->positions[i].used);
  for (size_t x = 0; x < targets->width; x++) {
    cnf_add(cnf, -bound);
    cnf_add(cnf, -block_at(state->chosen, x));
    for (size_t i = 0; i < k; i++) cnf_add(cnf, block_at(state->positions[i].holds, x));
    cnf_end(cnf);
  }
  for (size_t p = 0; k && p < word_bit(k) && !cnf->status; p++) {
    cnf_add(cnf, -bound);
    for (size_t c = 0; c < targets->count; c++)
      cnf_add(cnf, block_cell(state->positions[k - 1].shows, p, c));
    cnf_end(cnf);
  }
  return bound;
}

Status encode_vc(Cnf *cnf, const Class *cls, const Group *symmetry, Formula *out) {
  Shattering *state = cnf_alloc(cnf, 1, sizeof *state);
  Literal *examples = cnf_alloc(cnf, 2 * cls->points, sizeof *examples);
  if (!state || !examples) return cnf->status;
  state->chosen = cnf_block(cnf, cls->points, "point i is in the shattered set");
  for (Example e = 0; e < 2 * cls->points; e++)
    examples[e] = block_at(state->chosen, example_point(e));
  break_symmetry(cnf, symmetry, examples);
  for (size_t x = 0; x < cls->points; x++) examples[example_of(x, false)] = LITERAL_FALSE;
  *out = (Formula){cnf, cls, examples, NULL, shatters, state};
  return cnf->status;
}
