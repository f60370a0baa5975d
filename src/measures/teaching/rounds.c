#include "measures/teaching/rounds.h"

#include "base/pool.h"

Status peeler_open(Arena *scratch, Analysis *analysis, Peeler *peeler) {
  const Rows *targets = &analysis->cls->targets;
  size_t count = targets->count;
  TRY(teaching_open(scratch, analysis, &peeler->teaching));
  TRY(targets_neighbours(analysis, &peeler->graph));
  TRY(rows_new(scratch, targets->width, count, &peeler->left));
  peeler->members = NEW(scratch, size_t, 4 * count);
  peeler->taught = NEW(scratch, bool, count);
  if (!peeler->members || !peeler->taught) return DIMSAT_NO_MEMORY;
  peeler->degree = peeler->members + count;
  peeler->plan = peeler->degree + count;
  peeler->trials = peeler->plan + count;
  bits_copy(peeler->left.bits, targets->bits, count * targets->words);
  for (size_t c = 0; c < count; c++) {
    peeler->members[c] = c;
    peeler->degree[c] = neighbour_count(peeler->graph, c);
  }
  return DIMSAT_OK;
}

static Status try_leader(void *context, unsigned worker, size_t item) {
  Peeler *peeler = context;
  if (peeler->one_suffices && peeler->found != NONE) return DIMSAT_OK;
  size_t place = peeler->trials[item], target = peeler->members[place];
  HittingSolver *hitting;
  TRY(teaching_pose(&peeler->teaching, worker, &peeler->left, place, &hitting));
  TRY(hitting_within(hitting, peeler->limit, rows_at(&peeler->teaching.sets, target),
                     &peeler->taught[target]));
  if (peeler->taught[target]) peeler->found = target;
  return DIMSAT_OK;
}

/* Each neighbour takes an example of its own, so a target with more is not tried. */
Status peeler_teach(Peeler *peeler, size_t limit) {
  size_t count = 0;
  peeler->limit = limit;
  peeler->found = NONE;
  if (!limit && peeler->left.count > 1) return DIMSAT_OK;
  for (size_t place = 0; place < peeler->left.count; place++) {
    size_t target = peeler->members[place];
    if (peeler->teaching.orbits->leader[target] == target && peeler->degree[target] <= limit)
      peeler->trials[count++] = place;
  }
  return pool_each(peeler->teaching.analysis->run, count, try_leader, peeler);
}

void peeler_peel(Peeler *peeler) {
  const Neighbours *graph = peeler->graph;
  Rows *left = &peeler->left;
  size_t kept = 0, gone = peeler->teaching.sets.count - left->count;
  for (size_t place = 0; place < left->count; place++) {
    size_t target = peeler->members[place];
    if (peeler->taught[peeler->teaching.orbits->leader[target]]) {
      peeler->plan[gone++] = target;
      for (size_t i = graph->first[target]; i < graph->first[target + 1]; i++)
        peeler->degree[graph->rows[i]]--;
    } else {
      bits_copy(rows_at(left, kept), rows_at(left, place), left->words);
      peeler->members[kept++] = target;
    }
  }
  left->count = kept;
}
