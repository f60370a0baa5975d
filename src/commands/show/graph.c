/* Each component is laid out by stress majorisation: a vertex moves to where the others, weighted
 * by nearness, would have it if distances on the page were those in the graph. The components are
 * then set side by side, in rows. */
#include "commands/show/graph.h"

#include "base/random.h"
#include "base/tuning/pictures.h"
#include <math.h>

enum { UNREACHABLE = MAX_VERTICES }; /* longer than any path */
static const double TINY = 1e-9;     /* keeps a length that divides from being 0 */

typedef struct {
  size_t between[MAX_VERTICES][MAX_VERTICES]; /* by target */
} GraphDistances;

typedef struct {
  const GraphDistances *distances;
  size_t count;
  size_t members[MAX_VERTICES];
} GraphComponent;

static Place place_minus(Place a, Place b) { return (Place){a.x - b.x, a.y - b.y}; }
static double length_of(Place span) { return hypot(span.x, span.y); }

/* By Floyd and Warshall's method. */
static void find_distances(const Class *cls, GraphDistances *out) {
  size_t count = cls->targets.count;
  for (size_t a = 0; a < count; a++) {
    for (size_t b = 0; b < count; b++)
      out->between[a][b] = edge_point(cls, a, b) == NONE ? UNREACHABLE : 1;
    out->between[a][a] = 0;
  }
  for (size_t via = 0; via < count; via++)
    for (size_t a = 0; a < count; a++)
      for (size_t b = 0; b < count; b++)
        out->between[a][b] = MIN(out->between[a][b], out->between[a][via] + out->between[via][b]);
}

/* Moves each member once, and returns the stress that it met: the sum of weight * error^2. */
static double relax(const GraphComponent *component, Place *places) {
  double stress = 0;
  for (size_t i = 0; i < component->count; i++) {
    const size_t *distance_to = component->distances->between[component->members[i]];
    Place sum = {0, 0};
    double total_weight = 0;
    for (size_t j = 0; j < component->count; j++) {
      if (i == j) continue;
      Place span = place_minus(places[i], places[j]);
      double length = sqrt(span.x * span.x + span.y * span.y) + TINY;
      double ideal = (double)distance_to[component->members[j]];
      double weight = length < CROWDED_DISTANCE ? CROWDED_WEIGHT : 1 / (ideal * ideal);
      sum.x += weight * (places[j].x + ideal * span.x / length);
      sum.y += weight * (places[j].y + ideal * span.y / length);
      total_weight += weight;
      stress += weight * (length - ideal) * (length - ideal);
    }
    if (total_weight > 0) places[i] = (Place){sum.x / total_weight, sum.y / total_weight};
  }
  return stress;
}

/* The seed is fixed, so that a class always gets the same picture. */
static void settle(const GraphComponent *component, Place *best) {
  Random random = {1};
  double least_stress = INFINITY;
  for (int start = 0; start < LAYOUT_STARTS; start++) {
    Place places[MAX_VERTICES];
    for (size_t i = 0; i < component->count; i++) {
      places[i].x = random_unit(&random);
      places[i].y = random_unit(&random);
    }
    for (int round = 0; round < LAYOUT_ROUNDS; round++) {
      double stress = relax(component, places);
      if (stress >= least_stress) continue;
      least_stress = stress;
      memcpy(best, places, component->count * sizeof *places);
    }
  }
}

static void turn_widest_pair_level(Place *places, size_t count) {
  Place axis = {TINY, 0};
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; j < i; j++) {
      Place span = place_minus(places[i], places[j]);
      if (length_of(span) > length_of(axis)) axis = span;
    }
  double length = length_of(axis);
  for (size_t i = 0; i < count; i++) {
    Place old = places[i];
    places[i].x = (old.x * axis.x + old.y * axis.y) / length;
    places[i].y = (old.y * axis.x - old.x * axis.y) / length;
  }
}

/* Moves the corner of the places to (0, 0), and returns their size. */
static Place move_to_origin(Place *places, size_t count) {
  Place corner = {INFINITY, INFINITY};
  for (size_t i = 0; i < count; i++)
    corner = (Place){fmin(corner.x, places[i].x), fmin(corner.y, places[i].y)};
  Place size = {0, 0};
  for (size_t i = 0; i < count; i++) {
    places[i] = place_minus(places[i], corner);
    size = (Place){fmax(size.x, places[i].x), fmax(size.y, places[i].y)};
  }
  return size;
}

/* `corner` is where the next component may go. */
static void add_component(const GraphComponent *component, GraphLayout *layout, Place *corner) {
  Place places[MAX_VERTICES] = {{0}};
  settle(component, places);
  turn_widest_pair_level(places, component->count);
  Place size = move_to_origin(places, component->count);
  bool fits_row = corner->x + size.x <= fmax(COMPONENT_ROW_WIDTH, layout->size.x);
  if (corner->x > 0 && !fits_row) *corner = (Place){0, layout->size.y + COMPONENT_GAP};
  for (size_t i = 0; i < component->count; i++)
    layout->places[component->members[i]] =
        (Place){corner->x + places[i].x, corner->y + places[i].y};
  layout->size.x = fmax(layout->size.x, corner->x + size.x);
  layout->size.y = fmax(layout->size.y, corner->y + size.y);
  corner->x += size.x + COMPONENT_GAP;
}

GraphLayout graph_layout(const Class *cls) {
  size_t count = cls->targets.count;
  assert(count <= MAX_VERTICES);
  GraphDistances distances;
  find_distances(cls, &distances);
  GraphLayout layout = {0};
  Place corner = {0, 0};
  for (size_t first = 0; first < count; first++) {
    GraphComponent component = {.distances = &distances};
    for (size_t other = 0; other < count; other++)
      if (distances.between[first][other] < UNREACHABLE)
        component.members[component.count++] = other;
    bool is_new = component.members[0] == first;
    if (is_new) add_component(&component, &layout, &corner);
  }
  return layout;
}
