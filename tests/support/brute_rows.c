/* A row, a set of points and a small set of targets are each one word. */
#include "tests/support/brute_rows.h"

#include <stdlib.h>

enum { IMPOSSIBLE = 1000 };

static int64_t size_of(Word set) { return __builtin_popcountll(set); }

static DimsatValue in_lowest_terms(int64_t numerator, int64_t denominator) {
  int64_t factor = denominator;
  while (numerator % factor || denominator % factor) factor--;
  return (DimsatValue){numerator / factor, denominator / factor};
}

static DimsatValue whole(int64_t value) { return (DimsatValue){value, 1}; }

static Word *copy_rows(const Rows *targets) {
  Word *rows = calloc(targets->count, sizeof *rows);
  if (!rows) abort();
  return memcpy(rows, targets->bits, targets->count * sizeof *rows);
}

/* The fewest of the allowed points that tell row c from the others. */
static int64_t fewest_points(const Word *rows, size_t count, size_t c, Word allowed) {
  int64_t fewest = IMPOSSIBLE;
  for (Word set = allowed;; set = (set - 1) & allowed) {
    size_t d = 0;
    while (d < count && (d == c || (rows[c] ^ rows[d]) & set)) d++;
    if (d == count) fewest = MIN(fewest, size_of(set));
    if (!set) return fewest;
  }
}

static DimsatValue td_avg(const Rows *targets) {
  int64_t sum = 0;
  for (size_t c = 0; c < targets->count; c++)
    sum += fewest_points(targets->bits, targets->count, c, word_bit(targets->width) - 1);
  return in_lowest_terms(sum, (int64_t)targets->count);
}

static DimsatValue prtd(const Rows *targets) {
  Word *left = copy_rows(targets);
  int64_t most = 0;
  for (size_t count = targets->count; count; count--) {
    size_t easiest = 0;
    int64_t least = IMPOSSIBLE;
    for (size_t c = 0; c < count && least > most; c++) {
      int64_t cost = fewest_points(left, count, c, left[c]);
      if (cost < least) easiest = c;
      least = MIN(least, cost);
    }
    most = MAX(most, least);
    left[easiest] = left[count - 1];
  }
  free(left);
  return whole(most);
}

/* In place of a set of points: the target has none yet. */
#define UNTAUGHT (~(Word)0)

/* Whether c may get this set, which is as large as it can be, beside those of the others. */
static bool is_option(const Rows *targets, const Word *sets, size_t c, Word set, int64_t k) {
  const Word *rows = targets->bits;
  if (size_of(set) != MIN(k, size_of(rows[c]))) return false;
  for (size_t d = 0; d < targets->count; d++) {
    Word of_d = sets[d] == UNTAUGHT ? rows[d] : sets[d];
    if (d != c && !((rows[c] ^ rows[d]) & (set | of_d))) return false;
  }
  return true;
}

static size_t count_options(const Rows *targets, const Word *sets, size_t c, int64_t k) {
  size_t options = 0;
  for (Word set = targets->bits[c];; set = (set - 1) & targets->bits[c]) {
    options += is_option(targets, sets, c, set, k);
    if (!set) return options;
  }
}

static bool can_teach_the_rest(const Rows *targets, Word *sets, int64_t k) {
  size_t c = NONE;
  size_t fewest = NONE;
  for (size_t d = 0; d < targets->count; d++) {
    size_t options = sets[d] == UNTAUGHT ? count_options(targets, sets, d, k) : NONE;
    if (options < fewest) c = d;
    fewest = MIN(fewest, options);
  }
  if (c == NONE) return true;
  for (Word set = targets->bits[c];; set = (set - 1) & targets->bits[c]) {
    sets[c] = set;
    if (is_option(targets, sets, c, set, k) && can_teach_the_rest(targets, sets, k)) return true;
    sets[c] = UNTAUGHT;
    if (!set) return false;
  }
}

static DimsatValue pnctd(const Rows *targets) {
  Word *sets = copy_rows(targets);
  for (size_t c = 0; c < targets->count; c++) sets[c] = UNTAUGHT;
  int64_t k = 0;
  while (!can_teach_the_rest(targets, sets, k)) k++;
  free(sets);
  return whole(k);
}

static bool shows(const Rows *targets, Word points, Word ones) {
  for (size_t c = 0; c < targets->count; c++)
    if ((targets->bits[c] & points) == ones) return true;
  return false;
}

/* Whether the pattern shows, and can grow to all the points through patterns that do. */
static bool climbs(const Rows *targets, Word points, Word ones) {
  if (!shows(targets, points, ones)) return false;
  for (Word rest = points & ~ones; rest; rest &= rest - 1)
    if (climbs(targets, points, ones | (rest & -rest))) return true;
  return ones == points;
}

static DimsatValue ladder(const Rows *targets) {
  int64_t most = 0;
  for (Word points = 0; !(points >> targets->width); points++)
    if (size_of(points) > most && climbs(targets, points, 0)) most = size_of(points);
  return whole(most);
}

