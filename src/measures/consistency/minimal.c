/* Grows a sample until no hypothesis agrees with it, as Murakami and Uno list minimal hitting sets.
 * Every example must stay necessary: it needs a witness, a row that it alone refutes. Some example
 * must refute each agreeing hypothesis, so the refuters of one of them are the branches.
 *
 * A value never exceeds the breadth, so beating the best takes `needed` further examples. */
#include "measures/consistency/minimal.h"

#include "measures/consistency/blocked.h"

enum { SHORTLIST = 8, SLACK = 1, SLICE = 256 };

typedef struct {
  Seek seek;
  ColumnMajor hypotheses;
  size_t witnesses; /* the rows that may be one come first */
  Blocked *blocked; /* for SEEK_WIDE */
} Shared;

/* A level's rows: for each example its possible witnesses, then the rows that agree with the whole
 * sample, of which those before `others` may become witnesses. */
typedef struct {
  ColumnMajor rows;
  VECTOR(size_t) ends; /* of the examples' lists */
  size_t agreeing, others, end;
  ColumnMajor shortlist; /* agreeing rows with few refuters */
  uint8_t *shares;       /* by example: how many of a spread of the agreeing rows have it */
} Lists;

typedef struct {
  Walker *walker;
  const Shared *shared;
  VECTOR(Lists) slots;
  Word *seen;
  Watch *watch;
} Grower;

static Status start(Walker *walker) {
  const Shared *shared = walker->rules->shared;
  Grower *grower = walker->state = NEW(&walker->arena, Grower, 1);
  Word *seen = NEW(&walker->arena, Word, 2 * walker->words);
  if (!grower || !seen) return DIMSAT_NO_MEMORY;
  *grower = (Grower){.walker = walker, .shared = shared, .seen = seen};
  return shared->blocked ? watch_new(walker, shared->blocked, &grower->watch) : DIMSAT_OK;
}

static Status reach_slot(Grower *grower, size_t slot) {
  Walker *walker = grower->walker;
  while (grower->slots.count <= slot) {
    Lists lists = {.rows = {.words = walker->words}, .shortlist = {.words = walker->words}};
    lists.shares = NEW(&walker->arena, uint8_t, 2 * walker->words * WORD_BITS);
    if (!lists.shares) return DIMSAT_NO_MEMORY;
    TRY(PUSH(&walker->arena, grower->slots, lists));
  }
  return DIMSAT_OK;
}

INLINE size_t needed(const Walker *walker) {
  size_t goal = quest_best(walker->quest) + 1;
  return walker->quest->rules_off & RULE_COUNTING ? 0 : goal - MIN(goal, walker->depth);
}

/* A filter for rows that agree with at least `least` open examples. */
INLINE RowFilter agreeing_with(Grower *grower, Open open, Example required, size_t least,
                               size_t words) {
  for (size_t w = 0; w < 2 * words; w++) grower->seen[w] = 0;
  return (RowFilter){words, required, {open.with[0], open.with[1]},
                     least, NONE,     {grower->seen, grower->seen + words},
                     0};
}

/* Keeps the examples that a filter saw, or with `opposite` their opposites. Returns whether enough
 * points stay open. */
INLINE bool keep_seen(Grower *grower, Open open, bool opposite, size_t words) {
  for (size_t label = 0; label < 2 && !(grower->walker->quest->rules_off & RULE_SUPPORT); label++)
    for (size_t w = 0; w < words; w++)
      open.with[label][w] &= grower->seen[(label ^ opposite) * words + w];
  return open_points(open, words) >= needed(grower->walker);
}

/* An example's witness agrees with all the examples to come. So it agrees with `needed` open ones,
 * and an open example that no remaining witness has is closed. After that a list of one can never
 * fail, and is dropped. */
INLINE bool sieve_witnesses(Grower *grower, Open open, Example required, const ColumnMajor *from,
                            size_t begin, size_t end, Lists *to, size_t words) {
  Walker *walker = grower->walker;
  RowFilter filter = agreeing_with(grower, open, required, needed(walker), words);
  size_t kept = walker_filter(walker, &filter, from, begin, end, &to->rows);
  if (kept == 1 && !(walker->quest->rules_off & RULE_SUPPORT))
    to->rows.count--;
  else
    to->ends.at[to->ends.count++] = to->rows.count;
  return kept && keep_seen(grower, open, false, words);
}

