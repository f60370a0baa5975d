/* A concept is its row or set alone, or a mapping that also has its name or size. */
#include "input/class_file/concepts.h"

#include <limits.h>

enum { KEY_NAME, KEY_SIZE, KEY_ROW, KEY_SET, KEYS };
static const char *const KEY_NAMES[KEYS] = {"name", "size", "row", "set"};

typedef struct {
  Arena scratch;
  Events *events;
  RowBuilder *rows; /* exactly one of these two is set */
  SetReader *sets;
  Names keys; /* of a mapping from names to concepts */
  TextCells cells;
  TextPool pool;
  const char *name; /* of the concept being read */
  long size;
  size_t lines[KEYS];     /* of the keys of its mapping */
  size_t fields, members; /* how many of its entries had a value, and how many none */
} ConceptReader;

typedef struct {
  Events *events;
  bool mapping;
  NameTaker *take;
  void *context;
} NameReader;

static Status read_name(void *context) {
  NameReader *reader = context;
  Events *events = reader->events;
  TRY(events_need_text(events, "the name of a point"));
  TRY(reader->take(reader->context, events->text));
  if (!reader->mapping) return DIMSAT_OK;
  TRY(events_next(events));
  return events_is_null(events) ? DIMSAT_OK : events_refuse(events, "only names, as in {a, b}");
}

Status read_names(Events *events, NameTaker *take, void *context) {
  if (events->kind == EVENT_TEXT) return events_refuse(events, "a list of points, such as [a, b]");
  NameReader reader = {
      .events = events, .mapping = events->kind == EVENT_MAPPING, .take = take, .context = context};
  return events_each(events, read_name, &reader);
}

static Status take_member(void *context, const char *name) {
  ConceptReader *reader = context;
  return set_reader_add(reader->sets, name, reader->events->line);
}

static Status read_label(void *context) {
  ConceptReader *reader = context;
  Events *events = reader->events;
  TRY(events_need_text(events, "a label"));
  RowBuilder *rows = reader->rows;
  TextCell cell = {.text = events->text, .length = events->length};
  if (!rows->count && !rows->labels) rows->notation = notation_of(cell);
  Label label = cell_label(rows->notation, cell);
  if (label != NOT_A_LABEL && rows->notation != NOTATION_DECIMAL_COMMAS)
    return row_add_label(rows, label);
  return run_fail(events->run, DIMSAT_INVALID, "\"%s\" is not a label; %s",
                  excerpt(events->text).text,
                  strchr(events->text, ' ') ? "a list needs commas between its labels"
                                            : "lists of points go under \"sets\"");
}

static Status read_row(ConceptReader *reader) {
  Events *events = reader->events;
  if (events->kind == EVENT_LIST) return events_each(events, read_label, reader);
  TRY(events_need_text(events, "a row"));
  if (!events->length) return DIMSAT_OK; /* refused when it ends */
  char *text = events->text + strspn(events->text, " ");
  size_t length = strlen(text);
  while (length && strchr(" \n", text[length - 1])) text[--length] = '\0';
  Record record = {.text = text, .length = length, .line = events->line};
  record_unwrap(&record);
  TRY(row_from_record(reader->rows, &reader->cells, record));
  if (events->last_line == events->line || is_joined_bits(text)) return DIMSAT_OK;
  return run_fail(events->run, DIMSAT_INVALID,
                  "the row \"%s\" goes on over several lines; is a \"-\" missing?",
                  excerpt(text).text);
}

