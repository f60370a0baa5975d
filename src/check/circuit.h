/* An unknown class on a few points, as a circuit. Its inputs say which rows are targets. Every
 * other variable is defined from earlier ones, so each class gives one assignment that meets the
 * clauses. The order in which the variables are made is part of the format. */
#ifndef DIMSAT_CHECK_CIRCUIT_H
#define DIMSAT_CHECK_CIRCUIT_H

#include "clauses.h"

/* A limit of the format: there is room for each of the 3^N samples. */
enum { MOST_UNKNOWN_POINTS = 12 };

/* Bit x of each is about point x. A row is the labels of a total sample. */
typedef struct {
  Word support, labels;
} CircuitSample;

typedef struct CountingNode CountingNode;

typedef struct {
  Checker *checker;
  ClauseStore *store;
  size_t points;
  Word rows;               /* 2^points */
  ProofLiteral *members;   /* by row */
  ProofLiteral *one, *two; /* by sample; 0 until it is made */
  CountingNode *counter;
} ClassCircuit;

/* For a class that is not empty. */
ClassCircuit open_circuit(Checker *checker, size_t points);

/* Each returns a literal that holds exactly if the class has the property. */

/* These two use up their inputs. */
ProofLiteral all_of(ClassCircuit *circuit, NumberList *inputs);
ProofLiteral any_of(ClassCircuit *circuit, NumberList *inputs);
ProofLiteral both_of(ClassCircuit *circuit, ProofLiteral a, ProofLiteral b);
/* At least so many targets fit the sample. */
ProofLiteral one_fits(ClassCircuit *circuit, CircuitSample sample);
ProofLiteral two_fit(ClassCircuit *circuit, CircuitSample sample);
ProofLiteral has_targets(ClassCircuit *circuit, size_t at_least);

#endif
