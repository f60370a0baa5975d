/* Lex-leader clauses (Crawford, Ginsberg, Luks and Roy). The greatest assignment of an orbit is at
 * least its image under every element, and on every prefix of the positions, so any choice of
 * elements and prefixes is sound. Generators alone prune little; random elements prune much. */
#include "encodings/symmetry.h"

enum { RANDOM_ELEMENTS = 400, POSITIONS = 16, MOST_IMAGES = 1 << 22, SEED = 1 };

void lex_at_most(Cnf *cnf, Literal guard, const Literal *a, const Literal *b, size_t count) {
  Literal tied = guard;
  for (size_t i = 0; i < count; i++) {
    if (a[i] == b[i]) continue;
    CLAUSE(cnf, -tied, -a[i], b[i]);
    if (i + 1 == count || a[i] == -b[i]) return;
    /* Given a[i] <= b[i], they are equal if a[i] is true or b[i] is false. */
    Literal next = cnf_fresh(cnf);
    CLAUSE(cnf, -tied, -a[i], next);
    CLAUSE(cnf, -tied, b[i], next);
    tied = next;
  }
}

/* Whether a tie on one pair implies a tie on the other. */
static bool same_pair(Literal a, Literal b, Literal c, Literal d) {
  return (a == c && b == d) || (a == -c && b == -d) || (a == d && b == c) || (a == -d && b == -c);
}

static void lead(Cnf *cnf, const Example *permutation, size_t degree, const Literal *examples) {
  Literal own[POSITIONS], image[POSITIONS];
  size_t count = 0;
  for (size_t e = 0; e < degree && count < POSITIONS; e++) {
    own[count] = examples[e];
    image[count] = examples[permutation[e]];
    bool settled = own[count] == image[count];
    for (size_t i = 0; i < count && !settled; i++)
      settled = same_pair(own[i], image[i], own[count], image[count]);
    count += !settled;
  }
  lex_at_most(cnf, LITERAL_TRUE, image, own, count);
}

static Status lead_all(Arena *scratch, Cnf *cnf, const Group *group, const Literal *examples) {
  size_t wanted = MIN((size_t)RANDOM_ELEMENTS, MOST_IMAGES / group->degree);
  Group elements;
  TRY(group_elements(scratch, group, wanted, &elements));
  if (elements.count == wanted) {
    TRY(group_random_elements(scratch, group, wanted, SEED, &elements));
    for (size_t g = 0; g < group->count; g++)
      TRY(group_add(scratch, &elements, group_at(group, g)));
  }
  for (size_t g = 0; g < elements.count; g++)
    lead(cnf, group_at(&elements, g), group->degree, examples);
  return cnf->status;
}

void break_symmetry(Cnf *cnf, const Group *group, const Literal *examples) {
  if (!group || !group->count || cnf->status) return;
  Arena scratch = arena_open(cnf->arena->run);
  cnf->status = lead_all(&scratch, cnf, group, examples);
  arena_close(&scratch);
}
