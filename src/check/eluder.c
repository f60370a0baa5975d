/* The eluder dimension E(V) of a set V of targets: the longest sequence of examples in which each
 * point splits those of V that fit the examples before it. A lower bound is such a sequence. An
 * upper bound is a list of lemmas E(V) <= b, the last about all of C. Each follows from earlier
 * ones or from none, by one of the three rules below. */
#include "measures.h"

static size_t size_of(const Checker *checker, const Word *space) {
  return size_of_set(space, checker->target_words);
}

void check_eluder_lower(Checker *checker, size_t bound) {
  NumberList sequence = {0};
  take_list(checker, &sequence, 2 * checker->points);
  REQUIRE(checker, sequence.count == bound, "expected %zu examples", bound);
  Word *space = all_targets(checker);
  for (size_t i = 0; i < bound; i++) {
    size_t before = size_of(checker, space);
    keep_fitting(checker, space, sequence.items[i], space);
    size_t after = size_of(checker, space);
    REQUIRE(checker, 0 < after && after < before, "example %zu does not split the targets", i);
  }
}

/* Lemma i says that E(spaces + i * words) <= bounds.items[i]. */
typedef struct {
  Word *spaces;
  size_t capacity;
  NumberList bounds;
  Word *parts; /* room for a space for each point, and one more */
} EluderLemmas;

/* How many of the space lie outside that of a lemma. */
static size_t outside_lemma(const Checker *checker, const EluderLemmas *lemmas, size_t lemma,
                            const Word *space) {
  size_t words = checker->target_words;
  size_t outside = 0;
  for (size_t w = 0; w < words; w++) outside += ones(space[w] & ~lemmas->spaces[lemma * words + w]);
  return outside;
}

/* No two points of a sequence split V alike, and each rules out a target and leaves one. */
static bool follows_by_counting(const Checker *checker, EluderLemmas *lemmas, const Word *space,
                                size_t bound) {
  size_t words = checker->target_words;
  if (size_of(checker, space) <= bound + 1) return true;
  size_t first = 0;
  while (!has(space, first)) first++;
  size_t ways = 0;
  for (size_t x = 0; x < checker->points && ways <= bound; x++) {
    Word *part = lemmas->parts + ways * words; /* the side without the first target */
    keep_fitting(checker, space, example_of(x, !has(row_of(checker, first), x)), part);
    bool is_new = size_of(checker, part) > 0;
    for (size_t i = 0; i < ways && is_new; i++)
      is_new = memcmp(part, lemmas->parts + i * words, words * sizeof(Word)) != 0;
    ways += is_new;
  }
  return ways <= bound;
}

/* E grows with V, and by at most 1 for each further target. */
static bool follows_by_removal(const Checker *checker, const EluderLemmas *lemmas,
                               const NumberList *cited, const Word *space, size_t bound) {
  for (size_t i = 0; i < cited->count; i++) {
    size_t lemma = cited->items[i];
    if (lemmas->bounds.items[lemma] + outside_lemma(checker, lemmas, lemma, space) <= bound)
      return true;
  }
  return false;
}

/* Whatever the first example is, what is left has E < bound. The bound is above 0. */
static bool follows_by_cases(const Checker *checker, EluderLemmas *lemmas, const NumberList *cited,
                             const Word *space, size_t bound) {
  size_t size = size_of(checker, space);
  for (size_t example = 0; example < 2 * checker->points; example++) {
    keep_fitting(checker, space, example, lemmas->parts);
    size_t left = size_of(checker, lemmas->parts);
    if (left == size) continue;  /* the example splits nothing */
    if (left <= bound) continue; /* E(V) < |V| */
    if (!follows_by_removal(checker, lemmas, cited, lemmas->parts, bound - 1)) return false;
  }
  return true;
}

/* Reads a sample, and puts its version space after those of the lemmas. */
static const Word *take_space(Checker *checker, EluderLemmas *lemmas, const Word *targets) {
  size_t words = checker->target_words;
  lemmas->spaces = enlarge(checker, lemmas->spaces, &lemmas->capacity, lemmas->bounds.count + 1,
                           words * sizeof(Word));
  Word *space = lemmas->spaces + lemmas->bounds.count * words;
  memcpy(space, targets, words * sizeof(Word));
  size_t mark = checker->allocations_made;
  const Word *sample = take_sample(checker);
  for (size_t example = 0; example < 2 * checker->points; example++)
    if (has_example(checker, sample, example)) keep_fitting(checker, space, example, space);
  forget_since(checker, mark);
  return space;
}

void check_eluder_upper(Checker *checker, size_t bound) {
  const Word *targets = all_targets(checker);
  EluderLemmas lemmas = {
      .parts = obtain(checker, checker->points + 1, checker->target_words * sizeof(Word))};
  NumberList cited = {0};
  for (;;) {
    const Word *space = take_space(checker, &lemmas, targets);
    size_t stated = take_number(checker, NUMBER_LIMIT);
    take_list(checker, &cited, lemmas.bounds.count);
    bool follows = follows_by_removal(checker, &lemmas, &cited, space, stated) ||
                   follows_by_counting(checker, &lemmas, space, stated) ||
                   (stated > 0 && follows_by_cases(checker, &lemmas, &cited, space, stated));
    REQUIRE(checker, follows, "the lemma does not follow");
    append(checker, &lemmas.bounds, stated);
    if (stated <= bound && size_of(checker, space) == checker->targets) return;
  }
}
