/* Sphere trees: no sample of `least` to `most` examples is fitted by none of the rows and has, for
 * each example, a witness that disagrees with that example alone. docs/proofs.md argues the rules.
 */
#include "prove/prover.h"

#include "search/hitting.h"

/* One for each depth, used again by the next node at that depth. */
typedef struct Node Node;
struct Node {
  Node *parent, *child;
  size_t depth;
  /* List j is rows ends[j] to ends[j + 1]. There is one for each example, with its witnesses so
   * far; then come the possible witnesses that fit the sample, and then the other rows that do. */
  const Word *rows;
  VECTOR(Word) storage;
  size_t *ends;
  Labels open;
  const Word *branch; /* NULL until the node's steps are written */
  Example trying;
  Arena group_arena;
  Group group; /* fixes the sample */
  Example *orbits;
  bool done;
};

typedef struct {
  Prover *prover;
  Arena *arena;
  size_t words;
  Rows rows;
  size_t witnesses; /* the first rows may be witnesses */
  size_t least, most;
  Sample within;      /* optional: the only examples to use */
  size_t narrow;      /* samples with a certificate this narrow do not count, unless it is 0 */
  const Group *group; /* optional */
  const char *counterexample;

  Sample sample, certificate;
  Labels seen;
  Word *used;
  VECTOR(uint32_t) packing;
  Hitter *hitter;
} Search;

static void close_arena(void *arena) { arena_close(arena); }

static Status node_new(Search *search, Node *parent, Node **out) {
  Node *node = *out = NEW(search->arena, Node, 1);
  if (!node) return DIMSAT_NO_MEMORY;
  node->parent = parent;
  node->depth = parent ? parent->depth + 1 : 0;
  node->group_arena = arena_open(search->arena->run);
  TRY(arena_defer(search->arena, close_arena, &node->group_arena));
  node->ends = NEW(search->arena, size_t, node->depth + 3);
  return node->ends ? labels_new(search->arena, search->rows.width, &node->open) : DIMSAT_NO_MEMORY;
}

INLINE const Word *fitting_rows(const Node *node, size_t words) {
  return node->rows + node->ends[node->depth] * words;
}

INLINE size_t fitting_count(const Node *node) {
  return node->ends[node->depth + 2] - node->ends[node->depth];
}

INLINE Word refuters(const Node *node, const Word *row, size_t w) {
  return (row[w] & node->open.with[0][w]) | (~row[w] & node->open.with[1][w]);
}

INLINE size_t refuter_count(const Node *node, const Word *row, size_t words) {
  size_t count = 0;
  for (size_t w = 0; w < words; w++) count += word_count(refuters(node, row, w));
  return count;
}

INLINE bool is_done(const Search *search, const Node *node) {
  size_t reach = node->depth;
  for (size_t w = 0; w < search->words; w++)
    reach += word_count(node->open.with[0][w] | node->open.with[1][w]);
  return node->done || reach < search->least;
}

/* Keeps the examples that some row of `seen` gives, or with `opposite` that one disagrees with. */
INLINE void keep_seen(const Search *search, Node *node, bool opposite) {
  for (size_t b = 0; b < 2; b++)
    for (size_t w = 0; w < search->words; w++)
      node->open.with[b][w] &= search->seen.with[b ^ opposite][w];
}

static void apply_counts(Search *search, Node *node) {
  size_t depth = node->depth, fitting = fitting_count(node), words = search->words;
  size_t witnesses = node->ends[depth + 1] - node->ends[depth];
  node->done = depth + witnesses < search->least || depth + (fitting > 0) > search->most;
  if (depth + 1 != search->most) return;
  labels_of_rows(fitting_rows(node, words), fitting, words, search->seen);
  for (size_t b = 0; b < 2; b++)
    for (size_t w = 0; w < words; w++) node->open.with[b][w] &= ~search->seen.with[b][w];
}

static Status open_root(Search *search, Node **out) {
  TRY(node_new(search, NULL, out));
  Node *root = *out;
  root->rows = search->rows.bits;
  root->ends[1] = search->witnesses, root->ends[2] = search->rows.count;
  for (size_t b = 0; b < 2; b++) {
    bits_fill(root->open.with[b], search->rows.width);
    for (size_t w = 0; search->within.support && w < search->words; w++)
      root->open.with[b][w] &=
          search->within.support[w] & (b ? search->within.labels[w] : ~search->within.labels[w]);
  }
  labels_of_rows(root->rows, search->witnesses, search->words, search->seen);
  keep_seen(search, root, true);
  apply_counts(search, root);
  return DIMSAT_OK;
}

