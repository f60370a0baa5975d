/* The keys are read as they come, and tied together once the document has ended. */
#include "input/class_file/class_file.h"

#include "input/class_file/concepts.h"
#include "input/class_file/values.h"
#include "input/construction.h"
#include "input/read.h"
#include "input/table_file.h"
#include <strings.h>

/* Those before KEY_NAME are the ways to give a class. Those from KEY_UPPER on cannot stand inside
 * `hypotheses`, nor those from KEY_CLAIMS on inside an operand. */
typedef enum {
  KEY_CONCEPTS,
  KEY_SETS,
  KEY_FAMILY,
  KEY_FILE,
  KEY_PRODUCT,
  KEY_SUM,
  KEY_UNION,
  KEY_DUAL,
  KEY_NAME,
  KEY_DESCRIPTION,
  KEY_SOURCE,
  KEY_DOMAIN,
  KEY_N,
  KEY_K,
  KEY_COUNT,
  KEY_DENSITY,
  KEY_SEED,
  KEY_GENERATORS,
  KEY_COORDINATES,
  KEY_EDGES,
  KEY_OPEN,
  KEY_RADIUS,
  KEY_HEADER,
  KEY_NAMES,
  KEY_LABEL,
  KEY_CLOSE_UNDER,
  KEY_WITHOUT,
  KEY_LOWER,
  KEY_UPPER,
  KEY_HYPOTHESES,
  KEY_SUBDOMAIN,
  KEY_CLAIMS,
  KEY_REFUTES,
  KEY_WEIGHTS,
  KEY_SCENARIOS,
  KEYS
} ClassKey;

static const char *const KEY_SPELLINGS[KEYS] = {
    "concepts", "sets",       "family",      "file",       "product",     "sum",     "union",
    "dual",     "name",       "description", "source",     "domain",      "n",       "k",
    "count",    "density",    "seed",        "generators", "coordinates", "edges",   "open",
    "radius",   "header",     "names",       "label",      "close_under", "without", "m",
    "M",        "hypotheses", "subdomain",   "claims",     "refutes",     "weights", "scenarios"};

/* The value of `sets`, `edges` or `file` if it is text, which is read once all keys are known. */
typedef struct {
  char *text;
  bool is_path;
  size_t lines_before;
} DeferredText;

typedef struct ClassReader ClassReader;
struct ClassReader {
  Arena *scratch;
  Events *events;
  Description *description;
  size_t lines[KEYS];
  ClassKey source; /* KEYS until a way to give the class has come */
  RowBuilder rows;
  Listing generators;
  SetReader sets;
  EdgeReader edges;
  DeferredText concept_text, edge_text;
  ClassReader *hypotheses;
  bool is_operand;
  VECTOR(ClassReader *) operands; /* one that is a file has only its path, as `concept_text` */
};

static ClassReader *reader_new(Arena *scratch, Events *events, Description *description) {
  ClassReader *reader = NEW(scratch, ClassReader, 1);
  if (!reader) return NULL;
  *reader = (ClassReader){.scratch = scratch,
                          .events = events,
                          .description = description,
                          .source = KEYS,
                          .generators.arena = &description->arena,
                          .sets = {.description = description, .points.arena = scratch},
                          .edges = edge_reader_new(scratch, description)};
  description->listed.arena = &description->arena;
  description->without.arena = &description->arena;
  description->lines.source = events->line;
  return reader;
}

static Status read_rows(ClassReader *reader, Listing *listing) {
  reader->rows = (RowBuilder){.listing = listing};
  TRY(concepts_read_rows(reader->events, &reader->rows));
  return row_finish(&reader->rows,
                    listing == &reader->description->listed ? reader->description->path : NULL);
}

static Status read_text(ClassReader *reader, const char **out) {
  Text text;
  TRY(events_text(reader->events, &reader->description->arena, "text", &text));
  *out = text.text;
  return DIMSAT_OK;
}

/* Text is a path unless it has lines of its own, or is one edge such as "0 1". */
static Status defer_text(ClassReader *reader, ClassKey key) {
  Events *events = reader->events;
  DeferredText *deferred = key == KEY_EDGES ? &reader->edge_text : &reader->concept_text;
  TRY(events_need_text(events, "the path of a file"));
  TRY(events_lines_before(events, &deferred->lines_before));
  const char *text = events->text;
  bool has_lines = events_is_block(events) || strchr(text, '\n');
  bool is_edge = key == KEY_EDGES && strpbrk(text, " \t,") && !strpbrk(text, "./");
  deferred->is_path = key == KEY_FILE || (!has_lines && !is_edge);
  if (deferred->is_path) {
    Text path;
    TRY(events_text(events, reader->scratch, "a path", &path));
    deferred->text = (char *)path.text;
    return DIMSAT_OK;
  }
  deferred->text = NEW(reader->scratch, char, events->length + 1);
  if (!deferred->text) return DIMSAT_NO_MEMORY;
  memcpy(deferred->text, events->text, events->length);
  return DIMSAT_OK;
}

