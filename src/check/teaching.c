/* Teaching dimensions. A teaching set of a target is some of its examples that no other fits. */
#include "check.h"

/* Takes the set as points. With `among`, only the targets in that set are rivals. */
static void take_teaching_set(Checker *k, size_t target, size_t bound, const Word *among) {
  size_t mark = k->chunks_made;
  List set = {0};
  take_list(k, &set, k->points);
  REQUIRE(k, set.count <= bound, "the teaching set is larger than %zu", bound);
  for (size_t i = 0; i < set.count; i++)
    set.at[i] = 2 * set.at[i] + has(row_of(k, target), set.at[i]);
  REQUIRE(k, targets_fitting(k, &set, among) == 1, "target %zu is not alone in fitting its set",
          target);
  forget_since(k, mark);
}

/* Against the other `members`, or all other targets, the target needs at least `bound` examples. */
static void check_hard_to_teach(Checker *k, size_t target, size_t bound, const List *members) {
  size_t mark = k->chunks_made, count = members ? members->count : k->targets, rivals = 0;
  Word *rows = obtain(k, count, k->words * sizeof(Word));
  for (size_t i = 0; i < count; i++) {
    size_t r = members ? members->at[i] : i;
    if (r != target) memcpy(rows + rivals++ * k->words, row_of(k, r), k->words * sizeof(Word));
  }
  check_subsamples_fit(k, rows, rivals, examples_of_row(k, row_of(k, target)), bound - 1);
  forget_since(k, mark);
}

/* A symmetry of C maps teaching sets to teaching sets, so one target stands for its orbit. */
static uint32_t *take_target_orbits(Checker *k) {
  Symmetries *known = no_symmetries_yet(k, false);
  uint32_t *orbits = obtain(k, k->targets, sizeof *orbits);
  separate_all(orbits, k->targets);
  take_keyword(k, "symmetries");
  for (size_t left = take_number(k, MOST_ROWS); left; left--) {
    take_keyword(k, "s");
    take_symmetry(k, known);
    for (size_t r = 0; r < k->targets; r++) join_parts(orbits, r, image_of_row(k, known, r));
  }
  return orbits;
}

void check_td_lower(Checker *k, size_t bound) {
  check_hard_to_teach(k, take_number(k, k->targets), bound, NULL);
}

void check_td_upper(Checker *k, size_t bound) {
  uint32_t *orbits = take_target_orbits(k);
  for (size_t r = 0; r < k->targets; r++)
    if (part_of(orbits, r) == r) take_teaching_set(k, r, bound, NULL);
}

void check_td_min_lower(Checker *k, size_t bound) {
  uint32_t *orbits = take_target_orbits(k);
  for (size_t r = 0; r < k->targets; r++)
    if (part_of(orbits, r) == r) check_hard_to_teach(k, r, bound, NULL);
}

void check_td_min_upper(Checker *k, size_t bound) {
  take_teaching_set(k, take_number(k, k->targets), bound, NULL);
}

/* rtd is the largest td_min of a subclass. */
void check_rtd_lower(Checker *k, size_t bound) {
  List members = {0};
  take_list(k, &members, k->targets); /* A repeat changes nothing. */
  REQUIRE(k, members.count, "the subclass is empty");
  for (size_t i = 0; i < members.count; i++) check_hard_to_teach(k, members.at[i], bound, &members);
}

/* The targets leave one by one, each with a teaching set against those still there. In any
 * subclass, the member that leaves first has that set. */
void check_rtd_upper(Checker *k, size_t bound) {
  Word *left = obtain(k, words_of(k->targets), sizeof *left);
  for (size_t r = 0; r < k->targets; r++) put(left, r);
  for (size_t i = 0; i < k->targets; i++) {
    size_t target = take_number(k, k->targets);
    REQUIRE(k, has(left, target), "target %zu has left already", target);
    take_teaching_set(k, target, bound, left);
    drop(left, target);
  }
}
