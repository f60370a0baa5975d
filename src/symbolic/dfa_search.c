/* Backtracking over the moves of a DFA. It branches on the missing move at which the most words
 * wait, and tries each state so far and one new state. The states not yet in use are alike, so that
 * meets every DFA once, up to the names of its states. */
#include "symbolic/automata.h"
#include "symbolic/partial.h"

typedef struct {
  Undo undo;
  size_t tried; /* targets */
} Branch;

typedef struct {
  Partial dfa;
  size_t limit;
  VECTOR(Branch) path;
  bool descend; /* the last move was consistent */
} Search;

static Status open_search(Arena *arena, Task task, void **out) {
  Search *search = *out = NEW(arena, Search, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  search->limit = task.limit;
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

static Status resume(void *context, size_t steps, Solved *solved, Arena *arena, Form *form) {
  Search *search = context;
  Partial *dfa = &search->dfa;
  *solved = SOLVED_UNKNOWN;
  for (size_t end = dfa->steps + steps; dfa->steps < end;) {
    if (search->descend) {
      size_t slot = busiest_slot(dfa);
      if (slot == NONE) {
        *solved = SOLVED_SAT;
        return partial_complete(dfa, arena, form);
      }
      TRY(PUSH(dfa->arena, search->path, (Branch){.undo = partial_mark(dfa, slot)}));
    }
    Branch *branch = &search->path.at[search->path.count - 1];
    partial_undo(dfa, branch->undo);
    search->descend = false;
    if (branch->tried < MIN(branch->undo.states + 1, search->limit)) {
      TRY(partial_move(dfa, branch->undo.slot, branch->tried++, &search->descend));
    } else if (!--search->path.count) {
      *solved = SOLVED_UNSAT;
      break;
    }
  }
  return DIMSAT_OK;
}

const Direct DFA_SEARCH = {open_search, resume};
