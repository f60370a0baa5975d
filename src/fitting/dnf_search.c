/* Backtracking over which term covers which positive word. A term is kept as the hull of the words
 * given to it, the conjunction of all the literals that they share, since any term that covers them
 * covers that. The search branches on an uncovered word that the fewest terms can still take, and
 * tries each of those and one new term. Once a word has failed in a term, that term treats it as
 * negative, because every DNF in which it covers the word has been tried.
 *
 * Sets of positive words are bits by index, in blocks of 64. The counts of steps are estimates. */
#include "fitting/method.h"

typedef struct {
  size_t word;    /* the positive word that is branched on */
  size_t term;    /* the one that it is being tried in */
  bool opened;    /* that term is new */
  DnfTerm before; /* that term without the word */
  size_t bans;    /* how many there were before this branch */
} DnfBranch;

/* The term must not cover these letters. */
typedef struct {
  size_t term;
  Word letters;
} DnfBan;

typedef struct {
  Arena *arena;
  FittingTurn *turn;
  bool monotone;
  Words negatives, positives;
  size_t blocks;
  Rows by_literal; /* of the positive words */

  VECTOR(DnfTerm) terms;
  Word *uncovered;
  Rows can_take; /* by term: positive words, of which only the uncovered count */
  VECTOR(DnfBan) bans;

  VECTOR(DnfBranch) path;
  Rows saved_uncovered, saved_can_take; /* by branch, as they were; the latter of its term */
  bool backtracking;                    /* the term that the last branch tries has failed */
} DnfSearch;

static Status open_search(Arena *arena, FittingTask task, void **state) {
  Words by_label[2];
  words_split_by_label(task.words, by_label);
  size_t count = by_label[1].count;
  DnfSearch *search = NEW(arena, DnfSearch, 1);
  Word *uncovered = NEW(arena, Word, words_for(count));
  if (!search || !uncovered) return DIMSAT_NO_MEMORY;
  bits_fill(uncovered, count);
  *search = (DnfSearch){.arena = arena,
                        .monotone = task.family->monotone,
                        .negatives = by_label[0],
                        .positives = by_label[1],
                        .blocks = words_for(count),
                        .uncovered = uncovered,
                        .can_take = rows_empty(count),
                        .saved_uncovered = rows_empty(count),
                        .saved_can_take = rows_empty(count)};
  *state = search;
  return words_by_literal(arena, search->positives, &search->by_literal);
}

/* ---- Giving a word to a term */

/* Those `among` one block of positive words that are like `letters` on the variables. */
INLINE Word alike(const DnfSearch *search, size_t block, Word among, Word letters, Word variables) {
  for (; variables && among; variables &= variables - 1)
    among &= words_like(&search->by_literal, letters, word_first(variables))[block];
  return among;
}

/* Only its `broken` literals keep the term off some word that it must not cover. So it cannot take
 * a positive word that breaks them all. */
INLINE void keep_out(DnfSearch *search, Word *can_take, DnfTerm term, Word broken) {
  for (size_t block = 0; block < search->blocks; block++)
    can_take[block] &= ~alike(search, block, can_take[block], ~term.values, broken);
  search->turn->pace.work += search->blocks / 2 + 1;
}

/* A literal is essential if some negative word breaks it alone. Most negative words break an
 * essential literal, and so rule out nothing more than that literal does. */
INLINE void keep_out_negatives(DnfSearch *search, Word *can_take, DnfTerm term) {
  Words negatives = search->negatives;
  Word essential = 0;
  for (size_t i = 0; i < negatives.count; i++) {
    Word broken = term_broken(term, negatives.at[i].letters);
    ASSERT_HOT(broken);
    bool single = !(broken & (broken - 1));
    if (single) essential |= broken;
  }
  FOR_EACH_BIT (i, &essential, 1) keep_out(search, can_take, term, word_bit(i));
  for (size_t i = 0; i < negatives.count; i++) {
    Word broken = term_broken(term, negatives.at[i].letters);
    if (!(broken & essential)) keep_out(search, can_take, term, broken);
  }
  search->turn->pace.work += negatives.count / 8 + 4;
}

HOT static void give_word(DnfSearch *search, size_t t, Word letters) {
  DnfTerm term = term_widened(search->terms.at[t], letters);
  search->terms.at[t] = term;
  Word *can_take = rows_at(&search->can_take, t);
  for (size_t block = 0; block < search->blocks; block++) {
    Word covered = alike(search, block, search->uncovered[block], term.values, term.tested);
    search->uncovered[block] &= ~covered;
    can_take[block] &= search->uncovered[block];
  }
  keep_out_negatives(search, can_take, term);
  for (size_t i = 0; i < search->bans.count; i++) {
    DnfBan ban = search->bans.at[i];
    if (ban.term == t) keep_out(search, can_take, term, term_broken(term, ban.letters));
  }
}

/* ---- Choosing the word to branch on */

/* The literals that the terms which can take the word would lose by it. */
INLINE size_t literals_lost(const DnfSearch *search, size_t word) {
  Word letters = search->positives.at[word].letters;
  size_t lost = 0;
  for (size_t t = 0; t < search->terms.count; t++) {
    bool takes = bit_get(rows_at(&search->can_take, t), word);
    lost += takes * word_count(term_broken(search->terms.at[t], letters));
  }
  search->turn->pace.work += search->terms.count / 8;
  return lost;
}

