/* The evidence for nctd. Variable c * points + x says that x is in the set of target c. */
#include "prove/refuter.h"

typedef struct {
  Prover *prover;
  size_t size;
  Rows sets;
  VECTOR(Example) axiom;
} Teachers;

static Status teachers_open(Prover *prover, size_t size, Teachers *teachers) {
  *teachers = (Teachers){.prover = prover, .size = size};
  return rows_new(prover->arena, prover->cls->points, prover->cls->targets.count, &teachers->sets);
}

static bool clash(const Teachers *teachers, size_t c, size_t d) {
  const Rows *targets = &teachers->prover->cls->targets, *sets = &teachers->sets;
  for (size_t w = 0; w < sets->words; w++)
    if ((rows_at(targets, c)[w] ^ rows_at(targets, d)[w]) &
        (rows_at(sets, c)[w] | rows_at(sets, d)[w]))
      return false;
  return true;
}

static Status forbid_clash(Teachers *teachers, Refuter *refuter, size_t c, size_t d) {
  const Class *cls = teachers->prover->cls;
  teachers->axiom.count = 0;
  for (size_t i = 0; i < 2; i++)
    for (size_t x = 0; x < cls->points; x++)
      if (bit_get(rows_at(&cls->targets, c), x) != bit_get(rows_at(&cls->targets, d), x))
        TRY(PUSH(teachers->prover->arena, teachers->axiom,
                 example_of((i ? d : c) * cls->points + x, 0)));
  return refuter_add(refuter, teachers->axiom.at, teachers->axiom.count, true);
}

static Status judge_teacher(void *context, Refuter *refuter, const Word *labelling) {
  Teachers *teachers = context;
  Rows *sets = &teachers->sets;
  for (size_t d = 0; d < sets->count; d++) {
    teachers->axiom.count = 0;
    for (size_t x = 0; x < sets->width; x++) {
      size_t variable = d * sets->width + x;
      bit_put(rows_at(sets, d), x, bit_get(labelling, variable));
      if (bit_get(labelling, variable))
        TRY(PUSH(teachers->prover->arena, teachers->axiom, example_of(variable, 1)));
    }
    if (teachers->axiom.count > teachers->size)
      TRY(refuter_add(refuter, teachers->axiom.at, teachers->size + 1, true));
    size_t c = 0;
    while (c < d && !clash(teachers, c, d)) c++;
    if (c < d) TRY(forbid_clash(teachers, refuter, c, d));
    TRY(prover_spend(teachers->prover, d + sets->width));
  }
  return DIMSAT_OK;
}

/* If there is a teacher, it is left in `sets`. */
static Status search_teacher(Teachers *teachers, bool write, bool *found) {
  size_t variables = teachers->sets.count * teachers->sets.width;
  if (variables > INT32_MAX)
    return run_fail(teachers->prover->arena->run, DIMSAT_TOO_LARGE,
                    "a proof for nctd is limited to 2^31 labels (points times targets)");
  const Word *teacher;
  TRY(refute(teachers->prover, variables, judge_teacher, teachers, write, &teacher));
  *found = teacher;
  return DIMSAT_OK;
}

static Status take_witness(Teachers *teachers) {
  Prover *prover = teachers->prover;
  Lessons lessons = prover->witness->lessons;
  Rows *sets = &teachers->sets;
  for (size_t i = 0; i < lessons.count; i++)
    bits_copy(rows_at(sets, lessons.at[i].target), lessons.at[i].sample.support, sets->words);
  for (size_t d = 0; d < sets->count; d++) {
    bool sound = bits_count(rows_at(sets, d), sets->words) <= teachers->size;
    for (size_t c = 0; c < d && sound; c++) sound = !clash(teachers, c, d);
    if (!sound) return prover_disagree(prover, "that the witness is no such teacher");
    TRY(prover_spend(prover, d));
  }
  return DIMSAT_OK;
}

Status prove_nctd_upper(Prover *prover, size_t bound) {
  Teachers teachers;
  bool found = true;
  TRY(teachers_open(prover, bound, &teachers));
  TRY(prover->witness->lessons.count ? take_witness(&teachers)
                                     : search_teacher(&teachers, false, &found));
  if (!found) return prover_disagree(prover, "that there is no such teacher");
  for (size_t c = 0; c < teachers.sets.count; c++)
    write_set(prover, rows_at(&teachers.sets, c), teachers.sets.words);
  return DIMSAT_OK;
}

/* ---- Counting, which no refutation of a sensible length can imitate */

