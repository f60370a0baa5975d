/* A sample is a number in base 3 whose digit for a point is its label, or 2 for "unlabelled". So a
 * subsample has a larger number, and a table is filled in one sweep. */
#include "tests/support/brute.h"

#include "tests/support/brute_rows.h"
#include "tests/support/brute_schemes.h"
#include <stdlib.h>

enum { FREE = 2, NEVER = 1000 };

typedef struct {
  size_t points, samples, power[BRUTE_POINTS + 1];
  const Word *rows; /* the targets, then the other hypotheses */
  size_t targets, hypotheses;
  bool everything;
  int *in_c, *in_h; /* by sample: how many agree with it */
  int *breadth;
  int *table, *spare; /* by sample, for whatever a measure needs */
} Brute;

static void *zeroed(size_t count, size_t size) {
  void *memory = calloc(count + 1, size);
  if (!memory) abort();
  return memory;
}

static uint32_t digit(const Brute *b, size_t s, size_t x) {
  return (uint32_t)s / (uint32_t)b->power[x] % 3;
}

static size_t with(const Brute *b, size_t s, size_t x, size_t label) {
  return s - digit(b, s, x) * b->power[x] + label * b->power[x];
}

static size_t total(const Brute *b, Word row) {
  size_t s = 0;
  for (size_t x = 0; x < b->points; x++) s += (row >> x & 1) * b->power[x];
  return s;
}

static void count_agreeing(const Brute *b, const Word *rows, size_t count, int *agreeing) {
  memset(agreeing, 0, b->samples * sizeof *agreeing);
  for (size_t i = 0; i < count; i++) agreeing[total(b, rows[i])] = 1;
  for (size_t x = 0; x < b->points; x++)
    for (size_t base = 0, step = b->power[x]; base < b->samples; base += 3 * step)
      for (size_t s = base; s < base + step; s++)
        agreeing[s + FREE * step] = agreeing[s] + agreeing[s + step];
}

/* Replaces each entry by the least entry of a subsample. */
static void least_below(const Brute *b, int *table) {
  for (size_t x = 0; x < b->points; x++)
    for (size_t base = 0, step = b->power[x]; base < b->samples; base += 3 * step)
      for (size_t s = base; s < base + step; s++) {
        table[s] = MIN(table[s], table[s + FREE * step]);
        table[s + step] = MIN(table[s + step], table[s + FREE * step]);
      }
}

/* Fills the table with the breadth of the narrowest subsample that at most `leaves` agree with. */
static void narrowest(Brute *b, const int *agreeing, int leaves) {
  for (size_t s = 0; s < b->samples; s++)
    b->table[s] = agreeing[s] <= leaves ? b->breadth[s] : NEVER;
  least_below(b, b->table);
}

static bool outside(const Brute *b, size_t s) { return !b->everything && !b->in_h[s]; }

static bool flips_fit(const Brute *b, size_t s) {
  for (size_t x = 0; x < b->points; x++)
    if (digit(b, s, x) != FREE && !b->in_c[with(b, s, x, !digit(b, s, x))]) return false;
  return true;
}

static bool singular(const Brute *b, const int *agreeing, size_t s) {
  if (agreeing[s]) return false;
  for (size_t x = 0; x < b->points; x++)
    if (digit(b, s, x) != FREE && !agreeing[with(b, s, x, FREE)]) return false;
  return true;
}

static int consistency(Brute *b, int least_breadth) {
  int most = 1;
  narrowest(b, b->in_c, 0);
  for (size_t s = 0; s < b->samples; s++)
    if (outside(b, s) && b->breadth[s] >= least_breadth) most = MAX(most, b->table[s]);
  return most;
}

static int cdim(Brute *b) { return consistency(b, (int)b->points); }

static int sdim(Brute *b) { return consistency(b, 0); }

static int sph(Brute *b) {
  int most = 0;
  for (size_t s = 0; s < b->samples; s++)
    if (b->breadth[s] > most && outside(b, s) && flips_fit(b, s)) most = b->breadth[s];
  return most;
}

static int star(Brute *b) {
  int most = 0;
  for (size_t s = 0; s < b->samples; s++)
    if (b->breadth[s] > most && b->in_c[s] && flips_fit(b, s)) most = b->breadth[s];
  return most;
}

static int sing(Brute *b) {
  int most = 0;
  for (size_t s = 0; s < b->samples; s++)
    b->table[s] = singular(b, b->in_c, s) ? b->breadth[s] : NEVER;
  least_below(b, b->table);
  for (size_t s = 0; s < b->samples; s++)
    if (b->table[s] > most && outside(b, s) && singular(b, b->in_h, s)) most = b->table[s];
  return most;
}

static int teaching(Brute *b, const Word *rows, size_t count, bool hardest) {
  count_agreeing(b, rows, count, b->spare);
  narrowest(b, b->spare, 1);
  int best = hardest ? 0 : NEVER;
  for (size_t i = 0; i < count; i++) {
    int cost = b->table[total(b, rows[i])];
    best = hardest ? MAX(best, cost) : MIN(best, cost);
  }
  return best;
}

