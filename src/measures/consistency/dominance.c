#include "measures/consistency/dominance.h"

enum {
  DEEPEST = 48,
  MOST_MATCHES = 1024,
  MOST_IMAGES = 1 << 18,
  SHORTCUTS = 4,
  MOST_GENERATORS = 16
};

/* A symmetry that takes the first `depth` decisions into the sample, held as its inverse. */
typedef struct {
  size_t depth;
  const Example *inverse;
} Match;

typedef struct {
  Arena arena;
  Group group;       /* fixes the decisions above */
  Example decision;  /* the one made here */
  Transversal orbit; /* of the decision; unused while the group is trivial */
  Example **back;  /* by member of that orbit: an element that takes it to the decision, or NULL */
  Word *exhausted; /* examples; closed under the group */
  bool any_exhausted;
  bool lacks_group;                   /* most levels are dead ends, and never need it */
  size_t matches, inverses, included; /* the counts when the level was entered */
} Stage;

struct Dominance {
  size_t degree, words, depth, room;
  Stage stages[DEEPEST + 1];
  Match matches[MOST_MATCHES + DEEPEST + 1];
  Example *inverses, *included, *spare;
  size_t match_count, inverse_count, included_count;
};

static void close_stages(void *context) {
  Dominance *dominance = context;
  for (size_t i = 0; i <= DEEPEST; i++) arena_close(&dominance->stages[i].arena);
}

Status dominance_new(Arena *arena, const Group *group, bool images, Dominance **out) {
  Dominance *dominance = *out = NEW(arena, Dominance, 1);
  if (!dominance) return DIMSAT_NO_MEMORY;
  size_t degree = dominance->degree = group->degree;
  dominance->words = words_for(degree / 2);
  dominance->room = images ? MIN(MOST_MATCHES, MOST_IMAGES / degree) : 0;
  dominance->inverses = arena_resize(arena, NULL, (dominance->room + 3) * degree, sizeof(Example));
  dominance->included = NEW(arena, Example, degree / 2);
  Word *exhausted = NEW(arena, Word, (DEEPEST + 1) * words_for(degree));
  if (!dominance->inverses || !dominance->included || !exhausted) return DIMSAT_NO_MEMORY;
  dominance->spare = dominance->inverses + (dominance->room + 1) * degree;
  permutation_identity(dominance->inverses, degree);
  for (size_t i = 0; i <= DEEPEST; i++) {
    dominance->stages[i].arena = arena_open(arena->run);
    dominance->stages[i].exhausted = exhausted + i * words_for(degree);
  }
  /* A few random elements keep the trees of the orbits shallow, and stand in for many generators.
   */
  bool many = group->count > MOST_GENERATORS;
  Group *root = &dominance->stages[0].group;
  TRY(group_random_elements(arena, group, many ? MOST_GENERATORS : SHORTCUTS, 1, root));
  for (size_t g = 0; !many && g < group->count; g++)
    TRY(group_add(arena, root, group_at(group, g)));
  return arena_defer(arena, close_stages, dominance);
}

static void enter_stage(Dominance *dominance) {
  Stage *stage = &dominance->stages[dominance->depth];
  if (stage->any_exhausted) bits_clear(stage->exhausted, words_for(dominance->degree));
  stage->any_exhausted = false;
  stage->matches = dominance->match_count;
  stage->inverses = dominance->inverse_count;
  stage->included = dominance->included_count;
}

void dominance_reset(Dominance *dominance) {
  dominance->depth = dominance->match_count = dominance->included_count = 0;
  dominance->inverse_count = 1;
  enter_stage(dominance);
  dominance->matches[dominance->match_count++] = (Match){0, dominance->inverses};
}

static void close_images(const Dominance *dominance, Match match, Open open) {
  const Stage *stage = &dominance->stages[match.depth];
  if (!stage->any_exhausted) return;
  for (size_t label = 0; label < 2; label++)
    for (size_t w = 0; w < dominance->words; w++) {
      const Example *inverse = match.inverse + example_of(w * WORD_BITS, label);
      Word closed = 0;
      for (Word rest = open.with[label][w]; rest; rest &= rest - 1)
        closed |= (Word)bit_get(stage->exhausted, inverse[2 * word_first(rest)])
                  << word_first(rest);
      open.with[label][w] &= ~closed;
    }
}

