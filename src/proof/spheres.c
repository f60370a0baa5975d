/* Chooses and writes the steps of sphere trees.
 *
 * A node first gives its symmetries, the small certificates that close examples, and a packing if
 * it finds one. Then it branches as the search does, until the rules end it or some fitting row has
 * no refuter left. Nothing here has to be right for a proof to be sound: the checker tests every
 * step. A node that no row fits is a counterexample, and the claim was false. */
#include "proof/spheres.h"

#include "base/tuning/proof.h"
#include "class/stabiliser_chain.h"
#include "proof/certificate_finder.h"
#include "proof/sphere_rules.h"
#include "search/branching.h"

/* One for each depth, used again by the next node at that depth. */
typedef struct SphereLevel SphereLevel;
struct SphereLevel {
  SphereLevel *parent, *child;
  SphereNode node;
  bool prepared; /* the steps before the first branch are written, and the next two are set */
  Branching branching;
  const Example *orbits; /* under the symmetries given at this node; or NULL if there are none */
  Example branch;        /* that leads to the child */
};

typedef struct {
  /* What is to be shown. */
  const Rows *rows;
  SphereRules rules;
  CertificateFinder *finder;  /* optional: samples with a small certificate do not count */
  const Group *group;         /* optional */
  const char *counterexample; /* for the message */

  Prover *prover;
  Arena arena;
  StabiliserChain *chain; /* NULL without symmetry */
  Sample sample;
  Word *packed_points;
  VECTOR(uint32_t) packing;
} SphereTree;

static Status level_new(SphereTree *tree, SphereLevel *parent, SphereLevel **out) {
  SphereLevel *level = NEW(&tree->arena, SphereLevel, 1);
  if (!level) return DIMSAT_NO_MEMORY;
  level->parent = parent;
  *out = level;
  TRY(branching_new(&tree->arena, tree->rows->words, &level->branching));
  size_t depth = parent ? parent->node.depth + 1 : 0;
  return sphere_node_new(&tree->arena, &tree->rules, depth, &level->node);
}

INLINE bool has_ended(const SphereTree *tree, const SphereLevel *level) {
  return sphere_node_ended(&tree->rules, &level->node);
}

/* ---- Symmetries and certificates */

static void close_orbit(const SphereTree *tree, SphereLevel *level, Example example) {
  open_close(level->node.open, example);
  if (!level->orbits) return;
  for (Example e = 0; e < 2 * tree->rows->width; e++)
    if (level->orbits[e] == level->orbits[example]) open_close(level->node.open, e);
}

static bool moves_open_example(const Example *orbits, Open open, size_t points) {
  for (Example e = 0; e < 2 * points; e++)
    if (orbits[e] != e && open_has(open, e)) return true;
  return false;
}

/* A group that moves no open example is of no use here, nor below. */
static Status give_symmetries(SphereTree *tree, SphereLevel *level) {
  level->orbits = NULL;
  if (!tree->chain || (level->parent && !level->parent->orbits)) return DIMSAT_OK;
  size_t depth = level->node.depth;
  if (level->parent) stabiliser_chain_decide(tree->chain, depth - 1, level->parent->branch);
  const Example *orbits;
  TRY(stabiliser_chain_orbits(tree->chain, depth, &orbits));
  if (!orbits || !moves_open_example(orbits, level->node.open, tree->rows->width)) return DIMSAT_OK;
  level->orbits = orbits;
  const Group *group;
  TRY(stabiliser_chain_group(tree->chain, depth, &group));
  write_symmetries(tree->prover, group);
  return DIMSAT_OK;
}

/* Closes the examples that complete a small certificate. The parent has done so too, so the sample
 * itself has none. */
