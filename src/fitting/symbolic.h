/* Questions about labelled words in a family of representations, answered without listing
 * the family or its domain. A size bound `m` of NONE is no bound. Every representation has been
 * evaluated on the words, and every result lives as long as the arena. */
#ifndef DIMSAT_FITTING_SYMBOLIC_H
#define DIMSAT_FITTING_SYMBOLIC_H

#include "class/labelled.h"
#include "sat/cnf.h"
#include <jansson.h>

typedef struct Scheme Scheme;

/* How the family with this name is encoded, or NULL if it can only be listed. */
const Scheme *symbolic_scheme(const char *family);
/* The family with this index among those that are encoded; NULL past the last. */
const char *symbolic_family(size_t index);
/* Whether the words may differ in length, or be empty. False for NULL. */
bool symbolic_takes_any_length(const Scheme *scheme);

typedef struct {
  size_t size;
  const char *text; /* one or more lines, without a final newline; NULL stands for "none" */
  json_t *data;     /* an object; take a reference to keep it beyond the arena */
} Representation;

/* A representation of size at most m that agrees with the words, or none. */
Status symbolic_fits(Arena *arena, const Scheme *scheme, Words words, size_t m,
                     Representation *out);

/* NONE stands for infinity. So the size is known once lower == upper. */
typedef struct {
  size_t lower, upper;
  Representation smallest; /* of size `upper` */
} SymbolicSize;

/* The least size of a representation that agrees. A run that stops early still fills in `out`. */
Status symbolic_size(Arena *arena, const Scheme *scheme, Words words, SymbolicSize *out);

/* Bounds on the breadth of a narrowest certificate; NONE stands for infinity. */
typedef struct {
  size_t lower, upper;
  Words certificate;  /* of breadth `upper`, unless that is NONE */
  Representation fit; /* if `lower` is NONE: of size at most m, and agrees with all the words */
} SymbolicCertificate;

/* Looks for words among these that no representation of size at most m agrees with, until
 * upper <= breadth (yes) or lower > breadth (no). With a `breadth` of NONE it goes on until
 * lower == upper. A run that stops early still fills in `out`. */
Status symbolic_certificate(Arena *arena, const Scheme *scheme, Words words, size_t m,
                            size_t breadth, SymbolicCertificate *out);

typedef struct SymbolicFormula SymbolicFormula;

/* Writes a formula that is satisfiable exactly when symbolic_fits finds a representation. The same
 * arguments give the same formula. `out` may be NULL, and lives as long as the arena of `cnf`. */
Status symbolic_encode(Cnf *cnf, const Scheme *scheme, Words words, size_t m, bool break_symmetry,
                       SymbolicFormula **out);
/* DIMSAT_INVALID if the model does not describe a representation that agrees with the words. */
Status symbolic_decode(Arena *arena, const SymbolicFormula *formula, Model model,
                       Representation *out);

#endif
