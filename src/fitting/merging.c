/* Greedy state merging by evidence. The moves are chosen breadth first, and each goes to the state
 * at which the most rests meet an equal one. */
#include "fitting/method.h"
#include "fitting/partial.h"

/* Only the newest states are tried, since each may cost a step for every letter of every word. */
enum { MOST_CANDIDATES = 64, STEPS = 1 << 23 };

static Status best_target(Partial *dfa, size_t slot, size_t candidates, size_t *best) {
  Undo undo = partial_mark(dfa, slot);
  size_t fewest_rests = NONE;
  *best = undo.states;
  for (size_t target = undo.states - MIN(undo.states, candidates); target < undo.states; target++) {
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
  size_t candidates = MIN(MOST_CANDIDATES, 2 + STEPS / (task.words.count * task.words.length + 1));
  TRY(partial_open(scratch, task.words, &dfa));
  for (size_t slot = 0; slot < dfa.slots.count && partial_states(&dfa) <= task.limit; slot++) {
    size_t target;
    bool consistent;
    TRY(best_target(&dfa, slot, candidates, &target));
    TRY(partial_move(&dfa, slot, target, &consistent));
  }
  return partial_complete(&dfa, arena, out);
}
