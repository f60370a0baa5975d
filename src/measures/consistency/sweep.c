/* Goes through the points in the diagram's order, and gives each a label or none. All that matters
 * about a sample on the first points is a *state*, made of sets of nodes of the next layer:
 *
 * - The *fitting* nodes are those of the hypotheses that agree with the sample. None may be left at
 *   the end.
 * - For sph, each example has a *trace*: the nodes of the targets that disagree with it alone. Each
 *   must last to the end. Of the samples with the same state, a widest is kept.
 * - For cdim and sdim, each subsample has a trace: the nodes of the targets that agree with it. Its
 *   cost is its breadth, and the value is the least cost of an empty trace at the end.
 *
 * Either way a trace adds nothing beside a subset of it that costs no more, and is dropped. So that
 * more states coincide, a set that has a node has all those *below* it, from which no way of going
 * on does better. A witness below a fitting node would keep that one fitting, so it is none. */
#include "measures/consistency/sweep.h"

#include "base/pace.h"
#include "base/tuning/structure.h"
#include "class/diagram.h"

enum { NO_LABEL = 2, CHOICES = 3 };

/* What one layer does to sets of its nodes. */
typedef struct {
  Word (*next)[CHOICES]; /* by node and choice: the children, and all below them */
  Word targets;          /* the nodes of the next layer that have a target */
} SweepLayer;

typedef struct {
  Word nodes;
  uint64_t cost;
} SweepTrace;
typedef VECTOR(SweepTrace) SweepTraces;

typedef struct {
  Word fitting;
  size_t first_trace, traces; /* sorted by their nodes */
  size_t breadth;
  size_t step; /* the last of those that made its sample, or NONE */
} SweepState;

typedef struct {
  size_t before; /* the step for the point before */
  size_t choice;
} SweepStep;

/* The states after some number of points. */
typedef struct {
  VECTOR(SweepState) states;
  SweepTraces traces;
  HashIndex index;
} SweepFront;

typedef struct {
  Arena *arena;
  const ConsistencyTask *task;
  SweepKind kind;
  size_t best; /* only greater values matter */
  Diagram diagram;
  SweepLayer *layers;
  SweepFront front, next;
  VECTOR(SweepStep) steps;
  Word fitting;       /* of the state being made */
  SweepTraces traces; /* likewise */
  Pace pace;
} Sweep;

/* ---- The layers */

/* `below` has, for each node of the next layer, those below it. */
static bool is_below(const DiagramNode *low, const DiagramNode *high, const Word *below) {
  if (low->has_target && !high->has_target) return false;
  for (size_t label = 0; label < 2; label++) {
    if (low->child[label] == NONE) continue;
    if (high->child[label] == NONE) return false;
    if (!bit_get(&below[high->child[label]], low->child[label])) return false;
  }
  return true;
}

static void find_below(const DiagramLayer *nodes, const Word *next_below, Word *below) {
  for (size_t high = 0; high < nodes->count; high++) {
    below[high] = 0;
    for (size_t low = 0; low < nodes->count; low++)
      if (is_below(&nodes->at[low], &nodes->at[high], next_below)) below[high] |= word_bit(low);
  }
}

static Status prepare_layers(Sweep *sweep) {
  size_t points = sweep->task->cls->points;
  sweep->layers = NEW(sweep->arena, SweepLayer, points);
  if (!sweep->layers) return DIMSAT_NO_MEMORY;
  Word below[WORD_BITS] = {0}, next_below[WORD_BITS] = {0};
  for (size_t depth = points; depth > 0; depth--) {
    TRY(pace_spend(&sweep->pace, sweep->arena->run, sweep->diagram.width * sweep->diagram.width));
    const DiagramLayer *children = &sweep->diagram.layers[depth];
    const DiagramLayer *nodes = children - 1;
    SweepLayer *layer = &sweep->layers[depth - 1];
    bits_copy(next_below, below, WORD_BITS);
    find_below(children, next_below, below);
    for (size_t i = 0; i < children->count; i++)
      bit_put(&layer->targets, i, children->at[i].has_target);
    layer->next = arena_alloc(sweep->arena, nodes->count, sizeof *layer->next);
    if (!layer->next) return DIMSAT_NO_MEMORY;
    for (size_t i = 0; i < nodes->count; i++)
      for (size_t label = 0; label < 2; label++) {
        size_t child = nodes->at[i].child[label];
        layer->next[i][label] = child == NONE ? 0 : below[child];
        layer->next[i][NO_LABEL] |= layer->next[i][label];
      }
  }
  return DIMSAT_OK;
}

