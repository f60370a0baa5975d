/* The symmetries are those that change no concept's size, and so hold for every bound. Those of the
 * listed targets may be more, and need not keep H. */
#include "fitting/oracle.h"

#include "base/random.h"
#include "fitting/fitting.h"
#include "fitting/task.h"

typedef struct {
  HypothesisOracle oracle; /* first, so that the one's address is the other's */
  const FittingFamily *family;
  size_t length, M;
} FittingOracle;

static Status fit_words(Arena *scratch, const FittingOracle *fitting, Sample sample, Word *row,
                        bool *fits) {
  const FittingFamily *family = fitting->family;
  Words words;
  const Representation *found;
  TRY(words_of_sample(scratch, sample, fitting->length, &words));
  TRY(fitting_within(scratch, family, words, fitting->M, &found));
  *fits = found != NULL;
  for (size_t x = 0; found && x < word_bit(fitting->length); x++) {
    bool label = fitter_of(family)->label(found, word_at_point(x, fitting->length));
    bit_put(row, x, label != family->negated);
  }
  return DIMSAT_OK;
}

static Status fit(const HypothesisOracle *oracle, Run *run, Sample sample, Word *row, bool *fits) {
  Arena scratch = arena_open(run);
  Status status = fit_words(&scratch, (const FittingOracle *)oracle, sample, row, fits);
  arena_close(&scratch);
  return status;
}

/* ---- Symmetries. A point's number is its word in binary. */

typedef struct {
  size_t exchanged; /* 0, or two bits that change places */
  size_t negated;   /* the bits that are then flipped */
  bool flips_labels;
} WordMap;

static Status add_map(Arena *arena, WordMap map, Example *spare, Group *group) {
  for (Example example = 0; example < group->degree; example++) {
    size_t point = example_point(example);
    if (word_count(point & map.exchanged) == 1) point ^= map.exchanged;
    spare[example] = example_of(point ^ map.negated, example_label(example) != map.flips_labels);
  }
  return group_add(arena, group, spare);
}

static Status find_symmetry(Arena *arena, const FittingFamily *family, size_t length, Group *out) {
  size_t points = word_bit(length);
  *out = group_trivial(points);
  Example *spare = NEW(arena, Example, out->degree);
  if (!spare) return DIMSAT_NO_MEMORY;
  /* A list, a tree or a DFA gives its labels at its ends, where they can be flipped. */
  if (family->kind != REPRESENTATION_DNF && family->kind != REPRESENTATION_NFA)
    TRY(add_map(arena, (WordMap){.flips_labels = true}, spare, out));
  /* An automaton reads all positions alike, so its two letters can only change places in all. */
  if (family->kind == REPRESENTATION_DFA || family->kind == REPRESENTATION_NFA)
    return add_map(arena, (WordMap){.negated = points - 1}, spare, out);
  if (!family->monotone) TRY(add_map(arena, (WordMap){.negated = 1}, spare, out));
  for (size_t i = 1; i < length; i++)
    TRY(add_map(arena, (WordMap){.exchanged = word_bit(i - 1) | word_bit(i)}, spare, out));
  return DIMSAT_OK;
}

/* Parity has the greatest size that a DNF, a CNF or a tree can have, and beyond one variable it is
 * neither monotone nor a list. For automata nearly all labellings come close to the greatest. */
static Status make_suspects(Arena *arena, size_t length, Rows *out) {
  enum { PARITY_ROW, RANDOM_ROW, SUSPECT_ROWS };
  TRY(rows_new(arena, word_bit(length), SUSPECT_ROWS, out));
  Random random = {0};
  for (size_t x = 0; x < out->width; x++) {
    bit_put(rows_at(out, PARITY_ROW), x, word_count(x) % 2 == 0);
    bit_put(rows_at(out, RANDOM_ROW), x, random_word(&random) & 1);
  }
  return DIMSAT_OK;
}

Status fitting_oracle_new(Arena *arena, const FittingFamily *family, size_t length, size_t M,
                          const HypothesisOracle **out) {
  FittingOracle *fitting = NEW(arena, FittingOracle, 1);
  if (!fitting) return DIMSAT_NO_MEMORY;
  *fitting = (FittingOracle){.oracle = {.fit = fit}, .family = family, .length = length, .M = M};
  TRY(find_symmetry(arena, family, length, &fitting->oracle.symmetry));
  TRY(make_suspects(arena, length, &fitting->oracle.suspects));
  *out = &fitting->oracle;
  return DIMSAT_OK;
}