/* Each example to come has a witness of its own among the agreeing rows, which has the opposite
 * label there and agrees with the other examples to come. So if two are to come, those rows have
 * both labels on each of their points. */
INLINE bool check_newcomers(Grower *grower, Open open, const Lists *lists, size_t words) {
  size_t more = MAX(needed(grower->walker), 1);
  RowFilter filter = agreeing_with(grower, open, NO_EXAMPLE, more - 1, words);
  return walker_filter(grower->walker, &filter, &lists->rows, lists->agreeing, lists->others,
                       NULL) >= more &&
         keep_seen(grower, open, true, words) &&
         (more == 1 || keep_seen(grower, open, false, words));
}

INLINE bool narrow_lists_of(Grower *grower, Open open, Example example, const Lists *from,
                            Lists *to, size_t words) {
  to->ends.count = 0;
  for (size_t i = 0, begin = 0; i < from->ends.count; begin = from->ends.at[i++])
    if (!sieve_witnesses(grower, open, example, &from->rows, begin, from->ends.at[i], to, words))
      return false;
  if (!sieve_witnesses(grower, open, example ^ 1, &from->rows, from->agreeing, from->others, to,
                       words))
    return false;
  RowFilter filter = {words, example, {open.with[0], open.with[1]}, 0, NONE, {0}, 0};
  to->agreeing = to->rows.count;
  walker_filter(grower->walker, &filter, &from->rows, from->agreeing, from->others, &to->rows);
  to->others = to->rows.count;
  if (from->others < from->end)
    walker_filter(grower->walker, &filter, &from->rows, from->others, from->end, &to->rows);
  to->end = to->rows.count;
  return to->agreeing == to->end || check_newcomers(grower, open, to, words);
}

HOT static bool narrow_lists(Grower *grower, Open open, Example example, const Lists *from,
                             Lists *to) {
  return BY_WIDTH(grower->walker->words, narrow_lists_of, grower, open, example, from, to);
}

static Status build_lists(Grower *grower, const Level *level, bool *alive) {
  Walker *walker = grower->walker;
  TRY(reach_slot(grower, level->slot + 1));
  if (!walker->depth) {
    Lists *root = grower->slots.at;
    root->rows = grower->shared->hypotheses;
    root->others = grower->shared->witnesses;
    root->end = root->rows.count;
    *alive = check_newcomers(grower, level->open, root, walker->words);
    return DIMSAT_OK;
  }
  Lists *from = &grower->slots.at[level[-1].slot], *to = from + 1;
  if (level->slot != level[-1].slot) to = &grower->slots.at[level->slot];
  to->rows.count = 0;
  TRY(column_major_reserve(&walker->arena, &to->rows, from->end));
  TRY(RESERVE(&walker->arena, to->ends, from->ends.count + 1));
  *alive = narrow_lists(grower, level->open, level[-1].branch, from, to);
  if (level->slot == level[-1].slot) {
    Lists spent = *from;
    *from = *to;
    *to = spent;
  }
  return DIMSAT_OK;
}

HOT static void count_shares(const Walker *walker, Open open, Lists *lists) {
  size_t stride = (lists->end - lists->agreeing + WORD_BITS - 1) / WORD_BITS;
  for (size_t w = 0; w < walker->words; w++) {
    Word band[WORD_BITS], columns[WORD_BITS];
    size_t height = 0;
    for (size_t i = lists->agreeing; i < lists->end; i += stride)
      band[height++] = *column_major_at(&lists->rows, i, w);
    band_to_columns(band, height, 1, columns);
    for (Word rest = open.with[0][w] | open.with[1][w]; rest; rest &= rest - 1) {
      size_t ones = word_count(columns[word_first(rest)]);
      uint8_t *shares = lists->shares + example_of(w * WORD_BITS + word_first(rest), false);
      shares[0] = (uint8_t)(height - ones + 1);
      shares[1] = (uint8_t)(ones + 1);
    }
  }
}

