/* Backtracking over the moves of a DFA. It branches on the missing move at which the most words
 * wait, and tries each state so far and one new state. The states not yet in use are alike, so that
 * meets every DFA once, up to the names of its states. */
#include "fitting/method.h"
#include "fitting/partial.h"

typedef struct {
  Undo undo;
  size_t tried; /* targets */
} Branch;

typedef struct {
  Partial dfa;
  VECTOR(Branch) path;
  bool descend; /* the last move was consistent */
} Search;

static Status open_search(Arena *arena, Task task, void **out) {
  Search *search = *out = NEW(arena, Search, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  search->descend = true;
  return partial_open(arena, task.words, &search->dfa);
}

static size_t busiest_slot(Partial *dfa) {
  size_t best = NONE, most = 0;
  for (size_t at = 0; at < dfa->slots.count; at++) {
    Slot slot = dfa->slots.at[at];
    if (slot.target != NO_TARGET || slot.waiting <= most) continue;
    most = slot.waiting;
    best = at;
  }
  dfa->steps += partial_states(dfa) / 4;
  return best;
}

static Status advance(void *context, Turn *turn) {
  Search *search = context;
  Partial *dfa = &search->dfa;
  while (!turn_over(turn)) {
    turn->steps += dfa->steps + 1;
    dfa->steps = 0;
    TRY(turn_poll(turn));
    if (search->descend) {
      size_t slot = busiest_slot(dfa);
      if (slot == NONE) {
        TRY(partial_complete(dfa, turn->arena, turn->form));
        turn->found = true;
        break;
      }
      TRY(PUSH(dfa->arena, search->path, (Branch){.undo = partial_mark(dfa, slot)}));
    }
    Branch *branch = &search->path.at[search->path.count - 1];
    partial_undo(dfa, branch->undo);
    search->descend = false;
    if (branch->tried < MIN(branch->undo.states + 1, turn->lower)) {
      TRY(partial_move(dfa, branch->undo.slot, branch->tried++, &search->descend));
    } else if (!--search->path.count) {
      search->descend = true;
      turn->lower++;
      break;
    }
  }
  return DIMSAT_OK;
}

const Method DFA_SEARCH = {open_search, advance};
