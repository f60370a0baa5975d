/* Backtracking over which term covers which positive word. A term is kept as the hull of the words
 * given to it, the conjunction of all the literals that they share, since any term that covers them
 * covers that. The search branches on an uncovered word that the fewest terms can still take, and
 * tries each of those and one new term. Once a word has failed in a term, that term treats it as
 * negative, because every DNF in which it covers the word has been tried. */
#include "fitting/method.h"

typedef struct {
  size_t word, term; /* the term being tried */
  size_t bans;       /* how many there were before this branch */
  bool opened;       /* the term is new */
  Term before;
} Branch;

typedef struct {
  Word letters;
  size_t term;
} Ban;

typedef struct {
  Arena *arena;
  Turn *turn;
  bool monotone;
  Words negatives, positives;
  Rows literals; /* row 2i + b: the positive words whose letter i is b */
  VECTOR(Term) terms;
  Rows can_take; /* by term: positive words, of which only the uncovered count */
  Word *uncovered;
  Rows saved; /* two for each branch: `uncovered` and the term's `can_take`, as they were */
  VECTOR(Branch) path;
  VECTOR(Ban) bans;
  bool descend;
} Search;

static Status open_search(Arena *arena, Task task, void **out) {
  Search *search = *out = NEW(arena, Search, 1);
  Words parts[2];
  words_split(task.words, BY_LABEL, parts);
  size_t count = parts[1].count;
  Word *uncovered = NEW(arena, Word, words_for(count));
  if (!search || !uncovered) return DIMSAT_NO_MEMORY;
  *search = (Search){.arena = arena,
                     .monotone = task.scheme->monotone,
                     .negatives = parts[0],
                     .positives = parts[1],
                     .can_take = rows_empty(count),
                     .uncovered = uncovered,
                     .saved = rows_empty(count),
                     .descend = true};
  bits_fill(uncovered, count);
  return words_by_literal(arena, search->positives, &search->literals);
}

/* Those of one block of 64 positive words that are like `letters` on the variables. */
INLINE Word alike(const Search *search, size_t block, Word among, Word letters, Word variables) {
  for (; variables && among; variables &= variables - 1) {
    size_t i = word_first(variables);
    among &= rows_at(&search->literals, 2 * i + letter_at(letters, i))[block];
  }
  return among;
}

/* A term cannot take a word that breaks all the literals that a negative word breaks. */
INLINE void keep_out(Search *search, Word *can_take, Term term, Word broken) {
  for (size_t w = 0; w < search->can_take.words; w++)
    can_take[w] &= ~alike(search, w, can_take[w], ~term.values, broken);
  search->turn->steps += search->can_take.words / 2 + 1;
}

/* Most negative words break a literal that another breaks alone, and so rule out nothing more. */
HOT static void give(Search *search, size_t t, Word letters) {
  Term term = search->terms.at[t] = term_widened(search->terms.at[t], letters);
  Words negatives = search->negatives;
  Word *can_take = rows_at(&search->can_take, t), needed = 0;
  for (size_t w = 0; w < search->can_take.words; w++) {
    search->uncovered[w] &= ~alike(search, w, search->uncovered[w], term.values, term.tested);
    can_take[w] &= search->uncovered[w];
  }
  for (size_t i = 0; i < negatives.count; i++) {
    Word broken = term_broken(term, negatives.at[i].letters);
    if (!(broken & (broken - 1))) needed |= broken;
  }
  FOR_EACH_BIT (i, &needed, 1) keep_out(search, can_take, term, word_bit(i));
  for (size_t i = 0; i < negatives.count; i++) {
    Word broken = term_broken(term, negatives.at[i].letters);
    if (!(broken & needed)) keep_out(search, can_take, term, broken);
  }
  for (size_t i = 0; i < search->bans.count; i++)
    if (search->bans.at[i].term == t)
      keep_out(search, can_take, term, term_broken(term, search->bans.at[i].letters));
  search->turn->steps += negatives.count / 8 + 4;
}

