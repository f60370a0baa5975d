/* Events from Jansson's tree. JSON is nearly YAML, but libyaml refuses some of it, such as the
 * surrogate pairs that Python writes. The tree has no line numbers and rounds long numbers, so a
 * cursor follows it through the text, a token an event. */
#include "input/class_file/events.h"

#include <jansson.h>
#include <string.h>

/* A list or mapping that is being walked. */
typedef struct {
  json_t *collection;
  size_t index;     /* of a list's next item */
  void *entry;      /* a mapping's next, or NULL */
  bool key_is_done; /* of that entry */
} JsonLevel;

typedef struct {
  Source *source;
  size_t fed; /* bytes that Jansson has had */
  Status feed_failure;
  json_t *root;
  bool started;
  JsonLevel levels[MAX_NESTING + 1]; /* by depth */
  const char *cursor;
  size_t line;
  VECTOR(char) text;
  Pace pace;
} JsonReader;

static void release(void *root) { json_decref(root); }

/* The whole file stays in the window. */
static size_t feed(void *buffer, size_t size, void *context) {
  JsonReader *reader = context;
  Source *source = reader->source;
  reader->feed_failure = source_need(source, reader->fed + 1);
  if (!reader->feed_failure)
    reader->feed_failure = pace_spend(&reader->pace, source->arena->run, size);
  if (reader->feed_failure) return (size_t)-1;
  size_t got = MIN(size, source->left - reader->fed);
  memcpy(buffer, source->at + reader->fed, got);
  reader->fed += got;
  return got;
}

static bool is_between_tokens(char c) {
  return c == ' ' || c == ',' || c == ':' || c == '\n' || c == '\r' || c == '\t';
}

/* Moves the cursor over the next token, and returns its start. Jansson has checked the syntax. */
static const char *pass_token(JsonReader *reader) {
  const char *at = reader->cursor;
  for (; is_between_tokens(*at); at++)
    reader->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
  const char *end = at + (*at != '\0');
  if (*at == '"') {
    while (*end != '"') end += *end == '\\' ? 2 : 1;
    end++;
  } else if (!strchr("[]{}", *at)) {
    end += strcspn(end, " \t\r\n,]}");
  }
  reader->cursor = end;
  return at;
}

static Status take_text(Events *events, const char *text, size_t length, TextStyle style) {
  JsonReader *reader = events->parser;
  TRY(RESERVE(reader->source->arena, reader->text, length + 1));
  memcpy(reader->text.at, text, length);
  reader->text.at[length] = '\0';
  events->kind = EVENT_TEXT;
  events->text = reader->text.at;
  events->length = length;
  events->style = style;
  return DIMSAT_OK;
}

static Status take_value(Events *events, json_t *value, const char *token) {
  JsonReader *reader = events->parser;
  if (json_is_string(value))
    return take_text(events, json_string_value(value), json_string_length(value), TEXT_QUOTED);
  if (!json_is_array(value) && !json_is_object(value))
    return take_text(events, token, (size_t)(reader->cursor - token), TEXT_PLAIN);
  TRY(events_descend(events, json_is_array(value) ? EVENT_LIST : EVENT_MAPPING));
  reader->levels[events->depth] =
      (JsonLevel){.collection = value, .entry = json_object_iter(value)};
  return DIMSAT_OK;
}

static Status next(Events *events) {
  JsonReader *reader = events->parser;
  JsonLevel *level = &reader->levels[events->depth];
  const char *token = pass_token(reader);
  events->text = NULL;
  events->line = reader->line;
  events->last_line = reader->line;
  TRY(pace_spend(&reader->pace, events->run, (size_t)(reader->cursor - token)));
  if (!reader->started) {
    reader->started = true;
    return take_value(events, reader->root, token);
  }
  if (level->index < json_array_size(level->collection))
    return take_value(events, json_array_get(level->collection, level->index++), token);
  if (level->entry && !level->key_is_done) {
    level->key_is_done = true;
    const char *key = json_object_iter_key(level->entry);
    return take_text(events, key, strlen(key), TEXT_QUOTED);
  }
  if (level->entry) {
    json_t *value = json_object_iter_value(level->entry);
    level->entry = json_object_iter_next(level->collection, level->entry);
    level->key_is_done = false;
    return take_value(events, value, token);
  }
  events->kind = EVENT_END;
  events->finished = !events->depth;
  if (events->depth) events->depth--;
  return DIMSAT_OK;
}

Status events_start_json(Events *events) {
  Source *source = events->source;
  size_t mark = byte_order_mark_length(source->at);
  char first = source->at[mark + strspn(source->at + mark, " \t\r\n")];
  bool is_named_yaml = source_is_named(source, ".yaml") || source_is_named(source, ".yml");
  if ((first != '{' && first != '[') || is_named_yaml) return DIMSAT_OK;
  JsonReader *reader = NEW(source->arena, JsonReader, 1);
  if (!reader) return DIMSAT_NO_MEMORY;
  *reader = (JsonReader){.source = source, .fed = mark, .line = 1};
  json_error_t error = {0};
  reader->root = json_load_callback(feed, reader, JSON_REJECT_DUPLICATES, &error);
  if (reader->root) TRY(arena_defer(source->arena, release, reader->root));
  TRY(reader->feed_failure);
  /* Jansson gives no reason for most of its failed allocations. */
  if (!reader->root && (!*error.text || json_error_code(&error) == json_error_out_of_memory))
    return run_no_memory(events->run);
  if (!reader->root) return DIMSAT_OK;
  reader->cursor = source->at + mark;
  events->parser = reader;
  events->next = next;
  return DIMSAT_OK;
}
