/* The families of graphs against their definitions, and the search for vc in sparse classes against
 * brute force and the search on rows. */
#include "input/description.h"
#include "measures/shattering/vc_search.h"
#include "measures/shattering/vc_sparse.h"
#include "tests/support/brute.h"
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

static Class *as_sparse(Arena *arena, const Class *cls) {
  const Rows *rows = &cls->targets;
  IndexLists *lists = NEW(arena, IndexLists, 1);
  assert_ok(index_lists_new(arena, rows->width, rows->count, rows->width * rows->count, lists));
  size_t next = 0;
  for (size_t i = 0; i < rows->count; i++) {
    FOR_EACH_BIT (x, rows_at(rows, i), rows->words) lists->members[next++] = (uint32_t)x;
    lists->starts[i + 1] = next;
  }
  Arena empty = arena_open(arena->run);
  Class *sparse;
  assert_ok(class_adopt_sparse(&empty, lists, &sparse));
  assert_ok(class_own(arena, sparse));
  return sparse;
}

/* The value by one search alone. */
static int64_t vc_by(Status (*search)(Arena *, Incumbent *), Arena *arena, const Class *cls) {
  Analysis analysis = analysis_open(arena->run, cls);
  Result *result = analysis_result(&analysis, &VC);
  Incumbent incumbent;
  Sample largest = {0};
  incumbent_open(&incumbent, &analysis, GOAL_EXACT, result, &largest);
  assert_ok(search(&analysis.arena, &incumbent));
  int64_t value = result->lower.numerator;
  analysis_close(&analysis);
  return value;
}

/* The analysis checks the witnesses. */
static void expect_vc(Arena *arena, const Class *cls, int64_t value) {
  const Goal goals[] = {GOAL_EXACT, {value - 1, value}, {value, value + 1}, {value + 1, value + 2}};
  for (size_t i = 0; i < LENGTH(goals); i++) {
    Analysis analysis = analysis_open(arena->run, cls);
    assert_ok(analysis_narrow(&analysis, &VC, goals[i]));
    const Result *result = analysis_result(&analysis, &VC);
    assert_true(result_meets(result, goals[i]));
    assert_in_range(value, result->lower.numerator, result->upper.numerator);
    analysis_close(&analysis);
  }
}

static void the_sparse_search_matches_brute_force(void **state) {
  Arena *arena = *state;
  Random random = {2};
  for (size_t trial = 0; trial < 600; trial++) {
    size_t points = 1 + trial % 8;
    size_t targets = 1 + random_below(&random, word_bit(points));
    Class *cls = class_random(arena, &random, points, targets, 0, random_unit(&random));
    int64_t value = brute_measure(cls, "vc");
    expect_vc(arena, as_sparse(arena, cls), value);
    assert_int_equal(vc_by(vc_sparse_search, arena, cls), value);
  }
}

/* Here a link has several words, and often shatters a set that the class does not. */
static void the_sparse_search_matches_that_on_rows(void **state) {
  Arena *arena = *state;
  Random random = {3};
  for (size_t trial = 0; trial < 60; trial++) {
    size_t points = 10 + random_below(&random, 8);
    size_t targets = 100 + random_below(&random, 600);
    Class *cls = class_random(arena, &random, points, targets, 0, 0.1 + 0.8 * random_unit(&random));
    expect_vc(arena, as_sparse(arena, cls), vc_by(vc_search, arena, cls));
  }
}

/* These take long enough for the search to turn to their symmetries. */
static void the_sparse_search_loses_no_set_to_symmetry(void **state) {
  Arena *arena = *state;
  Random random = {5};
  for (size_t trial = 0; trial < 40; trial++) {
    size_t points = 24 + random_below(&random, 12);
    size_t targets = 30 + random_below(&random, 80);
    Class *cls = class_random_symmetric(arena, &random, points, targets, 0, 0.3);
    assert_int_equal(vc_by(vc_sparse_search, arena, cls), vc_by(vc_search, arena, cls));
  }
}

/* Adds hubs, and copies of the first vertices. */
static void make_uneven(Arena *arena, Random *random, Parameters *graph) {
  for (size_t i = 0, edges = graph->edges.count; i < edges; i++) {
    VertexPair *edge = &graph->edges.at[i];
    if (random_below(random, 3) == 0) edge->from %= 8;
    if (edge->from >= 4) continue;
    VertexPair copy = {(uint32_t)graph->n - 1 - edge->from, edge->to};
    assert_ok(PUSH(arena, graph->edges, copy));
  }
}

static void a_sparse_graph_has_the_class_that_its_rows_have(void **state) {
  Arena *arena = *state;
  Random random = {4};
  for (size_t trial = 0; trial < 60; trial++) {
    arena->run->settings.threads = 1 + (unsigned)trial % 3;
    size_t n = 300 + random_below(&random, 200);
    Description *graph =
        random_graph(arena, &random, "neighbourhoods", n, random_below(&random, 3 * n));
    if (trial % 4) make_uneven(arena, &random, &graph->parameters);
    assert_ok(dimsat_set(graph, "open", random_below(&random, 2) ? "yes" : "no"));
    Class *dense = listed(arena, graph), *sparse;
    assert_ok(description_list_for(arena->run, graph, UNSET, UNSET, true, &sparse));
    assert_ok(class_own(arena, sparse));
    assert_non_null(sparse->sparse);

    int64_t value = vc_by(vc_search, arena, dense);
    expect_vc(arena, sparse, value);
    expect_vc(arena, class_disguised(arena, &random, dense), value);
    assert_ok(class_make_rows(arena->run, sparse));
    assert_int_equal(class_hash(sparse), class_hash(dense));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(balls_match_their_definition),
                                     TEST(the_sparse_search_matches_brute_force),
                                     TEST(the_sparse_search_matches_that_on_rows),
                                     TEST(the_sparse_search_loses_no_set_to_symmetry),
                                     TEST(a_sparse_graph_has_the_class_that_its_rows_have)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
