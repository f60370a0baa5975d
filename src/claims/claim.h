/* A claim: an expression that is true or false of a class, parsed into a tree. */
#ifndef DIMSAT_CLAIMS_CLAIM_H
#define DIMSAT_CLAIMS_CLAIM_H

#include "measures/table.h"
#include <gmp.h>

/* The three functions below depend on the order of the groups. */
typedef enum {
  /* Numbers that arithmetic takes as given. */
  OP_NUMBER,
  OP_INFINITE,
  OP_VARIABLE,
  OP_MAX_SUBDOMAIN,
  /* Arithmetic. */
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
  OP_ABS,
  OP_BINOMIAL,
  OP_MOD,
  /* Comparisons. As a number, each is its left side less its right side. */
  OP_EQUAL,
  OP_UNEQUAL,
  OP_LESS,
  OP_AT_MOST,
  OP_GREATER,
  OP_AT_LEAST,
  /* Connectives. */
  OP_NOT,
  OP_AND,
  OP_OR,
  OP_IMPLIES,
  OP_IFF
} ClaimOp;

static inline bool op_is_leaf(ClaimOp op) { return op <= OP_MAX_SUBDOMAIN; }
static inline bool op_is_comparison(ClaimOp op) { return op >= OP_EQUAL && op < OP_NOT; }
static inline bool op_has_verdict(ClaimOp op) { return op >= OP_EQUAL; }

typedef enum {
  /* Counts, which every class has. */
  VARIABLE_POINTS,
  VARIABLE_TARGETS,
  VARIABLE_HYPOTHESES,
  /* The parameters n, m and M, which only a family has. */
  VARIABLE_N,
  VARIABLE_TARGET_SIZE,
  VARIABLE_HYPOTHESIS_SIZE,
  VARIABLE_MEASURE
} ClaimVariableKind;

typedef struct {
  ClaimVariableKind kind;
  const char *name;
  const Measure *measure; /* NULL for a count or a parameter */
  size_t duals;           /* it is about the class after taking so many duals */
} ClaimVariable;

static inline bool variable_is_parameter(ClaimVariable variable) {
  return variable.kind >= VARIABLE_N && variable.kind != VARIABLE_MEASURE;
}

enum { MAX_CLAIM_VARIABLES = WORD_BITS }; /* a set of variables is one word */

typedef struct ClaimNode ClaimNode;
struct ClaimNode {
  ClaimOp op;
  const ClaimNode *left, *right; /* an operator with one operand has only `left` */
  size_t index;                  /* among the claim's nodes */
  size_t start, end;             /* in the claim's text */
  Word variables;                /* those at or below it, other than within a max_subdomain */
  bool has_max_subdomain;        /* at or below it */
  size_t duals; /* as for a variable, if it is an OP_MAX_SUBDOMAIN; the count starts again within */
  size_t variable; /* for OP_VARIABLE: its index among the claim's variables */
  mpq_t number;    /* for OP_NUMBER */
};

typedef struct {
  const char *text; /* on one line */
  const ClaimNode *root;
  VECTOR(ClaimNode *) nodes; /* operands come before their operator */
  ClaimVariable variables[MAX_CLAIM_VARIABLES];
  size_t variable_count;
  /* As for a measure: whether these can change the value of something that it mentions. */
  bool changed_by_flips, changed_by_constant_points;
  bool has_dual;
} Claim;

/* `measures` are those that it may name, ended by NULL. The claim lives as long as the arena. A
 * refusal shows the text, with a pointer to the fault. */
Status claim_parse(Arena *arena, const Measure *const *measures, const char *text,
                   const Claim **out);

/* A kind of class stands in the tree as the comparison "its measure = 1". */
static inline bool node_is_kind(const Claim *claim, const ClaimNode *node) {
  if (node->op != OP_EQUAL || node->left->op != OP_VARIABLE) return false;
  const Measure *measure = claim->variables[node->left->variable].measure;
  return measure && measure->is_kind;
}

/* The left side of a claim "A implies B", and NULL for any other claim. */
static inline const ClaimNode *claim_premise(const Claim *claim) {
  return claim->root->op == OP_IMPLIES ? claim->root->left : NULL;
}

/* The arguments for "%.*s". */
#define NODE_TEXT(claim, node) (int)((node)->end - (node)->start), (claim)->text + (node)->start

#endif