INLINE void inherit(Search *search, Node *node, size_t to, size_t from, Example example) {
  const size_t *ends = node->parent->ends + from, words = search->words;
  node->ends[to + 1] =
      node->ends[to] + filter_rows(node->parent->rows + ends[0] * words, ends[1] - ends[0], words,
                                   example, node->storage.at + node->ends[to] * words,
                                   search->seen);
}

HOT static Status open_child(Search *search, Node *parent, Example example) {
  if (!parent->child) TRY(node_new(search, parent, &parent->child));
  Node *node = parent->child;
  size_t depth = node->depth, size = (parent->ends[depth + 1] + 1) * search->words;
  TRY(RESERVE(search->arena, node->storage, size));
  parent->trying = example;
  sample_add(search->sample, example);
  node->rows = node->storage.at, node->branch = NULL, node->done = false;
  for (size_t b = 0; b < 2; b++) {
    for (size_t w = 0; w < search->words; w++) node->open.with[b][w] = parent->open.with[b][w];
    bit_clear(node->open.with[b], example_point(example));
  }
  for (size_t j = 0; j < depth; j++) {
    inherit(search, node, j, j, j + 1 < depth ? example : example ^ 1);
    keep_seen(search, node, false);
  }
  if (!is_done(search, node)) {
    inherit(search, node, depth, depth - 1, example);
    keep_seen(search, node, true);
    inherit(search, node, depth + 1, depth, example);
    apply_counts(search, node);
  }
  return prover_spend(search->prover, size);
}

static bool is_open(const Node *node, Example example) {
  return bit_get(node->open.with[example_label(example)], example_point(example));
}

static void close_orbit(Node *node, Example example) {
  bit_clear(node->open.with[example_label(example)], example_point(example));
  for (Example e = 0; node->group.count && e < node->group.degree; e++)
    if (node->orbits[e] == node->orbits[example])
      bit_clear(node->open.with[example_label(e)], example_point(e));
}

/* A group that moves no open example is of no use here, nor below. */
static Status use_symmetry(Search *search, Node *node) {
  const Group *above = node->parent ? &node->parent->group : search->group;
  node->group.count = 0;
  if (!above || !above->count) return DIMSAT_OK;
  arena_close(&node->group_arena);
  Group group = *above;
  if (node->parent)
    TRY(group_stabiliser(&node->group_arena, above, node->parent->trying, false, &group));
  if (!(node->orbits = NEW(&node->group_arena, Example, group.degree))) return DIMSAT_NO_MEMORY;
  group_orbits(&group, node->orbits);
  for (Example e = 0; e < group.degree; e++)
    if (node->orbits[e] != e && is_open(node, e)) node->group = group;
  write_symmetries(search->prover, &node->group);
  return DIMSAT_OK;
}

/* Closes the example if it completes a narrow certificate. */
static Status try_certificate(Search *search, Node *node, Example example) {
  const Rows *targets = &search->prover->cls->targets;
  size_t point = example_point(example);
  hitter_clear(search->hitter);
  for (size_t r = 0; r < targets->count; r++) {
    const Word *row = rows_at(targets, r);
    if (bit_get(row, point) != example_label(example)) continue;
    for (size_t w = 0; w < search->words; w++)
      search->used[w] = (row[w] ^ search->sample.labels[w]) & search->sample.support[w];
    if (!bits_any(search->used, search->words)) return DIMSAT_OK;
    TRY(hitter_add(search->hitter, search->used));
  }
  bool found;
  TRY(hitter_within(search->hitter, search->narrow - 1, search->used, &found));
  if (!found) return DIMSAT_OK;
  sample_from_row(search->certificate, search->sample.labels, search->used, search->words);
  sample_add(search->certificate, example);
  write_step(search->prover, 'c');
  write_examples(search->prover, search->certificate);
  close_orbit(node, example);
  return DIMSAT_OK;
}

static Status close_narrow(Search *search, Node *node) {
  for (Example e = 0; e < 2 * search->rows.width && !is_done(search, node); e++) {
    if (!is_open(node, e) || (node->group.count && node->orbits[e] != e)) continue;
    TRY(try_certificate(search, node, e));
    TRY(prover_spend(search->prover, search->prover->cls->targets.count));
  }
  return DIMSAT_OK;
}

/* Packs greedily, the rows with few refuters first. */
HOT static Status try_packing(Search *search, Node *node, size_t fewest) {
  size_t words = search->words, needed = search->most - node->depth + 1;
  bits_clear(search->used, words);
  search->packing.count = 0;
  const size_t limits[] = {fewest, fewest + 1, fewest + 3, NONE};
  for (size_t pass = 0; pass < LENGTH(limits); pass++)
    for (size_t r = 0; r < fitting_count(node); r++) {
      const Word *row = fitting_rows(node, words) + r * words;
      Word overlap = 0;
      for (size_t w = 0; w < words; w++) overlap |= refuters(node, row, w) & search->used[w];
      if (overlap || refuter_count(node, row, words) > limits[pass]) continue;
      for (size_t w = 0; w < words; w++) search->used[w] |= refuters(node, row, w);
      TRY(PUSH(search->arena, search->packing, (uint32_t)r));
      if (search->packing.count < needed) continue;
      write_step(search->prover, 'p');
      write_list(search->prover, search->packing.at, needed, '\n');
      node->done = true;
      return DIMSAT_OK;
    }
  return DIMSAT_OK;
}

