#include "input/feed.h"

#include <string.h>

/* Enough for two rows of 65,536 labels with commas and spaces. */
enum { KEPT = 1 << 19, PIECE = 1 << 10 };

static size_t count_characters(const char *text, size_t length) {
  size_t count = 0;
  for (size_t i = 0; i < length; i++) count += (text[i] & 0xc0) != 0x80;
  return count;
}

/* Copies at most a line from text + *fed. */
static size_t give(Feed *feed, const char *text, size_t length, size_t *fed, unsigned char *buffer,
                   size_t size) {
  size_t reach = MIN(length - *fed, size);
  if (!reach) return 0;
  const char *start = text + *fed, *end = memchr(start, '\n', reach);
  size_t got = end ? (size_t)(end - start) + 1 : reach;
  memcpy(buffer, start, got);
  *fed += got;
  feed->characters += count_characters(start, got);
  if (!feed->line && !strncmp(start, BYTE_ORDER_MARK, 3)) feed->characters--;
  feed->line += !feed->mid_line;
  feed->mid_line = !end;
  return got;
}

int feed_read(void *context, unsigned char *buffer, size_t size, size_t *got) {
  Feed *feed = context;
  Source *source = &feed->source;
  size = MIN(size, PIECE);
  *got = give(feed, feed->held.at, feed->held.count, &feed->held_fed, buffer, size);
  if (*got) return 1;
  if (feed->fed > KEPT) {
    source_skip(source, feed->fed - KEPT);
    feed->fed = KEPT;
  }
  feed->status = source_need(source, feed->fed + size);
  if (!feed->status) *got = give(feed, source->at, source->left, &feed->fed, buffer, size);
  return !feed->status;
}

bool feed_return_to(Feed *feed, size_t index) {
  size_t back = feed->characters - index;
  if (back > feed->fed) return false;
  /* Only then are the last `back` characters the last `back` bytes. */
  if (count_characters(feed->source.at + feed->fed - back, back) != back) return false;
  source_skip(&feed->source, feed->fed - back);
  feed->fed = back;
  return true;
}

Status feed_pass(Feed *feed, size_t bytes, size_t lines) {
  if (!feed->fed) {
    feed->line += lines;
    feed->cut_lines += lines;
  } else if (feed->fed < bytes) {
    size_t rest = bytes - feed->fed;
    TRY(RESERVE(feed->source.arena, feed->held, rest));
    memcpy(feed->held.at, feed->source.at + feed->fed, rest);
    feed->held.count = rest;
    feed->held_fed = 0;
  }
  feed->fed -= MIN(feed->fed, bytes);
  source_skip(&feed->source, bytes);
  return DIMSAT_OK;
}
