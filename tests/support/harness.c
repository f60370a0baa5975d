#include "tests/support/harness.h"

#include "class/group.h"
#include <stdlib.h>

enum { MOST_SYMMETRIC_ROWS = 4000, COLUMNS = 32 };

int harness_setup(void **state) {
  Arena *arena = malloc(sizeof *arena);
  if (!arena) return 1;
  *arena = arena_open(dimsat_run_new(NULL));
  *state = arena;
  return !arena->run;
}

int harness_teardown(void **state) {
  Arena *arena = *state;
  arena_close(arena);
  dimsat_run_free(arena->run);
  free(arena);
  return 0;
}

static Class *keep(Arena *arena, const Rows *rows, size_t targets, bool all_hypotheses) {
  Class *cls = NEW(arena, Class, 1);
  *cls = class_view(rows, targets, all_hypotheses);
  return cls;
}

static void add_text_rows(Arena *arena, RowSet *set, const char *text) {
  Word *row = NEW(arena, Word, set->rows.words);
  for (; *text == '0' || *text == '1'; text += *text == ',') {
    for (size_t x = 0; x < set->rows.width; x++) bit_put(row, x, *text++ == '1');
    assert_ok(rowset_add(arena, set, row, NULL));
  }
}

Class *class_from_text(Arena *arena, const char *targets, const char *others) {
  RowSet set = rowset_empty(strcspn(targets, ","));
  add_text_rows(arena, &set, targets);
  size_t count = set.rows.count;
  add_text_rows(arena, &set, others);
  return keep(arena, &set.rows, count, !strcmp(others, "all"));
}

static Class *random_closed(Arena *arena, Random *random, const Group *group, size_t targets,
                            size_t others, double density) {
  RowSet set = rowset_empty(group->degree / 2);
  Word *row = NEW(arena, Word, set.rows.words);
  size_t distinct_targets = 0;
  for (size_t i = 0, closed = 0; i < targets + others; i++) {
    for (size_t x = 0; x < set.rows.width; x++) bit_put(row, x, random_unit(random) < density);
    assert_ok(rowset_add(arena, &set, row, NULL));
    for (; closed < set.rows.count; closed++)
      for (size_t g = 0; g < group->count; g++) {
        permute_row(group_at(group, g), rows_at(&set.rows, closed), set.rows.width, row);
        assert_ok(rowset_add(arena, &set, row, NULL));
      }
    if (i < targets) distinct_targets = set.rows.count;
    if (group->count && set.rows.count > MOST_SYMMETRIC_ROWS) break;
  }
  return keep(arena, &set.rows, distinct_targets, false);
}

Class *class_random(Arena *arena, Random *random, size_t points, size_t targets, size_t others,
                    double density) {
  Group trivial = group_trivial(points);
  return random_closed(arena, random, &trivial, targets, others, density);
}

Class *class_random_symmetric(Arena *arena, Random *random, size_t points, size_t targets,
                              size_t others, double density) {
  Group group = group_trivial(points);
  Example *permutation = NEW(arena, Example, 2 * points);
  size_t period = 2 + random_below(random, 5), cycled = points - points % period;
  bool flipping = !random_below(random, 3), reflecting = random_below(random, 2);
  for (size_t g = 0; g <= reflecting; g++) {
    for (Example e = 0; e < 2 * points; e++) {
      size_t x = example_point(e), step = x % period;
      if (x < cycled) x += (g ? period - 1 - step : (step + 1) % period) - step;
      permutation[e] = example_of(x, example_label(e) != (flipping && !g));
    }
    assert_ok(group_add(arena, &group, permutation));
  }
  return class_disguised(arena, random,
                         random_closed(arena, random, &group, targets, others, density));
}

Class *class_disguised(Arena *arena, Random *random, const Class *cls) {
  size_t *order = NEW(arena, size_t, cls->points);
  random_order(random, order, cls->points);
  Rows rows;
  assert_ok(rows_new(arena, cls->points, cls->hypotheses.count, &rows));
  for (size_t x = 0; x < cls->points; x++) {
    bool flipped = random_below(random, 2);
    for (size_t i = 0; i < rows.count; i++)
      bit_put(rows_at(&rows, i), order[x], bit_get(rows_at(&cls->hypotheses, i), x) != flipped);
  }
  return keep(arena, &rows, cls->targets.count, cls->all_hypotheses);
}

static bool read_cells(FILE *file, char *line, int size, char *cells[COLUMNS]) {
  if (!fgets(line, size, file)) return false;
  char *rest;
  for (size_t i = 0; i < COLUMNS; i++) cells[i] = strtok_r(i ? NULL : line, "\t\r\n", &rest);
  return true;
}

/* Visits one pair in `stride`. Returns how many there are: none if the table has no such column. */
static size_t visit_table(Arena *arena, const char *path, const char *measure, size_t stride,
                          CaseVisitor *visit) {
  FILE *file = fopen(path, "r");
  assert_non_null(file);
  char line[2048], *cells[COLUMNS] = {0};
  assert_true(read_cells(file, line, sizeof line, cells));
  size_t column = 0, visited = 0;
  for (size_t i = 0; i < COLUMNS; i++)
    if (cells[i] && !strcmp(cells[i], measure)) column = i;
  for (; column && read_cells(file, line, sizeof line, cells); visited++) {
    if (visited % stride) continue;
    Arena scratch = arena_open(arena->run);
    visit(&scratch, class_from_text(&scratch, cells[0], cells[1]), measure, cells[column]);
    arena_close(&scratch);
  }
  fclose(file);
  return visited;
}

static void visit_tables(Arena *arena, const char *measure, size_t stride, CaseVisitor *visit) {
  size_t visited = visit_table(arena, "tests/data/small.tsv", measure, stride, visit);
  if (visited)
    assert_int_equal(visited, 600);
  else
    assert_int_equal(visit_table(arena, "tests/data/further.tsv", measure, stride, visit), 360);
}

void for_all_small_cases(Arena *arena, const char *measure, CaseVisitor *visit) {
  visit_tables(arena, measure, 1, visit);
}

void for_each_small_case(Arena *arena, const char *measure, CaseVisitor *visit) {
  enum { COMPRESSION_STRIDE = 19 };
  size_t length = strlen(measure);
  bool is_compression = length > 2 && !strcmp(measure + length - 2, "sc");
  visit_tables(arena, measure, is_compression ? COMPRESSION_STRIDE : 1, visit);
}

const char *value_as_text(Arena *arena, DimsatValue value) {
  if (value.denominator == 0) return "infinite";
  if (value.denominator == 1) return arena_print(arena, "%d", (int)value.numerator);
  return arena_print(arena, "%d/%d", (int)value.numerator, (int)value.denominator);
}
