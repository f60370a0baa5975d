/* Tuning of the query game and of afp. None of these changes a value or how shards split. */
#ifndef DIMSAT_BASE_TUNING_QUERIES_H
#define DIMSAT_BASE_TUNING_QUERIES_H

/* ---- The search */

enum {
  /* A smaller version space is solved sooner than its stabiliser is found. */
  GAME_FEWEST_TARGETS_FOR_SYMMETRY = 24,
  /* The table of solved positions is emptied when its entries fill this fraction of the memory
   * limit. That leaves room for its index, for growing, and for the class. */
  GAME_TABLE_MEMORY_DIVISOR = 8,
  /* The table has this many locks for each thread but the first, so that two seldom meet. */
  GAME_TABLE_PARTS_PER_THREAD = 16,
  /* Up to this budget, playing a position is quicker than looking it up, and quicker than inferring
   * its outcome from another answer's... */
  GAME_SHORT_BUDGET = 2,
  /* ...unless the turn has more answers than this, so that one inference settles many. */
  GAME_MANY_ANSWERS = 128,
  /* What a turn costs besides its answers, in passes over its version space. Only paces polling. */
  GAME_PASSES_PER_TURN = 8,
  /* Splits are sorted by counting while that takes at most this many keys for each. Beyond that the
   * empty keys cost more than comparisons do. */
  GAME_SORT_KEYS_PER_SPLIT = 8,
  /* Marks of turns that threads are playing: far more than all their stacks hold. */
  GAME_BUSY_SLOTS = 1 << 12,
  /* In a long game, each so many word operations count as a further position. */
  GAME_WORK_PER_POSITION = 1024,
  /* Up to this many mistakes, a self-directed game is played sooner than looked up. */
  PREDICTIONS_SHORT_BUDGET = 1,
};

/* ---- Shortcuts */

enum {
  /* One that saves nothing gets this fraction of the work at each budget, to notice a change. */
  SHORTCUT_SHARE_DIVISOR = 64,
  /* All of them together may waste this fraction. */
  SHORTCUTS_WHOLE_SHARE_DIVISOR = 2,
  /* Endgames that give up get this fraction. Most budgets have both those and quick ones. */
  ENDGAME_SHARE_DIVISOR = 8,
  /* An endgame gives up after about a quarter of a millisecond. A longer one would do better with
   * the game's table, which it does not use. */
  ENDGAME_MOST_WORK = 200000,
  /* A turn of an endgame takes 40 bytes of stack for each, and there are at most 64 turns. */
  ENDGAME_MOST_SPLITS = 128,
  /* What a turn of an endgame costs, in passes over its splits. */
  ENDGAME_PASSES_PER_TURN = 4,
  /* More than the turns of the longest endgame, and few enough for the second-level cache. */
  ENDGAME_MEMOS = 1 << 12,
  /* A shape takes up to 4 bytes a label to find, and a bit to store. */
  SHAPE_MOST_LABELS = 1 << 22,
  /* A path of n points takes about n rounds of refinement. Longer ones are beyond the game. */
  SHAPE_MOST_ROUNDS = 256,
  /* What making or placing a colour costs, in word operations. */
  SHAPE_WORK_PER_COLOUR = 4,
  /* The largest position in which the majority's teacher is tested exactly. Each word of these
   * points slows the hitting-set solver. */
  MAJORITY_MOST_OWN_POINTS = 256,
  /* A guess at what that test costs, in word operations. */
  MAJORITY_WORK_PER_LABEL = 16,
};

/* ---- The order of the budgets */

enum {
  /* Budgets under the value are the quickest to decide, so the lower bound climbs by this fraction
   * of itself, which is a single step for all but long games. */
  GAME_CLIMB_DIVISOR = 32,
  /* Budgets far over the value are quick too, so the upper bound drops by at least this fraction of
   * the gap. */
  GAME_DROP_DIVISOR = 16,
  /* A gap of more values than this is first bisected by counting alone, to save the small steps. */
  GAME_WIDE_GAP = 64,
  /* The positions allowed for a budget in the first round; each round doubles them. Most small
   * classes end within it, and so never pay for their symmetries. */
  GAME_FIRST_POSITIONS = 2000,
  /* The upper bound gets this fraction of them. It only has to be useful after an early stop. */
  GAME_UPPER_EFFORT_DIVISOR = 8,
  /* After a round, each cheaper measure that may bound this one gets this fraction of its time. */
  GAME_BORROWING_DIVISOR = 8,
};

/* ---- Trees, which are cut off where they would cost more than the value did */

enum {
  /* Word operations for a whole tree, at one pass over the labels for each node: under a second. */
  GAME_TREE_WORDS = 1 << 27,
  /* Positions that reading out a strategy may search. It has to search at all because the game has
   * skipped the positions that are images of others. */
  GAME_STRATEGY_POSITIONS = 200000,
};

/* ---- afp */

enum {
  /* On so few points the search is as quick as sph and sdim, which otherwise give it a start. */
  AFP_FEW_POINTS = 8,
  /* Threads share out the samples of this breadth: hundreds or more, yet quick to walk. */
  AFP_CUBE_BREADTH = 3,
  /* Rounds of pricing before the exhaustive search. The steps shrink, so later ones gain little. */
  PACKING_MOST_ROUNDS = 300,
  /* A small problem is searched sooner than priced: it gets sets * wanted / this many rounds. */
  PACKING_ROUNDS_DIVISOR = 4,
  /* The dearest point's price. Rounding to whole prices then loses little, and no sum overflows. */
  PACKING_TOP_PRICE = 1 << 14,
};
/* In round r the logarithm of a price moves by at most SCALE / (r + DELAY). Such steps shrink to 0
 * and have no finite sum, as a subgradient method needs. The first is 1/2. */
#define PACKING_STEP_SCALE 2.0
#define PACKING_STEP_DELAY 4.0

#endif
