#include "learn/chance.h"
#include "learn/contest.h"

/* Both searches recurse once for each example and query. */
enum { MAX_DEPTH = 200 };

Status chances_of_optimum(Classroom *room, size_t examples, bool bayes, Horizon horizon,
                          Chances *out) {
  Contest contest;
  Pareto *pareto;
  Bayes *averager;
  Fractions *scratch = fractions_new(room->arena, 1);
  *out = (Chances){.success = fractions_new(room->arena, 0), .hardest = NONE};
  if (!scratch || !out->success) return DIMSAT_NO_MEMORY;
  mpq_ptr chance = scratch->at[0];
  TRY(contest_open(room, examples > 0, &contest));
  TRY(pareto_new(room->arena, &contest, &pareto));
  TRY(bayes_new(room->arena, &contest, &averager));
  for (size_t queries = 0; !chances_complete(out, horizon); queries++) {
    if (examples + queries > MAX_DEPTH)
      return run_fail(room->run, DIMSAT_TOO_LARGE,
                      "the optimum has a limit of %d examples and queries together", MAX_DEPTH);
    run_state(room->run, "the optimum for %zu queries", queries);
    TRY(bayes && !examples ? bayes_loss(averager, queries, chance)
                           : pareto_loss(pareto, examples, queries, bayes, chance));
    fraction_complement(chance);
    TRY(fractions_push(out->success, chance));
  }
  return DIMSAT_OK;
}
