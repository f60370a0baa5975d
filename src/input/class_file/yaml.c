/* Events from libyaml, without the features that a class file has no use for: aliases and tags. */
#include "input/class_file/events.h"

#include <string.h>
#include <yaml.h>

typedef struct {
  Source *source;
  yaml_parser_t parser;
  yaml_event_t event;
  size_t lines_fed; /* libyaml gets a line at a time, so that a bad byte has a line number */
  bool mid_line;
  Status feed_failure;
} YamlReader;

static const char ALIAS_OR_STAR[] =
    "a concept labels every point; \"*\" belongs in samples. Other text that starts with \"*\" "
    "needs quotes, and aliases are not read: write the value out, or save it as JSON";

static void release(void *context) {
  YamlReader *reader = context;
  yaml_event_delete(&reader->event);
  yaml_parser_delete(&reader->parser);
}

static int feed(void *context, unsigned char *buffer, size_t size, size_t *got) {
  YamlReader *reader = context;
  Source *source = reader->source;
  reader->feed_failure = source_need(source, 1);
  if (reader->feed_failure) return 0;
  size_t reach = MIN(size, source->left);
  const char *line_end = memchr(source->at, '\n', reach);
  *got = line_end ? (size_t)(line_end - source->at) + 1 : reach;
  memcpy(buffer, source->at, *got);
  source_skip(source, *got);
  reader->lines_fed += *got && !reader->mid_line;
  reader->mid_line = !line_end;
  return 1;
}

static Status explain_failure(Events *events) {
  const YamlReader *reader = events->parser;
  const yaml_parser_t *parser = &reader->parser;
  Run *run = events->run;
  events->line = reader->lines_fed;
  if (reader->feed_failure) return reader->feed_failure;
  /* A few of libyaml's failed allocations record no error. */
  if (parser->error == YAML_MEMORY_ERROR || !parser->problem) return run_no_memory(run);
  if (parser->error == YAML_READER_ERROR)
    return run_fail(run, DIMSAT_INVALID,
                    "%s; save the file as UTF-8 text, or unpack it if it is compressed",
                    parser->problem);
  events->line = parser->problem_mark.line + 1;
  if (!parser->context) return run_fail(run, DIMSAT_INVALID, "not valid YAML: %s", parser->problem);
  if (strstr(parser->context, "an alias"))
    return run_fail(run, DIMSAT_INVALID, "%s", ALIAS_OR_STAR);
  if (strstr(parser->context, "the next token"))
    return run_fail(run, DIMSAT_INVALID,
                    "not valid YAML: %s; indent with spaces, not tabs, and quote odd text",
                    parser->problem);
  return run_fail(run, DIMSAT_INVALID, "not valid YAML: %s %s from line %zu", parser->problem,
                  parser->context, parser->context_mark.line + 1);
}

static Status take_text(Events *events, const yaml_event_t *event) {
  events->kind = EVENT_TEXT;
  events->text = (char *)event->data.scalar.value;
  events->length = event->data.scalar.length;
  switch (event->data.scalar.style) {
  case YAML_PLAIN_SCALAR_STYLE: events->style = TEXT_PLAIN; break;
  case YAML_LITERAL_SCALAR_STYLE: events->style = TEXT_BLOCK; break;
  default: events->style = TEXT_QUOTED;
  }
  if (strlen(events->text) == events->length) return DIMSAT_OK;
  return run_fail(events->run, DIMSAT_INVALID, "the text has a NUL character");
}

static bool has_tag(const yaml_event_t *event) {
  switch (event->type) {
  case YAML_SCALAR_EVENT: return event->data.scalar.tag;
  case YAML_SEQUENCE_START_EVENT: return event->data.sequence_start.tag;
  case YAML_MAPPING_START_EVENT: return event->data.mapping_start.tag;
  default: return false;
  }
}

static Status next(Events *events) {
  YamlReader *reader = events->parser;
  yaml_event_t *event = &reader->event;
  yaml_event_delete(event);
  events->text = NULL;
  if (!yaml_parser_parse(&reader->parser, event)) return explain_failure(events);
  events->line = event->start_mark.line + 1;
  events->last_line = event->end_mark.line + 1;
  if (has_tag(event))
    return run_fail(events->run, DIMSAT_INVALID,
                    "tags are not read; text that starts with \"!\" needs quotes, and Python "
                    "writes none with yaml.safe_dump");
  switch (event->type) {
  case YAML_ALIAS_EVENT: return run_fail(events->run, DIMSAT_INVALID, "%s", ALIAS_OR_STAR);
  case YAML_SCALAR_EVENT: return take_text(events, event);
  case YAML_SEQUENCE_START_EVENT: return events_descend(events, EVENT_LIST);
  case YAML_MAPPING_START_EVENT: return events_descend(events, EVENT_MAPPING);
  default: /* the end of a collection, or either end of a document or of the stream */
    events->kind = EVENT_END;
    events->finished = event->type == YAML_STREAM_END_EVENT;
    if (events->depth) events->depth--;
    return DIMSAT_OK;
  }
}

Status events_start_yaml(Events *events) {
  Arena *arena = events->source->arena;
  YamlReader *reader = NEW(arena, YamlReader, 1);
  if (!reader) return DIMSAT_NO_MEMORY;
  reader->source = events->source;
  if (!yaml_parser_initialize(&reader->parser)) return run_no_memory(events->run);
  TRY(arena_defer(arena, release, reader));
  yaml_parser_set_input(&reader->parser, feed, reader);
  events->parser = reader;
  events->next = next;
  TRY(next(events)); /* the start of the stream */
  TRY(next(events));
  if (reader->event.type == YAML_DOCUMENT_START_EVENT) return next(events);
  events->line = 1;
  return run_fail(events->run, DIMSAT_INVALID, "the file is empty");
}
