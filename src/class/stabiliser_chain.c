/* Each group is sampled from the one above by group_stabiliser, whose seed is the decision. */
#include "class/stabiliser_chain.h"

typedef struct {
  Arena arena;      /* holds `least`, and the generators unless they are borrowed from above */
  Group group;      /* fixes the decisions above */
  Example *least;   /* its orbits, or NULL until they are asked for */
  Example decision; /* the one made here */
} ChainLink;

struct StabiliserChain {
  Run *run;
  ChainFixes fixes;
  ChainLink *links; /* by depth, up to `deepest` */
  size_t deepest;
  size_t decided; /* the number of decisions that stand */
  size_t known;   /* the links up to this depth belong to those decisions */
  size_t opened;  /* the links whose arena has been opened */
  Group trivial;
};

static void close_links(void *context) {
  StabiliserChain *chain = context;
  for (size_t depth = 0; depth < chain->opened; depth++) arena_close(&chain->links[depth].arena);
}

static ChainLink *clear_link(StabiliserChain *chain, size_t depth) {
  ChainLink *link = &chain->links[depth];
  if (depth == chain->opened) {
    link->arena = arena_open(chain->run);
    chain->opened++;
  }
  arena_close(&link->arena);
  link->least = NULL;
  return link;
}

Status stabiliser_chain_new(Arena *arena, const Group *group, ChainFixes fixes, size_t deepest,
                            StabiliserChain **out) {
  StabiliserChain *chain = NEW(arena, StabiliserChain, 1);
  ChainLink *links = NEW(arena, ChainLink, deepest + 1);
  if (!chain || !links) return DIMSAT_NO_MEMORY;
  *chain = (StabiliserChain){.run = arena->run, .fixes = fixes, .links = links, .deepest = deepest};
  stabiliser_chain_reset(chain, group);
  *out = chain;
  return arena_defer(arena, close_links, chain);
}

void stabiliser_chain_reset(StabiliserChain *chain, const Group *group) {
  chain->trivial = group_trivial(group ? group_points(group) : 0);
  clear_link(chain, 0)->group = group ? *group : chain->trivial;
  chain->decided = 0;
  chain->known = 0;
}

void stabiliser_chain_decide(StabiliserChain *chain, size_t depth, Example decision) {
  if (depth >= chain->deepest) return;
  assert(depth <= chain->decided);
  chain->links[depth].decision = decision;
  chain->decided = depth + 1;
  chain->known = MIN(chain->known, depth);
}

static bool fixes_already(const Group *group, Example decision, ChainFixes fixes) {
  for (size_t g = 0; g < group->count; g++) {
    Example image = group_at(group, g)[decision];
    bool flipped = image == (decision ^ 1);
    if (image != decision && !(flipped && fixes == FIX_POINTS)) return false;
  }
  return true;
}

static Status find_next_link(StabiliserChain *chain) {
  const ChainLink *above = &chain->links[chain->known];
  ChainLink *link = clear_link(chain, chain->known + 1);
  if (fixes_already(&above->group, above->decision, chain->fixes))
    link->group = above->group;
  else
    TRY(group_stabiliser(&link->arena, &above->group, above->decision, chain->fixes == FIX_POINTS,
                         &link->group));
  chain->known++;
  return DIMSAT_OK;
}

Status stabiliser_chain_group(StabiliserChain *chain, size_t depth, const Group **out) {
  *out = &chain->trivial;
  if (depth > chain->deepest) return DIMSAT_OK;
  assert(depth <= chain->decided);
  while (chain->known < depth) {
    if (!chain->links[chain->known].group.count) return DIMSAT_OK;
    TRY(find_next_link(chain));
  }
  *out = &chain->links[depth].group;
  return DIMSAT_OK;
}

Status stabiliser_chain_orbits(StabiliserChain *chain, size_t depth, const Example **least) {
  const Group *group;
  *least = NULL;
  TRY(stabiliser_chain_group(chain, depth, &group));
  if (!group->count) return DIMSAT_OK;
  ChainLink *link = &chain->links[depth];
  if (!link->least) {
    link->least = NEW(&link->arena, Example, group->degree);
    if (!link->least) return DIMSAT_NO_MEMORY;
    group_orbits(group, link->least);
  }
  *least = link->least;
  return DIMSAT_OK;
}
