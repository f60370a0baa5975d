/* The nearest name by edit distance, ignoring case. */
#include "base/spelling.h"

#include "base/run.h"
#include <ctype.h>
#include <string.h>

/* Longer than any name worth suggesting, and short enough for the hint to hold it. */
enum { LONGEST_NAME = 40 };

static bool same_letter(char a, char b) {
  return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest insertions, deletions, replacements and swaps of neighbours that turn a into b, where
 * no letter is edited twice. cost[i][j] is that for the first i letters of a and the first j of b.
 */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
  size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
  for (size_t i = 0; i <= a_length; i++) cost[i][0] = i;
  for (size_t j = 0; j <= b_length; j++) cost[0][j] = j;
  for (size_t i = 1; i <= a_length; i++)
    for (size_t j = 1; j <= b_length; j++) {
      size_t by_deleting = cost[i - 1][j] + 1;
      size_t by_inserting = cost[i][j - 1] + 1;
      size_t by_replacing = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
      size_t best = MIN(by_deleting, by_inserting);
      best = MIN(best, by_replacing);
      if (i > 1 && j > 1) {
        bool swapped = same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]);
        if (swapped) best = MIN(best, cost[i - 2][j - 2] + 1);
      }
      cost[i][j] = best;
    }
  return cost[a_length][b_length];
}

static void keep_if_nearer(Spelling *spelling, const char *name, size_t distance) {
  if (spelling->nearest && distance >= spelling->distance) return;
  spelling->nearest = name;
  spelling->distance = distance;
  snprintf(spelling->hint, sizeof spelling->hint, "; did you mean \"%s\"?", name);
}

void spelling_offer(Spelling *spelling, const char *name) {
  size_t typed_length = strlen(spelling->typed), length = strlen(name);
  if (typed_length > LONGEST_NAME || length > LONGEST_NAME) return;
  size_t distance = edit_distance(spelling->typed, typed_length, name, length);
  /* With more than half of the letters changed, it is another word and not a slip. */
  if (2 * distance > MAX(typed_length, length)) return;
  keep_if_nearer(spelling, name, distance);
}

void spelling_settle(Spelling *spelling, const char *name) { keep_if_nearer(spelling, name, 0); }

const char *dimsat_nearer(const char *typed, const char *best, const char *name) {
  Spelling spelling = {.typed = typed};
  if (best) spelling_offer(&spelling, best);
  spelling_offer(&spelling, name);
  return spelling.nearest;
}
