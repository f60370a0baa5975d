#include "input/concepts.h"

#include "input/pattern.h"
#include <limits.h>

enum { KEY_NAME, KEY_SIZE, KEY_ROW, KEY_SET, KEYS };
static const char *const KEY_NAMES[KEYS] = {"name", "size", "row", "set"};

typedef struct {
  Arena scratch;
  Events *events;
  RowReader *rows; /* exactly one of these two is set */
  Sets *sets;
  Names keys; /* of a mapping from names to concepts */
  Pattern pattern;
  TextPool pool;
  const char *name; /* of the concept being read */
  long size;
  size_t lines[KEYS], fields, members; /* what its mapping has held */
} Reader;

typedef struct {
  Events *events;
  bool mapping;
  Status (*take)(void *, const char *);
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

Status read_names(Events *events, Status (*take)(void *, const char *), void *context) {
  if (events->kind == EVENT_TEXT) return events_refuse(events, "a list of points, such as [a, b]");
  return events_each(events, read_name,
                     &(NameReader){events, events->kind == EVENT_MAPPING, take, context});
}

static Status take_member(void *context, const char *name) {
  Reader *reader = context;
  return sets_add_member(reader->sets, name, reader->events->line);
}

static Status read_label(void *context) {
  Reader *reader = context;
  Events *events = reader->events;
  TRY(events_need_text(events, "a label"));
  Label label = label_of(events->text, events->length);
  if (label != NOT_A_LABEL) return row_add_label(reader->rows, label);
  return run_fail(events->run, DIMSAT_INVALID, "\"%s\" is not a label; %s",
                  excerpt(events->text).text,
                  strchr(events->text, ' ') ? "a list needs commas between its labels"
                                            : "lists of points go under \"sets\"");
}

static Status read_row(Reader *reader) {
  Events *events = reader->events;
  if (events->kind == EVENT_LIST) return events_each(events, read_label, reader);
  TRY(events_need_text(events, "a row"));
  if (!events->length) return DIMSAT_OK; /* refused when it ends */
  char *text = events->text + strspn(events->text, " ");
  size_t length = strlen(text);
  while (length && strchr(" \n", text[length - 1])) text[--length] = '\0';
  if (!row_from_text(reader->rows, text, length)) return row_refuse(reader->rows, text);
  if (events->last_line == events->line || is_joined_bits(text)) return DIMSAT_OK;
  return run_fail(events->run, DIMSAT_INVALID,
                  "the row \"%s\" goes on over several lines; is a \"-\" missing?",
                  excerpt(text).text);
}

static Status keep_name(Reader *reader) {
  Events *events = reader->events;
  TRY(events_need_text(events, "a name"));
  if (reader->name) return run_fail(events->run, DIMSAT_INVALID, "the concept has two names");
  if (!events->length) return DIMSAT_OK;
  reader->name = text_keep(&reader->scratch, &reader->pool, events->text);
  return reader->name ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static Status read_value(Reader *reader, size_t key) {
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
  Reader *reader = context;
  Events *events = reader->events;
  TRY(events_need_text(events, "a key"));
  if (reader->sets && !is_key(events->text)) {
    reader->members++;
    return read_name(&(NameReader){events, true, take_member, reader});
  }
  if (!is_key(events->text) && events->length && !events->text[strspn(events->text, "0123456789")])
    return run_fail(events->run, DIMSAT_INVALID, "a set of points goes under \"sets\"");
  size_t key;
  TRY(events_key(events, KEY_NAMES, KEYS, reader->lines, &key));
  if (!reader->sets || !events_is_null(events)) return reader->fields++, read_value(reader, key);
  reader->members++;
  return take_member(reader, KEY_NAMES[key]);
}

static Status read_mapping(Reader *reader) {
  memset(reader->lines, 0, sizeof reader->lines);
  reader->members = reader->fields = 0;
  size_t line = reader->events->line, key = reader->rows ? KEY_ROW : KEY_SET;
  TRY(events_each(reader->events, read_entry, reader));
  if (reader->sets && !reader->fields) return DIMSAT_OK;
  if (reader->lines[key] && !reader->members) return DIMSAT_OK;
  reader->events->line = line;
  return run_fail(reader->events->run, DIMSAT_INVALID,
                  "expected \"%s\" with its value, beside only \"name\" and \"size\"",
                  KEY_NAMES[key]);
}

static Status read_concept(Reader *reader, const char *name) {
  Events *events = reader->events;
  size_t line = events->line;
  reader->name = name;
  reader->size = UNSET;
  TRY(events->kind == EVENT_MAPPING ? read_mapping(reader)
      : reader->rows                ? read_row(reader)
                                    : read_names(events, take_member, reader));
  events->line = line;
  return reader->rows ? row_end(reader->rows, reader->name, reader->size)
                      : sets_end(reader->sets, reader->name, reader->size, line);
}

static Status read_item(void *context) {
  Reader *reader = context;
  Events *events = reader->events;
  RowStart start = {events->event.start_mark.index, events->line};
  bool plain_row = reader->rows && events->kind != EVENT_MAPPING;
  TRY(read_concept(reader, NULL));
  return plain_row ? pattern_follow(&reader->pattern, events, reader->rows, start) : DIMSAT_OK;
}

static Status read_named_item(void *context) {
  Reader *reader = context;
  Events *events = reader->events;
  size_t index, before = reader->keys.list.count;
  TRY(events_need_text(events, "the name of a concept"));
  TRY(names_add(&reader->scratch, &reader->keys, events->text, &index));
  const char *name = reader->keys.list.at[index];
  if (index < before)
    return run_fail(events->run, DIMSAT_INVALID, "concept \"%s\" is given twice",
                    excerpt(name).text);
  TRY(events_next(events));
  return read_concept(reader, name);
}

static Status read_row_line(void *context, char *line, size_t length) {
  RowReader *rows = ((Reader *)context)->rows;
  return row_from_text(rows, line, length) ? row_end(rows, NULL, UNSET) : row_refuse(rows, line);
}

static Status read_edge_line(void *context, char *line, size_t length) {
  Reader *reader = context;
  for (char *end = line + length; line < end; line += strspn(line, " \t,")) {
    size_t span = strcspn(line, " \t,");
    line[span] = '\0';
    TRY(take_member(reader, line));
    line = MIN(line + span + 1, end);
  }
  return sets_end(reader->sets, NULL, UNSET, reader->events->line);
}

static Status read_edge(void *context) {
  Reader *reader = context;
  if (reader->events->kind != EVENT_TEXT) return read_concept(reader, NULL);
  return events_each_line(reader->events, read_edge_line, reader);
}

static Status read_all(Reader reader, Status (*line)(void *, char *, size_t),
                       Status (*item)(void *), Status (*named_item)(void *)) {
  Events *events = reader.events;
  reader.scratch = arena_open(events->run);
  reader.pattern.arena = &reader.scratch;
  Status status;
  if (events->kind == EVENT_LIST)
    status = events_each(events, item, &reader);
  else if (events->kind == EVENT_MAPPING && named_item)
    status = events_each(events, named_item, &reader);
  else if (events->kind == EVENT_TEXT && line)
    status = events_each_line(events, line, &reader);
  else
    status = events_refuse(events, "a list such as [[a, b], [b, c]]");
  arena_close(&reader.scratch);
  return status;
}

Status concepts_read_rows(Events *events, RowReader *rows) {
  return read_all((Reader){.events = events, .rows = rows}, read_row_line, read_item,
                  read_named_item);
}

Status concepts_read_sets(Events *events, Sets *sets) {
  return read_all((Reader){.events = events, .sets = sets}, NULL, read_item, read_named_item);
}

Status concepts_read_edges(Events *events, Sets *sets) {
  return read_all((Reader){.events = events, .sets = sets}, read_edge_line, read_edge, NULL);
}
