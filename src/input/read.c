/* Class files. The keys are read as they come, and tied together once the document has ended. */
#include "input/concepts.h"
#include "input/matrix.h"
#include "input/values.h"
#include <strings.h>

/* The first four are the ways to give a class. From KEY_UPPER on, only the targets may have it. */
typedef enum {
  KEY_CONCEPTS,
  KEY_SETS,
  KEY_FAMILY,
  KEY_FILE,
  KEY_NAME,
  KEY_DESCRIPTION,
  KEY_SOURCE,
  KEY_DOMAIN,
  KEY_N,
  KEY_COUNT,
  KEY_DENSITY,
  KEY_SEED,
  KEY_GENERATORS,
  KEY_EDGES,
  KEY_CLOSE_UNDER,
  KEY_LOWER,
  KEY_UPPER,
  KEY_HYPOTHESES,
  KEY_SUBDOMAIN,
  KEY_CLAIMS,
  KEY_REFUTES,
  KEY_WEIGHTS,
  KEY_SCENARIOS,
  KEYS
} Key;

static const char *const KEY_NAMES[KEYS] = {
    "concepts",   "sets",   "family",      "file",    "name",     "description",
    "source",     "domain", "n",           "count",   "density",  "seed",
    "generators", "edges",  "close_under", "m",       "M",        "hypotheses",
    "subdomain",  "claims", "refutes",     "weights", "scenarios"};

typedef struct Reader Reader;
struct Reader {
  Arena *scratch;
  Events *events;
  Description *description;
  size_t lines[KEYS];
  Key source; /* KEYS until one of the first four has come */
  RowReader rows;
  Listing generators;
  Sets sets;
  const char *file;
  Reader *hypotheses;
};

static Reader *reader_new(Arena *scratch, Events *events, Description *description) {
  Reader *reader = NEW(scratch, Reader, 1);
  if (!reader) return NULL;
  *reader = (Reader){.scratch = scratch, .events = events, .description = description};
  reader->source = KEYS;
  reader->sets.arena = scratch;
  description->listed.arena = reader->generators.arena = &description->arena;
  description->lines.source = events->line;
  return reader;
}

static Status read_rows(Reader *reader, Listing *listing) {
  reader->rows = (RowReader){.listing = listing};
  TRY(concepts_read_rows(reader->events, &reader->rows));
  return row_finish(&reader->rows,
                    listing == &reader->generators ? NULL : reader->description->path);
}

static Status read_text(Reader *reader, const char **out) {
  Text text;
  TRY(events_text(reader->events, &reader->description->arena, "text", &text));
  *out = text.text;
  return DIMSAT_OK;
}

static Status read_key(void *context);

static Status read_hypotheses(Reader *reader) {
  Events *events = reader->events;
  Description *d = reader->description;
  d->all_hypotheses = events->kind == EVENT_TEXT && !strcasecmp(events->text, "all");
  if (d->all_hypotheses) return DIMSAT_OK;
  if (events->kind == EVENT_TEXT && !events_is_block(events) && !is_joined_bits(events->text))
    return events_refuse(events, "\"all\", a list of rows or a class");
  TRY(description_new(d->run, &d->hypotheses));
  d->hypotheses->path = d->path;
  d->hypotheses->targets = d;
  Reader *inner = reader->hypotheses = reader_new(reader->scratch, events, d->hypotheses);
  if (!inner) return DIMSAT_NO_MEMORY;
  if (events->kind == EVENT_MAPPING) return events_each(events, read_key, inner);
  inner->source = KEY_CONCEPTS;
  return read_rows(inner, &d->hypotheses->listed);
}