/* The uncovered words of one block that the fewest terms can take, and how many those are. */
typedef struct {
  Word words;
  size_t takers;
} FewestTakers;

/* All 64 words are counted at once, in binary: counts[d] holds digit d of each word's count. */
INLINE FewestTakers fewest_takers(const DnfSearch *search, size_t block, size_t digits) {
  Word counts[WORD_BITS];
  bits_clear(counts, digits);
  for (size_t t = 0; t < search->terms.count; t++) {
    Word carry = rows_at(&search->can_take, t)[block];
    for (size_t d = 0; d < digits && carry; d++) {
      counts[d] ^= carry;
      carry &= ~counts[d];
    }
  }
  FewestTakers fewest = {.words = search->uncovered[block], .takers = 0};
  for (size_t d = digits; d-- > 0;) {
    Word with_zero = fewest.words & ~counts[d];
    fewest.takers = 2 * fewest.takers + !with_zero;
    if (with_zero) fewest.words = with_zero;
  }
  return fewest;
}

/* An uncovered word that the fewest terms can take, or NONE. Among equals, the one that widens the
 * terms most. */
HOT static size_t most_constrained(DnfSearch *search) {
  size_t digits = 0;
  while (search->terms.count >> digits) digits++;
  size_t best = NONE;
  size_t best_takers = NONE;
  size_t best_lost = 0;
  for (size_t block = 0; block < search->blocks && best_takers > 0; block++) {
    if (!search->uncovered[block]) continue;
    FewestTakers fewest = fewest_takers(search, block, digits);
    if (fewest.takers > best_takers) continue;
    for (Word rest = fewest.words; rest; rest &= rest - 1) {
      size_t word = block * WORD_BITS + word_first(rest);
      size_t lost = literals_lost(search, word);
      if (fewest.takers == best_takers && lost <= best_lost) continue;
      best = word;
      best_takers = fewest.takers;
      best_lost = lost;
    }
  }
  search->turn->pace.work += search->blocks * search->terms.count / 4;
  return best;
}

/* ---- The walk */

static Status try_term(DnfSearch *search, DnfBranch *branch) {
  size_t t = branch->term;
  Word letters = search->positives.at[branch->word].letters;
  branch->opened = t == search->terms.count;
  if (branch->opened) {
    DnfTerm alone = term_of(letters, search->positives.length, search->monotone);
    TRY(PUSH(search->arena, search->terms, alone));
    TRY(rows_push(search->arena, &search->can_take, search->uncovered));
  }
  branch->before = search->terms.at[t];
  TRY(rows_push(search->arena, &search->saved_uncovered, search->uncovered));
  TRY(rows_push(search->arena, &search->saved_can_take, rows_at(&search->can_take, t)));
  give_word(search, t, letters);
  return DIMSAT_OK;
}

static void pop_row(Rows *stack, Word *to) {
  stack->count--;
  bits_copy(to, rows_at(stack, stack->count), stack->words);
}

/* Undoes try_term, bans the word from that term, and moves on to the next. */
static Status take_back(DnfSearch *search, DnfBranch *branch) {
  size_t t = branch->term;
  pop_row(&search->saved_uncovered, search->uncovered);
  pop_row(&search->saved_can_take, rows_at(&search->can_take, t));
  search->terms.at[t] = branch->before;
  if (branch->opened) {
    search->terms.count--;
    search->can_take.count--;
  }
  branch->term++;
  DnfBan ban = {.term = t, .letters = search->positives.at[branch->word].letters};
  return PUSH(search->arena, search->bans, ban);
}

/* Skips the terms that cannot take the word. False if neither an old nor a new term is left. */
static bool find_term(const DnfSearch *search, DnfBranch *branch, size_t most_terms) {
  size_t terms = search->terms.count;
  while (branch->term < terms && !bit_get(rows_at(&search->can_take, branch->term), branch->word))
    branch->term++;
  return branch->term <= terms && branch->term < most_terms;
}

static Status hand_over(const DnfSearch *search, FittingTurn *turn) {
  Representation *dnf = turn->draft;
  representation_clear(dnf);
  for (size_t t = 0; t < search->terms.count; t++)
    TRY(PUSH(turn->arena, dnf->terms, search->terms.at[t]));
  dnf->size = search->terms.count;
  turn->found = true;
  return DIMSAT_OK;
}

static Status advance(void *state, FittingTurn *turn) {
  DnfSearch *search = state;
  search->turn = turn;
  while (!turn_over(turn)) {
    TRY(turn_spend(turn, 0));
    if (search->backtracking) {
      TRY(take_back(search, &search->path.at[search->path.count - 1]));
    } else {
      size_t word = most_constrained(search);
      if (word == NONE) return hand_over(search, turn);
      TRY(PUSH(search->arena, search->path, (DnfBranch){.word = word, .bans = search->bans.count}));
    }
    DnfBranch *branch = &search->path.at[search->path.count - 1];
    if (find_term(search, branch, turn->lower)) {
      TRY(try_term(search, branch));
      search->backtracking = false;
      continue;
    }
    search->bans.count = branch->bans;
    search->path.count--;
    search->backtracking = search->path.count > 0;
    if (search->path.count == 0) {
      assert(search->terms.count == 0);
      turn->lower++;
      break;
    }
  }
  return DIMSAT_OK;
}

const FittingMethod DNF_SEARCH = {.open = open_search, .advance = advance};
