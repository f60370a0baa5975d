/* One YAML document as a sequence of events, without the features that a class file has no use for:
 * aliases, tags, complex keys and further documents. A function that reads a value starts on its
 * first event and stops on its last. Failures leave `line` at the place to blame. */
#ifndef DIMSAT_INPUT_EVENTS_H
#define DIMSAT_INPUT_EVENTS_H

#include "base/text.h"
#include "input/feed.h"
#include <yaml.h>

enum { MAX_DEPTH = 32 };
typedef enum { EVENT_TEXT, EVENT_LIST, EVENT_MAPPING, EVENT_END } EventKind;

typedef struct {
  Run *run;
  Feed feed;
  yaml_parser_t parser;
  yaml_event_t event;
  size_t depth, opened[MAX_DEPTH + 1]; /* by depth: the line on which the collection began */

  EventKind kind;
  size_t line, last_line;
  char *text; /* of EVENT_TEXT, until the next event; may be changed */
  size_t length;
} Events;

/* Goes to the first event of the document's root. Everything is released with the arena. */
Status events_open(Arena *arena, const char *path, Events *events);
Status events_next(Events *events);
/* After the root's last event. */
Status events_finish(Events *events);

/* Calls `read` on each item of the current list, or on each key of the current mapping, in which
 * case it reads the value too. */
Status events_each(Events *events, Status (*read)(void *context), void *context);

bool events_is_null(const Events *events);
/* Whether the text is a block after "|", whose lines are the file's. */
bool events_is_block(const Events *events);
/* Fails, saying that the current value should have been `what`. */
Status events_refuse(Events *events, const char *what);
/* Fails unless the current value is text. */
Status events_need_text(Events *events, const char *what);
/* A copy of the text on one line, without control characters. */
Status events_text(Events *events, Arena *arena, const char *what, Text *out);
/* Calls `read` with each line of the text that is not blank or a comment. */
Status events_each_line(Events *events, Status (*read)(void *context, char *line, size_t length),
                        void *context);
/* Looks the current key up, and goes to its value. `lines` has an entry for each of the `count`
 * keys, which is 0 until that key has come. */
Status events_key(Events *events, const char *const *keys, size_t count, size_t *lines,
                  size_t *index);

#endif
