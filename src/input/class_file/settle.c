/* Once all keys are known: reading the files and blocks that they name, and finding the domain. */
#include "input/class_file/reader.h"

#include "input/construction.h"
#include "input/read.h"
#include "input/table_file.h"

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

static Status settle_operand(ClassReader *reader, TableOptions options) {
  Description *operand = reader->description;
  bool is_file = reader->source == KEYS && reader->concept_text.text;
  if (!is_file) return class_reader_settle(reader, options);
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

static void override_options(Description *description, TableOptions options) {
  if (options.header) description->table.header = options.header;
  if (options.names) description->table.names = options.names;
}

Status class_reader_settle(ClassReader *reader, TableOptions options) {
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
