/* A listed class: the targets C and the hypotheses H, as distinct rows over at least one point. */
#ifndef DIMSAT_CLASS_CLASS_H
#define DIMSAT_CLASS_CLASS_H

#include "base/index_lists.h"
#include "class/sample.h"

enum { MAX_POINTS = 65536, MAX_SPARSE_POINTS = 10000000, UNSET = -1 };
#define MAX_LABELS ((uint64_t)1 << 32)

typedef struct HypothesisOracle HypothesisOracle;
typedef DimsatClass Class;
struct DimsatClass {
  Arena arena; /* owns whatever the class does not borrow */
  size_t points, words;
  Rows hypotheses;     /* the targets come first, so a target has the same index in both */
  Rows targets;        /* a view; never empty */
  bool all_hypotheses; /* H is every labelling, and `hypotheses` lists only the targets */
  /* In a sparse class the points of each target, and otherwise NULL. Its rows have counts but no
   * bits, so only what asked description_list_for for such a class may see one. */
  const IndexLists *sparse;
  /* NULL, or all that is known of H: `hypotheses` then lists only the targets. Such a class serves
   * only for an analysis, which keeps it from the measures that need the list. */
  const HypothesisOracle *oracle;

  /* Optional: NULL, 0 or UNSET where absent. */
  const char *name;
  const char **point_names;
  uint32_t *point_numbers;    /* in place of the names, in a sparse class */
  const char **concept_names; /* by hypothesis; an entry may be NULL */
  uint32_t *sizes;            /* by hypothesis */
  const char *family;         /* the name of the one that listed these rows on its whole domain */
  size_t variables;           /* the points are all the words of this length, in order */
  long n, m, M;
};

/* A nameless class that borrows its rows and needs no freeing. The first `targets` are C. */
Class class_view(const Rows *hypotheses, size_t targets, bool all_hypotheses);
/* The same on the heap, for dimsat_class_free. It takes over `owner`, which holds the rows and is
 * empty afterwards. */
Status class_adopt(Arena *owner, const Rows *hypotheses, size_t targets, Class **out);
/* Makes the arena free the class. */
Status class_own(Arena *arena, Class *cls);
/* C and H on a non-empty set of points, in their order, with the names and sizes carried over. */
Status class_restrict(Run *run, const Class *cls, const Word *subdomain, Class **out);
/* Refuses a class of this size if it is past the limits. */
Status class_check_limits(Run *run, double points, double concepts);
bool class_within_limits(double points, double concepts);

/* Whether lists are better than rows for a class with so many labels that are 1. */
bool lists_pay(size_t points, size_t concepts, size_t ones);
/* As class_check_limits and class_adopt, for a sparse class. The lists are distinct sets. */
Status class_check_sparse_limit(Run *run, double points);
Status class_adopt_sparse(Arena *owner, const IndexLists *targets, Class **out);
/* Gives a sparse class its rows, if they are within the limits. */
Status class_make_rows(Run *run, Class *cls);
/* These two serve a sparse class as well as any other. The first target that fits, or NONE; and a
 * hypothesis's row, or NULL when out of memory. */
size_t class_fitting_target(const Class *cls, Sample sample);
const Word *class_row(Arena *arena, const Class *cls, size_t hypothesis);

/* Where H has an oracle, these are true only if the targets show it. */
bool class_h_is_everything(const Class *cls);
bool class_h_is_c(const Class *cls);
bool class_h_fits(const Class *cls, Sample sample);
/* Depends on the rows of C and H and their order alone. */
Word class_hash(const Class *cls);

/* A point's name or else its number; a concept's name or else its row. NULL when out of memory. */
const char *class_point_name(Arena *arena, const Class *cls, size_t point);
const char *class_concept_name(Arena *arena, const Class *cls, size_t hypothesis);
/* NULL if the points go by numbers. */
Status class_copy_point_names(Arena *arena, const Class *cls, const char ***out);

#endif
