/* Chooses and writes the steps of sphere trees.
 *
 * A node first gives its symmetries, the small certificates that close examples, and a packing if
 * it finds one. Then it branches as the search does, until the rules end it or some fitting row has
 * no refuter left. Nothing here has to be right for a proof to be sound: the checker tests every
 * step. A node that no row fits is a counterexample, and the claim was false.
 *
 * The subtrees below the first few levels are the legs of a relay. */
#include "proof/spheres.h"

#include "base/tuning/proof.h"
#include "class/stabiliser_chain.h"
#include "proof/certificate_finder.h"
#include "proof/relay.h"
#include "proof/sphere_rules.h"
#include "proof/star_steps.h"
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
  /* Estimates of how many nodes stand side by side at its depth and at the next, up to the first
   * that is at least SPHERE_LEGS. */
  size_t peers, children;
  size_t finder_state; /* before the child, if that is a leg */
};

typedef struct {
  /* What is to be shown. */
  const Rows *rows;
  SphereRules rules;
  bool has_certificates; /* samples with a certificate of under `least` examples do not count */
  bool is_star_tree;
  const Group *group;         /* optional */
  const char *counterexample; /* for the message */

  Prover *prover;
  Arena *arena;
  CertificateFinder *finder; /* with certificates */
  StarSteps star_steps;
  StabiliserChain *chain; /* NULL without symmetry */
  Sample sample;
  Word *packed_points;
  VECTOR(uint32_t) packing;
} SphereTree;

