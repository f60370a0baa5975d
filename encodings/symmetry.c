/* Lex-leader clauses (Crawford, Ginsberg, Luks and Roy). The greatest assignment of an orbit is at
 * least its image under every element, and on every prefix of the positions, so any choice of
 * elements and prefixes is sound. Generators alone prune little, so a small group is used whole and
 * a large one is sampled. A random element of a huge group seldom ties on the first positions and
 * then says nothing about the later ones, so the stabilisers of the first points are sampled too.
 */
#include "encodings/symmetry.h"

enum { ELEMENTS = 250, LEVELS = 8, POSITIONS = 24, MOST_IMAGES = 1 << 20 };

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

static void lead_each(Cnf *cnf, const Group *elements, const Literal *examples) {
  for (size_t g = 0; g < elements->count; g++)
    lead(cnf, group_at(elements, g), elements->degree, examples);
}

static Status lead_chain(Arena *scratch, Cnf *cnf, Group group, const Literal *examples) {
  size_t wanted = MIN((size_t)ELEMENTS, MOST_IMAGES / group.degree);
  for (size_t point = 0; point < MIN((size_t)LEVELS, group.degree / 2) && !cnf->status; point++) {
    Group elements, stabiliser;
    TRY(group_elements(scratch, &group, wanted, &elements));
    if (elements.count < wanted) {
      lead_each(cnf, &elements, examples);
      break;
    }
    TRY(group_random_elements(scratch, &group, wanted, point, &elements));
    lead_each(cnf, &group, examples);
    lead_each(cnf, &elements, examples);
    TRY(group_stabiliser(scratch, &group, example_of(point, false), false, &stabiliser));
    group = stabiliser;
  }
  return cnf->status;
}

void break_symmetry(Cnf *cnf, const Group *group, const Literal *examples) {
  if (!group || !group->count || cnf->status) return;
  Arena scratch = arena_open(cnf->arena->run);
  cnf->status = lead_chain(&scratch, cnf, *group, examples);
  arena_close(&scratch);
}