INLINE Word go_on(const SweepLayer *layer, Word nodes, size_t choice) {
  Word next = 0;
  for (; nodes; nodes &= nodes - 1) next |= layer->next[word_first(nodes)][choice];
  return next;
}

/* ---- From one state to the next */

INLINE bool trace_covers(SweepTrace trace, SweepTrace other) {
  return !(trace.nodes & ~other.nodes) && trace.cost <= other.cost;
}

/* Keeps the traces sorted, and none covered by another. There must be room for one more. */
INLINE void add_trace(SweepTraces *traces, SweepTrace trace) {
  for (size_t i = 0; i < traces->count; i++)
    if (trace_covers(traces->at[i], trace)) return;
  size_t kept = 0;
  for (size_t i = 0; i < traces->count; i++)
    if (!trace_covers(trace, traces->at[i])) traces->at[kept++] = traces->at[i];
  traces->count = kept + 1;
  for (; kept && traces->at[kept - 1].nodes > trace.nodes; kept--)
    traces->at[kept] = traces->at[kept - 1];
  traces->at[kept] = trace;
}

/* A subsample goes on without the new example, or with it. */
INLINE SweepTrace subsample_after(const SweepLayer *layer, SweepTrace trace, size_t choice) {
  return (SweepTrace){.nodes = go_on(layer, trace.nodes, choice) & layer->targets,
                      .cost = trace.cost + (choice != NO_LABEL)};
}

static void advance_subsamples(const SweepLayer *layer, const SweepTrace *from, size_t count,
                               size_t choice, SweepTraces *to) {
  for (size_t i = 0; i < count; i++) {
    add_trace(to, subsample_after(layer, from[i], NO_LABEL));
    if (choice != NO_LABEL) add_trace(to, subsample_after(layer, from[i], choice));
  }
}

/* Makes the state after a choice, and returns whether it can still beat the best. An empty trace
 * comes first. */
HOT static bool advance(Sweep *sweep, const SweepLayer *layer, const SweepState *state,
                        size_t choice) {
  const SweepTrace *from = sweep->front.traces.at + state->first_trace;
  SweepTraces *to = &sweep->traces;
  to->count = 0;
  sweep->fitting = go_on(layer, state->fitting, choice);
  if (sweep->kind != SWEEP_CENTRES) {
    advance_subsamples(layer, from, state->traces, choice, to);
    return to->at[0].nodes || to->at[0].cost > sweep->best;
  }
  Word witnesses = layer->targets & ~sweep->fitting;
  if (choice != NO_LABEL)
    add_trace(to, (SweepTrace){.nodes = go_on(layer, state->fitting, !choice) & witnesses});
  for (size_t i = 0; i < state->traces; i++)
    add_trace(to, (SweepTrace){.nodes = go_on(layer, from[i].nodes, choice) & witnesses});
  return !to->count || to->at[0].nodes;
}

/* ---- The fronts */

static Word state_hash(Word fitting, const SweepTrace *traces, size_t count) {
  Word hash = word_mix(fitting);
  for (size_t i = 0; i < count; i++)
    hash = word_mix(hash + traces[i].nodes + SPLITMIX_STEP * (traces[i].cost + 1));
  return hash;
}

static bool is_state_being_made(const void *key, size_t item) {
  const Sweep *sweep = key;
  const SweepState *state = &sweep->next.states.at[item];
  if (state->fitting != sweep->fitting || state->traces != sweep->traces.count) return false;
  const SweepTrace *traces = sweep->next.traces.at + state->first_trace;
  return !memcmp(traces, sweep->traces.at, state->traces * sizeof *traces);
}