static Status read_key(void *context);

/* A mapping, or rows alone. */
static Status read_class(ClassReader *reader) {
  if (reader->events->kind == EVENT_MAPPING) return events_each(reader->events, read_key, reader);
  reader->source = KEY_CONCEPTS;
  return read_rows(reader, &reader->description->listed);
}

static Status read_operand(void *context) {
  ClassReader *reader = context;
  Events *events = reader->events;
  Description *operand;
  TRY(operand_new(reader->scratch, reader->description, &operand));
  ClassReader *inner = reader_new(reader->scratch, events, operand);
  if (!inner) return DIMSAT_NO_MEMORY;
  inner->is_operand = true;
  TRY(PUSH(reader->scratch, reader->operands, inner));
  bool is_path = events->kind == EVENT_TEXT && !events_is_block(events);
  return is_path ? defer_text(inner, KEY_FILE) : read_class(inner);
}

static Status read_operands(ClassReader *reader) {
  Events *events = reader->events;
  if (events->kind != EVENT_LIST) return events_refuse(events, "a list of classes");
  TRY(events_each(events, read_operand, reader));
  if (reader->operands.count) return DIMSAT_OK;
  return run_fail(events->run, DIMSAT_INVALID, "the list of classes is empty");
}

static Status read_hypotheses(ClassReader *reader) {
  Events *events = reader->events;
  Description *description = reader->description;
  description->all_hypotheses = events->kind == EVENT_TEXT && !strcasecmp(events->text, "all");
  if (description->all_hypotheses) return DIMSAT_OK;
  if (events->kind == EVENT_TEXT && !events_is_block(events) && !is_joined_bits(events->text))
    return events_refuse(events, "\"all\", a list of rows or a class");
  TRY(description_new(description->run, &description->hypotheses));
  description->hypotheses->path = description->path;
  description->hypotheses->targets = description;
  description->hypotheses->whole = description;
  ClassReader *inner = reader_new(reader->scratch, events, description->hypotheses);
  if (!inner) return DIMSAT_NO_MEMORY;
  reader->hypotheses = inner;
  return read_class(inner);
}

static Status read_value(ClassReader *reader, ClassKey key) {
  Events *events = reader->events;
  Description *description = reader->description;
  switch (key) {
  case KEY_CONCEPTS: return read_rows(reader, &description->listed);
  case KEY_SETS:
    return events->kind == EVENT_TEXT ? defer_text(reader, key)
                                      : concepts_read_sets(events, &reader->sets);
  case KEY_FAMILY:
    TRY(events_need_text(events, "the name of a family, with its parameters as further keys"));
    return family_find(description->run, events->text, &description->family);
  case KEY_FILE: return defer_text(reader, key);
  case KEY_PRODUCT:
  case KEY_SUM:
  case KEY_UNION: return read_operands(reader);
  case KEY_DUAL: return read_operand(reader);
  case KEY_NAME: return read_text(reader, &description->name);
  case KEY_DESCRIPTION: return read_text(reader, &description->description);
  case KEY_SOURCE: return read_text(reader, &description->source);
  case KEY_DOMAIN:
    description->lines.domain = reader->lines[key];
    return values_read_domain(events, description);
  case KEY_GENERATORS:
    description->parameters.given |= PARAMETER_GENERATORS;
    return read_rows(reader, &reader->generators);
  case KEY_COORDINATES:
    description->parameters.given |= PARAMETER_COORDINATES;
    return values_read_coordinates(events, description);
  case KEY_EDGES:
    description->parameters.given |= PARAMETER_EDGES;
    return events->kind == EVENT_TEXT ? defer_text(reader, key)
                                      : concepts_read_edges(events, &reader->edges);
  case KEY_CLOSE_UNDER: return values_read_maps(events, description);
  case KEY_WITHOUT:
    description->lines.without = reader->lines[key];
    return read_rows(reader, &description->without);
  case KEY_HYPOTHESES:
    description->lines.hypotheses = reader->lines[key];
    return read_hypotheses(reader);
  case KEY_SUBDOMAIN:
    description->lines.subdomain = reader->lines[key];
    return values_read_subdomain(events, description);
  case KEY_CLAIMS: return values_read_texts(events, &description->arena, "", &description->claims);
  case KEY_REFUTES:
    return values_read_texts(events, &description->arena, "", &description->refutes);
  case KEY_WEIGHTS:
    return values_read_texts(events, &description->arena, ", ", &description->weights);
  case KEY_SCENARIOS: return values_read_scenarios(events, description);
  default:
    TRY(events_need_text(events, "one number or word"));
    return description_set(description, KEY_SPELLINGS[key], (Text){events->text, events->line});
  }
}