static Status keep_name(ConceptReader *reader) {
  Events *events = reader->events;
  TRY(events_need_text(events, "a name"));
  if (reader->name) return run_fail(events->run, DIMSAT_INVALID, "the concept has two names");
  if (!events->length) return DIMSAT_OK;
  reader->name = text_keep(&reader->scratch, &reader->pool, events->text);
  return reader->name ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static Status read_value(ConceptReader *reader, size_t key) {
  Events *events = reader->events;
  if (key == KEY_NAME) return keep_name(reader);
  if (key == KEY_ROW && reader->rows) return read_row(reader);
  if (key == KEY_SET && reader->sets) return read_names(events, take_member, reader);
  if (key != KEY_SIZE)
    return run_fail(events->run, DIMSAT_INVALID, "a \"%s\" goes under \"%s\"", KEY_NAMES[key],
                    key == KEY_ROW ? "concepts" : "sets");
  uint64_t size;
  if (events->kind != EVENT_TEXT || !text_to_number(events->text, INT_MAX, &size))
    return events_refuse(events, "a whole number as the size");
  reader->size = (long)size;
  return DIMSAT_OK;
}

static bool is_key(const char *text) {
  for (size_t key = 0; key < KEYS; key++)
    if (!strcmp(text, KEY_NAMES[key])) return true;
  return false;
}

/* A key with its value, or a member of a set typed as {3, 5}, where "size" could be a point. */
static Status read_entry(void *context) {
  ConceptReader *reader = context;
  Events *events = reader->events;
  TRY(events_need_text(events, "a key"));
  if (reader->sets && !is_key(events->text)) {
    reader->members++;
    return read_name(
        &(NameReader){.events = events, .mapping = true, .take = take_member, .context = reader});
  }
  if (!is_key(events->text) && events->length && !events->text[strspn(events->text, "0123456789")])
    return run_fail(events->run, DIMSAT_INVALID, "a set of points goes under \"sets\"");
  size_t key;
  TRY(events_key(events, KEY_NAMES, KEYS, reader->lines, &key));
  if (!reader->sets || !events_is_null(events)) {
    reader->fields++;
    return read_value(reader, key);
  }
  reader->members++;
  return take_member(reader, KEY_NAMES[key]);
}

static Status read_mapping(ConceptReader *reader) {
  memset(reader->lines, 0, sizeof reader->lines);
  reader->members = 0;
  reader->fields = 0;
  size_t line = reader->events->line;
  size_t key = reader->rows ? KEY_ROW : KEY_SET;
  TRY(events_each(reader->events, read_entry, reader));
  if (reader->sets && !reader->fields) return DIMSAT_OK;
  if (reader->lines[key] && !reader->members) return DIMSAT_OK;
  reader->events->line = line;
  return run_fail(reader->events->run, DIMSAT_INVALID,
                  "expected \"%s\" with its value, beside only \"name\" and \"size\"",
                  KEY_NAMES[key]);
}

static Status read_concept(ConceptReader *reader, const char *name) {
  Events *events = reader->events;
  size_t line = events->line;
  reader->name = name;
  reader->size = UNSET;
  if (events->kind == EVENT_MAPPING)
    TRY(read_mapping(reader));
  else
    TRY(reader->rows ? read_row(reader) : read_names(events, take_member, reader));
  events->line = line;
  return reader->rows ? row_end(reader->rows, reader->name, reader->size)
                      : set_reader_end(reader->sets, reader->name, reader->size);
}

static Status read_item(void *context) { return read_concept(context, NULL); }

static Status read_named_item(void *context) {
  ConceptReader *reader = context;
  Events *events = reader->events;
  size_t index, before = reader->keys.list.count;
  TRY(events_need_text(events, "the name of a concept"));
  TRY(names_add(&reader->scratch, &reader->keys, events->text, &index));
  char *name = (char *)reader->keys.list.at[index];
  if (index < before)
    return run_fail(events->run, DIMSAT_INVALID, "concept \"%s\" is given twice",
                    excerpt(name).text);
  TRY(events_next(events));
  if (!reader->rows || !events_is_null(events) || !is_joined_bits(name))
    return read_concept(reader, name);
  /* To YAML, the set {01, 10} is a mapping without values. */
  TRY(row_from_record(reader->rows, &reader->cells,
                      (Record){.text = name, .length = strlen(name)}));
  return row_end(reader->rows, NULL, UNSET);
}

static Status read_row_block(ConceptReader *reader) {
  Events *events = reader->events;
  Source source = source_of_text(&reader->scratch, events->source->name, events->text);
  Records records = {.source = &source};
  TRY(events_lines_before(events, &records.lines_read));
  for (;;) {
    Status status = records_next(&records);
    if (events_is_block(events)) events->line = records.current.line;
    if (status || !records.current.text) return status;
    TRY(row_from_record(reader->rows, &reader->cells, records.current));
    TRY(row_end(reader->rows, NULL, UNSET));
  }
}

static Status read_concepts(ConceptReader *reader) {
  Events *events = reader->events;
  assert(events->kind != EVENT_TEXT || reader->rows);
  reader->scratch = arena_open(events->run);
  reader->cells.arena = &reader->scratch;
  Status status;
  if (events->kind == EVENT_TEXT)
    status = read_row_block(reader);
  else
    status = events_each(events, events->kind == EVENT_LIST ? read_item : read_named_item, reader);
  arena_close(&reader->scratch);
  return status;
}

Status concepts_read_rows(Events *events, RowBuilder *rows) {
  return read_concepts(&(ConceptReader){.events = events, .rows = rows});
}

Status concepts_read_sets(Events *events, SetReader *sets) {
  return read_concepts(&(ConceptReader){.events = events, .sets = sets});
}

/* ---- Edges */

typedef struct {
  Events *events;
  EdgeReader *edges;
  uint32_t ends[2];
  size_t count; /* of the ends of the current edge */
} EdgeItemReader;

static Status take_end(void *context, const char *name) {
  EdgeItemReader *reader = context;
  size_t end = reader->count++;
  if (end >= LENGTH(reader->ends)) return DIMSAT_OK;
  return mentions_add(&reader->edges->vertices, name, reader->events->line, &reader->ends[end]);
}

static Status read_edge(void *context) {
  EdgeItemReader *reader = context;
  Events *events = reader->events;
  size_t line = events->line;
  if (events->kind == EVENT_TEXT)
    return edges_add_pair(reader->edges,
                          (Record){.text = events->text, .length = events->length, .line = line});
  reader->count = 0;
  TRY(read_names(events, take_end, reader));
  events->line = line;
  if (reader->count != LENGTH(reader->ends))
    return run_fail(events->run, DIMSAT_INVALID, "an edge is two vertices, as in [a, b]");
  return edges_add(reader->edges, reader->ends[0], reader->ends[1]);
}

Status concepts_read_edges(Events *events, EdgeReader *edges) {
  if (events->kind != EVENT_LIST) return events_refuse(events, "a list such as [[a, b], [b, c]]");
  return events_each(events, read_edge, &(EdgeItemReader){.events = events, .edges = edges});
}
