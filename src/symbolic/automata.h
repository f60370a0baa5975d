/* Ways to find a DFA without SAT. */
#ifndef DIMSAT_SYMBOLIC_AUTOMATA_H
#define DIMSAT_SYMBOLIC_AUTOMATA_H

#include "symbolic/scheme.h"

/* The `greedy` of automata. */
Status merge_states(Arena *scratch, Task task, Arena *arena, Form *out);

extern const Direct DFA_SEARCH;

#endif