static Status read_key(void *context) {
  ClassReader *reader = context;
  Events *events = reader->events;
  size_t key;
  TRY(events_key(events, KEY_SPELLINGS, KEYS, reader->lines, &key));
  if (events_is_null(events)) return DIMSAT_OK;
  size_t value_line = events->line;
  events->line = reader->lines[key];
  if (key >= KEY_UPPER && reader->description->targets)
    return run_fail(events->run, DIMSAT_INVALID, "\"%s\" cannot stand inside \"hypotheses\"",
                    KEY_SPELLINGS[key]);
  if (key >= KEY_CLAIMS && reader->is_operand)
    return run_fail(events->run, DIMSAT_INVALID, "\"%s\" belongs to the whole class, not to a part",
                    KEY_SPELLINGS[key]);
  if (key < KEY_NAME && reader->source != KEYS)
    return run_fail(events->run, DIMSAT_INVALID, "give either \"%s\" or \"%s\", not both",
                    KEY_SPELLINGS[reader->source], KEY_SPELLINGS[key]);
  if (key < KEY_NAME) {
    reader->source = (ClassKey)key;
    reader->description->lines.source = reader->lines[key];
  }
  events->line = value_line;
  return read_value(reader, (ClassKey)key);
}

/* Rows have this many labels, so the domain has as many points. */
static Status settle_width(Description *description, size_t line, size_t width) {
  if (description->domain.count && description->domain.count != width)
    return DESCRIPTION_REFUSE(description, line,
                              "the rows have %zu labels, but the domain has %zu points", width,
                              description->domain.count);
  description->domain.count = width;
  return DIMSAT_OK;
}

/* A path is relative to the class file. */
static Status open_deferred(ClassReader *reader, DeferredText *deferred, size_t line, Source *out) {
  Description *description = reader->description;
  if (!deferred->is_path) {
    *out = source_of_text(reader->scratch, description->path, deferred->text);
    return DIMSAT_OK;
  }
  deferred->lines_before = 0;
  const char *file = deferred->text;
  const char *slash = strrchr(description->path, '/');
  int folder_length = slash && *file != '/' ? (int)(slash - description->path) + 1 : 0;
  if (!folder_length && !strcmp(file, "-")) file = "./-"; /* not standard input */
  const char *path = arena_print(reader->scratch, "%.*s%s", folder_length, description->path, file);
  if (!path) return DIMSAT_NO_MEMORY;
  Status status = source_open(reader->scratch, path, out);
  return status == DIMSAT_IO ? description_blame(description, line, DIMSAT_INVALID) : status;
}

static Status settle_file(ClassReader *reader) {
  Description *description = reader->description;
  Source source;
  TRY(open_deferred(reader, &reader->concept_text, description->lines.source, &source));
  Points header = {0};
  TRY(table_file_read(&source, description, &header));
  if (!header.count) return DIMSAT_OK;
  TRY(settle_width(description, description->lines.source, header.count));
  if (!description->domain.names.list.count) description->domain = header;
  return description_blame(description, description->lines.domain,
                           points_agree(description->run, &description->domain, &header));
}

static Status settle_sets(ClassReader *reader) {
  Description *description = reader->description;
  Source source = {.name = description->path};
  if (reader->concept_text.text) {
    TRY(open_deferred(reader, &reader->concept_text, description->lines.source, &source));
    TRY(set_reader_read(&reader->sets, &source, reader->concept_text.lines_before));
  }
  return set_reader_finish(&reader->sets, source.name);
}

static Status settle_edges(ClassReader *reader) {
  Source source = {.name = reader->description->path};
  size_t line = reader->lines[KEY_EDGES];
  if (reader->edge_text.text) {
    TRY(open_deferred(reader, &reader->edge_text, line, &source));
    TRY(edges_read(&reader->edges, &source, reader->edge_text.lines_before));
  }
  return edges_finish(&reader->edges, source.name, reader->edge_text.is_path ? 1 : line);
}

