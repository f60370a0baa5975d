/* The families of graphs against their definitions. */
#include "input/description.h"
#include "tests/support/harness.h"

static void free_description(void *description) { dimsat_description_free(description); }

/* The edges are drawn with replacement, so there are loops, repeats and lone vertices. */
static Description *random_graph(Arena *arena, Random *random, const char *family, size_t vertices,
                                 size_t edges) {
  Description *description;
  assert_ok(dimsat_family(arena->run, family, &description));
  assert_ok(arena_defer(arena, free_description, description));
  assert_ok(dimsat_set(description, "n", numeral_of(vertices).text));
  description->parameters.given |= PARAMETER_EDGES;
  for (size_t i = 0; i < edges; i++) {
    VertexPair edge;
    edge.from = (uint32_t)random_below(random, vertices);
    edge.to = (uint32_t)random_below(random, vertices);
    assert_ok(PUSH(arena, description->parameters.edges, edge));
  }
  return description;
}

static Class *listed(Arena *arena, const Description *description) {
  Class *cls;
  assert_ok(dimsat_list(description, &cls));
  assert_ok(class_own(arena, cls));
  return cls;
}

enum { MOST_VERTICES = 70, UNREACHABLE = 1000 };
typedef struct {
  size_t between[MOST_VERTICES][MOST_VERTICES];
} GraphDistances;

/* By Floyd and Warshall. */
static void find_distances(const Parameters *graph, GraphDistances *out) {
  for (size_t u = 0; u < graph->n; u++)
    for (size_t v = 0; v < graph->n; v++) out->between[u][v] = UNREACHABLE;
  for (size_t i = 0; i < graph->edges.count; i++) {
    VertexPair edge = graph->edges.at[i];
    out->between[edge.from][edge.to] = 1;
    out->between[edge.to][edge.from] = 1;
  }
  for (size_t v = 0; v < graph->n; v++) out->between[v][v] = 0;
  for (size_t via = 0; via < graph->n; via++)
    for (size_t u = 0; u < graph->n; u++)
      for (size_t v = 0; v < graph->n; v++)
        out->between[u][v] = MIN(out->between[u][v], out->between[u][via] + out->between[via][v]);
}

static void expect_balls(Arena *arena, const Description *description, size_t least_radius,
                         size_t greatest_radius) {
  size_t n = description->parameters.n;
  GraphDistances distances;
  find_distances(&description->parameters, &distances);
  RowSet balls = rowset_empty(n);
  for (size_t u = 0; u < n; u++) {
    for (size_t radius = least_radius; radius <= greatest_radius; radius++) {
      Word ball[2] = {0};
      for (size_t v = 0; v < n; v++) bit_put(ball, v, distances.between[u][v] <= radius);
      assert_ok(rowset_add(arena, &balls, ball, NULL));
    }
  }
  const Rows *targets = &listed(arena, description)->targets;
  assert_int_equal(targets->count, balls.rows.count);
  assert_memory_equal(targets->bits, balls.rows.bits,
                      targets->count * targets->words * sizeof(Word));
}

static void balls_match_their_definition(void **state) {
  Arena *arena = *state;
  Random random = {1};
  for (size_t n = 1; n <= MOST_VERTICES; n++) {
    Description *description =
        random_graph(arena, &random, "balls", n, random_below(&random, 2 * n));
    expect_balls(arena, description, 0, n);
    size_t radius = random_below(&random, 6);
    assert_ok(dimsat_set(description, "radius", numeral_of(radius).text));
    expect_balls(arena, description, radius, radius);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(balls_match_their_definition)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
