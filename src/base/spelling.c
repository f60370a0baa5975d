#include "base/spelling.h"

#include "base/run.h"
#include <ctype.h>
#include <string.h>

enum { LONGEST = 40 };

static bool same(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
  size_t cost[LONGEST + 1][LONGEST + 1];
  for (size_t i = 0; i <= a_length; i++)
    for (size_t j = 0; j <= b_length; j++) {
      size_t best = i + j;
      if (i && j) {
        best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
        best = MIN(best, cost[i - 1][j - 1] + !same(a[i - 1], b[j - 1]));
      }
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
        best = MIN(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  return cost[a_length][b_length];
}

void spelling_offer(Spelling *spelling, const char *name) {
  size_t typed_length = strlen(spelling->typed), length = strlen(name);
  if (typed_length > LONGEST || length > LONGEST) return;
  size_t distance = edit_distance(spelling->typed, typed_length, name, length);
  if (2 * distance > MAX(typed_length, length)) return;
  if (spelling->nearest && distance >= spelling->distance) return;
  spelling->nearest = name;
  spelling->distance = distance;
  snprintf(spelling->hint, sizeof spelling->hint, "; did you mean \"%s\"?", name);
}

const char *dimsat_nearer(const char *typed, const char *best, const char *name) {
  Spelling spelling = {.typed = typed};
  if (best) spelling_offer(&spelling, best);
  spelling_offer(&spelling, name);
  return spelling.nearest;
}