/* Adds the state being made to the next front, unless it is there with a sample that is as good. */
static Status keep_state(Sweep *sweep, SweepStep step, size_t breadth) {
  SweepFront *next = &sweep->next;
  Word hash = state_hash(sweep->fitting, sweep->traces.at, sweep->traces.count);
  HashSlot *slot = hash_index_probe(&next->index, hash, is_state_being_made, sweep);
  if (*slot) {
    SweepState *known = &next->states.at[hash_slot_item(slot)];
    if (sweep->kind != SWEEP_CENTRES || known->breadth >= breadth) return DIMSAT_OK;
    known->breadth = breadth;
    sweep->steps.at[known->step] = step;
    return DIMSAT_OK;
  }
  hash_slot_fill(slot, next->states.count);
  SweepState state = {.fitting = sweep->fitting,
                      .first_trace = next->traces.count,
                      .traces = sweep->traces.count,
                      .breadth = breadth,
                      .step = sweep->steps.count};
  for (size_t i = 0; i < state.traces; i++)
    TRY(PUSH(sweep->arena, next->traces, sweep->traces.at[i]));
  TRY(PUSH(sweep->arena, sweep->steps, step));
  return PUSH(sweep->arena, next->states, state);
}

static bool may_choose(const Sweep *sweep, size_t point, size_t choice) {
  if (choice == NO_LABEL) return sweep->kind != SWEEP_LABELLINGS;
  return !sweep->task->within || bit_get(sweep->task->within, point) == choice;
}

static Status advance_front(Sweep *sweep, size_t depth) {
  SweepFront *next = &sweep->next;
  next->states.count = 0;
  next->traces.count = 0;
  arena_release(sweep->arena, next->index.slots);
  TRY(hash_index_new(sweep->arena, CHOICES * sweep->front.states.count, &next->index));
  size_t points_left = sweep->task->cls->points - depth - 1;
  for (size_t i = 0; i < sweep->front.states.count; i++) {
    const SweepState *state = &sweep->front.states.at[i];
    TRY(pace_spend(&sweep->pace, sweep->arena->run, WORK_PER_LOOKUP * (1 + state->traces)));
    TRY(RESERVE(sweep->arena, sweep->traces, 2 * state->traces + 1));
    for (size_t choice = 0; choice < CHOICES; choice++) {
      if (!may_choose(sweep, sweep->diagram.order[depth], choice)) continue;
      size_t breadth = state->breadth + (choice != NO_LABEL);
      if (sweep->kind == SWEEP_CENTRES && breadth + points_left <= sweep->best) continue;
      if (!advance(sweep, &sweep->layers[depth], state, choice)) continue;
      TRY(keep_state(sweep, (SweepStep){.before = state->step, .choice = choice}, breadth));
    }
  }
  SweepFront spent = sweep->front;
  sweep->front = *next;
  *next = spent;
  return DIMSAT_OK;
}

/* ---- The witness */

/* The root, as the trace of the empty subsample. */
static const SweepTrace ROOT_TRACE = {.nodes = 1, .cost = 0};

static size_t choice_at(const Sweep *sweep, Sample sample, size_t depth) {
  size_t point = sweep->diagram.order[depth];
  return bit_get(sample.support, point) ? bit_get(sample.labels, point) : NO_LABEL;
}

/* Moves `trace` back by a point, to one that it came from. Returns whether it took the example. */
static bool trace_back(const SweepLayer *layer, const SweepTraces *before, size_t choice,
                       SweepTrace *trace) {
  for (size_t i = 0;; i++) {
    assert(i < before->count);
    bool without = trace_covers(subsample_after(layer, before->at[i], NO_LABEL), *trace);
    bool with = trace_covers(subsample_after(layer, before->at[i], choice), *trace);
    if (!without && !with) continue;
    *trace = before->at[i];
    return !without;
  }
}

