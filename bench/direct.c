/* What dimsat is timed against: the direct CNF encodings of cdim, sdim and sph on an incremental
 * CaDiCaL, with no symmetry and no bounds.
 *
 * usage: direct MEASURE POINTS TARGETS < ROWS      the targets first, then the other hypotheses */
#include <ccadical.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 64, MOST_ROWS = 1 << 16, SATISFIABLE = 10 };

typedef struct {
  CCaDiCaL *solver;
  int variables;
} Formula;

static int points, targets, hypotheses;
static char rows[MOST_ROWS][MOST_POINTS + 1];

static int example(int point, int label) { return 2 * point + label + 1; }
static int refuter(int row, int point) { return example(point, rows[row][point] == '0'); }
static void add(Formula *formula, int literal) { ccadical_add(formula->solver, literal); }

/* A zero is left out. */
static void clause(Formula *formula, int a, int b, int c) {
  add(formula, a);
  if (b) add(formula, b);
  if (c) add(formula, c);
  add(formula, 0);
}

/* Its models are the samples that none of the first `count` rows fits. */
static Formula unfit(int count) {
  Formula formula = {ccadical_init(), 2 * points};
  ccadical_set_option(formula.solver, "quiet", 1);
  ccadical_set_option(formula.solver, "factor", 0);
  ccadical_set_option(formula.solver, "factorcheck", 0);
  for (int x = 0; x < points; x++) clause(&formula, -example(x, 0), -example(x, 1), 0);
  for (int row = 0; row < count; row++) {
    for (int x = 0; x < points; x++) add(&formula, refuter(row, x));
    add(&formula, 0);
  }
  return formula;
}

/* A totalizer: the returned variable plus k holds when more than k of these points are labelled. */
static int breadth(Formula *formula, int first, int count) {
  int out = formula->variables + 1, a = count / 2, b = count - a;
  formula->variables += count;
  if (count == 1) {
    clause(formula, -out, example(first, 0), example(first, 1));
    for (int label = 0; label < 2; label++) clause(formula, out, -example(first, label), 0);
    return out;
  }
  int left = breadth(formula, first, a), right = breadth(formula, first + a, b);
  for (int i = 0; i <= a; i++)
    for (int j = 0; j <= b; j++) {
      if (i + j)
        clause(formula, out + i + j - 1, i ? -(left + i - 1) : 0, j ? -(right + j - 1) : 0);
      if (i + j < count)
        clause(formula, -(out + i + j), i < a ? left + i : 0, j < b ? right + j : 0);
    }
  return out;
}

static int read_sample(Formula *formula, int *examples) {
  int count = 0;
  for (int variable = 1; variable <= 2 * points; variable++)
    if (ccadical_val(formula->solver, variable) > 0) examples[count++] = variable;
  return count;
}

static int sphere(void) {
  Formula formula = unfit(hypotheses);
  int once = formula.variables + 1; /* plus a row: the sample refutes it at most once */
  formula.variables += targets;
  for (int row = 0; row < targets; row++)
    for (int x = 0, before = 0; x < points; x++) {
      int so_far = ++formula.variables;
      clause(&formula, -refuter(row, x), so_far, 0);
      if (before) clause(&formula, -before, so_far, 0);
      if (before) clause(&formula, -(once + row), -before, -refuter(row, x));
      before = so_far;
    }
  for (int variable = 1; variable <= 2 * points; variable++) {
    add(&formula, -variable);
    for (int row = 0; row < targets; row++)
      if (refuter(row, (variable - 1) / 2) == variable) add(&formula, once + row);
    add(&formula, 0);
  }
  int more = breadth(&formula, 0, points), best = 0, examples[MOST_POINTS];
  while (best < points) {
    ccadical_assume(formula.solver, more + best);
    if (ccadical_solve(formula.solver) != SATISFIABLE) break;
    best = read_sample(&formula, examples);
  }
  return best;
}

/* One solver proposes a sample outside H, and the other looks for a narrow certificate in it. */
static int consistency(int total) {
  Formula outer = unfit(hypotheses), inner = unfit(targets);
  int more = breadth(&inner, 0, points), value = 1, examples[MOST_POINTS];
  for (int x = 0; total && x < points; x++) clause(&outer, example(x, 0), example(x, 1), 0);
  while (ccadical_solve(outer.solver) == SATISFIABLE) {
    for (;; value++) {
      for (int variable = 1; variable <= 2 * points; variable++)
        if (ccadical_val(outer.solver, variable) < 0) ccadical_assume(inner.solver, -variable);
      if (value < points) ccadical_assume(inner.solver, -(more + value));
      if (ccadical_solve(inner.solver) == SATISFIABLE) break;
    }
    for (int i = read_sample(&inner, examples); i--;) add(&outer, -examples[i]);
    add(&outer, 0);
  }
  return value;
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  points = (int)strtol(argv[2], NULL, 10);
  targets = (int)strtol(argv[3], NULL, 10);
  while (hypotheses < MOST_ROWS && scanf("%64s", rows[hypotheses]) == 1) hypotheses++;
  if (points < 1 || points > MOST_POINTS || hypotheses == MOST_ROWS) return 2;
  printf("%d\n", strcmp(argv[1], "sph") != 0 ? consistency(!strcmp(argv[1], "cdim")) : sphere());
  return 0;
}