static Status settle_coordinates(ClassReader *reader) {
  Description *description = reader->description;
  size_t points = description->parameters.coordinates->count / description->parameters.dimension;
  if (description->domain.count && description->domain.count != points)
    return DESCRIPTION_REFUSE(description, reader->lines[KEY_COORDINATES],
                              "%zu points have coordinates, but the domain has %zu", points,
                              description->domain.count);
  description->domain.count = points;
  return DIMSAT_OK;
}

static Status settle_family(ClassReader *reader) {
  Description *description = reader->description;
  unsigned used = description->family->needs & description->parameters.given;
  if (used & PARAMETER_EDGES) return settle_edges(reader);
  if (used & PARAMETER_COORDINATES) return settle_coordinates(reader);
  if (!(used & PARAMETER_GENERATORS)) return DIMSAT_OK;
  description->parameters.generators = reader->generators.set.rows;
  size_t line = reader->lines[KEY_GENERATORS];
  if (!description->parameters.generators.count)
    return DESCRIPTION_REFUSE(description, line, "there are no generators");
  return settle_width(description, line, description->parameters.generators.width);
}

static Status settle_all(ClassReader *reader, TableOptions options);

static Status settle_operand(ClassReader *reader, TableOptions options) {
  Description *operand = reader->description;
  bool is_file = reader->source == KEYS && reader->concept_text.text;
  if (!is_file) return settle_all(reader, options);
  Source source;
  TRY(open_deferred(reader, &reader->concept_text, operand->lines.source, &source));
  operand->table = options;
  return description_read(&source, operand);
}

static Status settle_construction(ClassReader *reader, Construction construction) {
  size_t count = reader->operands.count;
  Description **operands = NEW(reader->scratch, Description *, count);
  if (!operands) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) {
    TRY(settle_operand(reader->operands.at[i], reader->description->table));
    operands[i] = reader->operands.at[i]->description;
  }
  return construct(reader->description, construction, operands, count);
}

static Status settle(ClassReader *reader) {
  Description *description = reader->description;
  switch (reader->source) {
  case KEY_FAMILY: return settle_family(reader);
  case KEY_PRODUCT: return settle_construction(reader, CONSTRUCTION_PRODUCT);
  case KEY_SUM: return settle_construction(reader, CONSTRUCTION_SUM);
  case KEY_UNION: return settle_construction(reader, CONSTRUCTION_UNION);
  case KEY_DUAL: return settle_construction(reader, CONSTRUCTION_DUAL);
  case KEY_FILE: TRY(settle_file(reader)); break;
  case KEY_SETS: TRY(settle_sets(reader)); break;
  case KEY_CONCEPTS: break;
  default:
    return DESCRIPTION_REFUSE(
        description, description->lines.source,
        "no concepts are given; a class needs \"concepts\", \"sets\", \"family\" or \"file\", "
        "or a construction such as \"product\"");
  }
  if (listing_count(&description->listed))
    return settle_width(description, description->lines.source, description->listed.set.rows.width);
  if (description->targets || !description_is_empty(description)) return DIMSAT_OK;
  return DESCRIPTION_REFUSE(description, description->lines.source, "the class has no concepts");
}

/* The options of the caller come before the file's keys. */
static void override_options(Description *description, TableOptions options) {
  if (options.header) description->table.header = options.header;
  if (options.names) description->table.names = options.names;
}

static Status settle_all(ClassReader *reader, TableOptions options) {
  Description *description = reader->description;
  override_options(description, options);
  TRY(settle(reader));
  if (!reader->hypotheses) return DIMSAT_OK;
  Description *further = description->hypotheses;
  override_options(further, options);
  TRY(settle(reader->hypotheses));
  if (description_is_empty(further)) {
    dimsat_description_free(further);
    description->hypotheses = NULL;
  }
  return DIMSAT_OK;
}

static Status read_document(ClassReader *reader, Source *source) {
  Events *events = reader->events;
  TRY(events_open(source, events));
  reader->description->lines.source = events->line;
  if (events->kind != EVENT_LIST && events->kind != EVENT_MAPPING)
    return events_refuse(events, "keys such as \"concepts:\" (a file of rows alone must be named "
                                 ".txt, .csv or .tsv)");
  TRY(read_class(reader));
  return events_finish(events);
}

Status class_file_read(Source *source, Description *description) {
  TableOptions options = description->table;
  Events events = {0};
  ClassReader *reader = reader_new(source->arena, &events, description);
  if (!reader) return DIMSAT_NO_MEMORY;
  Status status = read_document(reader, source);
  TRY(description_blame(description, events.line, status));
  return settle_all(reader, options);
}
