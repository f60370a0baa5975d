/* A claim: a parsed expression that is true or false of a class. */
#ifndef DIMSAT_CLAIMS_CLAIM_H
#define DIMSAT_CLAIMS_CLAIM_H

#include "measures/analysis.h"
#include <gmp.h>

typedef enum {
  OP_NUMBER,
  OP_VARIABLE,
  OP_MAX_SUBDOMAIN,
  OP_NEGATE,
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_POWER,
  OP_MIN,
  OP_MAX,
  OP_CEIL,
  OP_FLOOR,
  OP_LOG2,
  OP_LN,
  /* The rest are true or false. As a number, a comparison is its left side less its right side. */
  OP_EQUAL,
  OP_UNEQUAL,
  OP_LESS,
  OP_AT_MOST,
  OP_GREATER,
  OP_AT_LEAST,
  OP_NOT,
  OP_AND,
  OP_OR,
  OP_IMPLIES
} Op;

static inline bool op_is_truth(Op op) { return op >= OP_EQUAL; }
static inline bool op_is_comparison(Op op) { return op >= OP_EQUAL && op < OP_NOT; }

typedef enum {
  VARIABLE_POINTS,
  VARIABLE_TARGETS,
  VARIABLE_HYPOTHESES,
  VARIABLE_N,
  VARIABLE_TARGET_SIZE,
  VARIABLE_HYPOTHESIS_SIZE,
  VARIABLE_MEASURE
} VariableKind;
enum { MAX_VARIABLES = VARIABLE_MEASURE + MEASURE_COUNT };

typedef struct {
  VariableKind kind;
  const Measure *measure; /* or NULL */
  const char *name;
} Variable;

typedef struct Node Node;
struct Node {
  Op op;
  const Node *left, *right; /* a function of one argument has only `left` */
  size_t index;             /* in the claim */
  size_t start, end;        /* in the text */
  Word uses;                /* the variables in it, other than within max_subdomain */
  bool sweeps;              /* it is or contains max_subdomain */
  size_t variable;
  mpq_t number;
};

typedef struct {
  const char *text; /* on one line */
  const Node *root;
  VECTOR(Node *) nodes; /* operands come before their operator */
  Variable variables[MAX_VARIABLES];
  size_t variable_count;
} Claim;

/* The claim lives as long as the arena. A refusal shows the text, with a pointer to the fault. */
Status claim_parse(Arena *arena, const char *text, const Claim **out);

/* The arguments for "%.*s". */
#define NODE_TEXT(claim, node) (int)((node)->end - (node)->start), (claim)->text + (node)->start

#endif