static Status find_way_back(Dominance *dominance, Stage *stage, Example member) {
  if (stage->back[member]) return DIMSAT_OK;
  Example *back = arena_resize(&stage->arena, NULL, dominance->degree, sizeof *back);
  if (!back) return DIMSAT_NO_MEMORY;
  transversal_element(&stage->orbit, member, dominance->spare, back);
  for (Example e = 0; e < dominance->degree; e++) back[dominance->spare[e]] = e;
  stage->back[member] = back;
  return DIMSAT_OK;
}

INLINE bool can_extend(const Dominance *dominance, Match match, Example example) {
  if (match.depth >= MIN(dominance->depth, DEEPEST)) return false;
  const Stage *stage = &dominance->stages[match.depth];
  Example source = match.inverse[example];
  return source == stage->decision ||
         (stage->group.count && transversal_reaches(&stage->orbit, source));
}

static Status extend_by_all(Dominance *dominance, Match match, Open open);

/* Lets `example` stand for the next decision. The identity always has room. */
static Status extend(Dominance *dominance, Match match, Example example, Open open) {
  Stage *stage = &dominance->stages[match.depth++];
  Example source = match.inverse[example];
  bool identity = match.inverse == dominance->inverses && source == stage->decision;
  if (!identity && dominance->match_count >= dominance->room) return DIMSAT_OK;
  if (source != stage->decision) {
    TRY(find_way_back(dominance, stage, source));
    Example *inverse = dominance->inverses + dominance->inverse_count++ * dominance->degree;
    permutation_product(match.inverse, stage->back[source], dominance->degree, inverse);
    match.inverse = inverse;
  }
  dominance->matches[dominance->match_count++] = match;
  close_images(dominance, match, open);
  return extend_by_all(dominance, match, open);
}

static Status extend_by_all(Dominance *dominance, Match match, Open open) {
  for (size_t i = 0; match.depth < dominance->depth && i < dominance->included_count; i++)
    if (can_extend(dominance, match, dominance->included[i]))
      TRY(extend(dominance, match, dominance->included[i], open));
  return DIMSAT_OK;
}

static Status find_orbit(Stage *stage, Example example) {
  if (stage->lacks_group) {
    stage->lacks_group = false;
    TRY(group_stabiliser(&stage[-1].arena, &stage[-1].group, stage[-1].decision, false,
                         &stage->group));
  }
  stage->decision = example;
  if (!stage->group.count) return DIMSAT_OK;
  arena_close(&stage->arena);
  return group_transversal(&stage->arena, &stage->group, example, &stage->orbit);
}

Status dominance_decide(Dominance *dominance, Example example, Open open) {
  size_t depth = dominance->depth++;
  if (depth >= DEEPEST) return DIMSAT_OK;
  Stage *stage = &dominance->stages[depth];
  TRY(find_orbit(stage, example));
  stage[1].group = stage->group;
  stage[1].lacks_group = stage->group.count && stage->orbit.length > 1;
  if (stage[1].lacks_group) {
    stage->back = NEW(&stage->arena, Example *, dominance->degree);
    if (!stage->back) return DIMSAT_NO_MEMORY;
  }
  enter_stage(dominance);
  for (size_t i = stage->matches; i < stage[1].matches; i++)
    if (dominance->matches[i].depth == depth)
      TRY(extend_by_all(dominance, dominance->matches[i], open));
  return DIMSAT_OK;
}

Status dominance_include(Dominance *dominance, Example example, Open open) {
  if (dominance->depth > DEEPEST) return DIMSAT_OK;
  dominance->included[dominance->included_count++] = example;
  for (size_t i = 0, known = dominance->match_count; i < known; i++)
    if (can_extend(dominance, dominance->matches[i], example))
      TRY(extend(dominance, dominance->matches[i], example, open));
  return DIMSAT_OK;
}

void dominance_back(Dominance *dominance) {
  if (dominance->depth-- > DEEPEST) return;
  const Stage *left = &dominance->stages[dominance->depth + 1];
  dominance->match_count = left->matches;
  dominance->inverse_count = left->inverses;
  dominance->included_count = left->included;
}

Status dominance_exhaust(Dominance *dominance, Example example, Open open) {
  if (dominance->depth >= DEEPEST) return DIMSAT_OK;
  Stage *stage = &dominance->stages[dominance->depth];
  TRY(find_orbit(stage, example));
  bit_set(stage->exhausted, example);
  for (size_t i = 0; stage->group.count && i < stage->orbit.length; i++)
    bit_set(stage->exhausted, stage->orbit.orbit[i]);
  stage->any_exhausted = true;
  for (size_t i = stage->matches; i < dominance->match_count; i++)
    if (dominance->matches[i].depth == dominance->depth)
      close_images(dominance, dominance->matches[i], open);
  return DIMSAT_OK;
}
