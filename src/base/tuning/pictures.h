/* The drawing of a one-inclusion graph. Lengths are in units of an edge's ideal length. */
#ifndef DIMSAT_BASE_TUNING_PICTURES_H
#define DIMSAT_BASE_TUNING_PICTURES_H

/* A random start may end in a tangle, so the best of several is kept. With at most 32 vertices all
 * the rounds together take about a million steps. */
enum { LAYOUT_STARTS = 8, LAYOUT_ROUNDS = 120 };

/* A cube cannot lie flat. Vertices that are so close that they would cover each other push apart
 * with this weight, which is twice what they would have at distance 2. */
#define CROWDED_DISTANCE 0.45
#define CROWDED_WEIGHT 0.5

/* Components stand clear of each other's circles, in rows that are about as wide as a cube. */
#define COMPONENT_GAP 0.65
#define COMPONENT_ROW_WIDTH 3.0

/* In pixels. The shortest leaves room for a name of six letters between two vertices. An edge grows
 * in steps until no names collide, but a graph at three times the size is as much as a screen
 * shows. */
enum { SHORTEST_EDGE = 84, EDGE_STEP = 12, LONGEST_EDGE = 252 };

#endif
