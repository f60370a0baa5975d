#include "learn/chance.h"
#include "learn/contest.h"

/* Both searches recurse once for each example and query. */
enum { MAX_DEPTH = 200 };
static const double SECONDS_FOR_THE_TABLE = 1;

typedef struct {
  size_t examples;
  bool bayes;
  Horizon horizon;
} Question;

static Status find_each(Arena *arena, const Contest *contest, Question question, Chances *out) {
  Pareto *pareto;
  Bayes *bayes;
  Fractions *scratch = fractions_new(arena, 1);
  if (!scratch) return DIMSAT_NO_MEMORY;
  mpq_ptr chance = scratch->at[0];
  TRY(pareto_new(arena, contest, &pareto));
  TRY(bayes_new(arena, contest, &bayes));
  for (size_t queries = 0; !chances_complete(out, question.horizon); queries++) {
    if (question.examples + queries > MAX_DEPTH)
      return run_fail(arena->run, DIMSAT_TOO_LARGE,
                      "the optimum has a limit of %d examples and queries together", MAX_DEPTH);
    run_state(arena->run, "the optimum for %zu queries", queries);
    TRY(question.bayes && !question.examples
            ? bayes_loss(bayes, queries, chance)
            : pareto_loss(pareto, question.examples, queries, question.bayes, chance));
    fraction_complement(chance);
    TRY(fractions_push(out->success, chance));
  }
  return DIMSAT_OK;
}

Status chances_of_optimum(Classroom *room, size_t examples, bool bayes, Horizon horizon,
                          Chances *out) {
  Contest contest;
  Alive everyone;
  *out = (Chances){.success = fractions_new(room->arena, 0), .hardest = NONE};
  if (!out->success) return DIMSAT_NO_MEMORY;
  TRY(contest_open(room->arena, room, examples > 0, &contest));
  TRY(contest_everyone(room->arena, &contest, &everyone));
  if (!horizon.goal) TRY(contest_is_won(&contest, everyone, horizon.queries, &out->certain));
  /* Fewer queries can be far harder than enough, and must not hold up an answer that is known. */
  Run moment = run_child(room->run, SECONDS_FOR_THE_TABLE);
  Arena arena = arena_open(out->certain ? &moment : room->run);
  Status status = out->certain ? contest_open(&arena, room, examples > 0, &contest) : DIMSAT_OK;
  if (!status) status = find_each(&arena, &contest, (Question){examples, bayes, horizon}, out);
  arena_close(&arena);
  return out->certain && status != DIMSAT_BUG ? DIMSAT_OK : status;
}