static Status give_certificates(SphereTree *tree, SphereLevel *level) {
  TRY(finder_survey(tree->finder, tree->sample));
  for (Example e = 0; e < 2 * tree->rows->width && !has_ended(tree, level); e++) {
    if (!open_has(level->node.open, e)) continue;
    if (level->orbits && level->orbits[e] != e) continue;
    if (!finder_may_complete(tree->finder, e)) continue;
    const Sample *certificate;
    sample_add(tree->sample, e);
    TRY(finder_find(tree->finder, tree->sample, &certificate));
    sample_remove(tree->sample, example_point(e));
    if (!certificate) continue;
    write_step(tree->prover, 'c');
    write_examples(tree->prover, *certificate);
    close_orbit(tree, level, e);
  }
  return DIMSAT_OK;
}

/* ---- Steps that end a node */

/* Takes the row's refuters into the packing, if they are at most `most` and all on new points. */
INLINE bool pack_row(SphereTree *tree, const SphereNode *node, size_t row, size_t most) {
  size_t words = node->rows.words;
  size_t refuters = 0;
  for (size_t w = 0; w < words; w++) {
    Word points = open_refuters(node->open, &node->rows, row, w);
    if (points & tree->packed_points[w]) return false;
    refuters += word_count(points);
  }
  if (refuters > most) return false;
  for (size_t w = 0; w < words; w++)
    tree->packed_points[w] |= open_refuters(node->open, &node->rows, row, w);
  return true;
}

/* Fitting rows whose refuters lie on disjoint points take an example each. This looks greedily for
 * more such rows than there may be further examples. Every row must have a refuter. */
HOT static Status try_packing(SphereTree *tree, SphereNode *node, size_t fewest) {
  static const size_t slacks[] = PACKING_SLACKS;
  size_t needed = tree->rules.most - node->depth + 1;
  RowSpan fitting = sphere_node_fitting(node);
  bits_clear(tree->packed_points, node->rows.words);
  tree->packing.count = 0;
  for (size_t pass = 0; pass < LENGTH(slacks); pass++)
    for (size_t row = fitting.begin; row < fitting.end; row++) {
      if (!pack_row(tree, node, row, fewest + slacks[pass])) continue;
      TRY(PUSH(&tree->arena, tree->packing, (uint32_t)(row - fitting.begin)));
      if (tree->packing.count < needed) continue;
      write_step(tree->prover, 'p');
      write_list(tree->prover, tree->packing.at, needed, '\n');
      node->done = true;
      return DIMSAT_OK;
    }
  return DIMSAT_OK;
}

/* The first fitting row that has no refuter. There must be one. */
INLINE size_t unrefuted_row(const SphereNode *node, size_t words) {
  RowSpan fitting = sphere_node_fitting(node);
  for (size_t row = fitting.begin; row < fitting.end; row++) {
    Word refuters = 0;
    for (size_t w = 0; w < words; w++) refuters |= open_refuters(node->open, &node->rows, row, w);
    if (!refuters) return row - fitting.begin;
  }
  return NONE;
}

HOT static void end_by_unrefuted_row(SphereTree *tree, SphereNode *node) {
  size_t row = BY_WIDTH(node->rows.words, unrefuted_row, node);
  assert(row != NONE);
  write_step(tree->prover, 'r');
  write_number(tree->prover, row, '\n');
  node->done = true;
}

/* ---- The walk */

/* The steps before a node's first branch. */
static Status prepare(SphereTree *tree, SphereLevel *level) {
  SphereNode *node = &level->node;
  RowSpan fitting = sphere_node_fitting(node);
  if (!span_length(fitting)) return prover_disagree(tree->prover, tree->counterexample);
  level->prepared = true;
  TRY(give_symmetries(tree, level));
  if (tree->finder) TRY(give_certificates(tree, level));
  if (has_ended(tree, level)) return DIMSAT_OK;

  Pace *pace = &tree->prover->pace;
  size_t fewest = fewest_refuters(pace, node->open, &node->rows, fitting);
  bool is_fitting_tree = tree->rules.within.support;
  if (is_fitting_tree && fewest) TRY(try_packing(tree, node, fewest));
  if (node->done) return DIMSAT_OK;
  return branching_prepare(&tree->arena, pace, node->open, &node->rows, fitting, fewest,
                           &level->branching);
}

