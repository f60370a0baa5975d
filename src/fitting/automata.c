/* The fitters for DFAs and NFAs. Their greedy method is state merging by evidence: the moves are
 * chosen breadth first, and each goes to the state at which the most suffixes meet an equal one. A
 * move to a new state never conflicts, so it always ends with a DFA, which is also an NFA. */
#include "fitting/method.h"
#include "fitting/partial_dfa.h"

/* Of the newest states, or else a new one. The fewer suffixes a move leaves, the more have met. */
static Status best_target(PartialDfa *dfa, size_t move, size_t candidates, size_t *best) {
  PartialDfaMark mark = partial_dfa_mark(dfa, move);
  size_t fewest_suffixes = NONE;
  *best = mark.states;
  for (size_t target = mark.states - MIN(mark.states, candidates); target < mark.states; target++) {
    TRY(run_poll(dfa->arena->run));
    bool consistent;
    TRY(partial_dfa_choose(dfa, move, target, &consistent));
    if (consistent && dfa->suffixes.count < fewest_suffixes) {
      fewest_suffixes = dfa->suffixes.count;
      *best = target;
    }
    partial_dfa_undo(dfa, mark);
  }
  return DIMSAT_OK;
}

static Status merge_states(Arena *scratch, FittingTask task, Arena *arena, Representation *out) {
  size_t letters = task.words.count * task.words.length;
  size_t affordable = MERGING_STEPS_PER_MOVE / (letters + 1);
  size_t candidates = MIN(MERGING_FEWEST_CANDIDATES + affordable, MERGING_MOST_CANDIDATES);
  PartialDfa dfa;
  TRY(partial_dfa_open(scratch, task.words, &dfa));
  for (size_t move = 0; move < dfa.moves.count && partial_dfa_states(&dfa) <= task.limit; move++) {
    size_t target;
    TRY(best_target(&dfa, move, candidates, &target));
    bool consistent;
    TRY(partial_dfa_choose(&dfa, move, target, &consistent));
    assert(consistent);
  }
  return partial_dfa_complete(&dfa, arena, out);
}

const Fitter DFA_FITTER = {.encoding = &DFA_ENCODING,
                           .any_length = true,
                           .least_size = 1,
                           .label = automaton_label,
                           .greedy = merge_states,
                           .exact = &DFA_SEARCH,
                           .heuristic = &AUTOMATON_ANNEALING};

const Fitter NFA_FITTER = {.encoding = &NFA_ENCODING,
                           .any_length = true,
                           .least_size = 1,
                           .label = automaton_label,
                           .greedy = merge_states,
                           .heuristic = &AUTOMATON_ANNEALING};
