/* A teacher gives each target some of its own examples, and the bound is that none gets more than
 * k. What tells the teaching measures apart is the rule that these samples must keep. */
#ifndef DIMSAT_ENCODINGS_LISTED_TEACHER_H
#define DIMSAT_ENCODINGS_LISTED_TEACHER_H

#include "encodings/listed/formula.h"

/* The formula's `state`. */
typedef struct {
  Cnf *cnf;
  const Rows *targets;
  bool only_positive;
  Block gets;         /* by target and point: it gets its own example there */
  Counter **counters; /* by target */
  Block own;          /* further variables, which the rule may leave here for its decoder */
} TeacherTable;

typedef struct {
  bool only_positive;                 /* no target gets an example with the label 0 */
  void (*write)(TeacherTable *table); /* the rule's clauses, which must favour no target */
} TeacherRule;

/* Sample i of the formula is that of target i. */
Status encode_teacher(Cnf *cnf, const Class *cls, const Group *symmetry, TeacherRule rule,
                      Formula *out);
/* Adds to the open clause that target d does not fit the sample of target c. */
void teacher_add_refuters(const TeacherTable *table, size_t c, size_t d);

#endif
