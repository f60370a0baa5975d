/* From a path to a description. The ending of the name tells a class file from a table, and
 * otherwise the first line does. */
#include "input/class_file/class_file.h"
#include "input/problem_line.h"
#include "input/table_file.h"

static bool is_named_any(const Source *source, const char *const *endings) {
  for (; *endings; endings++)
    if (source_is_named(source, *endings)) return true;
  return false;
}

/* Whether the first line that is not a comment has a key, or a mark that only YAML has. */
static bool starts_like_class_file(const Source *source) {
  const char *line = source->at + byte_order_mark_length(source->at);
  bool is_utf16 = *line == '\xff' || *line == '\xfe';
  if (is_utf16) return true;
  for (;;) {
    line += strspn(line, " \t\r\n");
    if (*line != '#') break;
    line += strcspn(line, "\r\n");
  }
  if (!*line || !strncmp(line, "%YAML", strlen("%YAML"))) return true;
  if (strspn(line, "-") == strlen("---") && strchr(" \r\n", line[strlen("---")])) return true;
  if (*line == '{') return !strchr("{01", line[1]); /* which start rows in braces */
  return line[strcspn(line, ":#\r\n")] == ':' && problem_line_peek(source) == NO_PROBLEM_LINE;
}

static bool is_class_file(const Source *source) {
  if (is_named_any(source, (const char *const[]){".yaml", ".yml", ".json", NULL})) return true;
  if (is_named_any(source, (const char *const[]){".txt", ".csv", ".tsv", ".s6", NULL}))
    return false;
  return starts_like_class_file(source);
}

static Status read_file(Arena *scratch, const char *path, const DimsatReading *reading,
                        Description *description) {
  if (reading->header) TRY(description_set(description, "header", (Text){.text = reading->header}));
  if (reading->names) TRY(description_set(description, "names", (Text){.text = reading->names}));
  Source source;
  TRY(source_open(scratch, path, &source));
  description->path = arena_print(&description->arena, "%s", source.name);
  if (!description->path) return DIMSAT_NO_MEMORY;
  if (is_class_file(&source)) return class_file_read(&source, description);
  description->lines.source = 1;
  return table_file_read(&source, description, &description->domain);
}

Status dimsat_read_with(Run *run, const char *path, const DimsatReading *reading,
                        Description **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, path && out);
  Description *description;
  TRY(description_new(run, &description));
  Arena scratch = arena_open(run);
  Status status = read_file(&scratch, path, reading ? reading : &(DimsatReading){0}, description);
  arena_close(&scratch);
  if (status)
    dimsat_description_free(description);
  else
    *out = description;
  return status;
}

Status dimsat_read(Run *run, const char *path, Description **out) {
  return dimsat_read_with(run, path, NULL, out);
}