static Status make_shortlist(Walker *walker, Open open, Lists *lists) {
  ColumnMajor *out = &lists->shortlist;
  out->count = 0;
  TRY(column_major_reserve(&walker->arena, out, SHORTLIST + 2 * SLICE));
  RowFilter refuters = {walker->words, NO_EXAMPLE, {open.with[1], open.with[0]}, 0, NONE,
                        {0},           NONE};
  walker_filter(walker, &refuters, &lists->rows, lists->agreeing, lists->end, NULL);
  size_t fewest = refuters.fewest;
  refuters.fewest = 0;
  for (size_t slack = 0; fewest && slack <= (fewest > 1) * SLACK; slack++) {
    refuters.least = refuters.most = fewest + slack;
    for (size_t i = lists->agreeing; i < lists->end && out->count < SHORTLIST; i += SLICE)
      walker_filter(walker, &refuters, &lists->rows, i, MIN(i + SLICE, lists->end), out);
  }
  out->count = MIN(out->count, fewest > 1 ? SHORTLIST : 1);
  if (fewest > 1) count_shares(walker, open, lists);
  return DIMSAT_OK;
}

/* The row whose branches keep the fewest rows in all, and of its refuters the one that keeps the
 * fewest: the large branches come late, when much is closed. */
INLINE void choose_branch_of(Walker *walker, Level *level, const Lists *lists, size_t words) {
  size_t cheapest = NONE;
  for (size_t i = 0; i < lists->shortlist.count; i++) {
    size_t cost = 0, count = 0, lightest = NONE;
    for (size_t w = 0; w < words; w++) {
      Word row = *column_major_at(&lists->shortlist, i, w);
      Word rest = (row & level->open.with[0][w]) | (~row & level->open.with[1][w]);
      for (count += word_count(rest); rest; rest &= rest - 1) {
        Example e = example_of(w * WORD_BITS + word_first(rest), !(row >> word_first(rest) & 1));
        cost += lists->shares[e];
        lightest = MIN(lightest, (size_t)lists->shares[e] << 32 | e);
      }
    }
    if (cost >= cheapest) continue;
    cheapest = cost;
    level->branch = (Example)lightest;
    level->last = count == 1;
  }
  walker->work += 8 * lists->shortlist.count;
}

HOT static void choose_branch(Walker *walker, Level *level, const Lists *lists) {
  BY_WIDTH(walker->words, choose_branch_of, walker, level, lists);
}

static Status finish_sample(Grower *grower) {
  Walker *walker = grower->walker;
  if (walker->depth <= quest_best(walker->quest)) return DIMSAT_OK;
  return grower->watch ? watch_refute(grower->watch)
                       : quest_offer(walker->quest, walker->sample, walker->sample);
}

static Status step(Walker *walker, Level *level) {
  Grower *grower = walker->state;
  bool alive = open_points(level->open, walker->words) >= needed(walker);
  if (alive && grower->watch) TRY(watch_close(grower->watch, level, level->fresh, &alive));
  if (alive && level->fresh) TRY(build_lists(grower, level, &alive));
  if (!alive) return DIMSAT_OK;
  Lists *lists = &grower->slots.at[level->slot];
  if (level->fresh) {
    if (lists->agreeing == lists->end) return finish_sample(grower);
    if (grower->shared->seek == SEEK_EXACT_SPHERE && walker->depth == walker->quest->ceiling)
      return DIMSAT_OK;

    TRY(make_shortlist(walker, level->open, lists));
  }
  choose_branch(walker, level, lists);
  return DIMSAT_OK;
}

Status minimal_rules(Arena *arena, const Class *cls, Seek seek, Rules *out) {
  Shared *shared = NEW(arena, Shared, 1);
  if (!shared) return DIMSAT_NO_MEMORY;
  *out = (Rules){start, step, shared};
  shared->seek = seek;
  shared->witnesses = seek == SEEK_WIDE ? cls->hypotheses.count : cls->targets.count;
  if (seek == SEEK_WIDE) TRY(blocked_new(arena, cls, &shared->blocked));
  return column_major_from_rows(arena, &cls->hypotheses, &shared->hypotheses);
}
