/* The keys with one value each, which a class file gives and dimsat_set overrides. */
#include "input/description.h"

#include "input/edges.h"
#include <limits.h>
#include <stdlib.h>

static Status parse_whole(Run *run, const char *key, const char *text, uint64_t least,
                          uint64_t greatest, uint64_t *out) {
  if (text_to_number(text, greatest, out) && *out >= least) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID, "%s must be a whole number from %ju to %ju, not \"%s\"", key,
                  (uintmax_t)least, (uintmax_t)greatest, excerpt(text).text);
}

static Status parse_density(Run *run, const char *text, double *out) {
  char *end;
  *out = strtod(text, &end);
  if (*text && !*end && *out >= 0 && *out <= 1) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID, "density must be a number from 0 to 1, not \"%s\"",
                  excerpt(text).text);
}

static Status set_bound(Run *run, const char *key, Text value, long *bound, size_t *line) {
  uint64_t number;
  TRY(parse_whole(run, key, value.text, 0, INT_MAX, &number));
  *bound = (long)number;
  *line = value.line;
  return DIMSAT_OK;
}

static Status set_parameter(Description *description, const char *key, Text value) {
  Run *run = description->run;
  Parameters *parameters = &description->parameters;
  uint64_t number;
  if (!strcmp(key, "n")) {
    TRY(parse_whole(run, key, value.text, 1, INT_MAX, &number));
    parameters->n = (size_t)number;
    parameters->given |= PARAMETER_N;
    description->lines.n = value.line;
  } else if (!strcmp(key, "k")) {
    TRY(parse_whole(run, key, value.text, 0, INT_MAX, &number));
    parameters->k = (size_t)number;
    parameters->given |= PARAMETER_K;
  } else if (!strcmp(key, "count")) {
    TRY(parse_whole(run, key, value.text, 1, UINT32_MAX, &number));
    parameters->count = (size_t)number;
    parameters->given |= PARAMETER_COUNT;
  } else if (!strcmp(key, "radius")) {
    TRY(parse_whole(run, key, value.text, 0, INT_MAX, &number));
    parameters->radius = (size_t)number;
    parameters->given |= PARAMETER_RADIUS;
  } else if (!strcmp(key, "seed")) {
    TRY(parse_whole(run, key, value.text, 0, UINT64_MAX, &parameters->seed));
    parameters->given |= PARAMETER_SEED;
  } else if (!strcmp(key, "density")) {
    TRY(parse_density(run, value.text, &parameters->density));
    parameters->given |= PARAMETER_DENSITY;
  } else if (!strcmp(key, "open")) {
    TableSetting setting;
    TRY(table_setting_parse(run, key, value.text, &setting));
    parameters->open = setting == TABLE_YES;
    parameters->given |= PARAMETER_OPEN;
  } else {
    return run_fail(run, DIMSAT_INVALID, "\"%s\" cannot be set", excerpt(key).text);
  }
  return DIMSAT_OK;
}

static Status set_table_option(Description *description, const char *key, const char *text,
                               TableSetting *setting) {
  if (description->has_table)
    return run_fail(description->run, DIMSAT_INVALID,
                    "\"%s\" comes too late, since the file has been read", key);
  return table_setting_parse(description->run, key, text, setting);
}

Status description_set(Description *description, const char *key, Text value) {
  Run *run = description->run;
  if (!strcmp(key, "m")) return set_bound(run, key, value, &description->m, &description->lines.m);
  if (!strcmp(key, "M")) return set_bound(run, key, value, &description->M, &description->lines.M);
  if (!strcmp(key, "header"))
    return set_table_option(description, key, value.text, &description->table.header);
  if (!strcmp(key, "names"))
    return set_table_option(description, key, value.text, &description->table.names);
  if (strcmp(key, "label") != 0) return set_parameter(description, key, value);
  description->label_column = arena_print(&description->arena, "%s", value.text);
  return description->label_column ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static Status set_subdomain(Description *description, const char *list) {
  Texts names = {0};
  TRY(texts_split(&description->arena, (Text){.text = list}, ",", &names));
  if (!names.count) return run_fail(description->run, DIMSAT_INVALID, "the subdomain is empty");
  description->subdomain = names;
  description->lines.subdomain = 0;
  return DIMSAT_OK;
}

static Status read_edge_file(Arena *scratch, Description *description, const char *path) {
  Source source;
  TRY(source_open(scratch, path, &source));
  EdgeReader reader = edge_reader_new(scratch, description);
  TRY(edges_read(&reader, &source, 0));
  return edges_finish(&reader, source.name, 1);
}

static Status set_edges(Description *description, const char *path) {
  const Family *family = description->family;
  if (!family || !(family->needs & PARAMETER_EDGES))
    return run_fail(description->run, DIMSAT_INVALID,
                    "\"edges\" belongs to a family of graphs, such as neighbourhoods");
  if (description->parameters.given & PARAMETER_EDGES)
    return run_fail(description->run, DIMSAT_INVALID, "the class has its edges already");
  Arena scratch = arena_open(description->run);
  Status status = read_edge_file(&scratch, description, path);
  arena_close(&scratch);
  return status;
}

static Status set_encoding(Description *description, const char *word) {
  if (!strcmp(word, "listed"))
    description->encoding = DIMSAT_LISTED;
  else if (!strcmp(word, "symbolic"))
    description->encoding = DIMSAT_SYMBOLIC;
  else
    return run_fail(description->run, DIMSAT_INVALID,
                    "encoding must be listed or symbolic, not \"%s\"", excerpt(word).text);
  return DIMSAT_OK;
}

Status dimsat_set(Description *description, const char *key, const char *value) {
  if (!description) return DIMSAT_INVALID;
  REQUIRE(description->run, key && value);
  if (!strcmp(key, "encoding")) return set_encoding(description, value);
  if (!strcmp(key, "subdomain")) return set_subdomain(description, value);
  if (!strcmp(key, "edges")) return set_edges(description, value);
  TRY(description_set(description, key, (Text){.text = value}));
  /* A family of hypotheses follows the new number of points. */
  if (!strcmp(key, "n") && description->hypotheses)
    description->hypotheses->parameters.given &= ~(unsigned)PARAMETER_N;
  return DIMSAT_OK;
}
