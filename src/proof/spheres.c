/* Chooses and writes the steps of sphere trees. */
#include "proof/spheres.h"

#include "proof/narrow.h"
#include "proof/sphere_rules.h"

enum { SHORTLIST = 8, SLACK = 2 };

/* One for each depth, used again by the next node at that depth. */
typedef struct Node Node;
struct Node {
  Node *parent, *child;
  SphereNode at;
  size_t shortlist[SHORTLIST], listed; /* fitting rows with few refuters; none at a new node */
  uint8_t *shares;                     /* by example: how many of some fitting rows have it */
  Example trying;
  Arena group_arena;
  Group group; /* fixes the sample */
  Example *orbits;
};

typedef struct {
  SphereRules rules;
  Narrow *narrow;     /* optional: samples with such a certificate do not count */
  const Group *group; /* optional */
  const char *counterexample;

  Prover *prover;
  Arena *arena;
  size_t words;
  Sample sample;
  Word *used;
  VECTOR(uint32_t) packing;
} Search;

static void close_arena(void *arena) { arena_close(arena); }

static Status node_new(Search *search, Node *parent, Node **out) {
  Node *node = *out = NEW(search->arena, Node, 1);
  if (!node) return DIMSAT_NO_MEMORY;
  node->parent = parent;
  node->group_arena = arena_open(search->arena->run);
  TRY(arena_defer(search->arena, close_arena, &node->group_arena));
  node->shares = NEW(search->arena, uint8_t, 2 * search->prover->cls->points);
  if (!node->shares) return DIMSAT_NO_MEMORY;
  return sphere_node_new(search->arena, &search->rules, parent ? parent->at.depth + 1 : 0,
                         &node->at);
}

INLINE bool ended(const Search *search, const Node *node) {
  return sphere_node_ended(&search->rules, &node->at);
}

/* The points in word w at which an open example disagrees with row r. */
INLINE Word refuters(const SphereNode *at, size_t r, size_t w) {
  Word row = *column_major_at(&at->rows, r, w);
  return (row & at->open.with[0][w]) | (~row & at->open.with[1][w]);
}

INLINE size_t refuter_count(const SphereNode *at, size_t r, size_t words) {
  size_t count = 0;
  for (size_t w = 0; w < words; w++) count += word_count(refuters(at, r, w));
  return count;
}

static void close_orbit(Node *node, Example example) {
  open_close(node->at.open, example);
  for (Example e = 0; node->group.count && e < node->group.degree; e++)
    if (node->orbits[e] == node->orbits[example]) open_close(node->at.open, e);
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
    if (node->orbits[e] != e && open_has(node->at.open, e)) node->group = group;
  write_symmetries(search->prover, &node->group);
  return DIMSAT_OK;
}

/* Closes the examples that complete a narrow certificate. The parent has done so too, so the sample
 * itself has none. */
static Status close_narrow(Search *search, Node *node) {
  TRY(narrow_survey(search->narrow, search->sample));
  for (Example e = 0; e < 2 * search->prover->cls->points && !ended(search, node); e++) {
    if (!open_has(node->at.open, e) || !narrow_may_follow(search->narrow, e)) continue;
    if (node->group.count && node->orbits[e] != e) continue;
    const Sample *certificate;
    sample_add(search->sample, e);
    TRY(narrow_find(search->narrow, search->sample, &certificate));
    sample_remove(search->sample, example_point(e));
    if (!certificate) continue;
    write_step(search->prover, 'c');
    write_examples(search->prover, *certificate);
    close_orbit(node, e);
  }
  return DIMSAT_OK;
}

