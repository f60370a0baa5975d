/* A listed class: the targets C and the hypotheses H, as distinct rows over at least one point. */
#ifndef DIMSAT_CLASS_CLASS_H
#define DIMSAT_CLASS_CLASS_H

#include "class/sample.h"

enum { MAX_POINTS = 65536, UNSET = -1 };
#define MAX_LABELS ((uint64_t)1 << 32)

typedef DimsatClass Class;
struct DimsatClass {
  Arena arena; /* owns whatever the class does not borrow */
  size_t points, words;
  Rows hypotheses;     /* the targets come first, so a target has the same index in both */
  Rows targets;        /* a view; never empty */
  bool all_hypotheses; /* H is every labelling, and `hypotheses` lists only the targets */

  /* Optional: NULL, 0 or UNSET where absent. */
  const char *name;
  const char **point_names;
  const char **concept_names; /* by hypothesis; an entry may be NULL */
  uint32_t *sizes;            /* by hypothesis */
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

bool class_h_is_everything(const Class *cls);
bool class_h_is_c(const Class *cls);
bool class_h_fits(const Class *cls, Sample sample);
/* Depends on the rows of C and H and their order alone. */
Word class_hash(const Class *cls);

/* A point's name or else its number; a concept's name or else its row. NULL when out of memory. */
const char *class_point_name(Arena *arena, const Class *cls, size_t point);
const char *class_concept_name(Arena *arena, const Class *cls, size_t hypothesis);

#endif
