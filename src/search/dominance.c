/* The symmetries g are built one decision at a time. Let G(k) fix the decisions d1..dk. If g takes
 * these into the sample, and the sample has an example g(s) with s in the orbit of d(k+1) under
 * G(k), then g composed with an element of G(k) that takes d(k+1) to s does so for one decision
 * more. Only inverses are stored, because every question is about where an example comes from. */
#include "search/dominance.h"

#include "base/tuning/tree_search.h"
#include "class/stabiliser_chain.h"

/* A symmetry that takes the first `depth` decisions into the sample. */
typedef struct {
  size_t depth;
  const Example *inverse;
} DominanceMatch;

/* How much of each stack is in use. */
typedef struct {
  size_t matches, inverses, included;
} DominanceCounts;

typedef struct {
  Example decision;
  bool symmetric; /* the group that fixes the decisions above is not trivial */

  Arena arena;       /* holds the next two, which are set only if `symmetric` */
  Transversal orbit; /* of the decision under that group */
  Example *
      *to_decision; /* by member of the orbit: an element that takes it there, or NULL so far */

  Word *exhausted; /* a set of examples, which that group keeps */
  bool any_exhausted;
  DominanceCounts on_entry;
} DominanceLevel;

struct Dominance {
  size_t degree, words;
  StabiliserChain *chain;
  size_t depth;
  DominanceLevel levels[DOMINANCE_DEEPEST + 1];

  /* Three stacks. The identity matches at every depth, and does not need room. */
  DominanceMatch matches[DOMINANCE_MOST_MATCHES + DOMINANCE_DEEPEST + 1];
  Example *inverses; /* permutations end to end, the identity first */
  Example *included; /* the examples of the sample */
  DominanceCounts count;
  size_t room; /* for matches */

  Example *spare; /* a permutation */
};

static void close_levels(void *context) {
  Dominance *dominance = context;
  for (size_t depth = 0; depth <= DOMINANCE_DEEPEST; depth++)
    arena_close(&dominance->levels[depth].arena);
}

static Status choose_generators(Arena *arena, const Group *group, Group *out) {
  if (group->count > DOMINANCE_MOST_GENERATORS)
    return group_random_elements(arena, group, DOMINANCE_MOST_GENERATORS, DOMINANCE_SEED, out);
  TRY(group_random_elements(arena, group, DOMINANCE_SHORTCUTS, DOMINANCE_SEED, out));
  for (size_t g = 0; g < group->count; g++) TRY(group_add(arena, out, group_at(group, g)));
  return DIMSAT_OK;
}

Status dominance_new(Arena *arena, const Group *group, bool images, Dominance **out) {
  assert(group->count);
  Dominance *dominance = NEW(arena, Dominance, 1);
  if (!dominance) return DIMSAT_NO_MEMORY;
  *out = dominance;
  size_t degree = group->degree;
  dominance->degree = degree;
  dominance->words = words_for(group_points(group));
  dominance->room = images ? MIN(DOMINANCE_MOST_MATCHES, DOMINANCE_MOST_IMAGES / degree) : 0;
  dominance->inverses = arena_resize(arena, NULL, (1 + dominance->room) * degree, sizeof(Example));
  dominance->included = NEW(arena, Example, group_points(group));
  dominance->spare = NEW(arena, Example, degree);
  if (!dominance->inverses || !dominance->included || !dominance->spare) return DIMSAT_NO_MEMORY;
  permutation_identity(dominance->inverses, degree);

  Rows exhausted;
  TRY(rows_new(arena, degree, DOMINANCE_DEEPEST + 1, &exhausted));
  for (size_t depth = 0; depth <= DOMINANCE_DEEPEST; depth++) {
    dominance->levels[depth].arena = arena_open(arena->run);
    dominance->levels[depth].exhausted = rows_at(&exhausted, depth);
  }
  TRY(arena_defer(arena, close_levels, dominance));

  Group generators;
  TRY(choose_generators(arena, group, &generators));
  return stabiliser_chain_new(arena, &generators, FIX_EXAMPLES, DOMINANCE_DEEPEST,
                              &dominance->chain);
}

static void enter_level(Dominance *dominance) {
  DominanceLevel *level = &dominance->levels[dominance->depth];
  if (level->any_exhausted) bits_clear(level->exhausted, words_for(dominance->degree));
  level->any_exhausted = false;
  level->on_entry = dominance->count;
}

static void push_match(Dominance *dominance, DominanceMatch match) {
  ASSERT_HOT(dominance->count.matches < LENGTH(dominance->matches));
  dominance->matches[dominance->count.matches++] = match;
}

void dominance_reset(Dominance *dominance) {
  dominance->depth = 0;
  dominance->count = (DominanceCounts){.inverses = 1};
  enter_level(dominance);
  push_match(dominance, (DominanceMatch){.depth = 0, .inverse = dominance->inverses});
}

/* Closes g(e) for each e that is exhausted after the decisions that g matches. */
HOT static void close_images(const Dominance *dominance, DominanceMatch match, Open open) {
  const DominanceLevel *level = &dominance->levels[match.depth];
  if (!level->any_exhausted) return;
  for (size_t label = 0; label < 2; label++)
    for (size_t w = 0; w < dominance->words; w++) {
      const Example *sources = match.inverse + example_of(w * WORD_BITS, label);
      Word closed = 0;
      for (Word rest = open.with[label][w]; rest; rest &= rest - 1) {
        size_t bit = word_first(rest);
        closed |= (Word)bit_get(level->exhausted, sources[2 * bit]) << bit;
      }
      open.with[label][w] &= ~closed;
    }
}