/* Whether the targets outnumber the samples of this size on the points where they vary. */
static bool outnumber_samples(const Rows *targets, size_t size, Labels seen) {
  labels_of_rows(targets->bits, targets->count, targets->words, seen);
  size_t varying = bits_count_common(seen.with[0], seen.with[1], targets->words);
  uint64_t samples = 1;
  for (size_t i = 0; i < MIN(size, varying) && samples < targets->count; i++)
    samples = 2 * samples * (varying - i) / (i + 1);
  return samples < targets->count;
}

/* The pairs of targets that differ on one point. Each is charged to one of its two ends. */
typedef struct {
  uint32_t ends[2]; /* the first bears the charge */
} Edge;

typedef struct {
  VECTOR(Edge) edges;
  VECTOR(size_t) * incident; /* by target */
  size_t *load, *via, *queue;
} Graph;

/* Charges the newest edge to an end, passing charges on along a path to a target with fewer than
 * `size`. If there is none, the targets reached have more than `size` edges each among them, on
 * average, and it returns false with these in `reached`. */
static bool charge(Graph *graph, size_t size, Word *reached) {
  size_t newest = graph->edges.count - 1, start = graph->edges.at[newest].ends[0], count = 0;
  graph->load[start]++;
  bit_set(reached, graph->queue[count++] = start);
  for (size_t i = 0; i < count; i++) {
    size_t at = graph->queue[i];
    if (graph->load[at] < size + (at == start)) {
      for (graph->load[at]++, graph->load[start]--; at != start;) {
        Edge *edge = graph->edges.at + graph->via[at];
        *edge = (Edge){{edge->ends[1], edge->ends[0]}};
        at = edge->ends[1];
      }
      while (count) bit_clear(reached, graph->queue[--count]);
      return true;
    }
    for (size_t j = 0; j < graph->incident[at].count; j++) {
      size_t index = graph->incident[at].at[j], next = graph->edges.at[index].ends[1];
      if (bit_get(reached, next)) continue;
      bit_set(reached, graph->queue[count++] = next);
      graph->via[next] = index;
    }
  }
  return false;
}

/* Looks for a subclass with more than `size` pairs of neighbours for each member. `members` comes
 * empty, and stays so if there is none. */
static Status find_dense_subclass(Prover *prover, size_t size, Word *members) {
  Arena *arena = prover->arena;
  const Rows *targets = &prover->cls->targets;
  Graph graph = {.incident = arena_alloc(arena, targets->count, sizeof *graph.incident),
                 .load = NEW(arena, size_t, targets->count),
                 .via = NEW(arena, size_t, targets->count),
                 .queue = NEW(arena, size_t, targets->count)};
  Word *row = NEW(arena, Word, targets->words);
  if (!graph.incident || !graph.load || !graph.via || !graph.queue || !row) return DIMSAT_NO_MEMORY;
  RowSet index;
  TRY(rowset_over(arena, targets, &index));
  for (size_t c = 0; c < targets->count; c++)
    for (size_t x = 0; x < targets->width; x++) {
      bits_copy(row, rows_at(targets, c), targets->words);
      bit_flip(row, x);
      size_t d = rowset_find(&index, row);
      TRY(prover_spend(prover, d < c ? c : targets->words));
      if (d > c) continue;
      TRY(PUSH(arena, graph.incident[c], graph.edges.count));
      TRY(PUSH(arena, graph.incident[d], graph.edges.count));
      TRY(PUSH(arena, graph.edges, (Edge){{(uint32_t)c, (uint32_t)d}}));
      if (!charge(&graph, size, members)) return DIMSAT_OK;
    }
  return DIMSAT_OK;
}

Status prove_nctd_lower(Prover *prover, size_t bound) {
  size_t size = bound - 1, words = words_for(prover->cls->targets.count);
  Word *members = NEW(prover->arena, Word, words);
  if (!members) return DIMSAT_NO_MEMORY;
  Labels seen;
  TRY(labels_new(prover->arena, prover->cls->points, &seen));
  if (outnumber_samples(&prover->cls->targets, size, seen))
    bits_fill(members, prover->cls->targets.count);
  else
    TRY(find_dense_subclass(prover, size, members));
  if (bits_any(members, words)) {
    write_step(prover, 'n');
    write_set(prover, members, words);
    return DIMSAT_OK;
  }
  Teachers teachers;
  bool found = false;
  TRY(teachers_open(prover, size, &teachers));
  TRY(search_teacher(&teachers, true, &found));
  return found ? prover_disagree(prover, "a teacher with fewer examples") : DIMSAT_OK;
}
