#include "input/pattern.h"

#define GAP " \t\r\n,[]\"'"

/* A dash before a blank opens an item, and any other is a sign. */
static size_t gap_width(const char *text, const char *end) {
  const char *at = text;
  while (at < end && *at && (strchr(GAP, *at) || (*at == '-' && strchr(" \r\n", at[1])))) at++;
  return (size_t)(at - text);
}

/* Keeps the gaps, as far as there could be labels between them. */
static Status learn(Pattern *pattern, const char *text, const char *end) {
  pattern->gaps.count = pattern->widths.count = 0;
  TRY(RESERVE(pattern->arena, pattern->gaps, (size_t)(end - text)));
  for (; text < end; text += strcspn(text, GAP)) {
    size_t width = gap_width(text, end);
    TRY(PUSH(pattern->arena, pattern->widths, width));
    memcpy(pattern->gaps.at + pattern->gaps.count, text, width);
    pattern->gaps.count += width;
    text += width;
    if (text == end || !*text || !strchr("01+-tTfF", *text)) break;
  }
  return DIMSAT_OK;
}

/* Reads one repeat into the current row, and returns its end, or NULL. */
static const char *read_repeat(const Pattern *pattern, RowReader *rows, const char *at,
                               const char *end) {
  size_t points = rows->listing->set.rows.width, values = pattern->widths.count - 1;
  const char *gap = pattern->gaps.at;
  for (size_t i = 0;; i++) {
    for (const char *last = gap + pattern->widths.at[i]; gap < last;)
      if (*at++ != *gap++) return NULL;
    if (i == values) return rows->labels == points ? at : NULL;
    size_t length = 0;
    if (values < points) {
      length = points;
      if (values > 1 || (size_t)(end - at) < length || !row_from_bits(rows, at, length))
        return NULL;
    } else {
      while (at[length] && at[length] != *gap) length++;
      if (i == points || !row_from_label(rows, at, length)) return NULL;
    }
    at += length;
  }
}

/* Gives the length of the repeat at the start of the source, or 0 with the row left empty. */
static size_t match(const Pattern *pattern, RowReader *rows, const Source *source) {
  unsigned kinds = rows->kinds;
  const char *end = read_repeat(pattern, rows, source->at, source->at + source->left);
  if (end) return (size_t)(end - source->at);
  rows->labels = 0;
  rows->kinds = kinds;
  return 0;
}

/* The source starts at the row `before`. That and the next have been added already. Counts in `fed`
 * the further rows that libyaml will report. */
static Status read_repeats(const Pattern *pattern, Events *events, RowReader *rows, RowStart before,
                           RowStart start, size_t *fed) {
  Feed *feed = &events->feed;
  size_t period = start.index - before.index, lines = start.line - before.line;
  for (size_t repeat = 0;; repeat++) {
    TRY(source_need(&feed->source, 4 * period));
    size_t length = match(pattern, rows, &feed->source);
    if (!length || repeat < 2) rows->labels = 0;
    if (!length || (!repeat && length != period)) return DIMSAT_OK;
    if (repeat >= 2) {
      *fed += feed->fed > 0;
      events->line = before.line + repeat * lines;
      TRY(row_end(rows, NULL, UNSET));
    }
    TRY(feed_pass(feed, length, lines));
  }
}

Status pattern_follow(Pattern *pattern, Events *events, RowReader *rows, RowStart start) {
  RowStart before = pattern->before;
  pattern->before = start;
  if (!before.line || events->parser.encoding != YAML_UTF8_ENCODING ||
      !feed_return_to(&events->feed, before.index))
    return DIMSAT_OK;
  const char *text = events->feed.source.at;
  TRY(learn(pattern, text, text + (start.index - before.index)));
  size_t fed = 0, depth = events->depth;
  TRY(read_repeats(pattern, events, rows, before, start, &fed));
  if (fed) pattern->before.line = 0;
  for (; fed; fed--) {
    do TRY(events_next(events));
    while (events->depth > depth);
  }
  return DIMSAT_OK;
}