INLINE size_t fewest_refuters(const Node *node, size_t words, size_t *index) {
  const Word *rows = fitting_rows(node, words);
  size_t fewest = NONE;
  for (size_t r = 0, count = fitting_count(node); r < count && fewest; r++) {
    size_t refuting = refuter_count(node, rows + r * words, words);
    if (refuting < fewest) fewest = refuting, *index = r;
  }
  return fewest;
}

HOT static Status write_steps(Search *search, Node *node) {
  if (!fitting_count(node)) return prover_disagree(search->prover, search->counterexample);
  TRY(use_symmetry(search, node));
  if (search->narrow) TRY(close_narrow(search, node));
  if (is_done(search, node)) return DIMSAT_OK;
  size_t words = search->words, index = 0;
  size_t fewest =
      words == 1 ? fewest_refuters(node, 1, &index) : fewest_refuters(node, words, &index);
  if (fewest && search->within.support) TRY(try_packing(search, node, fewest));
  if (node->done) return DIMSAT_OK;
  write_number(search->prover, index, '\n');
  node->branch = fitting_rows(node, words) + index * words;
  return DIMSAT_OK;
}

static Status take_next_branch(Search *search, Node **at) {
  Node *node = *at;
  for (size_t w = 0; w < search->words; w++) {
    Word points = refuters(node, node->branch, w);
    if (!points) continue;
    size_t x = w * WORD_BITS + word_first(points);
    TRY(open_child(search, node, example_of(x, !bit_get(node->branch, x))));
    *at = node->child;
    return DIMSAT_OK;
  }
  node->done = true;
  return DIMSAT_OK;
}

HOT static Status walk(Search *search) {
  size_t points = search->rows.width;
  TRY(sample_new(search->arena, points, &search->sample));
  TRY(sample_new(search->arena, points, &search->certificate));
  TRY(labels_new(search->arena, points, &search->seen));
  if (!(search->used = NEW(search->arena, Word, search->words))) return DIMSAT_NO_MEMORY;
  if (search->narrow) TRY(hitter_new(search->arena, points, &search->hitter));
  Node *node;
  TRY(open_root(search, &node));
  for (;;) {
    if (!is_done(search, node)) {
      TRY(node->branch ? take_next_branch(search, &node) : write_steps(search, node));
      continue;
    }
    if (!(node = node->parent)) return DIMSAT_OK;
    sample_remove(search->sample, example_point(node->trying));
    close_orbit(node, node->trying);
  }
}

static Status write_tree(Prover *prover, Search search) {
  Arena arena = arena_open(prover->arena->run);
  search.prover = prover, search.arena = &arena, search.words = search.rows.words;
  Status status = walk(&search);
  arena_close(&arena);
  return status ? status : prover_spend(prover, search.rows.count * search.words);
}

static Status write_tree_outside_h(Prover *prover, Search search) {
  if (class_h_is_everything(prover->cls)) return DIMSAT_OK;
  search.rows = prover->cls->hypotheses;
  TRY(analysis_symmetry(prover->analysis, true, &search.group));
  return write_tree(prover, search);
}

Status prove_no_sphere(Prover *prover, size_t least, size_t most) {
  return write_tree_outside_h(prover, (Search){.witnesses = prover->cls->targets.count,
                                               .least = least,
                                               .most = most,
                                               .counterexample = "a sphere that this rules out"});
}

Status prove_samples_have_certificates(Prover *prover, size_t breadth) {
  const Class *cls = prover->cls;
  /* With H = C, a minimal sample has no certificate but itself. */
  return write_tree_outside_h(
      prover, (Search){.witnesses = cls->hypotheses.count,
                       .least = breadth + 1,
                       .most = cls->points,
                       .narrow = class_h_is_c(cls) ? 0 : breadth,
                       .counterexample = "a sample without so narrow a certificate"});
}

Status prove_subsamples_fit(Prover *prover, const Rows *rows, Sample sample, size_t breadth) {
  return write_tree(prover, (Search){.rows = *rows,
                                     .witnesses = rows->count,
                                     .most = breadth,
                                     .within = sample,
                                     .counterexample = "that fewer examples suffice"});
}
