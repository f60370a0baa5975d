/* The no-clash teaching dimension. A teacher gives each target a set of points. Two targets clash
 * if they differ on no point of either's set. An upper bound is a teacher without a clash. A lower
 * bound rules out every teacher with smaller sets: by counting, by weights, by a tree or by a
 * refutation. For pnctd the teacher is positive: it gives a target only points that it labels 1. */
#include "clash_options.h"
#include "measures.h"
#include "nogoods.h"
#include "selection.h"

#include <stdlib.h>

static bool differ_at(const Checker *checker, size_t c, size_t d, size_t point) {
  return has(row_of(checker, c), point) != has(row_of(checker, d), point);
}

static bool clash(const Checker *checker, const Word *sets, size_t c, size_t d) {
  for (size_t w = 0; w < checker->words; w++) {
    Word differing = row_of(checker, c)[w] ^ row_of(checker, d)[w];
    Word taught = sets[c * checker->words + w] | sets[d * checker->words + w];
    if (differing & taught) return false;
  }
  return true;
}

static void check_teacher(Checker *checker, CheckedTeacher teacher) {
  Word *sets = obtain(checker, checker->targets, checker->words * sizeof(Word));
  NumberList set = {0};
  for (size_t c = 0; c < checker->targets; c++) {
    take_list(checker, &set, checker->points);
    REQUIRE(checker, set.count <= teacher.size, "the teaching set is larger than %zu",
            teacher.size);
    for (size_t i = 0; i < set.count; i++) {
      REQUIRE(checker, may_give(checker, teacher, c, set.items[i]),
              "the teaching set has a negative example");
      put(sets + c * checker->words, set.items[i]);
    }
    for (size_t d = 0; d < c; d++)
      REQUIRE(checker, !clash(checker, sets, c, d), "targets %zu and %zu clash", d, c);
  }
}

/* A teacher may as well use only the points on which the targets vary, and exactly `size` of them
 * if there are so many. Then no two targets may get the same sample. */
static void check_too_few_samples(Checker *checker, size_t size) {
  Word *seen = obtain(checker, 2 * checker->words, sizeof(Word));
  select_rows(checker, checker->rows, checker->targets, (RowTest){.example = ABSENT}, NULL, seen);
  uint64_t varying = 0;
  for (size_t w = 0; w < checker->words; w++) varying += ones(seen[w] & seen[checker->words + w]);
  uint64_t samples = 1; /* of breadth i: 2^i * (varying choose i) */
  for (uint64_t i = 0; i < size && i < varying && samples < checker->targets; i++)
    samples = samples * 2 * (varying - i) / (i + 1);
  REQUIRE(checker, samples < checker->targets, "there are enough samples for the targets");
}

static int larger_first(const void *a, const void *b) {
  uint64_t left = *(const uint64_t *)a;
  uint64_t right = *(const uint64_t *)b;
  return (left < right) - (left > right);
}

/* A pair's weight is credited to both its targets, at each point where they differ and that they
 * may be given. The points of a teacher collect every weight at least once. All sums stay below
 * 2^63. */
static void check_weights(Checker *checker, CheckedTeacher teacher) {
  uint64_t *credits = obtain(checker, checker->targets, checker->points * sizeof *credits);
  uint64_t total = 0;
  for (size_t left = take_number(checker, NUMBER_LIMIT); left; left--) {
    size_t c = take_number(checker, checker->targets);
    size_t d = take_number(checker, checker->targets);
    REQUIRE(checker, c != d, "a pair needs two targets");
    uint64_t weight = take_number(checker, NUMBER_LIMIT);
    total += weight;
    for (size_t x = 0; x < checker->points; x++) {
      if (!differ_at(checker, c, d, x)) continue;
      if (may_give(checker, teacher, c, x)) credits[c * checker->points + x] += weight;
      if (may_give(checker, teacher, d, x)) credits[d * checker->points + x] += weight;
    }
  }
  uint64_t collected = 0;
  for (size_t c = 0; c < checker->targets; c++) {
    uint64_t *own = credits + c * checker->points;
    qsort(own, checker->points, sizeof *own, larger_first);
    for (size_t i = 0; i < teacher.size && i < checker->points && collected < total; i++)
      collected += own[i];
  }
  REQUIRE(checker, collected < total, "the best points collect the whole weight");
}

/* In a refutation, variable c * points + x has label 1 if x is in the set of target c. */
static size_t target_of(const Checker *checker, size_t example) {
  return point_of(example) / checker->points;
}

/* Whether the nogood rises, and puts more than `size` points into sets. */
static bool overfills_set(const NumberList *nogood, size_t size) {
  for (size_t i = 0; i < nogood->count; i++) {
    if (!label_of(nogood->items[i])) return false;
    if (i > 0 && nogood->items[i - 1] >= nogood->items[i]) return false;
  }
  return nogood->count > size;
}

/* Whether the nogood denies c, and then d, just the points where the two differ. */
static bool forces_clash(const Checker *checker, const NumberList *nogood, size_t c, size_t d) {
  const size_t pair[] = {c, d};
  size_t matched = 0;
  for (size_t i = 0; i < 2; i++)
    for (size_t x = 0; x < checker->points; x++) {
      if (!differ_at(checker, c, d, x)) continue;
      if (matched == nogood->count) return false;
      if (nogood->items[matched] != example_of(pair[i] * checker->points + x, false)) return false;
      matched++;
    }
  return matched == nogood->count;
}

/* Whether the nogood starts by giving a target a point that it may not be given. */
static bool gives_wrong_point(const Checker *checker, CheckedTeacher teacher,
                              const NumberList *nogood) {
  size_t first = nogood->items[0];
  size_t point = point_of(first) % checker->points;
  return label_of(first) && !may_give(checker, teacher, target_of(checker, first), point);
}

/* A rising nogood that starts and ends with one target is about that target alone. */
static bool teacher_axiom(Checker *checker, const NumberList *nogood, const void *context) {
  const CheckedTeacher *teacher = context;
  if (gives_wrong_point(checker, *teacher, nogood)) return true;
  size_t first = target_of(checker, nogood->items[0]);
  size_t last = target_of(checker, nogood->items[nogood->count - 1]);
  return first == last ? overfills_set(nogood, teacher->size)
                       : forces_clash(checker, nogood, first, last);
}

static void check_no_teacher(Checker *checker, CheckedTeacher teacher) {
  if (take_step(checker, 'n'))
    check_too_few_samples(checker, teacher.size);
  else if (take_step(checker, 'w'))
    check_weights(checker, teacher);
  else if (take_step(checker, 'v'))
    check_sample_weights(checker, teacher);
  else if (take_step(checker, 'o'))
    check_clash_tree(checker, teacher);
  else
    check_refutation(checker, checker->targets * checker->points, teacher_axiom, &teacher, NULL);
}

void check_nctd_lower(Checker *checker, size_t bound) {
  check_no_teacher(checker, (CheckedTeacher){.size = bound - 1});
}

void check_nctd_upper(Checker *checker, size_t bound) {
  check_teacher(checker, (CheckedTeacher){.size = bound});
}

void check_pnctd_lower(Checker *checker, size_t bound) {
  check_no_teacher(checker, (CheckedTeacher){.size = bound - 1, .positive = true});
}

void check_pnctd_upper(Checker *checker, size_t bound) {
  check_teacher(checker, (CheckedTeacher){.size = bound, .positive = true});
}