/* The most targets from `next` on that can join the `size` chosen ones, plus those; or 0.
 * patterns[x] has the labels of the chosen ones at point x. */
static int64_t most_shattered(const Rows *targets, const Word *patterns, size_t size, size_t next) {
  Word seen = 0;
  for (size_t x = 0; x < targets->width; x++) seen |= word_bit(patterns[x]);
  if (size_of(seen) != (int64_t)word_bit(size)) return 0;
  int64_t most = (int64_t)size;
  for (size_t c = next; c < targets->count; c++) {
    Word longer[WORD_BITS];
    for (size_t x = 0; x < targets->width; x++)
      longer[x] = 2 * patterns[x] + (targets->bits[c] >> x & 1);
    int64_t with_c = most_shattered(targets, longer, size + 1, c + 1);
    most = MAX(most, with_c);
  }
  return most;
}

static DimsatValue dual_vc(const Rows *targets) {
  return whole(most_shattered(targets, (Word[WORD_BITS]){0}, 0, 0));
}

static DimsatValue max_avg_degree(const Rows *targets) {
  if (targets->count > 24) abort();
  Word near[WORD_BITS] = {0};
  for (size_t c = 0; c < targets->count; c++)
    for (size_t d = 0; d < targets->count; d++)
      if (size_of(targets->bits[c] ^ targets->bits[d]) == 1) near[c] |= word_bit(d);
  DimsatValue most = whole(0);
  for (Word subclass = 1; !(subclass >> targets->count); subclass++) {
    DimsatValue mean = {0, size_of(subclass)};
    for (Word rest = subclass; rest; rest &= rest - 1)
      mean.numerator += size_of(near[word_first(rest)] & subclass);
    if (mean.numerator * most.denominator > most.numerator * mean.denominator) most = mean;
  }
  return in_lowest_terms(most.numerator, most.denominator);
}

static bool has_row(const Rows *targets, Word row) {
  for (size_t c = 0; c < targets->count; c++)
    if (targets->bits[c] == row) return true;
  return false;
}

static bool shatters_set(const Rows *targets, Word set) {
  for (Word pattern = set;; pattern = (pattern - 1) & set) {
    size_t c = 0;
    while (c < targets->count && (targets->bits[c] & set) != pattern) c++;
    if (c == targets->count) return false;
    if (!pattern) return true;
  }
}

static DimsatValue ample(const Rows *targets) {
  size_t shattered = 0;
  for (Word set = 0; !(set >> targets->width); set++) shattered += shatters_set(targets, set);
  return whole(shattered == targets->count);
}

static DimsatValue maximum(const Rows *targets) {
  int64_t vc = 0;
  for (Word set = 0; !(set >> targets->width); set++)
    if (shatters_set(targets, set)) vc = MAX(vc, size_of(set));
  size_t small_sets = 0;
  for (Word set = 0; !(set >> targets->width); set++) small_sets += size_of(set) <= vc;
  return whole(small_sets == targets->count);
}

static DimsatValue intersection_closed(const Rows *targets) {
  for (size_t c = 0; c < targets->count; c++)
    for (size_t d = 0; d < c; d++)
      if (!has_row(targets, targets->bits[c] & targets->bits[d])) return whole(0);
  return whole(1);
}

static DimsatValue weight(const Rows *targets) {
  int64_t most = 0;
  for (size_t c = 0; c < targets->count; c++) most = MAX(most, size_of(targets->bits[c]));
  return whole(most);
}

static DimsatValue uniform(const Rows *targets) {
  for (size_t c = 0; c < targets->count; c++)
    if (size_of(targets->bits[c]) != size_of(targets->bits[0])) return whole(0);
  return whole(1);
}

static DimsatValue corners(const Rows *targets) {
  int64_t count = 0;
  for (size_t c = 0; c < targets->count; c++) {
    Word span = 0;
    for (size_t x = 0; x < targets->width; x++)
      if (has_row(targets, targets->bits[c] ^ word_bit(x))) span |= word_bit(x);
    Word flips = span;
    while (flips && has_row(targets, targets->bits[c] ^ flips)) flips = (flips - 1) & span;
    count += !flips;
  }
  return whole(count);
}

static const struct {
  const char *name;
  DimsatValue (*compute)(const Rows *targets);
} FROM_ROWS[] = {
    {"pnctd", pnctd},     {"prtd", prtd},       {"td_avg", td_avg},
    {"ladder", ladder},   {"dual_vc", dual_vc}, {"max_avg_degree", max_avg_degree},
    {"ample", ample},     {"maximum", maximum}, {"intersection_closed", intersection_closed},
    {"uniform", uniform}, {"weight", weight},   {"corners", corners}};

bool brute_from_rows(const Class *cls, const char *measure, DimsatValue *out) {
  for (size_t i = 0; i < LENGTH(FROM_ROWS); i++) {
    if (strcmp(FROM_ROWS[i].name, measure) != 0) continue;
    *out = FROM_ROWS[i].compute(&cls->targets);
    return true;
  }
  return false;
}