static void write_repeats(SphereTree *tree, const SphereNode *node) {
  for (size_t i = 0; i < node->repeats; i++) write_step(tree->prover, 't');
}

/* Makes the child by the level's branch. */
static Status descend(SphereTree *tree, SphereLevel *level) {
  write_number(tree->prover, level->branch, '\n');
  if (!level->child) TRY(level_new(tree, level, &level->child));
  SphereLevel *child = level->child;
  child->prepared = false;
  sample_add(tree->sample, level->branch);
  TRY(sphere_child(&tree->arena, &tree->rules, &level->node, level->branch, &child->node));
  write_repeats(tree, &child->node);
  return prover_spend(tree->prover, (level->node.others.end + 1) * tree->rows->words);
}

/* A tree can be as deep as there are points, so this does not recurse. */
static Status walk(SphereTree *tree, SphereLevel *level) {
  for (;;) {
    if (has_ended(tree, level)) {
      level = level->parent;
      if (!level) return DIMSAT_OK;
      sample_remove(tree->sample, example_point(level->branch));
      close_orbit(tree, level, level->branch);
    } else if (!level->prepared) {
      TRY(prepare(tree, level));
    } else {
      Pace *pace = &tree->prover->pace;
      level->branch = branching_choose(pace, level->node.open, &level->branching).example;
      if (level->branch == NO_EXAMPLE) {
        end_by_unrefuted_row(tree, &level->node);
        continue;
      }
      TRY(descend(tree, level));
      level = level->child;
    }
  }
}

static Status walk_from_root(SphereTree *tree) {
  Arena *arena = &tree->arena;
  const Rows *rows = tree->rows;
  TRY(column_major_from_rows(arena, rows, &tree->rules.rows));
  TRY(open_new(arena, rows->words, &tree->rules.seen));
  TRY(sample_new(arena, rows->width, &tree->sample));
  tree->packed_points = NEW(arena, Word, rows->words);
  if (!tree->packed_points) return DIMSAT_NO_MEMORY;
  if (tree->group && tree->group->count)
    TRY(stabiliser_chain_new(arena, tree->group, FIX_EXAMPLES, rows->width, &tree->chain));

  SphereLevel *root;
  TRY(level_new(tree, NULL, &root));
  sphere_root(&tree->rules, rows->width, &root->node);
  write_repeats(tree, &root->node);
  TRY(walk(tree, root));
  return prover_spend(tree->prover, rows->count * rows->words);
}

static Status write_tree(Prover *prover, SphereTree *tree) {
  tree->prover = prover;
  tree->arena = arena_open(prover->arena->run);
  Status status = walk_from_root(tree);
  arena_close(&tree->arena);
  return status;
}

Status prove_no_sphere(Prover *prover, const Group *group, size_t least, size_t most) {
  const Class *cls = prover->cls;
  assert(!class_h_is_everything(cls));
  SphereTree tree = {
      .rows = &cls->hypotheses,
      .rules = {.possible_witnesses = cls->targets.count, .least = least, .most = most},
      .group = group,
      .counterexample = "a sphere that this rules out"};
  return write_tree(prover, &tree);
}

Status prove_samples_have_certificates(Prover *prover, const Group *group, size_t breadth) {
  const Class *cls = prover->cls;
  assert(!class_h_is_everything(cls));
  SphereTree tree = {.rows = &cls->hypotheses,
                     .rules = {.possible_witnesses = cls->hypotheses.count,
                               .least = breadth + 1,
                               .most = cls->points},
                     .group = group,
                     .counterexample = "a sample without so narrow a certificate"};
  /* With H = C, a minimal sample has no certificate but itself. */
  if (!class_h_is_c(cls)) TRY(finder_new(prover, breadth, &tree.finder));
  return write_tree(prover, &tree);
}

Status prove_subsamples_fit(Prover *prover, const Rows *rows, Sample sample, size_t breadth) {
  SphereTree tree = {
      .rows = rows,
      .rules = {.possible_witnesses = rows->count, .most = breadth, .within = sample},
      .counterexample = "that fewer examples suffice"};
  return write_tree(prover, &tree);
}
