#include "input/events.h"

#include "base/spelling.h"
#include "input/lines.h"
#include <string.h>

static const char STAR[] = "a concept labels every point; \"*\" belongs in samples. Other text "
                           "that starts with \"*\" needs quotes, and aliases are not read";

static void release(void *context) {
  Events *events = context;
  yaml_event_delete(&events->event);
  yaml_parser_delete(&events->parser);
}

static size_t line_of(const Events *events, yaml_mark_t mark) {
  return mark.line + 1 + events->feed.cut_lines;
}

static Status parser_failure(Events *events) {
  const yaml_parser_t *parser = &events->parser;
  events->line = events->feed.line;
  if (events->feed.status) return events->feed.status;
  if (parser->error == YAML_MEMORY_ERROR) return run_no_memory(events->run);
  if (parser->error == YAML_READER_ERROR)
    return run_fail(events->run, DIMSAT_INVALID, "%s; save the file as UTF-8 text",
                    parser->problem);
  events->line = line_of(events, parser->problem_mark);
  if (!parser->context)
    return run_fail(events->run, DIMSAT_INVALID, "not valid YAML: %s", parser->problem);
  if (strstr(parser->context, "an alias")) return run_fail(events->run, DIMSAT_INVALID, "%s", STAR);
  if (strstr(parser->context, "the next token"))
    return run_fail(events->run, DIMSAT_INVALID,
                    "not valid YAML: %s; indent with spaces, not tabs, and quote odd text",
                    parser->problem);
  /* The mark of a collection may be from before some lines were cut. */
  bool in_token = parser->error == YAML_SCANNER_ERROR || !events->depth;
  return run_fail(events->run, DIMSAT_INVALID, "not valid YAML: %s %s from line %zu",
                  parser->problem, parser->context,
                  in_token ? line_of(events, parser->context_mark) : events->opened[events->depth]);
}

static Status take_text(Events *events) {
  events->kind = EVENT_TEXT;
  events->text = (char *)events->event.data.scalar.value;
  events->length = events->event.data.scalar.length;
  if (strlen(events->text) == events->length) return DIMSAT_OK;
  return run_fail(events->run, DIMSAT_INVALID, "the text has a NUL character");
}

static Status descend(Events *events, EventKind kind) {
  events->kind = kind;
  if (events->depth == MAX_DEPTH)
    return run_fail(events->run, DIMSAT_TOO_LARGE, "the nesting is over the limit of %d deep",
                    MAX_DEPTH);
  events->opened[++events->depth] = events->line;
  return DIMSAT_OK;
}

static const yaml_char_t *tag_of(const yaml_event_t *event) {
  switch (event->type) {
  case YAML_SCALAR_EVENT: return event->data.scalar.tag;
  case YAML_SEQUENCE_START_EVENT: return event->data.sequence_start.tag;
  case YAML_MAPPING_START_EVENT: return event->data.mapping_start.tag;
  default: return NULL;
  }
}

Status events_next(Events *events) {
  yaml_event_t *event = &events->event;
  yaml_event_delete(event);
  events->text = NULL;
  if (!yaml_parser_parse(&events->parser, event)) return parser_failure(events);
  events->line = line_of(events, event->start_mark);
  events->last_line = line_of(events, event->end_mark);
  if (tag_of(event))
    return run_fail(events->run, DIMSAT_INVALID,
                    "tags are not read; text that starts with \"!\" needs quotes");
  switch (event->type) {
  case YAML_ALIAS_EVENT: return run_fail(events->run, DIMSAT_INVALID, "%s", STAR);
  case YAML_SCALAR_EVENT: return take_text(events);
  case YAML_SEQUENCE_START_EVENT: return descend(events, EVENT_LIST);
  case YAML_MAPPING_START_EVENT: return descend(events, EVENT_MAPPING);
  default:
    events->kind = EVENT_END;
    events->depth -= events->depth > 0;
    return DIMSAT_OK;
  }
}

