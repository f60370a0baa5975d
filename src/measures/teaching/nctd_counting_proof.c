/* Lower bounds on nctd by counting, which no refutation of a sensible length can imitate. */
#include "measures/teaching/proofs.h"

#include "measures/teaching/clash.h"

enum { ROUNDS_PER_TARGET = 100 };

static void write_pair(Prover *prover, size_t c, size_t d, size_t weight) {
  write_number(prover, c, ' ');
  write_number(prover, d, ' ');
  write_number(prover, weight, '\n');
}

/* Whether the targets outnumber the samples of this size on the points where they vary. */
static bool outnumber_samples(const Rows *targets, size_t size) {
  size_t varying = 0;
  for (size_t w = 0; w < targets->words; w++) {
    Word differing = 0;
    for (size_t c = 1; c < targets->count; c++)
      differing |= rows_at(targets, c)[w] ^ targets->bits[w];
    varying += word_count(differing);
  }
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

static void write_edges_among(Prover *prover, const Graph *graph, const Word *members) {
  const Edge *end = graph->edges.at + graph->edges.count;
  size_t count = 0; /* An edge that is charged to a member leads to one. */
  for (const Edge *edge = graph->edges.at; edge < end; edge++)
    count += bit_get(members, edge->ends[0]);
  fprintf(prover->out, "w %zu\n", count);
  for (const Edge *edge = graph->edges.at; edge < end; edge++)
    if (bit_get(members, edge->ends[0])) write_pair(prover, edge->ends[0], edge->ends[1], 1);
}

/* Looks for a subclass with more than `size` pairs of neighbours for each member. Weight 1 on these
 * pairs is then a proof. */
static Status try_neighbours(Prover *prover, size_t size, bool *proved) {
  Arena *arena = prover->arena;
  const Rows *targets = &prover->cls->targets;
  Graph graph = {.incident = arena_alloc(arena, targets->count, sizeof *graph.incident),
                 .load = NEW(arena, size_t, targets->count),
                 .via = NEW(arena, size_t, targets->count),
                 .queue = NEW(arena, size_t, targets->count)};
  Word *row = NEW(arena, Word, targets->words);
  Word *members = NEW(arena, Word, words_for(targets->count));
  if (!members || !graph.incident || !graph.load || !graph.via || !graph.queue || !row)
    return DIMSAT_NO_MEMORY;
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
      if (charge(&graph, size, members)) continue;
      write_edges_among(prover, &graph, members);
      *proved = true;
      return DIMSAT_OK;
    }
  return DIMSAT_OK;
}

static Status try_weights(Prover *prover, size_t size, bool *proved) {
  const Rows *targets = &prover->cls->targets;
  if (targets->count > MOST_WEIGHED) return DIMSAT_OK;
  size_t pairs = targets->count * (targets->count - 1) / 2, count = 0;
  uint32_t *weight = NEW(prover->arena, uint32_t, pairs);
  if (!weight) return DIMSAT_NO_MEMORY;
  Clashes clashes;
  TRY(clashes_weigh(prover->arena->run, targets, size, ROUNDS_PER_TARGET * targets->count, weight,
                    &clashes));
  *proved = clashes == CLASHES_CERTAIN;
  if (!*proved) return DIMSAT_OK;
  for (size_t pair = 0; pair < pairs; pair++) count += weight[pair] > 0;
  fprintf(prover->out, "w %zu\n", count);
  for (size_t c = 0; c < targets->count; c++)
    for (size_t d = 0; d < c; d++, weight++)
      if (*weight) write_pair(prover, c, d, *weight);
  return DIMSAT_OK;
}

Status prove_clash_by_counting(Prover *prover, size_t size, bool *proved) {
  *proved = outnumber_samples(&prover->cls->targets, size);
  if (*proved) fputs("n\n", prover->out);
  if (!*proved) TRY(try_neighbours(prover, size, proved));
  return *proved ? DIMSAT_OK : try_weights(prover, size, proved);
}
