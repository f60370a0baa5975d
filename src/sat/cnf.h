/* The clause sink that every encoding writes to. Behind it is a solver, a file or a mere count, so
 * what is solved is what is exported. A failure sticks in `status` and later calls do nothing:
 * an encoding checks it in long loops and returns it at the end. */
#ifndef DIMSAT_SAT_CNF_H
#define DIMSAT_SAT_CNF_H

#include "base/arena.h"
#include "base/pace.h"
#include <limits.h>

/* A variable counts from 1, and its negation is negative. The constants may stand in any clause. */
typedef int Literal;
enum { LITERAL_TRUE = INT_MAX, LITERAL_FALSE = -INT_MAX };

/* Consecutive variables, read as a list or as a table. */
typedef struct {
  Literal first;
  size_t count, columns;
} Block;

typedef struct {
  /* Both may be NULL. A clause has no constant, repeated literal or tautology. */
  Status (*clause)(void *target, const Literal *literals, size_t count);
  Status (*block)(void *target, Block block, const char *meaning);
  void *target;
} Sink;

typedef struct {
  Arena *arena; /* outlives the formula, so encodings may allocate from it */
  Sink sink;
  Status status;
  size_t variables, clauses, literals;
  VECTOR(Literal) open;      /* the clause being written */
  VECTOR(signed char) signs; /* by variable: its sign in that clause */
  bool satisfied;            /* that clause has a true constant, or a literal and its negation */
  Pace pace;
} Cnf;

static inline Cnf cnf_open(Arena *arena, Sink sink) { return (Cnf){.arena = arena, .sink = sink}; }

/* `meaning` is a fixed phrase for the header of an exported file. */
Block cnf_table(Cnf *cnf, size_t rows, size_t columns, const char *meaning);
Block cnf_block(Cnf *cnf, size_t count, const char *meaning);
/* An auxiliary variable. */
Literal cnf_fresh(Cnf *cnf);
/* Zeroed memory from the formula's arena. NULL once anything has failed, this included. */
void *cnf_alloc(Cnf *cnf, size_t count, size_t size);

static inline Literal block_at(Block block, size_t index) { return block.first + (Literal)index; }
static inline Literal block_cell(Block block, size_t row, size_t column) {
  return block_at(block, row * block.columns + column);
}
static inline Literal literal_if(Literal literal, bool positive) {
  return positive ? literal : -literal;
}

void cnf_add(Cnf *cnf, Literal literal);
void cnf_end(Cnf *cnf);
void cnf_clause(Cnf *cnf, const Literal *literals, size_t count);
#define CLAUSE(cnf, ...)                                                                           \
  cnf_clause(cnf, (const Literal[]){__VA_ARGS__},                                                  \
             sizeof((const Literal[]){__VA_ARGS__}) / sizeof(Literal))

/* An assignment, from the solver or from a file. */
typedef struct {
  const bool *values; /* by variable */
  size_t variables;
} Model;

static inline bool model_holds(Model model, Literal literal) {
  Literal variable = literal < 0 ? -literal : literal;
  bool value =
      variable == LITERAL_TRUE || ((size_t)variable <= model.variables && model.values[variable]);
  return value == (literal > 0);
}

#endif
