/* An example completes a certificate if enough of the sample's points can be *dropped* while every
 * target with that example still disagrees on a point that is *kept*. That is a hitting-set problem
 * for each example, and they are solved together: one walk drops or keeps each point, and carries
 * along the examples that are still *wanted*, as a bit set.
 *
 * A target whose disagreements are all dropped rules its examples out. One with a single undecided
 * disagreement *pins* that point for its examples, and too many pinned points rule one out too. */
#include "measures/consistency/completing.h"

#include "base/tuning/consistency.h"
#include "class/class.h"

/* A count for each example, in binary: plane b has bit b of every count. */
enum { COUNT_PLANES = 17 };
_Static_assert(MAX_POINTS < 1 << COUNT_PLANES, "a count of points must fit");

/* The walk after some drops. */
typedef struct {
  Word *undecided, *kept;
  Open wanted;
  RowSpan live; /* of `targets`: those that may yet rule a wanted example out */
  size_t drops_left;
} DropLevel;

struct Completer {
  Arena *arena;
  Pace *pace;
  const ColumnMajor *targets;
  size_t words;
  Sample sample;
  Open open;
  Open opposite; /* the sample's examples, flipped */

  ColumnMajor near;
  VECTOR(uint32_t) live; /* rows of `near`, level after level */
  VECTOR(DropLevel) levels;
  /* By point, the words of an Open. */
  Word *pins;      /* the examples for which it is pinned */
  Word *pair_pins; /* those for which it is once a given other point is dropped; else empty */
  /* The live targets with two undecided disagreements, as a linked list for each first point. */
  size_t *first_pair, *next_pair;
};

Status completer_new(Arena *arena, Pace *pace, const ColumnMajor *targets, Completer **out) {
  size_t words = targets->words;
  Completer *completer = NEW(arena, Completer, 1);
  if (!completer) return DIMSAT_NO_MEMORY;
  *completer = (Completer){
      .arena = arena, .pace = pace, .targets = targets, .words = words, .near = {.words = words}};
  *out = completer;
  completer->pins = NEW(arena, Word, words * WORD_BITS * 2 * words);
  completer->pair_pins = NEW(arena, Word, words * WORD_BITS * 2 * words);
  completer->first_pair = NEW(arena, size_t, words * WORD_BITS);
  completer->next_pair = NEW(arena, size_t, targets->count);
  if (!completer->pins || !completer->pair_pins) return DIMSAT_NO_MEMORY;
  if (!completer->first_pair || !completer->next_pair) return DIMSAT_NO_MEMORY;
  TRY(column_major_reserve(arena, &completer->near, targets->count));
  return open_new(arena, words, &completer->opposite);
}

static Status reach_level(Completer *completer, size_t depth) {
  if (depth < completer->levels.count) return DIMSAT_OK;
  DropLevel level = {.undecided = NEW(completer->arena, Word, completer->words),
                     .kept = NEW(completer->arena, Word, completer->words)};
  if (!level.undecided || !level.kept) return DIMSAT_NO_MEMORY;
  TRY(open_new(completer->arena, completer->words, &level.wanted));
  return PUSH(completer->arena, completer->levels, level);
}

INLINE Open examples_at(Word *table, size_t point, size_t words) {
  Word *examples = table + 2 * words * point;
  return (Open){{examples, examples + words}};
}
INLINE Open pins_at(const Completer *completer, size_t point, size_t words) {
  return examples_at(completer->pins, point, words);
}

INLINE void add_examples_of(Open examples, const ColumnMajor *rows, size_t row, size_t words) {
  for (size_t w = 0; w < words; w++) {
    examples.with[0][w] |= ~*column_major_at(rows, row, w);
    examples.with[1][w] |= *column_major_at(rows, row, w);
  }
}

/* Weeds out the live targets, and sets the pins. Returns a point on which one of those that
 * disagree least does so, or NONE if none is live. */
