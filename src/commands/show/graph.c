/* Each component is laid out by stress majorisation: a vertex moves to where the others, weighted
 * by nearness, would have it if distances on the page were those in the graph. The components are
 * then set side by side, in rows. */
#include "commands/show/graph.h"

#include "base/random.h"
#include <math.h>

enum { FAR = MAX_VERTICES, STARTS = 8, ROUNDS = 120 };
static const double GAP = 0.65, CLOSEST = 0.45, ROW_WIDTH = 3;

typedef struct {
  size_t count, members[MAX_VERTICES];
  size_t distance[MAX_VERTICES][MAX_VERTICES]; /* by target */
} Component;

size_t edge_point(const Class *cls, size_t a, size_t b) {
  const Word *left = rows_at(&cls->targets, a), *right = rows_at(&cls->targets, b);
  size_t point = NONE;
  for (size_t w = 0; w < cls->words; w++) {
    Word differ = left[w] ^ right[w];
    if (!differ) continue;
    if (point != NONE || word_count(differ) > 1) return NONE;
    point = w * WORD_BITS + word_first(differ);
  }
  return point;
}

static void find_distances(const Class *cls, size_t distance[][MAX_VERTICES]) {
  size_t count = cls->targets.count;
  for (size_t a = 0; a < count; a++)
    for (size_t b = 0; b < count; b++)
      distance[a][b] = a == b ? 0 : edge_point(cls, a, b) != NONE ? 1 : FAR;
  for (size_t via = 0; via < count; via++)
    for (size_t a = 0; a < count; a++)
      for (size_t b = 0; b < count; b++)
        distance[a][b] = MIN(distance[a][b], distance[a][via] + distance[via][b]);
}

/* Moves each member once, and returns the stress that it met. */
static double relax(const Component *part, Place *places) {
  double stress = 0;
  for (size_t i = 0; i < part->count; i++) {
    Place sum = {0, 0};
    double total = 0;
    for (size_t j = 0; j < part->count; j++) {
      if (i == j) continue;
      double dx = places[i].x - places[j].x, dy = places[i].y - places[j].y;
      double length = sqrt(dx * dx + dy * dy) + 1e-9;
      double ideal = (double)part->distance[part->members[i]][part->members[j]];
      /* A cube cannot lie flat, so vertices that would cover each other push harder. */
      double weight = length < CLOSEST ? 0.5 : 1 / (ideal * ideal);
      sum.x += weight * (places[j].x + ideal * dx / length);
      sum.y += weight * (places[j].y + ideal * dy / length);
      total += weight;
      stress += weight * (length - ideal) * (length - ideal);
    }
    if (total > 0) places[i] = (Place){sum.x / total, sum.y / total};
  }
  return stress;
}

static void settle(const Component *part, Place *best) {
  Random random = {1};
  double least = INFINITY;
  for (int start = 0; start < STARTS; start++) {
    Place places[MAX_VERTICES];
    for (size_t i = 0; i < part->count; i++) {
      places[i].x = random_unit(&random);
      places[i].y = random_unit(&random);
    }
    for (int round = 0; round < ROUNDS; round++) {
      double stress = relax(part, places);
      if (stress >= least) continue;
      least = stress;
      memcpy(best, places, part->count * sizeof *places);
    }
  }
}

/* Turns the widest pair level and moves the corner to (0, 0). Returns the size. */
static Place straighten(Place *places, size_t count) {
  Place axis = {1e-9, 0}, low = {INFINITY, INFINITY}, size = {0, 0};
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; j < i; j++) {
      Place span = {places[i].x - places[j].x, places[i].y - places[j].y};
      if (hypot(span.x, span.y) > hypot(axis.x, axis.y)) axis = span;
    }
  double length = hypot(axis.x, axis.y);
  for (size_t i = 0; i < count; i++) {
    Place old = places[i];
    places[i] = (Place){(old.x * axis.x + old.y * axis.y) / length,
                        (old.y * axis.x - old.x * axis.y) / length};
    low = (Place){fmin(low.x, places[i].x), fmin(low.y, places[i].y)};
  }
  for (size_t i = 0; i < count; i++) {
    places[i] = (Place){places[i].x - low.x, places[i].y - low.y};
    size = (Place){fmax(size.x, places[i].x), fmax(size.y, places[i].y)};
  }
  return size;
}

GraphLayout graph_layout(const Class *cls) {
  GraphLayout layout = {0};
  Component part = {0};
  find_distances(cls, part.distance);
  Place corner = {0, 0};
  for (size_t first = 0; first < cls->targets.count; first++) {
    part.count = 0;
    for (size_t other = 0; other < cls->targets.count; other++)
      if (part.distance[first][other] < FAR) part.members[part.count++] = other;
    if (part.members[0] != first) continue;
    Place places[MAX_VERTICES] = {{0}};
    settle(&part, places);
    Place size = straighten(places, part.count);
    if (corner.x > 0 && corner.x + size.x > fmax(ROW_WIDTH, layout.size.x))
      corner = (Place){0, layout.size.y + GAP};
    for (size_t i = 0; i < part.count; i++)
      layout.places[part.members[i]] = (Place){corner.x + places[i].x, corner.y + places[i].y};
    layout.size.x = fmax(layout.size.x, corner.x + size.x);
    layout.size.y = fmax(layout.size.y, corner.y + size.y);
    corner.x += size.x + GAP;
  }
  return layout;
}