/* Works the sample's traces out again, and follows the empty one back. */
static Status find_certificate(Sweep *sweep, Sample sample, Sample certificate) {
  size_t points = sweep->task->cls->points;
  SweepTraces *traces = NEW(sweep->arena, SweepTraces, points + 1);
  if (!traces) return DIMSAT_NO_MEMORY;
  TRY(PUSH(sweep->arena, traces[0], ROOT_TRACE));
  for (size_t depth = 0; depth < points; depth++) {
    TRY(RESERVE(sweep->arena, traces[depth + 1], 2 * traces[depth].count));
    advance_subsamples(&sweep->layers[depth], traces[depth].at, traces[depth].count,
                       choice_at(sweep, sample, depth), &traces[depth + 1]);
  }
  SweepTrace trace = traces[points].at[0];
  assert(!trace.nodes);
  for (size_t depth = points; depth-- > 0;)
    if (trace_back(&sweep->layers[depth], &traces[depth], choice_at(sweep, sample, depth), &trace))
      sample_add(certificate, sample_example(sample, sweep->diagram.order[depth]));
  return DIMSAT_OK;
}

static Status offer_state(Sweep *sweep, const SweepState *state) {
  size_t points = sweep->task->cls->points;
  Sample sample, certificate;
  TRY(sample_new(sweep->arena, points, &sample));
  size_t step = state->step;
  for (size_t depth = points; depth-- > 0; step = sweep->steps.at[step].before) {
    size_t choice = sweep->steps.at[step].choice;
    if (choice != NO_LABEL) sample_add(sample, example_of(sweep->diagram.order[depth], choice));
  }
  Incumbent *incumbent = sweep->task->incumbent;
  if (sweep->kind == SWEEP_CENTRES)
    return incumbent_offer(incumbent, sample.labels, sample.support);
  TRY(sample_new(sweep->arena, points, &certificate));
  TRY(find_certificate(sweep, sample, certificate));
  return incumbent_offer_certified(incumbent, sample, certificate);
}

static Status offer_best_state(Sweep *sweep) {
  const SweepFront *front = &sweep->front;
  const SweepState *best = NULL;
  for (size_t i = 0; i < front->states.count; i++) {
    const SweepState *state = &front->states.at[i];
    if (state->fitting) continue;
    size_t value = state->breadth;
    if (sweep->kind != SWEEP_CENTRES) value = front->traces.at[state->first_trace].cost;
    if (value <= sweep->best) continue;
    sweep->best = value;
    best = state;
  }
  return best ? offer_state(sweep, best) : DIMSAT_OK;
}

static Status run_sweep(Sweep *sweep, bool *finished) {
  const Class *cls = sweep->task->cls;
  size_t most_width =
      MIN(WORD_BITS, SWEEP_LEAST_WIDTH + cls->hypotheses.count / SWEEP_ROWS_PER_NODE);
  size_t *order;
  TRY(order_by_likeness(sweep->arena, &cls->hypotheses, &order));
  TRY(order_reduce_cuts(sweep->arena->run, &cls->hypotheses, order));
  TRY(diagram_build(sweep->arena, cls, order, most_width, &sweep->diagram));
  if (sweep->diagram.width == NONE) return DIMSAT_OK;
  TRY(prepare_layers(sweep));

  SweepState root = {
      .fitting = ROOT_TRACE.nodes, .traces = sweep->kind != SWEEP_CENTRES, .step = NONE};
  TRY(PUSH(sweep->arena, sweep->front.states, root));
  TRY(PUSH(sweep->arena, sweep->front.traces, ROOT_TRACE));
  TRY(RESERVE(sweep->arena, sweep->next.traces, 1));
  for (size_t depth = 0; depth < cls->points; depth++) {
    TRY(advance_front(sweep, depth));
    if (sweep->front.traces.count > SWEEP_MOST_TRACES) return DIMSAT_OK;
    if (sweep->steps.count > SWEEP_MOST_STATES) return DIMSAT_OK;
  }
  TRY(offer_best_state(sweep));
  *finished = true;
  return DIMSAT_OK;
}

Status sweep_diagram(Run *run, const ConsistencyTask *task, SweepKind kind, bool *finished) {
  *finished = false;
  Arena arena = arena_open(run);
  Sweep sweep = {
      .arena = &arena, .task = task, .kind = kind, .best = incumbent_best(task->incumbent)};
  Status status = run_sweep(&sweep, finished);
  arena_close(&arena);
  /* The tree may well fit in memory that the states do not. Shards could not agree on that. */
  return status == DIMSAT_NO_MEMORY && !task->shard.count ? run_poll(run) : status;
}