static int td(Brute *b) { return teaching(b, b->rows, b->targets, true); }

static int td_min(Brute *b) { return teaching(b, b->rows, b->targets, false); }

static int rtd(Brute *b) {
  Word *left = zeroed(b->targets, sizeof *left);
  memcpy(left, b->rows, b->targets * sizeof *left);
  int most = 0;
  for (size_t count = b->targets; count;) {
    int easiest = teaching(b, left, count, false);
    most = MAX(most, easiest);
    for (size_t i = count; i--;)
      if (b->table[total(b, left[i])] == easiest) left[i] = left[--count];
  }
  free(left);
  return most;
}

static int xtd(Brute *b) {
  int most = 0;
  narrowest(b, b->in_c, 1);
  for (Word row = 0; !(row >> b->points); row++) most = MAX(most, b->table[total(b, row)]);
  return most;
}

static int vc(Brute *b) {
  int most = 0;
  for (Word set = 0; !(set >> b->points); set++) {
    size_t unlabelled = FREE * total(b, ~set);
    Word labels = set;
    while (labels && b->in_c[unlabelled + total(b, labels)]) labels = (labels - 1) & set;
    if (!labels && b->in_c[unlabelled]) most = MAX(most, b->breadth[unlabelled]);
  }
  return most;
}

/* The table's entry for the targets that agree with both s and one more example. */
static int after(const Brute *b, size_t s, size_t x, size_t label, int if_none) {
  size_t next = with(b, s, x, label);
  return digit(b, s, x) == !label || !b->in_c[next] ? if_none : b->table[next];
}

static int ldim(Brute *b) {
  for (size_t s = 0; s < b->samples; s++) {
    b->table[s] = 0;
    for (size_t x = 0; x < b->points; x++)
      b->table[s] = MAX(b->table[s], 1 + MIN(after(b, s, x, 0, -1), after(b, s, x, 1, -1)));
  }
  return b->table[b->samples - 1];
}

static int self_directed(Brute *b) {
  for (size_t s = 0; s < b->samples; s++) {
    b->table[s] = b->in_c[s] > 1 ? NEVER : 0;
    for (size_t x = 0; x < b->points; x++) {
      int zero = after(b, s, x, 0, NEVER);
      int one = after(b, s, x, 1, NEVER);
      if (digit(b, s, x) == FREE) b->table[s] = MIN(b->table[s], MAX(zero, one) + (zero == one));
    }
  }
  return b->table[b->samples - 1];
}

static int eluder(Brute *b) {
  for (size_t s = 0; s < b->samples; s++) {
    b->table[s] = 0;
    for (size_t x = 0; x < b->points; x++) {
      int zero = after(b, s, x, 0, -1);
      int one = after(b, s, x, 1, -1);
      if (zero >= 0 && one >= 0) b->table[s] = MAX(b->table[s], 1 + MAX(zero, one));
    }
  }
  return b->table[b->samples - 1];
}

/* The table says which samples are won with one query fewer. */
static bool membership_wins(const Brute *b, size_t s) {
  for (size_t x = 0; x < b->points; x++)
    if (after(b, s, x, 0, true) && after(b, s, x, 1, true)) return true;
  return false;
}

static bool equivalence_wins(const Brute *b, size_t s) {
  for (size_t i = 0; i < (b->everything ? (size_t)1 << b->points : b->hypotheses); i++) {
    Word row = b->everything ? i : b->rows[i];
    size_t x = 0;
    while (x < b->points && after(b, s, x, !(row >> x & 1), true)) x++;
    if (x == b->points) return true;
  }
  return false;
}

static int queries(Brute *b, bool membership, bool equivalence) {
  for (size_t s = 0; s < b->samples; s++) b->table[s] = !equivalence && b->in_c[s] == 1;
  int asked = 0;
  for (; !b->table[b->samples - 1]; asked++) {
    for (size_t s = 0; s < b->samples; s++)
      b->spare[s] = b->in_c[s] && (b->table[s] || (membership && membership_wins(b, s)) ||
                                   (equivalence && equivalence_wins(b, s)));
    memcpy(b->table, b->spare, b->samples * sizeof *b->table);
  }
  return asked;
}

static int lc_eq(Brute *b) { return queries(b, false, true); }

static int lc_mq(Brute *b) { return queries(b, true, false); }

static int lc_eqmq(Brute *b) { return queries(b, true, true); }