/* The literals that the terms would lose by taking the word. */
INLINE size_t distance_from_terms(const Search *search, size_t word) {
  size_t distance = 0;
  for (size_t t = 0; t < search->terms.count; t++)
    distance += bit_get(rows_at(&search->can_take, t), word) *
                word_count(term_broken(search->terms.at[t], search->positives.at[word].letters));
  search->turn->steps += search->terms.count / 8;
  return distance;
}

/* Among equals, the word that widens the terms most. How many terms can take each word of a block
 * is counted in binary, a digit to a Word. */
HOT static size_t most_constrained(Search *search) {
  size_t best = NONE, fewest = NONE, farthest = 0, digits = 0;
  while (search->terms.count >> digits) digits++;
  for (size_t w = 0; w < search->can_take.words && fewest; w++) {
    Word counts[WORD_BITS], least = search->uncovered[w];
    if (!least) continue;
    bits_clear(counts, digits);
    for (size_t t = 0; t < search->terms.count; t++) {
      Word carry = rows_at(&search->can_take, t)[w];
      for (size_t d = 0; d < digits && carry; d++) {
        counts[d] ^= carry;
        carry &= ~counts[d];
      }
    }
    size_t count = 0;
    for (size_t d = digits; d--;) {
      count = 2 * count + !(least & ~counts[d]);
      if (least & ~counts[d]) least &= ~counts[d];
    }
    if (count > fewest) continue;
    if (count < fewest) farthest = 0;
    fewest = count;
    for (; least; least &= least - 1) {
      size_t word = w * WORD_BITS + word_first(least), distance = distance_from_terms(search, word);
      if (distance < farthest) continue;
      farthest = distance + 1;
      best = word;
    }
  }
  search->turn->steps += search->can_take.words * search->terms.count / 4;
  return best;
}

static Status try_term(Search *search, Branch *branch) {
  size_t t = branch->term;
  Word letters = search->positives.at[branch->word].letters;
  branch->opened = t == search->terms.count;
  if (branch->opened) {
    TRY(PUSH(search->arena, search->terms,
             term_of(letters, search->positives.length, search->monotone)));
    TRY(rows_push(search->arena, &search->can_take, search->uncovered));
  }
  branch->before = search->terms.at[t];
  TRY(rows_push(search->arena, &search->saved, search->uncovered));
  TRY(rows_push(search->arena, &search->saved, rows_at(&search->can_take, t)));
  give(search, t, letters);
  return DIMSAT_OK;
}

static Status take_back(Search *search, Branch *branch) {
  size_t t = branch->term++, words = search->saved.words;
  search->saved.count -= 2;
  bits_copy(search->uncovered, rows_at(&search->saved, search->saved.count), words);
  bits_copy(rows_at(&search->can_take, t), rows_at(&search->saved, search->saved.count + 1), words);
  search->terms.at[t] = branch->before;
  search->can_take.count = search->terms.count -= branch->opened;
  return PUSH(search->arena, search->bans, (Ban){search->positives.at[branch->word].letters, t});
}

static Status accept(const Search *search, Turn *turn) {
  Form *form = turn->form;
  form->size = search->terms.count;
  form->terms.count = 0;
  for (size_t t = 0; t < form->size; t++) TRY(PUSH(turn->arena, form->terms, search->terms.at[t]));
  turn->found = true;
  return DIMSAT_OK;
}

static Status advance(void *context, Turn *turn) {
  Search *search = context;
  search->turn = turn;
  while (!turn_over(turn)) {
    TRY(turn_poll(turn));
    if (search->descend) {
      size_t word = most_constrained(search);
      if (word == NONE) return accept(search, turn);
      TRY(PUSH(search->arena, search->path, (Branch){.word = word, .bans = search->bans.count}));
    }
    Branch *branch = &search->path.at[search->path.count - 1];
    if (!search->descend) TRY(take_back(search, branch));
    while (branch->term < search->terms.count &&
           !bit_get(rows_at(&search->can_take, branch->term), branch->word))
      branch->term++;
    search->descend = branch->term <= search->terms.count && branch->term < turn->lower;
    if (search->descend) {
      TRY(try_term(search, branch));
      continue;
    }
    search->bans.count = branch->bans;
    if (--search->path.count) continue;
    search->descend = true;
    turn->lower++;
    break;
  }
  return DIMSAT_OK;
}

const Method DNF_SEARCH = {open_search, advance};