static Status read_value(Reader *reader, Key key) {
  Events *events = reader->events;
  Description *d = reader->description;
  switch (key) {
  case KEY_CONCEPTS: return read_rows(reader, &d->listed);
  case KEY_SETS: return concepts_read_sets(events, &reader->sets);
  case KEY_FAMILY:
    TRY(events_need_text(events, "the name of a family, with its parameters as further keys"));
    return family_find(d->run, events->text, &d->family);
  case KEY_FILE: return read_text(reader, &reader->file);
  case KEY_NAME: return read_text(reader, &d->name);
  case KEY_DESCRIPTION: return read_text(reader, &d->description);
  case KEY_SOURCE: return read_text(reader, &d->source);
  case KEY_DOMAIN: d->lines.domain = reader->lines[key]; return values_read_domain(events, d);
  case KEY_GENERATORS:
    d->parameters.given |= PARAMETER_GENERATORS;
    return read_rows(reader, &reader->generators);
  case KEY_EDGES:
    d->parameters.given |= PARAMETER_EDGES;
    return concepts_read_edges(events, &reader->sets);
  case KEY_CLOSE_UNDER: return values_read_maps(events, d);
  case KEY_HYPOTHESES: d->lines.hypotheses = reader->lines[key]; return read_hypotheses(reader);
  case KEY_SUBDOMAIN:
    d->lines.subdomain = reader->lines[key];
    return values_read_subdomain(events, d);
  case KEY_CLAIMS: return values_read_texts(events, &d->arena, "", &d->claims);
  case KEY_REFUTES: return values_read_texts(events, &d->arena, "", &d->refutes);
  case KEY_WEIGHTS: return values_read_texts(events, &d->arena, ", ", &d->weights);
  case KEY_SCENARIOS: return values_read_scenarios(events, d);
  default:
    TRY(events_need_text(events, "a number"));
    return description_set_number(d, KEY_NAMES[key], (Text){events->text, events->line});
  }
}

static Status read_key(void *context) {
  Reader *reader = context;
  Events *events = reader->events;
  size_t key;
  TRY(events_key(events, KEY_NAMES, KEYS, reader->lines, &key));
  if (events_is_null(events)) return DIMSAT_OK;
  size_t value_line = events->line;
  events->line = reader->lines[key];
  if (key >= KEY_UPPER && reader->description->targets)
    return run_fail(events->run, DIMSAT_INVALID, "\"%s\" cannot stand inside \"hypotheses\"",
                    KEY_NAMES[key]);
  if (key <= KEY_FILE && reader->source != KEYS)
    return run_fail(events->run, DIMSAT_INVALID, "give either \"%s\" or \"%s\", not both",
                    KEY_NAMES[reader->source], KEY_NAMES[key]);
  if (key <= KEY_FILE) {
    reader->source = (Key)key;
    reader->description->lines.source = reader->lines[key];
  }
  events->line = value_line;
  return read_value(reader, (Key)key);
}

/* Rows have this many labels, so the domain has as many points. */
static Status settle_width(Description *d, size_t line, size_t width) {
  if (d->domain.count && d->domain.count != width)
    return DESCRIPTION_REFUSE(d, line, "the rows have %zu labels, but the domain has %zu points",
                              width, d->domain.count);
  d->domain.count = width;
  return DIMSAT_OK;
}

static Status settle_file(Reader *reader) {
  Description *d = reader->description;
  const char *slash = strrchr(d->path, '/'), *file = reader->file;
  int folder = slash && *file != '/' ? (int)(slash - d->path) + 1 : 0;
  const char *path = arena_print(reader->scratch, "%.*s%s%s", folder, d->path,
                                 !folder && !strcmp(file, "-") ? "./" : "", file);
  if (!path) return DIMSAT_NO_MEMORY;
  Points header = {0};
  Status status = matrix_read(path, &d->listed, &header);
  TRY(status == DIMSAT_IO ? description_blame(d, d->lines.source, DIMSAT_INVALID) : status);
  TRY(settle_width(d, d->lines.source, header.count));
  if (!d->domain.names.list.count) d->domain = header;
  return description_blame(d, d->lines.domain, points_agree(d->run, &d->domain, &header));
}

/* The domain that sets or edges refer to: their own, or for hypotheses that of the targets. */
static Status borrow_domain(Reader *reader, Points *out) {
  Description *d = reader->description;
  *out = d->domain;
  if (out->count || !d->targets) return DIMSAT_OK;
  TRY(description_check_domain(d->targets));
  TRY(description_domain(reader->scratch, d->targets, out));
  d->domain.count = out->count;
  return DIMSAT_OK;
}

static Status settle_sets(Reader *reader) {
  Description *d = reader->description;
  Points points;
  TRY(borrow_domain(reader, &points));
  if (!points.count)
    return DESCRIPTION_REFUSE(
        d, d->lines.source,
        "\"sets\" needs \"domain\", because a point that lies in no set still counts");
  reader->rows = (RowReader){.listing = &d->listed};
  TRY(sets_to_rows(&reader->sets, d, &points, &reader->rows));
  return row_finish(&reader->rows, d->path);
}

