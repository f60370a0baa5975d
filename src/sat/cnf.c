/* A clause is tidied as it is written: `signs` finds a repeated or opposite literal in one step. */
#include "sat/cnf.h"

#include <stdlib.h>
#include <string.h>

/* Leaves room in an int for the two constants. */
enum { MOST_SAT_VARIABLES = 1 << 30 };

/* The first of `count` new variables. After a failure it is 1, so that callers can go on. */
static Literal take_variables(Cnf *cnf, double count) {
  if (!cnf->status && count > (double)(MOST_SAT_VARIABLES - cnf->variables))
    cnf->status = run_fail(cnf->arena->run, DIMSAT_TOO_LARGE,
                           "the formula is over the limit of 2^30 variables");
  if (cnf->status) return 1;
  size_t first = cnf->variables + 1;
  size_t end = first + (size_t)count;
  cnf->status = RESERVE(cnf->arena, cnf->signs, end);
  if (cnf->status) return 1;
  memset(cnf->signs.at + first, 0, end - first);
  cnf->variables = end - 1;
  return (Literal)first;
}

Block cnf_table(Cnf *cnf, size_t rows, size_t columns, const char *meaning) {
  Block block = {.first = take_variables(cnf, (double)rows * (double)columns),
                 .count = rows * columns,
                 .columns = columns};
  if (!cnf->status && cnf->sink.block)
    cnf->status = cnf->sink.block(cnf->sink.target, block, meaning);
  return block;
}

Block cnf_block(Cnf *cnf, size_t count, const char *meaning) {
  return cnf_table(cnf, count, 1, meaning);
}

Literal cnf_fresh(Cnf *cnf) { return take_variables(cnf, 1); }

void *cnf_alloc(Cnf *cnf, size_t count, size_t size) {
  if (cnf->status) return NULL;
  void *memory = arena_alloc(cnf->arena, count, size);
  if (!memory) cnf->status = DIMSAT_NO_MEMORY;
  return memory;
}

void cnf_add(Cnf *cnf, Literal literal) {
  if (cnf->status || literal == LITERAL_FALSE) return;
  ASSERT_HOT(literal == LITERAL_TRUE || (literal && (size_t)abs(literal) <= cnf->variables));
  signed char sign = literal > 0 ? 1 : -1;
  if (literal == LITERAL_TRUE || cnf->signs.at[abs(literal)] == -sign) {
    cnf->satisfied = true;
  } else if (!cnf->signs.at[abs(literal)]) {
    cnf->signs.at[abs(literal)] = sign;
    cnf->status = PUSH(cnf->arena, cnf->open, literal);
  }
}

void cnf_end(Cnf *cnf) {
  if (cnf->status) return;
  size_t count = cnf->open.count;
  for (size_t i = 0; i < count; i++) cnf->signs.at[abs(cnf->open.at[i])] = 0;
  if (!cnf->satisfied) {
    if (cnf->sink.clause) cnf->status = cnf->sink.clause(cnf->sink.target, cnf->open.at, count);
    if (!cnf->status) cnf->status = pace_spend(&cnf->pace, cnf->arena->run, count);
    cnf->clauses++;
    cnf->literals += count;
  }
  cnf->open.count = 0;
  cnf->satisfied = false;
}

void cnf_clause(Cnf *cnf, const Literal *literals, size_t count) {
  for (size_t i = 0; i < count; i++) cnf_add(cnf, literals[i]);
  cnf_end(cnf);
}
