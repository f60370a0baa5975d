/* Greedy state merging by evidence. The moves are chosen breadth first, and each goes to the state
 * at which the most rests meet an equal one. */
#include "symbolic/method.h"
#include "symbolic/partial.h"

/* Only the newest states are tried, so that the time stays linear. */
enum { CANDIDATES = 64 };

static Status best_target(Partial *dfa, size_t slot, size_t *best) {
  Undo undo = partial_mark(dfa, slot);
  size_t fewest_rests = NONE;
  *best = undo.states;
  for (size_t target = undo.states - MIN(undo.states, CANDIDATES); target < undo.states; target++) {
    bool consistent;
    TRY(run_poll(dfa->arena->run));
    TRY(partial_move(dfa, slot, target, &consistent));
    if (consistent && dfa->rests.count < fewest_rests) {
      fewest_rests = dfa->rests.count;
      *best = target;
    }
    partial_undo(dfa, undo);
  }
  return DIMSAT_OK;
}

Status merge_states(Arena *scratch, Task task, Arena *arena, Form *out) {
  Partial dfa;
  TRY(partial_open(scratch, task.words, &dfa));
  for (size_t slot = 0; slot < dfa.slots.count && partial_states(&dfa) <= task.limit; slot++) {
    size_t target;
    bool consistent;
    TRY(best_target(&dfa, slot, &target));
    TRY(partial_move(&dfa, slot, target, &consistent));
  }
  return partial_complete(&dfa, arena, out);
}
