/* A node of the tree for an upper bound has some chosen points, which cut the targets into a cell
 * for each pattern, and some open ones. A point that is constant on a cell cannot join the chosen
 * ones, so it is closed. A node ends when too few points are open, or a cell is too small to show
 * the patterns that are still to come. Otherwise its first open point is chosen in a child, and
 * then closed with its orbit.
 *
 * The checker closes and ends by the same rules, so only the choices and the symmetries are
 * written. That is why this walk must not share the stronger rules of vc_search.c. */
#include "measures/shattering/vc_proof.h"

#include "class/stabiliser_chain.h"
#include "measures/shattering/shattered.h"
#include "search/row_filter.h"

Status prove_vc_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  const Class *cls = prover->cls;
  const Word *points = result->witness.points;
  if (!points || bits_count(points, cls->words) < bound || too_few_to_shatter(&cls->targets, bound))
    return prover_disagree(prover, "that the witness is too small");
  uint32_t listed[SHATTERED_LIMIT];
  bool shattered;
  TRY(rows_shatter(prover->arena, &cls->targets, points, bound, listed, &shattered));
  if (!shattered) return prover_disagree(prover, "that the witness is not shattered");
  write_list(prover, listed, bound, '\n');
  return DIMSAT_OK;
}

typedef struct {
  ColumnMajor targets; /* cell by cell */
  size_t *starts;      /* cell i runs from starts[i] up to starts[i + 1] */
  Word *open;
} VcProofNode;

typedef struct {
  Prover *prover;
  size_t size; /* of the sets to rule out */
  size_t words;
  VcProofNode nodes[SHATTERED_LIMIT]; /* by depth, on the current path */
  StabiliserChain *stabilisers;       /* of the chosen points */
  Word *seen[2];                      /* for the row filter */
} VcProof;

static bool enough_are_open(const VcProof *proof, size_t depth) {
  return depth + bits_count(proof->nodes[depth].open, proof->words) >= proof->size;
}

/* Appends to `to`, unless that is NULL, the targets of a cell that have the example, and takes the
 * points that are constant on them out of `open`. Returns their number. */
static size_t cut_cell(VcProof *proof, const VcProofNode *from, size_t cell, Example example,
                       ColumnMajor *to, Word *open) {
  size_t words = proof->words;
  Word *has_zero = proof->seen[0], *has_one = proof->seen[1];
  bits_clear(has_zero, words);
  bits_clear(has_one, words);
  /* No count is out of range, so it does not matter what is counted. */
  RowFilter filter = {.words = words,
                      .required = example,
                      .counted = {open, open},
                      .most = NONE,
                      .seen = {has_zero, has_one}};
  size_t count =
      filter_rows(&filter, &from->targets, from->starts[cell], from->starts[cell + 1], to);
  for (size_t w = 0; w < words; w++) open[w] &= has_zero[w] & has_one[w];
  return count;
}

/* Makes the child in which the point is chosen. False if that child ends at once. */
static bool enter_child(VcProof *proof, size_t depth, size_t point) {
  const VcProofNode *parent = &proof->nodes[depth];
  VcProofNode *child = &proof->nodes[depth + 1];
  size_t patterns_to_come = word_bit(proof->size - depth - 1);
  bits_copy(child->open, parent->open, proof->words);
  child->targets.count = 0;
  for (size_t cell = 0; cell < word_bit(depth + 1); cell++) {
    Example example = example_of(point, cell % 2);
    size_t count = cut_cell(proof, parent, cell / 2, example, &child->targets, child->open);
    child->starts[cell + 1] = child->targets.count;
    if (count < patterns_to_come) return false;
    if (!enough_are_open(proof, depth + 1)) return false;
  }
  return true;
}

static Status write_node(VcProof *proof, size_t depth) {
  Prover *prover = proof->prover;
  if (depth == proof->size) return prover_disagree(prover, "a larger shattered set");
  const Group *group;
  const Example *least;
  TRY(stabiliser_chain_group(proof->stabilisers, depth, &group));
  TRY(stabiliser_chain_orbits(proof->stabilisers, depth, &least));
  write_symmetries(prover, group);
  Word *open = proof->nodes[depth].open;
  while (enough_are_open(proof, depth)) {
    size_t point = bits_next(open, proof->words, 0);
    write_number(prover, point, '\n');
    TRY(prover_spend(prover, prover->cls->targets.count * proof->words));
    stabiliser_chain_decide(proof->stabilisers, depth, example_of(point, false));
    if (enter_child(proof, depth, point)) TRY(write_node(proof, depth + 1));
    bit_clear(open, point);
    if (least) points_remove_orbit(least, point, open, proof->words);
  }
  return DIMSAT_OK;
}

static Status allocate_nodes(VcProof *proof) {
  Arena *arena = proof->prover->arena;
  const Rows *targets = &proof->prover->cls->targets;
  TRY(column_major_from_rows(arena, targets, &proof->nodes[0].targets));
  for (size_t depth = 0; depth <= proof->size; depth++) {
    VcProofNode *node = &proof->nodes[depth];
    node->targets.words = targets->words;
    if (depth) TRY(column_major_reserve(arena, &node->targets, targets->count));
    node->open = NEW(arena, Word, targets->words);
    node->starts = NEW(arena, size_t, word_bit(depth) + 1);
    if (!node->open || !node->starts) return DIMSAT_NO_MEMORY;
  }
  proof->seen[0] = NEW(arena, Word, targets->words);
  proof->seen[1] = NEW(arena, Word, targets->words);
  return proof->seen[0] && proof->seen[1] ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

Status prove_vc_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)result;
  const Class *cls = prover->cls;
  VcProof proof = {.prover = prover, .size = bound + 1, .words = cls->words};
  if (too_few_to_shatter(&cls->targets, proof.size)) return DIMSAT_OK;
  TRY(allocate_nodes(&proof));

  VcProofNode *root = &proof.nodes[0];
  root->starts[1] = cls->targets.count;
  bits_fill(root->open, cls->points);
  cut_cell(&proof, root, 0, NO_EXAMPLE, NULL, root->open);
  if (!enough_are_open(&proof, 0)) return DIMSAT_OK;

  const Group *group;
  TRY(analysis_target_symmetry(analysis, &group));
  TRY(stabiliser_chain_new(prover->arena, group, FIX_POINTS, proof.size, &proof.stabilisers));
  return write_node(&proof, 0);
}