INLINE size_t scan_targets(Completer *completer, DropLevel *level, size_t words) {
  const ColumnMajor *near = &completer->near;
  FOR_EACH_BIT (x, level->undecided, words) {
    bits_clear(pins_at(completer, x, words).with[0], 2 * words);
    completer->first_pair[x] = NONE;
  }
  uint32_t *live = completer->live.at;
  size_t end = level->live.begin;
  size_t fewest = NONE, best_point = NONE;
  for (size_t i = level->live.begin; i < level->live.end; i++) {
    size_t row = live[i];
    size_t disagreements = 0, point = NONE;
    Word refuted = 0, matters = 0;
    for (size_t w = 0; w < words; w++) {
      Word labels = *column_major_at(near, row, w);
      Word differing = labels ^ completer->sample.labels[w];
      Word undecided = differing & level->undecided[w];
      refuted |= differing & level->kept[w];
      matters |= (labels & level->wanted.with[1][w]) | (~labels & level->wanted.with[0][w]);
      disagreements += word_count(undecided);
      if (undecided && point == NONE) point = w * WORD_BITS + word_first(undecided);
    }
    if (refuted || !matters || disagreements > level->drops_left) continue;
    ASSERT_HOT(disagreements > 0);
    live[end++] = (uint32_t)row;
    if (disagreements == 1) add_examples_of(pins_at(completer, point, words), near, row, words);
    if (disagreements == 2) {
      completer->next_pair[row] = completer->first_pair[point];
      completer->first_pair[point] = row;
    }
    if (disagreements >= fewest) continue;
    fewest = disagreements;
    best_point = point;
  }
  completer->pace->work +=
      WORK_PER_FILTER + WORK_PER_SCANNED_WORD * span_length(level->live) * words;
  level->live.end = end;
  return best_point;
}

/* Of one word of the examples with a label, those with more than `most` pinned points. The counts
 * start so high that these carry out of the last plane. */
INLINE Word pinned_too_often(const Completer *completer, const DropLevel *level, size_t most,
                             size_t label, size_t w, size_t words) {
  Word counts[COUNT_PLANES];
  size_t planes = 0;
  for (; most >> planes; planes++) counts[planes] = (Word)((most >> planes) & 1) - 1;
  Word too_often = 0;
  FOR_EACH_BIT (x, level->undecided, words) {
    Word carry = pins_at(completer, x, words).with[label][w];
    for (size_t plane = 0; plane < planes; plane++) {
      counts[plane] ^= carry;
      carry &= ~counts[plane];
    }
    too_often |= carry;
  }
  return too_often;
}

INLINE size_t count_examples(Open a, Open b, size_t words) {
  return bits_count_common(a.with[0], b.with[0], words) +
         bits_count_common(a.with[1], b.with[1], words);
}

INLINE void keep_point(DropLevel *level, size_t point) {
  bit_clear(level->undecided, point);
  bit_set(level->kept, point);
}

/* Keeps the points that are pinned for every wanted example. Returns the other point that is
 * pinned for most, or NONE. */
INLINE size_t keep_pinned(const Completer *completer, DropLevel *level, size_t words) {
  size_t wanted = count_examples(level->wanted, level->wanted, words);
  size_t most = 0, most_pinned = NONE;
  FOR_EACH_BIT (x, level->undecided, words) {
    size_t pinned = count_examples(level->wanted, pins_at(completer, x, words), words);
    if (pinned == wanted) {
      keep_point(level, x);
    } else if (pinned > most) {
      most = pinned;
      most_pinned = x;
    }
  }
  return most_pinned;
}

INLINE size_t second_disagreement(const Completer *completer, const DropLevel *level, size_t row,
                                  size_t words) {
  for (size_t w = words - 1;; w--) {
    Word differing = *column_major_at(&completer->near, row, w) ^ completer->sample.labels[w];
    if (differing & level->undecided[w])
      return w * WORD_BITS + WORD_BITS - 1 -
             (size_t)__builtin_clzll(differing & level->undecided[w]);
  }
}

/* Most of the walk would be spent on its last two drops, so every pair is tried at once. */
INLINE void drop_each_pair(Completer *completer, const DropLevel *level, size_t words) {
  FOR_EACH_BIT (x, level->undecided, words) {
    for (size_t row = completer->first_pair[x]; row != NONE; row = completer->next_pair[row]) {
      size_t y = second_disagreement(completer, level, row, words);
      add_examples_of(examples_at(completer->pair_pins, y, words), &completer->near, row, words);
    }
    for (size_t y = bits_next(level->undecided, words, x + 1); y != NONE;
         y = bits_next(level->undecided, words, y + 1)) {
      Open pair = examples_at(completer->pair_pins, y, words);
      for (size_t label = 0; label < 2; label++)
        for (size_t w = 0; w < words; w++) {
          Word single = pins_at(completer, x, words).with[label][w] |
                        pins_at(completer, y, words).with[label][w];
          completer->open.with[label][w] &=
              single | pair.with[label][w] | ~level->wanted.with[label][w];
          pair.with[label][w] = 0;
        }
      completer->pace->work += 2 * words;
    }
  }
}

