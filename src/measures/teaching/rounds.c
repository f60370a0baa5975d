/* Only the point between them tells a target from a neighbour. So a target with more remaining
 * neighbours than the limit is not even tried, which spares most of the searches. */
#include "measures/teaching/rounds.h"

Status rounds_open(Arena *scratch, Analysis *analysis, const Measure *measure, TeachingRoundEnd end,
                   TeachingRounds *rounds) {
  const Rows *targets = &analysis->cls->targets;
  size_t count = targets->count;
  *rounds = (TeachingRounds){.end = end,
                             .targets = NEW(scratch, size_t, count),
                             .degree = NEW(scratch, size_t, count),
                             .plan = NEW(scratch, size_t, count),
                             .is_taught = NEW(scratch, bool, count),
                             .candidates = NEW(scratch, size_t, count)};
  if (scratch->exhausted) return DIMSAT_NO_MEMORY;
  TRY(teaching_search_open(scratch, analysis, measure, &rounds->search));
  TRY(targets_neighbours(analysis, &rounds->graph));
  TRY(rows_new(scratch, targets->width, count, &rounds->remaining));
  bits_copy(rounds->remaining.bits, targets->bits, count * targets->words);
  for (size_t c = 0; c < count; c++) {
    rounds->targets[c] = c;
    rounds->degree[c] = neighbour_count(rounds->graph, c);
  }
  return DIMSAT_OK;
}

static Status try_candidate(void *context, unsigned worker, size_t item) {
  TeachingRounds *rounds = context;
  if (rounds->end == TEACH_ANY_LEADER && rounds->taught != NONE) return DIMSAT_OK;
  size_t place = rounds->candidates[item];
  size_t target = rounds->targets[place];
  HittingSolver *hitting;
  bool found;
  TRY(teaching_search_pose(&rounds->search, worker, &rounds->remaining, place, &hitting));
  TRY(hitting_within(hitting, rounds->limit, rows_at(&rounds->search.points, target), &found));
  if (!found) return DIMSAT_OK;
  rounds->is_taught[target] = true;
  rounds->taught = target;
  return DIMSAT_OK;
}

Status rounds_teach(TeachingRounds *rounds, size_t limit) {
  rounds->limit = limit;
  rounds->taught = NONE;
  if (limit == 0 && rounds->remaining.count > 1) return DIMSAT_OK;
  size_t candidates = 0;
  for (size_t place = 0; place < rounds->remaining.count; place++) {
    size_t target = rounds->targets[place];
    bool is_leader = rounds->search.orbits->leader[target] == target;
    if (is_leader && rounds->degree[target] <= limit) rounds->candidates[candidates++] = place;
  }
  return pool_each(rounds->search.analysis->run, candidates, try_candidate, rounds);
}

void rounds_remove_taught(TeachingRounds *rounds) {
  const Neighbours *graph = rounds->graph;
  Rows *remaining = &rounds->remaining;
  size_t planned = rounds->search.analysis->cls->targets.count - remaining->count;
  size_t kept = 0;
  for (size_t place = 0; place < remaining->count; place++) {
    size_t target = rounds->targets[place];
    size_t leader = rounds->search.orbits->leader[target];
    if (rounds->is_taught[leader]) {
      rounds->plan[planned++] = target;
      for (size_t i = graph->first[target]; i < graph->first[target + 1]; i++)
        rounds->degree[graph->rows[i]]--;
    } else {
      bits_copy(rows_at(remaining, kept), rows_at(remaining, place), remaining->words);
      rounds->targets[kept++] = target;
    }
  }
  assert(kept < remaining->count);
  remaining->count = kept;
}
