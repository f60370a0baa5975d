/* Backtracking over the moves of a DFA. It branches on the missing move at which the most words
 * wait, and tries each state so far and one new state. The states not yet in use are alike, so that
 * meets every DFA once, up to the names of its states and the moves that no word takes. */
#include "fitting/method.h"
#include "fitting/partial_dfa.h"

typedef struct {
  PartialDfaMark mark;
  size_t next_target;
} DfaBranch;

typedef struct {
  PartialDfa dfa;
  VECTOR(DfaBranch) path;
  bool backtracking; /* the target that the last branch tries has failed */
} DfaSearch;

static Status open_search(Arena *arena, FittingTask task, void **state) {
  DfaSearch *search = NEW(arena, DfaSearch, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  *state = search;
  return partial_dfa_open(arena, task.words, &search->dfa);
}

/* NONE if no word waits. */
static size_t busiest_missing_move(PartialDfa *dfa) {
  size_t best = NONE;
  size_t most = 0;
  for (size_t at = 0; at < dfa->moves.count; at++) {
    DfaMove move = dfa->moves.at[at];
    if (move.target != NO_DFA_STATE || move.waiting <= most) continue;
    most = move.waiting;
    best = at;
  }
  dfa->steps += dfa->moves.count / 8; /* a move takes about a nanosecond */
  return best;
}

static Status advance(void *state, FittingTurn *turn) {
  DfaSearch *search = state;
  PartialDfa *dfa = &search->dfa;
  while (!turn_over(turn)) {
    TRY(turn_spend(turn, dfa->steps + 1));
    dfa->steps = 0;
    if (!search->backtracking) {
      size_t move = busiest_missing_move(dfa);
      if (move == NONE) {
        TRY(partial_dfa_complete(dfa, turn->arena, turn->draft));
        turn->found = true;
        break;
      }
      TRY(PUSH(dfa->arena, search->path, (DfaBranch){.mark = partial_dfa_mark(dfa, move)}));
    }
    DfaBranch *branch = &search->path.at[search->path.count - 1];
    partial_dfa_undo(dfa, branch->mark);
    size_t targets = MIN(branch->mark.states + 1, turn->lower);
    if (branch->next_target < targets) {
      bool consistent;
      TRY(partial_dfa_choose(dfa, branch->mark.move, branch->next_target, &consistent));
      branch->next_target++;
      search->backtracking = !consistent;
      continue;
    }
    search->path.count--;
    search->backtracking = search->path.count > 0;
    if (search->path.count == 0) {
      turn->lower++;
      break;
    }
  }
  return DIMSAT_OK;
}

const FittingMethod DFA_SEARCH = {.open = open_search, .advance = advance};
