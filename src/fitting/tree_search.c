/* Smallest decision trees by dynamic programming over the sets of words that reach a node. Each set
 * has a lower bound on its leaves, and one step either attains that bound or raises it. To refute
 * a split, the side with the lower bound so far is worked on first, so both stay near half the
 * budget. A decision list is a tree in which every test has a leaf as one side. */
#include "fitting/method.h"

/* A set of words is the only one with its hull, the term of all the literals that they share. */
typedef struct {
  Word hull[2];
  size_t lower;    /* leaves */
  size_t variable; /* the root of a tree that attains `lower`, or NONE */
  bool label;      /* of some word */
} Part;

typedef struct {
  uint32_t lower;
  int32_t variable; /* or -1 */
} Entry;

typedef struct {
  Arena *arena;
  Words words;
  size_t leaves; /* the limit */
  bool list, monotone;
  RowSet hulls;
  VECTOR(Entry) entries; /* by hull */
  Turn *turn;
} Search;

/* The variables that are 1 in some word, and those that are 0 in some word. */
typedef struct {
  Word ones, zeros;
  size_t count;
} Spread;

static size_t pass_steps(Words words) { return words.count / 4 + 4; }
static bool attained(const Part *part) { return part->lower == 1 || part->variable != NONE; }

/* Sets with one or two leaves show in the spreads of their labels, and are never stored. */
INLINE Part part_of(const Search *search, const Spread by_label[2]) {
  Spread no = by_label[0], yes = by_label[1];
  Part part = {{no.ones | yes.ones, no.zeros | yes.zeros}, 1, NONE, yes.count > 0};
  if (!no.count || !yes.count) return part;
  Word separating = ~(no.ones & yes.ones) & ~(no.zeros & yes.zeros);
  part.lower = separating ? 2 : 3;
  if (separating) part.variable = word_first(separating);
  size_t index = separating ? NONE : rowset_find(&search->hulls, part.hull);
  if (index == NONE) return part;
  Entry entry = search->entries.at[index];
  part.lower = entry.lower;
  part.variable = entry.variable < 0 ? NONE : (size_t)entry.variable;
  return part;
}

/* The words in which the variable is 0, and those in which it is 1. With no bit in `variable`, the
 * first has them all. */
static void sides_of(Search *search, Words words, Word variable, Part sides[2]) {
  Spread spreads[2][2] = {0};
  for (size_t i = 0; i < words.count; i++) {
    Word letters = words.at[i].letters;
    Spread *spread = &spreads[(letters & variable) != 0][words.at[i].label];
    spread->ones |= letters;
    spread->zeros |= ~letters;
    spread->count++;
  }
  search->turn->steps += pass_steps(words);
  for (size_t side = 0; side < 2; side++) sides[side] = part_of(search, spreads[side]);
}

static Status remember(Search *search, const Part *part) {
  size_t index;
  TRY(RESERVE(search->arena, search->entries, search->hulls.rows.count + 1));
  TRY(rowset_add(search->arena, &search->hulls, part->hull, &index));
  search->entries.at[index] =
      (Entry){(uint32_t)part->lower, part->variable == NONE ? -1 : (int32_t)part->variable};
  return DIMSAT_OK;
}

static bool allowed(const Search *search, const Part sides[2]) {
  return !search->list || sides[1].lower == 1 || (sides[0].lower == 1 && !search->monotone);
}

/* Attains the lower bound of the words' part or raises it, unless the turn ends first. Each call
 * has one more variable constant than its caller, so they nest at most 64 deep. */
static Status tighten(Search *search, Words words, Part *part) {
  size_t least = search->leaves + 1;
  Word varying = part->hull[0] & part->hull[1];
  FOR_EACH_BIT (variable, &varying, 1) {
    Part sides[2];
    Words halves[2] = {0};
    TRY(turn_poll(search->turn));
    sides_of(search, words, word_bit(variable), sides);
    if (!allowed(search, sides)) continue;
    while (sides[0].lower + sides[1].lower <= part->lower) {
      if (attained(&sides[0]) && attained(&sides[1])) {
        part->variable = variable;
        return remember(search, part);
      }
      if (turn_over(search->turn)) return DIMSAT_OK;
      if (!halves[0].at) words_split(words, variable, halves);
      size_t side =
          attained(&sides[0]) || (!attained(&sides[1]) && sides[1].lower < sides[0].lower);
      TRY(tighten(search, halves[side], &sides[side]));
    }
    least = MIN(least, sides[0].lower + sides[1].lower);
  }
  part->lower = least;
  return remember(search, part);
}

/* In preorder and with a leaf first, as a list must be. */
static Status build(Search *search, Words words, Part part, Arena *arena, Form *form) {
  size_t at = form->nodes.count;
  TRY(PUSH(arena, form->nodes, (Node){.variable = part.variable, .label = part.label}));
  if (part.lower == 1) return DIMSAT_OK;
  Part sides[2];
  Words halves[2];
  sides_of(search, words, word_bit(part.variable), sides);
  words_split(words, part.variable, halves);
  for (size_t i = 0, side = sides[1].lower == 1; i < 2; i++, side = !side) {
    form->nodes.at[at].next[side] = form->nodes.count;
    TRY(build(search, halves[side], sides[side], arena, form));
  }
  return DIMSAT_OK;
}

/* A turn starts again from the root, and the table takes it back to where the last one ended. */
static Status advance(void *context, Turn *turn) {
  Search *search = context;
  Words words = search->words;
  Part all[2];
  search->turn = turn;
  turn->end += words.length * words.length * pass_steps(words);
  sides_of(search, words, 0, all);
  if (!attained(all)) TRY(tighten(search, words, all));
  size_t size = all->lower - search->list;
  turn->lower = MAX(turn->lower, MIN(size, turn->upper));
  if (!attained(all) || size >= turn->upper) return DIMSAT_OK;
  turn->form->size = size;
  turn->form->nodes.count = 0;
  TRY(build(search, words, *all, turn->arena, turn->form));
  turn->found = true;
  return DIMSAT_OK;
}

static Status open_search(Arena *arena, Task task, void **out) {
  Search *search = *out = NEW(arena, Search, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  bool list = task.scheme->kind == &LISTS;
  *search = (Search){.arena = arena,
                     .words = task.words,
                     .leaves = task.limit + list,
                     .list = list,
                     .monotone = task.scheme->monotone,
                     .hulls = rowset_empty(2 * WORD_BITS)};
  return DIMSAT_OK;
}

const Method TREE_SEARCH = {open_search, advance};