static Status find_way_to_decision(Dominance *dominance, DominanceLevel *level, Example member) {
  if (level->to_decision[member]) return DIMSAT_OK;
  Example *back = arena_resize(&level->arena, NULL, dominance->degree, sizeof *back);
  if (!back) return DIMSAT_NO_MEMORY;
  Example *forth = dominance->spare;
  transversal_element(&level->orbit, member, forth, back);
  for (Example e = 0; e < dominance->degree; e++) back[forth[e]] = e;
  level->to_decision[member] = back;
  return DIMSAT_OK;
}

/* Whether this example of the sample can stand for the decision after those that are matched. */
INLINE bool can_extend(const Dominance *dominance, DominanceMatch match, Example example) {
  if (match.depth >= MIN(dominance->depth, DOMINANCE_DEEPEST)) return false;
  const DominanceLevel *level = &dominance->levels[match.depth];
  Example source = match.inverse[example];
  if (source == level->decision) return true;
  return level->symmetric && transversal_reaches(&level->orbit, source);
}

static Status extend_by_all(Dominance *dominance, DominanceMatch match, Open open);

/* Lets it do so, if there is room, and goes on from the longer match. */
static Status extend(Dominance *dominance, DominanceMatch match, Example example, Open open) {
  DominanceLevel *level = &dominance->levels[match.depth];
  Example source = match.inverse[example];
  bool stays_identity = match.inverse == dominance->inverses && source == level->decision;
  if (!stays_identity && dominance->count.matches >= dominance->room) return DIMSAT_OK;

  DominanceMatch longer = {.depth = match.depth + 1, .inverse = match.inverse};
  if (source != level->decision) {
    ASSERT_HOT(dominance->count.inverses <= dominance->room);
    TRY(find_way_to_decision(dominance, level, source));
    Example *inverse = dominance->inverses + dominance->count.inverses * dominance->degree;
    dominance->count.inverses++;
    permutation_product(match.inverse, level->to_decision[source], dominance->degree, inverse);
    longer.inverse = inverse;
  }
  push_match(dominance, longer);
  close_images(dominance, longer, open);
  return extend_by_all(dominance, longer, open);
}

static Status extend_by_all(Dominance *dominance, DominanceMatch match, Open open) {
  if (match.depth >= dominance->depth) return DIMSAT_OK;
  for (size_t i = 0; i < dominance->count.included; i++)
    if (can_extend(dominance, match, dominance->included[i]))
      TRY(extend(dominance, match, dominance->included[i], open));
  return DIMSAT_OK;
}

/* Makes the example the level's decision, and finds its orbit. */
static Status find_orbit(Dominance *dominance, size_t depth, Example example) {
  DominanceLevel *level = &dominance->levels[depth];
  level->decision = example;
  level->symmetric = false;
  if (depth > 0 && !level[-1].symmetric) return DIMSAT_OK; /* as at nearly every node */
  const Group *group;
  TRY(stabiliser_chain_group(dominance->chain, depth, &group));
  level->symmetric = group->count > 0;
  if (!level->symmetric) return DIMSAT_OK;
  arena_close(&level->arena);
  return group_transversal(&level->arena, group, example, &level->orbit);
}

Status dominance_decide(Dominance *dominance, Example example, Open open) {
  size_t depth = dominance->depth++;
  if (depth >= DOMINANCE_DEEPEST) return DIMSAT_OK;
  DominanceLevel *level = &dominance->levels[depth];
  TRY(find_orbit(dominance, depth, example));
  if (level->symmetric) stabiliser_chain_decide(dominance->chain, depth, example);
  if (level->symmetric && level->orbit.length > 1) {
    level->to_decision = NEW(&level->arena, Example *, dominance->degree);
    if (!level->to_decision) return DIMSAT_NO_MEMORY;
  }
  enter_level(dominance);
  /* The matches of all the decisions above have been waiting for this one. */
  size_t known = dominance->count.matches;
  for (size_t i = level->on_entry.matches; i < known; i++)
    if (dominance->matches[i].depth == depth)
      TRY(extend_by_all(dominance, dominance->matches[i], open));
  return DIMSAT_OK;
}

Status dominance_include(Dominance *dominance, Example example, Open open) {
  if (dominance->depth > DOMINANCE_DEEPEST) return DIMSAT_OK;
  ASSERT_HOT(2 * dominance->count.included < dominance->degree);
  dominance->included[dominance->count.included++] = example;
  size_t known = dominance->count.matches;
  for (size_t i = 0; i < known; i++)
    if (can_extend(dominance, dominance->matches[i], example))
      TRY(extend(dominance, dominance->matches[i], example, open));
  return DIMSAT_OK;
}

void dominance_back(Dominance *dominance) {
  ASSERT_HOT(dominance->depth > 0);
  size_t left = dominance->depth--;
  if (left <= DOMINANCE_DEEPEST) dominance->count = dominance->levels[left].on_entry;
}

Status dominance_exhaust(Dominance *dominance, Example example, Open open) {
  size_t depth = dominance->depth;
  if (depth >= DOMINANCE_DEEPEST) return DIMSAT_OK;
  DominanceLevel *level = &dominance->levels[depth];
  TRY(find_orbit(dominance, depth, example));
  bit_set(level->exhausted, example);
  if (level->symmetric)
    for (size_t i = 0; i < level->orbit.length; i++)
      bit_set(level->exhausted, level->orbit.orbit[i]);
  level->any_exhausted = true;
  for (size_t i = level->on_entry.matches; i < dominance->count.matches; i++)
    if (dominance->matches[i].depth == depth) close_images(dominance, dominance->matches[i], open);
  return DIMSAT_OK;
}
