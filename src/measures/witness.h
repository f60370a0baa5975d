/* The evidence for a measure's bounds. Every witness is made of the same few parts, so that output
 * and the C interface need to know no measure. Its legend says what the parts mean. */
#ifndef DIMSAT_MEASURES_WITNESS_H
#define DIMSAT_MEASURES_WITNESS_H

#include "class/class.h"
#include "class/decoder.h"

/* Past this many teaching sets or nodes a witness is not spelt out, as nobody would read it. */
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
typedef VECTOR(Example) ExampleSequence;

/* A part that is absent is all zeros. */
typedef struct {
  Sample sample;
  Sample certificate; /* a part of `sample` */
  ExampleSequence sequence;
  Word *points;       /* a shattered set */
  Word *subclass;     /* a set of targets */
  Word *fingerprints; /* a set of examples, each shared by few of `subclass` */
  TeachingSets teaching_sets;
  Tree tree;
  const Decoder *decoder;
} Witness;

static inline bool witness_is_empty(const Witness *witness) {
  if (witness->decoder) return false;
  if (witness->sample.support || witness->sequence.count || witness->points) return false;
  return !witness->subclass && !witness->teaching_sets.count && !witness->tree.count;
}

/* What a measure calls the parts of its witness, in words for the user. */
typedef struct {
  const char *sample, *certificate, *sequence, *points, *subclass, *fingerprints, *tree;
  const char *teaching_sets, *decoder;
  const char *one_teaching_set; /* if a single one is called something else */
  const char *point_verb;       /* what a node of the tree does with its point: "ask" */
  bool sample_is_centre;        /* C fits `sample` after any one flip */
} WitnessLegend;

#endif