/* Packs greedily, the rows with few refuters first. */
HOT static Status try_packing(Search *search, SphereNode *at, size_t fewest) {
  size_t words = search->words, needed = search->rules.most - at->depth + 1;
  bits_clear(search->used, words);
  search->packing.count = 0;
  const size_t limits[] = {fewest, fewest + 1, fewest + 3, NONE};
  for (size_t pass = 0; pass < LENGTH(limits); pass++)
    for (size_t r = first_fitting(at); r < end_of_fitting(at); r++) {
      Word overlap = 0;
      for (size_t w = 0; w < words; w++) overlap |= refuters(at, r, w) & search->used[w];
      if (overlap || refuter_count(at, r, words) > limits[pass]) continue;
      for (size_t w = 0; w < words; w++) search->used[w] |= refuters(at, r, w);
      TRY(PUSH(search->arena, search->packing, (uint32_t)(r - first_fitting(at))));
      if (search->packing.count < needed) continue;
      write_step(search->prover, 'p');
      write_list(search->prover, search->packing.at, needed, '\n');
      at->done = true;
      return DIMSAT_OK;
    }
  return DIMSAT_OK;
}

/* Lists the rows with the fewest refuters, of equals the earliest, and returns that number. */
INLINE size_t make_shortlist(Node *node, size_t words) {
  size_t counts[SHORTLIST] = {NONE}, bar = NONE, end = end_of_fitting(&node->at);
  for (size_t r = first_fitting(&node->at); r < end && counts[0]; r++) {
    size_t count = refuter_count(&node->at, r, words);
    if (count >= bar) continue;
    size_t i = node->listed < SHORTLIST ? node->listed++ : SHORTLIST - 1;
    for (; i && counts[i - 1] > count; i--)
      counts[i] = counts[i - 1], node->shortlist[i] = node->shortlist[i - 1];
    counts[i] = count, node->shortlist[i] = r;
    bar = MIN(counts[0] + SLACK + 1, node->listed < SHORTLIST ? NONE : counts[SHORTLIST - 1]);
  }
  if (counts[0] < 2) node->listed = 1;
  return counts[0];
}

HOT static void estimate_shares(const Search *search, Node *node) {
  const SphereNode *at = &node->at;
  size_t stride = words_for(end_of_fitting(at) - first_fitting(at));
  for (size_t w = 0; w < search->words; w++) {
    Word spread[WORD_BITS], columns[WORD_BITS];
    size_t taken = 0;
    for (size_t r = first_fitting(at); r < end_of_fitting(at); r += stride)
      spread[taken++] = *column_major_at(&at->rows, r, w);
    band_to_columns(spread, taken, 1, columns);
    Word points = at->open.with[0][w] | at->open.with[1][w];
    FOR_EACH_BIT (x, &points, 1) {
      node->shares[example_of(w * WORD_BITS + x, 1)] = (uint8_t)word_count(columns[x]);
      node->shares[example_of(w * WORD_BITS + x, 0)] = (uint8_t)(taken - word_count(columns[x]));
    }
  }
}

/* The steps before a node's first branch. */
HOT static Status prepare(Search *search, Node *node) {
  if (first_fitting(&node->at) == end_of_fitting(&node->at))
    return prover_disagree(search->prover, search->counterexample);
  TRY(use_symmetry(search, node));
  if (search->narrow) TRY(close_narrow(search, node));
  if (ended(search, node)) return DIMSAT_OK;
  size_t fewest = BY_WIDTH(search->words, make_shortlist, node);
  if (fewest && search->rules.within.support) TRY(try_packing(search, &node->at, fewest));
  if (fewest > 1 && !node->at.done) estimate_shares(search, node);
  return DIMSAT_OK;
}

/* Takes the listed row whose refuters keep the fewest rows in all, and returns its refuter that
 * keeps the fewest, or NO_EXAMPLE. So the large branches come when much is closed. */
HOT static Example choose_branch(const Search *search, const Node *node, size_t *row) {
  Example choice = NO_EXAMPLE;
  for (size_t i = 0, cheapest = NONE; i < node->listed; i++) {
    size_t r = node->shortlist[i], cost = 0;
    Example lightest = NO_EXAMPLE;
    for (size_t w = 0; w < search->words && cost < cheapest; w++)
      for (Word rest = refuters(&node->at, r, w); rest; rest &= rest - 1) {
        size_t x = word_first(rest);
        Example e =
            example_of(w * WORD_BITS + x, !bit_get(column_major_at(&node->at.rows, r, w), x));
        cost += node->shares[e] + 1U;
        if (lightest == NO_EXAMPLE || node->shares[e] < node->shares[lightest]) lightest = e;
      }
    if (cost < cheapest) cheapest = cost, choice = lightest, *row = r;
  }
  return choice;
}

