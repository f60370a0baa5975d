/* A sample is its support and a row. Each sample and each key has a row of variables for its
 * output, and each way to choose a key has a variable that implies all that the definition asks. */
#include "tests/support/brute_schemes.h"

#include <ccadical.h>

typedef struct {
  const Class *cls;
  bool labelled, proper, stable;
  Word rows; /* 2^points */
  CCaDiCaL *solver;
  int variables;
} BruteScheme;

static void clause(const BruteScheme *scheme, int a, int b, int c) {
  ccadical_add(scheme->solver, a);
  ccadical_add(scheme->solver, b);
  if (c) ccadical_add(scheme->solver, c);
  ccadical_add(scheme->solver, 0);
}

/* The first variable of a sample's output, or with `of_key` that of the key that it is. */
static int output_of(const BruteScheme *scheme, bool of_key, Word support, Word row) {
  Word labels = of_key && !scheme->labelled ? 0 : row & support;
  Word sample = 0;
  for (size_t x = 0; x < scheme->cls->points; x++)
    sample = 3 * sample + (support >> x & 1) + (labels >> x & 1);
  return (int)(1 + (2 * sample + of_key) * scheme->cls->points);
}

static bool fits(const Rows *rows, size_t count, Word support, Word row) {
  for (size_t r = 0; r < count; r++)
    if (!((rows->bits[r] ^ row) & support)) return true;
  return false;
}

static void keep_in_h(const BruteScheme *scheme, int output) {
  const Rows *hypotheses = &scheme->cls->hypotheses;
  for (Word row = 0; row < scheme->rows; row++) {
    if (fits(hypotheses, hypotheses->count, scheme->rows - 1, row)) continue;
    for (int x = 0; x < (int)scheme->cls->points; x++)
      ccadical_add(scheme->solver, row >> x & 1 ? -(output + x) : output + x);
    ccadical_add(scheme->solver, 0);
  }
}

static void allow_key(const BruteScheme *scheme, int chosen, Word support, Word row, Word key) {
  int output = output_of(scheme, true, key, row);
  int points = (int)scheme->cls->points;
  for (int x = 0; x < points; x++)
    if (support >> x & 1) clause(scheme, -chosen, row >> x & 1 ? output + x : -(output + x), 0);
  if (scheme->proper && key == support) keep_in_h(scheme, output);
  for (Word between = key; scheme->stable && between <= support; between++) {
    if (between & ~support || key & ~between) continue;
    int gets = output_of(scheme, false, between, row);
    for (int x = 0; x < points; x++) {
      clause(scheme, -chosen, output + x, -(gets + x));
      clause(scheme, -chosen, -(output + x), gets + x);
    }
  }
}

static void require_key(BruteScheme *scheme, size_t size, Word support, Word row) {
  int first = scheme->variables + 1;
  for (Word key = 0; key <= support; key++) {
    if (key & ~support || word_count(key) > size) continue;
    scheme->variables++;
    allow_key(scheme, scheme->variables, support, row, key);
  }
  for (int chosen = first; chosen <= scheme->variables; chosen++)
    ccadical_add(scheme->solver, chosen);
  ccadical_add(scheme->solver, 0);
}

static bool has_scheme(BruteScheme *scheme, size_t size) {
  enum { SATISFIABLE = 10 };
  const Rows *targets = &scheme->cls->targets;
  scheme->solver = ccadical_init();
  ccadical_set_option(scheme->solver, "quiet", 1);
  ccadical_set_option(scheme->solver, "factor", 0);
  scheme->variables = output_of(scheme, false, scheme->rows - 1, scheme->rows - 1);
  scheme->variables += 2 * (int)scheme->cls->points;
  for (Word support = 0; support < scheme->rows; support++)
    for (size_t c = 0; c < targets->count; c++)
      if (!fits(targets, c, support, targets->bits[c]))
        require_key(scheme, size, support, targets->bits[c]);
  bool found = ccadical_solve(scheme->solver) == SATISFIABLE;
  ccadical_release(scheme->solver);
  return found;
}

bool brute_compression(const Class *cls, const char *measure, DimsatValue *out) {
  BruteScheme scheme = {.cls = cls, .rows = word_bit(cls->points), .proper = *measure == 'p'};
  measure += scheme.proper;
  scheme.stable = *measure == 's';
  measure += scheme.stable;
  scheme.labelled = !strcmp(measure, "lsc");
  if (!scheme.labelled && strcmp(measure, "usc") != 0) return false;
  if (cls->all_hypotheses) scheme.proper = false;
  size_t size = 0;
  while (size <= cls->points && !has_scheme(&scheme, size)) size++;
  *out = size <= cls->points ? (DimsatValue){(int64_t)size, 1} : (DimsatValue){1, 0};
  return true;
}