static Status level_new(SphereTree *tree, SphereLevel *parent, SphereLevel **out) {
  SphereLevel *level = NEW(tree->arena, SphereLevel, 1);
  if (!level) return DIMSAT_NO_MEMORY;
  level->parent = parent;
  *out = level;
  TRY(branching_new(tree->arena, tree->rows->words, &level->branching));
  size_t depth = parent ? parent->node.depth + 1 : 0;
  return sphere_node_new(tree->arena, &tree->rules, depth, &level->node);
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
      TRY(PUSH(tree->arena, tree->packing, (uint32_t)(row - fitting.begin)));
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

static void expect_branches(SphereLevel *level, size_t branches) {
  if (level->orbits) branches = MIN(branches, 2); /* the first few close the rest */
  if (level->peers < SPHERE_LEGS) level->children *= MAX(branches, 1);
}

static bool children_are_legs(const SphereLevel *level) {
  return level->peers < SPHERE_LEGS && level->children >= SPHERE_LEGS;
}

/* The steps before a node's first branch. */
static Status prepare(SphereTree *tree, SphereLevel *level) {
  SphereNode *node = &level->node;
  RowSpan fitting = sphere_node_fitting(node);
  bool is_counterexample =
      tree->is_star_tree ? node->depth == tree->rules.least : !span_length(fitting);
  if (is_counterexample) return prover_disagree(tree->prover, tree->counterexample);
  level->prepared = true;
  level->peers = level->parent ? level->parent->children : 1;
  level->children = level->peers;
  TRY(give_symmetries(tree, level));
  if (tree->is_star_tree) {
    size_t open = open_points(node->open, node->rows.words);
    expect_branches(level, node->depth + open + 1 - tree->rules.least);
    return DIMSAT_OK;
  }
  if (tree->finder) TRY(give_certificates(tree, level));
  if (has_ended(tree, level)) return DIMSAT_OK;

  Pace *pace = &tree->prover->pace;
  size_t fewest = fewest_refuters(pace, node->open, &node->rows, fitting);
  expect_branches(level, fewest);
  bool is_fitting_tree = tree->rules.within.support;
  if (is_fitting_tree && fewest) TRY(try_packing(tree, node, fewest));
  if (node->done) return DIMSAT_OK;
  return branching_prepare(tree->arena, pace, node->open, &node->rows, fitting, fewest,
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
  TRY(sphere_child(tree->arena, &tree->rules, &level->node, level->branch, &child->node));
  write_repeats(tree, &child->node);
  return prover_spend(tree->prover, (level->node.others.end + 1) * tree->rows->words);
}

/* What is left to do once the child by the level's branch has ended, or has been skipped. */
static void close_branch(SphereTree *tree, SphereLevel *level) {
  close_orbit(tree, level, level->branch);
  if (!tree->is_star_tree || has_ended(tree, level)) return;
  sphere_repeat(&tree->rules, &level->node);
  write_repeats(tree, &level->node);
}

/* Ends the node, or sets its branch. */
static void choose_branch(SphereTree *tree, SphereLevel *level) {
  SphereNode *node = &level->node;
  if (tree->is_star_tree) {
    level->branch = star_step(tree->prover, &tree->star_steps, &tree->rules, node);
    return;
  }
  level->branch = branching_choose(&tree->prover->pace, node->open, &level->branching).example;
  if (level->branch == NO_EXAMPLE) end_by_unrefuted_row(tree, node);
}

/* Moves `at` to a new child, unless the node ends or the child is another thread's. */
static Status branch_out(SphereTree *tree, SphereLevel **at) {
  SphereLevel *level = *at;
  choose_branch(tree, level);
  if (level->branch == NO_EXAMPLE) return DIMSAT_OK;
  bool is_mine = true;
  if (children_are_legs(level)) TRY(relay_next_leg(tree->prover, &is_mine));
  if (!is_mine) {
    close_branch(tree, level);
    return prover_spend(tree->prover, 0);
  }
  if (tree->finder) level->finder_state = finder_state(tree->finder);
  TRY(descend(tree, level));
  *at = level->child;
  return DIMSAT_OK;
}

/* A leg must leave no trace, since other threads skip it. */
static void return_to(SphereTree *tree, SphereLevel *level) {
  sample_remove(tree->sample, example_point(level->branch));
  if (tree->finder && children_are_legs(level)) finder_restore(tree->finder, level->finder_state);
  close_branch(tree, level);
}

/* A tree can be as deep as there are points, so this does not recurse. */
static Status walk(SphereTree *tree, SphereLevel *level) {
  for (;;) {
    if (has_ended(tree, level)) {
      level = level->parent;
      if (!level) return DIMSAT_OK;
      return_to(tree, level);
    } else if (!level->prepared) {
      TRY(prepare(tree, level));
    } else {
      TRY(branch_out(tree, &level));
    }
  }
}

static Status open_tree(Prover *prover, SphereTree *tree) {
  Arena *arena = prover->arena;
  const Rows *rows = tree->rows;
  tree->prover = prover;
  tree->arena = arena;
  TRY(column_major_from_rows(arena, rows, &tree->rules.rows));
  TRY(open_new(arena, rows->words, &tree->rules.seen));
  TRY(sample_new(arena, rows->width, &tree->sample));
  tree->packed_points = NEW(arena, Word, rows->words);
  if (!tree->packed_points) return DIMSAT_NO_MEMORY;
  if (tree->group && tree->group->count)
    TRY(stabiliser_chain_new(arena, tree->group, FIX_EXAMPLES, rows->width, &tree->chain));
  if (tree->has_certificates) TRY(finder_new(prover, tree->rules.least - 1, &tree->finder));
  if (tree->is_star_tree) TRY(star_steps_new(arena, rows->width, &tree->star_steps));
  return DIMSAT_OK;
}

/* The context is a tree in which only what is to be shown is set. */
static Status write_tree(Prover *own, const void *context) {
  SphereTree tree = *(const SphereTree *)context;
  TRY(open_tree(own, &tree));
  SphereLevel *root;
  TRY(level_new(&tree, NULL, &root));
  sphere_root(&tree.rules, tree.rows->width, &root->node);
  write_repeats(&tree, &root->node);
  TRY(walk(&tree, root));
  return prover_spend(own, tree.rows->count * tree.rows->words);
}

Status prove_no_sphere(Prover *prover, const Group *group, size_t least, size_t most) {
  const Class *cls = prover->cls;
  assert(!class_h_is_everything(cls));
  SphereTree tree = {
      .rows = &cls->hypotheses,
      .rules = {.possible_witnesses = cls->targets.count, .least = least, .most = most},
      .group = group,
      .counterexample = "a sphere that this rules out"};
  return relay_write(prover, write_tree, &tree);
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
  tree.has_certificates = !class_h_is_c(cls);
  return relay_write(prover, write_tree, &tree);
}

Status prove_subsamples_fit(Prover *prover, const Rows *rows, Sample sample, size_t breadth) {
  SphereTree tree = {
      .rows = rows,
      .rules = {.possible_witnesses = rows->count, .most = breadth, .within = sample},
      .counterexample = "that fewer examples suffice"};
  return relay_write(prover, write_tree, &tree);
}

Status prove_no_star(Prover *prover, const Rows *rows, const Group *group, Sample target,
                     size_t least) {
  const Rows *targets = &prover->cls->targets;
  SphereTree tree = {.rows = rows,
                     .rules = {.possible_witnesses = targets->count,
                               .least = least,
                               .most = NONE,
                               .within = target},
                     .is_star_tree = true,
                     .group = group,
                     .counterexample = "a wider star"};
  return relay_write(prover, write_tree, &tree);
}