/* Whether the targets without a set yet (0) can each be given k points, with no clash. */
static bool clash_free(const Brute *b, Word *sets, const Word *options, size_t count) {
  size_t tightest = NONE, fewest = NONE;
  bool *allowed = zeroed(b->targets * count, sizeof *allowed);
  for (size_t c = 0; c < b->targets; c++) {
    if (sets[c]) continue;
    size_t choices = 0;
    for (size_t i = 0; i < count; i++) {
      size_t d = 0;
      while (d < b->targets && (!sets[d] || (b->rows[c] ^ b->rows[d]) & (options[i] | sets[d])))
        d++;
      choices += allowed[c * count + i] = d == b->targets;
    }
    if (choices < fewest) fewest = choices, tightest = c;
  }
  bool found = tightest == NONE;
  for (size_t i = 0; i < count && !found; i++) {
    if (!allowed[tightest * count + i]) continue;
    sets[tightest] = options[i];
    found = clash_free(b, sets, options, count);
    sets[tightest] = 0;
  }
  free(allowed);
  return found;
}

static int nctd(Brute *b) {
  Word *sets = zeroed(b->targets, sizeof *sets);
  Word *options = zeroed((size_t)1 << b->points, sizeof *options);
  int k = 0;
  for (bool found = b->targets == 1; !found;) {
    size_t count = 0;
    k++;
    for (Word set = 0; !(set >> b->points); set++)
      if (__builtin_popcountll(set) == k) options[count++] = set;
    /* Two targets with the same sample clash. */
    found = b->targets <= count << k && clash_free(b, sets, options, count);
  }
  free(sets);
  free(options);
  return k;
}

static int64_t widest_rarest_share(const Brute *b, Word subclass) {
  int64_t shares[BRUTE_POINTS][2] = {{0}}, widest = 0;
  for (size_t c = 0; c < b->targets; c++)
    for (size_t x = 0; x < b->points && subclass >> c & 1; x++) shares[x][b->rows[c] >> x & 1]++;
  for (size_t i = 0; i < (b->everything ? (size_t)1 << b->points : b->hypotheses); i++) {
    Word row = b->everything ? i : b->rows[i];
    int64_t rarest = NEVER;
    for (size_t x = 0; x < b->points; x++) rarest = MIN(rarest, shares[x][row >> x & 1]);
    widest = MAX(widest, rarest);
  }
  return widest;
}

static DimsatValue afp(const Brute *b) {
  if (b->targets > 30) abort();
  int64_t size = 1, share = 1;
  for (Word subclass = 1; !(subclass >> b->targets); subclass++) {
    int64_t members = __builtin_popcountll(subclass), widest = widest_rarest_share(b, subclass);
    if (members * share > size * widest) size = members, share = widest;
  }
  for (int64_t factor = share; factor > 1; factor--)
    if (size % factor == 0 && share % factor == 0) size /= factor, share /= factor;
  return (DimsatValue){size, share};
}

static const struct {
  const char *name;
  int (*compute)(Brute *);
} WHOLE[] = {{"cdim", cdim},
             {"sdim", sdim},
             {"sph", sph},
             {"sing", sing},
             {"td", td},
             {"td_min", td_min},
             {"xtd", xtd},
             {"rtd", rtd},
             {"nctd", nctd},
             {"vc", vc},
             {"ldim", ldim},
             {"star", star},
             {"lc_eq", lc_eq},
             {"lc_mq", lc_mq},
             {"lc_eqmq", lc_eqmq},
             {"eluder", eluder},
             {"self_directed", self_directed}};

DimsatValue brute_value(const Class *cls, const char *measure) {
  if (cls->points > BRUTE_POINTS) abort();
  DimsatValue from_rows;
  if (brute_from_rows(cls, measure, &from_rows)) return from_rows;
  if (brute_compression(cls, measure, &from_rows)) return from_rows;
  Brute b = {.points = cls->points,
             .power = {1},
             .rows = cls->hypotheses.bits,
             .targets = cls->targets.count,
             .hypotheses = cls->hypotheses.count,
             .everything = cls->all_hypotheses};
  if (!strcmp(measure, "afp")) return afp(&b);
  size_t row = 0;
  while (strcmp(WHOLE[row].name, measure) != 0)
    if (++row == LENGTH(WHOLE)) abort();

  for (size_t x = 0; x < b.points; x++) b.power[x + 1] = 3 * b.power[x];
  b.samples = b.power[b.points];
  int *tables = zeroed(5 * b.samples, sizeof *tables);
  b.in_c = tables;
  b.in_h = b.in_c + b.samples;
  b.breadth = b.in_h + b.samples;
  b.table = b.breadth + b.samples;
  b.spare = b.table + b.samples;
  b.breadth[0] = (int)b.points;
  for (size_t s = 1; s < b.samples; s++) b.breadth[s] = b.breadth[s / 3] - (s % 3 == FREE);
  count_agreeing(&b, b.rows, b.targets, b.in_c);
  count_agreeing(&b, b.rows, b.hypotheses, b.in_h);
  int value = WHOLE[row].compute(&b);
  free(tables);
  return (DimsatValue){value, 1};
}

int64_t brute_measure(const Class *cls, const char *measure) {
  return brute_value(cls, measure).numerator;
}
