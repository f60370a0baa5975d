/* The symmetries that are left at each depth of a depth-first search.
 *
 * The search reports its decisions d0, d1, ... The group at depth 0 is the one given. Of the group
 * at depth k, exactly this is guaranteed:
 *
 *   - It is a subgroup of the group at depth k - 1, and each element fixes d(k-1). So it fixes all
 *     of d0..d(k-1), and with them whatever the search has derived from these alone.
 *   - It is a function of the given generators and of d0..d(k-1), and of nothing else: not of the
 *     thread, the machine, or what was asked before. Shards and proofs rely on that.
 *
 * It is nearly always the whole stabiliser, but it may be smaller: never conclude that two examples
 * are not equivalent. A search that closes the orbit of each finished branch loses nothing by this.
 * What it closed at a depth is a union of orbits there, and so also of orbits of the subgroups
 * below, which therefore keep the set of open examples.
 *
 * A group is found only when it is asked for, because most nodes are dead ends. A chain belongs to
 * one thread. */
#ifndef DIMSAT_CLASS_STABILISER_CHAIN_H
#define DIMSAT_CLASS_STABILISER_CHAIN_H

#include "class/group.h"

typedef struct StabiliserChain StabiliserChain;

typedef enum {
  FIX_EXAMPLES, /* a decision's point and label */
  FIX_POINTS,   /* its point, where the label may be flipped */
} ChainFixes;

/* The groups are trivial below the depth `deepest`, and all of them are if `group` is NULL. The
 * generators are borrowed. */
Status stabiliser_chain_new(Arena *arena, const Group *group, ChainFixes fixes, size_t deepest,
                            StabiliserChain **out);
/* Starts again from another group, or NULL. */
void stabiliser_chain_reset(StabiliserChain *chain, const Group *group);

/* Sets the decision made at this depth, and forgets those below. Backtracking needs no call. The
 * decisions above must have been set. It takes constant time. */
void stabiliser_chain_decide(StabiliserChain *chain, size_t depth, Example decision);

/* What these two give stays valid until a decision above `depth` is set, or the chain is reset. */

/* Generators, which are none if the group is trivial. */
Status stabiliser_chain_group(StabiliserChain *chain, size_t depth, const Group **out);
/* The least example in the orbit of each example, or NULL if the group is trivial. */
Status stabiliser_chain_orbits(StabiliserChain *chain, size_t depth, const Example **least);

#endif
