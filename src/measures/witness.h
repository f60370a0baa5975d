/* The evidence for a measure's bounds. A part that is absent is all zeros.
 *
 *   sph               `sample` is a centre of breadth `lower`.
 *   cdim, sdim, sing  `sample` is outside H, and `certificate` is a narrowest one in it.
 *   xtd               `sample` is total, and `certificate` is a narrowest subsample of it that at
 *                     most one target fits.
 *   star              `sample` has breadth `lower`, and C fits it and each of its flips.
 *   vc                `points` are shattered.
 *   td_min            `teaching_sets` holds one target with a teaching set of breadth `upper`.
 *   td                `teaching_sets` starts with a hardest target and a smallest teaching set for
 * it. If the list has every target, none needs more than `upper`. rtd               `subclass` has
 * a td_min of `lower`. `teaching_sets` is a teaching plan: each sample has breadth at most `upper`,
 * and no later target fits it. nctd              `teaching_sets` has every target, with no clash
 * and breadth at most `upper`. afp               every hypothesis has one of the `fingerprints`,
 * and each of those is shared by at most 1/`lower` of `subclass`. ldim              `tree` is a
 * mistake tree of depth `lower`. lc_*              `tree` is a learner's strategy with at most
 * `upper` queries. */
#ifndef DIMSAT_MEASURES_WITNESS_H
#define DIMSAT_MEASURES_WITNESS_H

#include "class/class.h"

/* Past this many targets or nodes, the lessons of td and rtd and a tree are not spelt out. */
enum { WITNESS_LIMIT = 10000 };

/* A target with some of its own examples. */
typedef struct {
  size_t target;
  Sample sample;
} TeachingSet;

typedef struct {
  TeachingSet *at;
  size_t count;
} TeachingSets;

typedef enum {
  NODE_POINT,      /* asks for the label of the point `subject` */
  NODE_HYPOTHESIS, /* proposes `row`; a child for each counterexample that some target gives */
  NODE_TARGET,     /* a leaf: the target `subject` agrees with the answers on the way here */
  NODE_OMITTED     /* the tree goes on, past WITNESS_LIMIT */
} NodeKind;

typedef struct {
  NodeKind kind;
  Example answer; /* what leads here from the parent; unused at the root */
  size_t subject; /* for a hypothesis its index, or NONE if it is not listed */
  const Word *row;
  size_t first_child, children; /* consecutive nodes */
} TreeNode;

/* In breadth-first order, from the root. */
typedef VECTOR(TreeNode) Tree;

typedef struct {
  Sample sample, certificate;
  Word *points;       /* a set of points */
  Word *subclass;     /* a set of targets */
  Word *fingerprints; /* a set of examples */
  TeachingSets teaching_sets;
  Tree tree;
} Witness;

#endif
