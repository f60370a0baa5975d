/* A graph is no class until it is said which sets are meant, so it is turned away with a hint. */
#include "input/table_file.h"

#include "input/matrix.h"
#include "input/set_reader.h"

static Status refuse(const Source *source, const char *why) {
  Run *run = source->arena->run;
  return blame(run, source->name, 1, run_fail(run, DIMSAT_INVALID, "%s", why));
}

static Status read_hypergraph(Source *source, Description *description) {
  SetReader reader = {.description = description, .points.arena = source->arena};
  TRY(set_reader_read(&reader, source, 0));
  if (!description->sets.ends.count || !reader.declaration.vertices)
    return refuse(source, "the hypergraph has no vertices or no sets");
  return set_reader_finish(&reader, source->name);
}

Status table_file_read(Source *source, Description *description, Points *columns) {
  ProblemKind problem = problem_line_peek(source);
  if (problem == PROBLEM_ON_SETS) return read_hypergraph(source, description);
  if (source_is_named(source, ".hgr"))
    return refuse(source, "expected PACE's problem line, such as \"p hs 4 5\"");
  if (problem == PROBLEM_ON_GRAPH || source_is_named(source, ".g6") ||
      source_is_named(source, ".s6") || source_is_named(source, ".mtx"))
    return refuse(source, "this is a graph; write --family neighbourhoods --edges FILE");
  description->has_table = true;
  description->listed.arena = &description->arena;
  return matrix_read(source, description->table, &description->listed, columns);
}
