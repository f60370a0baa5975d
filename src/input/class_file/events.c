/* What does not depend on the parser. */
#include "input/class_file/events.h"

#include "base/spelling.h"
#include <string.h>

Status events_open(Source *source, Events *events) {
  *events = (Events){.run = source->arena->run, .source = source, .line = 1};
  TRY(events_start_json(events));
  return events->next ? events_next(events) : events_start_yaml(events);
}

Status events_descend(Events *events, EventKind kind) {
  events->kind = kind;
  if (events->depth == MAX_NESTING)
    return run_fail(events->run, DIMSAT_TOO_LARGE, "the nesting is over the limit of %d deep",
                    MAX_NESTING);
  events->depth++;
  return DIMSAT_OK;
}

Status events_finish(Events *events) {
  while (!events->finished) {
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
  return events->kind == EVENT_TEXT && events->style == TEXT_PLAIN &&
         (!events->length || !strcmp(events->text, "~") || !strcmp(events->text, "null"));
}

bool events_is_block(const Events *events) {
  return events->kind == EVENT_TEXT && events->style == TEXT_BLOCK;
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
  for (char *c = text; *c; c++)
    if (strchr("\t\r\n", *c)) *c = ' ';
  while (events->length && text[events->length - 1] == ' ') text[--events->length] = '\0';
  TRY(text_check(events->run, text));
  *out = (Text){arena_print(arena, "%s", text), events->line};
  return out->text ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

Status events_lines_before(Events *events, size_t *out) {
  bool block = events_is_block(events);
  *out = block ? events->line : events->line - 1;
  if (block || events->last_line == events->line) return DIMSAT_OK;
  return run_fail(events->run, DIMSAT_INVALID,
                  "YAML joins these lines into one; put \"|\" after the key, or \"-\" before "
                  "each line");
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
