/* Fitting: finds representations that agree with labelled words, without listing the family or its
 * domain. A size bound `m` of NONE is no bound.
 *
 * Every representation that comes out has been evaluated on all the words, so an upper bound does
 * not rest on the searches. It is that of the negated concept if the family says so, and like every
 * other result it lives as long as the arena. */
#ifndef DIMSAT_FITTING_FITTING_H
#define DIMSAT_FITTING_FITTING_H

#include "encodings/words/representation.h"
#include "fitting/family.h"
#include "fitting/words.h"
#include "sat/cnf.h"

/* A representation of size at most m that agrees with the words, or NULL if there is none. */
Status fitting_within(Arena *arena, const FittingFamily *family, Words words, size_t m,
                      const Representation **out);

/* NONE stands for infinity. So the size is known once lower == upper. */
typedef struct {
  size_t lower, upper;
  const Representation *smallest; /* of size `upper`, or NULL */
} FittedSize;

/* The least size of a representation that agrees. A run that stops early still fills in `out`. */
Status fitting_size(Arena *arena, const FittingFamily *family, Words words, FittedSize *out);
/* The same, but it makes do with the bounds that about a hundredth of a second's steps give. */
Status fitting_size_briefly(Arena *arena, const FittingFamily *family, Words words,
                            FittedSize *out);

/* Bounds on the breadth of a narrowest certificate; NONE stands for infinity. */
typedef struct {
  size_t lower, upper;
  Words certificate;         /* of breadth `upper`, unless that is NONE */
  const Representation *fit; /* if `lower` is NONE: of size at most m, and agrees with all words */
} WordCertificate;

/* Looks for words among these that no representation of size at most m agrees with, until
 * upper <= breadth (yes) or lower > breadth (no). With a `breadth` of NONE it goes on until
 * lower == upper. A run that stops early still fills in `out`. */
Status fitting_certificate(Arena *arena, const FittingFamily *family, Words words, size_t m,
                           size_t breadth, WordCertificate *out);

typedef struct FittingFormula FittingFormula;

/* Writes a formula that is satisfiable exactly when fitting_within finds a representation. The same
 * arguments give the same formula. `out` may be NULL, and lives as long as the arena of `cnf`. */
Status fitting_encode(Cnf *cnf, const FittingFamily *family, Words words, size_t m,
                      bool break_symmetry, FittingFormula **out);
/* DIMSAT_INVALID if the model does not describe a representation that agrees with the words. */
Status fitting_decode(Arena *arena, const FittingFormula *formula, Model model,
                      const Representation **out);

#endif