/* Returns the point to drop next, or NONE if the level is done. */
INLINE size_t choose_with_width(Completer *completer, DropLevel *level, size_t words) {
  for (;;) {
    size_t undecided = bits_count(level->undecided, words);
    if (undecided < level->drops_left) return NONE;
    open_keep_only(level->wanted, completer->open, words);
    size_t point = scan_targets(completer, level, words);
    size_t may_keep = undecided - level->drops_left;
    for (size_t label = 0; label < 2; label++)
      for (size_t w = 0; w < words; w++)
        level->wanted.with[label][w] &=
            ~pinned_too_often(completer, level, may_keep, label, w, words);
    if (!open_points(level->wanted, words)) return NONE;
    if (point == NONE) break;
    if (level->drops_left == 2) {
      drop_each_pair(completer, level, words);
      return NONE;
    }
    size_t most_pinned = keep_pinned(completer, level, words);
    if (most_pinned != NONE) return most_pinned;
    if (bits_count(level->undecided, words) == undecided) return point;
  }
  for (size_t label = 0; label < 2; label++)
    for (size_t w = 0; w < words; w++)
      completer->open.with[label][w] &= ~level->wanted.with[label][w];
  return NONE;
}

HOT static size_t choose_drop(Completer *completer, DropLevel *level) {
  return BY_WIDTH(completer->words, choose_with_width, completer, level);
}

/* Makes the next level, on which the point is dropped, and keeps it on this one. */
static Status drop_point(Completer *completer, size_t depth, size_t point) {
  size_t words = completer->words;
  TRY(reach_level(completer, depth + 1));
  DropLevel *level = &completer->levels.at[depth];
  DropLevel *next = level + 1;
  size_t live = span_length(level->live);
  TRY(RESERVE(completer->arena, completer->live, level->live.end + live));
  next->live = (RowSpan){level->live.end, level->live.end + live};
  memcpy(completer->live.at + next->live.begin, completer->live.at + level->live.begin,
         live * sizeof *completer->live.at);
  next->drops_left = level->drops_left - 1;
  Open pins = pins_at(completer, point, words);
  for (size_t w = 0; w < words; w++) {
    next->kept[w] = level->kept[w];
    next->wanted.with[0][w] = level->wanted.with[0][w] & ~pins.with[0][w];
    next->wanted.with[1][w] = level->wanted.with[1][w] & ~pins.with[1][w];
  }
  keep_point(level, point);
  bits_copy(next->undecided, level->undecided, words);
  return DIMSAT_OK;
}

/* The live targets are at first those with no more disagreements than can be dropped. */
static Status start_walk(Completer *completer, Example newest, size_t drops) {
  size_t words = completer->words;
  Sample sample = completer->sample;
  TRY(reach_level(completer, 0));
  DropLevel *root = &completer->levels.at[0];
  for (size_t w = 0; w < words; w++) {
    completer->opposite.with[0][w] = sample.labels[w];
    completer->opposite.with[1][w] = sample.support[w] & ~sample.labels[w];
    root->undecided[w] = sample.support[w];
    root->kept[w] = 0;
  }
  if (newest != NO_EXAMPLE) keep_point(root, example_point(newest));
  open_copy(root->wanted, completer->open, words);
  RowFilter filter = {.words = words,
                      .required = newest,
                      .counted = {completer->opposite.with[0], completer->opposite.with[1]},
                      .most = drops};
  completer->near.count = 0;
  RowSpan all = {0, completer->targets->count};
  size_t count = filter_span(completer->pace, &filter, completer->targets, all, &completer->near);
  TRY(RESERVE(completer->arena, completer->live, count + 1));
  for (size_t i = 0; i < count; i++) completer->live.at[i] = (uint32_t)i;
  root->live = (RowSpan){0, count};
  root->drops_left = drops;
  return DIMSAT_OK;
}

Status close_completing(Completer *completer, Sample sample, Example newest, size_t breadth,
                        Open open) {
  assert(sample_breadth(sample, completer->words) > breadth);
  if (breadth == 0) return DIMSAT_OK;
  completer->sample = sample;
  completer->open = open;
  TRY(start_walk(completer, newest, sample_breadth(sample, completer->words) + 1 - breadth));
  for (size_t levels = 1; levels > 0;) {
    TRY(pace_spend(completer->pace, completer->arena->run, 0));
    size_t point = choose_drop(completer, &completer->levels.at[levels - 1]);
    if (point == NONE) {
      levels--;
    } else {
      TRY(drop_point(completer, levels - 1, point));
      levels++;
    }
  }
  return DIMSAT_OK;
}
