/* Walks the trie of the rows depth first, and looks each node up by its children on the way back.
 */
#include "class/diagram.h"

#include "base/pace.h"

/* Where the walk is in one layer. */
typedef struct {
  /* The rows that lead here lie in `indices` from `begin` to `end`, those with label 0 first. */
  size_t begin, middle, end;
  size_t finished;  /* how many children are known */
  DiagramNode node; /* so far */
  RowSet known;     /* the layer's nodes, each as the row of its two children */
} DiagramFrame;

typedef struct {
  Arena *arena, *scratch;
  const Class *cls;
  Diagram *diagram;
  uint32_t *indices;
  DiagramFrame *frames;
} DiagramBuilder;

static void enter(DiagramBuilder *builder, size_t depth, size_t begin, size_t end) {
  const Class *cls = builder->cls;
  uint32_t *indices = builder->indices;
  size_t point = builder->diagram->order[depth];
  size_t middle = begin;
  for (size_t i = begin; i < end; i++) {
    uint32_t index = indices[i];
    indices[i] = indices[middle];
    indices[middle] = index;
    middle += !bit_get(rows_at(&cls->hypotheses, index), point);
  }
  DiagramFrame *frame = &builder->frames[depth];
  frame->begin = begin;
  frame->middle = middle;
  frame->end = end;
  frame->finished = 0;
  frame->node.has_target = false;
}

/* Hands a node of the next layer, or NONE, to the frame. */
static void finish_child(DiagramBuilder *builder, size_t depth, size_t child) {
  DiagramFrame *frame = &builder->frames[depth];
  frame->node.child[frame->finished++] = child;
  if (child != NONE)
    frame->node.has_target |= builder->diagram->layers[depth + 1].at[child].has_target;
}

static Status find_node(DiagramBuilder *builder, size_t depth, size_t *index) {
  DiagramFrame *frame = &builder->frames[depth];
  DiagramLayer *layer = &builder->diagram->layers[depth];
  Word children[2] = {frame->node.child[0], frame->node.child[1]};
  TRY(rowset_add(builder->scratch, &frame->known, children, index));
  if (*index == layer->count) TRY(PUSH(builder->arena, *layer, frame->node));
  builder->diagram->width = MAX(builder->diagram->width, layer->count);
  return DIMSAT_OK;
}

static Status walk_trie(DiagramBuilder *builder, size_t most_width) {
  const Class *cls = builder->cls;
  Pace pace = {0};
  size_t depth = 0;
  enter(builder, 0, 0, cls->hypotheses.count);
  while (builder->diagram->width <= most_width) {
    const DiagramFrame *frame = &builder->frames[depth];
    TRY(pace_spend(&pace, builder->arena->run, frame->end - frame->begin));
    if (frame->finished == 2) {
      size_t node;
      TRY(find_node(builder, depth, &node));
      if (depth == 0) return DIMSAT_OK;
      finish_child(builder, --depth, node);
      continue;
    }
    size_t begin = frame->finished ? frame->middle : frame->begin;
    size_t end = frame->finished ? frame->end : frame->middle;
    if (begin == end)
      finish_child(builder, depth, NONE);
    else if (depth + 1 == cls->points)
      finish_child(builder, depth, builder->indices[begin] >= cls->targets.count);
    else
      enter(builder, ++depth, begin, end);
  }
  builder->diagram->width = NONE;
  return DIMSAT_OK;
}

static Status build(DiagramBuilder *builder, size_t most_width) {
  const Class *cls = builder->cls;
  Diagram *diagram = builder->diagram;
  diagram->layers = NEW(builder->arena, DiagramLayer, cls->points + 1);
  builder->indices = NEW(builder->scratch, uint32_t, cls->hypotheses.count);
  builder->frames = NEW(builder->scratch, DiagramFrame, cls->points);
  if (!diagram->layers || !builder->indices || !builder->frames) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < cls->hypotheses.count; i++) builder->indices[i] = (uint32_t)i;
  for (size_t depth = 0; depth < cls->points; depth++)
    builder->frames[depth].known = rowset_empty((size_t)2 * WORD_BITS);

  DiagramLayer *ends = &diagram->layers[cls->points];
  TRY(PUSH(builder->arena, *ends, (DiagramNode){.child = {NONE, NONE}, .has_target = true}));
  if (cls->hypotheses.count > cls->targets.count)
    TRY(PUSH(builder->arena, *ends, (DiagramNode){.child = {NONE, NONE}}));
  diagram->width = ends->count;
  return walk_trie(builder, most_width);
}

Status diagram_build(Arena *arena, const Class *cls, const size_t *order, size_t most_width,
                     Diagram *out) {
  *out = (Diagram){.order = order};
  Arena scratch = arena_open(arena->run);
  DiagramBuilder builder = {.arena = arena, .scratch = &scratch, .cls = cls, .diagram = out};
  Status status = build(&builder, most_width);
  arena_close(&scratch);
  return status;
}
