/* Lex-leader clauses (Crawford, Ginsberg, Luks and Roy). The greatest assignment of an orbit is at
 * least its image under every element, and on every prefix of the positions, so any choice of
 * elements and prefixes is sound. Generators alone prune little, so a small group is used whole and
 * a large one is sampled. A random element of a huge group seldom ties on the first positions and
 * then says nothing about the later ones, so the stabilisers of the first points are sampled too.
 */
#include "encodings/symmetry.h"

#include "base/tuning/symmetry.h"
#include "class/stabiliser_chain.h"

void lex_at_most(Cnf *cnf, Literal guard, const Literal *a, const Literal *b, size_t count) {
  Literal tied = guard; /* forced if the positions so far are equal */
  for (size_t i = 0; i < count; i++) {
    if (a[i] == b[i]) continue;
    CLAUSE(cnf, -tied, -a[i], b[i]);
    bool cannot_tie = a[i] == -b[i];
    if (cannot_tie || i + 1 == count) return;
    /* Given a[i] <= b[i], they are equal if a[i] is true or b[i] is false. */
    Literal still_tied = cnf_fresh(cnf);
    CLAUSE(cnf, -tied, -a[i], still_tied);
    CLAUSE(cnf, -tied, b[i], still_tied);
    tied = still_tied;
  }
}

/* Whether "a equals b" says the same as "c equals d". */
static bool same_equation(Literal a, Literal b, Literal c, Literal d) {
  bool in_order = (a == c && b == d) || (a == -c && b == -d);
  bool swapped = (a == d && b == c) || (a == -d && b == -c);
  return in_order || swapped;
}

/* The assignment is at least its image. A position is left out if it is sure to tie whenever the
 * earlier ones do. */
static void lead_image(Cnf *cnf, const Example *permutation, size_t degree,
                       const Literal *examples) {
  Literal own[LEX_POSITIONS], image[LEX_POSITIONS];
  size_t count = 0;
  for (Example e = 0; e < degree && count < LEX_POSITIONS; e++) {
    own[count] = examples[e];
    image[count] = examples[permutation[e]];
    bool ties = own[count] == image[count];
    for (size_t i = 0; i < count && !ties; i++)
      ties = same_equation(own[i], image[i], own[count], image[count]);
    if (!ties) count++;
  }
  lex_at_most(cnf, LITERAL_TRUE, image, own, count);
}

static void lead_images(Cnf *cnf, const Group *elements, const Literal *examples) {
  for (size_t g = 0; g < elements->count; g++)
    lead_image(cnf, group_at(elements, g), elements->degree, examples);
}

static Status lead_along_chain(Arena *scratch, Cnf *cnf, const Group *whole,
                               const Literal *examples, size_t most) {
  size_t wanted = MIN(most, LEX_MOST_IMAGES / whole->degree);
  size_t groups = MIN((size_t)LEX_GROUPS, group_points(whole));
  StabiliserChain *chain;
  TRY(stabiliser_chain_new(scratch, whole, FIX_EXAMPLES, groups, &chain));
  for (size_t point = 0; point < groups && !cnf->status; point++) {
    const Group *group; /* fixes the points before this one */
    Group elements;
    TRY(stabiliser_chain_group(chain, point, &group));
    TRY(group_elements(scratch, group, wanted, &elements));
    bool all_listed = elements.count < wanted;
    if (all_listed) {
      lead_images(cnf, &elements, examples);
      break;
    }
    TRY(group_random_elements(scratch, group, wanted, point, &elements));
    lead_images(cnf, group, examples);
    lead_images(cnf, &elements, examples);
    stabiliser_chain_decide(chain, point, example_of(point, false));
  }
  return cnf->status;
}

static void break_with(Cnf *cnf, const Group *group, const Literal *examples, size_t elements) {
  if (!group || !group->count || cnf->status) return;
  Arena scratch = arena_open(cnf->arena->run);
  cnf->status = lead_along_chain(&scratch, cnf, group, examples, elements);
  arena_close(&scratch);
}

void break_symmetry(Cnf *cnf, const Group *group, const Literal *examples) {
  break_with(cnf, group, examples, LEX_ELEMENTS);
}

void break_symmetry_lightly(Cnf *cnf, const Group *group, const Literal *examples) {
  break_with(cnf, group, examples, LEX_LIGHT_ELEMENTS);
}
