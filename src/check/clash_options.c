/* More points never make a clash, so a target's options are the sets of as many points as it can be
 * given. The evidence here shows that no choice of an option for each avoids all clashes. */
#include "clash_options.h"

/* Of all the targets together. This limit of the format bounds the memory. */
enum { MOST_OPTIONS = 1 << 20 };

/* Dropping options only reorders a list, so raising its count again brings them back. */
typedef struct {
  Word *sets;
  size_t count, capacity;
} OptionList;

/* Adds their number to `listed`. */
static void list_options(Checker *checker, CheckedTeacher teacher, size_t c, OptionList *list,
                         size_t *listed) {
  size_t words = checker->words;
  NumberList points = {0}, chosen = {0}; /* `chosen` rises, and has places in `points` */
  for (size_t x = 0; x < checker->points; x++)
    if (may_give(checker, teacher, c, x)) append(checker, &points, x);
  while (chosen.count < teacher.size && chosen.count < points.count)
    append(checker, &chosen, chosen.count);
  for (;;) {
    ++*listed;
    REQUIRE(checker, *listed <= MOST_OPTIONS, "the targets have too many options");
    list->sets =
        enlarge(checker, list->sets, &list->capacity, list->count + 1, words * sizeof(Word));
    Word *set = memset(list->sets + list->count++ * words, 0, words * sizeof(Word));
    for (size_t i = 0; i < chosen.count; i++) put(set, points.items[chosen.items[i]]);

    size_t movable = chosen.count; /* the places after these are as high as they can be */
    while (movable && chosen.items[movable - 1] == points.count - chosen.count + movable - 1)
      movable--;
    if (!movable) return;
    chosen.items[movable - 1]++;
    for (size_t i = movable; i < chosen.count; i++) chosen.items[i] = chosen.items[i - 1] + 1;
  }
}

static OptionList *list_all_options(Checker *checker, CheckedTeacher teacher) {
  OptionList *options = obtain(checker, checker->targets, sizeof *options);
  size_t listed = 0;
  for (size_t c = 0; c < checker->targets; c++)
    list_options(checker, teacher, c, &options[c], &listed);
  return options;
}

/* ---- Weights on samples. A target pays for each sample that it fits and that labels all the
 * points of its option. Two that pay for the same sample clash. All sums stay below 2^63. */

static void charge_options(const Checker *checker, const OptionList *list, const Word *row,
                           const Word *sample, uint64_t weight, uint64_t *costs) {
  size_t words = checker->words;
  for (size_t w = 0; w < words; w++)
    if ((row[w] & sample[w]) | (~row[w] & sample[words + w])) return;
  for (size_t i = 0; i < list->count; i++) {
    Word unlabelled = 0;
    for (size_t w = 0; w < words; w++)
      unlabelled |= list->sets[i * words + w] & ~(sample[w] | sample[words + w]);
    if (!unlabelled) costs[i] += weight;
  }
}

void check_sample_weights(Checker *checker, CheckedTeacher teacher) {
  const OptionList *options = list_all_options(checker, teacher);
  uint64_t **costs = obtain(checker, checker->targets, sizeof *costs);
  for (size_t c = 0; c < checker->targets; c++)
    costs[c] = obtain(checker, options[c].count, sizeof **costs);
  uint64_t total = 0, paid = 0;
  for (size_t left = take_number(checker, NUMBER_LIMIT); left; left--) {
    size_t mark = checker->allocations_made;
    const Word *sample = take_sample(checker);
    uint64_t weight = take_number(checker, NUMBER_LIMIT);
    total += weight;
    for (size_t c = 0; c < checker->targets; c++)
      charge_options(checker, &options[c], row_of(checker, c), sample, weight, costs[c]);
    forget_since(checker, mark);
  }
  for (size_t c = 0; c < checker->targets && paid <= total; c++) {
    uint64_t cheapest = costs[c][0];
    for (size_t i = 1; i < options[c].count; i++)
      if (costs[c][i] < cheapest) cheapest = costs[c][i];
    paid += cheapest;
  }
  REQUIRE(checker, paid > total, "the cheapest options cost no more than the whole weight");
}

/* ---- Clash trees. A node keeps some options of each target, and ends when a target has none.
 *
 * A step names two targets c and d. Its child keeps those options of c that hold a point where the
 * two differ. In any other choice without a clash c's set has no such point, and so d's has one:
 * the node goes on with just those options of the two. */

typedef struct {
  OptionList *options;        /* by target */
  NumberList changed;         /* targets, in the order in which they lost options */
  NumberList old_counts;      /* beside those */
  NumberList firsts, seconds; /* the targets of the steps that lead to the current node */
  NumberList marks;           /* beside those: the length of `changed` before the step */
} ClashTree;

/* Keeps the options of c that tell it from d, or those that do not. Returns whether any is left. */
static bool keep_options(Checker *checker, ClashTree *tree, size_t c, size_t d, bool telling) {
  OptionList *list = &tree->options[c];
  size_t words = checker->words, kept = 0;
  for (size_t i = 0; i < list->count; i++) {
    Word *set = list->sets + i * words, *front = list->sets + kept * words;
    bool tells = false;
    for (size_t w = 0; w < words; w++)
      tells |= (set[w] & (row_of(checker, c)[w] ^ row_of(checker, d)[w])) != 0;
    if (tells != telling) continue;
    for (size_t w = 0; w < words; w++) {
      Word displaced = front[w];
      front[w] = set[w];
      set[w] = displaced;
    }
    kept++;
  }
  if (kept < list->count) {
    append(checker, &tree->changed, c);
    append(checker, &tree->old_counts, list->count);
  }
  list->count = kept;
  return kept > 0;
}

/* Each of these returns whether the node that it moves to has not ended. */

static bool enter_child(Checker *checker, ClashTree *tree) {
  size_t c = take_number(checker, checker->targets);
  size_t d = take_number(checker, checker->targets);
  REQUIRE(checker, c != d, "a pair needs two targets");
  append(checker, &tree->firsts, c);
  append(checker, &tree->seconds, d);
  append(checker, &tree->marks, tree->changed.count);
  return keep_options(checker, tree, c, d, true);
}

static bool return_to_parent(Checker *checker, ClashTree *tree) {
  size_t c = tree->firsts.items[--tree->firsts.count];
  size_t d = tree->seconds.items[--tree->seconds.count];
  size_t mark = tree->marks.items[--tree->marks.count];
  while (tree->changed.count > mark) {
    OptionList *list = &tree->options[tree->changed.items[--tree->changed.count]];
    list->count = tree->old_counts.items[--tree->old_counts.count];
  }
  return keep_options(checker, tree, c, d, false) && keep_options(checker, tree, d, c, true);
}

void check_clash_tree(Checker *checker, CheckedTeacher teacher) {
  ClashTree tree = {.options = list_all_options(checker, teacher)};
  bool is_open = true;
  while (is_open || tree.marks.count)
    is_open = is_open ? enter_child(checker, &tree) : return_to_parent(checker, &tree);
}