Status events_open(Arena *arena, const char *path, Events *events) {
  *events = (Events){.run = arena->run};
  TRY(source_open(arena, path, &events->feed.source));
  if (!yaml_parser_initialize(&events->parser)) return run_no_memory(arena->run);
  TRY(arena_defer(arena, release, events));
  yaml_parser_set_input(&events->parser, feed_read, &events->feed);
  TRY(events_next(events));
  TRY(events_next(events));
  if (events->event.type == YAML_DOCUMENT_START_EVENT) return events_next(events);
  events->line = 1;
  return run_fail(arena->run, DIMSAT_INVALID, "the file is empty");
}

Status events_finish(Events *events) {
  while (events->event.type != YAML_STREAM_END_EVENT) {
    TRY(events_next(events));
    if (events->kind != EVENT_END && !events_is_null(events))
      return run_fail(events->run, DIMSAT_INVALID,
                      "a second document starts here; a file holds one class");
  }
  return DIMSAT_OK;
}

Status events_each(Events *events, Status (*read)(void *), void *context) {
  for (;;) {
    TRY(events_next(events));
    if (events->kind == EVENT_END) return DIMSAT_OK;
    TRY(read(context));
  }
}

bool events_is_null(const Events *events) {
  return events->kind == EVENT_TEXT && events->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
         (!events->length || !strcmp(events->text, "~") || !strcmp(events->text, "null"));
}

bool events_is_block(const Events *events) {
  return events->kind == EVENT_TEXT && events->event.data.scalar.style == YAML_LITERAL_SCALAR_STYLE;
}

Status events_refuse(Events *events, const char *what) {
  if (events->kind == EVENT_TEXT)
    return run_fail(events->run, DIMSAT_INVALID, "expected %s, not \"%s\"", what,
                    excerpt(events->text).text);
  const char *found = events->kind == EVENT_LIST ? "a list" : "a mapping";
  size_t line = events->line;
  /* Nesting past the limit is the better explanation. */
  while (events->kind != EVENT_END) TRY(events_next(events));
  events->line = line;
  return run_fail(events->run, DIMSAT_INVALID, "expected %s, not %s", what, found);
}

Status events_need_text(Events *events, const char *what) {
  return events->kind == EVENT_TEXT ? DIMSAT_OK : events_refuse(events, what);
}

Status events_text(Events *events, Arena *arena, const char *what, Text *out) {
  TRY(events_need_text(events, what));
  char *text = events->text;
  for (char *c = text; *(c += strcspn(c, "\t\r\n"));) *c = ' ';
  while (events->length && text[events->length - 1] == ' ') text[--events->length] = '\0';
  TRY(text_check(events->run, text));
  *out = (Text){arena_print(arena, "%s", text), events->line};
  return out->text ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

Status events_each_line(Events *events, Status (*read)(void *, char *, size_t), void *context) {
  bool block = events_is_block(events);
  if (!block && events->last_line > events->line)
    return run_fail(events->run, DIMSAT_INVALID,
                    "YAML joins these lines into one; put \"|\" after the key, or \"-\" before "
                    "each line");
  char *end = events->text + events->length;
  for (char *at = events->text; at < end;) {
    size_t length = strcspn(at, "\n");
    char *line = at;
    at += length + 1;
    events->line += block;
    if (events->line % 4096 == 0) TRY(run_poll(events->run));
    line = line_trim(line, &length);
    if (length) TRY(read(context, line, length));
  }
  return DIMSAT_OK;
}

Status events_key(Events *events, const char *const *keys, size_t count, size_t *lines,
                  size_t *index) {
  TRY(events_need_text(events, "a key"));
  for (*index = 0; *index < count; ++*index) {
    if (strcmp(events->text, keys[*index]) != 0) continue;
    if (lines[*index])
      return run_fail(events->run, DIMSAT_INVALID, "\"%s\" is given twice, first on line %zu",
                      keys[*index], lines[*index]);
    lines[*index] = events->line;
    return events_next(events);
  }
  Spelling spelling = {.typed = events->text};
  for (size_t i = 0; i < count; i++) spelling_offer(&spelling, keys[i]);
  return run_fail(events->run, DIMSAT_INVALID, "unknown key \"%s\"%s", excerpt(events->text).text,
                  spelling.hint);
}