static Status settle_edges(Reader *reader) {
  Description *d = reader->description;
  Points points;
  TRY(borrow_domain(reader, &points));
  if (!points.count && d->parameters.given & PARAMETER_N) {
    TRY(description_blame(d, d->lines.n, class_check_limits(d->run, (double)d->parameters.n, 1)));
    points.count = d->domain.count = d->parameters.n;
  } else if (!points.count) {
    TRY(sets_to_points(&reader->sets, &d->arena, &d->domain));
    points = d->domain;
  }
  if (!points.count)
    return DESCRIPTION_REFUSE(d, reader->lines[KEY_EDGES], "the graph has no vertices");
  return sets_to_edges(&reader->sets, d, &points);
}

static Status settle_family(Reader *reader) {
  Description *d = reader->description;
  unsigned used = d->family->needs & d->parameters.given;
  if (used & PARAMETER_EDGES) return settle_edges(reader);
  if (!(used & PARAMETER_GENERATORS)) return DIMSAT_OK;
  d->parameters.generators = reader->generators.set.rows;
  size_t line = reader->lines[KEY_GENERATORS];
  if (!d->parameters.generators.count)
    return DESCRIPTION_REFUSE(d, line, "there are no generators");
  return settle_width(d, line, d->parameters.generators.width);
}

static Status settle(Reader *reader) {
  Description *d = reader->description;
  switch (reader->source) {
  case KEY_FAMILY: return settle_family(reader);
  case KEY_FILE: return settle_file(reader);
  case KEY_SETS: TRY(settle_sets(reader)); break;
  case KEY_CONCEPTS: break;
  default:
    return DESCRIPTION_REFUSE(
        d, d->lines.source,
        "no concepts are given; a class needs \"concepts\", \"sets\", \"family\" or \"file\"");
  }
  if (listing_count(&d->listed)) return settle_width(d, d->lines.source, d->listed.set.rows.width);
  return d->targets ? DIMSAT_OK
                    : DESCRIPTION_REFUSE(d, d->lines.source, "the class has no concepts");
}

static Status read_document(Reader *reader, const char *path) {
  Events *events = reader->events;
  TRY(events_open(reader->scratch, path, events));
  if (events->kind != EVENT_MAPPING)
    return events_refuse(events, "keys such as \"concepts:\" (a file of rows alone must be named "
                                 ".txt, .csv or .tsv)");
  reader->description->lines.source = events->line;
  TRY(events_each(events, read_key, reader));
  return events_finish(events);
}

static Status read_yaml(Arena *scratch, const char *path, Description *d) {
  Events *events = NEW(scratch, Events, 1);
  Reader *reader = events ? reader_new(scratch, events, d) : NULL;
  if (!reader) return DIMSAT_NO_MEMORY;
  Status status = read_document(reader, path);
  TRY(description_blame(d, events->line, status));
  TRY(settle(reader));
  if (!reader->hypotheses) return DIMSAT_OK;
  TRY(settle(reader->hypotheses));
  if (!d->hypotheses->family && !listing_count(&d->hypotheses->listed)) {
    dimsat_description_free(d->hypotheses);
    d->hypotheses = NULL;
  }
  return DIMSAT_OK;
}

static bool is_matrix_name(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && (!strcasecmp(dot, ".txt") || !strcasecmp(dot, ".csv") || !strcasecmp(dot, ".tsv"));
}

static Status read_any(Arena *scratch, const char *path, Description *d) {
  d->path = arena_print(&d->arena, "%s", source_name(path));
  if (!d->path) return DIMSAT_NO_MEMORY;
  if (!is_matrix_name(path)) return read_yaml(scratch, path, d);
  d->listed.arena = &d->arena;
  return matrix_read(path, &d->listed, &d->domain);
}

Status dimsat_read(Run *run, const char *path, Description **out) {
  TRY(description_new(run, out));
  Arena scratch = arena_open(run);
  Status status = read_any(&scratch, path, *out);
  arena_close(&scratch);
  if (status) {
    dimsat_description_free(*out);
    *out = NULL;
  }
  return status;
}
