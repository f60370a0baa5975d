/* The exact method that every family has: its encoding, for one size after another. Each size has a
 * formula of its own, which is far smaller than one for the limit. */
#include "fitting/method.h"
#include "fitting/sat_fitter.h"

typedef struct {
  FittingTask task;
  Arena arena;    /* for `sat` */
  SatFitter *sat; /* NULL between sizes */
} SatSizeSearch;

static void drop_formula(void *state) {
  SatSizeSearch *search = state;
  search->sat = NULL;
  arena_close(&search->arena);
}

static Status open_search(Arena *arena, FittingTask task, void **state) {
  SatSizeSearch *search = NEW(arena, SatSizeSearch, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  *search = (SatSizeSearch){.task = task, .arena = arena_open(arena->run)};
  *state = search;
  return arena_defer(arena, drop_formula, search);
}

static Status advance(void *state, FittingTurn *turn) {
  SatSizeSearch *search = state;
  if (!search->sat) {
    search->task.limit = turn->lower;
    TRY(sat_fitter_new(&search->arena, search->task, false, &search->sat));
  }
  assert(search->task.limit == turn->lower);
  Solved solved;
  TRY(sat_fitter_solve(search->sat, NULL, FITTING_SAT_TURN_CONFLICTS, &solved));
  switch (solved) {
  case SOLVED_UNKNOWN: turn->pace.work = turn->end; break;
  case SOLVED_UNSAT:
    turn->lower++;
    drop_formula(search);
    break;
  case SOLVED_SAT:
    TRY(sat_fitter_decode(search->sat, turn->arena, turn->draft));
    turn->found = true;
    break;
  }
  return DIMSAT_OK;
}

const FittingMethod SAT_SEARCH = {.open = open_search, .advance = advance};
