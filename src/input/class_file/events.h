/* One YAML or JSON document as a sequence of events, in which every single value is text. A
 * function that reads a value starts on its first event and stops on its last. Failures leave
 * `line` at the place to blame. */
#ifndef DIMSAT_INPUT_CLASS_FILE_EVENTS_H
#define DIMSAT_INPUT_CLASS_FILE_EVENTS_H

#include "input/text/records.h"

/* A class file needs about six levels, and libyaml takes quadratic time in their number. */
enum { MAX_NESTING = 32 };
typedef enum { EVENT_TEXT, EVENT_LIST, EVENT_MAPPING, EVENT_END } EventKind;
typedef enum { TEXT_PLAIN, TEXT_QUOTED, TEXT_BLOCK } TextStyle;

typedef struct Events Events;
struct Events {
  Run *run;
  Source *source;
  void *parser;
  Status (*next)(Events *events);
  size_t depth;
  bool finished; /* nothing follows this EVENT_END */

  EventKind kind;
  size_t line, last_line;
  char *text; /* of EVENT_TEXT, until the next event; may be changed */
  size_t length;
  TextStyle style; /* a block comes after "|", and its lines are the file's */
};

/* Goes to the first event of the document's root. Everything is released with the source. */
Status events_open(Source *source, Events *events);
static inline Status events_next(Events *events) { return events->next(events); }
/* After the root's last event. */
Status events_finish(Events *events);

/* Calls `read` on each item of the current list, or on each key of the current mapping, in which
 * case it reads the value too. */
Status events_each(Events *events, Status (*read)(void *context), void *context);

bool events_is_null(const Events *events);
bool events_is_block(const Events *events);
/* Fails, saying that the current value should have been `what`. */
Status events_refuse(Events *events, const char *what);
/* Fails unless the current value is text. */
Status events_need_text(Events *events, const char *what);
/* A copy of the text on one line, without control characters. */
Status events_text(Events *events, Arena *arena, const char *what, Text *out);
/* For text whose lines matter: refuses it if YAML has joined them, and gives how many lines of the
 * file stand before it. */
Status events_lines_before(Events *events, size_t *out);
/* Looks the current key up, and goes to its value. `lines` has an entry for each of the `count`
 * keys, which is 0 until that key has come. */
Status events_key(Events *events, const char *const *keys, size_t count, size_t *lines,
                  size_t *index);

/* ---- For the two parsers, in yaml.c and json.c */

Status events_start_yaml(Events *events);
/* Leaves the source unread and `next` NULL unless all of the file is JSON. */
Status events_start_json(Events *events);
/* Makes the event the start of a list or mapping. */
Status events_descend(Events *events, EventKind kind);

#endif
