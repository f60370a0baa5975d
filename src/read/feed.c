#include "read/feed.h"

#include "base/bits.h"

/* Longer lines are fed in pieces. A row of 65,536 labels with commas and spaces is shorter. */
enum { LONGEST_MODEL = 1 << 18 };

static bool is_like_model(const Feed *feed, const char *line) {
  const char *model = feed->model.at, *fixed = feed->fixed.at;
  size_t length = feed->model.count, i = 0;
  Word differ = 0;
  for (Word a, b, mask; i + sizeof a <= length; i += sizeof a) {
    memcpy(&a, line + i, sizeof a);
    memcpy(&b, model + i, sizeof b);
    memcpy(&mask, fixed + i, sizeof mask);
    differ |= (a ^ b) & mask;
  }
  for (; i < length; i++) differ |= (unsigned char)((line[i] ^ model[i]) & fixed[i]);
  return !differ;
}

static Status take_as_model(Feed *feed, const char *line, size_t length) {
  Arena *arena = feed->source.arena;
  bool like = feed->alike && length == feed->model.count && is_like_model(feed, line);
  feed->alike = like ? feed->alike + 1 : 0;
  if (line[length - 1] != '\n' || strspn(line, "01 -,[]\"'\r") != length - 1) return DIMSAT_OK;
  TRY(RESERVE(arena, feed->model, length));
  TRY(RESERVE(arena, feed->fixed, length));
  TRY(RESERVE(arena, feed->places, length));
  TRY(RESERVE(arena, feed->bits, length));
  memcpy(feed->model.at, line, feed->model.count = length);
  if (like) return DIMSAT_OK;
  feed->places.count = 0;
  for (size_t i = 0; i < length; i++) {
    bool is_bit = (line[i] | 1) == '1';
    if (is_bit && i && line[i - 1] == '-') return DIMSAT_OK; /* a sign */
    if (is_bit) feed->places.at[feed->places.count++] = i;
    feed->fixed.at[i] = (char)(is_bit ? ~1 : ~0);
  }
  feed->alike = 1;
  return DIMSAT_OK;
}

/* A lone CR, the Unicode line breaks NEL, LS and PS, or UTF-16. */
static bool has_other_break(const char *text, size_t length) {
  for (const char *at = text; at < text + length; at++)
    if (*at < ' ' || *at > '~')
      if (!*at || (*at == '\r' && at[1] != '\n') || !strncmp(at, "\xc2\x85", 2) ||
          !strncmp(at, "\xe2\x80\xa8", 3) || !strncmp(at, "\xe2\x80\xa9", 3))
        return true;
  return false;
}

static Status next_piece(Feed *feed, size_t size, size_t *got) {
  Source *source = &feed->source;
  TRY(source_need(source, LONGEST_MODEL + 2));
  size_t reach = MIN(source->left, feed->mid_line ? size : LONGEST_MODEL);
  const char *end = memchr(source->at, '\n', reach);
  size_t length = end ? (size_t)(end - source->at) + 1 : reach;
  *got = MIN(length, size);
  if (!length) return DIMSAT_OK;
  if (!feed->mid_line) {
    feed->line++;
    TRY(take_as_model(feed, source->at, length));
  }
  feed->mid_line = source->at[*got - 1] != '\n';
  feed->miscounts = feed->miscounts || has_other_break(source->at, *got);
  return DIMSAT_OK;
}

int feed_read(void *context, unsigned char *buffer, size_t size, size_t *got) {
  Feed *feed = context;
  feed->status = next_piece(feed, size, got);
  if (feed->status) return 0;
  memcpy(buffer, feed->source.at, *got);
  source_skip(&feed->source, *got);
  return 1;
}

static const char *bits_of(Feed *feed, const char *line) {
  const size_t *places = feed->places.at, count = feed->places.count;
  if (places[count - 1] - places[0] == count - 1) return line + places[0];
  char *bits = feed->bits.at;
  for (size_t i = 0; i < count; i++) bits[i] = line[places[i]];
  return bits;
}

bool feed_can_pass(Feed *feed, size_t line, size_t width, const char **ahead) {
  size_t lead = feed->line - line;
  if (feed->miscounts || feed->mid_line || lead > 1 || feed->alike < lead + 2 ||
      feed->places.count != width)
    return false;
  if (feed->source.left < feed->model.count || !is_like_model(feed, feed->source.at)) return false;
  *ahead = lead ? bits_of(feed, feed->model.at) : NULL;
  return true;
}

Status feed_pass(Feed *feed, const char **bits) {
  Source *source = &feed->source;
  size_t length = feed->model.count;
  *bits = NULL;
  TRY(source_need(source, 2 * length));
  if (source->left < 2 * length || !is_like_model(feed, source->at) ||
      !is_like_model(feed, source->at + length))
    return DIMSAT_OK;
  *bits = bits_of(feed, source->at);
  source_skip(source, length);
  feed->line++, feed->passed++;
  return DIMSAT_OK;
}
