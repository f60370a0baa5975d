/* A fitting task, and the algorithms that each kind of representation brings to it. To add a kind,
 * define its Fitter and list it in family.c. */
#ifndef DIMSAT_FITTING_TASK_H
#define DIMSAT_FITTING_TASK_H

#include "encodings/words/encoding.h"
#include "fitting/family.h"
#include "fitting/words.h"

typedef struct Fitter Fitter;
typedef struct FittingMethod FittingMethod;

typedef struct {
  const FittingFamily *family;
  const Fitter *fitter;
  Words words;    /* with the labels that the representation is to give, so negated for a CNF */
  size_t limit;   /* on the size, or NONE */
  size_t leading; /* so many of the first words are best encoded before the others */
} FittingTask;

struct Fitter {
  const WordEncoding *encoding;
  bool any_length;   /* the words need not have one length */
  size_t least_size; /* of any representation */
  bool (*label)(const Representation *representation, Labelled word);
  /* Fills an empty `out` with some representation, quickly, or gives it the size NONE if the family
   * has none. It may give up with a size above the limit, and `out` is then unfinished. `out` grows
   * in `arena`, and all other memory comes from `scratch`. */
  Status (*greedy)(Arena *scratch, FittingTask task, Arena *arena, Representation *out);

  /* The rest may be NULL. */

  /* A lower bound on the size, which need not go far past the limit. It may reorder the words and
   * set `leading`. */
  Status (*size_bound)(Run *run, FittingTask *task, size_t *lower);
  /* A lower bound on the breadth of every certificate, given that the words exceed the limit.
   * Without it the bound is 2, so both constants must then have the least size. */
  size_t (*breadth_bound)(FittingTask task);
  const FittingMethod *exact; /* without one, SAT is used */
  const FittingMethod *heuristic;
};

extern const Fitter DNF_FITTER, LIST_FITTER, TREE_FITTER, DFA_FITTER, NFA_FITTER;
const Fitter *fitter_of(const FittingFamily *family);

/* Copies the words. Refuses an m that leaves no concept, and lengths that the family lacks. */
Status task_new(Arena *arena, const FittingFamily *family, Words words, size_t m, FittingTask *out);

static inline bool task_agrees(FittingTask task, const Representation *representation,
                               size_t index) {
  Labelled word = task.words.at[index];
  return task.fitter->label(representation, word) == word.label;
}

/* Fails with `blame` unless the representation is within the limit and agrees with every word. */
Status task_check(Run *run, FittingTask task, const Representation *representation, Status blame);
/* The fitter's `greedy`, with a scratch arena of its own. */
Status task_greedy(Arena *arena, FittingTask task, Representation *out);
/* The fitter's encoding of a representation within the limit, as yet with no word. */
Status task_open_encoder(Cnf *cnf, FittingTask task, bool break_symmetry, void **encoder);

#endif