static void write_repeats(Search *search, const Node *node) {
  for (size_t i = 0; i < node->at.repeats; i++) write_step(search->prover, 't');
}

/* Goes down to a child, or ends the node by a row that nothing open refutes. */
static Status branch(Search *search, Node **current) {
  Node *node = *current;
  size_t row = 0;
  if ((node->trying = choose_branch(search, node, &row)) == NO_EXAMPLE) {
    write_step(search->prover, 'r');
    write_number(search->prover, row - first_fitting(&node->at), '\n');
    node->at.done = true;
    return DIMSAT_OK;
  }
  write_number(search->prover, node->trying, '\n');
  if (!node->child) TRY(node_new(search, node, &node->child));
  *current = node->child;
  node->child->listed = 0;
  sample_add(search->sample, node->trying);
  TRY(sphere_child(search->arena, &search->rules, &node->at, node->trying, &node->child->at));
  write_repeats(search, node->child);
  return prover_spend(search->prover, (end_of_fitting(&node->at) + 1) * search->words);
}

static Status walk(Search *search, const Rows *rows) {
  TRY(column_major_from_rows(search->arena, rows, &search->rules.rows));
  TRY(sample_new(search->arena, rows->width, &search->sample));
  search->used = NEW(search->arena, Word, search->words);
  search->rules.seen = NEW(search->arena, Word, 2 * search->words);
  if (!search->used || !search->rules.seen) return DIMSAT_NO_MEMORY;
  Node *node;
  TRY(node_new(search, NULL, &node));
  sphere_root(&search->rules, rows->width, &node->at);
  write_repeats(search, node);
  for (;;) {
    if (!ended(search, node)) {
      TRY(node->listed ? branch(search, &node) : prepare(search, node));
      continue;
    }
    if (!(node = node->parent)) return DIMSAT_OK;
    sample_remove(search->sample, example_point(node->trying));
    close_orbit(node, node->trying);
  }
}

static Status write_tree(Prover *prover, const Rows *rows, Search search) {
  Arena arena = arena_open(prover->arena->run);
  search.prover = prover, search.arena = &arena, search.words = rows->words;
  Status status = walk(&search, rows);
  arena_close(&arena);
  return status ? status : prover_spend(prover, rows->count * rows->words);
}

static Status write_tree_outside_h(Prover *prover, const Group *group, Search search) {
  search.group = group;
  return write_tree(prover, &prover->cls->hypotheses, search);
}

Status prove_no_sphere(Prover *prover, const Group *group, size_t least, size_t most) {
  SphereRules rules = {.witnesses = prover->cls->targets.count, .least = least, .most = most};
  return write_tree_outside_h(
      prover, group, (Search){.rules = rules, .counterexample = "a sphere that this rules out"});
}

Status prove_samples_have_certificates(Prover *prover, const Group *group, size_t breadth) {
  const Class *cls = prover->cls;
  SphereRules rules = {
      .witnesses = cls->hypotheses.count, .least = breadth + 1, .most = cls->points};
  /* With H = C, a minimal sample has no certificate but itself. */
  Narrow *narrow = NULL;
  if (!class_h_is_c(cls)) TRY(narrow_new(prover, breadth, &narrow));
  return write_tree_outside_h(
      prover, group,
      (Search){.rules = rules,
               .narrow = narrow,
               .counterexample = "a sample without so narrow a certificate"});
}

Status prove_subsamples_fit(Prover *prover, const Rows *rows, Sample sample, size_t breadth) {
  SphereRules rules = {.witnesses = rows->count, .most = breadth, .within = sample};
  return write_tree(prover, rows,
                    (Search){.rules = rules, .counterexample = "that fewer examples suffice"});
}
